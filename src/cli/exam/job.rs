//! Turns one variant into text: its own files, and its parts of those that a batch shares. Nothing
//! here reads or writes a file.

use super::layout::{self, Kind, PACKAGES, PackageFile, SIDES, Side};
use crate::cli::Outcome;
use crate::cli::flags::FileType;
use crate::cli::press::Press;
use crate::render::{Entry, Options, Parsed, Sheet, answer_rows};
use crate::solution::solve;
use crate::spec::{Document, Exercise, Paper};
use crate::variant::saved_text;

/// What the variants of one batch share.
pub struct Job<'a> {
    /// What they are drawn from.
    pub exercise: &'a Exercise,
    pub kinds: &'a [Kind],
    pub press: &'a Press,
}

/// All that is made of one variant.
pub struct Made {
    pub stem: String,
    /// By name.
    pub files: Vec<(String, String)>,
    /// For `answers.csv`.
    pub rows: Vec<u8>,
    /// Its paper and its key, if they are to be printed.
    pub sheets: Vec<Sheet>,
    /// For each package that is wanted.
    pub entries: Vec<Vec<Entry>>,
}

impl Job<'_> {
    pub fn wants(&self, kind: Kind) -> bool {
        self.kinds.contains(&kind)
    }

    pub fn prints(&self) -> bool {
        self.wants(Kind::Tex) || self.wants(Kind::Pdf)
    }

    pub fn packages(&self) -> impl Iterator<Item = &PackageFile> {
        PACKAGES.iter().filter(|package| self.wants(package.kind))
    }

    pub fn options(&self, side: &Side) -> Options {
        Options { document: side.document, ..self.press.options() }
    }

    /// `place` is the variant's place in its batch, from 0.
    pub fn make(&self, variant: Exercise, place: usize) -> Outcome<Made> {
        let form = variant.form.clone().unwrap_or_default();
        self.assemble(variant, layout::stem(&form), place).map_err(|mut problems| {
            for problem in problems.0.iter_mut().filter(|problem| problem.location.is_some()) {
                problem.message = format!("in variant {form}, {}", problem.message);
            }
            problems
        })
    }

    fn assemble(&self, variant: Exercise, stem: String, place: usize) -> Outcome<Made> {
        let (renderer, solution) = (&self.press.renderer, solve(variant)?);
        let rows = answer_rows(&solution)?;
        let mut files = vec![(layout::saved(&stem), saved_text(&solution.exercise))];
        let (mut sheets, mut entries) = (Vec::new(), Vec::new());
        if self.prints() || self.wants(Kind::Md) || self.wants(Kind::Html) {
            for side in &SIDES {
                let page = renderer.paper(&solution, side.document == Document::Key)?;
                let page = Parsed::new(&page)?;
                files.extend(self.own_files(side, &stem, &page, solution.exercise.paper)?);
                if self.prints() {
                    sheets.push(Sheet::new(&page, place));
                }
            }
        }
        for package in self.packages() {
            entries.push(renderer.lms_entries(package.lms, &solution)?);
        }
        Ok(Made { stem, files, rows, sheets, entries })
    }

    /// One paper or key in Markdown and in HTML, with its figures.
    fn own_files(
        &self,
        side: &Side,
        stem: &str,
        page: &Parsed,
        paper: Paper,
    ) -> Outcome<Vec<(String, String)>> {
        let (name, pages) = ([stem, side.suffix].concat(), std::slice::from_ref(page));
        let options = Options { figure_stem: Some(name.clone()), ..self.options(side) };
        let mut files = Vec::new();
        for (kind, file_type) in [(Kind::Md, FileType::Md), (Kind::Html, FileType::Html)] {
            if self.wants(kind) {
                let written =
                    self.press.renderer.write(pages, file_type.format(), &options, paper)?;
                let own = (self.press.file(&name, file_type), written.text);
                let all = written.files.into_iter().chain([own]);
                files.extend(all.map(|(file, text)| (side.path(&file), text)));
            }
        }
        Ok(files)
    }
}
