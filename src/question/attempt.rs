//! One student's way through a question: the data as they were read, and what they give.
//!
//! The right answer is the attempt that misreads nothing. Every wrong option is an attempt, or a
//! *slip*: a conceptual mistake made in one.

use std::sync::Arc;

use super::misread::Misreading;
use super::mistake::{Mistake, Wrong};
use super::outcome::{Offer, Outcome};
use crate::data::{Data, Given};
use crate::exact::Number;

pub trait Attempt: Clone {
    fn source(&self) -> Misreadable<'_>;

    /// The same question worked rightly from misread data. `None` if those have no answer.
    fn misreading(&self, misread: &[Misreading]) -> Option<Self>;

    fn offer(&self) -> Option<Offer>;

    fn slips(&self) -> Slips;

    fn meets_tie(&self) -> bool;
}

/// What a student can misread so as to get another answer.
pub enum Misreadable<'a> {
    /// Which observation is which.
    Labels(&'a Arc<Data>),
    /// The figures of these observations, which are in order.
    Figures(&'a Data, Vec<usize>),
    Given(&'a Given),
}

/// Wrong answers, from the most believable down.
#[derive(Default)]
pub struct Slips {
    /// Those that a key lists.
    pub usual: Wrong<Offer>,
    pub rarer: Wrong<Offer>,
    /// Those that contradict the question, for data that give nothing better.
    pub far_fetched: Wrong<Offer>,
}

impl Slips {
    pub fn of_values([usual, rarer]: [Wrong<Number>; 2]) -> Self {
        let [usual, rarer] = [usual, rarer].map(|wrong| offers(wrong, Outcome::Value));
        Self { usual, rarer, ..Self::default() }
    }

    pub fn all(self) -> Wrong<Offer> {
        [self.usual, self.rarer, self.far_fetched].concat()
    }
}

pub fn offers<T>(
    wrong: impl IntoIterator<Item = (Mistake, T)>,
    outcome: impl Fn(T) -> Outcome,
) -> Wrong<Offer> {
    wrong.into_iter().map(|(mistake, each)| (mistake, Offer::Outcome(outcome(each)))).collect()
}
