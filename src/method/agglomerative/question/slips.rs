//! What each conceptual mistake makes of a question that is read off a whole run.

use super::cut::within;
use super::kind::{Reading, merge_outcome};
use super::mistake::{
    MOST_PAIRS, ends_in_root, mismeasured, mistakes, near_miss, one_pair, other_rules,
    rarer_between,
};
use crate::exact::{Rational, ratio, total};
use crate::method::agglomerative::keys::CutAt;
use crate::method::agglomerative::solver::{Cluster, Coverage, Linkage, Run, Step, take_instead};
use crate::question::{About, Mistake, Offer, Outcome, Slips, Wrong, offers};

/// The answer takes the first `merges` steps of the run.
pub fn slips_of_run(reading: Reading<'_>, run: &Run, merges: usize) -> Slips {
    match reading {
        Reading::Merges | Reading::Heights => of_heights(run),
        Reading::NextMerge(after) => of_merge(run, after),
        Reading::Join(pair) => of_join(run, pair, merges - 1),
        Reading::Groups(request) => of_groups(run, merges, &request.at),
        Reading::SumOfSquares(_) => {
            let usual = offers(sums_of_squares(run, merges), |sum| Outcome::Value(sum.into()));
            Slips { usual, ..Slips::default() }
        }
        Reading::Tree => {
            let trees = wrong_runs(run).into_iter();
            let usual = trees.map(|(mistake, run)| (mistake, Offer::Tree(run.tree())));
            Slips { usual: usual.collect(), ..Slips::default() }
        }
        Reading::Rule | Reading::Matrix(_) => Slips::default(),
    }
}

fn rerun(wrong: impl IntoIterator<Item = (Mistake, Linkage)>) -> Wrong<Run> {
    wrong.into_iter().map(|(slip, other)| (slip, Run::new(&other, Coverage::Nothing))).collect()
}

/// The second pair in line at a step, unless it is as good as the first.
fn runner_up(run: &Run, step: usize) -> Option<[Cluster; 2]> {
    let mut engine = run.engine_before(step);
    let second = *engine.ranked(|count, _| count < 2).get(1)?;
    (!run.steps[step].tied).then(|| engine.clusters_at(second.pair))
}

/// The runs that take the runner-up at one of the last steps.
fn detours(run: &Run) -> Wrong<Run> {
    let steps = run.steps.len().saturating_sub(MOST_PAIRS)..run.steps.len();
    let detour = |at| {
        Some((
            Mistake::about("runner_up", About::Stage(at)),
            take_instead(run, at, &runner_up(run, at)?),
        ))
    };
    steps.filter_map(detour).collect()
}

/// The runs that may form other clusters.
fn wrong_runs(run: &Run) -> Wrong<Run> {
    [rerun(other_rules(&run.linkage)), detours(run)].concat()
}

fn of_heights(run: &Run) -> Slips {
    let linkage = &run.linkage;
    let mut others = Vec::from_iter(other_rules(linkage));
    others.extend(near_miss(linkage));
    let heights = |run: Run| Outcome::Heights(run.heights());
    let mut rarer = offers([rerun(mismeasured(linkage)), detours(run)].concat(), heights);
    let exact = || run.steps.iter().map(|step| step.height.exact());
    let halves = exact().map(|height| height.clone().times(&ratio(1, 2)).into()).collect();
    rarer.extend(offers([(Mistake::new("halved"), halves)], Outcome::Heights));
    if ends_in_root(linkage) {
        let squares = exact().map(|height| height.square().unwrap_or_default().into()).collect();
        rarer.extend(offers([(Mistake::new("root"), squares)], Outcome::Heights));
    }
    Slips { usual: offers(rerun(others), heights), rarer, ..Slips::default() }
}

/// The steps just before and just after one.
fn neighbours(run: &Run, step: usize) -> impl Iterator<Item = (Mistake, &Step)> {
    let steps = run.steps.iter().enumerate().filter(move |(at, _)| at.abs_diff(step) == 1);
    steps.map(|(at, other)| (Mistake::about("other_step", About::Stage(at)), other))
}

fn of_merge(run: &Run, step: usize) -> Slips {
    let (linkage, Step { left, right, .. }) = (&run.linkage, &run.steps[step]);
    let at_value = |value| Outcome::Merge([left.members(), right.members()], value);
    let mut usual = offers(mistakes(linkage, left, right), at_value);
    let rival =
        runner_up(run, step).map(|pair| (Mistake::about("runner_up", About::Stage(step)), pair));
    usual.extend(offers(rival, |[g, h]| {
        Outcome::Merge([g.members(), h.members()], linkage.value(&g, &h).into())
    }));
    let mut rarer = offers(rarer_between(linkage, left, right), at_value);
    rarer.extend(offers(neighbours(run, step), merge_outcome));
    Slips { usual, rarer, ..Slips::default() }
}

fn of_join(run: &Run, [a, b]: [usize; 2], step: usize) -> Slips {
    let (linkage, Step { left, right, .. }) = (&run.linkage, &run.steps[step]);
    let mut usual = vec![(one_pair([a, b]), linkage.data.between(a, b))];
    usual.extend(mistakes(linkage, left, right));
    let mut rarer = rarer_between(linkage, left, right);
    rarer.extend(neighbours(run, step).map(|(mistake, other)| (mistake, other.height.clone())));
    Slips::of_values([usual, rarer])
}

fn of_groups(run: &Run, merges: usize, at: &CutAt) -> Slips {
    let size = run.size();
    let recut =
        |kept: usize| (Mistake::about("group_count", About::Count(size - kept)), run.groups(kept));
    let mut usual = offers(wrong_runs(run), |run| Outcome::Groups(run.groups(merges)));
    if matches!(at, CutAt::Height(_)) {
        let beside = (0..size).filter(|kept| kept.abs_diff(merges) == 1);
        usual.extend(offers(beside.map(recut), Outcome::Groups));
    }
    Slips { usual, rarer: Vec::new(), far_fetched: offers((0..size).map(recut), Outcome::Groups) }
}

fn sums_of_squares(run: &Run, merges: usize) -> Wrong<Rational> {
    let (linkage, groups, size) = (&run.linkage, run.clusters(merges), run.size());
    let right = within(linkage, &groups);
    let each = |group: &Cluster| linkage.sum_of_squares(&group.members());
    let means = total(groups.iter().map(|group| each(group) * ratio(1, group.size())));
    let mut wrong = vec![
        (Mistake::new("between_groups"), within(linkage, &run.clusters(size - 1)) - &right),
        (Mistake::new("mean_squares"), means),
    ];
    for kept in (0..size).filter(|&kept| kept.abs_diff(merges) == 1 || kept == size - 1) {
        wrong.push((
            Mistake::about("group_count", About::Count(size - kept)),
            within(linkage, &run.clusters(kept)),
        ));
    }
    for group in &groups {
        wrong.push((
            Mistake::about("group_left_out", About::Observations(vec![group.first()])),
            &right - each(group),
        ));
    }
    for (mistake, other) in wrong_runs(run) {
        wrong.push((mistake, within(linkage, &other.clusters(merges))));
    }
    wrong
}
