//! An example or a question once it is known to be valid.

use std::sync::Arc;

use super::{Ask, Expectation, Issued, Place, Prose, Settings};
use crate::cluster::Data;
pub use crate::cluster::Given;
use crate::exact::Rational;

#[derive(Clone, Debug)]
pub struct Item {
    pub ask: Ask,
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
