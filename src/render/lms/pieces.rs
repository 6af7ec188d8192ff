//! The pieces of one online question. The template starts each with a line `::: piece KIND`, and
//! each becomes one field of HTML in the system: the question, an option, the solution.

use crate::diagnostic::Diagnostic;
use crate::page::{Page, Words};
use crate::render::{Rendered, write};

const MARK: &str = "\n::: piece ";

/// By kind, in the template's order.
pub struct Pieces(Vec<(String, Rendered)>);

impl Pieces {
    /// An image's address starts with `url_prefix`.
    pub fn new(mut page: Page, words: &Words, url_prefix: &str) -> Result<Self, Diagnostic> {
        let narrative = std::mem::take(&mut page.narrative);
        let mut pieces = Vec::new();
        for piece in narrative.split(MARK).skip(1) {
            let (kind, text) = piece.split_once('\n').unwrap_or((piece, ""));
            text.clone_into(&mut page.narrative);
            pieces.push((kind.trim().to_owned(), write::lms_fragment(&page, words, url_prefix)?));
        }
        Ok(Self(pieces))
    }

    pub fn only(&mut self, kind: &str) -> Result<Rendered, Diagnostic> {
        self.take(kind).pop().ok_or_else(|| miscounted(kind))
    }

    pub fn texts(&mut self, kind: &str, count: usize) -> Result<Vec<String>, Diagnostic> {
        let texts: Vec<String> = self.take(kind).into_iter().map(|piece| piece.text).collect();
        if texts.len() == count { Ok(texts) } else { Err(miscounted(kind)) }
    }

    fn take(&mut self, kind: &str) -> Vec<Rendered> {
        self.0.extract_if(.., |(own, _)| own == kind).map(|(_, piece)| piece).collect()
    }
}

fn miscounted(kind: &str) -> Diagnostic {
    Diagnostic::error(format!(
        "lms/question.md writes the wrong number of `::: piece {kind}` lines"
    ))
    .hint("`showwork templates` writes out the built-in templates to compare with")
}
