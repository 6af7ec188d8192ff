//! What an example or a question states, whatever it asks.

use std::fmt;
use std::sync::Arc;

use super::expect::Expectation;
use super::issued::Issued;
use crate::data::Data;
use crate::diagnostic::Diagnostic;
use crate::exact::Rational;
use crate::figure::LABEL_LIMIT;
use crate::read::file::Prose;
use crate::read::place::Place;

#[derive(Clone, Debug)]
pub struct Item {
    pub number: ItemNumber,
    /// What it shares with the other parts of its question.
    pub story: Option<Arc<Story>>,
    /// Its own data or its story's; otherwise it uses the exercise's.
    pub data: Option<Arc<Data>>,
    pub settings: Settings,
    pub title: Option<String>,
    pub prompt: Option<Prose>,
    /// In place of the stock question.
    pub wording: Option<Prose>,
    pub provide: Vec<Provided>,
    /// For the whole item, shared among its rules.
    pub marks: Option<Rational>,
    /// The number of options, for multiple choice.
    pub choices: Option<usize>,
    pub issued: Issued,
    pub expect: Vec<Expectation>,
    pub place: Place,
}

impl Item {
    /// Whether its data are those that its story brings.
    pub fn has_story_data(&self) -> bool {
        let told = self.story.as_ref().and_then(|story| story.data.as_ref());
        told.zip(self.data.as_ref()).is_some_and(|(told, own)| Arc::ptr_eq(told, own))
    }
}

/// It prints as `2`, or for a part as `1b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ItemNumber {
    /// Counted from 1.
    pub question: usize,
    pub part: Option<char>,
}

impl fmt::Display for ItemNumber {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}", self.question, String::from_iter(self.part))
    }
}

/// The opening of a question that has parts. It asks nothing itself.
#[derive(Debug)]
pub struct Story {
    pub title: Option<String>,
    pub prompt: Option<Prose>,
    pub data: Option<Arc<Data>>,
}

/// What a student is handed with a question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Provided {
    Distances,
    Dendrogram,
    Plot,
}

/// What an exercise sets and its items inherit.
#[derive(Clone, Debug)]
pub struct Settings {
    pub decimals: usize,
    pub detail: Detail,
    /// Where `ties: error` stands, if it does.
    pub refuse_ties: Option<Place>,
    /// Lines to write on, in place of the room that suits the kind of question.
    pub lines: Option<usize>,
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

/// Refuses to provide what some data do not have, or what no page could show.
pub fn check_provided(item: &Item, data: &Data) -> Result<(), Diagnostic> {
    let has_plot = data.points().is_some_and(|points| points.width() <= 2);
    let (message, hint) = if item.provide.contains(&Provided::Plot) && !has_plot {
        (
            "only points of one or two coordinates have a plot to provide".to_owned(),
            "remove `plot` from `provide`",
        )
    } else if item.provide.iter().any(|each| *each != Provided::Plot) && data.size() > LABEL_LIMIT {
        let message = format!(
            "a provided tree or matrix takes at most {LABEL_LIMIT} observations, and here are {}",
            data.size()
        );
        (message, "give this item smaller data of its own")
    } else {
        return Ok(());
    };
    Err(item.place.error(message).hint(hint))
}
