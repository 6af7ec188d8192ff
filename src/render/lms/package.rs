//! From solved variants to the files that a teacher imports. Only here do the two systems meet.

use std::io::{self, Write};

use super::pools::{Entry, LARGEST_VARIANT, Pools};
use super::question::{Lms, Question};
use super::response::{self, Response};
use super::{canvas, moodle};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::method::Answer;
use crate::question::Detail;
use crate::render::spool::{Slot, Spool};
use crate::render::{Rendered, Renderer};
use crate::solution::{Posed, Solution};

const SPLIT: &str = "share the questions among several exercises";

impl Renderer {
    /// One variant's entries, for `Package::add`.
    pub(crate) fn lms_entries(
        &self,
        lms: Lms,
        solution: &Solution,
    ) -> Result<Vec<Entry>, Diagnostics> {
        let (words, mut entries, mut bytes) = (&self.templates.words, Vec::new(), 0);
        for posed in solution.posed()? {
            for answers in posed.parts() {
                if let Some(answer) = answers.first() {
                    response::check(posed.item, answer)?;
                }
                let question = self.fitted_question(lms, solution, &posed, answers)?;
                let new = match lms {
                    Lms::Moodle => vec![moodle::entry(question, words, &posed.item.place)?],
                    Lms::Canvas => canvas::entries(&question, words, posed.item)?,
                };
                bytes += new.iter().map(Entry::bytes).sum::<usize>();
                if bytes > LARGEST_VARIANT {
                    let message = format!(
                        "the online questions up to here pass the limit of {} MB for one variant, since each repeats its data and working",
                        LARGEST_VARIANT / 1_000_000
                    );
                    return Err(posed.item.place.error(message).hint(SPLIT).into());
                }
                entries.extend(new);
            }
        }
        Ok(entries)
    }

    /// The question with the most detailed solution that the system takes as feedback.
    fn fitted_question<'a>(
        &self,
        lms: Lms,
        solution: &'a Solution,
        posed: &Posed<'_>,
        answers: &[Answer],
    ) -> Result<Question<'a>, Diagnostic> {
        let mut item = posed.item.clone();
        loop {
            let posed = Posed { item: &item, ..*posed };
            let mut question = Question::new(self, lms, solution, &posed, answers)?;
            let fits = match lms {
                Lms::Moodle => moodle::takes_feedback(&question.solution),
                Lms::Canvas => canvas::takes_feedback(&question.solution),
            };
            if fits {
                return Ok(question);
            }
            if matches!(question.response, Response::Essay) {
                let message = format!("this `answer` is too long for feedback in {lms:?}");
                return Err(item
                    .place
                    .error(message)
                    .hint("shorten it, make its pictures smaller, or split the question"));
            }
            item.settings.detail = match item.settings.detail {
                Detail::Full => Detail::Brief,
                Detail::Brief => Detail::Answers,
                // Ties make the list of answers long. The system can show them without it.
                Detail::Answers => {
                    question.solution = Rendered { text: String::new(), files: Vec::new() };
                    return Ok(question);
                }
            };
        }
    }
}

/// The variants so far.
pub struct Package {
    lms: Lms,
    pools: Pools,
}

/// The finished files of a package.
pub struct Files {
    spool: Spool,
    files: Vec<Slot>,
}

impl Package {
    pub fn new(lms: Lms, title: &str, spool: Spool) -> Self {
        Self { lms, pools: Pools::new(title, spool) }
    }

    /// Adds one variant to every pool.
    pub fn add(&mut self, entries: Vec<Entry>) -> io::Result<()> {
        self.pools.add(entries)
    }

    pub fn finish(mut self, renderer: &Renderer) -> Result<Files, Diagnostic> {
        let words = &renderer.templates.words;
        let files = match self.lms {
            Lms::Moodle => moodle::files(&mut self.pools, words).map(Some),
            Lms::Canvas => canvas::files(&mut self.pools, words),
        };
        match files {
            Ok(Some(files)) => Ok(Files { spool: self.pools.spool, files }),
            Ok(None) => {
                Err(Diagnostic::error("even one variant of this quiz passes 2 MB").hint(SPLIT))
            }
            Err(cause) => {
                Err(Diagnostic::error(format!("cannot put the package together: {cause}"))
                    .hint("it is made in the folder for temporary files, which may be full"))
            }
        }
    }
}

impl Files {
    pub fn count(&self) -> usize {
        self.files.len()
    }

    pub fn write(&mut self, index: usize, out: &mut impl Write) -> io::Result<()> {
        self.spool.copy(self.files[index], out)
    }
}
