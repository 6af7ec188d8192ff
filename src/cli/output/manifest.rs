//! The record, kept in an output folder, of what showwork wrote there.
//!
//! It groups files by *page*: a document in all its formats, with its figures. In an exam, a page is
//! all that one variant owns, or all that one batch shares.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Component, Path};

use serde::{Deserialize, Serialize};

use crate::cli::difference::without_crlf;
use crate::cli::{Outcome, files};
use crate::diagnostic::{Diagnostic, Diagnostics};

pub const MANIFEST: &str = ".showwork-manifest.json";
/// The next manifest. It is saved once every draft is whole, and before any of them moves.
pub const PENDING: &str = ".showwork-pending.json";
/// The page of an exam's files that belong to no one variant. No other page starts with a dot.
pub const SHARED: &str = ".all";
const FORMAT: u32 = 1;

/// It holds no path of the machine and no time, so that it can be committed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Manifest {
    pub(super) format: u32,
    /// By path within the course. With these, one page is built without reading the others.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub exercises: BTreeMap<String, Listing>,
    /// An exam's variants, as they were issued together. Without this they are one batch.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub batches: Vec<Vec<String>>,
    /// Each page's files, with their checksums.
    pub pages: BTreeMap<String, BTreeMap<String, u32>>,
}

/// What the rest of a course needs to know of an exercise.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Listing {
    pub title: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub summary: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<String>,
    /// Paths within the output folder, without an extension.
    pub pages: Vec<String>,
    /// The pages that others may link to.
    pub public: Vec<String>,
}

pub fn checksum(bytes: &[u8]) -> u32 {
    crc32fast::hash(&without_crlf(bytes))
}

/// As `checksum`, for a file that is not text with CRLF.
pub fn checksum_of_file(path: &Path) -> io::Result<u32> {
    let mut reader = BufReader::with_capacity(1 << 16, File::open(path)?);
    let mut sum = crc32fast::Hasher::new();
    while let chunk @ [_, ..] = reader.fill_buf()? {
        sum.update(chunk);
        let length = chunk.len();
        reader.consume(length);
    }
    Ok(sum.finalize())
}

/// Whether `name` stays inside a folder and out of hidden places such as `.git`.
pub fn is_plain(name: &str) -> bool {
    let is_visible = |part| matches!(part, Component::Normal(part) if !files::is_hidden(part));
    !name.is_empty() && Path::new(name).components().all(is_visible)
}

impl Default for Manifest {
    fn default() -> Self {
        Self {
            format: FORMAT,
            exercises: BTreeMap::new(),
            batches: Vec::new(),
            pages: BTreeMap::new(),
        }
    }
}

impl Manifest {
    pub fn of_course(exercises: BTreeMap<String, Listing>) -> Self {
        Self { exercises, ..Self::default() }
    }

    pub fn of_exam(batches: Vec<Vec<String>>) -> Self {
        Self { batches, ..Self::default() }
    }

    pub fn read(path: &Path) -> Outcome<Option<Self>> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        let Some(bytes) = files::read_regular(path)? else { return Ok(None) };
        let damaged = |cause: String| -> Diagnostics {
            let problem = Diagnostic::error(format!("{} is damaged: {cause}", path.display()));
            problem
                .hint("restore it or delete it; in a course's output, delete the pages too")
                .into()
        };
        let format = serde_json::from_slice(&bytes).map_or(FORMAT, |found: Version| found.format);
        if format != FORMAT {
            let problem = Diagnostic::error(format!(
                "{} has format {format}, and this showwork reads format {FORMAT}",
                path.display()
            ));
            return Err(problem
                .hint("upgrade showwork, or choose another folder with `-o`")
                .into());
        }
        let manifest: Self =
            serde_json::from_slice(&bytes).map_err(|cause| damaged(cause.to_string()))?;
        let links = manifest.exercises.values().flat_map(|listing| &listing.public);
        let mut names = links.chain(manifest.pages.values().flat_map(BTreeMap::keys));
        match names.find(|name| !is_plain(name)) {
            Some(name) => Err(damaged(format!("showwork never writes {name}"))),
            None => Ok(Some(manifest)),
        }
    }

    /// Each file's page, name and checksum.
    pub fn files(&self) -> impl Iterator<Item = (&str, &str, u32)> {
        self.pages.iter().flat_map(|(page, files)| {
            files.iter().map(move |(name, sum)| (page.as_str(), name.as_str(), *sum))
        })
    }

    pub fn is_exam(&self) -> bool {
        self.pages.contains_key(SHARED)
    }

    pub fn lists(&self, name: &str) -> bool {
        self.pages.values().any(|files| files.contains_key(name))
    }

    pub fn add(&mut self, page: &str, name: &str, checksum: u32) {
        self.pages.entry(page.to_owned()).or_default().insert(name.to_owned(), checksum);
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let text = serde_json::to_string_pretty(self).expect("every key is a string");
        (text + "\n").into_bytes()
    }
}
