//! What one run adds to an exam's folder.
//!
//! Newcomers become a new batch. An issued batch gains only what it lacks: a format, a deleted file
//! or its rows of answers. Those must agree with the papers that students hold, so the batch is made
//! again and held against the manifest. It has *drifted* if any file now comes out differently, as
//! after a change of templates or of release, and then it gains only files that are exactly as listed.

use std::collections::BTreeSet;

use clap::ValueEnum;

use indicatif::{ProgressBar, ProgressFinish};

use super::answers::Answers;
use super::issued::{self, OR_FORCE};
use super::members::{Member, Members, Standing};
use super::staging::Staging;
use crate::cli::output::{Folder, SHARED, Staged};
use crate::cli::printer::Printer;
use crate::cli::{Outcome, pdf, report};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::exam::layout::{ANSWERS, SAVED};
use crate::exam::{Batch, Exam, ExamFormat};
use crate::exercise::Exercise;
use crate::variant::Variants;

pub struct Update<'a> {
    pub exercise: &'a Exercise,
    pub variants: &'a Variants<'a>,
    pub formats: BTreeSet<ExamFormat>,
    pub printer: &'a Printer,
    pub folder: &'a Folder,
    pub answers: Answers,
    pub staged: Vec<Staged>,
    /// What to tell the user once the files are in place.
    pub notes: Vec<String>,
}

impl Update<'_> {
    pub fn stage(&mut self, members: &Members) -> Outcome {
        let is_adding = !members.newcomers.is_empty();
        for (number, batch) in (1..).zip(&members.issued) {
            if !batch.is_empty() {
                self.complete(number, batch, is_adding)?;
            }
        }
        if is_adding {
            let number = members.issued.len() + 1;
            let Batch { files, rows } = self.make(number, &members.newcomers, &self.formats)?;
            if number > 1 {
                self.notes.push(announce(&members.newcomers, &files));
            }
            self.notes.extend(split_packages(&files));
            self.staged.extend(files);
            self.answers.add(&rows.concat());
        }
        if let leavers @ [first, ..] = members.leavers().as_slice() {
            let (count, first) = (report::count(leavers.len(), "variant"), &first.stem);
            self.notes.push(format!(
                "kept {count} whose id and name are no longer in the class, starting with {first}"
            ));
        }
        Ok(())
    }

    fn make(
        &self,
        batch: usize,
        members: &[Member],
        formats: &BTreeSet<ExamFormat>,
    ) -> Outcome<Batch<Staged>> {
        let &Self { exercise, printer, folder, .. } = self;
        let formats = &Vec::from_iter(formats.iter().copied());
        let exam = Exam { exercise, renderer: &printer.renderer, formats, host: printer.host };
        // It shows only on a terminal.
        let progress =
            &ProgressBar::new(members.len() as u64).with_finish(ProgressFinish::AndClear);
        let variant = |at: usize| {
            progress.inc(1);
            members[at].origin.variant(self.variants)
        };
        let staging = Staging { folder, printer, batch, progress };
        exam.batch(batch, members.len(), variant, &staging).map_err(|mut problems| {
            for problem in &mut problems.0 {
                self.name_student(problem);
            }
            problems
        })
    }

    /// Says whose name or id holds the character that TeX could not set, if anyone's does.
    fn name_student(&self, problem: &mut Diagnostic) {
        let Some(character) = pdf::unset_character(&problem.message) else { return };
        for (id, name) in &self.variants.forms {
            let student = name.as_ref().map_or(id.clone(), |name| format!("{name} ({id})"));
            if student.contains(character) {
                problem.message += &format!(", which the roster has in {student}");
                let other_way = problem.hint.take().unwrap_or_default();
                problem.hint = Some(format!("respell it in the roster, or {other_way}"));
                return;
            }
        }
    }

    /// Stages what an issued batch lacks. A run that `is_adding` students leaves it alone if it can.
    fn complete(&mut self, number: usize, members: &[Member], is_adding: bool) -> Outcome {
        let (folder, shared) = (self.folder, issued::shared_page(number));
        let had =
            issued::formats(folder, members.iter().map(|member| &member.stem).chain([&shared]));
        let new_format = self.formats.difference(&had).next().copied();
        let is_unsaved = members.iter().any(|member| member.standing == Standing::Unsaved);
        if is_adding && new_format.is_none() && !is_unsaved && !self.answers.is_missing() {
            return Ok(());
        }
        let lacks_rows = members.iter().any(|member| self.answers.lacks(&member.stem));
        let needs_proof = new_format.is_some() || lacks_rows;
        let formats = if needs_proof { &self.formats | &had } else { self.formats.clone() };
        let Batch { files, rows } = self.make(number, members, &formats)?;

        // A saved variant was compared for its essence, and its text may differ.
        let mut pages = files.iter().filter(|file| !file.name.starts_with(SAVED));
        let has_drifted = had.is_empty() || pages.any(|file| folder.repeats(file) == Some(false));
        if has_drifted {
            if let Some(format) = new_format {
                let value = format.to_possible_value().unwrap_or_default();
                let hint = match format {
                    ExamFormat::Pdf if had.contains(&ExamFormat::Latex) => {
                        "run pdflatex on their .tex files"
                    }
                    _ => "leave out `--format`, to keep to the formats that they have",
                };
                return Err(self.refusal(&format!("add the format {}", value.get_name()), hint));
            }
            if lacks_rows {
                let lost = format!("write the missing rows of {ANSWERS}");
                return Err(self.refusal(&lost, "restore that file from a copy"));
            }
            self.notes.push(format!(
                "kept {} as issued, though the pages would now come out differently; if no student has them yet, `--force` replaces them",
                report::count(members.len(), "variant")
            ));
        }
        for file in files {
            match (folder.has(&file.name), folder.repeats(&file)) {
                (false, Some(false)) => {
                    let lost = format!("write {} again", file.name);
                    return Err(self.refusal(&lost, "restore that file from a copy"));
                }
                (false, Some(true)) => self.staged.push(file),
                (_, None) if !has_drifted => self.staged.push(file),
                _ => folder.unstage(file)?,
            }
        }
        for (member, rows) in members.iter().zip(rows) {
            if self.answers.lacks(&member.stem) {
                self.answers.add(&rows);
            }
        }
        Ok(())
    }

    fn refusal(&self, action: &str, hint: &str) -> Diagnostics {
        let message = format!(
            "cannot {action}: the papers in {} were issued with another release, seed or style, and would now come out differently",
            self.folder.root.display()
        );
        Diagnostic::error(message).hint(format!("{hint}; {OR_FORCE}")).into()
    }
}

fn announce(newcomers: &[Member], files: &[Staged]) -> String {
    let count = report::count(newcomers.len(), "variant");
    let mut note = format!("added {count}, starting with {}", newcomers[0].stem);
    let shared = files.iter().filter(|file| file.page.starts_with(SHARED));
    let names: Vec<&str> = shared.map(|file| file.name.as_str()).collect();
    if !names.is_empty() {
        note +=
            &format!("; find them in {}, since issued files stay as they are", names.join(", "));
    }
    note
}

/// A note for each package that one file could not hold.
fn split_packages(files: &[Staged]) -> Vec<String> {
    let mut notes = Vec::new();
    for (format, advice) in [
        (ExamFormat::Moodle, "import them all"),
        (ExamFormat::Canvas, "each is a whole quiz, so import only one"),
    ] {
        let parts = Vec::from_iter(
            files.iter().filter(|file| issued::format_of(&file.name) == Some(format)),
        );
        if let [first, _, ..] = parts[..] {
            let (first, count) = (&first.name, parts.len());
            notes.push(format!("{first} is the first of {count} files of at most 2 MB; {advice}"));
        }
    }
    notes
}
