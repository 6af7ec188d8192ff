//! What a question comes to.

use super::expect::{Expectation, unmet};
use super::method::Method;
use crate::data::Tree;
use crate::diagnostic::Diagnostic;
use crate::exact::{Number, ratio};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    /// The heights, and the merges that are made at them.
    Merges(Vec<Number>, Tree),
    Heights(Vec<Number>),
    /// The members of the two clusters that merge, and their value.
    Merge([Vec<usize>; 2], Number),
    Value(Number),
    /// Some clusters, and the lower triangle of values between them, by rows.
    Matrix(Vec<Vec<usize>>, Vec<Number>),
    Groups(Vec<usize>),
}

impl Outcome {
    pub fn numbers(&self) -> &[Number] {
        match self {
            Self::Merges(heights, _) | Self::Heights(heights) => heights,
            Self::Merge(_, value) | Self::Value(value) => std::slice::from_ref(value),
            Self::Matrix(_, values) => values,
            Self::Groups(_) => &[],
        }
    }

    pub fn unmet(&self, expectation: &Expectation) -> Vec<Diagnostic> {
        match self {
            Self::Merges(heights, _) | Self::Heights(heights) => {
                unmet(expectation, heights, |at| format!("height {}", at + 1))
            }
            Self::Merge(_, value) | Self::Value(value) => {
                unmet(expectation, std::slice::from_ref(value), |_| "the answer".to_owned())
            }
            Self::Matrix(_, values) => unmet(expectation, values, |at| format!("entry {}", at + 1)),
            Self::Groups(groups) => {
                let groups: Vec<Number> =
                    groups.iter().map(|&group| ratio(group, 1).into()).collect();
                unmet(expectation, &groups, |at| format!("the group of observation {}", at + 1))
            }
        }
    }
}

/// The row and the column of each entry of a lower triangle, by rows: BA, CA, CB, ….
pub fn triangle(size: usize) -> impl Iterator<Item = (usize, usize)> {
    (1..size).flat_map(|row| (0..row).map(move |column| (row, column)))
}

/// What an option shows.
#[derive(Clone, Debug)]
pub enum Offer {
    Outcome(Outcome),
    /// Every tree of a question is drawn at the right tree's heights, so only its clusters tell.
    Tree(Tree),
    Method(Method),
}

impl Offer {
    pub fn numbers(&self) -> &[Number] {
        if let Self::Outcome(outcome) = self { outcome.numbers() } else { &[] }
    }

    /// As a saved variant stores it. Observations count from 1.
    pub fn stored(&self, places: usize) -> String {
        let joined = |parts: Vec<String>| parts.join(" ");
        let set = |members: &[usize]| {
            format!("({})", joined(members.iter().map(|at| (at + 1).to_string()).collect()))
        };
        let numbers = joined(self.numbers().iter().map(|it| it.round(places).fixed()).collect());
        match self {
            Self::Method(method) => method.id.to_owned(),
            Self::Tree(tree) => {
                joined(tree.clusters().iter().map(|members| set(members)).collect())
            }
            Self::Outcome(Outcome::Groups(groups)) => {
                joined(groups.iter().map(usize::to_string).collect())
            }
            Self::Outcome(Outcome::Merge([g, h], _)) => {
                format!("{} {} at {numbers}", set(g), set(h))
            }
            Self::Outcome(_) => numbers,
        }
    }
}
