//! What the other choices at a tie would change.

use serde::Serialize;

use super::names::PairView;
use crate::explain::Notation;
use crate::method::agglomerative::solver::{Run, Working, explore, take_instead};

/// Other branches are followed on data up to this size.
const LARGEST_FOLLOWED: usize = 30;
/// The count of trees stops after this many merges.
const BUDGET: usize = 600;

#[derive(Serialize)]
pub struct TieView {
    others: Vec<AlternativeView>,
    /// Whether further pairs tie too.
    more: bool,
    /// Whether `others` have their effects, and whether each changes only the order of merges.
    followed: bool,
    harmless: bool,
}

#[derive(Serialize)]
struct AlternativeView {
    pair: PairView,
    /// `order`, `tree` or `heights`: the most that taking this pair changes.
    effect: &'static str,
    /// The first height that differs.
    change: Option<ChangeView>,
}

#[derive(Serialize)]
struct ChangeView {
    step: usize,
    height: String,
    instead_of: String,
}

#[derive(Serialize)]
pub struct TiesView {
    /// How many steps have a tie, and the first of them.
    count: usize,
    first: usize,
    /// How many trees were found, and whether every way of breaking the ties was tried.
    trees: usize,
    complete: bool,
    searched: bool,
}

pub fn tie_view(notation: &Notation<'_>, run: &Run, step: usize, working: &Working) -> TieView {
    let followed = run.size() <= LARGEST_FOLLOWED;
    let alternative = |pair: &[_; 2]| {
        let (effect, change) = if followed {
            effect(notation, run, &take_instead(run, step, pair))
        } else {
            ("", None)
        };
        AlternativeView { pair: notation.pair_view(&pair[0], &pair[1]), effect, change }
    };
    let others: Vec<AlternativeView> = working.ties.iter().map(alternative).collect();
    TieView {
        harmless: others.iter().all(|other| other.effect == "order"),
        others,
        more: working.more_ties,
        followed,
    }
}

fn effect(notation: &Notation<'_>, main: &Run, other: &Run) -> (&'static str, Option<ChangeView>) {
    if main.tree() == other.tree() {
        return ("order", None);
    }
    let differing = main.steps.iter().zip(&other.steps).position(|(a, b)| a.height != b.height);
    let change = differing.map(|at| {
        let [height, instead_of] =
            notation.said_apart(&other.steps[at].height, &main.steps[at].height);
        ChangeView { step: at + 1, height, instead_of }
    });
    (if change.is_some() { "heights" } else { "tree" }, change)
}

pub fn ties_view(run: &Run) -> Option<TiesView> {
    let first = run.steps.iter().position(|step| step.tied)? + 1;
    let branches =
        (run.size() <= LARGEST_FOLLOWED).then(|| explore(run, run.steps.len(), BUDGET, Run::tree));
    Some(TiesView {
        count: run.steps.iter().filter(|step| step.tied).count(),
        first,
        trees: branches.as_ref().map_or(1, |found| found.runs.len()),
        complete: branches.as_ref().is_some_and(|found| found.complete),
        searched: branches.is_some(),
    })
}
