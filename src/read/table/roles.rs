//! What a column of a table of points is for, as far as its values and its place show.
//!
//! Identifiers, codes, dates and classes can all be written as numbers. No test can be sure of
//! them, so each gives only a doubt, which becomes a question.

use rustc_hash::FxHashSet;

use super::cell::{is_counting, is_date, is_word, is_yes_or_no, looks_numeric, whole_number};
use super::columns::Columns;
use super::words::{ends_in_numbering, is_made_up, is_symbol, may_name_ids, may_number_rows};
use super::words::{names_labels, names_things, names_value};
use crate::read::reader::Cell;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Feature,
    /// Row numbers, a side note or an empty column, which nobody means as a feature.
    Margin,
    /// Words or dates, which cannot be one.
    Text,
    /// `yes` and `no`, which may be a feature or a class.
    YesOrNo,
    /// Numbers that may measure nothing. The reason continues "column `x` …".
    Doubtful(&'static str),
    /// Text with digits in it, which may be meant as numbers.
    Mixed,
}

/// The column of labels where no option names it. `taken` columns have another use.
pub fn usual_label(columns: &Columns<'_, '_>, taken: &FxHashSet<usize>) -> Option<usize> {
    let mut free = columns.used.iter().copied().filter(|column| !taken.contains(column));
    let first = *columns.used.first().filter(|first| !taken.contains(first))?;
    let names_rows = |column: &usize| is_identifiers(columns, *column);
    if is_row_numbers(columns, first) {
        free.skip(1).find(names_rows).or(Some(first))
    } else if columns.heading(first) == Some("") || is_names(columns, first) {
        Some(first)
    } else {
        free.find(names_rows)
    }
}

/// A column of words that differ from row to row, which serves where the usual place has no names.
pub fn other_names(columns: &Columns<'_, '_>, taken: &FxHashSet<usize>) -> Option<usize> {
    let mut free = columns.used.iter().copied().filter(|column| !taken.contains(column));
    free.find(|&at| is_names(columns, at) && !is_side_note(columns, at) && columns.can_label(at))
}

/// The role of a column that is not the `label`.
pub fn role(columns: &Columns<'_, '_>, column: usize, label: Option<usize>) -> Role {
    let mut filled = columns.cells(column).filter(|cell| !cell.is_missing());
    if is_row_numbers(columns, column) || is_empty(columns, column) {
        Role::Margin
    } else if is_text(columns, column) && !has_unit(columns, column) {
        if filled.clone().all(|cell| is_yes_or_no(&cell)) {
            Role::YesOrNo
        } else if is_side_note(columns, column) {
            Role::Margin
        } else if filled.any(|cell| cell.text.contains(char::is_numeric) && !is_date(cell.text)) {
            Role::Mixed
        } else {
            Role::Text
        }
    } else if is_side_note(columns, column) {
        Role::Doubtful("has no heading, so it could be a note")
    } else {
        doubt(columns, column, label).map_or(Role::Feature, Role::Doubtful)
    }
}

fn is_empty(columns: &Columns<'_, '_>, column: usize) -> bool {
    columns.cells(column).all(|cell| cell.text.is_empty())
}

/// Whether most of a column's values are words.
fn is_text(columns: &Columns<'_, '_>, column: usize) -> bool {
    let sample = columns.cells(column).filter(|cell| !cell.is_missing()).take(25);
    2 * sample.clone().filter(is_word).count() > sample.count()
}

fn is_names(columns: &Columns<'_, '_>, column: usize) -> bool {
    is_text(columns, column)
        && !has_unit(columns, column)
        && !columns.cells(column).all(|cell| is_yes_or_no(&cell))
}

/// Whether every value is a number with the same unit after it.
fn has_unit<'a>(columns: &Columns<'_, 'a>, column: usize) -> bool {
    let unit = |cell: Cell<'a>| {
        let (number, unit) = cell.text.rsplit_once(' ')?;
        looks_numeric(number).then_some(unit)
    };
    let mut units = columns.cells(column).map(unit);
    units.next().flatten().is_some_and(|first| units.all(|unit| unit == Some(first)))
}

/// Whether a column stands past the last heading.
fn is_side_note(columns: &Columns<'_, '_>, column: usize) -> bool {
    columns.header.is_some_and(|header| column >= header.len())
}

/// Whether the first column numbers the rows, as R and pandas do.
pub fn is_row_numbers(columns: &Columns<'_, '_>, column: usize) -> bool {
    let is_unnamed = |heading: &str| {
        heading.is_empty() || may_number_rows(heading) || heading.starts_with("Unnamed:")
    };
    columns.used.first() == Some(&column)
        && columns.heading(column).is_some_and(is_unnamed)
        && (is_counting(columns.cells(column)) || numbers_things(columns, column))
}

/// Whether a column gives each thing a number of its own, as in `Patient`: 101, 102, 105.
fn numbers_things(columns: &Columns<'_, '_>, column: usize) -> bool {
    columns.used.len() > 1
        && columns.cells(column).all(|cell| whole_number(cell).is_some())
        && columns.heading(column).is_some_and(names_things)
        && columns.can_label(column)
}

fn is_identifiers(columns: &Columns<'_, '_>, column: usize) -> bool {
    columns.heading(column).is_some_and(names_labels) && !is_empty(columns, column)
        || numbers_things(columns, column)
}

/// Where a column stands. Identifiers are mostly first, or else next to the labels.
#[derive(Clone, Copy, PartialEq)]
enum Position {
    First,
    AfterLabels,
    Middle,
    Last,
}

fn position(columns: &Columns<'_, '_>, column: usize, label: Option<usize>) -> Position {
    match columns.used[..] {
        [first, ..] if first == column => Position::First,
        [first, second, ..] if Some(first) == label && second == column => Position::AfterLabels,
        [.., last] if last == column => Position::Last,
        _ => Position::Middle,
    }
}

/// Why a column of numbers may be no feature.
fn doubt(columns: &Columns<'_, '_>, column: usize, label: Option<usize>) -> Option<&'static str> {
    let heading = columns.heading(column).unwrap_or_default();
    if names_labels(heading) {
        return Some("holds identifiers");
    }
    let is_only_feature = columns.used.len() == 1 + usize::from(label.is_some());
    if is_only_feature {
        return None;
    }
    let cells = columns.cells(column).filter(|cell| !cell.is_missing());
    let is_value = is_plain_value(columns, column, label);
    if !is_value && may_be_dates(cells.clone()) && !has_other_fractions(columns, column) {
        return Some("could hold dates, and not fractions");
    }
    let numbers: Vec<u64> = cells.clone().map(whole_number).collect::<Option<_>>()?;
    let position = position(columns, column, label);
    if cells.zip(&numbers).any(|(cell, &number)| cell.text.starts_with('0') && number > 0) {
        Some("has leading zeros, so it could hold codes")
    } else if is_value || numbers.len() < 2 {
        None
    } else if position != Position::Middle && are_classes(columns, &numbers) {
        Some("has a few values in long runs, so it could hold classes")
    } else if goes_up_by_one(columns, &numbers, position) {
        Some("goes up by one, so it could number the rows")
    } else if may_head_ids(heading, &numbers, position) || are_codes(columns, &numbers, position) {
        Some("could hold identifiers")
    } else {
        None
    }
}

fn may_head_ids(heading: &str, numbers: &[u64], position: Position) -> bool {
    let are_bits = numbers.iter().all(|&number| number <= 1);
    !are_bits && (may_name_ids(heading) || is_made_up(heading) && numbers.is_sorted())
        || position == Position::First && ends_in_numbering(heading)
        || names_things(heading) && numbers.iter().all(|&number| number >= 100)
}

fn has_other_fractions(columns: &Columns<'_, '_>, column: usize) -> bool {
    let mut others = columns.used.iter().filter(|&&other| other != column);
    others.any(|&other| columns.cells(other).any(|cell| cell.text.contains('/')))
}

/// Whether a heading is that of a variable. The `x` of a textbook has a `y` beside it.
fn is_plain_value(columns: &Columns<'_, '_>, column: usize, label: Option<usize>) -> bool {
    let heading = |at: usize| columns.heading(at).unwrap_or_default();
    let is_value = |heading: &str| names_value(heading) && !is_made_up(heading);
    let is_sibling = |&at: &usize| {
        at != column
            && Some(at) != label
            && !is_made_up(heading(at))
            && (is_symbol(heading(at)) || is_value(heading(at)))
    };
    is_value(heading(column)) || is_symbol(heading(column)) && columns.used.iter().any(is_sibling)
}

/// Whether every cell is a month with a day or a year, as `2/12` and `3/2027` are.
fn may_be_dates<'a>(mut cells: impl Iterator<Item = Cell<'a>> + Clone) -> bool {
    let is_date = |cell: Cell<'_>| {
        let (left, right) = cell.text.split_once('/')?;
        let (left, right): (u32, u32) = (left.parse().ok()?, right.parse().ok()?);
        let (month, other) = (left.min(right), left.max(right));
        let is_season =
            (1800..2200).contains(&left) && [left + 1, (left + 1) % 100].contains(&right);
        Some(
            is_season
                || (1..=12).contains(&month) && (other < 100 || (1800..2200).contains(&other)),
        )
    };
    cells.clone().next().is_some() && cells.all(|cell| is_date(cell) == Some(true))
}

/// Whether numbers count the rows. Away from the first column, they must do so without a break.
fn goes_up_by_one(columns: &Columns<'_, '_>, numbers: &[u64], position: Position) -> bool {
    if position != Position::First && !numbers.is_sorted() {
        return false;
    }
    let mut sorted = numbers.to_vec();
    sorted.sort_unstable();
    let (count, lowest) = (sorted.len(), sorted[0]);
    let breaks = sorted.windows(2).filter(|pair| pair[1] - pair[0] != 1).count();
    let has_header = columns.header.is_some();
    match position {
        Position::First if sorted != numbers => count >= 8 && 10 * breaks < count,
        _ if count <= 3 => false,
        // A textbook's few points in the plane often have x = 1, 2, 3, 4.
        Position::First if !has_header && columns.used.len() < 3 => breaks == 0 && count > 5,
        Position::First => {
            let has_one_repeat = breaks == 1 && lowest == 1 && sorted[count - 1] < count as u64;
            4 * breaks < count || has_one_repeat
        }
        _ if breaks > 0 || !has_header && count < 8 => false,
        Position::AfterLabels => lowest % 100 <= 1 || lowest > 1000,
        Position::Middle | Position::Last => lowest <= 1,
    }
}

/// Whether whole numbers are long and not round, or close together for their size.
fn are_codes(columns: &Columns<'_, '_>, numbers: &[u64], position: Position) -> bool {
    let low = numbers.iter().copied().min().unwrap_or(0);
    let high = numbers.iter().copied().max().unwrap_or(0);
    let digits = low.checked_ilog10().map_or(0, |power| power + 1);
    let step = if digits > 5 { 100 } else { 5 };
    let are_round = 2 * numbers.iter().filter(|&number| number % step == 0).count() > numbers.len();
    let are_close = high > low && high - low < low / 10;
    let has_neighbours = numbers.is_sorted() && numbers.windows(2).any(|two| two[1] - two[0] == 1);
    // Beside other long numbers, a long number is one more measurement.
    let is_long = |cell: &Cell<'_>| whole_number(*cell) >= Some(10_000);
    match (digits, position) {
        _ if are_round => false,
        (3, Position::First) => has_neighbours && low % 100 <= 1,
        (4, Position::First) => are_close || has_neighbours,
        (5.., Position::First) => are_close || !columns.body[0].cells[1..].iter().any(is_long),
        (5, Position::AfterLabels) | (6.., _) => are_close,
        _ => false,
    }
}

/// Whether a column sorts the rows of a table of measurements into groups 1, 2, 3 and so on.
fn are_classes(columns: &Columns<'_, '_>, numbers: &[u64]) -> bool {
    let is_measured =
        |cell: &Cell<'_>| !is_word(cell) && whole_number(*cell).is_none_or(|n| n > 10);
    numbers[0] <= 1
        && numbers[0] < numbers[numbers.len() - 1]
        && numbers.is_sorted_by(|a, b| b.checked_sub(*a).is_some_and(|step| step <= 1))
        && numbers.chunk_by(|a, b| a == b).all(|run| run.len() >= 5)
        && columns.body[0].cells.iter().any(is_measured)
}
