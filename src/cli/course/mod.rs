//! A *course* is a tree of exercises, and its *site* is the same tree of pages. Here are its files,
//! their order and the links between their pages.

mod config;
mod discover;
mod order;

use std::collections::BTreeMap;
use std::path::PathBuf;

pub use config::Config;
pub use discover::{Selection, is_exercise};
use order::Order;

use super::Outcome;
use super::flags::{Content, FileType};
use super::output::Listing;
use super::printer::Printer;
use super::source::{self, Source};
use crate::exercise::{Document, Exercise};
use crate::render::{IndexEntry, Link, Navigation, Options, Rendered};

pub const INDEX: &str = "index";

/// An exercise's file.
pub struct ExerciseFile {
    pub path: PathBuf,
    /// The folder whose tree the site mirrors.
    root: PathBuf,
    /// Its path from there.
    pub name: String,
}

impl ExerciseFile {
    /// The path of one of its pages within the site, without an extension.
    pub fn page(&self, document: Document) -> String {
        let stem = self.name.rsplit_once('.').map_or(self.name.as_str(), |(stem, _)| stem);
        match document {
            Document::Tutorial => stem.to_owned(),
            Document::Exam => format!("{stem}.exam"),
            Document::Key => format!("{stem}.key"),
        }
    }

    pub fn source(&self) -> Outcome<Source<'_>> {
        if self.path.is_symlink() {
            source::confine(&self.path, &self.root)?;
        }
        Ok(Source::new(&self.path))
    }

    pub fn listing(&self, exercise: &Exercise) -> Listing {
        let pages = |documents: &[Document]| {
            let wanted = documents.iter().filter(|document| exercise.documents.contains(document));
            wanted.map(|document| self.page(*document)).collect()
        };
        Listing {
            title: exercise.title.clone(),
            summary: exercise.front.summary.clone(),
            level: exercise.front.level.clone(),
            pages: pages(&[Document::Tutorial, Document::Exam, Document::Key]),
            public: pages(&[Document::Tutorial, Document::Exam]),
        }
    }

    pub fn read_listing(&self, content: &Content) -> Outcome<Listing> {
        Ok(self.listing(&self.source()?.load(content)?))
    }
}

/// The exercises that have a public page, in order. Keys are never linked to.
pub struct Contents<'a> {
    title: String,
    order: &'a Order,
    listed: Vec<(&'a str, &'a Listing)>,
}

impl<'a> Contents<'a> {
    pub fn new(
        config: &'a Config,
        printer: &Printer,
        listings: &'a BTreeMap<String, Listing>,
    ) -> Self {
        let public = listings.iter().filter(|(_, listing)| !listing.public.is_empty());
        let mut listed: Vec<_> = public.map(|(name, listing)| (name.as_str(), listing)).collect();
        listed.sort_by(|first, second| config.order.compare(first.0, second.0));
        let title = config.title.clone().unwrap_or_else(|| printer.renderer.index_title());
        Self { title, order: &config.order, listed }
    }

    /// The options for one of `input`'s pages.
    pub fn options(&self, printer: &Printer, input: &ExerciseFile, document: Document) -> Options {
        let before =
            self.listed.partition_point(|(name, _)| self.order.compare(name, &input.name).is_lt());
        let after =
            self.listed.partition_point(|(name, _)| self.order.compare(name, &input.name).is_le());
        let link = |title: &str, page: &str| Link {
            title: title.to_owned(),
            path: relative(&input.name, page),
        };
        let neighbour = |position: usize| {
            let (_, listing) = self.listed.get(position)?;
            Some(link(&listing.title, listing.public.first()?))
        };
        let navigation = Navigation {
            index: Some(link(&self.title, INDEX)),
            previous: before.checked_sub(1).and_then(neighbour),
            next: neighbour(after),
        };
        let figure_stem = input.page(document).rsplit('/').next().map(str::to_owned);
        Options { document, figure_stem, navigation, ..printer.options() }
    }

    /// The index, which links to the public pages that `exists` accepts.
    pub fn index(
        &self,
        printer: &Printer,
        kind: FileType,
        exists: impl Fn(&str) -> bool,
    ) -> Outcome<Rendered> {
        let entries = self.listed.iter().filter_map(|(_, listing)| {
            let mut pages = listing.public.iter().map(String::as_str).filter(|page| exists(page));
            let (title, summary) = (&listing.title, listing.summary.as_deref());
            let level = listing.level.as_deref();
            Some(IndexEntry { title, summary, level, page: pages.next()?, exam: pages.next() })
        });
        let entries: Vec<IndexEntry> = entries.collect();
        printer.renderer.index(&self.title, &entries, kind.format(), &printer.options())
    }
}

/// The way from the file `from` to `to`, both given from the site's root.
fn relative(from: &str, to: &str) -> String {
    match (from.split_once('/'), to.split_once('/')) {
        (Some((first, from)), Some((second, to))) if first == second => relative(from, to),
        _ => "../".repeat(from.matches('/').count()) + to,
    }
}
