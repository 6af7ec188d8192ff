//! A page's narrative and exhibits to Markdown, HTML and LaTeX.

mod bytes;
mod formula;
mod html;
pub mod latex;
mod markdown;
mod measure;
mod parse;
mod respell;
mod table;
mod tree;
pub mod url;

pub use html::lms_fragment;

use super::{Format, Link, Options, Rendered};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::page::{Page, Words};
use crate::spec::Paper;

/// What a writer needs beside the pages.
pub struct Setup<'a> {
    pub options: &'a Options,
    pub words: &'a Words,
    pub paper: Paper,
    /// Each page starts on a new sheet, with its own running head and page numbers.
    pub separate_sheets: bool,
    /// Renders a template such as `shell/page.html`, with no autoescape.
    pub shell: &'a dyn Fn(&str, &tera::Context) -> Result<String, Diagnostic>,
    /// The text of a file such as `shell/style.css`.
    pub asset: &'a dyn Fn(&str) -> &'a str,
}

/// A page that is ready for any number of formats.
pub struct Parsed<'a> {
    pub page: &'a Page,
    blocks: Vec<tree::Block<'a>>,
}

impl<'a> Parsed<'a> {
    pub fn new(page: &'a Page) -> Result<Self, Diagnostic> {
        Ok(Self { page, blocks: parse::page(page)? })
    }

    pub fn all(pages: &'a [Page]) -> Result<Vec<Self>, Diagnostic> {
        pages.iter().map(Self::new).collect()
    }
}

/// Writes `pages` as one document, which takes its title and metadata from the first.
pub fn write(pages: &[Parsed], format: Format, setup: &Setup) -> Result<Rendered, Diagnostics> {
    let first =
        pages.first().ok_or_else(|| Diagnostic::error("there is no exercise to write"))?.page;
    let alone = |text| Rendered { text, files: Vec::new() };
    Ok(match format {
        Format::Markdown => markdown::document(first, pages, setup),
        Format::Html => alone(html::document(first, pages, setup)?),
        Format::Latex => alone(latex::document(first, pages, setup)?),
        Format::Json => return Err(Diagnostic::error("a page has no JSON form").into()),
    })
}

/// The links that a page has, each with its key in `words.txt`.
fn links(options: &Options) -> impl Iterator<Item = (&'static str, &Link)> {
    let links = &options.navigation;
    [("page_previous", &links.previous), ("page_index", &links.index), ("page_next", &links.next)]
        .into_iter()
        .filter_map(|(key, link)| Some((key, link.as_ref()?)))
}

#[cfg(test)]
mod tests;
