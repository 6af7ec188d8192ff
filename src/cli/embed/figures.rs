//! The figures beside a document. Each ends with a stamp that marks it as that document's, so that
//! no other file is replaced or removed. An author's picture needs none: its name holds its digest.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;

use crate::cli::difference::{Edit, is_same};
use crate::cli::{Outcome, files, report};
use crate::page::{Image, digest};

pub struct Figures<'a> {
    document: &'a Path,
    /// By file name.
    texts: BTreeMap<String, Vec<u8>>,
}

impl<'a> Figures<'a> {
    pub fn new(document: &'a Path) -> Self {
        Self { document, texts: BTreeMap::new() }
    }

    /// How the names of an exercise's figures start. Later attempts are numbered.
    pub fn stem(&self, exercise: &Path, attempt: usize) -> String {
        let number = if attempt > 1 { format!("-{attempt}") } else { String::new() };
        format!("{}{}{number}", self.prefix(), slug(exercise))
    }

    /// Takes all of `figures`, or none if a name already belongs to another picture.
    pub fn try_add(&mut self, figures: Vec<(String, Vec<u8>)>) -> bool {
        let fits = |(name, text): &(_, _)| self.texts.get(name).is_none_or(|other| other == text);
        let all_fit = figures.iter().all(fits);
        if all_fit {
            self.texts.extend(figures);
        }
        all_fit
    }

    pub fn writes(&self) -> Outcome<Vec<Edit>> {
        report::gather(self.texts.iter().map(|(name, text)| {
            let path = self.document.with_file_name(name);
            let fresh = match Image::digest_in(name) {
                Some(_) => text.clone(),
                None => [text.trim_ascii_end(), b"\n", self.stamp(name).as_bytes(), b"\n"].concat(),
            };
            match files::read_regular(&path)? {
                Some(saved) if !is_same(&saved, &fresh) && !self.is_stamped(name, &saved) => {
                    Err(files::not_ours(&path))
                }
                saved => Ok(Edit { path, saved, fresh }),
            }
        }))
    }

    /// The figures of earlier runs that `text`, the new document, does not mention.
    pub fn orphans(&self, text: &str) -> Outcome<Vec<PathBuf>> {
        let folder = files::folder_of(self.document);
        let entries = fs::read_dir(folder).map_err(|cause| files::cannot("read", folder, cause))?;
        let (prefix, text) = (self.prefix(), percent_decode_str(text).decode_utf8_lossy());
        let mut orphans = Vec::new();
        for name in entries.flatten().flat_map(|entry| entry.file_name().into_string()) {
            let path = self.document.with_file_name(&name);
            if name.starts_with(&prefix)
                && (name.ends_with(".svg") || Image::digest_in(&name).is_some())
                && !self.texts.contains_key(&name)
                && !text.contains(&name)
                && matches!(files::read_regular(&path), Ok(Some(saved)) if self.is_stamped(&name, &saved))
            {
                orphans.push(path);
            }
        }
        orphans.sort();
        Ok(orphans)
    }

    fn prefix(&self) -> String {
        slug(self.document) + "."
    }

    /// It depends on both names, so a copy under another name is the user's own.
    fn stamp(&self, name: &str) -> String {
        let document = self.document.file_name().unwrap_or_default().to_string_lossy();
        let sum = crc32fast::hash(format!("{document}/{name}").as_bytes());
        format!("<!-- showwork embed {sum:08x} -->")
    }

    fn is_stamped(&self, name: &str, saved: &[u8]) -> bool {
        match Image::digest_in(name) {
            Some(named) => named == digest(saved),
            None => String::from_utf8_lossy(saved).contains(&self.stamp(name)),
        }
    }
}

/// A file's stem, fit for a link. Site generators pass over names that start with `_`.
fn slug(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let words = stem.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-")
}
