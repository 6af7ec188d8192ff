//! The kinds of question as a file states them. `question/kind.rs` says how each is answered.

use super::cuts::CutRequest;
use super::parameter::{Parameter, Parameters};
use crate::data::Given;
use crate::question::Expects;

/// Observations are named by their index.
#[derive(Clone, Debug)]
pub enum Ask {
    Solve,
    /// `after` merges are already made, and at least one is left.
    NextMerge {
        after: usize,
    },
    /// Two disjoint clusters, neither empty, each in input order.
    Linkage {
        between: [Vec<usize>; 2],
    },
    /// A linkage value from summary figures, which suffice for every rule asked.
    Given(Given),
    Cut(CutRequest),
    /// Two different observations.
    Cophenetic {
        between: [usize; 2],
    },
    /// Only on Euclidean data.
    WithinSs(CutRequest),
    Dendrogram,
    WhichRule,
    /// The distance of every pair of points.
    Distances,
    /// The values between the clusters that are left after some merges.
    Matrix {
        after: usize,
    },
    Draw,
}

/// One value of `ask`.
pub struct Kind {
    /// Its own name, then its other names.
    pub names: &'static [&'static str],
    /// Of the keys that only some kinds take, those that this one does.
    pub keys: &'static [&'static str],
    /// What `expect` states, if that is among its keys.
    pub expects: Expects,
    pub read: fn(&Parameters<'_>) -> Option<Ask>,
}

const SOLVE: Kind = Kind {
    names: &["solve"],
    keys: &["choices", "expect"],
    expects: Expects::Heights,
    read: |_| Some(Ask::Solve),
};

const NEXT_MERGE: Kind = Kind {
    names: &["next_merge"],
    keys: &["after", "choices", "expect"],
    expects: Expects::Value,
    read: |stated| Some(Ask::NextMerge { after: stated.after(0)? }),
};

const LINKAGE: Kind = Kind {
    names: &["linkage"],
    keys: &["between", "given", "choices", "expect"],
    expects: Expects::Value,
    read: |stated| match stated.figures() {
        Some(figures) => Some(Ask::Given(figures?)),
        None => Some(Ask::Linkage { between: stated.clusters()? }),
    },
};

const CUT: Kind = Kind {
    names: &["cut"],
    keys: &["k", "height", "choices", "expect"],
    expects: Expects::Groups,
    read: |stated| Some(Ask::Cut(stated.cut()?)),
};

const COPHENETIC: Kind = Kind {
    names: &["cophenetic"],
    keys: &["between", "choices", "expect"],
    expects: Expects::Value,
    read: |stated| Some(Ask::Cophenetic { between: stated.pair("a cophenetic distance")? }),
};

const WITHIN_SS: Kind = Kind {
    names: &["within_ss", "wss", "wcss"],
    keys: &["k", "height", "choices", "expect"],
    expects: Expects::Value,
    read: |stated| {
        stated.require_euclidean("`within_ss`");
        Some(Ask::WithinSs(stated.cut()?))
    },
};

const DENDROGRAM: Kind = Kind {
    names: &["dendrogram"],
    keys: &["choices"],
    expects: Expects::Value,
    read: |stated| stated.require_several_trees().map(|()| Ask::Dendrogram),
};

const WHICH_RULE: Kind = Kind {
    names: &["which_rule"],
    read: |stated| stated.require_several_trees().map(|()| Ask::WhichRule),
    ..DENDROGRAM
};

const DISTANCES: Kind = Kind {
    names: &["distances", "distance matrix"],
    keys: &["expect"],
    expects: Expects::Entries,
    read: |stated| {
        stated.require_points().and(stated.require_few("a matrix")).map(|()| Ask::Distances)
    },
};

const MATRIX: Kind = Kind {
    names: &["matrix", "update"],
    keys: &["after", "expect"],
    expects: Expects::Entries,
    read: |stated| {
        stated.require_few("a matrix")?;
        Some(Ask::Matrix { after: stated.after(1)? })
    },
};

const DRAW: Kind = Kind {
    names: &["draw"],
    keys: &["expect"],
    expects: Expects::Heights,
    read: |stated| stated.require_few("a tree").map(|()| Ask::Draw),
};

pub const KINDS: [&Kind; 11] = [
    &SOLVE,
    &NEXT_MERGE,
    &LINKAGE,
    &CUT,
    &COPHENETIC,
    &WITHIN_SS,
    &DENDROGRAM,
    &WHICH_RULE,
    &DISTANCES,
    &MATRIX,
    &DRAW,
];

impl Kind {
    pub fn name(&self) -> &'static str {
        self.names[0]
    }
}

impl Ask {
    fn as_stated(&self) -> (&'static Kind, Parameter<'_>) {
        match self {
            Self::Solve => (&SOLVE, Parameter::None),
            Self::NextMerge { after } => (&NEXT_MERGE, Parameter::After(*after)),
            Self::Linkage { between } => (&LINKAGE, Parameter::Clusters(between)),
            Self::Given(figures) => (&LINKAGE, Parameter::Figures(figures)),
            Self::Cut(request) => (&CUT, Parameter::Cut(request)),
            Self::Cophenetic { between } => (&COPHENETIC, Parameter::Pair(between)),
            Self::WithinSs(request) => (&WITHIN_SS, Parameter::Cut(request)),
            Self::Distances => (&DISTANCES, Parameter::None),
            Self::Matrix { after } => (&MATRIX, Parameter::After(*after)),
            Self::Draw => (&DRAW, Parameter::None),
            Self::Dendrogram => (&DENDROGRAM, Parameter::None),
            Self::WhichRule => (&WHICH_RULE, Parameter::None),
        }
    }

    /// The value of `ask` in a file.
    pub fn name(&self) -> &'static str {
        self.as_stated().0.name()
    }

    pub fn parameter(&self) -> Parameter<'_> {
        self.as_stated().1
    }
}
