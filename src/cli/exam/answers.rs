//! `answers.csv` as a ledger: rows are added at its end, and those that it has are never touched.

use std::collections::HashSet;

use super::issued::OR_FORCE;
use crate::cli::Outcome;
use crate::cli::difference::without_crlf;
use crate::cli::output::{Folder, SHARED, Staged};
use crate::diagnostic::Diagnostic;
use crate::exam::layout::{self, ANSWERS};
use crate::render::ANSWERS_HEADER;

pub struct Answers {
    saved: Vec<u8>,
    /// The variants that have rows, as `matched` names them. Absent if a spreadsheet or its user has
    /// changed the columns or the encoding, so that no row of ours would fit.
    listed: Option<HashSet<String>>,
    added: Vec<u8>,
}

/// A spreadsheet strips an id of its zeros.
fn matched(stem: &str) -> &str {
    stem.trim_start_matches('0')
}

fn listed(table: &[u8]) -> Option<HashSet<String>> {
    let [mut ours, mut saved] = [ANSWERS_HEADER.as_bytes(), table]
        .map(|bytes| csv::ReaderBuilder::new().flexible(true).from_reader(bytes));
    if ours.headers().ok()? != saved.headers().ok()? {
        return None;
    }
    let mut listed = HashSet::new();
    for row in saved.records() {
        let row = row.ok()?;
        // An apostrophe may be the id's own, or stand before one that looks like a formula.
        for form in [&row[0], row[0].trim_start_matches('\'')] {
            listed.insert(matched(&layout::stem(form)).to_owned());
        }
    }
    Some(listed)
}

impl Answers {
    /// Without `keeps_rows`, it starts empty.
    pub fn read(folder: &Folder, keeps_rows: bool) -> Outcome<Self> {
        let saved = if keeps_rows { folder.read(ANSWERS)? } else { None };
        let listed = saved.as_deref().map_or(Some(HashSet::new()), listed);
        Ok(Self { saved: saved.unwrap_or_default(), listed, added: Vec::new() })
    }

    pub fn is_missing(&self) -> bool {
        self.saved.is_empty()
    }

    pub fn lacks(&self, stem: &str) -> bool {
        self.listed.as_ref().is_some_and(|listed| !listed.contains(matched(stem)))
    }

    pub fn add(&mut self, rows: &[u8]) {
        self.added.extend(rows);
    }

    /// The longer table, if any row was added.
    pub fn stage(self, folder: &Folder) -> Outcome<Option<Staged>> {
        if self.added.is_empty() {
            return Ok(None);
        }
        if self.listed.is_none() {
            let path = folder.root.join(ANSWERS);
            let message =
                format!("{} was changed by hand, and new rows would not fit it", path.display());
            let hint = format!(
                "keep your own columns in a copy, and save this file as CSV in UTF-8 with commas and the columns that it had; {OR_FORCE}"
            );
            return Err(Diagnostic::error(message).hint(hint).into());
        }
        let mut table = if self.is_missing() { ANSWERS_HEADER.into() } else { self.saved };
        let has_crlf = without_crlf(&table).len() < table.len();
        let line_end = if has_crlf { "\r\n" } else { "\n" };
        if !table.ends_with(b"\n") {
            table.extend(line_end.bytes());
        }
        table.extend(String::from_utf8_lossy(&self.added).replace('\n', line_end).bytes());
        folder.stage(SHARED, ANSWERS.into(), &table).map(Some)
    }
}
