//! A cluster, which remembers the two clusters that it was made from.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::data::pairs;

#[derive(Clone)]
pub struct Cluster(Arc<Node>);

struct Node {
    id: usize,
    first: usize,
    size: usize,
    depth: usize,
    parts: Option<[Cluster; 2]>,
}

impl Cluster {
    /// The id of a cluster that no run formed.
    pub const UNFORMED: usize = usize::MAX;

    pub fn single(observation: usize) -> Self {
        Self(Arc::new(Node { id: observation, first: observation, size: 1, depth: 0, parts: None }))
    }

    pub fn join(id: usize, left: Self, right: Self) -> Self {
        Self(Arc::new(Node {
            id,
            first: left.first().min(right.first()),
            size: left.size() + right.size(),
            depth: 1 + left.depth().max(right.depth()),
            parts: Some([left, right]),
        }))
    }

    /// Any set of observations that is not empty, for rules that ignore how it was built.
    pub fn of(members: &[usize]) -> Self {
        match members {
            [only] => Self::single(*only),
            _ => {
                let (left, right) = members.split_at(members.len() / 2);
                Self::join(Self::UNFORMED, Self::of(left), Self::of(right))
            }
        }
    }

    /// Observations count from 0, and step `i` of a run on `n` of them creates cluster `n + i`.
    pub fn id(&self) -> usize {
        self.0.id
    }

    /// Names a pair of formed clusters, in either order.
    pub(super) fn ids(g: &Self, h: &Self) -> [usize; 2] {
        [g.id().min(h.id()), g.id().max(h.id())]
    }

    /// Its first member in the input, which is its index in the tie rule.
    pub fn first(&self) -> usize {
        self.0.first
    }

    pub fn size(&self) -> usize {
        self.0.size
    }

    pub(super) fn depth(&self) -> usize {
        self.0.depth
    }

    pub fn parts(&self) -> Option<&[Self; 2]> {
        self.0.parts.as_ref()
    }

    /// Of two disjoint clusters, the two parts of the one formed later, and then the other.
    pub fn split_newer<'a>(g: &'a Self, h: &'a Self) -> Option<[&'a Self; 3]> {
        let (newer, other) = if g.id() > h.id() { (g, h) } else { (h, g) };
        newer.parts().map(|[i, j]| [i, j, other])
    }

    /// Each member with the number of merges above it, left part first.
    pub fn leaves(&self) -> Vec<(usize, usize)> {
        let mut leaves = Vec::with_capacity(self.size());
        let (mut next, mut pending) = (Some((self, 0)), Vec::new());
        while let Some((cluster, depth)) = next {
            next = match cluster.parts() {
                Some([left, right]) => {
                    pending.push((right, depth + 1));
                    Some((left, depth + 1))
                }
                None => {
                    leaves.push((cluster.first(), depth));
                    pending.pop()
                }
            };
        }
        leaves
    }

    /// In input order.
    pub fn members(&self) -> Vec<usize> {
        let mut members: Vec<usize> = self.leaves().into_iter().map(|(leaf, _)| leaf).collect();
        members.sort_unstable();
        members
    }
}

/// Among the clusters of one tree, the first member and the size tell each from the others.
impl PartialEq for Cluster {
    fn eq(&self, other: &Self) -> bool {
        (self.first(), self.size()) == (other.first(), other.size())
    }
}

impl Eq for Cluster {}

impl Hash for Cluster {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.first(), self.size()).hash(state);
    }
}

/// A chain of thousands of merges would overflow the stack if it were dropped recursively.
impl Drop for Node {
    fn drop(&mut self) {
        if self.depth < 64 {
            return;
        }
        let mut pending: Vec<Cluster> = self.parts.take().into_iter().flatten().collect();
        while let Some(Cluster(node)) = pending.pop() {
            if let Some(mut node) = Arc::into_inner(node) {
                pending.extend(node.parts.take().into_iter().flatten());
            }
        }
    }
}

impl fmt::Debug for Cluster {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.members().fmt(out)
    }
}

/// Every pair across two clusters, the first cluster's members outermost.
pub fn across(g: &Cluster, h: &Cluster) -> impl Iterator<Item = [usize; 2]> + use<> {
    let (left, right) = (g.members(), h.members());
    (0..left.len() * right.len()).map(move |at| [left[at / right.len()], right[at % right.len()]])
}

/// Every pair within a cluster.
pub fn within(cluster: &Cluster) -> impl Iterator<Item = [usize; 2]> + use<> {
    let members = cluster.members();
    pairs(members.len()).map(move |(a, b)| [members[a], members[b]])
}

/// The pairs (i, k), (j, k) and (i, j), each in the order of the data.
pub fn earlier_pairs<'c>(g: &'c Cluster, h: &'c Cluster) -> Option<[[&'c Cluster; 2]; 3]> {
    let [i, j, k] = Cluster::split_newer(g, h)?;
    Some([[i, k], [j, k], [i, j]].map(|[a, b]| if a.first() < b.first() { [a, b] } else { [b, a] }))
}
