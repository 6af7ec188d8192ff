//! The one decision on what a table holds.
//!
//! It is a matrix if it is a list of pairs, if its headings repeat its rows' labels, if it is a
//! triangle, or if it has a symmetric block. Anything else is points. `holds` overrules all that.

use super::block::Block;
use super::grid::{Line, MAX_ROWS_ABOVE};
use super::options::Table;
use super::{by_name, by_place, header, pair_list};
use crate::read::keys::Holds;
use crate::read::reader::Cell;

pub enum Shape<'a> {
    Points { header: Option<Vec<Cell<'a>>>, body: Vec<Line<'a>> },
    Matrix(Block<'a>),
}

pub fn decide<'a>(table: &Table<'_>, lines: Vec<Line<'a>>) -> Option<Shape<'a>> {
    let is_declared = table.holds.is_some();
    let matrix = match table.holds {
        Some(Holds::Points) => None,
        _ => pair_list::find(&lines, is_declared).or_else(|| find_block(&lines, is_declared)),
    };
    match matrix {
        // Coordinates may stand beside their own distances, or in a list that happens to pair up.
        Some(block)
            if block.is_part_only && !is_declared && table.options.list("columns").is_some() => {}
        Some(block) => return Some(Shape::Matrix(block)),
        None if is_declared && table.holds != Some(Holds::Points) => {
            return Some(Shape::Matrix(by_place::presume(&lines)));
        }
        None => {}
    }
    let (header, body) = header::split(table, lines)?;
    Some(Shape::Points { header, body })
}

/// The matrix that a table looks like. If it `is_declared` one, less is asked of its values.
fn find_block<'a>(lines: &[Line<'a>], is_declared: bool) -> Option<Block<'a>> {
    // Export details such as `Rows,12` may stand above a header, but no other rows of numbers.
    let is_above_header = |line: &&Line<'_>| line.filled() <= 2 || !line.has_numbers();
    let above_header = lines.iter().take(MAX_ROWS_ABOVE).take_while(is_above_header).count();
    let titles = lines.iter().take(above_header).take_while(|line| !line.has_numbers()).count();
    let skipping = |most: usize| (0..lines.len().min(most + 1)).map(|start| &lines[start..]);
    let inner = || skipping(above_header + 1).find_map(|body| by_place::inner(lines, body));
    match skipping(above_header).find_map(|lines| by_name::find(lines, is_declared)) {
        Some(block) if block.flaw.is_some() => inner().or(Some(block)),
        Some(block) => Some(block),
        None => {
            skipping(titles).find_map(|lines| by_place::whole(lines, is_declared)).or_else(inner)
        }
    }
}
