//! All the papers of an exam, all its keys or its mark sheet, as one LaTeX file that is built a sheet
//! at a time.
//!
//! A *sheet* is one variant's part. The *shell* around the sheets is made last, since its preamble
//! depends on what they need.

use std::io::{self, Write};

use super::spool::{Slot, Spool};
use super::write::latex::{self, Body, Needs};
use super::{Options, Parsed, Renderer};
use crate::diagnostic::Diagnostic;
use crate::exercise::Paper;
use crate::page::Page;
use crate::read::limits::MAX_TYPESET_BYTES;

/// Stands for the body while the shell is written. No template holds it.
const BODY: &str = "\0";

/// One paper or key in LaTeX.
pub struct Sheet {
    body: Body,
    /// The page without its contents, for the file's title and author.
    front: Page,
}

impl Sheet {
    /// `index` is its place in the file.
    pub fn new(parsed: &Parsed, index: usize) -> Self {
        let Page { title, metadata, .. } = parsed.page;
        Self {
            body: latex::body([(index, parsed)], true),
            front: Page { title: title.clone(), metadata: metadata.clone(), ..Page::default() },
        }
    }
}

pub struct Print {
    spool: Spool,
    sheets: Vec<Slot>,
    needs: Needs,
    front: Page,
}

impl Print {
    pub fn new(spool: Spool) -> Self {
        Self { spool, sheets: Vec::new(), needs: Needs::default(), front: Page::default() }
    }

    pub fn add(&mut self, Sheet { body, front }: Sheet) -> io::Result<()> {
        self.sheets.push(self.spool.put(&body.text)?);
        self.needs.add(body.needs);
        self.front = front;
        Ok(())
    }

    /// What stands around the sheets, for `write`.
    pub fn shell(
        &self,
        renderer: &Renderer,
        options: &Options,
        paper: Paper,
    ) -> Result<String, Diagnostic> {
        renderer
            .with_setup(options, paper, |setup| latex::shell(&self.front, &self.needs, BODY, setup))
    }

    /// The author's pictures, which go beside the file.
    pub fn pictures(&self, options: &Options) -> Vec<(String, Vec<u8>)> {
        self.needs.images.files(options)
    }

    /// Refuses a file too large to hand to TeX, which is done in memory. `stem` is its name.
    pub fn check_typesetting(&self, stem: &str) -> Result<(), Diagnostic> {
        if self.sheets.iter().map(|sheet| sheet.length).sum::<usize>() <= MAX_TYPESET_BYTES {
            return Ok(());
        }
        let message = format!(
            "{stem}.pdf would come from more than the limit of {} MB of LaTeX",
            MAX_TYPESET_BYTES / 1_000_000
        );
        Err(Diagnostic::error(message).hint("use `--format tex` instead, and run pdflatex on it"))
    }

    pub fn write(&mut self, shell: &str, out: &mut impl Write) -> io::Result<()> {
        let (preamble, end) = shell.split_once(BODY).unwrap_or((shell, ""));
        out.write_all(preamble.as_bytes())?;
        for &sheet in &self.sheets {
            self.spool.copy(sheet, out)?;
        }
        out.write_all(end.as_bytes())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sheets_past_the_limit_are_not_typeset() {
        let mut print = Print::new(Spool::new(io::Cursor::new(Vec::new())));
        let sheet = print.spool.put("x".repeat(MAX_TYPESET_BYTES / 1_000)).unwrap();
        print.sheets = vec![sheet; 1_000];
        assert!(print.check_typesetting("keys").is_ok());
        print.sheets.push(sheet);
        assert!(print.check_typesetting("keys").unwrap_err().message.contains("500 MB"));
    }
}
