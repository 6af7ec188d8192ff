//! Which files are tables, and their bytes as text.

use std::sync::Arc;

use typed_arena::Arena;

use super::options::Options;
use super::{grid, workbook};
use crate::read::keys::Key;
use crate::read::limits::{self, MAX_TABLE_BYTES};
use crate::read::names::quoted;
use crate::read::place::SourceFile;

fn ending(name: &str) -> Option<String> {
    let file = name.rsplit(['/', '\\']).next()?;
    Some(file.rsplit_once('.')?.1.to_ascii_lowercase())
}

/// Whether a file's ending says that it is an exercise.
pub fn is_yaml(name: &str) -> bool {
    matches!(ending(name).as_deref(), Some("yaml" | "yml" | "json"))
}

/// Whether a file is a table and not an exercise. An ending such as `.txt` may be either.
pub fn is_table(name: &str, bytes: &[u8], keys: &[&[Key]]) -> bool {
    match ending(name).filter(|_| !is_yaml(name)).as_deref() {
        None => false,
        Some("csv" | "tsv") => true,
        Some(_) => workbook::is_workbook(bytes) || !is_exercise(bytes, keys),
    }
}

/// Whether text opens a map, or has a line that starts with one of an exercise's keys. Only lower
/// case counts, since a table's caption may well start with `Title:` or `Data:`.
fn is_exercise(bytes: &[u8], keys: &[&[Key]]) -> bool {
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(1 << 16)]);
    text.lines().map(str::trim_start).any(|line| {
        let Some((key, rest)) = line.split_once(':') else { return false };
        let key = key.trim_matches(['{', '"', '\'', ' ']);
        let opens_value = rest.trim().is_empty() || rest.trim_start().starts_with(['[', '{']);
        (opens_value || key.starts_with(char::is_lowercase))
            && keys.iter().copied().flatten().any(|known| known.is_named(key))
    })
}

/// A table's text. That of a workbook is one sheet, with commas between its cells.
pub struct Saved {
    pub file: Arc<SourceFile>,
    sheet: Option<String>,
    /// Room for the cells' texts, without their quotes.
    pub texts: Arena<u8>,
}

impl Saved {
    /// The contents decide, since gradebooks give text the ending `.xls`.
    pub fn open(name: &str, bytes: &[u8], options: &Options<'_>) -> Option<Self> {
        let findings = options.keys.reader.findings;
        let hint = "save fewer rows, columns or digits";
        findings.keep(limits::check_bytes(name, bytes, MAX_TABLE_BYTES, hint))?;
        let (file, sheet) = if workbook::is_workbook(bytes) {
            let (sheet, text) = findings.keep(workbook::read(name, bytes, options))?;
            (SourceFile { name: name.to_owned(), text }, Some(sheet))
        } else {
            options.keys.refuse(&["sheet"], &format!("{name}, which is text and not a workbook"));
            let hint = "in the spreadsheet, choose Save As and the type \"CSV UTF-8\" or .xlsx";
            (findings.keep(SourceFile::decode(name, bytes, hint))?, None)
        };
        Some(Self { file: Arc::new(file), sheet, texts: Arena::new() })
    }

    /// `of_numbers` is false for a roster, in which a space, a bar or a `#` is only text.
    pub fn delimiter(&self, of_numbers: bool) -> u8 {
        if self.sheet.is_some() { b',' } else { grid::delimiter(&self.file.text, of_numbers) }
    }

    /// The file and its sheet, as a remark names them.
    pub fn title(&self) -> String {
        match &self.sheet {
            Some(sheet) => format!("{}, sheet {}", self.file.name, quoted(sheet)),
            None => self.file.name.clone(),
        }
    }
}
