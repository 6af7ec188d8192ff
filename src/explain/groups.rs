//! The view of a partition.

use serde::Serialize;

use super::notation::Notation;

const MOST_GROUPS: usize = 20;

#[derive(Serialize)]
pub struct GroupsView {
    count: usize,
    /// The first groups, and how many more there are.
    listed: Vec<String>,
    more: usize,
}

impl Notation<'_> {
    pub fn groups(&self, groups: &[usize]) -> GroupsView {
        let count = groups.iter().copied().max().unwrap_or(0);
        let members =
            |group| (0..groups.len()).filter(|&at| groups[at] == group).collect::<Vec<_>>();
        let listed =
            (1..=count.min(MOST_GROUPS)).map(|group| self.braced(&members(group))).collect();
        GroupsView { count, listed, more: count.saturating_sub(MOST_GROUPS) }
    }
}
