//! What one run adds to an exam's folder.
//!
//! Newcomers become a new batch. An issued batch gains only what it lacks: a format, a deleted file
//! or its rows of answers. Those must agree with the papers that students hold, so the batch is made
//! again and held against the manifest. It has *drifted* if any file now comes out differently, as
//! after a change of templates or of release, and then it gains only files that are exactly as listed.

use std::collections::BTreeSet;

use clap::ValueEnum;

use super::answers::Answers;
use super::batch::{Batch, Offered};
use super::issued::{self, OR_FORCE};
use super::job::Job;
use super::layout::{self, ANSWERS, Kind, PACKAGES};
use super::roll::{Member, Roll, Standing};
use crate::cli::output::owner::SAVED;
use crate::cli::output::{Folder, Offer, SHARED};
use crate::cli::pdf;
use crate::cli::press::Press;
use crate::cli::{Outcome, report};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::spec::Exercise;
use crate::variant::Variants;

pub struct Run<'a> {
    pub exercise: &'a Exercise,
    pub variants: &'a Variants<'a>,
    pub kinds: BTreeSet<Kind>,
    pub press: &'a Press,
    pub folder: &'a Folder,
}

#[derive(Default)]
pub struct Additions {
    pub offers: Vec<Offer>,
    /// What to tell the user once they are in place.
    pub notes: Vec<String>,
}

impl Run<'_> {
    pub fn additions(&self, roll: &Roll) -> Outcome<Additions> {
        let mut additions = Additions::default();
        let mut answers = Answers::read(self.folder, !roll.issued.is_empty())?;
        let is_adding = !roll.newcomers.is_empty();
        for (number, members) in (1..).zip(&roll.issued).filter(|(_, members)| !members.is_empty())
        {
            self.complete(number, members, is_adding, &mut answers, &mut additions)?;
        }
        if is_adding {
            let number = roll.issued.len() + 1;
            let Offered { offers, rows } = self.make(number, &roll.newcomers, &self.kinds)?;
            if number > 1 {
                additions.notes.push(self.announce(&roll.newcomers, &offers));
            }
            additions.notes.extend(split_packages(&offers));
            additions.offers.extend(offers);
            answers.add(&rows.concat());
        }
        if let leavers @ [first, ..] = roll.leavers().as_slice() {
            let (count, first) = (report::count(leavers.len(), "variant"), &first.stem);
            additions.notes.push(format!(
                "kept {count} whose id and name are no longer in the class, starting with {first}"
            ));
        }
        additions.offers.extend(answers.offer(self.folder)?);
        Ok(additions)
    }

    fn make(&self, number: usize, members: &[Member], kinds: &BTreeSet<Kind>) -> Outcome<Offered> {
        let kinds: Vec<Kind> = kinds.iter().copied().collect();
        let job = Job { exercise: self.exercise, kinds: &kinds, press: self.press };
        let batch = Batch { number, job, folder: self.folder };
        let offered = batch.offer(members.len(), |at| members[at].origin.variant(self.variants));
        offered.map_err(|mut problems| {
            problems.0.iter_mut().for_each(|problem| self.name_student(problem));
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

    /// Offers what an issued batch lacks. A run that `is_adding` students leaves it alone if it can.
    fn complete(
        &self,
        number: usize,
        members: &[Member],
        is_adding: bool,
        answers: &mut Answers,
        additions: &mut Additions,
    ) -> Outcome {
        let (folder, shared) = (self.folder, layout::shared_page(number));
        let had = issued::kinds(folder, members.iter().map(|member| &member.stem).chain([&shared]));
        let new_kind = self.kinds.difference(&had).next();
        let is_unsaved = members.iter().any(|member| member.standing == Standing::Unsaved);
        if is_adding && new_kind.is_none() && !is_unsaved && !answers.is_missing() {
            return Ok(());
        }
        let lacks_rows = members.iter().any(|member| answers.lacks(&member.stem));
        let needs_proof = new_kind.is_some() || lacks_rows;
        let kinds = if needs_proof { &self.kinds | &had } else { self.kinds.clone() };
        let Offered { offers, rows } = self.make(number, members, &kinds)?;

        // A saved variant was compared for its essence, and its text may differ.
        let pages = offers.iter().filter(|offer| !offer.name.starts_with(SAVED));
        let has_drifted =
            had.is_empty() || pages.clone().any(|offer| folder.repeats(offer) == Some(false));
        if has_drifted {
            if let Some(kind) = new_kind {
                let format = kind.to_possible_value().unwrap_or_default();
                let hint = match kind {
                    Kind::Pdf if had.contains(&Kind::Tex) => "run pdflatex on their .tex files",
                    _ => "leave out `--format`, to keep to the formats that they have",
                };
                return Err(self.refusal(&format!("add the format {}", format.get_name()), hint));
            }
            if lacks_rows {
                let lost = format!("write the missing rows of {ANSWERS}");
                return Err(self.refusal(&lost, "restore that file from a copy"));
            }
            additions.notes.push(format!(
                "kept {} as issued, though the pages would now come out differently; if no student has them yet, `--force` replaces them",
                report::count(members.len(), "variant")
            ));
        }
        for offer in offers {
            match (folder.has(&offer.name), folder.repeats(&offer)) {
                (false, Some(false)) => {
                    let lost = format!("write {} again", offer.name);
                    return Err(self.refusal(&lost, "restore that file from a copy"));
                }
                (false, Some(true)) => additions.offers.push(offer),
                (_, None) if !has_drifted => additions.offers.push(offer),
                _ => folder.withdraw(offer)?,
            }
        }
        for (member, rows) in members.iter().zip(rows) {
            if answers.lacks(&member.stem) {
                answers.add(&rows);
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

    fn announce(&self, newcomers: &[Member], offers: &[Offer]) -> String {
        let added = format!(
            "added {}, starting with {}",
            report::count(newcomers.len(), "variant"),
            newcomers[0].stem
        );
        let shared: Vec<&str> = offers
            .iter()
            .filter(|offer| offer.page.starts_with(SHARED))
            .map(|offer| offer.name.as_str())
            .collect();
        match shared.is_empty() {
            true => added,
            false => format!(
                "{added}; find them in {}, since issued files stay as they are",
                shared.join(", ")
            ),
        }
    }
}

/// A note for each package that one file could not hold.
fn split_packages(offers: &[Offer]) -> Vec<String> {
    let mut notes = Vec::new();
    for package in &PACKAGES {
        let is_own = |offer: &&Offer| layout::kind_of(&offer.name) == Some(package.kind);
        let files: Vec<&Offer> = offers.iter().filter(is_own).collect();
        if let [first, _, ..] = files[..] {
            let count = files.len();
            notes.push(format!(
                "{} is the first of {count} files of at most 2 MB; {}",
                first.name, package.advice
            ));
        }
    }
    notes
}
