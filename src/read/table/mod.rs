//! Tables as spreadsheets, R and pandas save them, to validated data or a roster.
//!
//! A table is read in steps, each in a file of its own:
//!
//! 1. `file` turns bytes into text, and `grid` turns that into lines of cells.
//! 2. `margins` sets aside comments and footnotes.
//! 3. `shape` decides, once, whether the lines hold a matrix. If not, they hold points.
//! 4. `points` or `matrix` hands the numerals to the validation that typed data also pass.
//!
//! Where a table can be read in two ways, a step asks: it fails with the `options` that settle
//! each way, spelt so that they can be pasted. What was read and left out goes into a remark.

mod by_name;
mod cell;
mod choice;
mod columns;
mod decimal;
mod file;
mod gradebook;
mod grid;
mod header;
mod margins;
mod matrix;
mod options;
mod pair_list;
mod points;
mod roles;
mod roster;
mod shape;
mod spaced;
mod square;
mod totals;
mod words;
mod workbook;

pub use file::is_table;
#[cfg(feature = "cli")]
pub use file::is_yaml;
pub use options::TableOptions;
pub use roster::{Roster, RosterOptions, Student, read_roster};

use std::sync::Arc;

use super::file::ReadData;
use super::keys::{DECIMAL_MARKS, HOLDS, TABLE};
use super::limits::MAX_OBSERVATIONS;
use super::names::{counted, quoted};
use super::place::SourceFile;
use super::reader::{Findings, Reader};
use super::yaml::{Fields, Node};
use crate::data::Data;
use file::Saved;
use grid::Line;
use options::{Options, Table};

/// Reads the table that `node`, the value of the key `data`, names.
pub fn read_named(fields: &Fields<'_>, node: &Node<'_>, read_data: ReadData<'_>) -> Option<Data> {
    let reader = fields.reader;
    let is_option = |key: &Node<'_>| {
        TABLE.iter().any(|known| key.as_cell().is_some_and(|key| known.is_named(key.text)))
    };
    let (keys, path) = match (node.as_cell(), node.as_map()) {
        (Some(path), _) if !path.text.trim().contains('\n') => {
            (Fields::none(reader, node.at), path)
        }
        (_, Some(entries)) if entries.iter().any(|(key, _)| is_option(key)) => {
            let keys = Fields::read(reader, node, &[TABLE], ("`data`", "data: {file: iris.csv}"))?;
            if keys.get("file").is_none() {
                return keys.lacks(&["file"], "`data` names no file", "add `file: NAME.csv`");
            }
            let path = keys.cell("file")?;
            (keys, path)
        }
        _ => {
            let hint = "write `data: NAME.csv`, or put numbers under `points` or `distances`";
            return reader.fail(fields.key_at("data"), "`data` must name a table's file", hint);
        }
    };
    // Past the limit, further tables are not even opened.
    reader.spend_cells(path.at, 0)?;
    let found = match read_data(path.text.trim()) {
        Ok(found) => found,
        Err(cause) => {
            let path_text = quoted(path.text);
            let hint = format!("make {path_text} the path of a table, from the exercise's folder");
            return reader.fail(path.at, cause, hint);
        }
    };
    let options = Options { keys, path: Some(path.text.trim()) };
    read(&Saved::open(&found.name, &found.bytes, &options)?, &options, fields)
}

/// Reads a table that no exercise names, and gives its text too.
pub fn read_bare(
    name: &str,
    bytes: &[u8],
    flags: &TableOptions,
    findings: &Findings,
) -> Option<(Data, Arc<SourceFile>)> {
    let flags = flags.as_map();
    let options = Options::of_flags(&flags, findings)?;
    let saved = Saved::open(name, bytes, &options)?;
    let no_keys = Fields::none(Reader::new(&saved.file, findings), 0);
    Some((read(&saved, &options, &no_keys)?, saved.file))
}

fn read(saved: &Saved, options: &Options<'_>, fields: &Fields<'_>) -> Option<Data> {
    let (reader, keys) = (Reader::new(&saved.file, fields.reader.findings), &options.keys);
    let problems = reader.findings.count();
    let table = Table {
        reader,
        options,
        fields,
        delimiter: saved.delimiter(true),
        holds: keys.choice("holds", &HOLDS),
        has_header: keys.flag("header"),
        decimal_comma: keys.choice("decimal", &DECIMAL_MARKS),
    };
    if reader.findings.count() > problems {
        return None;
    }
    let mut lines =
        grid::lines(reader, &saved.texts, table.delimiter, MAX_OBSERVATIONS, "observations")?;
    let line_count = margins::trim(&table, &mut lines) + lines.len();
    check_has_numbers(reader, &lines)?;
    let (lines_used, (data, account)) = match shape::matrix_in(&table, &lines) {
        Some(block) => {
            keys.refuse(&["columns", "rows", "classes"], "a matrix");
            (block.line_count, matrix::read(&table, block)?)
        }
        None => {
            let (header, body) = header::split(&table, lines)?;
            let count = usize::from(header.is_some()) + body.len();
            (count, points::read(&table, header.as_deref(), body)?)
        }
    };
    let skipped = match line_count - lines_used {
        0 => String::new(),
        count => format!("; {} of titles or notes skipped", counted(count, "line")),
    };
    reader.findings.remark(format!("read {}: {account}{skipped}", saved.title()));
    Some(data)
}

fn check_has_numbers(reader: Reader<'_>, lines: &[Line<'_>]) -> Option<()> {
    const HINT: &str = "give one observation to a row, with commas, semicolons, tabs or spaces \
        between the cells, and write truth values as TRUE and FALSE";
    match lines.last() {
        _ if lines.iter().any(Line::has_numbers) => Some(()),
        Some(last) => reader.fail(last.at, "this table holds no numbers", HINT),
        None => reader.fail(0, "this table is empty", HINT),
    }
}
