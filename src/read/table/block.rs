//! A block: a matrix's own cells, without the titles, headings and labels around it.

use crate::read::data::Row;
use crate::read::limits::MAX_CELLS;
use crate::read::reader::Cell;

#[derive(Default)]
pub struct Block<'a> {
    /// A square, or a triangle whose rows hold only their values.
    pub rows: Vec<Row<'a>>,
    pub is_square: bool,
    /// Empty if the table has none.
    pub labels: Vec<Cell<'a>>,
    pub at: usize,
    /// The table's lines that it takes up, with its header.
    pub line_count: usize,
    /// Whether the table has other columns of numbers, so that it could also be read as points.
    pub is_part_only: bool,
    /// The headings of columns that are neither labels nor entries.
    pub left_out: Vec<String>,
    pub flaw: Option<Flaw>,
}

/// Why a block that looks like a matrix cannot simply be read as one.
pub enum Flaw {
    Broken {
        at: usize,
        message: String,
        hint: &'static str,
    },
    /// A list of pairs that does not show what its values are.
    UnclearPairs,
}

/// Rows of empty cells for a matrix with these labels.
pub fn empty_square<'a>(labels: &[Cell<'a>]) -> Vec<Row<'a>> {
    let row = |&label: &Cell<'a>| Row {
        label: Some(label),
        cells: vec![Cell { text: "", ..label }; labels.len()],
        at: label.at,
    };
    labels.iter().map(row).collect()
}

/// Whether a triangle of this many rows is past the limit on cells, so that a table cannot hold it.
pub fn is_too_large(size: usize) -> bool {
    size * size > 3 * MAX_CELLS
}
