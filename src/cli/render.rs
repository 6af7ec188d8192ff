//! `showwork render`: one page, or a piece of one.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::{Args, value_parser};

use super::course::Config;
use super::flags::{Content, FileType, Style};
use super::output::owner::Claims;
use super::package::{self, PACKAGE};
use super::printer::Printer;
use super::source::{Source, tell_remarks};
use super::table_flags::TableFlags;
use super::{Outcome, destination, leak, report};
use crate::diagnostic::Diagnostic;
use crate::exercise::{Document, Exercise};
use crate::explain::{Memory, Output};
use crate::render::{Options, Part};
use crate::solution::{Solution, solve};

/// Write one exercise as one page, a piece of one, or several as a handout
#[derive(Args)]
#[command(after_help = "\
With `--as exam` or `--as key`, defaults come from showwork.yaml, as they do for `exam`.

Examples:
  showwork render exercises/towns.yaml -o towns.html
  showwork render exercises/quiz.yaml --as key -o key.pdf
  showwork render exercises/towns.yaml --part dendrogram --rule single -o tree.tex
  showwork render exercises/quiz.yaml --as exam -o paper.docx
  showwork render measurements.csv --rules single,ward --format json
  showwork render survey.xlsx --label none --columns age,income
  showwork render week1.yaml week2.yaml -o handout.tex")]
pub struct Render {
    /// An exercise in YAML, a table as text or a workbook, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The kind of file to write [default: the extension of --output, or md]
    #[arg(short, long, ignore_case = true)]
    format: Option<FileType>,
    /// Who the page is for
    #[arg(long = "as", value_name = "DOCUMENT", default_value = "tutorial", ignore_case = true)]
    document: Document,
    /// Write to this file, with Markdown's figures beside it [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write only this piece of the tutorial: dendrogram, merges, matrix, plot or a section's name
    #[arg(long, value_name = "PART")]
    part: Option<String>,
    /// Keep only this rule in the piece
    #[arg(long, value_name = "RULE", requires = "part")]
    rule: Option<String>,
    /// The level of the piece's highest headings [default: 2]
    #[arg(long, value_name = "N", requires = "part", value_parser = value_parser!(u8).range(1..=6))]
    level: Option<u8>,
    #[command(flatten)]
    content: Content,
    #[command(flatten)]
    style: Style,
    #[command(flatten)]
    table: TableFlags,
}

impl Render {
    pub fn run(self) -> Outcome {
        let is_stdout = |path: &Path| ["-", "/dev/stdout"].map(Path::new).contains(&path);
        let output = self.output.as_deref().filter(|path| !is_stdout(path));
        let kind = match output {
            Some(path) => destination::kind(path, self.format)?,
            None => self.format.unwrap_or(FileType::Md),
        };
        let is_binary = matches!(kind, FileType::Pdf | FileType::Docx);
        if is_binary && output.is_none() && io::stdout().is_terminal() {
            let name = kind.name();
            let problem =
                Diagnostic::error(format!("a terminal cannot show a {}", name.to_uppercase()));
            return Err(problem.hint(format!("name a file, as in `-o page.{name}`")).into());
        }
        let part = self.part(kind)?;
        let sources = self.files.iter().map(|path| Source::with_flags(path, self.table.options()));
        let sources: Vec<Source> = sources.collect();
        let solutions = self.solve(&sources, kind.format().output(self.document))?;
        if let Some(path) = output {
            self.refuse_leaks(path, &solutions)?;
        }
        let printer = match self.document {
            Document::Tutorial => Printer::new(&self.style)?,
            _ => Printer::new(&self.config(&self.files[0])?.style)?,
        };
        // Nothing can stand beside a pipe or a device, so figures are embedded there.
        let file = output.filter(|path| path.is_file() || !path.exists());
        let figure_stem = file.and_then(Path::file_stem).map(|stem| stem.to_string_lossy().into());
        let options = Options { document: self.document, figure_stem, part, ..printer.options() };
        let solutions = Vec::from_iter(&solutions);
        if let Some(name) = &self.part {
            // Markdown may refuse a picture that the format which is asked for can show.
            let probe = printer.print(&solutions, &[FileType::Md], &options);
            if probe.is_ok_and(|printed| printed[0].page.trim_ascii().is_empty()) {
                let problem = Diagnostic::error(format!("the part `{name}` has nothing in it"));
                return Err(problem.hint("choose a part that the tutorial shows").into());
            }
        }
        let mut printed = printer.print(&solutions, &[kind], &options)?.remove(0);
        if file.is_none() && !printed.figures.is_empty() {
            let problem = Diagnostic::error("this page's pictures must be files beside it");
            return Err(problem.hint("name a file, as in `-o page.tex`").into());
        }
        if self.part.is_some() && kind == FileType::Tex && file.is_some() {
            printed.figures.push((PACKAGE.into(), package::text(&printer.renderer).into()));
        }
        match output {
            Some(path) => destination::save(&printed, path, &sources),
            None => report::print(&printed.page),
        }
    }

    fn part(&self, kind: FileType) -> Outcome<Option<Part>> {
        if self.part.is_some() && (self.document != Document::Tutorial || kind == FileType::Json) {
            let problem = Diagnostic::error("`--part` takes a piece of a tutorial's page");
            return Err(problem.hint("leave it out for a paper, a key or a JSON trace").into());
        }
        Ok(self.part.clone().map(|name| Part {
            name: Some(name),
            rule: self.rule.clone(),
            level: self.level.map(usize::from),
            is_whole_file: kind == FileType::Pdf,
        }))
    }

    fn config(&self, file: &PathBuf) -> Outcome<Config> {
        Ok(Config::near(Some(file))?.with(&self.content, &self.style))
    }

    /// A handout holds all its exercises at once, so their work is added up as they come.
    fn solve(&self, sources: &[Source], output: Output) -> Outcome<Vec<Solution>> {
        let subject = if sources.len() > 1 { "this handout" } else { "this page" };
        let (mut exercises, mut work) = (Vec::new(), Memory::default());
        for (file, source) in self.files.iter().zip(sources) {
            let exercise = self.load(file, source);
            if let Ok(exercise) = &exercise {
                work += &exercise.memory();
                work.check(output, subject)?;
            }
            exercises.push(exercise);
        }
        // Solving adds the answers that ties allow.
        let (mut solutions, mut work) = (Vec::new(), Memory::default());
        for exercise in exercises {
            let solution = exercise.and_then(solve);
            if let Ok(solution) = &solution {
                work += &solution.memory;
                work.check(output, subject)?;
            }
            solutions.push(solution);
        }
        report::gather(solutions)
    }

    fn load(&self, file: &PathBuf, source: &Source) -> Outcome<Exercise> {
        match self.document {
            Document::Tutorial => source.load(&self.content).inspect(tell_remarks),
            _ => source.load_paper(&self.content, &self.config(file)?.content),
        }
    }

    /// Whatever is written into a site is published with it.
    fn refuse_leaks(&self, output: &Path, solutions: &[Solution]) -> Outcome {
        let Some(site) = Claims::on(output)?.site else { return Ok(()) };
        if self.document == Document::Key {
            let (output, site) = (output.display(), site.display());
            let message = format!("the key {output} would be published with {site}");
            let hint =
                "write it elsewhere, or to publish it, add `key` to the exercise's `documents`";
            return Err(Diagnostic::error(message).hint(hint).into());
        }
        for (file, solution) in self.files.iter().zip(solutions) {
            leak::refuse_issued(file, &solution.exercise, &[self.document], &self.config(file)?)?;
        }
        Ok(())
    }
}
