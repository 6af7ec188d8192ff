//! Ties on the way to an answer: refused, or followed.

use super::kind::Reading;
use crate::diagnostic::Diagnostic;
use crate::method::agglomerative::solver::{Branches, Cluster, Run, explore, explore_until};
use crate::question::Settings;

/// The search for other answers stops after this many merges.
pub(super) const TIE_BUDGET: usize = 4000;

/// One run for each outcome that ties allow, within `reach` merges.
pub(super) fn follow(reading: Reading<'_>, run: &Run, reach: usize) -> Branches {
    if reading.has_fixed_values(run.linkage.rule) && !reading.names_merges() {
        return Branches::only(run, reach, true);
    }
    let outcome = |branch: &Run| reading.outcome(branch, reach);
    explore_until(run, reach, TIE_BUDGET, outcome, |branch| reading.is_settled(branch))
}

/// Under `ties: error`, refuses a tie among the first `merges` steps.
pub fn refuse_ties(run: &Run, merges: usize, settings: &Settings) -> Result<(), Diagnostic> {
    let tie = run.steps[..merges].iter().position(|step| step.tied);
    let (Some(place), Some(step)) = (&settings.refuse_ties, tie) else { return Ok(()) };
    let mut engine = run.engine_before(step);
    let named = |[g, h]: [Cluster; 2]| {
        format!(
            "{} with {}",
            run.linkage.data.name(&g.members()),
            run.linkage.data.name(&h.members())
        )
    };
    let pairs: Vec<String> = engine
        .ranked(|count, _| count < 2)
        .iter()
        .map(|choice| named(engine.clusters_at(choice.pair)))
        .collect();
    let message = format!(
        "{} linkage has a tie at step {}: {} both come to {}",
        run.linkage.rule.name(),
        step + 1,
        pairs.join(" and "),
        run.steps[step].height.round(settings.decimals).natural()
    );
    Err(place
        .error(message)
        .hint("change a value so that they differ, or use `ties: first` to merge the earlier pair"))
}

/// The run under every way of breaking ties, unless there are too many to be sure of all.
pub fn every_branch(run: &Run) -> Option<Vec<Run>> {
    let branches = explore(run, run.steps.len(), TIE_BUDGET, |run| (run.tree(), run.heights()));
    branches.complete.then_some(branches.runs)
}
