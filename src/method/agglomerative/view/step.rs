//! The view of one merge: the new computations, the matrix, and the decision.

use std::ops::Range;

use serde::Serialize;

use super::names::{NamedView, PairView};
use super::ties::{TieView, tie_view};
use crate::explain::{Narrator, Notation};
use crate::method::agglomerative::solver::{Cluster, How, Link, Run, Step, Working};
use crate::page::{Cell, Exhibit, Matrix, MatrixHeading};

#[derive(Serialize)]
pub struct StepView {
    number: usize,
    /// How many steps before this one are left out.
    skipped: usize,
    /// How many clusters there are before the merge.
    clusters: usize,
    /// The cluster that the step before formed, if the lines are its values and no others.
    newest: Option<String>,
    /// The short names of clusters that formed in the steps left out.
    recalled: Vec<NamedView>,
    /// Whether the page has said how to read a step like this one.
    explained: bool,
    /// The rule under which the page has printed this same step.
    pub same_as: Option<String>,
    pub lines: Vec<String>,
    /// Whether a line gives only a result, because its operands are too many.
    unlisted: bool,
    matrix: Option<String>,
    pair: PairView,
    height: String,
    /// Whether the winner and the runner-up needed more than the usual digits to part.
    close: bool,
    runner_up: Option<RunnerUpView>,
    tie: Option<TieView>,
    /// The height of the step before, if this one is lower.
    inverts: Option<InversionView>,
    /// The new cluster's short name and members, if it goes by one from here on.
    named: Option<NamedView>,
}

#[derive(Serialize)]
struct RunnerUpView {
    pair: PairView,
    value: String,
    shared: bool,
}

#[derive(Serialize)]
pub struct InversionView {
    step: usize,
    height: String,
    before: String,
}

impl StepView {
    /// Whether it only picks from the matrix of distances between observations.
    pub fn is_bare_start(&self) -> bool {
        self.number == 1 && self.lines.is_empty() && self.matrix.is_some()
    }
}

impl Notation<'_> {
    pub fn inversion(&self, run: &Run, at: usize) -> InversionView {
        let [height, before] = self.said_apart(&run.steps[at].height, &run.steps[at - 1].height);
        InversionView { step: at + 1, height, before }
    }
}

impl Narrator<'_> {
    /// The steps in a range that have their working recorded.
    pub fn steps(
        &mut self,
        notation: &Notation<'_>,
        run: &Run,
        range: Range<usize>,
    ) -> Vec<StepView> {
        let inversions: Vec<usize> = run.inversions().collect();
        let (mut views, mut centred, mut next) = (Vec::new(), Vec::new(), range.start);
        for at in range {
            let step = &run.steps[at];
            let Some(working) = &step.working else { continue };
            // Distances between observations stand in their own table, unless there is no matrix.
            let is_new = |link: &&Link| !matches!(link.how, How::Pair) || working.table.is_empty();
            let links: Vec<Link> = working.links.iter().filter(is_new).cloned().collect();
            let newest = at.checked_sub(1).map(|before| &run.steps[before].merged);
            let only_newest = |newest: &&Cluster| {
                !working.table.is_empty()
                    && links
                        .iter()
                        .all(|link| link.clusters.iter().any(|side| side.id() == newest.id()))
            };
            let decimals = notation.formatter.decimals;
            let places = working
                .runner_up
                .as_ref()
                .map_or(decimals, |rival| step.height.places_to_part(&rival.value, decimals));
            let matrix = (working.clusters.len() > 2)
                .then(|| matrix(notation, step, working, &links, places));
            let follows_on =
                at == 0 || views.last().is_some_and(|view: &StepView| view.number == at);
            let unmet = working.clusters.iter().filter(|_| !follows_on);
            let newest = newest.filter(only_newest);
            let idea = match at {
                _ if matrix.is_none() => None,
                0 if links.is_empty() => Some("first matrix"),
                0 => Some("first costs"),
                _ => newest.map(|_| "new entries"),
            };
            views.push(StepView {
                explained: idea.is_some_and(|idea| self.has_explained(idea)),
                same_as: None,
                recalled: unmet.filter_map(|cluster| notation.named(cluster)).collect(),
                number: at + 1,
                skipped: at - std::mem::replace(&mut next, at + 1),
                clusters: run.size() - at,
                newest: newest.map(|newest| notation.name(newest)),
                lines: notation.working(&run.linkage, &links, &mut centred),
                unlisted: links
                    .iter()
                    .any(|link| matches!(link.how, How::Unlisted | How::Witness(_))),
                matrix: matrix.map(|matrix| self.exhibit(Exhibit::Matrix(matrix))),
                pair: notation.pair_view(&step.left, &step.right),
                height: notation.say(&step.height.round(places)),
                close: places > decimals,
                runner_up: working.runner_up.as_ref().map(|rival| RunnerUpView {
                    pair: notation.pair_view(&rival.clusters[0], &rival.clusters[1]),
                    value: notation.say(&rival.value.round(places)),
                    shared: rival.tied,
                }),
                tie: step.tied.then(|| tie_view(notation, run, at, working)),
                inverts: inversions.contains(&at).then(|| notation.inversion(run, at)),
                named: (at + 1 < run.steps.len()).then(|| notation.named(&step.merged)).flatten(),
            });
        }
        views
    }
}

/// `places` parts the winner from the runner-up, and goes to the cells that would print like it.
pub fn matrix(
    notation: &Notation<'_>,
    step: &Step,
    working: &Working,
    links: &[Link],
    places: usize,
) -> Matrix {
    let decimals = notation.formatter.decimals;
    let clusters: Vec<MatrixHeading> = working
        .clusters
        .iter()
        .map(|cluster| MatrixHeading { name: notation.name(cluster), members: cluster.members() })
        .collect();
    let winning = step.height.round(decimals);
    let cell = |a: usize, b: usize| {
        let value = working.value(a, b);
        let mut rounded = value.round(decimals);
        let alike = rounded.same_digits(&winning);
        if alike {
            rounded = value.round(value.places_to_part(&step.height, places));
        }
        let (g, h) = (&clusters[a].members, &clusters[b].members);
        // Links are worked in the order of the table.
        let slots = |link: &Link| link.clusters.each_ref().map(Cluster::first);
        let link = links.binary_search_by_key(&[g[0], h[0]], slots).ok().map(|at| &links[at]);
        let link = link.filter(|_| g.len() + h.len() > 2);
        Cell {
            text: rounded.natural(),
            new: link.is_some(),
            best: alike && *value == step.height,
            operands: Vec::new(),
        }
    };
    let rows = (1..clusters.len()).map(|b| (0..b).map(|a| cell(a, b)).collect()).collect();
    Matrix { clusters, rows }
}
