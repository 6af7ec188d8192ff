//! A question in the author's own words, with the author's own answer.

use super::choices::Choices;
use crate::read::file::Prose;

/// Without options it has an `answer`, and is marked by hand.
#[derive(Clone, Debug, Default)]
pub struct Own {
    pub answer: Option<Prose>,
    /// Each on one line, in the order of their letters.
    pub options: Vec<Prose>,
    /// The places of the right ones, in order.
    pub right: Vec<usize>,
}

impl Own {
    /// Those of the right options.
    pub fn letters(&self) -> Vec<char> {
        self.right.iter().map(|&at| Choices::letter(at)).collect()
    }
}
