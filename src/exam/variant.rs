//! Turns one variant into text: its own files, and its parts of those that a batch shares.

use super::layout::{self, ExamFormat, PACKAGES, PackageFile, SIDES, Side};
use crate::diagnostic::Diagnostics;
use crate::exercise::{Document, Exercise};
use crate::render::{Entry, Format, Host, Options, Parsed, Rendered, Renderer, Sheet, answer_rows};
use crate::solution::solve;
use crate::variant::saved_text;

/// What all the variants of an exam share. [`Exam::draw`] makes its files.
pub struct Exam<'a> {
    /// What they are drawn from.
    pub exercise: &'a Exercise,
    /// The templates of papers, keys and online questions.
    pub renderer: &'a Renderer,
    /// What to write besides the saved variants, the answers and the seed.
    pub formats: &'a [ExamFormat],
    /// The Markdown dialect.
    pub host: Host,
}

/// All that is made of one variant.
#[derive(Default)]
pub struct Made {
    pub stem: String,
    /// Each own file's name and contents.
    pub files: Vec<(String, Vec<u8>)>,
    /// Each Word file's name, and what it is packed from.
    pub word_files: Vec<(String, Rendered)>,
    /// For `answers.csv`.
    pub rows: Vec<u8>,
    /// For each print file.
    pub sheets: Vec<Sheet>,
    /// For each package.
    pub entries: Vec<Vec<Entry>>,
}

impl Exam<'_> {
    pub(super) fn has_print_files(&self) -> bool {
        self.formats.contains(&ExamFormat::Latex) || self.formats.contains(&ExamFormat::Pdf)
    }

    pub(super) fn packages(&self) -> impl Iterator<Item = &PackageFile> {
        PACKAGES.iter().filter(|package| self.formats.contains(&package.format))
    }

    pub(super) fn options(&self, side: &Side) -> Options {
        Options { document: side.document, host: self.host, ..Options::default() }
    }

    /// `place` is the variant's place in its batch, from 0.
    pub(super) fn variant(&self, variant: Exercise, place: usize) -> Result<Made, Diagnostics> {
        let form = variant.form.clone().unwrap_or_default();
        self.assemble(variant, layout::stem(&form), place).map_err(|mut problems| {
            for problem in problems.0.iter_mut().filter(|problem| problem.location.is_some()) {
                problem.message = format!("in variant {form}, {}", problem.message);
            }
            problems
        })
    }

    fn assemble(&self, variant: Exercise, stem: String, place: usize) -> Result<Made, Diagnostics> {
        let solution = solve(variant)?;
        let mut made = Made { stem, rows: answer_rows(&solution)?, ..Made::default() };
        made.files.push((layout::saved(&made.stem), saved_text(&solution.exercise).into()));
        let is_only_online = self
            .formats
            .iter()
            .all(|format| matches!(format, ExamFormat::Moodle | ExamFormat::Canvas));
        if !is_only_online {
            for side in &SIDES {
                let page = self.renderer.paper(&solution, side.document == Document::Key)?;
                let page = Parsed::new(&page)?;
                made.files.extend(self.own_files(side, &made.stem, &page, &solution.exercise)?);
                if self.formats.contains(&ExamFormat::Docx) {
                    let (pages, paper) = (std::slice::from_ref(&page), solution.exercise.paper);
                    let source =
                        self.renderer.write(pages, Format::Word, &self.options(side), paper)?;
                    made.word_files
                        .push((side.path(&[&made.stem, side.suffix, ".docx"].concat()), source));
                }
                if self.has_print_files() {
                    made.sheets.push(Sheet::new(&page, place));
                }
            }
        }
        if self.has_print_files() {
            // At place 0, nothing starts a new page.
            let page = self.renderer.mark_sheet(&solution, place == 0)?;
            made.sheets.push(Sheet::new(&Parsed::new(&page)?, 0));
        }
        for package in self.packages() {
            made.entries.push(self.renderer.lms_entries(package.lms, &solution)?);
        }
        Ok(made)
    }

    /// One paper or key in Markdown and in HTML, with its figures.
    fn own_files(
        &self,
        side: &Side,
        stem: &str,
        page: &Parsed,
        variant: &Exercise,
    ) -> Result<Vec<(String, Vec<u8>)>, Diagnostics> {
        let (name, pages) = ([stem, side.suffix].concat(), std::slice::from_ref(page));
        let options = Options { figure_stem: Some(name.clone()), ..self.options(side) };
        let mut files = Vec::new();
        for (wanted, format, file) in [
            (ExamFormat::Markdown, Format::Markdown, self.host.markdown_file(&name)),
            (ExamFormat::Html, Format::Html, format!("{name}.html")),
        ] {
            if self.formats.contains(&wanted) {
                let written = self.renderer.write(pages, format, &options, variant.paper)?;
                files.extend(
                    written.files.into_iter().map(|(file, bytes)| (side.path(&file), bytes)),
                );
                files.push((side.path(&file), written.text.into()));
            }
        }
        Ok(files)
    }
}
