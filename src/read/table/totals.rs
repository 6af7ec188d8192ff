//! Finds the rows of a table of points that are totals or means, by their values and their labels.

use std::ops::Range;

use super::cell::size_in;
use super::choice::Choice;
use super::words::named_summary;
use crate::exact::typed_places;
use crate::read::names;
use crate::read::notation::Notation;

/// The fewest rows that a total sums up. One of three points is often between the other two.
const SEVERAL: usize = 3;

/// The rows at the top or the foot that sum up the others.
pub fn find(choice: &Choice<'_, '_>, notation: Notation) -> Vec<usize> {
    const DEEPEST: usize = 8;
    let body = choice.columns.body;
    let sums_up = |row, others| sums_up(choice, notation, row, others);
    let count = body.len();
    let top = count.saturating_sub(DEEPEST);
    let label = |row: usize| choice.label_of(row);
    let foot: Vec<&str> = (top..count).map(label).collect();
    // Further rows may follow a total, but then each has a name, and not a letter or a number.
    // Single digits would match by chance too often.
    let is_named = |row: usize| label(row).chars().filter(|c| c.is_alphabetic()).count() > 2;
    let has_long_values = |row: usize| {
        let cells = choice.features.iter().map(|&at| body[row].cell(at));
        cells.filter(|cell| cell.text.trim_start_matches('-').len() > 1).count() > 1
    };
    let may_be_total = |&row: &usize| {
        row + 1 == count || row > SEVERAL && (row..count).all(is_named) && has_long_values(row)
    };
    let summed = (top..count).filter(may_be_total).find(|&row| sums_up(row, 0..row));
    let named = named_summary(&foot).map(|row| top + row);
    let end = summed.into_iter().chain(named).min().unwrap_or(count);
    let starts_with_one =
        end > 1 && sums_up(0, 1..end) || end > 2 && names::same(label(0), "total");
    // Of rows that are all named as summaries, none sums up the others.
    let end = if end < 2 { count } else { end };
    starts_with_one.then_some(0).into_iter().chain(end..count).collect()
}

/// Whether a row is the sum or the mean of several `others` in every column, of two or more.
fn sums_up(choice: &Choice<'_, '_>, notation: Notation, row: usize, others: Range<usize>) -> bool {
    let body = choice.columns.body;
    let mut telling = 0;
    for &column in choice.features.iter().filter(|_| others.len() >= SEVERAL) {
        let cell = body[row].cell(column);
        if cell.is_missing() {
            continue;
        }
        let values =
            body[others.clone()].iter().filter_map(|line| size_in(notation, line.cell(column)));
        let (mut sum, mut count, mut low, mut high) = (0.0, 0.0, f64::MAX, f64::MIN);
        for value in values {
            (sum, count, low, high) = (sum + value, count + 1.0, low.min(value), high.max(value));
        }
        let Some(value) = size_in(notation, cell) else { return false };
        // A total may be rounded, but a coarse value would be near the mean too often.
        let places = typed_places(&notation.plain(cell.text)).unwrap_or(12);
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
