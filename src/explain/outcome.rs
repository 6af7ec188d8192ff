//! The view of an answer, as a sentence gives it.

use serde::Serialize;

use super::groups::GroupsView;
use super::notation::Notation;
use super::options::ResultView;
use crate::exact::Number;
use crate::question::Outcome;

#[derive(Default, Serialize)]
pub struct OutcomeView {
    heights: Vec<String>,
    /// How many heights at the start are left out.
    earlier_heights: usize,
    /// For another tree than the tie rule's: each merge with its value.
    merges: Vec<OutcomeView>,
    merge: Vec<String>,
    value: Option<String>,
    entries: Option<ResultView>,
    groups: Option<GroupsView>,
}

impl Notation<'_> {
    /// An answer that the page has no working for.
    pub fn other(&self, outcome: &Outcome) -> OutcomeView {
        let Outcome::Merges(heights, tree) = outcome else { return self.outcome(outcome) };
        let merge =
            |(sides, height): (_, &Number)| self.outcome(&Outcome::Merge(sides, height.clone()));
        let merges = tree.sides().into_iter().zip(heights).map(merge).collect();
        OutcomeView { merges, ..OutcomeView::default() }
    }

    pub fn outcome(&self, outcome: &Outcome) -> OutcomeView {
        const MOST_HEIGHTS: usize = 20;
        let empty = OutcomeView::default();
        match outcome {
            Outcome::Merges(heights, _) | Outcome::Heights(heights) => {
                let earlier_heights = heights.len().saturating_sub(MOST_HEIGHTS);
                let heights =
                    self.said_together(&heights[earlier_heights..], self.formatter.decimals);
                OutcomeView { heights, earlier_heights, ..empty }
            }
            Outcome::Merge(sides, value) => OutcomeView {
                merge: sides.iter().map(|side| self.set(side)).collect(),
                value: Some(self.said(value)),
                ..empty
            },
            Outcome::Matrix(..) => OutcomeView { entries: Some(self.result(outcome)), ..empty },
            Outcome::Value(value) => OutcomeView { value: Some(self.said(value)), ..empty },
            Outcome::Groups(groups) => OutcomeView { groups: Some(self.groups(groups)), ..empty },
        }
    }
}
