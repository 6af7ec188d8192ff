//! Where a roster has its ids and names, and which of its rows are no students.

use super::cell::whole_number;
use super::columns::Columns;
use super::grid::{Line, MAX_ROWS_ABOVE};
use super::options::flag;
use crate::read::names::{self, folded, quoted};
use crate::read::reader::{Cell, Reader};

// Headings, the most wanted first.
const IDS: &[&str] = &["id", "student id", "student number", "id number"];
/// Brightspace puts `#` before these values, so that a spreadsheet keeps them as text.
const OTHER_IDS: &[&str] =
    &["org defined id", "sis user id", "username", "sis login id", "login id", "user id"];
const FULL_NAMES: &[&str] = &["name", "full name", "student name", "student"];
const FIRST_NAMES: &[&str] = &["first name", "given name", "forename", "first"];
const LAST_NAMES: &[&str] = &["last name", "surname", "family name", "last"];

pub struct Layout<'l, 'a> {
    pub header: &'l Line<'a>,
    pub columns: Columns<'l, 'a>,
    /// The columns that can hold an id, the most wanted first.
    pub ids: Vec<usize>,
    /// The columns that make up a name, in the order they are spoken.
    pub names: Vec<usize>,
}

fn headed(header: &Line<'_>, headings: &[&str]) -> impl Iterator<Item = usize> {
    let is_named = |cell: &Cell<'_>, heading| names::same(cell.text, heading);
    headings.iter().filter_map(move |h| header.cells.iter().position(|cell| is_named(cell, h)))
}

fn is_address(cell: &Cell<'_>) -> bool {
    let parts = cell.text.split_once('@').filter(|_| !cell.text.contains(' '));
    parts.is_some_and(|(user, host)| !user.is_empty() && host.contains('.'))
}

impl<'l, 'a> Layout<'l, 'a> {
    pub fn find(
        reader: Reader<'_>,
        lines: &'l [Line<'a>],
        id_column: Option<&str>,
        name_column: Option<&str>,
    ) -> Option<Self> {
        let Some(row) = header_row(lines, id_column) else {
            let message = match lines.is_empty() {
                true => "this roster is empty",
                false => "this roster has no row of headings",
            };
            return reader.fail(0, message, "start it with a row such as `id,name`");
        };
        let (header, body) = (&lines[row], &lines[row + 1..]);
        let columns = Columns::new(Some(&header.cells), body);
        let mut layout = Self { header, columns, ids: Vec::new(), names: Vec::new() };
        layout.ids = match id_column {
            Some(name) => vec![layout.named(reader, name)?],
            None => layout.usual_ids(),
        };
        layout.names = match name_column {
            Some(name) if !layout.columns.find(name).is_empty() => {
                vec![layout.named(reader, name)?]
            }
            Some(list) => reader.all(list.split(',').map(|name| layout.named(reader, name)))?,
            None => layout.usual_names(),
        };
        if layout.ids.is_empty() {
            return reader.fail(header.at, "this roster has no column `id`", layout.advice());
        }
        Some(layout)
    }

    /// An id, then a username, then an e-mail address, which shows itself in any language.
    fn usual_ids(&self) -> Vec<usize> {
        let mut ids: Vec<usize> =
            headed(self.header, IDS).chain(headed(self.header, OTHER_IDS)).collect();
        let address =
            self.columns.body.iter().find_map(|line| line.cells.iter().position(is_address));
        ids.extend(address.filter(|column| !ids.contains(column)));
        ids
    }

    fn usual_names(&self) -> Vec<usize> {
        match [FULL_NAMES, FIRST_NAMES, LAST_NAMES].map(|names| headed(self.header, names).next()) {
            [_, Some(first), Some(last)]
            | [Some(first), None, Some(last)]
            | [Some(last), Some(first), None] => vec![first, last],
            columns => columns.into_iter().flatten().collect(),
        }
    }

    fn named(&self, reader: Reader<'_>, name: &str) -> Option<usize> {
        self.columns.find(name.trim()).first().copied().or_else(|| {
            let hint = names::suggest_own(name, self.header.cells.iter().map(|cell| cell.text));
            reader.fail(self.header.at, format!("this roster has no column {}", quoted(name)), hint)
        })
    }

    /// The flag for each of the first columns that give every student a value of their own.
    fn advice(&self) -> String {
        let way = |column: usize| {
            let flag = flag("id-column", &self.columns.key(column));
            format!("if {} heads the ids, add `{flag}`", self.columns.names(&[column]))
        };
        let fitting = (0..self.header.cells.len().min(8)).filter(|&at| self.columns.can_label(at));
        let ways: Vec<String> = fitting.map(way).collect();
        // Taking a student for the header would lose their paper.
        if ways.is_empty() || self.header.cells.iter().any(|&cell| whole_number(cell).is_some()) {
            return "give it a row of headings such as `id,name`".to_owned();
        }
        ways.join("\n")
    }

    /// A row's id, which is empty if it has none, and the column that it is from.
    pub fn id(&self, line: &Line<'a>) -> (usize, Cell<'a>) {
        let is_plain_id =
            |column| IDS.iter().any(|id| names::same(self.header.cell(column).text, id));
        for &column in &self.ids {
            let cell = line.cell(column);
            let cell = match cell.text.strip_prefix('#') {
                Some(bare) if !is_plain_id(column) => cell.part(bare),
                _ => cell,
            };
            if !cell.text.is_empty() {
                return (column, cell);
            }
        }
        (self.ids[0], Cell { text: "", ..line.cell(self.ids[0]) })
    }

    /// The students' rows, and the rows that a gradebook adds above and below them.
    pub fn part_rows(&self) -> (Vec<&'l Line<'a>>, Vec<&'l Line<'a>>) {
        let body = self.columns.body;
        let has_id = |line: &Line<'a>| !self.id(line).1.text.is_empty();
        let first = body.iter().position(has_id).unwrap_or(0);
        let end = body.iter().rposition(has_id).map_or(body.len(), |last| last + 1);
        let (above, below) = (&body[..first], &body[end..]);
        let is_canvas = above.iter().any(is_points_possible);
        let (mut students, mut extra) = (Vec::new(), Vec::new());
        let (skips_above, skips_below) = (self.are_no_people(above), self.are_no_people(below));
        for (row, line) in body.iter().enumerate() {
            let is_last = row + 1 == end;
            if row < first && skips_above
                || row >= end && skips_below
                || is_canvas && is_last && self.is_canvas_test_student(line)
                || self.is_blackboard_preview(line)
            {
                extra.push(line);
            } else {
                students.push(line);
            }
        }
        (students, extra)
    }

    /// Whether rows without an id hold dates, points, averages or notes. A student who only lacks
    /// an id has a whole name, and must not lose their paper unnoticed.
    fn are_no_people(&self, lines: &[Line<'_>]) -> bool {
        let name_parts = |line: &Line<'_>| {
            self.names.iter().filter(|&&column| !line.cell(column).text.is_empty()).count()
        };
        let last_id = self.ids.iter().copied().max().unwrap_or(0);
        let is_note = |line: &Line<'_>| line.is_text() && line.after_gap;
        let is_nameless = |line: &Line<'_>| match self.names.len() {
            // Under headings that are not known, the names stand left of the id or the address.
            0 => {
                (0..last_id).any(|at| !self.ids.contains(&at) && line.cell(at).text.is_empty())
                    || is_note(line)
            }
            parts => name_parts(line) < parts || is_note(line) && line.cells[0].text.contains(':'),
        };
        lines.iter().all(|line| is_nameless(line) || is_points_possible(line))
            && lines.iter().any(|line| line.filled() > name_parts(line) || is_note(line))
    }

    /// Canvas lists the account behind its Student View last.
    fn is_canvas_test_student(&self, line: &Line<'_>) -> bool {
        let name: String = self.names.iter().map(|&column| line.cell(column).text).collect();
        names::same(&name, "Student, Test") || names::same(&name, "Test Student")
    }

    /// Blackboard lists the account behind its Student Preview, which has a username and no id.
    fn is_blackboard_preview(&self, line: &Line<'a>) -> bool {
        let (column, id) = self.id(line);
        id.text.ends_with("_previewuser") && names::same(self.header.cell(column).text, "username")
    }
}

fn is_points_possible(line: &Line<'_>) -> bool {
    line.cells.iter().any(|cell| names::same(cell.text, "Points Possible"))
}

/// Of the first rows, the fullest that has a heading for ids, or else the fullest above any address.
fn header_row(lines: &[Line<'_>], id_column: Option<&str>) -> Option<usize> {
    let top = &lines[..lines.len().min(MAX_ROWS_ABOVE)];
    let fullest = |top: &[Line<'_>], fits: &dyn Fn(&Line<'_>) -> bool| {
        (0..top.len()).rev().filter(|&row| fits(&top[row])).max_by_key(|&row| top[row].filled())
    };
    let stated = id_column.map(|name| folded(name.trim()));
    let above_addresses = top.iter().take_while(|line| !line.cells.iter().any(is_address)).count();
    fullest(top, &|line| line.cells.iter().any(|cell| Some(folded(cell.text)) == stated))
        .or_else(|| fullest(top, &|line| headed(line, IDS).next().is_some()))
        .or_else(|| fullest(top, &|line| headed(line, OTHER_IDS).next().is_some()))
        .or_else(|| fullest(&top[..above_addresses], &|_| true))
}
