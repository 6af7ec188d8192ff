//! What the templates and the writers agree on: the things that travel beside the text.

mod controls;
mod escape;
mod image;
mod matrix;
mod words;

pub use controls::{AnswerBox, Entry, Fields, Marking, Stage, Stepper};
pub use escape::escape;
pub use image::{Image, ImageKind, digest};
pub use matrix::{Cell, Matrix, MatrixHeading};
pub use words::Words;

use crate::figure::Figure;

/// A page before it has a format.
#[derive(Clone, Debug, Default)]
pub struct Page {
    pub title: String,
    /// Plain text for the page's metadata and a host's front matter: `description`, `author`, ….
    pub metadata: Vec<(&'static str, String)>,
    /// Set in the running head of a printed page.
    pub running_head: Option<String>,
    /// Markdown from the templates. A paragraph `![caption](exhibit:3 "description")` sets
    /// `exhibits[3]`, and lines `::: name` and `:::` open and close a block.
    pub narrative: String,
    pub exhibits: Vec<Exhibit>,
}

#[derive(Clone, Debug)]
pub enum Exhibit {
    /// `name` is the end of its file's name, unique within the page.
    Figure {
        name: String,
        figure: Figure,
    },
    /// Small figures side by side, in as many rows as they need.
    Gallery {
        name: String,
        figures: Vec<Figure>,
    },
    Matrix(Matrix),
    /// The author's own Markdown, parsed apart so that it cannot reach the page around it.
    Prose(String),
    /// HTML only: steps through the merges of a run.
    Stepper(Box<Stepper>),
    /// HTML only: takes an answer and says whether it is right.
    AnswerBox(AnswerBox),
    /// Blank lines to write on.
    Space {
        lines: usize,
    },
}
