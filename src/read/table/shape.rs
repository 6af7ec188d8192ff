//! The one decision on what a table holds.
//!
//! It is a matrix if it is a list of pairs, if its headings repeat its rows' labels, if it is a
//! triangle, or if it has a symmetric block. Anything else is points. `holds` overrules all that.

use super::cell::{column_name, is_counting, is_word, size_of};
use super::grid::{Line, MAX_ROWS_ABOVE};
use super::matrix::Block;
use super::options::Table;
use super::square::Square;
use super::{by_name, pair_list};
use crate::read::data::Row;
use crate::read::keys::Holds;

/// The matrix that a table holds. If it is declared one, less is asked of its values.
pub fn matrix_in<'a>(table: &Table<'_>, lines: &[Line<'a>]) -> Option<Block<'a>> {
    if table.holds == Some(Holds::Points) {
        return None;
    }
    let found = pair_list::find(lines, table.holds.is_some()).or_else(|| find_block(table, lines));
    if table.holds.is_some() {
        // Where no layout fits, reading the lines as they are says what is wrong.
        let titles = lines.iter().take_while(|line| line.is_text()).count();
        return found.or_else(|| Some(plain(&lines[titles..])));
    }
    // Coordinates may stand beside their own distances, or in a list that happens to pair up.
    found.filter(|block| !block.is_part_only || !table.states("columns"))
}

fn find_block<'a>(table: &Table<'_>, lines: &[Line<'a>]) -> Option<Block<'a>> {
    // Export details such as `Rows,12` may stand above a header, but no other rows of numbers.
    let is_above_header = |line: &&Line<'_>| line.filled() <= 2 || !line.has_numbers();
    let above_header = lines.iter().take(MAX_ROWS_ABOVE).take_while(is_above_header).count();
    let titles = lines.iter().take(above_header).take_while(|line| !line.has_numbers()).count();
    let skipping = |most: usize| (0..lines.len().min(most + 1)).map(|start| &lines[start..]);
    let inner = || skipping(above_header + 1).find_map(|body| inner(lines, body));
    match skipping(above_header).find_map(|lines| by_name::find(table, lines)) {
        Some(block) if block.flaw.is_some() => inner().or(Some(block)),
        Some(block) => Some(block),
        None => {
            skipping(titles).find_map(|lines| whole(lines, table.holds.is_some())).or_else(inner)
        }
    }
}

/// A triangle or a square that is the whole table, but for headings and labels in words.
fn whole<'a>(lines: &[Line<'a>], is_declared: bool) -> Option<Block<'a>> {
    let longest = lines.iter().map(|line| line.cells.len()).max()?;
    if longest.abs_diff(lines.len()) > 2 {
        return None;
    }
    let mut block = plain(lines);
    let is_numbered = lines[0].cells.len() > 2 && is_counting(lines[0].cells[1..].iter().copied());
    if is_numbered && !is_triangle(&block.rows, is_declared) {
        let below = Block { line_count: lines.len(), ..plain(&lines[1..]) };
        if is_triangle(&below.rows, is_declared) {
            block = below;
        }
    }
    if is_triangle(&block.rows, is_declared) {
        for row in &mut block.rows {
            row.cells.retain(|cell| !cell.is_missing());
        }
        return Some(block);
    }
    let size = block.rows.len();
    let fits = size >= 2 && block.rows.iter().map(|row| row.cells.len()).max() == Some(size);
    let square = fits.then_some(block)?.squared()?;
    (is_declared || Square::of(&square.rows).is_like_matrix()).then_some(square)
}

/// A matrix in some columns of `body`, which is the end of `lines`. Whatever stands above and
/// beside it, numbers too, is its headings and labels.
fn inner<'a>(lines: &[Line<'a>], body: &[Line<'a>]) -> Option<Block<'a>> {
    let size = body.len();
    let last_number = |line: &Line<'_>| line.cells.iter().rposition(|cell| !is_word(cell));
    let last_start =
        (1 + last_number(body.first()?).max(last_number(body.last()?))?).checked_sub(size)?;
    let header = lines[..lines.len() - size].last().filter(|line| line.cells.len() >= size);
    let is_matrix = |&start: &usize| {
        let square = Square::new(size, |row, column| Some(body[row].cell(start + column)));
        let is_numbered = header.is_some_and(|header| {
            is_counting((start..start + size).map(|at| header.cell(at)))
                && (size > 2 || size == 2 && header.cells[0].text.is_empty())
        });
        square.is_surely_matrix()
            || is_numbered
                && square.has_zero_diagonal()
                && square.is_symmetric()
                && square.is_full()
    };
    let start =
        [last_start, 0, 1].into_iter().filter(|&start| start <= last_start).find(is_matrix)?;
    let has_words = |column: &usize| body.iter().all(|line| is_word(&line.cell(*column)));
    let label = (0..start).rfind(has_words).or((start == 1).then_some(0));
    let mut block = framed(header, body, label, start).squared()?;
    block.labels.truncate(if block.labels.len() < size { 0 } else { size });
    let others = (0..start).chain(start + size..body[0].cells.len());
    for column in others.filter(|&column| Some(column) != label) {
        block.is_part_only |= !has_words(&column);
        block.left_out.push(column_name(header.map(|line| &line.cells[..]), column));
    }
    Some(block)
}

/// Parts lines into labels and values.
fn plain<'a>(lines: &[Line<'a>]) -> Block<'a> {
    let header = lines.first().filter(|line| line.is_headings());
    let body = &lines[usize::from(header.is_some())..];
    let has_corner = header.is_some_and(|header| header.cells[0].text.is_empty());
    let is_labelled =
        has_corner || 2 * body.iter().filter(|line| is_word(&line.cells[0])).count() > body.len();
    framed(header, body, is_labelled.then_some(0), usize::from(is_labelled))
}

/// The cells from the column `start` on. Without a `label` column, their headings are the labels.
fn framed<'a>(
    header: Option<&Line<'a>>,
    body: &[Line<'a>],
    label: Option<usize>,
    start: usize,
) -> Block<'a> {
    let cells = |line: &Line<'a>| line.cells.get(start..).unwrap_or_default().to_vec();
    let row = |line| Row { cells: cells(line), label: label.map(|at| line.cell(at)), at: line.at };
    let rows: Vec<Row<'a>> = body.iter().map(row).collect();
    let labels = match header {
        Some(header) if label.is_none() => cells(header),
        _ => rows.iter().filter_map(|row| row.label).collect(),
    };
    Block { rows, ..Block::new(header, body, labels) }
}

fn is_triangle(rows: &[Row<'_>], is_declared: bool) -> bool {
    let lengths: Vec<usize> =
        rows.iter().map(|row| row.cells.iter().filter(|cell| !cell.is_missing()).count()).collect();
    let is_lower =
        lengths.windows(2).all(|pair| pair[0] + 1 == pair[1]) && lengths.first() <= Some(&1);
    let is_upper =
        lengths.windows(2).all(|pair| pair[0] == pair[1] + 1) && lengths.last() <= Some(&1);
    let ends_in_diagonal = |row: &Row<'_>| {
        let last = row.cells.last().and_then(|&last| size_of(last));
        last == Some(0.0) || is_declared && last == Some(1.0)
    };
    // Above a triangle that has its diagonal, a lone word is a title and not a row.
    let starts_with_title = lengths.first() == Some(&0) && rows[1..].iter().all(ends_in_diagonal);
    (is_lower && !starts_with_title || is_upper) && rows.len() >= if is_declared { 2 } else { 3 }
}
