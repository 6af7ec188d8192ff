//! One page of the site, from the files as they are now.

use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::ValueEnum;
use rayon::prelude::*;

use super::watch::Watch;
use crate::cli::course::{Config, Contents, ExerciseFile, INDEX, Selection, is_exercise};
use crate::cli::flags::{Content, FileType, Style};
use crate::cli::output::{Listing, Manifest};
use crate::cli::printer::Printer;
use crate::cli::{Outcome, report};
use crate::exercise::Document;
use crate::solution::solve;

pub struct Preview {
    paths: Vec<PathBuf>,
    content: Content,
    style: Style,
    pub watch: Watch,
}

/// The HTML, and the problems to show over it.
type Page = (String, Option<String>);

impl Preview {
    pub fn new(paths: Vec<PathBuf>, content: Content, style: Style) -> Outcome<Self> {
        let preview = Self { paths, content, style, watch: Watch::new()? };
        preview.course()?;
        Ok(preview)
    }

    /// The page at `path`, if the site has one.
    pub fn page(&self, path: &str) -> Outcome<Option<Page>> {
        let page = if path.is_empty() { Some(INDEX) } else { path.strip_suffix(".html") };
        let Some(page) = page else { return Ok(None) };
        let (config, selection) = self.course()?;
        selection.refuse_clashes()?;
        let printer = Printer::new(&config.style)?;
        if page == INDEX {
            return index(&config, &printer, &selection.exercises).map(Some);
        }
        for (position, input) in selection.exercises.iter().enumerate() {
            let mut documents = Document::value_variants().iter();
            if let Some(document) = documents.find(|document| input.page(**document) == page) {
                return self.exercise(&config, &printer, &selection.exercises, position, *document);
            }
        }
        Ok(None)
    }

    /// Reads the settings and finds the exercises, watching whatever they name.
    fn course(&self) -> Outcome<(Config, Selection)> {
        let config = Config::near(self.paths.first())?.with(&self.content, &self.style);
        self.watch.file(&config.file)?;
        for path in config.paths(&self.paths) {
            if path.is_dir() { self.watch.tree(path, is_exercise) } else { self.watch.file(path) }?;
        }
        if let Some(folder) = &config.style.templates {
            self.watch.tree(folder, |_| true)?;
        }
        let selection = Selection::find(&self.paths, &config, &Manifest::default())?;
        Ok((config, selection))
    }

    fn exercise(
        &self,
        config: &Config,
        printer: &Printer,
        exercises: &[ExerciseFile],
        position: usize,
        document: Document,
    ) -> Outcome<Option<Page>> {
        let (before, input, after) =
            (&exercises[..position], &exercises[position], &exercises[position + 1..]);
        let source = input.source()?;
        let exercise = source.load(&config.content);
        for path in source.files() {
            self.watch.file(&path)?;
        }
        let exercise = exercise.inspect(crate::cli::source::tell_remarks)?;
        if !exercise.documents.contains(&document) {
            return Ok(None);
        }
        let public = |input: &ExerciseFile| {
            let listing = input.read_listing(&config.content).ok()?;
            if listing.public.is_empty() { None } else { Some((input.name.clone(), listing)) }
        };
        let neighbours = [before.iter().rev().find_map(public), after.iter().find_map(public)];
        let neighbours = neighbours.into_iter().flatten().collect();
        let options = Contents::new(config, printer, &neighbours).options(printer, input, document);
        let printed = printer.print(&[&solve(exercise)?], &[FileType::Html], &options)?;
        Ok(Some((String::from_utf8_lossy(&printed[0].page).into(), None)))
    }
}

/// Lists the exercises that can be read, and shows what is wrong with the others.
fn index(config: &Config, printer: &Printer, exercises: &[ExerciseFile]) -> Outcome<Page> {
    let read: Vec<_> =
        exercises.par_iter().map(|input| input.read_listing(&config.content)).collect();
    let mut listings = BTreeMap::<String, Listing>::new();
    let problems = report::gather(exercises.iter().zip(read).map(|(input, listing)| {
        listing.map(|listing| listings.insert(input.name.clone(), listing))
    }));
    let index =
        Contents::new(config, printer, &listings).index(printer, FileType::Html, |_| true)?;
    Ok((index.text, problems.err().map(|problems| problems.to_string())))
}
