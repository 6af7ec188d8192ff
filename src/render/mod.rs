//! From a solution to the text of its files.
//!
//! A template turns a *view* of the solution into a *narrative* in Markdown. That is parsed once, and
//! a writer for each format sets it. The JSON trace and `answers.csv` need no template.

mod answers_csv;
mod filters;
#[cfg(feature = "cli")]
mod index;
mod json;
mod lms;
mod options;
mod paper;
mod piece;
mod print;
mod spool;
mod templates;
mod tutorial;
mod view;
mod write;

pub use answers_csv::{ANSWERS_HEADER, answer_rows};
#[cfg(feature = "cli")]
pub use index::IndexEntry;
pub use lms::{Entry, LARGEST_VARIANT, Lms, Package};
pub use options::{Format, Host, Link, Navigation, Options, Override, Part, Rendered};
pub use print::{Print, Sheet};
pub use spool::Spool;
#[cfg(feature = "cli")]
pub use templates::built_in_templates;
pub use write::Parsed;
#[cfg(feature = "cli")]
pub use write::word::{WORD_STAMP, finish_word};

use serde::Serialize;
use tera::Context;

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::exercise::{Document, Paper};
use crate::explain::Memory;
use crate::solution::Solution;
use templates::Templates;

/// The templates, ready for any number of pages on any number of threads.
pub struct Renderer {
    templates: Templates,
}

impl Renderer {
    /// Lays the user's templates over the built-in ones.
    pub fn new(overrides: Vec<Override>) -> Result<Self, Diagnostics> {
        Ok(Self { templates: Templates::new(overrides)? })
    }

    /// Renders one document in each of `formats`, in that order. Several solutions make a handout.
    pub fn render(
        &self,
        solutions: &[&Solution],
        formats: &[Format],
        options: &Options,
    ) -> Result<Vec<Rendered>, Diagnostics> {
        let mut work = Memory::default();
        for solution in solutions {
            work += &solution.memory;
        }
        for format in formats {
            work.check(format.output(options.document), "this document")?;
        }
        let mut pages = Vec::new();
        if formats.iter().any(|&format| format != Format::Json) {
            for solution in solutions {
                pages.push(match options.document {
                    Document::Tutorial => {
                        self.tutorial(solution, options, formats.contains(&Format::Html))?
                    }
                    document => self.paper(solution, document == Document::Key)?,
                });
            }
        }
        let pages = Parsed::all(&pages)?;
        let paper = solutions.first().map_or(Paper::A4, |solution| solution.exercise.paper);
        let render = |&format: &Format| match format {
            Format::Json => {
                Ok(Rendered { text: json::trace(solutions, options.document)?, files: Vec::new() })
            }
            _ => self.write(&pages, format, options, paper),
        };
        formats.iter().map(render).collect()
    }

    /// The text of `showwork.sty`, which a [`Part`] in LaTeX needs.
    pub fn latex_package(&self) -> String {
        self.with_setup(&Options::default(), Paper::default(), write::latex::package)
    }

    /// The Markdown that a template makes of a view.
    fn narrate(&self, template: &str, view: &impl Serialize) -> Result<String, Diagnostic> {
        let context =
            Context::from_serialize(view).map_err(|error| Diagnostic::error(error.to_string()))?;
        self.templates.render(template, &context)
    }

    /// Several pages as one document. Each exam paper or key starts on a new sheet.
    pub(crate) fn write(
        &self,
        pages: &[Parsed],
        format: Format,
        options: &Options,
        paper: Paper,
    ) -> Result<Rendered, Diagnostics> {
        self.with_setup(options, paper, |setup| write::write(pages, format, setup))
    }

    fn with_setup<T>(
        &self,
        options: &Options,
        paper: Paper,
        work: impl FnOnce(&write::Setup) -> T,
    ) -> T {
        let setup = write::Setup {
            options,
            words: &self.templates.words,
            paper,
            separate_sheets: options.document != Document::Tutorial,
            shell: &|name, context| self.templates.render(name, context),
            asset: &|name| self.templates.asset(name),
        };
        work(&setup)
    }
}

fn template(document: Document) -> &'static str {
    match document {
        Document::Tutorial => "tutorial.md",
        Document::Exam => "exam.md",
        Document::Key => "key.md",
    }
}
