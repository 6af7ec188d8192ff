//! What the templates and the writers agree on: the things that travel beside the text.

mod escape;
mod words;

pub use escape::escape;
pub use words::Words;

use crate::figure::{Dendrogram, Figure, Scatter};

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
    /// HTML only: steps through the `step` blocks that follow it in the same `run` block.
    Stepper(Box<Stepper>),
    /// HTML only: takes an answer and says whether it is right.
    AnswerBox(AnswerBox),
    /// Blank lines to write on.
    Space {
        lines: usize,
    },
}

/// The lower triangle of values between clusters.
#[derive(Clone, Debug)]
pub struct Matrix {
    pub clusters: Vec<MatrixHeading>,
    /// `rows[i - 1][j]` is the cell between clusters `i` and `j < i`.
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Clone, Debug)]
pub struct MatrixHeading {
    /// Inline Markdown.
    pub name: String,
    /// The observations in the cluster.
    pub members: Vec<usize>,
}

#[derive(Clone, Debug)]
pub struct Cell {
    /// A decimal numeral.
    pub text: String,
    /// Computed in this step.
    pub new: bool,
    /// The entry that merges, or one tied with it.
    pub best: bool,
    /// For a new cell, the pairs of observations whose distances are its operands.
    pub operands: Vec<[usize; 2]>,
}

#[derive(Clone, Debug)]
pub struct Stepper {
    pub scatter: Option<Scatter>,
    pub dendrogram: Dendrogram,
    /// The distances between observations, where operands light up.
    pub distances: Matrix,
    /// `cuts[i]` holds the groups after `i` merges, or nothing where no line gives them.
    pub cuts: Vec<Option<Vec<usize>>>,
}

#[derive(Clone, Debug)]
pub enum AnswerBox {
    /// One or more numbers in order, each right within its tolerance. Any one list may be given.
    Numbers { accepted: Vec<Vec<f64>>, tolerances: Vec<f64> },
    /// A group number for each observation; any numbering of an accepted partition is right.
    Groups { labels: Vec<String>, accepted: Vec<Vec<usize>> },
    /// A lettered option.
    Choice { options: usize, right: usize },
}

impl AnswerBox {
    /// Nobody types more values than this to check one answer.
    pub const MOST_FIELDS: usize = 20;
}
