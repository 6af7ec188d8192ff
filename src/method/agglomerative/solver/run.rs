//! A finished run: its merges, and what can be read off the tree.

use super::cluster::Cluster;
use super::engine::Engine;
use super::linkage::Linkage;
use super::step::Step;
use crate::data::Tree;
use crate::exact::Number;

#[derive(Clone, Debug)]
pub struct Run {
    pub linkage: Linkage,
    pub steps: Vec<Step>,
}

impl Run {
    pub fn size(&self) -> usize {
        self.linkage.data.size()
    }

    /// The merge loop as it stood before one step.
    pub fn engine_before(&self, step: usize) -> Engine {
        let mut engine = Engine::new(&self.linkage);
        for earlier in &self.steps[..step] {
            engine.merge(earlier.slots());
        }
        engine
    }

    pub fn has_ties(&self) -> bool {
        self.has_tie_within(self.steps.len())
    }

    pub fn has_tie_within(&self, merges: usize) -> bool {
        self.steps[..merges].iter().any(|step| step.tied)
    }

    /// Whether `a` is a height that merges strictly sooner than `b`.
    pub fn is_before(&self, a: &Number, b: &Number) -> bool {
        self.linkage.data.nearer_first(a.cmp(b)).is_lt()
    }

    /// The steps that merge lower than the step before them.
    pub fn inversions(&self) -> impl Iterator<Item = usize> {
        let possible = self.linkage.rule.can_invert();
        (1..self.steps.len()).filter(move |&at| {
            let (earlier, step) = (&self.steps[at - 1], &self.steps[at]);
            // Any pair without the new cluster was a candidate at the earlier step, and lost.
            let builds_on_it =
                [&step.left, &step.right].iter().any(|part| part.id() == earlier.merged.id());
            possible && builds_on_it && self.is_before(&step.height, &earlier.height)
        })
    }

    /// How many merges a cut at this height keeps. An error is a step that the cut would keep
    /// after one that it would undo.
    pub fn merges_up_to(&self, height: &Number) -> Result<usize, usize> {
        let is_kept = |step: &Step| !self.is_before(height, &step.height);
        let kept = self.steps.iter().take_while(|step| is_kept(step)).count();
        self.steps[kept..].iter().position(is_kept).map_or(Ok(kept), |later| Err(kept + later))
    }

    /// The heights between which a line keeps exactly the first `merges` merges: the farthest kept
    /// and the nearest undone. Ties and inversions can leave no room between them.
    pub fn gap_after(&self, merges: usize) -> (Option<&Number>, Option<&Number>) {
        let (kept, undone) = self.steps.split_at(merges);
        let order = |a: &&Number, b: &&Number| self.linkage.data.nearer_first(a.cmp(b));
        let reach = if self.linkage.rule.can_invert() { usize::MAX } else { 1 };
        (
            kept.iter().rev().take(reach).map(|step| &step.height).max_by(order),
            undone.iter().take(reach).map(|step| &step.height).min_by(order),
        )
    }

    /// Whether a straight line can keep exactly the first `merges` merges.
    pub fn has_line_after(&self, merges: usize) -> bool {
        match self.gap_after(merges) {
            (Some(kept), Some(undone)) => self.is_before(kept, undone),
            _ => true,
        }
    }

    /// Each observation's group after some merges, numbered from 1 by first appearance.
    pub fn groups(&self, merges: usize) -> Vec<usize> {
        let mut joined: Vec<usize> = (0..self.size()).collect();
        for step in &self.steps[..merges] {
            joined[step.right.first()] = step.left.first();
        }
        let (mut groups, mut count) = (Vec::with_capacity(joined.len()), 0);
        for (observation, earlier) in joined.into_iter().enumerate() {
            count += usize::from(earlier == observation);
            groups.push(if earlier == observation { count } else { groups[earlier] });
        }
        groups
    }

    /// The clusters after some merges, in the order of their group numbers.
    pub fn clusters(&self, merges: usize) -> Vec<Cluster> {
        let mut slots: Vec<Option<Cluster>> =
            (0..self.size()).map(|at| Some(Cluster::single(at))).collect();
        for step in &self.steps[..merges] {
            slots[step.left.first()] = Some(step.merged.clone());
            slots[step.right.first()] = None;
        }
        slots.into_iter().flatten().collect()
    }

    /// The step at which two observations first share a cluster, if they do by the last one made.
    pub fn joining_step(&self, [mut a, mut b]: [usize; 2]) -> Option<usize> {
        self.steps.iter().position(|step| {
            let (kept, gone) = step.slots();
            [a, b] = [a, b].map(|slot| if slot == gone { kept } else { slot });
            a == b
        })
    }

    pub fn tree(&self) -> Tree {
        Tree::new(self.size(), self.steps.iter().map(Step::slots))
    }

    pub fn heights(&self) -> Vec<Number> {
        self.steps.iter().map(|step| step.height.clone()).collect()
    }

    /// The heights, good to nine digits of the last one. More would not show in a figure, and can
    /// be costly for a height near zero.
    pub fn drawn_heights(&self) -> impl Iterator<Item = f64> {
        let unseen = 1e-9 * self.steps.last().map_or(0.0, |last| last.height.to_float().abs());
        self.steps.iter().map(move |Step { height, .. }| match height.estimate() {
            close if height.known().is_none() && close.error <= unseen => close.value,
            _ => height.to_float(),
        })
    }

    /// The observations as a dendrogram shows them.
    pub fn leaf_order(&self) -> Vec<usize> {
        let leaves = self.steps.last().map(|step| step.merged.leaves());
        leaves.into_iter().flatten().map(|(leaf, _)| leaf).collect()
    }
}
