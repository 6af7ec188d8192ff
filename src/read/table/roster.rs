//! A class list, typed by hand or exported from a gradebook.
//!
//! A student's id seeds their paper, so it is kept exactly as typed, and never depends on who else
//! is listed: it is the first filled cell of their row among the columns that can hold an id.

use rustc_hash::FxHashMap;

use super::file::Saved;
use super::gradebook::Layout;
use super::grid::{self, Line};
use super::options::{Options, TableOptions};
use super::words::named_summary;
use crate::diagnostic::Diagnostics;
use crate::read::limits::MAX_VARIANTS;
use crate::read::names::{self, counted, folded, quoted, some_of};
use crate::read::place::Place;
use crate::read::reader::{Cell, Findings, Reader};

/// One row of a roster. Its text is plain, and may hold anything but control characters.
#[derive(Clone, Debug)]
pub struct Student {
    /// As typed. It differs from every other by more than its case.
    pub id: String,
    /// The name to print on the paper.
    pub name: Option<String>,
    pub(crate) place: Place,
}

/// A class list that has been read.
#[derive(Clone, Debug)]
pub struct Roster {
    /// At least one, in the order of their rows.
    pub students: Vec<Student>,
    /// Lines for the user: what was read and left out, and any warning.
    pub remarks: Vec<String>,
}

/// Where to look in a roster. Each is the text of the flag of the same name.
#[derive(Clone, Debug, Default)]
pub struct RosterOptions {
    /// The column of ids, by heading or number.
    pub id_column: Option<String>,
    /// The column of names, or several with commas between them.
    pub name_column: Option<String>,
    /// A workbook's sheet, by name or number.
    pub sheet: Option<String>,
}

/// Reads the roster in `bytes`, the contents of the file `name`.
pub fn read_roster(
    name: &str,
    bytes: &[u8],
    options: &RosterOptions,
) -> Result<Roster, Diagnostics> {
    let findings = Findings::default();
    let roster = read(name, bytes, options, &findings);
    findings.finish(roster)
}

fn read(name: &str, bytes: &[u8], options: &RosterOptions, findings: &Findings) -> Option<Roster> {
    let flags = TableOptions { sheet: options.sheet.clone(), ..TableOptions::default() };
    let saved = Saved::open(name, bytes, &Options::of_flags(&flags.as_map(), findings)?)?;
    let reader = Reader::new(&saved.file, findings);
    let lines =
        grid::lines(reader, &saved.texts, saved.delimiter(false), MAX_VARIANTS, "students")?;
    let layout =
        Layout::find(reader, &lines, options.id_column.as_deref(), options.name_column.as_deref())?;
    let (rows, extra) = layout.part_rows();
    let Some(last) = rows.last() else {
        let hint = "add one row for each, under the headings";
        return reader.fail(layout.header.at, "this roster has no students", hint);
    };
    if rows.len() > MAX_VARIANTS {
        let message = format!("this table has more students than the limit of {MAX_VARIANTS}");
        return reader.fail(last.at, message, "split it into several rosters");
    }
    let ids: Vec<&str> = rows.iter().map(|line| layout.id(line).1.text).collect();
    if let Some(row) = named_summary(&ids) {
        let message = format!("the row {} looks like a total, not a student", quoted(ids[row]));
        return reader.fail(rows[row].at, message, "delete such rows");
    }
    let mut seen = FxHashMap::default();
    let students = reader.all(rows.iter().map(|line| student(reader, &layout, line, &mut seen)))?;
    let mut remarks = vec![format!("read {}: {}", saved.title(), account(&layout, &rows, &extra))];
    if students.iter().all(|student| student.name.is_none()) {
        remarks.push(format!(
            "warning: {} yields no names, so the papers will have only ids; if a column holds \
             names, give it with `--name-column`",
            saved.file.name
        ));
    }
    Some(Roster { students, remarks })
}

fn student(
    reader: Reader<'_>,
    layout: &Layout<'_, '_>,
    line: &Line<'_>,
    seen: &mut FxHashMap<String, String>,
) -> Option<Student> {
    let headings = layout.header.cells.len();
    // Past an empty column, more cells are a side note.
    if let Some(extra) = line.cells.get(headings).filter(|cell| !cell.text.is_empty()) {
        let hint =
            "put a name that holds a comma in double quotes, and give every column a heading";
        return reader.fail(extra.at, "this row has more cells than the header", hint);
    }
    let (_, cell) = layout.id(line);
    let id = new_id(reader, cell, seen)?;
    let parts = reader.all(layout.names.iter().map(|&at| spaced_plainly(reader, line.cell(at))))?;
    let name = Some(parts.join(" ").trim().to_owned()).filter(|name| !name.is_empty());
    Some(Student { id, name, place: reader.place(cell.at) })
}

fn account(layout: &Layout<'_, '_>, rows: &[&Line<'_>], extra: &[&Line<'_>]) -> String {
    let mut sources = Vec::new();
    for &column in &layout.ids {
        match rows.iter().filter(|line| layout.id(line).0 == column).count() {
            0 => {}
            count if count == rows.len() => sources.push(layout.columns.names(&[column])),
            count => sources.push(format!("{} ({count})", layout.columns.names(&[column]))),
        }
    }
    let mut parts =
        vec![counted(rows.len(), "student"), format!("ids from {}", sources.join(" and "))];
    if !layout.names.is_empty() {
        let names: Vec<String> =
            layout.names.iter().map(|&column| layout.columns.names(&[column])).collect();
        parts.push(format!("names from {}", names.join(" and ")));
    }
    if !extra.is_empty() {
        let firsts = extra.iter().filter_map(|line| line.cells.iter().find(|c| !c.text.is_empty()));
        let firsts = some_of(firsts.map(|cell| cell.text));
        parts.push(format!("{} left out: {firsts}", counted(extra.len(), "row")));
    }
    parts.join("; ")
}

/// A cell's text with the no-break spaces of a web page as plain ones, since an id seeds a paper.
fn spaced_plainly(reader: Reader<'_>, cell: Cell<'_>) -> Option<String> {
    Some(reader.plain_text(cell)?.replace('\u{a0}', " "))
}

/// An id that is not among those `seen`, which maps each in lower case to how it was typed.
fn new_id(
    reader: Reader<'_>,
    cell: Cell<'_>,
    seen: &mut FxHashMap<String, String>,
) -> Option<String> {
    let id = spaced_plainly(reader, cell)?;
    if id.is_empty() {
        return reader.fail(cell.at, "this row has no id", "fill it in, or delete the row");
    }
    let is_numeral = id.replace(',', ".").parse::<f64>().is_ok();
    if is_numeral && (id.contains("E+") || id.ends_with(".0")) {
        let change = if id.contains('E') {
            "a long number that a spreadsheet has rounded"
        } else {
            "a whole number that was saved as a decimal"
        };
        let message = format!("the id {} is {change}", quoted(&id));
        let hint = "format the column as text, and export the roster again";
        return reader.fail(cell.at, message, hint);
    }
    let message = match seen.insert(folded(&id), id.clone()) {
        None => return Some(id),
        Some(earlier) if names::composed(&earlier) == names::composed(&id) => {
            format!("the id {} is used twice", quoted(&id))
        }
        Some(earlier) => format!(
            "the ids {} and {} differ only by case, so their files would clash",
            quoted(&earlier),
            quoted(&id)
        ),
    };
    reader.fail(cell.at, message, "give every student an id of their own")
}
