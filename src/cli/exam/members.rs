//! Holds the class of this run against the variants that are already issued.
//!
//! A *newcomer* has no paper yet. A *leaver* has one, but is no longer listed under that id and
//! name. Every other student must draw the variant that was saved for them.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use rayon::prelude::*;

use super::issued::OR_FORCE;
use crate::cli::difference::is_same;
use crate::cli::essence::{first_change, has_same_data};
use crate::cli::flags::Content;
use crate::cli::output::Folder;
use crate::cli::source::Source;
use crate::cli::{Outcome, report};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::exam::layout::{self, SEED};
use crate::exercise::Exercise;
use crate::variant::{Variants, saved_text};

/// Where a variant can be had from.
pub enum Origin {
    /// Its index among this run's variants.
    Drawn(usize),
    Saved(PathBuf),
}

impl Origin {
    pub fn variant(&self, variants: &Variants) -> Outcome<Exercise> {
        match self {
            Self::Drawn(index) => Ok(variants.exercise(*index)),
            Self::Saved(path) => Source::new(path).load(&Content::default()),
        }
    }
}

pub struct Member {
    pub stem: String,
    pub origin: Origin,
    pub standing: Standing,
}

#[derive(PartialEq)]
pub enum Standing {
    Newcomer,
    Same,
    Leaver,
    /// Its saved variant is gone, so only its other files can show that it is the same.
    Unsaved,
    /// This run draws another variant for it, which differs as this says.
    Changed(String),
}

pub struct Members {
    pub issued: Vec<Vec<Member>>,
    pub newcomers: Vec<Member>,
}

impl Members {
    /// Refuses a run that would change an issued variant, or that is meant for other students.
    pub fn compare(folder: &Folder, batches: &[Vec<String>], variants: &Variants) -> Outcome<Self> {
        let stems: Vec<String> =
            variants.forms.iter().map(|(form, _)| layout::stem(form)).collect();
        let places: HashMap<&String, usize> = stems.iter().zip(0..).collect();
        let mut members = Self { issued: Vec::new(), newcomers: Vec::new() };
        for batch in batches {
            let compare = |stem: &String| member(folder, stem, places.get(stem).copied(), variants);
            let compared: Vec<_> = batch.par_iter().map(compare).collect();
            members.issued.push(compared.into_iter().collect::<Outcome<_>>()?);
        }
        let issued: HashSet<&String> = batches.iter().flatten().collect();
        for (index, stem) in stems.into_iter().enumerate() {
            if !issued.contains(&stem) {
                let (origin, standing) = (Origin::Drawn(index), Standing::Newcomer);
                members.newcomers.push(Member { stem, origin, standing });
            }
        }
        members.refuse_changes(folder)?;
        Ok(members)
    }

    pub fn leavers(&self) -> Vec<&Member> {
        self.issued.iter().flatten().filter(|member| member.standing == Standing::Leaver).collect()
    }

    /// The stems of each batch, once the newcomers are one.
    pub fn batches(&self) -> Vec<Vec<String>> {
        let mut batches = Vec::from_iter(&self.issued);
        if !self.newcomers.is_empty() {
            batches.push(&self.newcomers);
        }
        batches
            .iter()
            .map(|batch| batch.iter().map(|member| member.stem.clone()).collect())
            .collect()
    }

    fn refuse_changes(&self, folder: &Folder) -> Outcome {
        let mut changed = Vec::new();
        for member in self.issued.iter().flatten() {
            if let Standing::Changed(how) = &member.standing {
                changed.push((&member.stem, how));
            }
        }
        if let Some((stem, how)) = changed.first() {
            let hint = match folder.has(SEED) {
                true => "run it on the exercise and with the settings that issued them",
                false => {
                    "run it on the exercise and with the settings and `--seed` that issued them"
                }
            };
            return Err(refusal(folder, changed.len(), &format!("{stem}, {how}"), hint));
        }
        // Some leave as others join, and the run that issued the last batch may be repeated. But a
        // list that only loses students, or that loses them all, is meant for another exam.
        let leavers = self.leavers();
        let has_left = |member: &Member| member.standing == Standing::Leaver;
        let only_loses = self.newcomers.is_empty()
            && self.issued.last().is_some_and(|last| last.iter().any(has_left));
        match leavers.last() {
            Some(last) if only_loses || self.issued.iter().flatten().all(has_left) => {
                let example = format!("{}, whose id and name are not in this class", last.stem);
                Err(refusal(folder, leavers.len(), &example, "list those students too"))
            }
            _ => Ok(()),
        }
    }
}

fn refusal(folder: &Folder, count: usize, example: &str, hint: &str) -> Diagnostics {
    let (count, root) = (report::count(count, "variant"), folder.root.display());
    let message = format!("this run would change or remove {count} in {root}, such as {example}");
    Diagnostic::error(message).hint(format!("{hint}; {OR_FORCE}")).into()
}

/// `index` is its place among this run's variants, if it has one.
fn member(
    folder: &Folder,
    stem: &str,
    index: Option<usize>,
    variants: &Variants,
) -> Outcome<Member> {
    let name = layout::saved(stem);
    let from_file = Origin::Saved(folder.root.join(&name));
    let member = |origin, standing| Ok(Member { stem: stem.to_owned(), origin, standing });
    let Some(index) = index else { return member(from_file, Standing::Leaver) };
    let Some(text) = folder.read(&name)? else {
        return member(Origin::Drawn(index), Standing::Unsaved);
    };
    let fresh = variants.exercise(index);
    if is_same(&text, saved_text(&fresh).as_bytes()) {
        return member(Origin::Drawn(index), Standing::Same);
    }
    let saved = from_file.variant(variants)?;
    let standing = match first_change(&saved, &fresh) {
        None if saved.student == fresh.student => Standing::Same,
        None => Standing::Leaver,
        Some(_) if !has_same_data(&saved, &fresh) => {
            Standing::Changed("whose data would differ".into())
        }
        Some([old, new]) => Standing::Changed(format!("where `{old}` would become `{new}`")),
    };
    member(from_file, standing)
}
