//! One page of the site, from the files as they are now.
//!
//! A problem never takes the page away. Under a failing `expect` is the page without it, under any
//! other fault the last page that could be made, and in the place of a missing page the index.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::sync::Mutex;

use clap::ValueEnum;
use rayon::prelude::*;

use super::overlay::{Problem, Shown};
use super::watch::{Watch, lock};
use crate::cli::course::{Config, Contents, ExerciseFile, INDEX, Selection, is_exercise};
use crate::cli::flags::{Content, FileType, Style};
use crate::cli::output::Manifest;
use crate::cli::printer::Printer;
use crate::cli::source::tell_remarks;
use crate::cli::{Outcome, report};
use crate::diagnostic::{Diagnostics, Severity};
use crate::exercise::{Document, Exercise};
use crate::solution::{Solution, solve};

pub struct Preview {
    paths: Vec<PathBuf>,
    content: Content,
    style: Style,
    pub watch: Watch,
    /// By address.
    last_made: Mutex<HashMap<String, Shown>>,
}

/// The course as it is at one request.
struct Course {
    config: Config,
    printer: Printer,
    exercises: Vec<ExerciseFile>,
}

impl Preview {
    pub fn new(paths: Vec<PathBuf>, content: Content, style: Style) -> Outcome<Self> {
        let preview =
            Self { paths, content, style, watch: Watch::new()?, last_made: Mutex::default() };
        preview.find()?;
        Ok(preview)
    }

    /// The HTTP status of `path`, and what to show there.
    pub fn show(&self, path: &str) -> (u16, Shown) {
        match self.page(path) {
            Ok(Some(shown)) => {
                lock(&self.last_made).insert(path.to_owned(), shown.clone());
                (200, shown)
            }
            Ok(None) => {
                let index = self.page("").ok().flatten().unwrap_or_else(Shown::blank);
                let text =
                    format!("Nothing makes /{path}. If it was renamed, find it in the list.");
                // The index's links start from the top of the site.
                let html = index.html.replacen("<head>", "<head><base href=\"/\">", 1);
                let problem = Some(Problem { heading: "The course has no such page.", text });
                (404, Shown { html, problem, ..index })
            }
            Err(problems) => {
                let (heading, last) = match lock(&self.last_made).get(path) {
                    Some(last) => ("This page is out of date until this is mended.", last.clone()),
                    None => ("This page cannot be made until this is mended.", Shown::blank()),
                };
                (
                    200,
                    Shown {
                        problem: Some(Problem { heading, text: problems.to_string() }),
                        ..last
                    },
                )
            }
        }
    }

    /// The page at `path`, if the site has one.
    fn page(&self, path: &str) -> Outcome<Option<Shown>> {
        let page = if path.is_empty() { Some(INDEX) } else { path.strip_suffix(".html") };
        let Some(page) = page else { return Ok(None) };
        let (config, selection) = self.find()?;
        selection.refuse_clashes()?;
        let printer = Printer::new(&config.style)?;
        let course = Course { config, printer, exercises: selection.exercises };
        if page == INDEX {
            return self.index(&course).map(Some);
        }
        for (position, input) in course.exercises.iter().enumerate() {
            let mut documents = Document::value_variants().iter();
            if let Some(document) = documents.find(|document| input.page(**document) == page) {
                return self.exercise(&course, position, *document);
            }
        }
        Ok(None)
    }

    /// Reads the settings and finds the exercises, watching whatever they name.
    fn find(&self) -> Outcome<(Config, Selection)> {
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

    /// Watches the exercise's tables too, even if it is they that are at fault.
    fn load(&self, input: &ExerciseFile, config: &Config) -> Outcome<Exercise> {
        let source = input.source()?;
        let exercise = source.load(&config.content);
        for path in source.files() {
            self.watch.file(&path)?;
        }
        exercise
    }

    fn exercise(
        &self,
        course: &Course,
        position: usize,
        document: Document,
    ) -> Outcome<Option<Shown>> {
        let Course { config, printer, exercises } = course;
        let (before, input, after) =
            (&exercises[..position], &exercises[position], &exercises[position + 1..]);
        let exercise = self.load(input, config).inspect(tell_remarks)?;
        let key = key(input, &exercise);
        let keys = match document {
            Document::Key if key.is_some() => Vec::new(),
            _ if exercise.documents.contains(&document) => Vec::from_iter(key),
            _ => return Ok(None),
        };
        let public = |input: &ExerciseFile| {
            let listing = input.read_listing(&config.content).ok()?;
            if listing.public.is_empty() { None } else { Some((input.name.clone(), listing)) }
        };
        let neighbours = [before.iter().rev().find_map(public), after.iter().find_map(public)];
        let neighbours = neighbours.into_iter().flatten().collect();
        let options = Contents::new(config, printer, &neighbours).options(printer, input, document);
        let (solution, unmet) = solve_past_expect(exercise)?;
        let printed = printer.print(&[&solution], &[FileType::Html], &options)?;
        let heading = "This page is up to date, but <code>expect</code> disagrees with it.";
        let problem = unmet.map(|unmet| Problem { heading, text: unmet.to_string() });
        Ok(Some(Shown { html: String::from_utf8_lossy(&printed[0].page).into(), keys, problem }))
    }

    /// Lists the exercises that can be read, and shows what is wrong with any.
    fn index(&self, Course { config, printer, exercises }: &Course) -> Outcome<Shown> {
        let read = |input: &ExerciseFile| -> Outcome<_> {
            let exercise = self.load(input, config)?;
            let (listing, key) = (input.listing(&exercise), key(input, &exercise));
            // Solving the rest would make the wait grow with the course.
            let checked = if expects(&exercise) { solve(exercise).map(drop) } else { Ok(()) };
            Ok((listing, key, checked))
        };
        let read: Vec<_> = exercises.par_iter().map(read).collect();
        let (mut listings, mut keys) = (BTreeMap::new(), Vec::new());
        let problems = report::gather(exercises.iter().zip(read).map(|(input, read)| {
            let (listing, key, checked) = read?;
            listings.insert(input.name.clone(), listing);
            keys.extend(key);
            checked
        }));
        let index =
            Contents::new(config, printer, &listings).index(printer, FileType::Html, |_| true)?;
        let heading = "The course will not build until this is mended.";
        let problem =
            problems.err().map(|problems| Problem { heading, text: problems.to_string() });
        Ok(Shown { html: index.text, keys, problem })
    }
}

/// The title and the page of an exercise's key. The preview is private, so every paper has one.
fn key(input: &ExerciseFile, exercise: &Exercise) -> Option<(String, String)> {
    let has_key = exercise.documents.iter().any(|document| *document != Document::Tutorial);
    has_key.then(|| (exercise.title.clone(), input.page(Document::Key)))
}

fn expects(exercise: &Exercise) -> bool {
    let mut items = exercise.examples.iter().chain(&exercise.questions);
    !exercise.expect.is_empty() || items.any(|asked| !asked.item.expect.is_empty())
}

/// The solution, and each `expect` that it does not meet.
fn solve_past_expect(mut exercise: Exercise) -> Outcome<(Solution, Option<Diagnostics>)> {
    match solve(exercise.clone()) {
        Err(unmet) if unmet.0.iter().all(|problem| problem.severity == Severity::Mismatch) => {
            exercise.expect.clear();
            for asked in exercise.examples.iter_mut().chain(&mut exercise.questions) {
                asked.item.expect.clear();
            }
            Ok((solve(exercise)?, Some(unmet)))
        }
        solved => Ok((solved?, None)),
    }
}
