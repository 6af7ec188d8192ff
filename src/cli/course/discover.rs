//! From the paths on the command line to exercises, each with its place in the site.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::config::CONFIG;
use super::{Config, ExerciseFile, INDEX};
use crate::cli::output::{MANIFEST, Manifest};
use crate::cli::{Outcome, files, report};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::exercise::Document;

/// The part of a course that a command was asked for.
pub struct Selection {
    /// In the course's order.
    pub exercises: Vec<ExerciseFile>,
    /// The folders that were walked, as paths within the course.
    folders: Vec<PathBuf>,
}

pub fn is_exercise(path: &Path) -> bool {
    let is_yaml = |end: &str| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(end));
    (is_yaml("yaml") || is_yaml("yml")) && !path.ends_with(CONFIG)
}

impl Selection {
    /// `built` is the manifest of the site that the exercises will join.
    pub fn find(paths: &[PathBuf], config: &Config, built: &Manifest) -> Outcome<Self> {
        let mut selection = Self { exercises: Vec::new(), folders: Vec::new() };
        if paths.is_empty() && !config.exercises.exists() {
            let message = format!("there is no folder {}", config.exercises.display());
            let hint = "name a folder or a file, or start a course with `showwork init`";
            return Err(Diagnostic::error(message).hint(hint).into());
        }
        if paths.is_empty() {
            config.order.warn_of_unknown(&config.exercises);
        }
        let mut roots = HashMap::new();
        report::gather(config.paths(paths).iter().map(|path| {
            let is_folder =
                fs::metadata(path).map_err(|cause| files::cannot("read", path, cause))?.is_dir();
            let folder = if is_folder { path } else { files::folder_of(path) };
            let real = files::real(folder)?;
            let root = roots.entry(real.clone()).or_insert_with(|| root_of(&real, config, built));
            let within = real.strip_prefix(&root).unwrap_or(&real);
            // Generated folders are left out: an exam's holds its variants, which are exercises.
            let found = match is_folder {
                true => files::walk(path, |folder| folder.join(MANIFEST).exists())?,
                false => vec![path.clone()],
            };
            for path in found.into_iter().filter(|path| !is_folder || is_exercise(path)) {
                let name = files::slashed(&within.join(path.strip_prefix(folder).unwrap_or(&path)));
                let path = path.strip_prefix(".").unwrap_or(&path).to_owned();
                selection.exercises.push(ExerciseFile { path, root: root.clone(), name });
            }
            if is_folder {
                selection.folders.push(within.to_owned());
            }
            Ok(())
        }))?;
        selection
            .exercises
            .sort_by(|first, second| config.order.compare(&first.name, &second.name));
        selection.exercises.dedup_by(|a, b| a.name == b.name && a.root == b.root);
        Ok(selection)
    }

    /// Whether the exercise `name`, if it still existed, would have been found.
    pub fn covers(&self, name: &str) -> bool {
        self.folders.iter().any(|folder| Path::new(name).starts_with(folder))
    }

    /// Refuses exercises whose pages would share a name, here or on a disk that ignores case.
    pub fn refuse_clashes(&self) -> Outcome {
        let mut taken = HashMap::from([(INDEX.to_owned(), "the course's index".into())]);
        let clashes = self.exercises.iter().filter_map(|input| {
            let (file, page) = (input.path.to_string_lossy(), input.page(Document::Tutorial));
            let other = taken.insert(page.to_lowercase(), file.clone())?;
            let message = format!("{other} and {file} would both become the page {page}");
            Some(Diagnostic::error(message).hint(format!("rename {file}")))
        });
        Diagnostics::check(clashes.collect())
    }
}

/// The top of the course that `folder` belongs to: the configured one, or else the folder that
/// holds most of the exercises built before, or else `folder` itself.
fn root_of(folder: &Path, config: &Config, built: &Manifest) -> PathBuf {
    let configured = fs::canonicalize(&config.exercises).ok();
    configured.filter(|root| folder.starts_with(root)).unwrap_or_else(|| {
        let held = |root: &Path| built.exercises.keys().filter(|n| root.join(n).is_file()).count();
        let best = folder.ancestors().min_by_key(|root| std::cmp::Reverse(held(root)));
        best.unwrap_or(folder).to_owned()
    })
}
