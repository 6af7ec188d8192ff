//! The part of a record that an answer is read from.

use std::sync::Arc;

use super::cut::Cut;
use crate::method::agglomerative::solver::{Link, Run};

/// How an answer is reached.
#[derive(Clone, Debug)]
pub enum Work {
    /// From the first `merges` steps of a run.
    Steps {
        run: Arc<Run>,
        merges: usize,
    },
    Cut {
        run: Arc<Run>,
        cut: Cut,
    },
    /// The last of these values, which may build on those before it.
    Links(Vec<Link>),
    /// From the figures in the question.
    Given,
}

impl Work {
    pub fn steps(&self) -> Option<(&Run, usize)> {
        match self {
            Self::Steps { run, merges } => Some((run, *merges)),
            Self::Cut { run, cut } => Some((run, cut.merges)),
            Self::Links(_) | Self::Given => None,
        }
    }
}
