//! An exercise once it is known to be valid.

use std::sync::Arc;

use crate::data::{Data, Metric, Scaling};
use crate::diagnostic::Diagnostic;
use crate::exact::Rational;
use crate::method::{Plan, Requirement, Task};
use crate::question::{Detail, Expectation, Item, Settings};
use crate::read::file::{Prose, ReadData};
use crate::read::place::Place;
use crate::read::subject::Subject;

/// A validated exercise.
#[derive(Clone, Debug)]
pub struct Exercise {
    pub(crate) title: String,
    pub(crate) front: FrontMatter,
    pub(crate) intro: Option<Prose>,
    pub(crate) observations: Observations,
    pub(crate) settings: Settings,
    pub(crate) plan: Plan,
    pub(crate) expect: Vec<Expectation>,
    pub(crate) examples: Vec<Question>,
    pub(crate) questions: Vec<Question>,
    pub(crate) documents: Vec<Document>,
    /// The tutorial's sections that are written, after the keys `hide` and `show`.
    pub(crate) sections: Vec<&'static str>,
    /// The author's prose, each piece set at the end of a section.
    pub(crate) notes: Vec<(&'static str, Prose)>,
    pub(crate) paper: Paper,
    pub(crate) omit: Vec<Omitted>,
    /// On a saved variant: its form ID, and the student it was drawn for.
    pub(crate) form: Option<String>,
    pub(crate) student: Option<String>,
    pub(crate) remarks: Vec<String>,
    /// The pictures that are only linked. Paper has no links, so no exam is drawn with one.
    pub(crate) unshown: Vec<Diagnostic>,
}

impl Exercise {
    /// Lines for the user: what was read from each table and what was left out, and any warnings.
    pub fn remarks(&self) -> &[String] {
        &self.remarks
    }
}

/// An example or a question, or one part of either.
#[derive(Clone, Debug)]
pub struct Question {
    pub item: Item,
    pub task: Task,
}

/// Plain text, except for the goals and the instructions.
#[derive(Clone, Debug, Default)]
pub struct FrontMatter {
    pub summary: Option<String>,
    pub course: Option<String>,
    pub topic: Option<String>,
    pub level: Option<String>,
    pub author: Option<String>,
    pub goals: Vec<Prose>,
    pub institution: Option<String>,
    pub date: Option<String>,
    pub duration: Option<String>,
    pub instructions: Option<Prose>,
}

/// What a paper leaves out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Omitted {
    Plot,
    Conventions,
}

#[derive(Clone, Debug)]
pub enum Observations {
    Fixed(Arc<Data>),
    Drawn(Recipe),
    /// Every item brings its own data, or needs none.
    Absent,
}

/// Who a page is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Document {
    /// A lesson with all its working.
    #[default]
    Tutorial,
    /// The data and the questions, with no answers.
    Exam,
    /// The answers and their working, for the marker.
    Key,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Paper {
    #[default]
    A4,
    Letter,
}

/// How to draw data. The observations are labelled A, B, C, ….
#[derive(Clone, Debug)]
pub struct Recipe {
    pub labels: Vec<String>,
    pub shape: Shape,
    /// One for each coordinate, or one for them all.
    pub columns: Vec<Column>,
    pub require: Vec<Requirement>,
    /// Whether every distance between two observations is to be a whole number.
    pub whole_distances: bool,
    pub place: Place,
}

/// The values that may be drawn for a coordinate, or for a distance.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    /// The lowest and the highest.
    pub range: [Rational; 2],
    pub step: Rational,
}

#[derive(Clone, Debug)]
pub enum Shape {
    Points { dimensions: usize, features: Vec<String>, metric: Metric, scaling: Option<Scaling> },
    Distances,
}

impl Observations {
    pub fn subject(&self) -> Option<Subject<'_>> {
        Some(match self {
            Self::Absent => return None,
            Self::Fixed(data) => Subject::of_data(data),
            Self::Drawn(Recipe { labels, shape: Shape::Points { metric, .. }, .. }) => {
                Subject::drawn(labels, Some(*metric))
            }
            Self::Drawn(Recipe { labels, .. }) => Subject::drawn(labels, None),
        })
    }
}

/// An exercise as it was saved.
pub struct Input<'a> {
    /// The file's name in diagnostics. Its stem is the default title, and an ending such as
    /// `.csv` or `.xlsx` makes it a table.
    pub name: &'a str,
    /// The file's contents.
    pub bytes: &'a [u8],
    /// Rules, by any of their names, that replace those in the file.
    pub rules: &'a [String],
    /// A level of detail that replaces the one in the file.
    pub detail: Option<Detail>,
    /// Where `data` files and pictures come from.
    pub read_data: ReadData<'a>,
}

impl<'a> Input<'a> {
    /// An exercise to be read as it stands, with no other files to hand.
    pub fn new(name: &'a str, bytes: &'a [u8]) -> Self {
        let read_data = &|name: &str| Err(format!("there is no {name}"));
        Self { name, bytes, rules: &[], detail: None, read_data }
    }
}
