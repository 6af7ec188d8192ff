//! What callers ask for, and what they get back.

use crate::exercise::Document;
use crate::explain::Output;

/// The kind of file to write.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// Markdown for a [`Host`].
    #[default]
    Markdown,
    /// One HTML file that needs no network.
    Html,
    /// One LaTeX file with its figures drawn in. Of a [`Part`], a fragment for `showwork.sty`.
    Latex,
    /// The pandoc JSON and the files from which the command line packs a Word file.
    Word,
    /// The one figure of a [`Part`].
    Svg,
    /// The trace.
    Json,
}

impl Format {
    /// What the bound on work is held against, for a document in this format.
    pub(crate) fn output(self, document: Document) -> Output {
        match (self, document) {
            (Self::Json, _) => Output::Trace,
            (_, Document::Tutorial) => Output::Tutorial,
            (_, Document::Exam) => Output::Paper,
            (_, Document::Key) => Output::Key,
        }
    }
}

/// Where Markdown will be shown, which decides how its maths is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Host {
    /// GitHub and GitLab.
    #[default]
    Github,
    /// Pandoc and Quarto.
    Pandoc,
    /// MkDocs with `pymdownx.arithmatex`.
    Mkdocs,
    /// mdBook with `mathjax-support`.
    Mdbook,
    /// Hugo with Goldmark's passthrough extension.
    Hugo,
    /// Jekyll with kramdown.
    Jekyll,
}

impl Host {
    /// The name of a page's Markdown file. Hugo would hide every page beside an `index.md`.
    pub(crate) fn markdown_file(self, page: &str) -> String {
        match page.strip_suffix("index") {
            Some(folder) if self == Self::Hugo && (folder.is_empty() || folder.ends_with('/')) => {
                format!("{folder}_index.md")
            }
            _ => format!("{page}.md"),
        }
    }
}

/// What to render, and how.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Who the page is for.
    pub document: Document,
    /// The Markdown dialect.
    pub host: Host,
    /// Markdown's figures become files whose names start with this. Without it they are embedded.
    /// An author's pictures in LaTeX are always files.
    pub figure_stem: Option<String>,
    /// Links to the pages around this one.
    pub navigation: Navigation,
    /// Makes a fragment to set in another document, with no title or front matter.
    pub part: Option<Part>,
}

/// Links from one page of a course to others.
#[derive(Clone, Debug, Default)]
pub struct Navigation {
    /// The course's index.
    pub index: Option<Link>,
    /// The page before.
    pub previous: Option<Link>,
    /// The page after.
    pub next: Option<Link>,
}

/// A page of the same course.
#[derive(Clone, Debug)]
pub struct Link {
    /// Plain text.
    pub title: String,
    /// Relative, with `/` between folders, not yet percent-encoded, and without the extension.
    pub path: String,
}

/// A piece of a tutorial.
#[derive(Clone, Debug, Default)]
pub struct Part {
    /// A section's name, `dendrogram`, `merges`, `matrix` or `plot`. Without it, the whole page.
    pub name: Option<String>,
    /// Keeps only this rule.
    pub rule: Option<String>,
    /// The level of its highest headings, from 1 to 6. Without it they are at 2.
    pub level: Option<usize>,
    /// In LaTeX, makes a file that compiles alone, cropped if it is a figure or a table.
    pub is_whole_file: bool,
}

/// A page and the files that go beside it.
#[derive(Clone, Debug)]
pub struct Rendered {
    /// The page.
    pub text: String,
    /// Each figure's or picture's file name and contents.
    pub files: Vec<(String, Vec<u8>)>,
}

/// A template of the user's, which replaces the built-in one of the same name.
#[derive(Clone, Debug)]
pub struct Override {
    /// The built-in template's name, such as `tutorial/steps.md`.
    pub name: String,
    /// Its name in diagnostics.
    pub file: String,
    /// Its contents.
    pub text: String,
}
