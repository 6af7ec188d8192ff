//! An exam's folder as the store of one batch, with temporary files for spools, TeX and pandoc.

use std::io::{self, IsTerminal, Write};

use indicatif::ProgressBar;

use super::issued::shared_page;
use crate::cli::output::{Folder, Staged};
use crate::cli::printer::Printer;
use crate::cli::{Outcome, files, report, word};
use crate::diagnostic::Diagnostics;
use crate::exam::Store;
use crate::render::{Rendered, Spool};

pub struct Staging<'a> {
    pub folder: &'a Folder,
    pub printer: &'a Printer,
    pub batch: usize,
    pub progress: &'a ProgressBar,
}

impl Store for Staging<'_> {
    type File = Staged;

    fn keep_own(&self, stem: &str, name: String, bytes: Vec<u8>) -> Outcome<Staged> {
        self.folder.stage(stem, name, &bytes)
    }

    fn keep_shared(
        &self,
        name: String,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Outcome<Staged> {
        self.folder.stage_written(&shared_page(self.batch), name, write)
    }

    fn keep_pdf(&self, name: String, latex: &Rendered) -> Outcome<Staged> {
        self.progress.finish_and_clear();
        if io::stderr().is_terminal() {
            report::note(format_args!("typesetting {}", name.rsplit('/').next().unwrap_or(&name)));
        }
        self.folder.stage(&shared_page(self.batch), name, &self.printer.typeset(latex)?)
    }

    fn keep_word(&self, stem: &str, name: String, source: &Rendered) -> Outcome<Staged> {
        self.folder.stage(stem, name, &word::pack(source)?)
    }

    fn spool() -> io::Result<Spool> {
        tempfile::tempfile().map(Spool::new)
    }

    fn spool_failure(cause: io::Error) -> Diagnostics {
        files::cannot("write to", &std::env::temp_dir(), cause)
    }
}
