//! The value of a rule between two clusters that a question names or describes.

use super::runs::Records;
use super::ties::{TIE_BUDGET, refuse_ties};
use crate::data::WIDEST_WORKED;
use crate::diagnostic::Diagnostic;
use crate::exact::Rational;
use crate::method::agglomerative::solver::{
    Cluster, Coverage, How, Link, Linkage, Recorder, Run, earlier_pairs, explore_until,
};
use crate::question::Item;
use crate::read::place::Place;

/// Two named clusters, with the history that their value depends on.
pub(super) struct Built {
    /// One for each value that ties allow, the tie rule's first.
    pub ways: Vec<[Cluster; 2]>,
    pub tied: bool,
    pub searched: bool,
}

pub(super) fn built(
    item: &Item,
    linkage: &Linkage,
    sides: &[Vec<usize>; 2],
    runs: &mut Records,
) -> Result<Built, Diagnostic> {
    let needs_run = |members: &[usize]| members.len() > 2 && linkage.rule.depends_on_history();
    let historic = || sides.iter().filter(|members| needs_run(members));
    if historic().next().is_none() {
        let ways = vec![sides.each_ref().map(|members| Cluster::of(members))];
        return Ok(Built { ways, tied: false, searched: true });
    }
    let run = runs.get(linkage, Coverage::Nothing);
    let mut needed = 0;
    for members in historic() {
        let step = forming_step(&run, members).ok_or_else(|| unformed(item, linkage, members))?;
        needed = needed.max(step + 1);
    }
    refuse_ties(&run, needed, &item.settings)?;
    let pair = |run: &Run| {
        let [g, h] = sides.each_ref().map(|members| match needs_run(members) {
            true => forming_step(run, members).map(|step| run.steps[step].merged.clone()),
            false => Some(Cluster::of(members)),
        });
        Some([g?, h?])
    };
    let tied = run.has_tie_within(needed);
    let branches = explore_until(
        &run,
        if tied { run.steps.len() } else { needed },
        TIE_BUDGET,
        |branch| pair(branch).map(|[g, h]| linkage.value(&g, &h)),
        |branch| pair(branch).is_some() || historic().any(|members| is_broken(branch, members)),
    );
    let ways = branches.runs.iter().filter_map(pair).collect();
    Ok(Built { ways, tied, searched: branches.complete })
}

fn forming_step(run: &Run, members: &[usize]) -> Option<usize> {
    let mut formed = run.steps.iter().map(|step| &step.merged);
    formed.position(|cluster| cluster.size() == members.len() && cluster.members() == members)
}

/// Whether the last merge mixes some of `members` with others, so that they can never be a cluster.
fn is_broken(run: &Run, members: &[usize]) -> bool {
    run.steps.last().is_some_and(|step| {
        let merged = step.merged.members();
        let inside = merged.iter().filter(|member| members.contains(member)).count();
        0 < inside && inside < merged.len() && forming_step(run, members).is_none()
    })
}

fn unformed(item: &Item, linkage: &Linkage, members: &[usize]) -> Diagnostic {
    let message = format!(
        "{} linkage depends on the order in which a cluster was built, and its run never forms {}",
        linkage.rule.name(),
        linkage.data.name(members)
    );
    item.place.error(message).hint("name a cluster that the run forms, or ask for another rule")
}

/// The working of the value between two clusters, after the values that it builds on.
pub(super) fn between(
    linkage: &Linkage,
    pair: [Cluster; 2],
    place: &Place,
) -> Result<Vec<Link>, Diagnostic> {
    let mut links = Vec::new();
    work(&mut Recorder::new(linkage, WIDEST_WORKED), linkage, pair, &mut links);
    let data = &linkage.data;
    let can_be_negative = linkage.rule.needs_euclidean() && data.points().is_none();
    let mut pairs = links.iter().map(|link| &link.clusters);
    let negative =
        pairs.find(|[g, h]| can_be_negative && linkage.squared_gap(g, h) < Rational::ZERO);
    let Some([g, h]) = negative else { return Ok(links) };
    let message = format!(
        "the squared distance between the centres of {} and {} comes out negative, so these distances are not Euclidean",
        data.name(&g.members()),
        data.name(&h.members())
    );
    Err(place
        .error(message)
        .hint("check the distances, or remove `euclidean: true` and use another rule"))
}

fn work(
    recorder: &mut Recorder<'_>,
    linkage: &Linkage,
    [g, h]: [Cluster; 2],
    links: &mut Vec<Link>,
) {
    let link = recorder.link([g.clone(), h.clone()], || linkage.number(&g, &h));
    let operands = match link.how {
        How::Halves(_) => 2,
        How::Update(_) => 3,
        _ => 0,
    };
    for pair in earlier_pairs(&g, &h).into_iter().flatten().take(operands) {
        let pair = pair.map(Cluster::clone);
        if pair[0].size() + pair[1].size() > 2 && links.iter().all(|link| link.clusters != pair) {
            work(recorder, linkage, pair, links);
        }
    }
    links.push(link);
}
