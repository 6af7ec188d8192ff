//! A whole exam in memory, for a caller that has no disk.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Write};

use super::batch::{Store, check_class};
use super::layout::{ANSWERS, SEED};
use super::variant::Exam;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::render::{ANSWERS_HEADER, Rendered, Spool};
use crate::variant::{Class, Variants};

impl Exam<'_> {
    /// Draws a variant for each of `class`, and returns every file by its path. They are the files
    /// that `showwork exam` writes to a new folder, without its manifest. Hand out only those under
    /// `student/`, and choose a `seed` that students cannot guess.
    ///
    /// ```
    /// use showwork::{Class, Exam, ExamFormat, Host, Input, Renderer};
    ///
    /// let yaml = "generate: {points: 5}\nrules: [single]\nquestions: [{ask: solve}]";
    /// let exam = Exam {
    ///     exercise: &showwork::load(&Input::new("quiz.yaml", yaml.as_bytes()))?,
    ///     renderer: &Renderer::new(Vec::new())?,
    ///     formats: &[ExamFormat::Html, ExamFormat::Moodle],
    ///     host: Host::default(),
    /// };
    /// let files = exam.draw(&Class::Numbered(2), 7)?;
    ///
    /// assert_ne!(files["student/0001.html"], files["student/0002.html"]);
    /// assert!(files["instructor/moodle.xml"].starts_with(b"<?xml"));
    /// # Ok::<(), showwork::Diagnostics>(())
    /// ```
    pub fn draw(&self, class: &Class, seed: u64) -> Result<BTreeMap<String, Vec<u8>>, Diagnostics> {
        check_class(self.exercise, class)?;
        let variants = Variants::draw(self.exercise, class, seed)?;
        let batch = self.batch(1, variants.forms.len(), |at| Ok(variants.exercise(at)), &Memory)?;
        let mut files = BTreeMap::from_iter(batch.files);
        files.insert(ANSWERS.into(), [ANSWERS_HEADER.as_bytes(), &batch.rows.concat()].concat());
        files.insert(SEED.into(), format!("{seed}\n").into_bytes());
        Ok(files)
    }
}

struct Memory;

impl Store for Memory {
    type File = (String, Vec<u8>);

    fn keep_own(&self, _: &str, name: String, bytes: Vec<u8>) -> Result<Self::File, Diagnostics> {
        Ok((name, bytes))
    }

    fn keep_shared(
        &self,
        name: String,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Self::File, Diagnostics> {
        let mut bytes = Vec::new();
        write(&mut bytes).map_err(Self::spool_failure)?;
        Ok((name, bytes))
    }

    fn keep_pdf(&self, name: String, _: &Rendered) -> Result<Self::File, Diagnostics> {
        let problem = Diagnostic::error(format!("cannot make {name} without a TeX engine"));
        Err(problem.hint("ask for LaTeX instead, and typeset that").into())
    }

    fn keep_word(&self, _: &str, name: String, _: &Rendered) -> Result<Self::File, Diagnostics> {
        let problem = Diagnostic::error(format!("cannot make {name} without pandoc"));
        Err(problem.hint("ask for Markdown instead, and convert that").into())
    }

    fn spool() -> io::Result<Spool> {
        Ok(Spool::new(Cursor::new(Vec::new())))
    }

    fn spool_failure(cause: io::Error) -> Diagnostics {
        Diagnostic::error(format!("cannot keep the exam in memory: {cause}")).into()
    }
}
