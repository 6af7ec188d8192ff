//! Finds a matrix that is saved with a row for each pair: two names and a value.

use rustc_hash::{FxHashMap, FxHashSet};

use super::cell::{column_name, is_counting, is_word, looks_numeric, size_of, whole_number};
use super::grid::Line;
use super::matrix::Block;
use super::square::Square;
use crate::read::names;
use crate::read::reader::Cell;

/// The columns of the two names and of the value. R and pandas number the rows first.
const LAYOUTS: [[usize; 3]; 3] = [[0, 1, 2], [1, 2, 3], [1, 2, 0]];

pub fn find<'a>(lines: &[Line<'a>], is_declared: bool) -> Option<Block<'a>> {
    let above = lines.iter().take_while(|line| !line.has_numbers()).count();
    let (top, body) = lines.split_at(above);
    let header = top.last().filter(|line| line.is_headings());
    LAYOUTS.into_iter().find_map(|layout| in_columns(header, body, layout, is_declared))
}

fn in_columns<'a>(
    header: Option<&Line<'a>>,
    body: &[Line<'a>],
    layout: [usize; 3],
    is_declared: bool,
) -> Option<Block<'a>> {
    let width = body.first()?.cells.len();
    let entry = |line: &Line<'a>| {
        let [from, to, value] = layout.map(|column| line.cell(column));
        let fits = is_name(from) && is_name(to) && !value.text.is_empty() && !is_word(&value);
        fits.then_some([from, to, value])
    };
    // Whole coordinates soon show more names than so many rows could pair up.
    let most_names = (3 * body.len()).isqrt() + 2;
    let first_names = body.iter().take(4 * most_names).map(|line| line.cell(layout[0]).text);
    if FxHashSet::from_iter(first_names).len() > most_names {
        return None;
    }
    let entries: Vec<[Cell<'a>; 3]> = body.iter().map(entry).collect::<Option<_>>()?;
    let labels = names_in_order(&entries);
    let (size, are_numbers) = (labels.len(), labels.iter().all(|name| looks_numeric(name.text)));
    let all_pairs = size * (size - 1) / 2;
    if size < 3 || 4 * entries.len() < 3 * all_pairs {
        return None;
    }
    let index: FxHashMap<_, usize> =
        labels.iter().map(|name| names::composed(name.text)).zip(0..).collect();
    let is_numbered = is_counting(labels.iter().copied());
    let mut block = Block::new(header, body, labels).squared()?;
    let rows = &mut block.rows;
    let (mut pairs, mut directions) = (FxHashSet::default(), FxHashSet::default());
    for entry in &entries {
        let [from, to] = [entry[0], entry[1]].map(|name| index[&names::composed(name.text)]);
        if !std::mem::replace(&mut rows[from].cells[to], entry[2]).text.is_empty() {
            return None;
        }
        if from != to {
            pairs.insert((from.min(to), from.max(to)));
            directions.insert(from < to);
        }
    }
    // Whole coordinates on a grid pair up as well, but with any values.
    let square = Square::of(rows);
    let is_orderly = directions.len() == 1 && square.has_zero_diagonal()
        || entries.len() >= 2 * all_pairs && square.is_like_matrix()
        || entries.len() == all_pairs && pairs.len() == all_pairs && size > 3;
    if 4 * pairs.len() < 3 * all_pairs || are_numbers && !is_orderly && !is_declared {
        return None;
    }
    // R's header has no cell for the numbers of the rows.
    let headings = header.map(|line| &line.cells[..]).filter(|cells| cells.len() == width);
    let heading = headings.and_then(|cells| cells.get(layout[2]));
    let heading = heading.map_or(String::new(), |cell| cell.text.to_lowercase());
    let others = (0..width).filter(|column| !layout.contains(column));
    let has_more_numbers = others.clone().any(|at| at > 0 && !is_word(&body[0].cells[at]));
    let has_diagonal = rows.iter().enumerate().any(|(at, row)| !row.cells[at].is_missing());
    let exceeds_one = entries.iter().any(|entry| size_of(entry[2]) > Some(1.0));
    let are_distances =
        has_diagonal || heading.starts_with("dis") || exceeds_one && !heading.contains("simil");
    let is_whole_list = size > 3 && pairs.len() == all_pairs && is_numbered;
    let may_be_points = are_numbers && !heading.starts_with("dis") && !is_whole_list;
    block.is_part_only = are_numbers || has_more_numbers;
    block.is_unclear = !is_declared && (may_be_points || has_more_numbers || !are_distances);
    block.left_out = others.map(|column| column_name(headings, column)).collect();
    Some(block)
}

fn is_name(cell: Cell<'_>) -> bool {
    whole_number(cell).is_some() || is_word(&cell)
}

/// Each name once: numbers by size, and words in the order of the matrix that was listed.
fn names_in_order<'a>(entries: &[[Cell<'a>; 3]]) -> Vec<Cell<'a>> {
    // A list of the lower triangle, BA, CA, CB, has its first observation only on the right.
    let is_lower = entries.iter().all(|entry| entry[0].text != entries[0][1].text);
    let sides = if is_lower { [1, 0] } else { [0, 1] };
    let mut seen = FxHashSet::default();
    let mut names: Vec<Cell<'a>> = Vec::new();
    for side in sides {
        let column = entries.iter().map(|entry| entry[side]);
        names.extend(column.filter(|name| seen.insert(names::composed(name.text))));
    }
    if names.iter().all(|&name| whole_number(name).is_some()) {
        names.sort_by_key(|&name| whole_number(name));
    }
    names
}
