//! The rules side by side: where they agree, and the numbers at which they part.

use serde::Serialize;

use super::names::PairView;
use super::run::shown_steps;
use crate::data::{LARGEST_TABLE, WIDEST_WORKED};
use crate::exact::Number;
use crate::explain::{Narrator, Notation, RuleView};
use crate::figure::{Dendrogram, Figure};
use crate::method::agglomerative::solver::{Cluster, Recorder, Rule, Run, Step};
use crate::page::Exhibit;

/// On larger data only the first parting is explained, since each costs a run.
const LARGEST_COMPARED: usize = 100;

#[derive(Serialize)]
pub struct ComparisonView {
    heights: Vec<HeightsView>,
    left_out: bool,
    gallery: String,
    /// Whether Ward's Δ stands among distances.
    mixed_scales: bool,
    partings: Vec<PartingView>,
    contrast: Option<ContrastView>,
}

#[derive(Serialize)]
struct HeightsView {
    step: usize,
    cells: Vec<String>,
}

/// Rules that agreed until this step and then chose different pairs.
#[derive(Serialize)]
struct PartingView {
    step: usize,
    rules: Vec<String>,
    /// Whether these are all the rules.
    all: bool,
    sides: Vec<SideView>,
    /// Each rule's value for each side's pair.
    rows: Vec<PartingRowView>,
    /// Whether some rule values two of the pairs alike, so that the tie rule decided.
    tied: bool,
}

#[derive(Serialize)]
struct SideView {
    rules: Vec<String>,
    pair: PairView,
}

#[derive(Serialize)]
struct PartingRowView {
    rule: RuleView,
    cells: Vec<String>,
    chosen: usize,
}

/// Average against centroid linkage on one pair of clusters.
#[derive(Serialize)]
struct ContrastView {
    pair: PairView,
    lines: Vec<Vec<String>>,
    average: String,
    centroid: String,
    /// The first step at which the two rules merge different pairs.
    parts_at: Option<usize>,
}

/// Sorts runs into sets on which `key` agrees, in order of first appearance.
pub fn classes<'a, K: PartialEq>(runs: &[&'a Run], key: impl Fn(&Run) -> K) -> Vec<Vec<&'a Run>> {
    let mut classes: Vec<(K, Vec<&Run>)> = Vec::new();
    for &run in runs {
        let key = key(run);
        match classes.iter_mut().find(|(seen, _)| *seen == key) {
            Some((_, class)) => class.push(run),
            None => classes.push((key, vec![run])),
        }
    }
    classes.into_iter().map(|(_, class)| class).collect()
}

fn first_difference(runs: &[&Run]) -> Option<usize> {
    let (first, others) = runs.split_first()?;
    (0..first.steps.len())
        .find(|&at| others.iter().any(|run| run.steps[at].slots() != first.steps[at].slots()))
}

impl Narrator<'_> {
    pub fn rule_names(&self, runs: &[&Run]) -> Vec<String> {
        runs.iter().map(|run| self.rule(run.linkage.rule.method()).name).collect()
    }

    pub fn comparison(&mut self, notation: &Notation<'_>, runs: &[&Run]) -> Option<ComparisonView> {
        let count = runs.get(1)?.steps.len();
        let row = |at: usize| HeightsView {
            step: at + 1,
            cells: runs.iter().map(|run| notation.cell(&run.steps[at].height)).collect(),
        };
        let heights: Vec<HeightsView> = shown_steps(count).map(row).collect();
        let on_one_scale = || runs.iter().filter(|run| !run.linkage.reports_delta());
        let tops = on_one_scale().flat_map(|run| run.drawn_heights());
        let reach = tops.reduce(if notation.data.is_similarity() { f64::min } else { f64::max });
        let small = |run: &&Run| {
            let mut tree = notation.dendrogram(run);
            tree.merges.iter_mut().for_each(|merge| merge.text = None);
            let heading = Some(self.words.short_rule(run.linkage.rule.name()).to_owned());
            Figure::Dendrogram(Dendrogram {
                heading,
                reach: reach.filter(|_| !run.linkage.reports_delta()),
                ..tree
            })
        };
        let figures = runs.iter().map(small).collect();

        let (mut partings, mut agreeing) = (Vec::new(), vec![runs.to_vec()]);
        while let Some(class) = agreeing.pop() {
            let Some(at) = first_difference(&class) else { continue };
            let sides = classes(&class, |run| run.steps[at].slots());
            partings.push(self.parting(notation, &class, &sides, at, class.len() == runs.len()));
            agreeing.extend(sides.into_iter().filter(|_| notation.data.size() <= LARGEST_COMPARED));
        }
        partings.sort_by_key(|parting| parting.step);
        Some(ComparisonView {
            left_out: heights.len() < count,
            heights,
            gallery: self.exhibit(Exhibit::Gallery { name: "comparison".to_owned(), figures }),
            mixed_scales: on_one_scale().count() < runs.len(),
            partings,
            contrast: contrast(notation, runs),
        })
    }

    fn parting(
        &self,
        notation: &Notation<'_>,
        runs: &[&Run],
        sides: &[Vec<&Run>],
        at: usize,
        all: bool,
    ) -> PartingView {
        let picks: Vec<_> = sides.iter().map(|side| &side[0].steps[at]).collect();
        let mut tied = false;
        let row = |run: &&Run| {
            let (engine, own) = (run.engine_before(at), &run.steps[at]);
            let values: Vec<Number> = picks.iter().map(|pick| engine.value(pick.slots())).collect();
            let chosen = picks.iter().position(|pick| pick.slots() == own.slots()).unwrap_or(0);
            let decimals = notation.formatter.decimals;
            let places = values
                .iter()
                .fold(decimals, |places, value| value.places_to_part(&values[chosen], places));
            tied |= values.iter().filter(|value| **value == values[chosen]).count() > 1;
            let cells = values.iter().map(|value| value.round(places).natural()).collect();
            PartingRowView { rule: self.rule(run.linkage.rule.method()), cells, chosen }
        };
        let rows = runs.iter().map(row).collect();
        let side = |(side, pick): (&Vec<&Run>, &&Step)| SideView {
            rules: self.rule_names(side),
            pair: notation.pair_view(&pick.left, &pick.right),
        };
        PartingView {
            step: at + 1,
            rules: self.rule_names(runs),
            all,
            sides: sides.iter().zip(&picks).map(side).collect(),
            rows,
            tied,
        }
    }
}

/// Of the first cells after the first merge, the one on which the mean distance most exceeds the
/// centroids' distance.
fn contrast(notation: &Notation<'_>, runs: &[&Run]) -> Option<ContrastView> {
    let find = |rule| runs.iter().copied().find(|run| run.linkage.rule == rule);
    let both = [find(Rule::Average)?, find(Rule::Centroid)?];
    let merged = &both[0].steps[0].merged;
    let others = both[0].clusters(1).into_iter().filter(|other| other.size() == 1);
    let worked = others.filter(|_| notation.data.is_narrow()).take(LARGEST_COMPARED).map(|other| {
        let mut pair: [Cluster; 2] = [merged.clone(), other];
        pair.sort_by_key(Cluster::first);
        both.map(|run| {
            let known = || run.linkage.value(&pair[0], &pair[1]).into();
            Recorder::new(&run.linkage, WIDEST_WORKED).link(pair.clone(), known)
        })
    });
    let differing = worked.filter(|[mean, centres]| mean.result != centres.result);
    let links = differing.take(LARGEST_TABLE).min_by_key(|[mean, centres]| {
        centres.result.exact().clone() - mean.result.exact().clone()
    })?;
    let [average, centroid] = notation.said_apart(&links[0].result, &links[1].result);
    let pair = notation.pair_view(&links[0].clusters[0], &links[0].clusters[1]);
    let lines = both
        .iter()
        .zip(links)
        .map(|(run, link)| notation.working(&run.linkage, &[link], &mut Vec::new()));
    Some(ContrastView {
        pair,
        lines: lines.collect(),
        average,
        centroid,
        parts_at: first_difference(&both).map(|at| at + 1),
    })
}
