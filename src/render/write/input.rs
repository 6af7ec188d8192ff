//! What every writer is given: parsed pages, and the setup that they share. A *shell* is the
//! template of a whole file, into which a writer puts the body that it has written.

use super::{parse, tree};
use crate::diagnostic::Diagnostic;
use crate::exercise::Paper;
use crate::page::{Page, Words};
use crate::render::{Link, Options};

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

impl Setup<'_> {
    /// The style sheet with this `ending`, and after it what papers and keys add.
    pub fn style(&self, ending: &str) -> String {
        let mut style = (self.asset)(&format!("shell/style.{ending}")).to_owned();
        if self.separate_sheets {
            style.push_str((self.asset)(&format!("shell/paper.{ending}")));
        }
        style
    }
}

/// A page that is ready for any number of formats.
pub struct Parsed<'a> {
    pub page: &'a Page,
    pub(super) blocks: Vec<tree::Block<'a>>,
}

impl<'a> Parsed<'a> {
    pub fn new(page: &'a Page) -> Result<Self, Diagnostic> {
        Ok(Self { page, blocks: parse::page(page)? })
    }

    pub fn all(pages: &'a [Page]) -> Result<Vec<Self>, Diagnostic> {
        pages.iter().map(Self::new).collect()
    }
}

/// The links that a page has, each with its key in `words.txt`.
pub fn links(options: &Options) -> impl Iterator<Item = (&'static str, &Link)> {
    let links = &options.navigation;
    [("page_previous", &links.previous), ("page_index", &links.index), ("page_next", &links.next)]
        .into_iter()
        .filter_map(|(key, link)| Some((key, link.as_ref()?)))
}
