//! Reads a block: a matrix's own cells, without the titles, headings and labels around it.

use super::cell::{is_word, size_of};
use super::decimal;
use super::grid::Line;
use super::options::Table;
use super::square::Square;
use crate::data::{Data, pairs};
use crate::diagnostic::Diagnostic;
use crate::read::data::{self, Row};
use crate::read::keys::Holds;
use crate::read::limits::MAX_CELLS;
use crate::read::reader::Cell;

#[derive(Default)]
pub struct Block<'a> {
    /// A square, or a triangle whose rows hold only their values.
    pub rows: Vec<Row<'a>>,
    /// Empty if the table has none.
    pub labels: Vec<Cell<'a>>,
    pub at: usize,
    /// The table's lines that it takes up, with its header.
    pub line_count: usize,
    /// Whether the table has other columns of numbers, so that it could also be read as points.
    pub is_part_only: bool,
    /// The headings of columns that are neither labels nor entries.
    pub left_out: Vec<String>,
    /// Whether it is a list of pairs that does not show what its values are.
    pub is_unclear: bool,
    /// Why it cannot be read as the matrix that it looks like.
    pub flaw: Option<Diagnostic>,
}

impl<'a> Block<'a> {
    /// The block that `body` is, with a row for each label and no cells yet.
    pub fn new(header: Option<&Line<'_>>, body: &[Line<'_>], labels: Vec<Cell<'a>>) -> Self {
        let row = |&label: &Cell<'a>| Row { label: Some(label), cells: Vec::new(), at: label.at };
        let at = header.or(body.first()).map_or(0, |line| line.at);
        let line_count = usize::from(header.is_some()) + body.len();
        Self { rows: labels.iter().map(row).collect(), labels, at, line_count, ..Self::default() }
    }

    /// Cuts or pads every row to the number of rows, unless that is far past the limit on cells.
    pub fn squared(mut self) -> Option<Self> {
        let size = Some(self.rows.len()).filter(|size| size * size <= 3 * MAX_CELLS)?;
        for row in &mut self.rows {
            row.cells.resize(size, Cell { text: "", at: row.at });
        }
        Some(self)
    }

    fn is_square(&self) -> bool {
        self.rows.len() > 1 && self.rows.iter().all(|row| row.cells.len() == self.rows.len())
    }

    /// The way to read it as points, if every cell is a number as those of points must be.
    fn as_points(&self, table: &Table<'_>) -> Option<String> {
        // A row or a column too many leaves cells empty that the table never had.
        let fits =
            |cell: &Cell<'_>| size_of(*cell).is_some() || self.flaw.is_some() && cell.is_blank();
        let is_full = self.is_square() && self.rows.iter().all(|row| row.cells.iter().all(fits));
        let may_be_points = if self.is_unclear { self.is_part_only } else { is_full };
        may_be_points.then(|| table.options.way("if each row is a point", &[("holds", "points")]))
    }
}

/// The data, and an account of what was read.
pub fn read(table: &Table<'_>, mut block: Block<'_>) -> Option<(Data, String)> {
    let findings = table.reader.findings;
    if block.is_square() {
        clear_crossed_diagonal(&mut block.rows);
    }
    if table.holds.is_none() && block.flaw.is_none() {
        check_is_distances(table, &block)?;
    }
    if block.is_square() {
        clear_zero_half(&mut block.rows);
    }
    let problems = findings.count();
    let Some(data) = validate(table, &block) else {
        if table.holds.is_none() && findings.count() > problems {
            let message = "this table is read as distances, since it looks like a matrix";
            let advice = block.as_points(table)?;
            findings.explain(table.reader.place(block.at).error(message).hint(advice));
        }
        return None;
    };
    let kind = if data.is_similarity() { "similarities" } else { "distances" };
    let mut account = format!("{} observations; a matrix of {kind}", data.size());
    if !block.left_out.is_empty() {
        account += &format!("; left out {}", block.left_out.join(", "));
    }
    Some((data, account))
}

/// Asks about a matrix that may hold something else.
fn check_is_distances(table: &Table<'_>, block: &Block<'_>) -> Option<()> {
    let way = |purpose, holds| table.options.way(purpose, &[("holds", holds)]);
    let mut ways = vec![way("if the largest value is the closest", "similarities")];
    let as_distances = way("if the smallest value is the closest", "distances");
    let square = Square::of(&block.rows);
    let question = if block.is_unclear {
        ways.insert(0, as_distances);
        "this table looks like a list of pairs, but does not show what its values are"
    } else if block.is_square() && square.is_symmetric() && !square.has_zero_diagonal() {
        "this matrix is symmetric, but its diagonal is not zero, so it may hold similarities"
    } else if !block.is_square() && square.has_raised_diagonal() {
        ways.extend(block.labels.is_empty().then_some(as_distances));
        "this triangle has its largest value all along its diagonal, so it may hold similarities"
    } else {
        return Some(());
    };
    ways.extend(block.as_points(table));
    table.ask(block.at, question, &ways)
}

/// Books cross the diagonal out, with an `x` or the like in each of its cells.
fn clear_crossed_diagonal(rows: &mut [Row<'_>]) {
    let cross = rows[0].cells[0];
    if is_word(&cross) && rows.iter().enumerate().all(|(at, row)| row.cells[at].text == cross.text)
    {
        for (at, row) in rows.iter_mut().enumerate() {
            row.cells[at].text = "";
        }
    }
}

/// A spreadsheet's formula, and NumPy's `tril`, leave zeros in the half that they do not fill.
fn clear_zero_half(rows: &mut [Row<'_>]) {
    let Some(half) = Square::of(rows).zero_half().filter(|_| rows.len() > 2) else { return };
    let cells = pairs(rows.len()).map(|(a, b)| if half == 0 { (a, b) } else { (b, a) });
    let cells: Vec<(usize, usize)> = cells.collect();
    if cells.iter().all(|&(row, column)| size_of(rows[row].cells[column]) == Some(0.0)) {
        for (row, column) in cells {
            rows[row].cells[column].text = "";
        }
    }
}

fn validate(table: &Table<'_>, block: &Block<'_>) -> Option<Data> {
    if let Some(flaw) = &block.flaw {
        return table.reader.findings.keep(Err(flaw.clone()));
    }
    let reader = decimal::reader(table, &block.rows, |_, _| "this entry".to_owned())?;
    let (fields, holds) = (table.fields, table.holds.unwrap_or(Holds::Distances));
    let kind = data::matrix_kind(fields, holds);
    let has_diagonal =
        holds == Holds::Similarities && Square::of(&block.rows).has_raised_diagonal();
    let labels = match fields.names("labels") {
        Some(listed) if block.labels.is_empty() => Some(data::distinct(fields.reader, &listed)?),
        None if block.labels.is_empty() => has_diagonal.then(|| data::numbered(block.rows.len())),
        _ => {
            fields.refuse(&["labels"], "a table that has labels");
            Some(data::distinct(reader, &block.labels)?)
        }
    };
    data::matrix_of_rows(reader, &block.rows, labels, kind, block.at)
}
