//! Common slips, each with the wrong value that it gives on this data beside the right one.

use std::sync::Arc;

use serde::Serialize;

use super::narrator::{Narrator, RuleView};
use super::notation::Notation;
use super::step::PairView;
use crate::cluster::{Coverage, Data, Linkage, Points, Rule, Run, Source};
use crate::question::{Mistake, mistakes};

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
    match (rule, mistake) {
        (_, Mistake::Stale(_)) => Some("stale"),
        (Rule::Single, Mistake::OtherRule(Rule::Complete))
        | (Rule::Complete, Mistake::OtherRule(Rule::Single)) => Some("swapped"),
        (_, Mistake::UnweightedMean) => Some("unweighted"),
        (Rule::Centroid | Rule::Median, Mistake::ForgottenRoot) => Some("root"),
        (_, Mistake::NoSizeFactor) => Some("size_factor"),
        (_, Mistake::OtherWardScale) => Some("ward_scale"),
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
                    let old = match &mistake {
                        Mistake::Stale([g, h]) => Some(notation.pair_view(g, h)),
                        _ => None,
                    };
                    traps.push(TrapView {
                        kind,
                        rule: self.rule(rule),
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
            rule: self.rule(run.linkage.rule),
            same_tree: raw.shape() == run.shape(),
            step: at + 1,
            raw: notation.pair_view(&raw_step.left, &raw_step.right),
            scaled: notation.pair_view(&step.left, &step.right),
        })
    }
}
