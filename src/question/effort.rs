//! The work that an answer takes, in terms that any method shares.
//!
//! Most answers start from the *distances* between observations, go through some *steps* of a run,
//! and end at a *goal*, which is what the question asks for in so many words.

use std::sync::Arc;

use crate::data::Data;

/// Nobody works out the distances between more observations than this in an exam.
pub const MOST_BY_HAND: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// A letter, for which no working is marked.
    Option,
    /// Some values put into a formula, and its result.
    Formula,
    /// All the steps.
    Steps,
    /// The step that follows them.
    NextStep,
    /// The matrix that they leave.
    Matrix,
    /// Anything else that is read off them.
    Reading,
}

pub struct Effort {
    pub goal: Goal,
    pub data: Arc<Data>,
    /// Tells its run from others on the same data.
    pub run: String,
    pub needs_distances: bool,
    pub steps: usize,
    /// As many steps as the question could take, for all that a candidate knows.
    pub most_steps: usize,
    /// Whether a candidate knows how many it takes.
    pub is_length_told: bool,
    /// Lines to write on for the goal alone.
    pub lines: usize,
}

/// Which of an answer's work the paper hands over, with that question or with another.
#[derive(Clone, Copy)]
pub struct Handed {
    pub distances: bool,
    pub run: bool,
}
