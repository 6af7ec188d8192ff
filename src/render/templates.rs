//! The built-in templates, with the user's laid over them.
//!
//! A user's file, an *override*, replaces the built-in one of the same name. Tera parses templates
//! in *groups*, each when it is first used: `tutorial.md` with `tutorial/`, `exam.md`, `key.md` and
//! so on, and with each of those the components in `parts/`. A *shell* is the frame of an HTML or
//! LaTeX file, and an *asset* is a file, such as a style sheet, that goes into one as it stands.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use include_dir::{Dir, include_dir};
use tera::{Context, ErrorKind, Tera};

use super::filters;
use super::options::Override;
use crate::diagnostic::{Diagnostic, Diagnostics, Location};
use crate::page::Words;

static BUILT_IN: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/templates");

const PARTS: &str = "parts";
const SHELL: &str = "shell";

/// The built-in templates' names and contents.
pub fn built_in_templates() -> impl Iterator<Item = (&'static str, &'static str)> {
    let files = BUILT_IN.files().chain(BUILT_IN.dirs().flat_map(Dir::files));
    files.filter_map(|file| file.path().to_str().zip(file.contents_utf8()))
}

pub struct Templates {
    /// By name. A built-in template is its own `file`.
    sources: BTreeMap<String, Override>,
    groups: BTreeMap<String, OnceLock<Result<Tera, Diagnostic>>>,
    pub words: Words,
}

/// The group that a file is parsed in, unless it is not Tera.
fn group(name: &str) -> Option<&str> {
    match name.split(['/', '.']).next()? {
        SHELL if name.starts_with("shell/page.") => Some(name),
        folder if folder != SHELL && name.ends_with(".md") => Some(folder),
        _ => None,
    }
}

/// A misnamed template would otherwise change nothing, without a word.
fn unused(user: &Override, all: &[Override]) -> Option<Diagnostic> {
    let is_included = all.iter().any(|other| other.text.contains(&format!("\"{}\"", user.name)));
    if BUILT_IN.contains(&user.name) || group(&user.name) == Some(PARTS) || is_included {
        return None;
    }
    let names = built_in_templates().map(|(name, _)| name);
    let nearest = names.min_by_key(|name| strsim::levenshtein(name, &user.name))?;
    let problem = Diagnostic::error(format!("{} replaces no built-in template", user.file));
    Some(problem.hint(format!("rename or remove it; the nearest name is {nearest}")))
}

impl Templates {
    pub fn new(overrides: Vec<Override>) -> Result<Self, Diagnostics> {
        Diagnostics::check(overrides.iter().filter_map(|user| unused(user, &overrides)).collect())?;
        let mut words = Words::built_in();
        if let Some(user) = overrides.iter().find(|user| user.name == "words.txt") {
            words.change(&user.file, &user.text)?;
        }
        let is_changed = !overrides.is_empty();
        let built_in = built_in_templates().map(|(name, text)| Override {
            name: name.to_owned(),
            file: name.to_owned(),
            text: text.to_owned(),
        });
        let mut templates = Self { sources: BTreeMap::new(), groups: BTreeMap::new(), words };
        for source in built_in.chain(overrides) {
            if let Some(group) = group(&source.name) {
                templates.groups.insert(group.to_owned(), OnceLock::new());
            }
            templates.sources.insert(source.name.clone(), source);
        }
        // A slip in a user's template is reported even if this run would not have used it.
        if is_changed {
            for group in templates.groups.keys() {
                templates.parsed(group)?;
            }
        }
        Ok(templates)
    }

    pub fn asset(&self, name: &str) -> &str {
        self.sources.get(name).map_or("", |source| &source.text)
    }

    pub fn render(&self, name: &str, context: &Context) -> Result<String, Diagnostic> {
        let tera = self.parsed(group(name).unwrap_or(name))?;
        tera.render(name, context).map_err(|error| self.locate(&error))
    }

    fn parsed(&self, group: &str) -> Result<&Tera, Diagnostic> {
        let Some(cell) = self.groups.get(group) else {
            return Err(Diagnostic::error(format!("there is no template {group}")));
        };
        cell.get_or_init(|| self.parse(group)).as_ref().map_err(Clone::clone)
    }

    fn parse(&self, wanted: &str) -> Result<Tera, Diagnostic> {
        let mut tera = Tera::new();
        // The view holds text that is already escaped for its format.
        tera.autoescape_on(Vec::<&str>::new());
        filters::register(&mut tera, &self.words);
        let sources = self.sources.iter().filter(|(name, _)| match group(name) {
            Some(PARTS) => !wanted.starts_with(SHELL),
            group => group == Some(wanted),
        });
        tera.add_raw_templates(sources.map(|(name, source)| (name, &source.text)))
            .map_err(|error| self.locate(&error))?;
        Ok(tera)
    }

    fn locate(&self, error: &tera::Error) -> Diagnostic {
        let hint = "`showwork templates` writes out the built-in templates to compare with";
        let (ErrorKind::SyntaxError(report) | ErrorKind::RenderingError(report)) = error.kind()
        else {
            // Tera has already laid out these reports, under the names that it knows.
            let mut message = error.to_string();
            for Override { name, file, .. } in self.sources.values() {
                message = message.replace(&format!("--> {name}:"), &format!("--> {file}:"));
            }
            return Diagnostic::error(message.trim_start_matches("error: ")).hint(hint);
        };
        let (name, span) = (report.filename(), report.span());
        let file = self.sources.get(name).map_or(name, |source| &source.file);
        let location = Location::new(file, self.asset(name), span.start_line, span.start_col + 1);
        Diagnostic::error(report.message()).at(location).hint(hint)
    }
}
