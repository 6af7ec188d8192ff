//! Finds a matrix by where its values stand: in a triangle, or in a symmetric square.

use super::block::{Block, is_too_large};
use super::cell::{column_name, is_counting, is_word, size_of};
use super::grid::Line;
use super::square::Square;
use crate::read::data::Row;
use crate::read::reader::Cell;

/// A triangle or a square that is the whole table, but for headings and labels in words.
pub fn whole<'a>(lines: &[Line<'a>], is_declared: bool) -> Option<Block<'a>> {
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
    (fits && (is_declared || Square::of(&block.rows).is_like_matrix())).then(|| squared(block))
}

/// A matrix in some columns of `body`, which is the end of `lines`. Whatever stands above and
/// beside it, numbers too, is its headings and labels.
pub fn inner<'a>(lines: &[Line<'a>], body: &[Line<'a>]) -> Option<Block<'a>> {
    let size = body.len();
    let last_number = |line: &Line<'_>| line.cells.iter().rposition(|cell| !is_word(cell));
    let last_start =
        (1 + last_number(body.first()?).max(last_number(body.last()?))?).checked_sub(size)?;
    let header = lines[..lines.len() - size].last().filter(|line| line.cells.len() >= size);
    let entries = |start: usize, size: usize| -> Vec<Row<'a>> {
        let cells = |line: &Line<'a>| (start..start + size).map(|at| line.cell(at)).collect();
        body[..size]
            .iter()
            .map(|line| Row { label: None, cells: cells(line), at: line.at })
            .collect()
    };
    let is_matrix = |&start: &usize| {
        let square = Square::of(&entries(start, size.min(Square::CORNER)));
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
    if is_too_large(size) {
        return None;
    }
    let end = start + size;
    let others: Vec<usize> = (0..start).chain(end..body[0].cells.len()).collect();
    let has_words = |column: &usize| body.iter().all(|line| is_word(&line.cell(*column)));
    let label = (0..start).rfind(has_words).or((start == 1).then_some(0));
    let labels = match (label, header) {
        (Some(column), _) => body.iter().map(|line| line.cell(column)).collect(),
        (None, Some(header)) if header.cells.len() >= end => header.cells[start..end].to_vec(),
        _ => Vec::new(),
    };
    let others = others.into_iter().filter(|&column| Some(column) != label);
    Some(Block {
        rows: entries(start, size),
        is_square: true,
        labels,
        at: header.unwrap_or(&body[0]).at,
        line_count: size + usize::from(header.is_some()),
        is_part_only: others.clone().any(|column| !has_words(&column)),
        left_out: others
            .map(|column| column_name(header.map(|line| &line.cells[..]), column))
            .collect(),
        flaw: None,
    })
}

/// A table that is declared a matrix but fits no layout, so that reading it says what is wrong.
pub fn presume<'a>(lines: &[Line<'a>]) -> Block<'a> {
    let titles = lines.iter().take_while(|line| line.is_text()).count();
    plain(&lines[titles..])
}

/// Parts lines into labels and values.
fn plain<'a>(lines: &[Line<'a>]) -> Block<'a> {
    let header = lines.first().filter(|line| line.is_headings());
    let body = &lines[usize::from(header.is_some())..];
    let has_corner = header.is_some_and(|header| header.cells[0].text.is_empty());
    let is_labelled =
        has_corner || 2 * body.iter().filter(|line| is_word(&line.cells[0])).count() > body.len();
    let row = |line: &Line<'a>| Row {
        label: is_labelled.then_some(line.cells[0]),
        cells: line.cells[usize::from(is_labelled)..].to_vec(),
        at: line.at,
    };
    let rows: Vec<Row<'a>> = body.iter().map(row).collect();
    let labels = match header {
        Some(header) if !is_labelled => header.cells.clone(),
        _ => rows.iter().filter_map(|row| row.label).collect(),
    };
    let at = lines.first().map_or(0, |line| line.at);
    Block { rows, labels, at, line_count: lines.len(), ..Block::default() }
}

fn squared(mut block: Block<'_>) -> Block<'_> {
    let size = block.rows.len();
    for row in &mut block.rows {
        row.cells.resize(size, Cell { text: "", at: row.at });
    }
    Block { is_square: true, ..block }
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
