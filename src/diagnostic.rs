//! What went wrong, where, and what to do about it.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

/// How a problem ends the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// The input is sound, but an `expect` or a `--check` found a difference. Exit status 1.
    Mismatch,
    /// Bad input or usage, or a file that cannot be read or written. Exit status 2.
    Error,
}

/// A position in a file. Lines and columns count from 1, and columns count characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    /// The file's name as the user gave it.
    pub file: String,
    /// The line's number.
    pub line: usize,
    /// The column's number.
    pub column: usize,
    /// The text of that line.
    pub source_line: String,
}

impl Location {
    /// A position within `text`, the contents of `file`.
    pub fn new(file: &str, text: &str, line: usize, column: usize) -> Self {
        let source_line = text.lines().nth(line.saturating_sub(1)).unwrap_or_default().to_owned();
        Self { file: file.to_owned(), line, column, source_line }
    }

    /// The position of a byte within `text`, the contents of `file`.
    pub(crate) fn of_byte(file: &str, text: &str, byte: usize) -> Self {
        // The end of a file is shown as the end of its last line.
        let (before, after) =
            text.split_at(text.floor_char_boundary(byte.min(text.trim_end().len())));
        let start = before.rfind(['\n', '\r']).map_or(0, |end| end + 1);
        let end = before.len() + after.find(['\n', '\r']).unwrap_or(after.len());
        let lone_returns =
            before.split('\r').skip(1).filter(|rest| !rest.starts_with('\n')).count();
        Self {
            file: file.to_owned(),
            line: 1 + before.matches('\n').count() + lone_returns,
            column: 1 + before[start..].chars().count(),
            source_line: text[start..end].to_owned(),
        }
    }
}

/// One problem, in the user's terms.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// How it ends the run.
    pub severity: Severity,
    /// The cause.
    pub message: String,
    /// Where it is, if it is in a file.
    pub location: Option<Box<Location>>,
    /// An action that fixes it.
    pub hint: Option<String>,
}

impl Diagnostic {
    pub(crate) fn error(message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, message: message.into(), location: None, hint: None }
    }

    pub(crate) fn into_mismatch(self) -> Self {
        Self { severity: Severity::Mismatch, ..self }
    }

    pub(crate) fn at(self, location: Location) -> Self {
        Self { location: Some(Box::new(location)), ..self }
    }

    pub(crate) fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut group = Group::with_title(Level::ERROR.primary_title(&self.message));
        if let Some(Location { file, line, column, source_line }) = self.location.as_deref() {
            let marked = source_line.char_indices().nth(column.saturating_sub(1));
            let end = source_line.len();
            let span = marked.map_or(end..end, |(start, first)| start..start + first.len_utf8());
            let snippet = Snippet::source(source_line).line_start(*line).path(file);
            group = group.element(snippet.annotation(AnnotationKind::Primary.span(span)));
        }
        if let Some(hint) = &self.hint {
            group = group.element(Level::HELP.message(hint));
        }
        out.write_str(&Renderer::plain().render(&[group]))
    }
}

/// Every problem that one phase found. Never empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostics(pub Vec<Diagnostic>);

impl Diagnostics {
    /// `Ok` if there are no problems.
    pub(crate) fn check(problems: Vec<Diagnostic>) -> Result<(), Self> {
        if problems.is_empty() { Ok(()) } else { Err(Self(problems)) }
    }

    /// The exit status that the worst of them calls for.
    pub fn status(&self) -> u8 {
        1 + u8::from(self.0.iter().any(|problem| problem.severity == Severity::Error))
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(problem: Diagnostic) -> Self {
        Self(vec![problem])
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown: Vec<String> = self.0.iter().map(Diagnostic::to_string).collect();
        out.write_str(&shown.join("\n\n"))
    }
}

impl std::error::Error for Diagnostics {}

/// Every value, or else every problem, each reported once.
pub fn gather<T>(
    outcomes: impl IntoIterator<Item = Result<T, Diagnostics>>,
) -> Result<Vec<T>, Diagnostics> {
    let (mut values, mut problems) = (Vec::new(), Vec::new());
    for outcome in outcomes {
        match outcome {
            Ok(value) => values.push(value),
            Err(found) => problems.extend(found.0),
        }
    }
    // A broken template fails in the same way on every page.
    let mut seen = std::collections::HashSet::new();
    problems.retain(|problem| seen.insert(problem.to_string()));
    Diagnostics::check(problems).map(|()| values)
}
