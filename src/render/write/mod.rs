//! The writers: a page's narrative and exhibits as Markdown, HTML, LaTeX or Word.
//!
//! The *narrative* is the Markdown that the templates make, and an *exhibit* is a figure, a matrix or
//! a control that it sets by number. `parse` turns both into one `tree` of blocks, which each format
//! walks. What several formats need to lay out a page is in `beside`, `breaks`, `measure` and `table`.

mod beside;
mod breaks;
mod html;
mod input;
pub mod latex;
mod markdown;
mod measure;
mod parse;
mod piece;
mod respell;
mod table;
mod tree;
pub mod url;
pub mod word;

pub use html::lms_fragment;
pub use input::{Parsed, Setup};

use super::{Format, Rendered};
use crate::diagnostic::{Diagnostic, Diagnostics};

/// Writes `pages` as one document, which takes its title and metadata from the first.
pub fn write(pages: &[Parsed], format: Format, setup: &Setup) -> Result<Rendered, Diagnostics> {
    let first =
        pages.first().ok_or_else(|| Diagnostic::error("there is no exercise to write"))?.page;
    let moved: Vec<Parsed>;
    let pages = match setup.options.part.as_ref().and_then(|part| part.level) {
        Some(level) => {
            moved = pages.iter().map(|page| page.at_level(level)).collect::<Result<_, _>>()?;
            &moved
        }
        None => pages,
    };
    let alone = |text| Rendered { text, files: Vec::new() };
    Ok(match format {
        Format::Markdown => markdown::document(first, pages, setup)?,
        Format::Html => alone(html::document(first, pages, setup)?),
        Format::Latex => latex::document(first, pages, setup)?,
        Format::Word => word::document(first, pages, setup)?,
        Format::Svg => alone(piece::only_figure(pages)?),
        Format::Json => return Err(Diagnostic::error("a page has no JSON form").into()),
    })
}

#[cfg(test)]
mod tests;
