//! The shape of a dendrogram before it has a size: which leaves show, in what order, and what joins them.

use std::borrow::Cow;

use super::{Cut, Dendrogram, LABEL_LIMIT, Merge};

/// How many branches stand for a tree that has too many leaves.
const TOP_BRANCHES: usize = 24;

/// A leaf, a merge, or a whole branch drawn as a leaf.
#[derive(Clone, Copy, Debug, Default)]
pub struct Node {
    /// Along the row of leaves, which stand at 0, 1, 2, ….
    pub position: f64,
    /// Absent for what is drawn as a leaf.
    pub height: Option<f64>,
    /// The cut's group, if one holds all the members.
    pub group: Option<usize>,
    /// As in [`Dendrogram::merges`].
    pub id: usize,
    size: usize,
    last_leaf: usize,
}

pub struct Outline<'a> {
    /// Each leaf's label and node, in drawing order.
    pub leaves: Vec<(Cow<'a, str>, Node)>,
    /// From the first leaf to the last, so that a file's order says no more than its picture.
    pub forks: Vec<Fork>,
}

pub struct Fork {
    pub merge: usize,
    pub node: Node,
    pub children: [Node; 2],
}

impl<'a> Outline<'a> {
    pub fn new(tree: &'a Dendrogram) -> Self {
        let count = tree.labels.len();
        let groups = tree.cut.as_ref().map_or(&[][..], |cut| &cut.groups);
        let group = |leaf: usize| groups.get(leaf).copied().filter(|&group| group > 0);
        let mut nodes = Vec::new();
        for id in 0..count {
            nodes.push(Node { group: group(id), id, size: 1, ..Node::default() });
        }
        for merge in &tree.merges {
            let (left, right) = (nodes[merge.left], nodes[merge.right]);
            let group = if left.group == right.group { left.group } else { None };
            let (id, size) = (nodes.len(), left.size + right.size);
            nodes.push(Node { group, id, size, ..Node::default() });
        }

        let hidden = if count > LABEL_LIMIT {
            tree.merges.len().saturating_sub(TOP_BRANCHES - 1)
        } else {
            0
        };
        let mut leaves = Vec::new();
        let mut pending: Vec<usize> = nodes.len().checked_sub(1).into_iter().collect();
        while let Some(id) = pending.pop() {
            if id >= count + hidden {
                let merge = &tree.merges[id - count];
                pending.extend([merge.right, merge.left]);
            } else {
                let node = &mut nodes[id];
                (node.position, node.last_leaf) = (leaves.len() as f64, leaves.len());
                let label = match tree.labels.get(id) {
                    Some(label) => label.into(),
                    None => format!("({})", node.size).into(),
                };
                leaves.push((label, *node));
            }
        }

        renumber_groups(&mut leaves, &mut nodes);

        let mut forks = Vec::new();
        for (index, merge) in tree.merges.iter().enumerate().skip(hidden) {
            let children @ [left, right] = [nodes[merge.left], nodes[merge.right]];
            let node = &mut nodes[count + index];
            node.position = (left.position + right.position) / 2.0;
            node.height = Some(merge.height);
            node.last_leaf = right.last_leaf;
            forks.push(Fork { merge: index, node: *node, children });
        }
        forks.sort_unstable_by_key(|fork| fork.children[0].last_leaf);
        Outline { leaves, forks }
    }
}

/// Numbers the groups in the order in which they are drawn, so that neighbours differ in colour.
fn renumber_groups(leaves: &mut [(Cow<str>, Node)], nodes: &mut [Node]) {
    let mut drawn = Vec::from_iter(leaves.iter().filter_map(|(_, leaf)| leaf.group));
    drawn.dedup();
    for node in leaves.iter_mut().map(|(_, leaf)| leaf).chain(nodes) {
        node.group = drawn.iter().position(|&group| Some(group) == node.group).map(|at| at + 1);
    }
}

impl Dendrogram {
    /// The same picture without the branches that it hides. A page may hold thousands of trees.
    pub fn condensed(self) -> Self {
        if self.labels.len() <= LABEL_LIMIT {
            return self;
        }
        let Outline { leaves, mut forks } = Outline::new(&self);
        forks.sort_unstable_by_key(|fork| fork.merge);
        let nodes = leaves.iter().map(|(_, node)| node).chain(forks.iter().map(|fork| &fork.node));
        let kept: Vec<usize> = nodes.map(|node| node.id).collect();
        let renumbered = |node: Node| kept.iter().position(|&id| id == node.id).unwrap_or(0);
        let merges = forks.iter().map(|fork| {
            let [left, right] = fork.children.map(renumbered);
            Merge { left, right, ..self.merges[fork.merge].clone() }
        });
        let groups = leaves.iter().map(|(_, node)| node.group.unwrap_or(0)).collect();
        let heights = self.merges.iter().map(|merge| merge.height);
        Self {
            labels: leaves.iter().map(|(label, _)| label.to_string()).collect(),
            observations: kept[..leaves.len()].to_vec(),
            merges: merges.collect(),
            reach: heights.chain(self.reach).reduce(f64::max),
            cut: self.cut.clone().map(|cut| Cut { groups, ..cut }),
            ..self
        }
    }
}
