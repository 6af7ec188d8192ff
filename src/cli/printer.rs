//! From solutions to the bytes of their files. A *printer* adds to the library's renderer what the
//! flags choose: the user's templates, the Markdown host and the TeX engine.

use super::flags::{FileType, Style};
use super::pdf::{self, Engine};
use super::{Outcome, templates, word};
use crate::diagnostic::Diagnostic;
use crate::render::{Format, Host, Options, Rendered, Renderer};
use crate::solution::Solution;

pub struct Printer {
    pub renderer: Renderer,
    pub host: Host,
    engine: Option<Engine>,
}

/// A page, and the files that go beside it by name.
pub struct Printed {
    pub page: Vec<u8>,
    pub figures: Vec<(String, Vec<u8>)>,
}

impl Printer {
    pub fn new(style: &Style) -> Outcome<Self> {
        let renderer = templates::load(style.templates.as_deref())?;
        Ok(Self { renderer, host: style.host.unwrap_or_default(), engine: style.engine })
    }

    /// The options that every page starts from.
    pub fn options(&self) -> Options {
        Options { host: self.host, ..Options::default() }
    }

    /// The name of `page` as a `kind` of file.
    pub fn file(&self, page: &str, kind: FileType) -> String {
        match kind {
            FileType::Md => self.host.markdown_file(page),
            _ => format!("{page}.{}", kind.name()),
        }
    }

    pub fn typeset(&self, latex: &Rendered) -> Outcome<Vec<u8>> {
        pdf::compile(latex, self.engine)
    }

    /// One document as each of `types`, in that order.
    pub fn print(
        &self,
        solutions: &[&Solution],
        types: &[FileType],
        options: &Options,
    ) -> Outcome<Vec<Printed>> {
        if types.contains(&FileType::Svg) && options.part.is_none() {
            let problem = Diagnostic::error("showwork makes no .svg page, only single figures");
            return Err(problem
                .hint("use `render` with `--part dendrogram` or `--part plot`")
                .into());
        }
        let formats: Vec<Format> = types.iter().map(|kind| kind.format()).collect();
        let rendered = self.renderer.render(solutions, &formats, options)?;
        let printed = types.iter().zip(rendered).map(|(kind, rendered)| {
            let page = match kind {
                FileType::Pdf => {
                    return Ok(Printed { page: self.typeset(&rendered)?, figures: Vec::new() });
                }
                FileType::Docx => {
                    return Ok(Printed { page: word::pack(&rendered)?, figures: Vec::new() });
                }
                _ => rendered.text.into_bytes(),
            };
            Ok(Printed { page, figures: rendered.files })
        });
        printed.collect()
    }
}
