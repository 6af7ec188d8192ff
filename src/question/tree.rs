//! Trees as bare merges, and whether the eye can tell two of them apart.

use super::ties::TIE_BUDGET;
use crate::cluster::{Run, explore, pair_index};

/// Two levels that differ by this share of the axis are 2 mm apart in a small printed figure.
const VISIBLE: f64 = 0.07;

/// The two slots of each merge in order. A cluster's slot is its first member.
#[derive(Clone, Debug)]
pub struct Tree {
    slots: Vec<(usize, usize)>,
    /// The members of each merge's cluster, as bits.
    clusters: Vec<u64>,
    /// For each pair of observations, the merge that joins them.
    joins: Vec<usize>,
}

fn members(bits: u64) -> impl Iterator<Item = usize> + Clone {
    (0..(u64::BITS - bits.leading_zeros()) as usize).filter(move |at| bits >> at & 1 == 1)
}

impl Tree {
    /// For at most 64 observations.
    fn new(slots: Vec<(usize, usize)>) -> Self {
        let size = slots.len() + 1;
        let mut held: Vec<u64> = (0..size).map(|at| 1 << at).collect();
        let (mut clusters, mut joins) = (Vec::with_capacity(size), vec![0; size * (size - 1) / 2]);
        for (step, &(i, j)) in slots.iter().enumerate() {
            for a in members(held[i]) {
                members(held[j]).for_each(|b| joins[pair_index(size, a, b)] = step);
            }
            held[i] |= held[j];
            clusters.push(held[i]);
        }
        Self { slots, clusters, joins }
    }

    pub fn of(run: &Run) -> Self {
        Self::new(run.steps.iter().map(|step| step.slots()).collect())
    }

    /// Each merge's two parts, numbered as the clusters of a run are.
    pub fn merges(&self) -> Vec<[usize; 2]> {
        let size = self.slots.len() + 1;
        let mut ids: Vec<usize> = (0..size).collect();
        let merge = |(step, &(i, j)): (usize, &(usize, usize))| {
            [std::mem::replace(&mut ids[i], size + step), ids[j]]
        };
        self.slots.iter().enumerate().map(merge).collect()
    }

    /// The members of the cluster that each merge forms.
    pub fn clusters(&self) -> impl Iterator<Item = Vec<usize>> {
        self.clusters.iter().map(|&bits| members(bits).collect())
    }

    pub(super) fn has_same_clusters(&self, other: &Self) -> bool {
        self.clusters.iter().all(|cluster| other.clusters.contains(cluster))
    }

    /// For each pair of observations, the level at which they are joined.
    pub(super) fn joined_at(&self, levels: &[f64]) -> impl Iterator<Item = f64> {
        self.joins.iter().map(|&step| levels[step])
    }
}

/// A run's heights, as a figure draws them.
pub struct Levels {
    pub heights: Vec<f64>,
    /// The least difference that shows.
    visible: f64,
}

impl Levels {
    pub fn of(run: &Run) -> Self {
        let heights: Vec<f64> = run.steps.iter().map(|step| step.height.to_float()).collect();
        let high = heights.iter().copied().fold(f64::MIN, f64::max);
        let low = heights.iter().copied().fold(0.0, f64::min);
        Self { heights, visible: (high - low) * VISIBLE }
    }

    /// Whether these levels can be told from others, on a tree without labels.
    pub fn differ_from(&self, other: &Self) -> bool {
        let [own, other] = [self, other].map(|levels| {
            let mut heights = levels.heights.clone();
            heights.sort_by(f64::total_cmp);
            heights
        });
        own.iter().zip(other).any(|(a, b)| (a - b).abs() > self.visible)
    }

    /// Whether a tree at these levels can be told from another, whose pairs join at `other`.
    pub fn shows(&self, tree: &Tree, other: impl Iterator<Item = f64>) -> bool {
        tree.joined_at(&self.heights).zip(other).any(|(a, b)| (a - b).abs() > self.visible)
    }
}

/// The run under every way of breaking ties, unless there are too many to be sure of all.
pub fn every_branch(run: &Run) -> Option<Vec<Run>> {
    let branches = explore(run, run.steps.len(), TIE_BUDGET, |run| (run.shape(), run.heights()));
    branches.complete.then_some(branches.runs)
}
