//! From a path to a validated exercise.

use std::cell::RefCell;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::flags::Content;
use super::{Outcome, files, report};
use crate::diagnostic::Diagnostic;
use crate::exercise::{Exercise, Input, load, load_table};
use crate::read::file::DataFile;
use crate::read::table::{TableOptions, is_yaml};
use crate::solution::{Solution, solve};

/// An exercise's file, and the tables and pictures that it turns out to use.
pub struct Source<'a> {
    path: &'a Path,
    named: RefCell<Vec<PathBuf>>,
    /// How to read the file itself, which must then be a table.
    flags: Option<TableOptions>,
}

impl<'a> Source<'a> {
    /// The path `-` is standard input.
    pub fn new(path: &'a Path) -> Self {
        Self::with_flags(path, None)
    }

    pub fn with_flags(path: &'a Path, flags: Option<TableOptions>) -> Self {
        Self { path, named: RefCell::default(), flags }
    }

    pub fn load(&self, content: &Content) -> Outcome<Exercise> {
        self.parse(&self.read()?, content)
    }

    /// Loads it for an exam's paper or key. `course` is `flags` laid over the course's settings. A
    /// saved variant already has the settings that it was issued with, so it takes only `flags`.
    pub fn load_paper(&self, flags: &Content, course: &Content) -> Outcome<Exercise> {
        let bytes = self.read()?;
        let exercise = match self.parse(&bytes, flags) {
            Ok(exercise) if exercise.form.is_some() => Ok(exercise),
            own if flags == course => own,
            _ => self.parse(&bytes, course),
        };
        exercise.inspect(tell_remarks)
    }

    fn is_stdin(&self) -> bool {
        self.path == Path::new("-")
    }

    fn read(&self) -> Outcome<Vec<u8>> {
        if !self.is_stdin() {
            return files::read_input(self.path);
        }
        files::read_limited(io::stdin().lock())
            .map_err(|cause| files::cannot("read", self.path, cause))
    }

    fn parse(&self, bytes: &[u8], content: &Content) -> Outcome<Exercise> {
        let input = Input {
            name: &if self.is_stdin() { "stdin".into() } else { self.path.to_string_lossy() },
            bytes,
            rules: &content.rules,
            detail: content.detail,
            read_data: &|name| self.read_named(name),
        };
        match &self.flags {
            None => load(&input),
            Some(_) if is_yaml(input.name) => {
                let message =
                    format!("{} is an exercise, and these flags are for a table", input.name);
                let hint = "set them under `data`, as in `data: {file: iris.csv, label: none}`";
                Err(Diagnostic::error(message).hint(hint).into())
            }
            Some(flags) => load_table(&input, flags),
        }
    }

    pub fn solve(&self, content: &Content) -> Outcome<Solution> {
        solve(self.load(content).inspect(tell_remarks)?)
    }

    /// The exercise's own file, and every other that loading it asked for.
    pub fn files(&self) -> Vec<PathBuf> {
        [&[self.path.to_owned()], self.named.borrow().as_slice()].concat()
    }

    fn read_named(&self, name: &str) -> Result<DataFile, String> {
        let path = self.path.with_file_name(name);
        self.named.borrow_mut().push(path.clone());
        let bytes = confine(&path, files::folder_of(self.path))
            .and_then(|()| files::read_input(&path))
            .map_err(|problems| problems.0.into_iter().map(|p| p.message).collect::<String>())?;
        Ok(DataFile { name: path.to_string_lossy().into_owned(), bytes })
    }
}

/// Says what was read from each table, and gives any warnings.
pub fn tell_remarks(exercise: &Exercise) {
    report::notes(exercise.remarks());
}

/// Refuses a path that, once its links are followed, is not a file within `folder` or the working
/// directory. CI builds other people's files, which must not publish the rest of the machine.
pub fn confine(path: &Path, folder: &Path) -> Outcome {
    let real = files::real(path)?;
    let mut roots = [folder, Path::new(".")].into_iter().flat_map(fs::canonicalize);
    if !roots.any(|root| real.starts_with(root)) {
        let folder = folder.display();
        let cause = format!("it is outside both the folder {folder} and the working directory");
        return Err(files::cannot("read", path, cause));
    }
    // Opening a named pipe would wait for ever.
    if real.is_file() { Ok(()) } else { Err(files::cannot("read", path, "it is not a file")) }
}
