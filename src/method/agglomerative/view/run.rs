//! The view of one rule, from its first merge to its dendrogram and cuts.

use std::cmp::Ordering;

use serde::Serialize;

use super::check::CheckView;
use super::cut::{CutView, finest};
use super::names::PairView;
use super::step::{InversionView, StepView};
use super::ties::{TiesView, ties_view};
use crate::data::LARGEST_TABLE;
use crate::exact::ratio;
use crate::explain::{Narrator, Notation, RuleView};
use crate::figure::{Figure, LABEL_LIMIT};
use crate::method::agglomerative::question::{Cut, Solved};
use crate::method::agglomerative::solver::{Check, Cluster, Rule, Run};
use crate::page::Exhibit;
use crate::question::Detail;

/// A longer merge table keeps only its first and last rows.
const MOST_MERGES: usize = 40;
const FIRST_MERGES: usize = 5;
const LAST_MERGES: usize = 15;
const LARGEST_COPHENETIC: usize = 30;
/// A chain is a cluster that took in at least this many observations one at a time.
const SHORTEST_CHAIN: usize = 3;
const LARGEST_CHAIN_MEASURED: usize = 500;

#[derive(Serialize)]
pub struct RunView {
    pub rule: RuleView,
    stepper: Option<String>,
    pub steps: Vec<StepView>,
    merges: MergesView,
    dendrogram: DendrogramView,
    cuts: Vec<CutView>,
    ties: Option<TiesView>,
    /// The first inversion, and how many there are.
    inversion: Option<InversionView>,
    inversions: usize,
    chain: Option<ChainView>,
    checks: Vec<CheckView>,
    cophenetic: Option<String>,
}

#[derive(Serialize)]
pub struct MergesView {
    rows: Vec<MergeView>,
    /// Whether any row has an exact form, a short name, or a tie.
    exact: bool,
    named: bool,
    tied: bool,
    left_out: usize,
}

#[derive(Serialize)]
struct MergeView {
    step: usize,
    /// Rows before this one are left out.
    after_gap: bool,
    pair: PairView,
    symbol: Option<String>,
    size: usize,
    exact: Option<String>,
    height: String,
    rounded: bool,
    tied: bool,
}

#[derive(Serialize)]
pub struct DendrogramView {
    figure: String,
    condensed: bool,
    /// How many groups its colours show, if it carries cuts.
    groups: Option<usize>,
    /// The last merge, for the figure's description.
    sizes: [usize; 2],
    top: String,
}

#[derive(Serialize)]
struct ChainView {
    cluster: String,
    added: usize,
    height: String,
    /// The two members that are farthest apart, and their distance.
    ends: PairView,
    span: String,
}

impl Narrator<'_> {
    pub fn run(
        &mut self,
        notation: &Notation<'_>,
        solved: &Solved,
        detail: Detail,
        sections: &[&str],
    ) -> RunView {
        let run = &solved.run;
        let (rule, count) = (run.linkage.rule, run.steps.len());
        let worked = if sections.contains(&"steps") { count } else { 0 };
        let complete = detail == Detail::Full && worked > 0;
        self.mark_worked(&run.linkage.data, run.linkage.name(), if complete { count } else { 0 });
        let checks = solved
            .checks
            .iter()
            .filter(|_| detail != Detail::Answers && sections.contains(&"checks"));
        let cophenetic = (sections.contains(&"cophenetic") && run.size() <= LARGEST_COPHENETIC)
            .then(|| {
                notation.pair_matrix(|a, b| {
                    run.steps[run.joining_step([a, b]).unwrap_or(count - 1)].height.clone()
                })
            });
        let cut =
            |(at, cut)| self.cut(notation, run, cut, format!("{}-cut-{}", rule.name(), at + 1));
        let cuts = solved.cuts.iter().enumerate().map(cut).collect();
        let inversions: Vec<usize> = run.inversions().collect();
        let steps = self.steps(notation, run, 0..worked);
        // The update's operands come from steps that only a complete page has.
        let checks = checks.filter(|check| complete || !matches!(check, Check::Update { .. }));
        let printed = steps.last().map_or(&[][..], |step| &step.lines);
        let checks = checks.filter_map(|check| self.check(notation, run, check, printed)).collect();
        RunView {
            rule: self.rule(rule.method()),
            stepper: (complete && self.interactive && (3..=LARGEST_TABLE).contains(&run.size()))
                .then(|| notation.stepper(run))
                .flatten()
                .map(|stepper| self.exhibit(Exhibit::Stepper(Box::new(stepper)))),
            steps,
            merges: notation.merges(run, count),
            dendrogram: self.tree(notation, run, &solved.cuts, rule.name().to_owned()),
            cuts,
            ties: ties_view(run),
            inversion: inversions.first().map(|&at| notation.inversion(run, at)),
            inversions: inversions.len(),
            chain: chain(notation, run).filter(|_| detail != Detail::Answers),
            checks,
            cophenetic: cophenetic.map(|matrix| self.exhibit(Exhibit::Matrix(matrix))),
        }
    }

    /// `figure` names the file.
    pub fn dendrogram(
        &mut self,
        notation: &Notation<'_>,
        run: &Run,
        figure: String,
    ) -> DendrogramView {
        self.tree(notation, run, &[], figure)
    }

    fn tree(
        &mut self,
        notation: &Notation<'_>,
        run: &Run,
        cuts: &[Cut],
        figure: String,
    ) -> DendrogramView {
        let last = &run.steps[run.steps.len() - 1];
        DendrogramView {
            figure: self.figure(figure, Figure::Dendrogram(notation.cut_dendrogram(run, cuts))),
            groups: finest(cuts).map(|cut| run.size() - cut.merges),
            condensed: run.size() > LABEL_LIMIT,
            sizes: [last.left.size(), last.right.size()],
            top: notation.said(&last.height),
        }
    }
}

/// The steps that a table of the first `count` merges shows.
pub fn shown_steps(count: usize) -> impl Iterator<Item = usize> {
    (0..count)
        .filter(move |&at| count <= MOST_MERGES || at < FIRST_MERGES || at + LAST_MERGES >= count)
}

impl Notation<'_> {
    /// The table of the first `count` merges.
    pub fn merges(&self, run: &Run, count: usize) -> MergesView {
        self.merge_table(run, count, shown_steps(count).collect())
    }

    /// The same with no row left out.
    pub fn every_merge(&self, run: &Run, count: usize) -> MergesView {
        self.merge_table(run, count, (0..count).collect())
    }

    fn merge_table(&self, run: &Run, count: usize, shown: Vec<usize>) -> MergesView {
        let row = |at: usize| {
            let step = &run.steps[at];
            MergeView {
                step: at + 1,
                after_gap: shown.len() < count && at + LAST_MERGES == count,
                pair: self.pair_view(&step.left, &step.right),
                symbol: self.short_name(&step.merged).filter(|_| at + 1 < run.steps.len()),
                size: step.merged.size(),
                exact: self.formatter.beyond_decimal(&step.height),
                height: self.cell(&step.height),
                rounded: !step.height.round(self.formatter.decimals).is_exact(),
                tied: step.tied,
            }
        };
        let rows: Vec<MergeView> = shown.iter().copied().map(row).collect();
        MergesView {
            exact: rows.iter().any(|row| row.exact.is_some()),
            named: rows.iter().any(|row| row.symbol.is_some()),
            tied: rows.iter().any(|row| row.tied),
            left_out: count - rows.len(),
            rows,
        }
    }
}

/// The longest chain of single linkage, if its ends are at least twice its height apart.
fn chain(notation: &Notation<'_>, run: &Run) -> Option<ChainView> {
    let data = &notation.data;
    if run.linkage.rule != Rule::Single || data.is_similarity() {
        return None;
    }
    let mut added = vec![0; run.size()];
    for step in &run.steps {
        let grown = [(&step.left, &step.right), (&step.right, &step.left)]
            .into_iter()
            .find(|(core, new)| core.size() > 1 && new.size() == 1);
        added.push(grown.map_or(0, |(core, _)| added[core.id()] + 1));
    }
    let mut chains: Vec<_> =
        run.steps.iter().filter(|step| added[step.merged.id()] >= SHORTEST_CHAIN).collect();
    chains.retain(|step| step.merged.size() <= LARGEST_CHAIN_MEASURED);
    chains.sort_by_key(|step| std::cmp::Reverse(added[step.merged.id()]));
    chains.into_iter().take(SHORTEST_CHAIN).find_map(|step| {
        let members = step.merged.members();
        let farthest_from_earlier = |at: usize| {
            run.linkage.extreme_pair(
                &Cluster::of(&members[..at]),
                &Cluster::single(members[at]),
                Ordering::Greater,
            )
        };
        let [a, b] = (1..members.len())
            .map(farthest_from_earlier)
            .max_by_key(|&[a, b]| data.between(a, b))?;
        let span = data.between(a, b);
        let twice = step.height.exact().clone().times(&ratio(2, 1));
        (span > step.height && *span.exact() >= twice).then(|| ChainView {
            cluster: notation.name(&step.merged),
            added: added[step.merged.id()],
            height: notation.said(&step.height),
            ends: notation.pair_view(&Cluster::single(a), &Cluster::single(b)),
            span: notation.said(&span),
        })
    })
}
