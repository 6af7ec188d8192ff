//! Makes the variants of one batch in parallel, and joins their parts into the shared files.
//!
//! Those parts wait in *spools* until the last variant is made, so memory need not grow with a class.

use std::io::{self, Write};

use rayon::prelude::*;

use super::layout::{self, ExamFormat, INSTRUCTOR, PRINTS, PackageFile, Side};
use super::variant::Exam;
use crate::diagnostic::{Diagnostic, Diagnostics, gather};
use crate::exercise::Exercise;
use crate::explain::Output;
use crate::read::limits::MAX_VARIANTS;
use crate::render::{LARGEST_VARIANT, Options, Package, Print, Rendered, Spool};
use crate::variant::Class;

/// Variants are made this many at a time, which keeps memory level and ends a faulty run early.
const ROUND: usize = 64;

/// Where the files of a batch go.
pub trait Store: Sync {
    /// What stands for a file once it is kept.
    type File: Send;

    /// Keeps a file of the variant `stem`.
    fn keep_own(&self, stem: &str, name: String, bytes: Vec<u8>)
    -> Result<Self::File, Diagnostics>;

    fn keep_shared(
        &self,
        name: String,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Self::File, Diagnostics>;

    /// Typesets a print file, and keeps the result.
    fn keep_pdf(&self, name: String, latex: &Rendered) -> Result<Self::File, Diagnostics>;

    /// Packs a Word file of the variant `stem`, and keeps it.
    fn keep_word(
        &self,
        stem: &str,
        name: String,
        source: &Rendered,
    ) -> Result<Self::File, Diagnostics>;

    fn spool() -> io::Result<Spool>;

    fn spool_failure(cause: io::Error) -> Diagnostics;
}

pub struct Batch<File> {
    pub files: Vec<File>,
    /// Each variant's rows of `answers.csv`.
    pub rows: Vec<Vec<u8>>,
}

/// Refuses a class that is too large for this exercise, or whose ids cannot name files.
pub fn check_class(exercise: &Exercise, class: &Class) -> Result<(), Diagnostics> {
    Diagnostics::check(exercise.unshown.clone())?;
    let size = match class {
        Class::Numbered(size) => *size,
        Class::Roster(students) => gather(students.iter().map(layout::check_length))?.len(),
    };
    if !(1..=MAX_VARIANTS).contains(&size) {
        let message = format!("an exam has from 1 to {MAX_VARIANTS} variants, not {size}");
        return Err(Diagnostic::error(message).into());
    }
    Ok(exercise.memory().check_exam(size)?)
}

impl Exam<'_> {
    /// Makes the batch with this `number`, counted from 1. `variant` gives each of its `size` variants.
    pub(crate) fn batch<S: Store>(
        &self,
        number: usize,
        size: usize,
        variant: impl Fn(usize) -> Result<Exercise, Diagnostics> + Sync,
        store: &S,
    ) -> Result<Batch<S::File>, Diagnostics> {
        let spool = || S::spool().map_err(S::spool_failure);
        let (mut prints, mut packages) = (Vec::new(), Vec::new());
        if self.has_print_files() {
            for _ in PRINTS {
                prints.push(Print::new(spool()?));
            }
        }
        for file in self.packages() {
            packages.push(Package::new(file.lms, &self.exercise.title, spool()?));
        }

        let make = |place| -> Result<_, Diagnostics> {
            let (mut made, mut kept) = (self.variant(variant(place)?, place)?, Vec::new());
            for (name, bytes) in made.files.drain(..) {
                kept.push(store.keep_own(&made.stem, name, bytes)?);
            }
            for (name, source) in made.word_files.drain(..) {
                kept.push(store.keep_word(&made.stem, name, &source)?);
            }
            Ok((made, kept))
        };
        let entry_bytes = (packages.len() * LARGEST_VARIANT) as u64;
        let round = ROUND.min(self.exercise.memory().at_once(Output::Key, entry_bytes));
        let (mut files, mut rows) = (Vec::new(), Vec::new());
        for start in (0..size).step_by(round) {
            let places = (start..size.min(start + round)).into_par_iter().with_max_len(1);
            for outcome in places.map(make).collect::<Vec<_>>() {
                let (made, kept) = outcome?;
                files.extend(kept);
                rows.push(made.rows);
                for (print, sheet) in prints.iter_mut().zip(made.sheets) {
                    print.add(sheet).map_err(S::spool_failure)?;
                }
                for (package, entries) in packages.iter_mut().zip(made.entries) {
                    package.add(entries).map_err(S::spool_failure)?;
                }
            }
        }

        for (file, package) in self.packages().zip(packages) {
            files.extend(self.keep_package(number, file, package, store)?);
        }
        let prints = PRINTS.into_par_iter().zip(prints);
        let printed = prints.map(|(file, print)| self.keep_print(number, file, print, store));
        files.extend(gather(printed.collect::<Vec<_>>())?.into_iter().flatten());
        Ok(Batch { files, rows })
    }

    /// A package in as many files as it needs: `moodle.xml`, `moodle-2.xml`, and so on.
    fn keep_package<S: Store>(
        &self,
        batch: usize,
        file: &PackageFile,
        package: Package,
        store: &S,
    ) -> Result<Vec<S::File>, Diagnostics> {
        let stem = layout::shared_stem(file.stem, batch);
        let (mut parts, mut kept) = (package.finish(self.renderer)?, Vec::new());
        for index in 0..parts.count() {
            let number = if index == 0 { String::new() } else { format!("-{}", index + 1) };
            let name = format!("{INSTRUCTOR}/{stem}{number}.{}", file.ending);
            kept.push(store.keep_shared(name, |mut out| parts.write(index, &mut out))?);
        }
        Ok(kept)
    }

    fn keep_print<S: Store>(
        &self,
        batch: usize,
        (side, stem): (&Side, &str),
        mut print: Print,
        store: &S,
    ) -> Result<Vec<S::File>, Diagnostics> {
        let (stem, mut kept) = (layout::shared_stem(stem, batch), Vec::new());
        let options = Options { figure_stem: Some(stem.clone()), ..self.options(side) };
        let shell = print.shell(self.renderer, &options, self.exercise.paper)?;
        let files = print.pictures(&options);
        if self.formats.contains(&ExamFormat::Latex) {
            for (name, bytes) in &files {
                kept.push(store.keep_shared(side.path(name), |out| out.write_all(bytes))?);
            }
            let name = side.path(&format!("{stem}.tex"));
            kept.push(store.keep_shared(name, |mut out| print.write(&shell, &mut out))?);
        }
        if self.formats.contains(&ExamFormat::Pdf) {
            print.check_typesetting(&stem)?;
            let (name, mut latex) = (side.path(&format!("{stem}.pdf")), Vec::new());
            print.write(&shell, &mut latex).map_err(S::spool_failure)?;
            let text = String::from_utf8_lossy(&latex).into_owned();
            kept.push(store.keep_pdf(name, &Rendered { text, files })?);
        }
        Ok(kept)
    }
}
