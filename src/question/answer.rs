//! The right answer to an item under one method, and any others that a tie allows.

use std::sync::Arc;

use super::choices::Choices;
use super::method::Method;
use super::outcome::{Offer, Outcome};
use super::tolerance::Tolerances;
use crate::data::Data;
use crate::exact::{Rounded, terminating_places};

#[derive(Clone, Debug)]
pub struct RightAnswer<R> {
    pub method: Method,
    pub data: Arc<Data>,
    /// What the tie rule gives.
    pub outcome: Outcome,
    /// What other ways of breaking ties give.
    pub others: Vec<Outcome>,
    /// Whether `others` is known to be all of them.
    pub searched: bool,
    /// Whether they hold every right number or grouping, even if not every sequence of merges.
    pub values_searched: bool,
    /// Whether a tie comes up on the way.
    pub tied: bool,
    pub tolerances: Tolerances,
    /// For multiple choice.
    pub choices: Option<Choices>,
    /// How it was reached, in the terms of its method.
    pub record: R,
}

impl<R> RightAnswer<R> {
    /// Each number's tolerance as a decimal, for an answer that is written in numbers.
    pub fn printed_tolerances(&self) -> Vec<String> {
        let each = self.tolerances.each.iter().filter(|_| self.choices.is_none());
        each.map(|it| Rounded::of(it, terminating_places(it).unwrap_or(0)).to_string()).collect()
    }

    /// What the tie rule gives, then every other right answer.
    pub fn accepted(&self) -> impl Iterator<Item = &Outcome> + Clone {
        std::iter::once(&self.outcome).chain(&self.others)
    }

    /// Whether the question asks which method it is, so that nothing may name it.
    pub fn hides_method(&self) -> bool {
        self.choices.as_ref().is_some_and(|it| matches!(it.options[0].offer, Offer::Method(_)))
    }
}
