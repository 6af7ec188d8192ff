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

impl fmt::Display for Method {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}", self.id, self.family)
    }
}
