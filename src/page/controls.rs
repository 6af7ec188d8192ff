//! What the controls of an HTML page hold. Each is whole in itself, whatever stands around it.

use serde::Serialize;

use super::matrix::Matrix;
use crate::figure::{Dendrogram, Scatter};

#[derive(Clone, Debug)]
pub struct Stepper {
    pub scatter: Option<Scatter>,
    pub dendrogram: Dendrogram,
    /// The distances between observations, from which a cell's operands are quoted.
    pub distances: Matrix,
    /// One for each merge.
    pub stages: Vec<Stage>,
    /// `cuts[i]` is whether a line can keep exactly the first `i` merges.
    pub cuts: Vec<bool>,
}

#[derive(Clone, Debug)]
pub struct Stage {
    /// Inline Markdown: what merges, and what the matrix's short names stand for.
    pub decision: String,
    pub matrix: Matrix,
    /// For each new cell, row by row, its lines of working in TeX.
    pub workings: Vec<Vec<String>>,
}

#[derive(Clone, Debug)]
pub struct AnswerBox {
    pub fields: Fields,
    pub marking: Marking,
}

/// What a reader fills in. Every string is plain text.
#[derive(Clone, Debug)]
pub enum Fields {
    /// So many numbers, in order.
    Numbers(usize),
    /// The numbers of a lower triangle between these clusters, by rows.
    Triangle(Vec<String>),
    /// Two sets of these observations, and then a number.
    Merge(Vec<String>),
    /// A group's name for each of these observations, which stands for the set of all who share it.
    Groups(Vec<String>),
    /// One set, of lettered options.
    Options { count: usize, several: bool },
}

/// Answers to compare with, each an entry for every field.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Marking {
    pub right: Vec<Vec<Entry>>,
    /// What named mistakes give. The box's caption has a line for each, after its first.
    pub wrong: Vec<Vec<Entry>>,
    /// For each number in turn, how far it may lie from its printed value.
    pub tolerances: Vec<f64>,
    pub places: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Entry {
    Number {
        exact: f64,
        printed: f64,
    },
    Set(Vec<usize>),
    /// A field that a mistake says nothing of.
    Any,
}

impl AnswerBox {
    /// Nobody types more values than this to check one answer.
    pub const MOST_FIELDS: usize = 21;
}
