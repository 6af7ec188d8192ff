//! How a saved file differs from what it should hold.

use std::borrow::Cow;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use similar::{ChangeTag, TextDiff};

use super::{Outcome, report};
use crate::diagnostic::{Diagnostic, Diagnostics, Location};

const MAX_FILES: usize = 40;
const MAX_DIFFS: usize = 6;
const MAX_LINES: usize = 10;
const MAX_COLUMNS: usize = 120;

/// Git may check text out with CRLF, which changes nothing that a reader sees.
pub fn without_crlf(bytes: &[u8]) -> Cow<'_, [u8]> {
    match str::from_utf8(bytes) {
        Ok(text) if text.contains('\r') => text.replace("\r\n", "\n").into_bytes().into(),
        _ => bytes.into(),
    }
}

pub fn is_same(saved: &[u8], fresh: &[u8]) -> bool {
    saved == fresh || without_crlf(saved) == without_crlf(fresh)
}

/// A file as it is and as it should be.
pub struct Edit {
    pub path: PathBuf,
    pub saved: Option<Vec<u8>>,
    pub fresh: Vec<u8>,
}

/// One finding of a `--check`.
pub struct Difference {
    problem: Diagnostic,
    diff: String,
}

impl Difference {
    /// `saved` is absent where there is no file.
    pub fn between(path: &Path, saved: Option<&[u8]>, fresh: &[u8]) -> Option<Self> {
        match saved {
            Some(saved) if is_same(saved, fresh) => None,
            Some(saved) => Some(Self::stale(path, saved, fresh)),
            None => Some(Self::plain(path, "is missing")),
        }
    }

    pub fn orphaned(path: &Path) -> Self {
        Self::plain(path, "is orphaned: nothing produces it any more")
    }

    fn stale(path: &Path, saved: &[u8], fresh: &[u8]) -> Self {
        let Self { problem, .. } = Self::plain(path, "is stale");
        // A drawing's coordinates tell a reader nothing.
        if path.extension().is_some_and(|extension| extension == "svg") {
            return Self { problem, diff: String::new() };
        }
        let (saved, fresh) = (without_crlf(saved), without_crlf(fresh));
        let (Ok(saved), Ok(fresh)) = (str::from_utf8(&saved), str::from_utf8(&fresh)) else {
            return Self { problem, diff: String::new() };
        };
        let file = path.to_string_lossy();
        let line = 1 + saved.lines().zip(fresh.lines()).take_while(|(a, b)| a == b).count();
        let mut location = Location::new(&file, saved, line, 1);
        location.source_line = excerpt(&location.source_line, 0);
        let diff = format!("--- {file}\n+++ {file} (up to date)\n{}", short_diff(saved, fresh));
        Self { problem: problem.at(location), diff }
    }

    fn plain(path: &Path, state: &str) -> Self {
        let problem = Diagnostic::error(format!("{} {state}", path.display())).into_mismatch();
        Self { problem, diff: String::new() }
    }
}

/// Prints the first few diffs, and fails if there is any. `command` is the one that was checked.
pub fn conclude(mut differences: Vec<Difference>, command: &str) -> Outcome {
    let count = differences.len();
    if count == 0 {
        report::note("up to date");
        return Ok(());
    }
    // Those that show a change come first, since the rest usually follow from it.
    differences.sort_by_key(|difference| difference.diff.is_empty());
    differences.truncate(MAX_FILES);
    let diffs: String =
        differences.iter().take(MAX_DIFFS).map(|found| found.diff.as_str()).collect();
    report::print(diffs.as_bytes())?;
    let rest =
        if count > MAX_FILES { format!(", of which {MAX_FILES} are shown") } else { "".into() };
    let total = Diagnostic::error(format!("out of date: {}{rest}", report::count(count, "file")))
        .hint(format!("run `showwork {command}` with the flags that wrote these files, such as `--host`, but without `--check`; then commit the result"));
    let problems = differences.into_iter().map(|difference| difference.problem);
    Err(Diagnostics(problems.chain([total.into_mismatch()]).collect()))
}

fn short_diff(saved: &str, fresh: &str) -> String {
    let diff = TextDiff::configure().timeout(Duration::from_millis(200)).diff_lines(saved, fresh);
    let (mut text, mut lines) = (String::new(), 0);
    for hunk in diff.ops() {
        let side = |tag| -> Vec<&str> {
            let changes = diff.iter_changes(hunk).filter(|change| change.tag() == tag);
            changes.map(|change| change.value().trim_end_matches('\n')).collect()
        };
        let (old, new) = (side(ChangeTag::Delete), side(ChangeTag::Insert));
        if old.is_empty() && new.is_empty() {
            continue;
        }
        if lines >= MAX_LINES {
            return text + "...\n";
        }
        let _ = writeln!(text, "@@ line {} @@", hunk.old_range().start + 1);
        for (sign, own, other) in [('-', &old, &new), ('+', &new, &old)] {
            for (index, line) in own.iter().enumerate().take(MAX_LINES / 2) {
                let rival = other.get(index).unwrap_or(&"");
                let shared = line.chars().zip(rival.chars()).take_while(|(a, b)| a == b).count();
                let _ = writeln!(text, "{sign}{}", excerpt(line, shared));
                lines += 1;
            }
        }
    }
    text
}

/// As much of `line` as fits on a screen, around the character at `focus`.
fn excerpt(line: &str, focus: usize) -> String {
    let start = if focus < MAX_COLUMNS * 3 / 4 { 0 } else { focus - MAX_COLUMNS / 2 };
    let mut rest = line.chars().skip(start).map(|c| if c.is_control() { ' ' } else { c });
    let middle: String = rest.by_ref().take(MAX_COLUMNS).collect();
    let dots = |is_cut| if is_cut { "..." } else { "" };
    format!("{}{middle}{}", dots(start > 0), dots(rest.next().is_some()))
}
