//! Common slips, each with the wrong value that it gives on this data beside the right one.

use std::sync::Arc;

use serde::Serialize;

use super::names::PairView;
use crate::data::{Data, Points, Source};
use crate::explain::{Narrator, Notation, RuleView};
use crate::method::agglomerative::question::mistakes;
use crate::method::agglomerative::solver::{Cluster, Coverage, Linkage, Rule, Run, earlier_pairs};
use crate::question::{About, Mistake};

/// Only the first merges are searched for a cell that shows a slip.
const STEPS_SEARCHED: usize = 12;
const LARGEST_SEARCHED: usize = 200;

#[derive(Serialize)]
pub struct TrapView {
    /// `stale`, `swapped`, `unweighted`, `root`, `size_factor` or `ward_scale`.
    kind: &'static str,
    rule: RuleView,
    pair: PairView,
    right: String,
    wrong: String,
    /// For `stale`: the old pair whose entry is copied.
    old: Option<PairView>,
}

/// What the first rule does when the columns are not standardized.
#[derive(Serialize)]
pub struct UnscaledView {
    rule: RuleView,
    same_tree: bool,
    /// The first step that merges another pair, that pair, and the pair it replaces.
    step: usize,
    raw: PairView,
    scaled: PairView,
}

fn kind(rule: Rule, mistake: &Mistake) -> Option<&'static str> {
    let other = if let About::Method(other) = mistake.about { Rule::of(other) } else { None };
    match (rule, mistake.name, other) {
        (Rule::Single, _, Some(Rule::Complete)) | (Rule::Complete, _, Some(Rule::Single)) => {
            Some("swapped")
        }
        (Rule::Centroid | Rule::Median, "root", _) => Some("root"),
        (_, "stale" | "unweighted" | "size_factor" | "ward_scale", _) => Some(mistake.name),
        _ => None,
    }
}

impl Narrator<'_> {
    /// Each kind of slip once, at the first merge of a cluster on which it does harm.
    pub fn traps(&self, notation: &Notation<'_>, runs: &[&Run]) -> Vec<TrapView> {
        let mut traps: Vec<TrapView> = Vec::new();
        for run in runs.iter().filter(|_| notation.data.is_narrow()) {
            let rule = run.linkage.rule;
            for step in run.steps.iter().filter(|step| step.merged.size() > 2).take(STEPS_SEARCHED)
            {
                if step.merged.size() > STEPS_SEARCHED {
                    continue;
                }
                for (mistake, value) in mistakes(&run.linkage, &step.left, &step.right) {
                    let Some(kind) = kind(rule, &mistake)
                        .filter(|&kind| traps.iter().all(|trap| trap.kind != kind))
                    else {
                        continue;
                    };
                    let [right, wrong] = notation.said_apart(&step.height, &value);
                    let mut earlier = earlier_pairs(&step.left, &step.right).into_iter().flatten();
                    let old = match &mistake.about {
                        About::Clusters(both) => {
                            earlier.find(|pair| pair.map(Cluster::members) == *both)
                        }
                        _ => None,
                    };
                    let old = old.map(|[g, h]| notation.pair_view(g, h));
                    traps.push(TrapView {
                        kind,
                        rule: self.rule(rule.method()),
                        pair: notation.pair_view(&step.left, &step.right),
                        right,
                        wrong,
                        old,
                    });
                }
            }
        }
        traps
    }

    pub fn unscaled(&self, notation: &Notation<'_>, run: &Run) -> Option<UnscaledView> {
        let data = &notation.data;
        let points = data.points().filter(|points| {
            points.scaling.is_some() && data.size() <= LARGEST_SEARCHED && data.is_narrow()
        })?;
        let raw = Points::new(Vec::new(), points.rows.clone(), points.metric, None).ok()?;
        let data = Arc::new(Data::new(data.labels.clone(), Source::Points(raw)));
        let raw = Run::new(&Linkage { data, ..run.linkage.clone() }, Coverage::Nothing);
        let (at, (raw_step, step)) = raw
            .steps
            .iter()
            .zip(&run.steps)
            .enumerate()
            .find(|(_, (a, b))| a.slots() != b.slots())?;
        Some(UnscaledView {
            rule: self.rule(run.linkage.rule.method()),
            same_tree: raw.tree() == run.tree(),
            step: at + 1,
            raw: notation.pair_view(&raw_step.left, &raw_step.right),
            scaled: notation.pair_view(&step.left, &step.right),
        })
    }
}
