//! What earlier runs left in an exam's folder, which students may already hold.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use clap::ValueEnum;

use crate::cli::output::{Folder, SHARED};
use crate::cli::{Outcome, files};
use crate::diagnostic::Diagnostic;
use crate::exam::ExamFormat;
use crate::exam::layout::{self, ANSWERS, PACKAGES, PRINTS, SAVED, SEED, SIDES};
use crate::page::Image;
use crate::read::limits::MAX_VARIANTS;

/// How every refusal to touch issued papers ends.
pub const OR_FORCE: &str = "or use another folder with `-o`; or, if no student has these papers yet, replace them all with `--force`";

/// The seed of a folder that is older than saved seeds.
const FIRST_DEFAULT_SEED: u64 = 1;

/// The stems of each batch's variants. There are none if every file of them was deleted.
pub fn batches(folder: &mut Folder) -> Outcome<Vec<Vec<String>>> {
    let has_lost_manifest = !folder.manifest.lists(ANSWERS) && folder.has(SAVED);
    let count = if has_lost_manifest { adopt(folder)? } else { 1 };
    let manifest = &folder.manifest;
    if !manifest.files().any(|(_, name, _)| name != SEED && folder.has(name)) {
        return Ok(Vec::new());
    }
    if !manifest.batches.is_empty() {
        return Ok(manifest.batches.clone());
    }
    let stems = manifest.pages.keys().filter(|page| !page.starts_with(SHARED));
    // Nothing says who was in the later batches, but their numbers are taken.
    let mut batches = vec![stems.cloned().collect()];
    batches.resize(count, Vec::new());
    Ok(batches)
}

/// Lists the files of an exam that has lost its manifest, going by their names, and counts its batches.
fn adopt(folder: &mut Folder) -> Outcome<usize> {
    let mut stems = HashSet::new();
    for name in names_in(&folder.root, SAVED)? {
        if let Some(stem) = name.strip_suffix(".yaml") {
            folder.adopt(stem, &layout::saved(stem))?;
            stems.insert(stem.to_owned());
        }
    }
    let mut count = 1;
    if stems.is_empty() {
        return Ok(count);
    }
    for side in &SIDES {
        for name in names_in(&folder.root, side.folder)? {
            let Some(format) = format_of(&name) else { continue };
            let mut starts = name.rmatch_indices('.').map(|(dot, _)| &name[..dot]);
            if matches!(format, ExamFormat::Markdown | ExamFormat::Html | ExamFormat::Docx) {
                if let Some(stem) = starts.find(|start| stems.contains(*start)) {
                    folder.adopt(stem, &side.path(&name))?;
                }
            } else if let Some(batch) = starts.next().and_then(batch_of) {
                folder.adopt(&shared_page(batch), &side.path(&name))?;
                count = count.max(batch);
            }
        }
    }
    folder.adopt(SHARED, SEED)?;
    folder.adopt(SHARED, ANSWERS)?;
    Ok(count)
}

fn names_in(root: &Path, folder: &str) -> Outcome<Vec<String>> {
    let folder = root.join(folder);
    let paths = if folder.is_dir() { files::walk(&folder, |_| true)? } else { Vec::new() };
    Ok(paths.iter().filter_map(|path| Some(path.file_name()?.to_str()?.to_owned())).collect())
}

/// The formats of the files that the manifest lists for these pages.
pub fn formats<'a>(
    folder: &Folder,
    pages: impl IntoIterator<Item = &'a String>,
) -> BTreeSet<ExamFormat> {
    let files = pages.into_iter().filter_map(|page| folder.manifest.pages.get(page)).flatten();
    files.filter_map(|(name, _)| format_of(name)).collect()
}

/// The seed to draw with: the one `given`, or the folder's, or else a new one. With `keeps_papers`,
/// it must be the seed of the papers in the folder.
pub fn seed(folder: &Folder, given: Option<u64>, keeps_papers: bool) -> Outcome<u64> {
    let path = folder.root.join(SEED);
    let text = folder.read(SEED)?;
    let text = String::from_utf8_lossy(text.as_deref().unwrap_or_default());
    let saved: Option<u64> = text.trim_start_matches('\u{feff}').trim().parse().ok();
    let is_older = folder.manifest.is_exam() && !folder.manifest.lists(SEED);
    let problem = match (given, saved) {
        (Some(given), Some(saved)) if keeps_papers && given != saved => {
            let message =
                format!("the papers in {} were drawn with another seed", folder.root.display());
            Diagnostic::error(message).hint(format!("leave out `--seed` to keep them; {OR_FORCE}"))
        }
        (Some(seed), _) | (None, Some(seed)) => return Ok(seed),
        (None, None) if is_older => return Ok(FIRST_DEFAULT_SEED),
        (None, None) if keeps_papers => Diagnostic::error(format!(
            "the seed of these papers is missing from {}",
            path.display()
        ))
        .hint(format!("restore that file, or give the seed with `--seed`; {OR_FORCE}")),
        (None, None) => match getrandom::u64() {
            Ok(seed) => return Ok(seed),
            Err(cause) => Diagnostic::error(format!("cannot draw a seed: {cause}"))
                .hint("choose a long number, and give it with `--seed`"),
        },
    };
    Err(problem.into())
}

/// The page of the manifest that lists a batch's shared files. No variant's stem starts with a dot.
pub fn shared_page(batch: usize) -> String {
    layout::shared_stem(SHARED, batch)
}

/// The batch that would have a shared file with this stem, or with it and a part's number.
fn batch_of(stem: &str) -> Option<usize> {
    let mut stems =
        PRINTS.iter().map(|(_, stem)| *stem).chain(PACKAGES.iter().map(|file| file.stem));
    let rest = stems.find_map(|own| stem.strip_prefix(own))?;
    let is_numbers = |text: &str| text.bytes().all(|byte| byte == b'-' || byte.is_ascii_digit());
    match rest.strip_prefix("-batch") {
        Some(numbers) if is_numbers(numbers) => numbers
            .split('-')
            .next()?
            .parse()
            .ok()
            .filter(|batch| (2..=MAX_VARIANTS).contains(batch)),
        None if rest.is_empty() || rest.starts_with('-') && is_numbers(rest) => Some(1),
        _ => None,
    }
}

/// The format that a file belongs to, unless every run writes it or it is an author's picture.
pub fn format_of(name: &str) -> Option<ExamFormat> {
    match name.rsplit_once('.')?.1 {
        _ if Image::digest_in(name).is_some() => None,
        "svg" => Some(ExamFormat::Markdown),
        "xml" => Some(ExamFormat::Moodle),
        "zip" => Some(ExamFormat::Canvas),
        extension => ExamFormat::from_str(extension, false).ok(),
    }
}
