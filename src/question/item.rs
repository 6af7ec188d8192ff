//! What an example or a question states, whatever it asks.

use std::sync::Arc;

use super::expect::Expectation;
use super::issued::Issued;
use crate::data::Data;
use crate::exact::Rational;
use crate::read::file::Prose;
use crate::read::place::Place;

#[derive(Clone, Debug)]
pub struct Item {
    /// Its own data; otherwise it uses the exercise's.
    pub data: Option<Arc<Data>>,
    pub settings: Settings,
    pub title: Option<String>,
    pub prompt: Option<Prose>,
    /// For the whole item, shared equally among its rules.
    pub marks: Option<Rational>,
    /// The number of options, for multiple choice.
    pub choices: Option<usize>,
    pub issued: Issued,
    pub expect: Vec<Expectation>,
    pub place: Place,
}

/// What an exercise sets and its items inherit.
#[derive(Clone, Debug)]
pub struct Settings {
    pub decimals: usize,
    pub detail: Detail,
    /// Where `ties: error` stands, if it does.
    pub refuse_ties: Option<Place>,
}

/// How much working a page shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// Every step.
    Full,
    /// The first merges and the last.
    Brief,
    /// Results only.
    Answers,
}

impl Detail {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Full => "full",
            Self::Brief => "brief",
            Self::Answers => "answers",
        }
    }
}
