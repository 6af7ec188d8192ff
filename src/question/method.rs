//! A method, as the code that all methods share knows it.

use std::fmt;

/// One entry of `rules`. It prints as a diagnostic names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Method {
    /// Its name in files, in templates and in `words.txt`.
    pub id: &'static str,
    /// The word that follows the id in a sentence.
    pub family: &'static str,
}

impl Method {
    /// Stands for the method of an answer that is the same under all of them.
    pub const ANY: Self = Self { id: "", family: "" };

    pub fn named(self) -> Option<&'static str> {
        (self != Self::ANY).then_some(self.id)
    }
}

impl fmt::Display for Method {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.named() {
            Some(id) => write!(out, "{id} {}", self.family),
            None => write!(out, "any rule"),
        }
    }
}
