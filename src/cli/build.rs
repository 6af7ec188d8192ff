//! `showwork build`: a whole course.
//!
//! Each exercise leaves a *listing* of its title and pages in the manifest, so a build of some
//! exercises can link to the others without reading them.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use clap::Args;
use rayon::prelude::*;

use super::course::{Config, Contents, ExerciseFile, INDEX, Selection};
use super::flags::{Content, FileType, Style};
use super::output::{Folder, Listing, Manifest, Purpose, Staged};
use super::printer::Printer;
use super::{Outcome, leak, report};
use crate::diagnostic::Diagnostic;
use crate::exercise::Document;
use crate::explain::Output;

/// Write the pages of a course, with an index
#[derive(Args)]
#[command(after_help = "\
Defaults come from showwork.yaml, if there is one. A build that fails changes nothing.

Examples:
  showwork build
  showwork build --check
  showwork build exercises/towns.yaml --format pdf
  showwork build lessons -o docs/clustering --format md --host mkdocs")]
pub struct Build {
    /// Exercises, or folders of them [default: exercises]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The folder to write to [default: output]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// The kinds of file to write [default: md,html,tex]
    #[arg(short, long, value_name = "LIST", value_delimiter = ',', ignore_case = true)]
    format: Vec<FileType>,
    /// Write nothing, and exit with 1 if a file is stale, missing or orphaned
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    content: Content,
    #[command(flatten)]
    style: Style,
}

/// What the pages of one build share.
struct Site<'a> {
    config: &'a Config,
    printer: &'a Printer,
    folder: &'a Folder,
    contents: Contents<'a>,
}

impl Build {
    pub fn run(self) -> Outcome {
        let mut config = Config::near(self.paths.first())?.with(&self.content, &self.style);
        if !self.format.is_empty() {
            config.formats = self.format;
        }
        config.formats.sort();
        config.formats.dedup();
        let output = self.output.as_ref().unwrap_or(&config.output);
        let folder =
            Folder::open(output, if self.check { Purpose::Check } else { Purpose::Build })?;
        let selection = Selection::find(&self.paths, &config, &folder.manifest)?;
        if selection.exercises.is_empty() && folder.manifest.exercises.is_empty() {
            let problem = Diagnostic::error("found no exercises");
            return Err(problem.hint("the name of an exercise ends in .yaml or .yml").into());
        }
        let printer = Printer::new(&config.style)?;

        // Pages name their neighbours, so titles are read first. Each file is read again for its
        // pages, which keeps one exercise a thread in memory and reports any fault then.
        let (read, at_once) = read_listings(&selection.exercises, &config.content);
        let is_sound = read.iter().all(Result::is_ok);
        // Building some other folder into the course's own output does not remove the course.
        let is_in_course =
            |name: &str| *output == config.output && config.exercises.join(name).is_file();
        let is_gone = |name: &str| selection.covers(name) && !is_in_course(name);
        let (listings, mut rebuilt) =
            merge(&folder.manifest.exercises, is_gone, &selection.exercises, read);
        let contents = Contents::new(&config, &printer, &listings);
        let site = Site { config: &config, printer: &printer, folder: &folder, contents };
        let clashes = selection.refuse_clashes().map(|()| Vec::new());
        let is_sound = is_sound && clashes.is_ok();
        let mut pages = Vec::new();
        for round in selection.exercises.chunks(at_once) {
            pages.par_extend(round.par_iter().map(|input| site.pages(input, is_sound)));
        }
        let mut staged: Vec<Staged> =
            report::gather(pages.into_iter().chain([clashes]))?.into_iter().flatten().collect();
        staged.extend(site.indexes(&rebuilt)?);
        rebuilt.insert(INDEX.to_owned());

        let listed = listings.values().flat_map(|listing| listing.pages.iter().cloned());
        let listed: HashSet<String> = listed.chain([INDEX.to_owned()]).collect();
        folder.finish(staged, Manifest::of_course(listings), |page, name| {
            let kind = FileType::of(Path::new(name)).unwrap_or(FileType::Md);
            listed.contains(page) && !(rebuilt.contains(page) && config.formats.contains(&kind))
        })
    }
}

/// Each exercise's listing, and how many of the largest fit in memory together.
fn read_listings(exercises: &[ExerciseFile], content: &Content) -> (Vec<Outcome<Listing>>, usize) {
    let read = |input: &ExerciseFile| -> Outcome<_> {
        let exercise = input.source()?.load(content)?;
        Ok((input.listing(&exercise), exercise.memory().at_once(Output::Key, 0)))
    };
    let read: Vec<_> = exercises.par_iter().map(read).collect();
    let at_once = read.iter().flatten().map(|(_, at_once)| *at_once).min().unwrap_or(1);
    (read.into_iter().map(|read| Ok(read?.0)).collect(), at_once)
}

/// The course's exercises after this build, and the pages that it makes anew.
fn merge(
    earlier: &BTreeMap<String, Listing>,
    is_gone: impl Fn(&str) -> bool,
    exercises: &[ExerciseFile],
    read: Vec<Outcome<Listing>>,
) -> (BTreeMap<String, Listing>, HashSet<String>) {
    let rebuilt: HashSet<String> =
        read.iter().flatten().flat_map(|new| new.pages.clone()).collect();
    let mut listings = earlier.clone();
    listings
        .retain(|name, old| !is_gone(name) && !old.pages.iter().any(|page| rebuilt.contains(page)));
    let read = exercises.iter().zip(read);
    listings.extend(read.filter_map(|(input, new)| Some((input.name.clone(), new.ok()?))));
    (listings, rebuilt)
}

impl Site<'_> {
    /// Once the build is known to fail, an exercise is only solved, to find its faults.
    fn pages(&self, input: &ExerciseFile, is_sound: bool) -> Outcome<Vec<Staged>> {
        let solution = input.source()?.solve(&self.config.content)?;
        let documents = &solution.exercise.documents;
        leak::refuse_issued(&input.path, &solution.exercise, documents, self.config)?;
        if !is_sound {
            return Ok(Vec::new());
        }
        let mut staged = Vec::new();
        for &document in documents {
            let mut types = self.config.formats.clone();
            // The trace holds the answers.
            types.retain(|kind| (document, *kind) != (Document::Exam, FileType::Json));
            let options = self.contents.options(self.printer, input, document);
            let page = input.page(document);
            let parent = &page[..page.rfind('/').map_or(0, |slash| slash + 1)];
            let printed = self.printer.print(&[&solution], &types, &options)?;
            let stage = |name, bytes: &[u8]| self.folder.stage(&page, name, bytes);
            // Markdown and LaTeX share the files of an author's pictures.
            let mut figures = BTreeMap::new();
            for (&kind, printed) in types.iter().zip(printed) {
                staged.push(stage(self.printer.file(&page, kind), &printed.page));
                figures.extend(printed.figures);
            }
            for (name, bytes) in figures {
                staged.push(stage(format!("{parent}{name}"), &bytes));
            }
        }
        report::gather(staged)
    }

    fn indexes(&self, rebuilt: &HashSet<String>) -> Outcome<Vec<Staged>> {
        let kinds = [FileType::Md, FileType::Html].into_iter();
        report::gather(kinds.filter(|kind| self.config.formats.contains(kind)).map(|kind| {
            let index = self.contents.index(self.printer, kind, |page| {
                let earlier = self.folder.manifest.pages.get(page);
                rebuilt.contains(page)
                    || earlier.is_some_and(|f| f.contains_key(&self.printer.file(page, kind)))
            })?;
            self.folder.stage(INDEX, self.printer.file(INDEX, kind), index.text.as_bytes())
        }))
    }
}
