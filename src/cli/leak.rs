//! Keeps an exam out of a course's public pages, whichever of the two comes first.
//!
//! A recipe's pages show a sample, which no student gets. But fixed data are the same on the page
//! and on every paper, and so is a question that brings its own data, figures or answer.

use std::fs;
use std::path::{Path, PathBuf};

use super::course::{Config, is_exercise};
use super::essence::has_same_data;
use super::flags::Content;
use super::output::owner::{self, Claims};
use super::output::{MANIFEST, Manifest};
use super::source::Source;
use super::{Outcome, files};
use crate::diagnostic::Diagnostic;
use crate::exam::layout::SAVED;
use crate::exercise::{Document, Exercise, Observations, Question};

/// Where the exam on `file` goes, unless `-o` says otherwise.
pub fn default_folder(file: &Path) -> PathBuf {
    let name = if file == Path::new("-") { None } else { file.file_stem() };
    Path::new("exams").join(name.unwrap_or("stdin".as_ref()))
}

fn has_fixed_data(exercise: &Exercise) -> bool {
    matches!(exercise.observations, Observations::Fixed(_))
}

/// What these pages of an exercise give away about an exam on it, if anything.
fn exposed(exercise: &Exercise, documents: &[Document]) -> Option<String> {
    if has_fixed_data(exercise) {
        return Some("its data, which are the same on every paper".into());
    }
    if matches!(exercise.observations, Observations::Absent) {
        return Some("its questions, which are the same on every paper".into());
    }
    let shows_answers = documents.contains(&Document::Key)
        || documents.contains(&Document::Tutorial) && exercise.sections.contains(&"questions");
    if !shows_answers {
        return None;
    }
    let is_fixed = |asked: &&Question| asked.item.data.is_some() || !asked.task.uses_data();
    let number = exercise.questions.iter().find(is_fixed)?.item.number;
    Some(format!("the answer to question {number}, which is the same on every paper"))
}

/// For `exam`: refuses an exercise that `build` gives away, or a folder that it will publish.
pub fn refuse_published(file: &Path, exercise: &Exercise, root: &Path, config: &Config) -> Outcome {
    let course = fs::canonicalize(&config.exercises).ok();
    if course.is_some() && files::resolve(root)?.starts_with(files::resolve(&config.output)?) {
        return Err(owner::exam_in_public(root, &config.output));
    }
    let Some(exposed) = exposed(exercise, &exercise.documents) else { return Ok(()) };
    let real = files::resolve(file)?;
    // A link among the exercises is built, wherever it leads.
    let named = files::resolve(files::folder_of(file))?.join(file.file_name().unwrap_or_default());
    let is_built = |path: &PathBuf| {
        let within = course.as_ref().and_then(|course| path.strip_prefix(course).ok());
        within.is_some_and(|within| is_exercise(within) && !within.iter().any(files::is_hidden))
    };
    let mut hint = if is_built(&real) || is_built(&named) {
        format!("move it out of {}, and build again", config.exercises.display())
    } else if is_in_site(&real, exercise, config)? {
        format!("its pages are in {}: build the course again without it", config.output.display())
    } else {
        return Ok(());
    };
    hint += match exercise.observations {
        Observations::Fixed(_) => "; or draw its data with `generate`",
        Observations::Drawn(_) => "; or publish only a sample paper, with `documents: [exam]`",
        Observations::Absent => "",
    };
    let message = format!("`showwork build` publishes {} with {exposed}", file.display());
    Err(Diagnostic::error(message).hint(hint).into())
}

/// Whether the course's site was built from this exercise, which may have moved since.
fn is_in_site(file: &Path, exercise: &Exercise, config: &Config) -> Outcome<bool> {
    let record = config.output.join(MANIFEST);
    let site = if record.is_file() { Manifest::read(&record)? } else { None };
    Ok(site.unwrap_or_default().exercises.iter().any(|(name, listing)| {
        Path::new(name).file_name() == file.file_name() && listing.title == exercise.title
    }))
}

/// For whatever publishes these `documents`: refuses a saved variant, or an exercise that would
/// give away the exam in its default folder.
pub fn refuse_issued(
    file: &Path,
    exercise: &Exercise,
    documents: &[Document],
    config: &Config,
) -> Outcome {
    let Some(exposed) = exposed(exercise, documents) else { return Ok(()) };
    let exam = match exercise.form {
        Some(_) => Claims::on(file)?.exam,
        None => {
            let folders = [default_folder(file), config.file.with_file_name(default_folder(file))];
            folders.into_iter().find(|folder| was_issued(exercise, folder))
        }
    };
    let Some(exam) = exam else { return Ok(()) };
    let (file, exam) = (file.display(), exam.display());
    let message = format!("{file} is the exam in {exam}, and this would publish {exposed}");
    let hint =
        "leave it out of the course; once the exam is over, publish a copy under another name";
    Err(Diagnostic::error(message).hint(hint).into())
}

fn was_issued(exercise: &Exercise, folder: &Path) -> bool {
    let entries = fs::read_dir(folder.join(SAVED)).into_iter().flatten().flatten();
    let mut paths = entries.map(|entry| entry.path()).filter(|path| is_exercise(path));
    let variant = paths.find_map(|path| Source::new(&path).load(&Content::default()).ok());
    variant.is_some_and(|variant| match has_fixed_data(exercise) {
        true => has_same_data(&variant, exercise),
        false => variant.title == exercise.title,
    })
}
