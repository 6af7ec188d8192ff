//! `showwork.yaml`, which keeps a course's flags so that CI and a laptop agree.

use std::fs;
use std::path::{Path, PathBuf};

use super::order::Order;
use crate::cli::flags::{Content, FileType, Named, Style};
use crate::cli::{Outcome, files};
use crate::method;
use crate::read::config::read_config;
use crate::read::yaml::Fields;

pub const CONFIG: &str = "showwork.yaml";

const KEYS: [&[&str]; 10] = [
    &["title"],
    &["exercises"],
    &["order"],
    &["output"],
    &["format", "formats"],
    &["host"],
    &["templates"],
    &["engine"],
    &["rules", "rule"],
    &["detail"],
];

/// Paths here are from the working directory, whereas the file gives them from its own folder.
pub struct Config {
    /// Where the settings are, or would be.
    pub file: PathBuf,
    pub title: Option<String>,
    pub exercises: PathBuf,
    pub order: Order,
    pub output: PathBuf,
    pub formats: Vec<FileType>,
    pub content: Content,
    pub style: Style,
}

impl Config {
    /// The settings in or above `path`, or else in or above the working directory.
    pub fn near(path: Option<&PathBuf>) -> Outcome<Self> {
        let here = files::real(Path::new("."))?;
        let start = path.and_then(|path| fs::canonicalize(path).ok());
        let mut folders = start.iter().flat_map(|path| path.ancestors()).chain(here.ancestors());
        let Some(folder) = folders.find(|folder| folder.join(CONFIG).is_file()) else {
            return Ok(Self::defaults(Path::new("")));
        };
        let folder = folder.strip_prefix(&here).unwrap_or(folder);
        let file = folder.join(CONFIG);
        let read = read_config(&file.to_string_lossy(), &files::read_input(&file)?, &KEYS, |map| {
            let path = |key| map.text(key).map(|path| folder.join(path));
            let defaults = Self::defaults(folder);
            let formats = map.choices("format", "format", FileType::NAMES);
            Self {
                file: defaults.file,
                title: map.text("title"),
                exercises: path("exercises").unwrap_or(defaults.exercises),
                order: Order::read(map),
                output: path("output").unwrap_or(defaults.output),
                formats: formats.filter(|list| !list.is_empty()).unwrap_or(defaults.formats),
                content: Content {
                    rules: method_ids(map),
                    detail: map.choice("detail", Named::NAMES),
                },
                style: Style {
                    host: map.choice("host", Named::NAMES),
                    templates: path("templates"),
                    engine: map.choice("engine", Named::NAMES),
                },
            }
        });
        Ok(read?.unwrap_or_else(|| Self::defaults(folder)))
    }

    fn defaults(folder: &Path) -> Self {
        Self {
            file: folder.join(CONFIG),
            title: None,
            exercises: folder.join("exercises"),
            order: Order::default(),
            output: folder.join("output"),
            formats: vec![FileType::Md, FileType::Html, FileType::Tex],
            content: Content::default(),
            style: Style::default(),
        }
    }

    /// Lays the command line's flags over the file's.
    pub fn with(mut self, content: &Content, style: &Style) -> Self {
        if !content.rules.is_empty() {
            self.content.rules.clone_from(&content.rules);
        }
        self.content.detail = content.detail.or(self.content.detail);
        self.style = Style {
            host: style.host.or(self.style.host),
            templates: style.templates.clone().or(self.style.templates),
            engine: style.engine.or(self.style.engine),
        };
        self
    }

    /// The paths that were named, or else the course's folder.
    pub fn paths<'a>(&'a self, named: &'a [PathBuf]) -> &'a [PathBuf] {
        if named.is_empty() { std::slice::from_ref(&self.exercises) } else { named }
    }
}

fn method_ids(map: &Fields<'_>) -> Vec<String> {
    let mut ids = Vec::new();
    for cell in map.names("rules").unwrap_or_default() {
        match method::find(cell.text, &map.reader.place(cell.at)) {
            Ok(method) => ids.push(method.id.to_owned()),
            Err(problem) => map.reader.findings.add(problem),
        }
    }
    ids
}
