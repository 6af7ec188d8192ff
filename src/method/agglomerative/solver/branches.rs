//! The runs that other ways of breaking ties would give.

use std::collections::BTreeSet;

use super::cluster::Cluster;
use super::engine::{Choice, Engine};
use super::run::Run;

/// Each branch copies the table, so larger data are not searched.
const LARGEST_SEARCHED: usize = 100;
/// Once the budget is spent, this many of the branches found are still run to the end.
const FINISHED_ANYWAY: usize = 16;

pub struct Branches {
    /// One run for each distinct outcome, that of the tie rule first. They stop at the merge asked
    /// for, or once they are settled.
    pub runs: Vec<Run>,
    /// Whether every way of breaking ties was followed.
    pub complete: bool,
}

impl Branches {
    /// The tie rule's run alone.
    pub fn only(main: &Run, merges: usize, complete: bool) -> Self {
        let run = Run { linkage: main.linkage.clone(), steps: main.steps[..merges].to_vec() };
        Self { runs: vec![run], complete }
    }
}

/// Follows every choice among tied pairs for `merges` steps, making at most `budget` extra merges.
///
/// Two part-made runs are one branch if they have the same future and `outcome` agrees on them.
pub fn explore<K: Ord>(
    main: &Run,
    merges: usize,
    budget: usize,
    outcome: impl Fn(&Run) -> K,
) -> Branches {
    explore_until(main, merges, budget, outcome, |_| false)
}

/// As `explore`, but a branch stops as soon as its outcome `is_settled`.
pub fn explore_until<K: Ord>(
    main: &Run,
    merges: usize,
    mut budget: usize,
    outcome: impl Fn(&Run) -> K,
    is_settled: impl Fn(&Run) -> bool,
) -> Branches {
    let linkage = &main.linkage;
    let tied = main.has_tie_within(merges);
    if !tied || main.size() > LARGEST_SEARCHED {
        return Branches::only(main, merges, !tied);
    }
    let mut complete = true;
    // A settled branch gives up its engine and keeps its place, so the tie rule's stays first.
    let mut level =
        vec![(Some(Engine::new(linkage)), Run { linkage: linkage.clone(), steps: Vec::new() })];
    for made in 1..=merges {
        let (mut seen, mut next) = (BTreeSet::new(), Vec::new());
        for (engine, run) in level {
            let Some(mut engine) = engine else {
                next.push((None, run));
                continue;
            };
            if budget == 0 && seen.len() >= FINISHED_ANYWAY {
                complete = false;
                continue;
            }
            let choices = engine.ranked(|count, last| last.tied && count < budget);
            complete &= choices.last().is_some_and(|last| !last.tied);
            budget = budget.saturating_sub(choices.len());
            for Choice { pair, .. } in &choices {
                let (mut engine, mut run) = (engine.clone(), run.clone());
                run.steps.push(engine.step(Choice { pair: *pair, tied: choices[0].tied }));
                let is_live = !is_settled(&run);
                let history = linkage.rule.depends_on_history().then(|| run.tree());
                let future = is_live.then(|| (run.groups(made), history));
                if seen.insert((future, outcome(&run))) {
                    next.push((is_live.then_some(engine), run));
                }
            }
        }
        level = next;
    }
    let mut seen = BTreeSet::new();
    let runs = level.into_iter().map(|(_, run)| run).filter(|run| seen.insert(outcome(run)));
    Branches { runs: runs.collect(), complete }
}

/// The run that merges another pair at one step, and follows the tie rule from there on.
pub fn take_instead(main: &Run, step: usize, [g, h]: &[Cluster; 2]) -> Run {
    let mut engine = main.engine_before(step);
    let mut steps = main.steps[..step].to_vec();
    steps.push(engine.step(Choice { pair: (g.first(), h.first()), tied: main.steps[step].tied }));
    engine.finish(&mut steps);
    Run { linkage: main.linkage.clone(), steps }
}
