//! The right answer to an item under each of its rules, and any others that a tie allows.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::attempt::{Ground, Try};
use super::kind::{Basis, Reading};
use super::linkage;
use super::mistake::mistakes;
use super::rounding::Rounding;
use super::runs::{Records, coverage};
use super::ties::{follow, refuse_ties};
use super::work::Work;
use crate::data::{Data, Given, Tree};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::exact::Number;
use crate::method::agglomerative::keys::{Ask, Asked};
use crate::method::agglomerative::solver::{
    Cluster, Coverage, Link, Linkage, Road, Rule, Run, Worksheet,
};
use crate::question::Provided;
use crate::question::{
    Attempt, Detail, Item, Judge, MOST_IN_OPTIONS, Mistake, Offer, Offered, Outcome, RightAnswer,
    Tolerances,
};
use crate::question::{Method, triangle};

/// Rounded working is followed for at most this many ways of breaking ties.
const MOST_FOLLOWED: usize = 32;

/// An example or a question with its answers.
#[derive(Clone, Debug)]
pub struct Answered {
    /// The item's own data, or the exercise's.
    pub data: Arc<Data>,
    /// One for each rule; none for a `text` item.
    pub answers: Vec<Answer>,
}

pub type Answer = RightAnswer<Record>;

#[derive(Clone, Debug)]
pub struct Record {
    pub(in crate::method) asked: Arc<Asked>,
    pub(in crate::method) linkage: Linkage,
    pub(in crate::method) work: Work,
    /// Whether the question provides the tree, so that no merge has to be worked.
    pub(in crate::method) is_read_off: bool,
}

/// Answers an item under each of its rules.
pub fn answers(
    item: &Item,
    asked: &Arc<Asked>,
    data: &Arc<Data>,
    runs: &mut Records,
) -> Result<Vec<Answer>, Diagnostics> {
    let (mut answers, mut problems) = (Vec::new(), Vec::new());
    for linkage in asked.setup.linkages(data) {
        let answer = match asked.basis() {
            Basis::Figures(given) => from_figures(item, asked, given, linkage),
            Basis::Clusters(members) => from_clusters(item, asked, members, linkage, runs),
            Basis::Run(reading) => from_run(item, asked, reading, linkage, runs),
        };
        match answer {
            Ok(answer) => answers.push(answer),
            Err(problem) => problems.push(problem),
        }
    }
    for expectation in &item.expect {
        let of_rule = answers.iter().filter(|answer| answer.method == expectation.method);
        problems.extend(of_rule.flat_map(|answer| answer.outcome.unmet(expectation)));
    }
    Diagnostics::check(problems)?;
    Ok(answers)
}

fn from_figures(
    item: &Item,
    asked: &Arc<Asked>,
    given: &Given,
    linkage: Linkage,
) -> Result<Answer, Diagnostic> {
    let sheet = Worksheet::new(&linkage, Road::Definition, Some(given));
    let value = sheet.given_value().ok_or_else(|| unanswerable(item))?;
    let rounding = Rounding {
        linkage: linkage.clone(),
        given: Some(given),
        numbers: vec![value.clone()],
        quantities: vec![vec![sheet.between_given()]],
        observations: 0,
    };
    Answer::new(item, asked, linkage, [Outcome::Value(value)], &[rounding], Work::Given)
}

fn from_clusters(
    item: &Item,
    asked: &Arc<Asked>,
    members: &[Vec<usize>; 2],
    linkage: Linkage,
    runs: &mut Records,
) -> Result<Answer, Diagnostic> {
    let built = linkage::built(item, &linkage, members, runs)?;
    let mut workings = Vec::new();
    for pair in built.ways {
        workings.push(linkage::between(&linkage, pair, &item.place)?);
    }
    let sheet = Worksheet::new(&linkage, Road::Definition, None);
    let (mut outcomes, mut roundings) = (Vec::new(), Vec::new());
    for Link { clusters: [g, h], result, .. } in workings.iter().filter_map(|links| links.last()) {
        outcomes.push(Outcome::Value(result.clone()));
        roundings.push(Rounding {
            linkage: linkage.clone(),
            given: None,
            numbers: vec![result.clone()],
            quantities: vec![vec![sheet.between(g, h)]],
            observations: g.size() + h.size(),
        });
    }
    roundings.truncate(MOST_FOLLOWED);
    let work = Work::Links(workings.into_iter().next().unwrap_or_default());
    let answer = Answer::new(item, asked, linkage, outcomes, &roundings, work)?;
    Ok(Answer {
        searched: built.searched,
        values_searched: built.searched,
        tied: built.tied,
        ..answer
    })
}

fn from_run(
    item: &Item,
    asked: &Arc<Asked>,
    reading: Reading<'_>,
    linkage: Linkage,
    runs: &mut Records,
) -> Result<Answer, Diagnostic> {
    let settings = &item.settings;
    let run = match (reading, settings.detail) {
        (Reading::NextMerge(after), Detail::Brief) => runs.get(&linkage, Coverage::Only(after)),
        (_, detail) => runs.get(&linkage, coverage(detail)),
    };
    let work = reading.work(&run, settings.decimals)?;
    let needed = work.steps().map_or(0, |(_, merges)| merges);
    refuse_ties(&run, needed, settings)?;
    let tied = run.has_tie_within(needed);
    let reach = if tied && reading.is_open_ended() { run.steps.len() } else { needed };
    let mut branches = follow(reading, &run, reach);
    let searched = branches.complete;
    let mut values_searched = searched || reading.has_fixed_values(linkage.rule);
    // Many trees share their heights, so a search for heights alone gets further.
    if !values_searched && matches!(reading, Reading::Merges) {
        let by_heights = follow(Reading::Heights, &run, reach);
        values_searched = by_heights.complete;
        let known: BTreeSet<_> = by_heights.runs.iter().map(Run::tree).collect();
        branches.runs.retain(|branch| !known.contains(&branch.tree()));
        branches.runs.splice(0..0, by_heights.runs);
    }
    let (mut outcomes, mut roundings) = (Vec::new(), Vec::new());
    for branch in &branches.runs {
        let Some(outcome) = reading.outcome(branch, reach) else { continue };
        if roundings.len() < MOST_FOLLOWED {
            roundings.push(reading.rounding(branch, &outcome));
        }
        outcomes.push(outcome);
    }
    let answer = Answer::new(item, asked, linkage, outcomes, &roundings, work)?;
    if answer.record.is_read_off {
        return Ok(answer);
    }
    Ok(Answer { searched, values_searched, tied, ..answer })
}

fn unanswerable(item: &Item) -> Diagnostic {
    item.place.error("this question has no answer")
}

impl Answer {
    /// The tie rule's outcome comes first.
    fn new(
        item: &Item,
        asked: &Arc<Asked>,
        linkage: Linkage,
        outcomes: impl IntoIterator<Item = Outcome>,
        roundings: &[Rounding<'_>],
        work: Work,
    ) -> Result<Self, Diagnostic> {
        let mut outcomes = outcomes.into_iter();
        let outcome = outcomes.next().ok_or_else(|| unanswerable(item))?;
        let is_read_off =
            item.provide.contains(&Provided::Dendrogram) && asked.is_read_off_a_tree();
        let answer = Self {
            method: asked.own_setup().map_or(Method::ANY, |_| linkage.rule.method()),
            data: Arc::clone(&linkage.data),
            // A provided tree has its ties broken already.
            others: if is_read_off { Vec::new() } else { outcomes.collect() },
            outcome,
            searched: true,
            values_searched: true,
            tied: false,
            tolerances: Tolerances::default(),
            record: Record { asked: Arc::clone(asked), linkage, work, is_read_off },
            choices: None,
        };
        let mistakes = |at| answer.wrong_values(at);
        let tolerances = Tolerances::new(roundings, item.settings.decimals, mistakes);
        Ok(Self { tolerances, ..answer })
    }

    /// The attempt that misreads nothing.
    pub(super) fn attempt(&self) -> Option<Try<'_>> {
        let ground = match (self.record.asked.basis(), &self.record.work) {
            (Basis::Figures(given), _) => Ground::Figures(given.clone()),
            (_, Work::Links(links)) => Ground::Clusters(links.last()?.clusters.clone()),
            (Basis::Run(reading), Work::Steps { run, .. } | Work::Cut { run, .. }) => {
                Ground::Run(reading, Arc::clone(run), self.steps()?.1)
            }
            _ => return None,
        };
        Some(Try::new(&self.record.linkage, ground))
    }

    /// The clusters that one number lies between, in an answer of several numbers.
    pub(super) fn pair_of(&self, at: usize) -> Option<[Cluster; 2]> {
        match (&self.record.asked.ask, self.steps()) {
            (Ask::Solve | Ask::Draw, Some((run, _))) => {
                Some([run.steps[at].left.clone(), run.steps[at].right.clone()])
            }
            (Ask::Distances | Ask::Matrix { .. }, Some((run, merges))) => {
                let clusters = run.clusters(merges);
                let entry = triangle(clusters.len()).nth(at);
                entry.map(|(row, column)| [clusters[column].clone(), clusters[row].clone()])
            }
            _ => None,
        }
    }

    /// What the named mistakes make of one number of the answer.
    fn wrong_values(&self, at: usize) -> Vec<Number> {
        if let Some([g, h]) = self.pair_of(at) {
            let wrong = mistakes(&self.record.linkage, &g, &h);
            return wrong.into_iter().map(|(_, value)| value).collect();
        }
        let truth = self.attempt().filter(|truth| truth.observations() <= MOST_IN_OPTIONS);
        let slips = truth.into_iter().flat_map(|truth| truth.slips().all());
        slips.flat_map(|(_, offer)| offer.numbers().to_vec()).collect()
    }

    /// The rules that the question names: its own, or else its options in their order.
    pub(in crate::method) fn rules_named(&self) -> Vec<Rule> {
        let offers = self.choices.iter().flat_map(|choices| &choices.options);
        let rule = |offered: &Offered| {
            if let Offer::Method(method) = offered.offer { Rule::of(method) } else { None }
        };
        let offered: Vec<Rule> = offers.filter_map(rule).collect();
        if offered.is_empty() { Rule::of(self.method).into_iter().collect() } else { offered }
    }

    /// The run that the answer comes from, and how many of its merges it takes.
    pub(in crate::method) fn steps(&self) -> Option<(&Run, usize)> {
        self.record.work.steps()
    }

    /// Whether it is handed over with the distances, or with the trees of some rules.
    pub(in crate::method) fn is_told_by(&self, provided: &[Provided], rules: &[Rule]) -> bool {
        let Record { asked, linkage, is_read_off, .. } = &self.record;
        let has_tree = provided.contains(&Provided::Dendrogram);
        match asked.ask {
            Ask::Distances => provided.contains(&Provided::Distances),
            Ask::Matrix { after: 0 } => {
                provided.contains(&Provided::Distances) && !linkage.reports_delta()
            }
            Ask::WhichRule => {
                has_tree && self.rules_named().iter().any(|rule| rules.contains(rule))
            }
            Ask::Matrix { .. } | Ask::Linkage { .. } | Ask::Given(_) => false,
            _ => has_tree && !is_read_off && rules.contains(&linkage.rule),
        }
    }

    /// The tree that the answer is read from.
    pub fn tree(&self) -> Option<Tree> {
        Some(self.steps()?.0.tree())
    }

    /// The usual mistakes on one number to write down, each with a value of its own.
    pub fn usual_mistakes(&self, decimals: usize) -> Vec<(Mistake, Number)> {
        let is_one_number = matches!(self.outcome, Outcome::Value(_) | Outcome::Merge(..));
        match self.attempt().filter(|truth| truth.observations() <= MOST_IN_OPTIONS) {
            Some(truth) if is_one_number && self.choices.is_none() => {
                Judge::new(self, decimals, &[]).distinct_values(truth.slips().usual)
            }
            _ => Vec::new(),
        }
    }
}
