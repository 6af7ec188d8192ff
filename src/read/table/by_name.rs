//! Finds a matrix by its headings, which repeat its rows' labels in any order.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::cell::{is_counting, is_word};
use super::grid::Line;
use super::matrix::Block;
use super::options::Table;
use super::square::Square;
use crate::read::names::{self, quoted};
use crate::read::reader::Cell;

/// `lines` start with the header.
pub fn find<'a>(table: &Table<'_>, lines: &[Line<'a>]) -> Option<Block<'a>> {
    labelled(table, lines).or_else(|| labelled(table, &labels_first(lines)?))
}

/// A square table that has its labels on the right, with them moved to the left.
fn labels_first<'a>(lines: &[Line<'a>]) -> Option<Vec<Line<'a>>> {
    let last = lines.len() - 1;
    let ends_in_label =
        |line: &Line<'_>| line.cells.len() == last + 1 && is_word(&line.cells[last]);
    let moved = |line: &Line<'a>| Line {
        cells: std::iter::once(last).chain(0..last).map(|column| line.cell(column)).collect(),
        ..*line
    };
    let fits = last > 1 && lines[0].cells.len() >= last && lines[1..].iter().all(ends_in_label);
    fits.then(|| lines.iter().map(moved).collect())
}

/// The labels are on the left. Either they or the headings may lack the first or the last.
fn labelled<'a>(table: &Table<'_>, lines: &[Line<'a>]) -> Option<Block<'a>> {
    let (header, body) = lines.split_first()?;
    // A row of units has neither a label nor a number.
    let has_units = !body.first()?.has_numbers() && body[0].cells[0].text.is_empty();
    let body = &body[usize::from(has_units)..];
    let headings = headings_over(header, body)?;
    let mut labels: Vec<Cell<'a>> = body.iter().map(|line| line.cells[0]).collect();
    let matches = matching_rows(headings, &labels);
    let is_full = body.iter().all(|line| line.filled() > headings.len());
    let matched = matches.iter().flatten().count();
    let is_ragged = body.windows(2).any(|pair| pair[0].filled() != pair[1].filled());
    if matched < if is_ragged { 1 } else { 2 } || matched + 1 < body.len().max(headings.len()) {
        return None;
    }
    // The one heading without a row is the first observation of a lower triangle, or else the last.
    let unmatched = matches.iter().position(Option::is_none);
    if unmatched.is_some_and(|at| headings.len() == body.len() && !matches.contains(&Some(at))) {
        return None;
    }
    let first_row = usize::from(unmatched == Some(0));
    let extra_row = if unmatched == Some(0) { 0 } else { labels.len() };
    if let Some(column) = unmatched {
        labels.insert(extra_row, headings[column]);
    }
    let columns: Vec<usize> =
        matches.iter().map(|row| row.map_or(extra_row, |row| row + first_row)).collect();
    let mut block = Block::new(Some(header), body, labels).squared()?;
    for (row, line) in block.rows[first_row..].iter_mut().zip(body) {
        for (&column, &cell) in columns.iter().zip(&line.cells[1..]) {
            row.cells[column] = cell;
        }
    }
    // pandas numbers the rows and the columns of points too, and points A and B may have an a and a b.
    let is_repeated = |(heading, &row): (&Cell<'_>, &usize)| heading.text == block.labels[row].text;
    let may_be_chance =
        is_counting(headings.iter().copied()) || !headings.iter().zip(&columns).any(is_repeated);
    if may_be_chance
        && is_full
        && table.holds.is_none()
        && !Square::of(&block.rows).is_like_matrix()
    {
        return None;
    }
    if let Some((cell, fault, hint)) = misfit(body, headings, &columns, &block.labels, unmatched) {
        let message = format!("{} {fault}", quoted(cell.text));
        block.flaw = Some(table.reader.place(cell.at).error(message).hint(hint));
    }
    Some(block)
}

/// The cells of a header that stand over a matrix's entries, if there are about as many as rows.
fn headings_over<'l, 'a>(header: &'l Line<'a>, body: &[Line<'a>]) -> Option<&'l [Cell<'a>]> {
    let corner = header.cells[0].text;
    let is_short = body.iter().map(|line| line.cells.len()).max()? > header.cells.len();
    let has_corner = corner.is_empty() || !is_short && corner != body[0].cells[0].text;
    let headings = &header.cells[usize::from(has_corner)..];
    // The first row of any symmetric matrix repeats its first column.
    let is_values = !corner.is_empty() && !header.cells.iter().any(is_word);
    let is_numbered =
        is_short && headings.len() == body.len() && is_counting(headings.iter().copied());
    (headings.len().abs_diff(body.len()) <= 1 && (!is_values || is_numbered)).then_some(headings)
}

/// For each heading, the row that has it as its label.
fn matching_rows(headings: &[Cell<'_>], labels: &[Cell<'_>]) -> Vec<Option<usize>> {
    let labels: Vec<Cow<'_, str>> = labels.iter().map(|cell| names::composed(cell.text)).collect();
    let exact: FxHashMap<&str, usize> = labels.iter().map(AsRef::as_ref).zip(0..).collect();
    let mut matches = Vec::new();
    for (column, heading) in headings.iter().enumerate() {
        let heading = names::composed(heading.text);
        // R and spreadsheets change the case and the punctuation of headings.
        let is_alike = |&row: &usize| labels.get(row).is_some_and(|own| names::same(own, &heading));
        let mut near = [column, column + 1, column.wrapping_sub(1)].into_iter();
        matches.push(exact.get(&*heading).copied().or_else(|| near.find(is_alike)));
    }
    matches
}

/// A cell too many, its fault and a hint. `columns` has the observation of each heading.
fn misfit<'a>(
    body: &[Line<'a>],
    headings: &[Cell<'a>],
    columns: &[usize],
    labels: &[Cell<'a>],
    unmatched: Option<usize>,
) -> Option<(Cell<'a>, &'static str, &'static str)> {
    let mut has_column = vec![false; labels.len()];
    for (&column, &heading) in columns.iter().zip(headings) {
        if std::mem::replace(&mut has_column[column], true) {
            return Some((
                heading,
                "is used twice as a heading",
                "rename or delete one of the two",
            ));
        }
    }
    if let Some(&extra) = body.iter().find_map(|line| line.cells.get(headings.len() + 1)) {
        let hint = "remove it; where commas separate cells, write decimals with a point";
        return Some((extra, "stands past the last column of the matrix", hint));
    }
    // Only a triangle may lack a row or a column, so in a full table the odd one is a stranger.
    let is_full = |line: &Line<'_>| (1..=headings.len()).all(|at| !line.cell(at).is_missing());
    let without_column = has_column.iter().position(|has| !has).map(|row| labels[row]);
    let stranger = unmatched.map(|column| headings[column]).or(without_column)?;
    let fault = "is not both a row and a column of the matrix";
    let hint = "delete it if it is a total or a remark, or else complete the matrix";
    body.iter().all(is_full).then_some((stranger, fault, hint))
}
