//! Reads the matrix that was found in a table.

use super::block::{Block, Flaw};
use super::cell::{is_word, size_of};
use super::decimal;
use super::options::{Table, Way};
use super::square::Square;
use crate::data::{Data, pairs};
use crate::read::data::{self, Row};
use crate::read::keys::Holds;
use crate::read::reader::Cell;
use crate::read::yaml::Fields;

/// The data, and an account of what was read.
pub fn read(
    table: &Table<'_>,
    fields: &Fields<'_>,
    mut block: Block<'_>,
) -> Option<(Data, String)> {
    let findings = table.reader.findings;
    if block.is_square {
        clear_crossed_diagonal(&mut block.rows);
    }
    if table.holds.is_none() && !matches!(block.flaw, Some(Flaw::Broken { .. })) {
        check_is_distances(table, &block)?;
    }
    if block.is_square {
        clear_zero_half(&mut block.rows);
    }
    let problems = findings.count();
    let Some(data) = validate(table, fields, &block) else {
        if table.holds.is_none() && findings.count() > problems && is_full(&block) {
            let message = "this table is read as distances, since it looks like a matrix";
            let advice = table.options.advice(&[as_points()]);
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

fn as_points() -> Way {
    Way::set("if each row is a point", "holds", "points")
}

/// Whether every cell is a number, as those of points must be.
fn is_full(block: &Block<'_>) -> bool {
    // A row or a column too many leaves cells empty that the table never had.
    let fits =
        |cell: &Cell<'_>| size_of(*cell).is_some() || block.flaw.is_some() && cell.is_blank();
    block.is_square && block.rows.iter().all(|row| row.cells.iter().all(fits))
}

/// Asks about a matrix that may hold something else.
fn check_is_distances(table: &Table<'_>, block: &Block<'_>) -> Option<()> {
    let mut ways = vec![Way::set("if the largest value is the closest", "holds", "similarities")];
    let as_distances = Way::set("if the smallest value is the closest", "holds", "distances");
    let square = Square::of(&block.rows);
    let question = if matches!(block.flaw, Some(Flaw::UnclearPairs)) {
        ways.insert(0, as_distances);
        ways.extend(block.is_part_only.then(as_points));
        "this table looks like a list of pairs, but does not show what its values are"
    } else if block.is_square && square.is_symmetric() && !square.has_zero_diagonal() {
        ways.extend(is_full(block).then(as_points));
        "this matrix is symmetric, but its diagonal is not zero, so it may hold similarities"
    } else if !block.is_square && has_top_edge(&block.rows) {
        ways.extend(block.labels.is_empty().then_some(as_distances));
        "this triangle has its largest value all along its diagonal, so it may hold similarities"
    } else {
        return Some(());
    };
    table.ask(block.at, question, &ways)
}

/// Whether the slanting edge of a triangle is one value that is above all others.
fn has_top_edge(rows: &[Row<'_>]) -> bool {
    let [first, .., last] = rows else { return false };
    let is_lower = first.cells.len() < last.cells.len();
    let edge =
        |row: &Row<'_>| size_of(*if is_lower { row.cells.last() } else { row.cells.first() }?);
    let top = edge(first);
    let others = || rows.iter().flat_map(|row| &row.cells).map(|&cell| size_of(cell));
    top > Some(0.0)
        && rows.iter().all(|row| edge(row) == top)
        && others().all(|value| value <= top)
        && others().any(|value| value < top)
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

fn validate(table: &Table<'_>, fields: &Fields<'_>, block: &Block<'_>) -> Option<Data> {
    if let Some(Flaw::Broken { at, message, hint }) = &block.flaw {
        return table.reader.fail(*at, message, *hint);
    }
    let reader = decimal::reader(table, &block.rows, |_, _| "this entry".to_owned())?;
    let holds = table.holds.unwrap_or(Holds::Distances);
    let kind = data::matrix_kind(fields, holds);
    let has_diagonal = holds == Holds::Similarities && has_top_edge(&block.rows);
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
