//! Parts a table of points into titles, which are dropped, a header and a body.

use super::cell::{is_counting, is_word, looks_numeric, size_of};
use super::grid::{Line, MAX_ROWS_ABOVE};
use super::options::Table;
use super::words::{may_number_rows, names_labels};
use crate::read::names::counted;
use crate::read::reader::Cell;

/// The rows under a doubtful first row that it is compared with.
const SAMPLE: usize = 50;

pub fn split<'a>(
    table: &Table<'_>,
    mut lines: Vec<Line<'a>>,
) -> Option<(Option<Vec<Cell<'a>>>, Vec<Line<'a>>)> {
    let mut lengths: Vec<usize> = lines.iter().map(|line| line.cells.len()).collect();
    lengths.sort_unstable();
    let last_row = lines.iter().rfind(|line| line.has_numbers())?;
    let width = lengths[lengths.len() / 2].max(last_row.cells.len().min(2));
    lines.drain(..titles(&lines, width));
    let has_header = match table.has_header {
        Some(stated) => stated,
        None => starts_with_header(table, &lines)?,
    };
    if !has_header {
        return Some((None, lines));
    }
    let mut header = lines.remove(0);
    let is_underline = |line: &Line<'_>| line.cells.iter().all(|cell| cell.is_blank());
    if lines.first().is_some_and(|line| line.cells.len() > 1 && is_underline(line)) {
        lines.remove(0);
    }
    if lacks_corner(table, &header, &lines, width) {
        header.cells.insert(0, Cell { text: "", at: header.at });
        header.width += 1;
    }
    check_widths(table, &header, &lines)?;
    Some((Some(header.cells), lines))
}

/// How many rows of titles and export details stand above a table that is `width` cells wide.
fn titles(lines: &[Line<'_>], width: usize) -> usize {
    let top = &lines[..lines.len().min(MAX_ROWS_ABOVE)];
    let is_data = |line: &Line<'_>| line.has_numbers() && line.cells.len() >= width;
    let data = top.iter().position(is_data).unwrap_or(0);
    // Anything may stand above a header, but without one a row that holds numbers may be data.
    let mut headers =
        (0..data).filter(|&row| top[row].is_headings() && top[row].cells.len() >= width);
    if let Some(header) = headers.clone().rfind(|&row| top[row].after_gap).or(headers.next()) {
        return header;
    }
    let titles = top.iter().take_while(|line| line.is_text()).count();
    // One word just above one or two numbers may head them, or a column of decimal commas.
    let may_be_header = width <= 2
        && top.get(titles).is_some_and(|first| {
            !first.after_gap && !is_word(&first.cells[0]) && !first.cells[0].text.is_empty()
        });
    titles.saturating_sub(usize::from(may_be_header))
}

/// R gives its row names no cell in the header. Decimal commas would look the same, so among
/// commas only R's quotes are believed.
fn lacks_corner(table: &Table<'_>, header: &Line<'_>, body: &[Line<'_>], width: usize) -> bool {
    let first_column = || body.iter().map(|line| line.cells[0]);
    let has_names = first_column().all(|cell| is_word(&cell))
        || table.delimiter == b' ' && is_counting(first_column());
    header.cells.len() + 1 == width
        && body.first().is_some_and(|line| line.cells.len() == width)
        && header.width < width
        && (table.reader.is_double_quoted(header.cells[0]) || table.delimiter != b',' && has_names)
}

/// Refuses a row that is too long, unless an empty column sets its end apart as a side note.
fn check_widths(table: &Table<'_>, header: &Line<'_>, body: &[Line<'_>]) -> Option<()> {
    let headings = header.cells.len();
    let is_long =
        |line: &&Line<'_>| line.cells.len() > header.width && !line.cells[headings].text.is_empty();
    let Some(long) = body.iter().find(is_long) else { return Some(()) };
    let message = format!(
        "this row has {}, but the header has {headings}",
        counted(long.cells.len(), "cell")
    );
    let hint = match table.delimiter {
        b' ' => "give every column a heading, and put text that holds a space in double quotes",
        _ => {
            "give every column a heading; where commas separate cells, write decimals with a \
             point and put text that holds a comma in double quotes"
        }
    };
    table.reader.fail(long.cells[headings].at, message, hint)
}

fn starts_with_header(table: &Table<'_>, lines: &[Line<'_>]) -> Option<bool> {
    let [first, below @ ..] = lines else { return Some(false) };
    let Some(second) = below.first() else { return Some(!first.has_numbers()) };
    if !first.has_numbers() {
        return Some(first.cells.iter().skip(usize::from(first.cells.len() > 1)).any(is_word));
    }
    let corner = first.cells[0].text;
    let has_labels = is_word(&second.cells[0]);
    let is_unnamed = corner.is_empty() && !second.cells[0].text.is_empty();
    let is_quoted = |cell: &Cell<'_>| table.reader.is_double_quoted(*cell);
    // R quotes headings that are numbers, and gives its row names no heading.
    let is_from_r = first.cells.len() > 1
        && first.cells.iter().all(is_quoted)
        && !second.cells.iter().all(is_quoted)
        || table.delimiter == b' '
            && has_labels
            && !is_word(&first.cells[0])
            && first.cells.len() + 1 == second.cells.len();
    if is_from_r
        || is_unnamed && (has_labels || is_counting(below.iter().map(|line| line.cells[0])))
        || names_labels(corner)
        || may_number_rows(corner) && (!has_labels || are_steps(&first.cells[1..]))
    {
        return Some(true);
    }
    let mut ways = vec![table.options.way("if it is a header", &[("header", "true")])];
    let mut columns = first.cells.iter().zip(&second.cells);
    if !columns.any(|(above, cell)| is_word(above) && looks_numeric(cell.text)) {
        // `School` may head the labels or be one of them. Beside `Station`, it is one of them.
        let is_lone_thing = may_number_rows(corner)
            && !below.iter().any(|line| may_number_rows(line.cells[0].text));
        if !is_lone_thing && !stands_apart(first, &below[..below.len().min(SAMPLE)], has_labels) {
            return Some(false);
        }
        ways.push(table.options.way("if it is an observation", &[("header", "false")]));
    }
    table.ask(first.at, "this row could be a header or an observation", &ways)
}

/// Whether headings could be years, doses or times: whole numbers that rise, or any words.
fn are_steps(headings: &[Cell<'_>]) -> bool {
    let numbers: Option<Vec<u32>> = headings.iter().map(|cell| cell.text.parse().ok()).collect();
    let rise = |numbers: Vec<u32>| {
        numbers.is_sorted_by(|a, b| a < b) && (numbers.len() > 2 || numbers.first() >= Some(&1800))
    };
    headings.iter().any(is_word) || numbers.is_some_and(rise)
}

/// Whether a first row of numbers is unlike the rows `below` in the ways that headings are.
fn stands_apart(first: &Line<'_>, below: &[Line<'_>], has_labels: bool) -> bool {
    let skip = usize::from(has_labels);
    let sizes = |line: &Line<'_>| -> Option<Vec<f64>> {
        line.cells.iter().skip(skip).map(|&cell| size_of(cell)).collect()
    };
    let Some(top) = sizes(first).filter(|top| top.len() > 1) else { return false };
    let rows: Vec<Vec<f64>> =
        below.iter().filter_map(sizes).filter(|row| row.len() == top.len()).collect();
    let is_year = |value: &f64| value.fract() == 0.0 && (1800.0..2200.0).contains(value);
    let is_ordered =
        top.is_sorted_by(|a, b| a < b) || top.len() > 2 && top.is_sorted_by(|a, b| a > b);
    let is_whole = |cell: &Cell<'_>| !cell.text.contains(['.', ',']);
    let counts = is_counting(first.cells[skip..].iter().copied());
    if rows.is_empty() {
        return false;
    } else if is_ordered && top.iter().all(is_year) && !rows[0].iter().any(is_year)
        || counts && !below[0].cells[skip..].iter().any(is_whole)
    {
        return true;
    }
    let label = |line: &Line<'_>| pattern(line.cells[0].text).map(str::to_owned);
    let has_series =
        has_labels && below.len() > 1 && below.iter().all(|l| label(l) == label(&below[0]));
    if has_series && label(first) == label(&below[0]) {
        return false;
    }
    let values = || below.iter().flat_map(|line| &line.cells[skip..]);
    let lacks_decimals = first.cells[skip..].iter().all(is_whole)
        && values().count() >= 6
        && 4 * values().filter(|cell| is_whole(cell)).count() < values().count();
    let is_round = |row: &[f64]| row.len() > 2 && row.iter().all(|value| value % 5.0 == 0.0);
    let is_only_round = has_labels && is_round(&top) && !rows.iter().any(|row| is_round(row));
    let is_only_even = is_evenly_spaced(&top) && !rows.iter().any(|row| is_evenly_spaced(row));
    let is_far = rows.len() > 1 && (0..top.len()).all(|at| is_far(top[at], &rows, at));
    let is_small = |value: &f64| value.abs() < 10.0;
    let numbers_columns = counts
        && (has_labels && top.len() > 2 || top[0] == 0.0 && !rows.iter().flatten().any(is_small));
    let is_regular = is_only_even || is_only_round || numbers_columns;
    let signs = [is_ordered, has_series, lacks_decimals, is_regular, is_far];
    signs.into_iter().filter(|&sign| sign).count() >= 2
}

/// What the labels of a series share: `A` and `B` are one letter, and `P1` and `P2` are `P`.
fn pattern(label: &str) -> Option<&str> {
    (label.chars().count() > 1).then(|| label.trim_end_matches(|c: char| c.is_ascii_digit()))
}

/// Three small numbers, such as 1, 2 and 3, are often so by chance.
fn is_evenly_spaced(values: &[f64]) -> bool {
    let step = values[1] - values[0];
    (values.len() > 3 || values.len() == 3 && step.abs() >= 5.0)
        && step != 0.0
        && values.windows(2).all(|pair| (pair[1] - pair[0] - step).abs() < 1e-9 * step.abs())
}

/// Whether a value lies outside a column by several times the column's range.
fn is_far(value: f64, rows: &[Vec<f64>], column: usize) -> bool {
    let low = rows.iter().map(|row| row[column]).fold(f64::INFINITY, f64::min);
    let high = rows.iter().map(|row| row[column]).fold(f64::NEG_INFINITY, f64::max);
    (low - value).max(value - high) > 10.0 * (high - low).max(high.abs() / 10.0)
}
