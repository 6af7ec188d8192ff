//! Which rows of a table of points are observations.
//!
//! No row is dropped unless the option `rows` leaves it out. One that looks like a second header or
//! a total, or that lacks a value, is asked about.

use std::ops::Range;

use super::columns::Columns;
use super::grid::Line;
use super::options::{Setting, Table, Way, as_ranges, parse_range};
use super::words::named_summary;
use crate::exact::{parse_rational, to_float, typed_places};
use crate::read::names::{self, counted, quoted};
use crate::read::notation::Notation;
use crate::read::reader::Cell;

/// The fewest rows that a total sums up. One of three points is often between the other two.
const SEVERAL: usize = 3;

/// The positions of the rows that the option `rows` keeps, in the table's order.
pub fn chosen(table: &Table<'_>, count: usize) -> Option<Vec<usize>> {
    let Some(values) = table.options.list("rows") else { return Some((0..count).collect()) };
    let mut is_kept = vec![false; count];
    for value in values {
        let Some(range) = parse_range(&value.text, count) else {
            let message = format!(
                "{} cannot hold {}, since the table has {} under its header",
                table.options.spelling("rows"),
                quoted(&value.text),
                counted(count, "row")
            );
            return table.reject(
                value,
                message,
                format!("give numbers or ranges, as in 1-{count}"),
            );
        };
        is_kept[range].fill(true);
    }
    Some((0..count).filter(|&row| is_kept[row]).collect())
}

/// How many of the first rows have no numbers, and so may be more headings.
pub fn extra_headers(body: &[Line<'_>]) -> usize {
    body.iter().position(|line| !line.is_headings()).unwrap_or(0)
}

pub struct Rows<'r, 't, 'a> {
    pub columns: &'r Columns<'t, 'a>,
    /// The position in the table of each row of `columns`.
    pub positions: &'r [usize],
    pub label: Option<usize>,
    pub features: &'r [usize],
    pub notation: Notation,
}

impl Rows<'_, '_, '_> {
    /// Asks about the rows that may be no observations. `second_header` is set aside already.
    pub fn check(&self, table: &Table<'_>, second_header: Option<&Line<'_>>) -> Option<()> {
        let (suspects, sign) = match self.summaries() {
            _ if table.options.list("rows").is_some() => (Vec::new(), ""),
            none if none.is_empty() => {
                (self.crossed_out(), "starts with `#`, so it may be a comment")
            }
            totals => (totals, "looks like a total or a summary of the others"),
        };
        let gaps = self.gaps(table);
        let without = |left_out: &[usize]| -> Vec<Setting> {
            let is_kept = |row: &usize| {
                left_out.binary_search(row).is_err() && gaps.binary_search(row).is_err()
            };
            let kept = (0..self.positions.len()).filter(is_kept).map(|row| self.positions[row]);
            vec![("rows", as_ranges(&kept.collect::<Vec<_>>()))]
        };
        let odd_rows = suspects.len() + gaps.len() + usize::from(second_header.is_some());
        let purpose = match odd_rows {
            0 | 1 => "to leave it out",
            _ => "to leave out every row of headings, of totals or with gaps",
        };
        let mut ways = vec![Way::new(purpose, without(&suspects))];
        if let Some(&row) = suspects.first() {
            let line = &self.columns.body[row];
            let name =
                self.label.map(|column| line.cell(column).text).filter(|name| !name.is_empty());
            let name =
                name.map_or("this row".to_owned(), |name| format!("the row {}", quoted(name)));
            ways.push(Way::new("if it is an observation", without(&[])));
            let question = format!("{name} {sign}");
            return table.ask(line.at, question, &ways);
        }
        if let Some(line) = second_header {
            let question = "this row has no numbers, so it looks like a second header row";
            return table.ask(line.at, question, &ways);
        }
        if gaps.is_empty() { Some(()) } else { self.ask_about_gaps(table, &gaps, without(&[])) }
    }

    /// The few rows that start with `#`. Where most do, it is part of their labels.
    fn crossed_out(&self) -> Vec<usize> {
        let body = self.columns.body;
        let is_marked =
            |row: &usize| self.label == Some(0) && body[*row].cells[0].text.starts_with('#');
        let marked: Vec<usize> = (0..body.len()).filter(is_marked).collect();
        if 2 * marked.len() < body.len() { marked } else { Vec::new() }
    }

    /// The rows that lack a value. Without a header, a short row is reported as such later.
    fn gaps(&self, table: &Table<'_>) -> Vec<usize> {
        let has_columns = self.columns.header.is_some() || table.options.list("columns").is_some();
        let has_gap = |line: &Line<'_>| {
            let mut cells = self.features.iter().map(|&column| line.cells.get(column));
            cells.any(|cell| cell.map_or(has_columns, |cell| cell.is_missing()))
        };
        (0..self.positions.len()).filter(|&row| has_gap(&self.columns.body[row])).collect()
    }

    fn ask_about_gaps(&self, table: &Table<'_>, gaps: &[usize], rows: Vec<Setting>) -> Option<()> {
        let (columns, line) = (self.columns, &self.columns.body[gaps[0]]);
        let (full, holed): (Vec<usize>, Vec<usize>) =
            self.features.iter().partition(|&&at| !columns.cells(at).any(Cell::is_missing));
        let column = *holed.iter().find(|&&column| line.cell(column).is_missing())?;
        let point = self.label.map_or((gaps[0] + 1).to_string(), |at| quoted(line.cell(at).text));
        let mut ways = Vec::new();
        if gaps.len() + 2 <= self.positions.len() {
            ways.push(Way::new(format!("to leave out {}", counted(gaps.len(), "such row")), rows));
        }
        if !full.is_empty() {
            let label = self.label.map_or("none".to_owned(), |label| columns.key(label));
            let settings = vec![("label", vec![label]), ("columns", columns.keys(&full))];
            ways.push(Way::new(format!("to leave out {}", columns.names(&holed)), settings));
        }
        let message = format!("{} of point {point} is missing", columns.name(column));
        let hint = format!("fill in every value\n{}", table.options.advice(&ways));
        table.reader.fail(line.cell(column).at, message, hint.trim_end())
    }

    /// The rows at the top or the foot that sum up the others.
    fn summaries(&self) -> Vec<usize> {
        const DEEPEST: usize = 8;
        let count = self.positions.len();
        let top = count.saturating_sub(DEEPEST);
        let label = |row: usize| self.label.map_or("", |at| self.columns.body[row].cell(at).text);
        let foot: Vec<&str> = (top..count).map(label).collect();
        // Further rows may follow a total, but then each has a name, and not a letter or a number.
        // Single digits would match by chance too often.
        let is_named = |row: usize| label(row).chars().filter(|c| c.is_alphabetic()).count() > 2;
        let has_long_values = |row: usize| {
            let cells = self.features.iter().map(|&at| self.columns.body[row].cell(at));
            cells.filter(|cell| cell.text.trim_start_matches('-').len() > 1).count() > 1
        };
        let may_be_total = |&row: &usize| {
            row + 1 == count || row > SEVERAL && (row..count).all(is_named) && has_long_values(row)
        };
        let summed = (top..count).filter(may_be_total).find(|&row| self.sums_up(row, 0..row));
        let named = named_summary(&foot).map(|row| top + row);
        let end = summed.into_iter().chain(named).min().unwrap_or(count);
        let starts_with_one =
            end > 1 && self.sums_up(0, 1..end) || end > 2 && names::same(label(0), "total");
        // Of rows that are all named as summaries, none sums up the others.
        let end = if end < 2 { count } else { end };
        starts_with_one.then_some(0).into_iter().chain(end..count).collect()
    }

    fn size(&self, cell: Cell<'_>) -> Option<f64> {
        let numeral = self.notation.plain(cell.text);
        let quick = numeral.parse().ok().filter(|size: &f64| size.is_finite());
        quick.or_else(|| Some(to_float(&parse_rational(&numeral).ok()?)))
    }

    /// Whether a row is the sum or the mean of several `others` in every column, of two or more.
    fn sums_up(&self, row: usize, others: Range<usize>) -> bool {
        let body = self.columns.body;
        let mut telling = 0;
        for &column in self.features.iter().filter(|_| others.len() >= SEVERAL) {
            let cell = body[row].cell(column);
            if cell.is_missing() {
                continue;
            }
            let values =
                body[others.clone()].iter().filter_map(|line| self.size(line.cell(column)));
            let (mut sum, mut count, mut low, mut high) = (0.0, 0.0, f64::MAX, f64::MIN);
            for value in values {
                (sum, count, low, high) =
                    (sum + value, count + 1.0, low.min(value), high.max(value));
            }
            let Some(value) = self.size(cell) else { return false };
            // A total may be rounded, but a coarse value would be near the mean too often.
            let places = typed_places(&self.notation.plain(cell.text)).unwrap_or(12);
            let unit = 0.1f64.powi(places as i32);
            let rounding = if 40.0 * unit <= high - low { unit / 2.0 } else { 0.0 };
            let slack = rounding + 1e-9 * high.abs().max(low.abs());
            let sum_slack = if places == 0 { slack - rounding } else { slack * f64::sqrt(count) };
            if (value - sum).abs() > sum_slack && (value - sum / count).abs() > slack {
                return false;
            }
            telling += usize::from(high > low);
        }
        telling >= 2
    }
}
