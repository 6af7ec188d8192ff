//! What a marker needs of an answer on linkage: the work that it takes, and the scripts that wrong
//! methods give.

use super::answer::{Answer, Record};
use super::kind::{Basis, Reading, merge_outcome};
use super::mistake::{ends_in_root, mismeasured, near_miss, other_rules};
use super::work::Work;
use crate::data::Metric;
use crate::exact::Number;
use crate::method::agglomerative::keys::{Ask, CutAt};
use crate::method::agglomerative::solver::{Cluster, Coverage, How, Link, Linkage, Rule, Run};
use crate::question::{About, Effort, Goal, MOST_BY_HAND, Mistake, Outcome, Wrong, triangle};

/// What a candidate writes who follows a wrong method without a slip.
pub struct Script {
    pub mistake: Mistake,
    /// Whether it goes wrong in the distances, and rightly from there on.
    pub mismeasures: bool,
    pub steps: Vec<Outcome>,
    pub outcome: Outcome,
}

impl Answer {
    pub fn effort(&self) -> Effort {
        let (asked, size) = (&self.record.asked, self.data.size());
        let merges = self.steps().map_or(0, |(_, merges)| merges);
        let (goal, steps, lines) = match &asked.ask {
            Ask::Linkage { .. } | Ask::Given(_) => (Goal::Formula, 0, 3),
            Ask::Solve => (Goal::Steps, merges, 0),
            Ask::NextMerge { after } => (Goal::NextStep, *after, 1),
            Ask::Distances => (Goal::Matrix, 0, 1),
            Ask::Matrix { after } => (Goal::Matrix, *after, 2),
            Ask::Cophenetic { .. } => (Goal::Reading, merges - 1, 0),
            Ask::WithinSs(_) => (Goal::Reading, merges, 3),
            Ask::Cut(_) | Ask::Draw | Ask::Dendrogram | Ask::WhichRule => {
                (Goal::Reading, merges, 0)
            }
        };
        let is_length_told = !matches!(asked.ask, Ask::Cophenetic { .. })
            && !asked.cut().is_some_and(|cut| matches!(cut.at, CutAt::Height(_)));
        let most_steps = if is_length_told { steps } else { size - 1 };
        let is_measured = asked.uses_data() && self.data.points().is_some() && size <= MOST_BY_HAND;
        Effort {
            goal: if self.choices.is_some() { Goal::Option } else { goal },
            data: self.data.clone(),
            // The room for a question must not tell which rule it hides.
            run: if self.hides_method() { String::new() } else { self.record.linkage.name() },
            needs_distances: is_measured && (goal != Goal::Reading || most_steps > 0),
            steps,
            most_steps,
            is_length_told,
            lines,
        }
    }

    /// Whether a candidate writes its numbers down, and so must be told how to round them.
    pub fn is_written_in_numbers(&self) -> bool {
        let is_drawn = matches!(self.record.asked.ask, Ask::Draw);
        self.choices.is_none() && !is_drawn && !self.outcome.numbers().is_empty()
    }

    /// One merge of its run, counted from 0.
    pub fn step(&self, at: usize) -> Option<Outcome> {
        self.steps()?.0.steps.get(at).map(merge_outcome)
    }

    /// What the value between two clusters is worked from, if that is plain: the distances across,
    /// or the two centres.
    pub fn operands(&self) -> Vec<Vec<Number>> {
        let Record { linkage, work: Work::Links(links), .. } = &self.record else {
            return Vec::new();
        };
        let Some(Link { how, clusters, .. }) = links.last() else { return Vec::new() };
        match (how, self.data.points()) {
            (How::Extreme(_, across) | How::Mean(across), _) if across.len() <= MOST_BY_HAND => {
                across.iter().map(|distance| vec![distance.clone()]).collect()
            }
            (How::Centres(_), Some(points)) if points.scaling.is_none() => {
                let centre =
                    |cluster| linkage.centre(points, cluster).into_iter().map(Number::from);
                clusters.iter().map(|cluster| centre(cluster).collect()).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The matrix before any merge, and whether it holds Ward's costs in place of distances.
    pub fn first_matrix(&self) -> (Outcome, bool) {
        let (linkage, size) = (&self.record.linkage, self.data.size());
        let value = |(row, column)| linkage.number(&Cluster::single(column), &Cluster::single(row));
        let clusters = (0..size).map(|observation| vec![observation]).collect();
        (Outcome::Matrix(clusters, triangle(size).map(value).collect()), linkage.reports_delta())
    }

    /// For a question that asks for a whole run, or for its groups.
    pub fn wrong_scripts(&self) -> Vec<Script> {
        let Basis::Run(reading @ (Reading::Merges | Reading::Groups(_))) =
            self.record.asked.basis()
        else {
            return Vec::new();
        };
        if self.choices.is_some() || self.record.is_read_off || self.data.size() > MOST_BY_HAND {
            return Vec::new();
        }
        let linkage = &self.record.linkage;
        let mut scripts = Vec::new();
        for (mismeasures, wrong) in [(false, wrong_rules(linkage)), (true, wrong_metrics(linkage))]
        {
            for (mistake, other) in wrong {
                let run = Run::new(&other, Coverage::Nothing);
                let ending = reading.merges(&run).zip(reading.outcome(&run, run.steps.len()));
                let Some((merges, outcome)) = ending else { continue };
                let steps = run.steps[..merges].iter().map(merge_outcome).collect();
                scripts.push(Script { mistake, mismeasures, steps, outcome });
            }
        }
        scripts.extend(self.without_roots());
        scripts
    }

    /// The right merges, at the squares of their heights.
    fn without_roots(&self) -> Option<Script> {
        let Outcome::Merges(heights, tree) = &self.outcome else { return None };
        let squared = |height: &Number| height.exact().square().map(Number::from);
        let heights = heights.iter().filter(|_| ends_in_root(&self.record.linkage));
        let squares: Vec<Number> = heights.map(squared).collect::<Option<_>>()?;
        let steps = tree.sides().into_iter().zip(squares.clone());
        (!squares.is_empty()).then(|| Script {
            mistake: Mistake::new("root"),
            mismeasures: true,
            steps: steps.map(|(sides, square)| Outcome::Merge(sides, square)).collect(),
            outcome: Outcome::Merges(squares, tree.clone()),
        })
    }
}

/// Nobody slips into Ward's method from another rule.
fn wrong_rules(linkage: &Linkage) -> Wrong<Linkage> {
    let others = other_rules(linkage).filter(|(_, other)| other.rule != Rule::Ward);
    others.chain(near_miss(linkage)).collect()
}

/// Nor into Chebyshev's distance.
fn wrong_metrics(linkage: &Linkage) -> Wrong<Linkage> {
    let mut wrong = mismeasured(linkage);
    wrong.retain(|(mistake, _)| !matches!(mistake.about, About::Metric(Metric::Chebyshev)));
    wrong
}
