//! The options that a saved variant's paper printed.

use super::method::Method;
use crate::read::place::Place;

/// What is known of the options on a printed paper.
#[derive(Clone, Debug, Default)]
pub enum Issued {
    /// The file says nothing.
    #[default]
    Unknown,
    /// The paper is being made, and solving will store its options.
    New,
    Stored(Vec<StoredChoices>),
}

/// The options under one rule, in the order of their letters.
#[derive(Clone, Debug)]
pub struct StoredChoices {
    pub method: Method,
    pub drawing: Drawing,
    pub options: Vec<StoredOption>,
    pub place: Place,
}

/// The right option has neither a mistake nor a misreading.
#[derive(Clone, Debug)]
pub struct StoredOption {
    pub shows: String,
    pub mistake: Option<String>,
    pub misread: Vec<String>,
}

/// How a question's trees are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Drawing {
    /// At their heights, to be read off the axis.
    #[default]
    Axis,
    /// With each height printed.
    Printed,
    /// The same two without labels, which keeps the clusters back.
    UnlabelledAxis,
    UnlabelledPrinted,
    /// Merge `i` stands at height `i`, which parts close merges and keeps the heights back.
    Steps,
}

impl Drawing {
    pub fn has_labels(self) -> bool {
        !matches!(self, Self::UnlabelledAxis | Self::UnlabelledPrinted)
    }

    pub fn prints_heights(self) -> bool {
        matches!(self, Self::Printed | Self::UnlabelledPrinted)
    }
}
