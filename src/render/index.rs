//! The front page of a course.

use serde::Serialize;

use super::write::url;
use super::{Format, Options, Rendered, Renderer};
use crate::diagnostic::Diagnostics;
use crate::exercise::Paper;
use crate::page::{Page, escape};

/// One exercise. Texts are plain, and pages are relative paths without an extension.
pub struct IndexEntry<'a> {
    pub title: &'a str,
    pub summary: Option<&'a str>,
    pub level: Option<&'a str>,
    pub page: &'a str,
    /// Its exam paper, where that is not already `page`.
    pub exam: Option<&'a str>,
}

impl IndexEntry<'_> {
    fn folder(&self) -> &str {
        self.page.rsplit_once('/').map_or("", |(folder, _)| folder)
    }
}

/// What `course/index.md` sees. Every text is Markdown.
#[derive(Serialize)]
struct IndexView {
    title: String,
    folders: Vec<FolderView>,
}

#[derive(Serialize)]
struct FolderView {
    name: String,
    entries: Vec<EntryView>,
}

#[derive(Serialize)]
struct EntryView {
    title: String,
    summary: Option<String>,
    level: Option<String>,
    url: String,
    exam_url: Option<String>,
}

impl Renderer {
    /// The title of a course that gives none.
    pub(crate) fn index_title(&self) -> String {
        self.templates.words.get("index_title").to_owned()
    }

    /// The entries of one folder must be next to each other.
    pub(crate) fn index(
        &self,
        title: &str,
        entries: &[IndexEntry],
        format: Format,
        options: &Options,
    ) -> Result<Rendered, Diagnostics> {
        let link = |page| url::of_page(page, format, options.host);
        let folders = entries.chunk_by(|a, b| a.folder() == b.folder()).map(|entries| FolderView {
            name: escape(entries[0].folder()),
            entries: Vec::from_iter(entries.iter().map(|entry| EntryView {
                title: escape(entry.title),
                summary: entry.summary.map(escape),
                level: entry.level.map(escape),
                url: link(entry.page),
                exam_url: entry.exam.map(link),
            })),
        });
        let view = IndexView { title: escape(title), folders: folders.collect() };
        let narrative = self.narrate("course/index.md", &view)?;
        let page = Page { title: title.to_owned(), narrative, ..Page::default() };
        self.write(&[super::Parsed::new(&page)?], format, options, Paper::default())
    }
}
