//! What the user says about a table, and how to advise them to say more.
//!
//! The same options are keys of `data` in an exercise, and flags for a table on the command line.
//! A way is one answer to a question about a table: the options to set, and what they will do.

use crate::diagnostic::Diagnostic;
use crate::read::keys::{DECIMAL_MARKS, FLAGS, HOLDS, Holds, TABLE, Takes};
use crate::read::names::{self, quoted};
use crate::read::place::Place;
use crate::read::reader::Reader;
use crate::read::yaml::Fields;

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

/// One value of an option, and where it was typed.
pub struct Value {
    pub text: String,
    pub place: Place,
}

pub struct Options {
    /// The path under `data`. Without one, the options are flags.
    path: Option<String>,
    stated: Vec<(&'static str, Vec<Value>)>,
}

/// An option, and the values to give it.
pub type Setting = (&'static str, Vec<String>);

pub struct Way {
    purpose: String,
    settings: Vec<Setting>,
}

impl Way {
    /// `purpose` opens a sentence, as in "to leave it out".
    pub fn new(purpose: impl Into<String>, settings: Vec<Setting>) -> Self {
        Self { purpose: purpose.into(), settings }
    }

    pub fn set(purpose: impl Into<String>, key: &'static str, value: &str) -> Self {
        Self::new(purpose, vec![(key, vec![value.to_owned()])])
    }
}

fn is_list(key: &str) -> bool {
    TABLE.iter().any(|known| known.names[0] == key && matches!(known.takes, Takes::List(_)))
}

impl Options {
    pub fn of_keys(keys: &Fields<'_>, path: &str) -> Self {
        let mut stated = Vec::new();
        for key in TABLE.iter().map(|key| key.names[0]).filter(|&key| key != "file") {
            let cells =
                if is_list(key) { keys.names(key) } else { keys.cell(key).map(|c| vec![c]) };
            let Some(cells) = cells else { continue };
            let values = cells.iter().map(|cell| Value {
                text: cell.text.to_owned(),
                place: keys.reader.place(cell.at),
            });
            stated.push((key, values.collect()));
        }
        Self { path: Some(path.to_owned()), stated }
    }

    pub fn of_flags(flags: &TableOptions) -> Self {
        let given = [
            ("label", flags.label.as_slice()),
            ("columns", &flags.columns),
            ("rows", &flags.rows),
            ("header", flags.header.as_slice()),
            ("decimal", flags.decimal.as_slice()),
            ("holds", flags.holds.as_slice()),
            ("sheet", flags.sheet.as_slice()),
        ];
        let value = |text: &String| Value { text: text.trim().to_owned(), place: Place::default() };
        let stated = given.into_iter().filter(|(_, texts)| !texts.is_empty());
        let stated = stated.map(|(key, texts)| (key, texts.iter().map(value).collect()));
        Self { path: None, stated: stated.collect() }
    }

    pub fn list(&self, key: &str) -> Option<&[Value]> {
        self.stated.iter().find(|(stated, _)| *stated == key).map(|(_, values)| &values[..])
    }

    pub fn one(&self, key: &str) -> Option<&Value> {
        self.list(key)?.first()
    }

    /// An option's name as the user types it.
    pub fn spelling(&self, key: &str) -> String {
        if self.path.is_some() { format!("`{key}`") } else { format!("`--{key}`") }
    }

    /// Refuses an option that is stated although it would have no effect.
    pub fn refuse(&self, key: &str, with: &str) -> Result<(), Diagnostic> {
        let Some(value) = self.one(key) else { return Ok(()) };
        let message = format!("{} does not apply to {with}", self.spelling(key));
        Err(value.place.error(message).hint("remove it"))
    }

    fn choice<T: Copy>(
        &self,
        key: &str,
        choices: &[(&[&'static str], T)],
    ) -> Result<Option<T>, Diagnostic> {
        let Some(Value { text, place }) = self.one(key) else { return Ok(None) };
        names::find(text, choices.iter().copied()).map(Some).ok_or_else(|| {
            let hint = names::suggest(text, choices.iter().map(|&(names, _)| names));
            place.error(format!("unknown {} value {}", self.spelling(key), quoted(text))).hint(hint)
        })
    }

    /// A line for each way: the flags to add, or the whole of `data` as it should stand.
    pub fn advice(&self, ways: &[Way]) -> String {
        let line = |Way { purpose, settings }: &Way| match &self.path {
            Some(path) => format!("{purpose}, write `{}`", self.as_data(path, settings)),
            None => format!("{purpose}, add `{}`", as_flags(settings)),
        };
        ways.iter().map(line).collect::<Vec<_>>().join("\n")
    }

    fn as_data(&self, path: &str, settings: &[Setting]) -> String {
        let mut all: Vec<Setting> = vec![("file", vec![path.to_owned()])];
        for (key, values) in &self.stated {
            if settings.iter().all(|(changed, _)| changed != key) {
                all.push((key, values.iter().map(|value| value.text.clone()).collect()));
            }
        }
        let entries = all.iter().chain(settings).map(|(key, values)| {
            let values = values.iter().map(|text| in_yaml(text)).collect::<Vec<_>>().join(", ");
            if is_list(key) { format!("{key}: [{values}]") } else { format!("{key}: {values}") }
        });
        format!("data: {{{}}}", entries.collect::<Vec<_>>().join(", "))
    }
}

fn as_flags(settings: &[Setting]) -> String {
    let flags = settings.iter().map(|(key, values)| {
        let value = values.join(",");
        format!("--{key}{}{}", if value.starts_with('-') { '=' } else { ' ' }, in_shell(&value))
    });
    flags.collect::<Vec<_>>().join(" ")
}

fn is_bare(text: &str) -> bool {
    text.starts_with(char::is_alphanumeric)
        && text.chars().all(|c| c.is_alphanumeric() || "._-/".contains(c))
}

fn in_yaml(text: &str) -> String {
    if is_bare(text) { text.to_owned() } else { format!("'{}'", text.replace('\'', "''")) }
}

/// Every shell, that of Windows too, takes double quotes around a name that `can_be_pasted`.
fn in_shell(text: &str) -> String {
    if text.split(',').all(is_bare) { text.to_owned() } else { format!("\"{text}\"") }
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
pub fn as_ranges(positions: &[usize]) -> Vec<String> {
    let runs = positions.chunk_by(|before, after| before + 1 == *after);
    let range = |run: &[usize]| match run {
        [first, .., last] => format!("{}-{}", first + 1, last + 1),
        _ => (run[0] + 1).to_string(),
    };
    runs.map(range).collect()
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
    pub options: &'a Options,
    pub delimiter: u8,
    pub holds: Option<Holds>,
    pub has_header: Option<bool>,
    pub decimal_comma: Option<bool>,
}

impl<'a> Table<'a> {
    pub fn new(reader: Reader<'a>, options: &'a Options, delimiter: u8) -> Option<Self> {
        let findings = reader.findings;
        let holds = findings.keep(options.choice("holds", &HOLDS));
        let has_header = findings.keep(options.choice("header", &FLAGS));
        let decimal_comma = findings.keep(options.choice("decimal", &DECIMAL_MARKS))?;
        Some(Self {
            reader,
            options,
            delimiter,
            holds: holds?,
            has_header: has_header?,
            decimal_comma,
        })
    }

    /// Fails with a question about what stands at byte `at`.
    pub fn ask<T>(&self, at: usize, question: impl Into<String>, ways: &[Way]) -> Option<T> {
        self.reader.fail(at, question, self.options.advice(ways))
    }

    /// Fails at one of the options' values.
    pub fn reject<T>(&self, value: &Value, message: String, hint: impl Into<String>) -> Option<T> {
        self.reader.findings.keep(Err(value.place.error(message).hint(hint)))
    }
}
