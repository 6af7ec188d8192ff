//! What the user says about a table, and how to advise them to say more.
//!
//! The same options are keys of `data` in an exercise, and flags for a table on the command line.
//! A way is one answer to a question about a table: a line of advice with the options to set.

use std::fmt::Display;

use crate::read::keys::{Holds, TABLE, Takes};
use crate::read::reader::{Findings, Reader};
use crate::read::yaml::{Fields, Node, Value};

/// How to read a table that no exercise names. Each is the text of the flag of the same name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TableOptions {
    /// The column of labels, by heading or number, or `none`.
    pub label: Option<String>,
    /// The features, each a heading, a number or a range such as `2-5`.
    pub columns: Vec<String>,
    /// The observations, each a number or a range.
    pub rows: Vec<String>,
    /// Whether the first row holds headings: `true` or `false`.
    pub header: Option<String>,
    /// `point` or `comma`.
    pub decimal: Option<String>,
    /// `points`, `distances` or `similarities`.
    pub holds: Option<String>,
    /// A workbook's sheet, by name or number.
    pub sheet: Option<String>,
}

impl TableOptions {
    /// The flags as the map that would stand under `data`, so that one reader serves both.
    pub(crate) fn as_map(&self) -> Node<'_> {
        let given = [
            ("label", self.label.as_slice()),
            ("columns", &self.columns),
            ("rows", &self.rows),
            ("header", self.header.as_slice()),
            ("decimal", self.decimal.as_slice()),
            ("holds", self.holds.as_slice()),
            ("sheet", self.sheet.as_slice()),
        ];
        let node = |value| Node { at: 0, value };
        let text = |text| node(Value::Text(str::trim(text).into()));
        let mut entries = Vec::new();
        for (key, values) in given.into_iter().filter(|(_, values)| !values.is_empty()) {
            let list = node(Value::List(values.iter().map(|value| text(value)).collect()));
            entries.push((text(key), if is_list(key) { list } else { text(&values[0]) }));
        }
        node(Value::Map(entries))
    }
}

pub struct Options<'a> {
    pub keys: Fields<'a>,
    /// The path under `data`. Without one, the options are flags.
    pub path: Option<&'a str>,
}

impl<'a> Options<'a> {
    pub fn of_flags(map: &'a Node<'a>, findings: &'a Findings) -> Option<Self> {
        let keys = Fields::read(Reader::of_flags(findings), map, &[TABLE], ("the flags", ""))?;
        Some(Self { keys, path: None })
    }

    /// The flags to add, or the whole of `data` as it should stand. `purpose` opens the sentence,
    /// as in "to leave it out". A list has commas between its values.
    pub fn way(&self, purpose: impl Display, settings: &[(&str, &str)]) -> String {
        let Some(path) = self.path else {
            let flags: Vec<String> = settings.iter().map(|(key, value)| flag(key, value)).collect();
            return format!("{purpose}, add `{}`", flags.join(" "));
        };
        let mut entries = vec![entry("file", [path])];
        for key in TABLE.iter().map(|key| key.names[0]) {
            if key != "file" && settings.iter().all(|&(changed, _)| changed != key) {
                let one = || Some(vec![self.keys.cell(key)?]);
                let stated = if is_list(key) { self.keys.names(key) } else { one() };
                entries.extend(stated.map(|cells| entry(key, cells.iter().map(|cell| cell.text))));
            }
        }
        entries.extend(settings.iter().map(|(key, value)| entry(key, value.split(','))));
        format!("{purpose}, write `data: {{{}}}`", entries.join(", "))
    }
}

fn is_list(key: &str) -> bool {
    TABLE.iter().any(|known| known.names[0] == key && matches!(known.takes, Takes::List(_)))
}

fn is_bare(text: &str) -> bool {
    text.starts_with(char::is_alphanumeric)
        && text.chars().all(|c| c.is_alphanumeric() || "._-/".contains(c))
}

fn entry<'v>(key: &str, values: impl IntoIterator<Item = &'v str>) -> String {
    let in_yaml = |text: &str| match is_bare(text) {
        true => text.to_owned(),
        false => format!("'{}'", text.replace('\'', "''")),
    };
    let values = values.into_iter().map(in_yaml).collect::<Vec<_>>().join(", ");
    if is_list(key) { format!("{key}: [{values}]") } else { format!("{key}: {values}") }
}

/// Every shell, that of Windows too, takes double quotes around a name that `can_be_pasted`.
pub fn flag(key: &str, value: &str) -> String {
    let gap = if value.starts_with('-') { '=' } else { ' ' };
    let quote = if value.split(',').all(is_bare) { "" } else { "\"" };
    format!("--{key}{gap}{quote}{value}{quote}")
}

/// Whether a name survives a shell and a list. Advice calls any other by its number.
pub fn can_be_pasted(name: &str) -> bool {
    let is_special = |c: char| "\"`$\\!%,".contains(c) || c.is_whitespace() && c != ' ';
    (1..=40).contains(&name.len())
        && name.trim() == name
        && !name.contains(is_special)
        && !name.contains(char::is_control)
}

/// Positions from 0, as numbers and ranges from 1.
pub fn as_ranges(positions: &[usize]) -> String {
    let runs = positions.chunk_by(|before, after| before + 1 == *after);
    let range = |run: &[usize]| match run {
        [first, .., last] => format!("{}-{}", first + 1, last + 1),
        _ => (run[0] + 1).to_string(),
    };
    runs.map(range).collect::<Vec<_>>().join(",")
}

/// The positions from 0 that `3` or `2-5` stands for, if they are all below `count`.
pub fn parse_range(text: &str, count: usize) -> Option<std::ops::Range<usize>> {
    let (first, last) = text.split_once(['-', '–', ':']).unwrap_or((text, text));
    let (first, last): (usize, usize) = (first.trim().parse().ok()?, last.trim().parse().ok()?);
    (1 <= first && first <= last && last <= count).then(|| first - 1..last)
}

/// A table that is being read: its file, and what is known of it before its cells are looked at.
pub struct Table<'a> {
    pub reader: Reader<'a>,
    pub options: &'a Options<'a>,
    /// The keys that stand beside `data`.
    pub fields: &'a Fields<'a>,
    pub delimiter: u8,
    pub holds: Option<Holds>,
    pub has_header: Option<bool>,
    pub decimal_comma: Option<bool>,
}

impl Table<'_> {
    pub fn states(&self, key: &str) -> bool {
        self.options.keys.get(key).is_some()
    }

    /// Fails with a question about what stands at byte `at`.
    pub fn ask<T>(&self, at: usize, question: impl Into<String>, ways: &[String]) -> Option<T> {
        self.reader.fail(at, question, ways.join("\n"))
    }
}
