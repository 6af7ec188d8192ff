//! Reads a table of points.
//!
//! No row is dropped unless the option `rows` leaves it out. One that looks like a second header or
//! a total, or that lacks a value, is asked about.

use super::choice::Choice;
use super::columns::Columns;
use super::grid::Line;
use super::matrix::{self, Block};
use super::options::{Table, as_ranges, parse_range};
use super::square::Square;
use super::{decimal, totals};
use crate::data::Data;
use crate::read::data::{self, Row};
use crate::read::names::{counted, quoted};
use crate::read::notation::Notation;
use crate::read::reader::Cell;

/// The data, and an account of what was read.
pub fn read<'a>(
    table: &Table<'_>,
    header: Option<&[Cell<'a>]>,
    lines: Vec<Line<'a>>,
) -> Option<(Data, String)> {
    let is_kept = kept_rows(table, lines.len())?;
    let (positions, lines): (Vec<usize>, Vec<Line<'a>>) =
        lines.into_iter().enumerate().filter(|(row, _)| is_kept[*row]).unzip();
    let at = lines.first().map_or(0, |line| line.at);
    let more_headers = header.and(lines.iter().position(|line| !line.is_headings())).unwrap_or(0);
    let (second_header, body) = lines.split_at(more_headers);
    data::check_size(table.reader, body.len(), at)?;
    let choice = Choice::new(table, Columns::new(header, body))?;
    let Choice { label, ref features, .. } = choice;
    // Short rows are padded with empty cells, which count like any others.
    let given: usize = lines.iter().map(|line| line.cells.len()).sum();
    table.reader.spend_cells(at, (features.len() * lines.len()).saturating_sub(given))?;
    let row = |line: &Line<'a>| Row {
        label: label.map(|column| line.cell(column)),
        cells: features.iter().filter_map(|&column| line.cells.get(column).copied()).collect(),
        at: line.at,
    };
    let rows: Vec<Row<'a>> = body.iter().map(row).collect();
    let reader = decimal::reader(table, &rows, |row, at| choice.name(row, features[at]))?;
    check_rows(&choice, reader.notation, &positions[more_headers..], second_header.first())?;
    choice.check_labels()?;
    // What is left once the options have taken away a matrix's totals is still a matrix.
    let is_square = rows.iter().all(|row| row.cells.len() == rows.len());
    if is_square && table.holds.is_none() && Square::of(&rows).is_surely_matrix() {
        let labels = rows.iter().filter_map(|row| row.label).collect();
        return matrix::read(table, Block { rows, labels, at, ..Block::default() });
    }
    let heading = |&at: &usize| Some(*header?.get(at).unwrap_or(&Cell { text: "", ..header?[0] }));
    let headings: Vec<Cell<'a>> = features.iter().filter_map(heading).collect();
    let mut data = data::points_of_rows(reader, table.fields, &rows, &headings, at)?;
    if let Some(column) = choice.classes {
        data.classes = data::classes(table.reader, choice.columns.cells(column))?;
    }
    let mut account = choice.account();
    if lines.len() < is_kept.len() {
        account += &format!("; {} left out", counted(is_kept.len() - lines.len(), "row"));
    }
    Some((data, account))
}

/// For each of `count` rows, whether the option `rows` keeps it.
fn kept_rows(table: &Table<'_>, count: usize) -> Option<Vec<bool>> {
    let keys = &table.options.keys;
    let mut is_kept = vec![!table.states("rows"); count];
    for value in keys.names("rows").unwrap_or_default() {
        let Some(range) = parse_range(value.text, count) else {
            let (typed, rows) = (quoted(value.text), counted(count, "row"));
            let message =
                format!("`rows` cannot hold {typed}, since the table has {rows} under its header");
            let hint = format!("give numbers or ranges, as in 1-{count}");
            return keys.reader.fail(value.at, message, hint);
        };
        is_kept[range].fill(true);
    }
    Some(is_kept)
}

/// Asks about the rows that may be no observations. `positions` has the place of each in the table.
fn check_rows(
    choice: &Choice<'_, '_>,
    notation: Notation,
    positions: &[usize],
    second_header: Option<&Line<'_>>,
) -> Option<()> {
    let Choice { table, columns, features, .. } = choice;
    let (suspects, sign) = match totals::find(choice, notation) {
        _ if table.states("rows") => (Vec::new(), ""),
        none if none.is_empty() => (crossed_out(choice), "starts with `#`, so it may be a comment"),
        totals => (totals, "looks like a total or a summary of the others"),
    };
    // Without a header, a short row is reported as such later.
    let has_columns = columns.header.is_some() || table.states("columns");
    let is_gap = |cell: Option<&Cell<'_>>| cell.map_or(has_columns, |cell| cell.is_missing());
    let has_gap = |row: &usize| features.iter().any(|&at| is_gap(columns.body[*row].cells.get(at)));
    let (gaps, full): (Vec<usize>, Vec<usize>) = (0..positions.len()).partition(has_gap);
    let without = |purpose: &str, left_out: &[usize]| {
        let kept = full.iter().filter(|row| left_out.binary_search(row).is_err());
        let kept: Vec<usize> = kept.map(|&row| positions[row]).collect();
        table.options.way(purpose, &[("rows", &as_ranges(&kept))])
    };
    let purpose = match suspects.len() + gaps.len() + usize::from(second_header.is_some()) {
        0 => return Some(()),
        1 => "to leave it out",
        _ => "to leave out every row of headings, of totals or with gaps",
    };
    if let Some(&row) = suspects.first() {
        let question = match choice.label_of(row) {
            "" => format!("this row {sign}"),
            label => format!("the row {} {sign}", quoted(label)),
        };
        let ways = [without(purpose, &suspects), without("if it is an observation", &[])];
        return table.ask(columns.body[row].at, question, &ways);
    }
    if let Some(line) = second_header {
        let question = "this row has no numbers, so it looks like a second header row";
        return table.ask(line.at, question, &[without(purpose, &[])]);
    }
    let (filled, holed): (Vec<usize>, Vec<usize>) =
        features.iter().partition(|&&at| !columns.cells(at).any(Cell::is_missing));
    let mut ways = vec!["fill in every value".to_owned()];
    if full.len() >= 2 {
        ways.push(without(&format!("to leave out {}", counted(gaps.len(), "such row")), &[]));
    }
    if !filled.is_empty() {
        let purpose = format!("to leave out {}", columns.names(&holed));
        ways.push(choice.way(purpose, choice.label, &filled));
    }
    let line = &columns.body[gaps[0]];
    let column = *holed.iter().find(|&&column| line.cell(column).is_missing())?;
    table.ask(line.cell(column).at, format!("{} is missing", choice.name(gaps[0], column)), &ways)
}

/// The few rows that start with `#`. Where most do, it is part of their labels.
fn crossed_out(choice: &Choice<'_, '_>) -> Vec<usize> {
    let count = choice.columns.body.len();
    let is_marked = |&row: &usize| choice.label == Some(0) && choice.label_of(row).starts_with('#');
    let marked: Vec<usize> = (0..count).filter(is_marked).collect();
    if 2 * marked.len() < count { marked } else { Vec::new() }
}
