//! `showwork embed`: worked solutions inside existing Markdown or LaTeX.

mod figures;
mod markers;
mod syntax;

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;
use figures::Figures;
use markers::Region;
use syntax::Syntax;

use super::course::Config;
use super::difference::{self, Difference, Edit, is_same};
use super::flags::{Content, Style};
use super::output::owner::Claims;
use super::package::{self, PACKAGE};
use super::printer::Printer;
use super::source::Source;
use super::{Outcome, files, leak, report};
use crate::diagnostic::Diagnostics;
use crate::exercise::Document;
use crate::render::{Format, Options};

/// Fill in the marked regions of Markdown or LaTeX documents
#[derive(Args)]
#[command(after_help = "\
A region is marked like this, with a path relative to the document:
  <!-- showwork: ../exercises/towns.yaml part=steps rule=single -->
  <!-- /showwork -->
In LaTeX, which then needs \\usepackage{showwork}:
  % showwork: ../exercises/towns.yaml part=dendrogram rule=single
  % /showwork

Examples:
  showwork embed README.md slides.tex
  showwork embed --check --host mkdocs docs/*.md")]
pub struct Embed {
    /// Markdown or LaTeX files, which are changed in place
    #[arg(value_name = "DOC", required = true)]
    documents: Vec<PathBuf>,
    /// Write nothing, and exit with 1 if a region or a figure is out of date
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    content: Content,
    #[command(flatten)]
    style: Style,
}

impl Embed {
    pub fn run(self) -> Outcome {
        let config = Config::near(self.documents.first())?.with(&self.content, &self.style);
        let printer = Printer::new(&config.style)?;
        let plans = self.documents.iter().map(|path| plan(path, &printer, &config));
        let (edits, orphans): (Vec<_>, Vec<_>) = report::gather(plans)?.into_iter().unzip();
        let mut orphans: Vec<PathBuf> = orphans.concat();
        orphans.sort();
        orphans.dedup();
        // Documents in one folder share a package.
        let mut seen = HashSet::new();
        let edits = edits.iter().flatten().filter(|edit| seen.insert(&edit.path));
        if self.check {
            let stale = edits.filter_map(|edit| {
                Difference::between(&edit.path, edit.saved.as_deref(), &edit.fresh)
            });
            let orphans = orphans.iter().map(|path| Difference::orphaned(path));
            return difference::conclude(stale.chain(orphans).collect(), "embed");
        }
        let is_current =
            |edit: &Edit| edit.saved.as_ref().is_some_and(|saved| is_same(saved, &edit.fresh));
        let edits: Vec<&Edit> = edits.filter(|edit| !is_current(edit)).collect();
        for path in edits.iter().map(|edit| &edit.path).chain(&orphans) {
            Claims::on(path)?.refuse_owned()?;
        }
        for Edit { path, fresh, .. } in edits {
            files::replace(path, fresh)?;
            report::note(format_args!("wrote {}", path.display()));
        }
        for path in orphans {
            files::remove(&path)?;
            report::note(format_args!("removed {}", path.display()));
        }
        Ok(())
    }
}

/// The files that one document needs, and the figures that it no longer does.
fn plan(path: &Path, printer: &Printer, config: &Config) -> Outcome<(Vec<Edit>, Vec<PathBuf>)> {
    let saved = fs::read_to_string(path).map_err(|cause| files::cannot("read", path, cause))?;
    let syntax = Syntax::of(path);
    let regions = markers::regions(&path.to_string_lossy(), &saved, syntax)?;
    let mut figures = Figures::new(path);
    let fillings = report::gather(regions.iter().map(|region| {
        let exercise = path.with_file_name(region.exercise);
        let piece = render(&exercise, (region, syntax), printer, config, &mut figures);
        piece.map(|piece| region.fill(&piece)).map_err(|found| locate(found, region))
    }))?;
    let mut fresh = saved.clone();
    for (region, filling) in regions.iter().zip(fillings).rev() {
        fresh.replace_range(region.inside.clone(), &filling);
    }
    let (mut edits, orphans) = (figures.writes()?, figures.orphans(&fresh)?);
    if syntax == Syntax::Latex && !regions.is_empty() {
        edits.push(package_beside(path, printer)?);
        remind_of_package(path, &saved);
    }
    edits.push(Edit { path: path.to_owned(), fresh: fresh.into(), saved: Some(saved.into()) });
    Ok((edits, orphans))
}

fn package_beside(document: &Path, printer: &Printer) -> Outcome<Edit> {
    let path = document.with_file_name(PACKAGE);
    match files::read_regular(&path)? {
        Some(saved) if !package::is_ours(&saved) => Err(files::not_ours(&path)),
        saved => Ok(Edit { path, saved, fresh: package::text(&printer.renderer).into() }),
    }
}

/// The preamble is the user's, so it is left for them to change.
fn remind_of_package(path: &Path, text: &str) {
    let Some((preamble, _)) = text.split_once("\\begin{document}") else { return };
    if !preamble.contains("showwork") && !preamble.contains("\\input") {
        report::note(format_args!("add \\usepackage{{showwork}} to {}", path.display()));
    }
}

fn render(
    exercise: &Path,
    (region, syntax): (&Region, Syntax),
    printer: &Printer,
    config: &Config,
    figures: &mut Figures,
) -> Outcome<String> {
    // A pipe, or `-`, would wait for ever.
    if !exercise.is_file() {
        return Err(files::cannot("read", exercise, "there is no such file"));
    }
    let solution = Source::new(exercise).solve(&config.content)?;
    leak::refuse_issued(exercise, &solution.exercise, &[Document::Tutorial], config)?;
    let format = if syntax == Syntax::Latex { Format::Latex } else { Format::Markdown };
    let mut attempt = 0;
    loop {
        attempt += 1;
        let figure_stem = Some(figures.stem(exercise, attempt));
        let options = Options { figure_stem, part: Some(region.part.clone()), ..printer.options() };
        let page = printer.renderer.render(&[&solution], &[format], &options)?.remove(0);
        if figures.try_add(page.files) {
            return Ok(page.text);
        }
    }
}

/// A problem with no place of its own, such as a missing file, belongs to the marker.
fn locate(mut problems: Diagnostics, region: &Region) -> Diagnostics {
    for problem in &mut problems.0 {
        problem.location.get_or_insert_with(|| region.location.clone().into());
    }
    problems
}
