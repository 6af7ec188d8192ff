//! One merge, and the working that decided it.

use std::sync::Arc;

use super::cluster::Cluster;
use super::computation::Link;
use crate::data::pair_index;
use crate::exact::Number;

#[derive(Clone, Debug)]
pub struct Step {
    /// The cluster with the earlier first member.
    pub left: Cluster,
    pub right: Cluster,
    pub merged: Cluster,
    pub height: Number,
    /// Whether another pair had exactly this value.
    pub tied: bool,
    pub working: Option<Arc<Working>>,
}

impl Step {
    pub fn sides(&self) -> [Vec<usize>; 2] {
        [self.left.members(), self.right.members()]
    }

    /// The two clusters' places in the tie rule. After the same earlier merges, these name the merge.
    pub fn slots(&self) -> (usize, usize) {
        (self.left.first(), self.right.first())
    }
}

/// How one merge was decided.
#[derive(Clone, Debug)]
pub struct Working {
    /// The clusters before the merge, or none if they are too many for a table.
    pub clusters: Vec<Cluster>,
    /// The value of each pair of `clusters`, in `pair_index` order.
    pub table: Vec<Number>,
    /// The values worked out at this step. Without a table, the winner's and its rival's.
    pub links: Vec<Link>,
    /// The other pairs with the winning value, and whether yet more have it.
    pub ties: Vec<[Cluster; 2]>,
    pub more_ties: bool,
    /// The next best pair, if the winner is not tied.
    pub runner_up: Option<Entry>,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub clusters: [Cluster; 2],
    pub value: Number,
    /// Whether a further pair has the same value.
    pub tied: bool,
}

impl Working {
    /// The table's value between the clusters at two positions.
    pub fn value(&self, a: usize, b: usize) -> &Number {
        &self.table[pair_index(self.clusters.len(), a, b)]
    }

    fn position(&self, cluster: &Cluster) -> Option<usize> {
        self.clusters
            .binary_search_by_key(&cluster.first(), Cluster::first)
            .ok()
            .filter(|&at| self.clusters[at].id() == cluster.id())
    }

    pub fn find(&self, [g, h]: &[Cluster; 2]) -> Option<&Number> {
        Some(self.value(self.position(g)?, self.position(h)?))
    }
}
