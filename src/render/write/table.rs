//! The layout of a table or a matrix, for every format.
//!
//! Numerals are *padded* so that their decimal points line up. A table that is too wide first has its
//! widest columns *squeezed*, so that their cells wrap, and is then split into *blocks* of columns.

use super::measure;
use super::tree::{Align, Cell, Inline, Table};

/// The space between two columns, in ems.
const GAP: f32 = 1.5;
/// A cell narrower than this never wraps.
const NARROW: f32 = 7.0;
/// However long its words, a column can be squeezed to this.
const SQUEEZED: f32 = 15.0;
/// A table with no more rows than this, its head included, stays on one printed page.
const SMALL: usize = 16;

/// Some of a table's columns, the first among them, and the rows that have something there.
pub struct ColumnBlock<'t, 'a> {
    pub columns: Vec<Column>,
    pub rows: Vec<&'t [Cell<'a>]>,
}

#[derive(Clone, Copy)]
pub struct Column {
    pub index: usize,
    pub align: Align,
    /// In ems.
    pub width: f32,
    pub wraps: bool,
    /// The width below which it should not be squeezed.
    least: f32,
    /// The longest fraction, point included, among its numerals.
    fraction: usize,
}

/// What to add after a numeral to bring its decimal point under the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Padding {
    pub point: bool,
    pub digits: usize,
}

impl<'a> Cell<'a> {
    /// The length of the fraction, point included, of the numeral that ends the cell.
    fn fraction(&self) -> Option<usize> {
        let last = self.content.iter().rev().find_map(|inline| match inline {
            Inline::Text(text) | Inline::Math(text) => Some(text),
            _ => None,
        })?;
        let before = last.trim_end_matches(|digit: char| digit.is_ascii_digit());
        let digits = last.len() - before.len();
        if digits == 0 || before.ends_with(['^', '_']) {
            return None;
        }
        Some(if before.ends_with('.') { digits + 1 } else { 0 })
    }

    /// The content, with a true minus sign before a negative numeral.
    pub fn with_minus(&self) -> Option<Vec<Inline<'a>>> {
        for (index, inline) in self.content.iter().enumerate() {
            if let Inline::Text(text) = inline
                && let Some((before, digits)) = text.split_once('-')
                && before.trim_start_matches('≈').trim().is_empty()
                && digits.starts_with(|digit: char| digit.is_ascii_digit())
                && digits.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'/'))
            {
                let mut content = self.content.clone();
                content[index] = Inline::Text(format!("{before}−{digits}").into());
                return Some(content);
            }
        }
        None
    }
}

impl<'a> Table<'a> {
    /// Splits the table into blocks at most `room` ems wide, wrapping cells where that helps.
    pub fn blocks(&self, room: f32) -> Vec<ColumnBlock<'_, 'a>> {
        let columns: Vec<Column> = (0..self.columns.len()).map(|at| self.column(at)).collect();
        let Some((first, others)) = columns.split_first() else { return Vec::new() };
        let mut blocks = Vec::new();
        let mut chosen = vec![*first];
        for column in others {
            let used: f32 = chosen.iter().map(|column| column.least + GAP).sum();
            if chosen.len() > 1 && used + column.least > room {
                blocks.push(self.block(std::mem::replace(&mut chosen, vec![*first]), room));
            }
            chosen.push(*column);
        }
        blocks.push(self.block(chosen, room));
        // The first block of a plain table names every row, even one with nothing beside its name.
        for block in blocks.iter_mut().skip(usize::from(!self.is_matrix)) {
            block.drop_empty_rows();
        }
        blocks
    }

    fn column(&self, index: usize) -> Column {
        let align = self.columns[index];
        let mut column = Column { index, align, width: 0.0, wraps: false, least: 0.0, fraction: 0 };
        let cells = || self.rows.iter().filter_map(|row| row.get(index));
        if align == Align::Right {
            column.fraction = cells().skip(1).filter_map(Cell::fraction).max().unwrap_or(0);
        }
        for (row, cell) in cells().enumerate() {
            let padding = if row == 0 { None } else { column.padding(cell) };
            let padding = padding.map_or(0.0, |padding| padding.digits as f32 / 2.0 + 0.3);
            // Heads are bold, and every estimate may be a little short.
            let scale = if row == 0 { 1.2 } else { 1.08 };
            let width = measure::line(&cell.content) * scale + padding;
            let least = if width <= NARROW {
                width
            } else {
                (measure::widest_part(&cell.content) * scale + padding).clamp(NARROW, SQUEEZED)
            };
            column.width = column.width.max(width);
            column.least = column.least.max(least.min(width));
        }
        column
    }

    fn block(&self, mut columns: Vec<Column>, room: f32) -> ColumnBlock<'_, 'a> {
        // The widest columns give way first.
        let room = room - GAP * (columns.len() - 1) as f32;
        let capped = |column: &Column, cap: f32| column.width.min(cap).max(column.least);
        let mut cap = room;
        while cap > NARROW && columns.iter().map(|column| capped(column, cap)).sum::<f32>() > room {
            cap = cap.min(100.0) - 0.5;
        }
        for column in &mut columns {
            column.wraps = capped(column, cap) < column.width;
            column.width = capped(column, cap);
        }
        ColumnBlock { columns, rows: self.rows.iter().map(Vec::as_slice).collect() }
    }
}

impl<'t, 'a> ColumnBlock<'t, 'a> {
    pub fn cells(&self, row: &'t [Cell<'a>]) -> impl Iterator<Item = (&Column, &'t Cell<'a>)> {
        self.columns.iter().filter_map(move |column| Some((column, row.get(column.index)?)))
    }

    fn drop_empty_rows(&mut self) {
        let mut rows = std::mem::take(&mut self.rows).into_iter();
        let head = rows.next();
        let is_filled = |row: &&'t [Cell<'a>]| {
            self.cells(row).skip(1).any(|(_, cell)| !cell.content.is_empty())
        };
        self.rows = head.into_iter().chain(rows.filter(is_filled)).collect();
    }

    pub fn is_small(&self) -> bool {
        self.rows.len() <= SMALL
    }

    pub fn width(&self) -> f32 {
        self.columns.iter().map(|column| column.width + GAP).sum()
    }
}

impl Column {
    /// Whether it has cells long enough to wrap on a narrower page.
    pub fn may_wrap(&self) -> bool {
        self.wraps || self.width > NARROW
    }

    pub fn padding(&self, cell: &Cell) -> Option<Padding> {
        let own = cell.fraction().filter(|own| *own < self.fraction)?;
        Some(Padding { point: own == 0, digits: self.fraction - own.max(1) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::write::parse;

    fn table<'a>(rows: &[&[&'a str]]) -> Table<'a> {
        let cells =
            |row: &&[&'a str]| row.iter().map(|text| Cell::of(parse::inlines(text))).collect();
        let columns = vec![Align::Right; rows[0].len()];
        Table { columns, rows: rows.iter().map(cells).collect(), caption: vec![], is_matrix: false }
    }

    #[test]
    fn numerals_are_padded_to_the_decimal_point() {
        let table = table(&[&["x"], &["≈ 5.8310"], &["**3**"], &["$-2.5$"], &["$x^2$"]]);
        let column = table.column(0);
        let paddings: Vec<_> = table.rows[1..].iter().map(|row| column.padding(&row[0])).collect();
        let padding = |point, digits| Some(Padding { point, digits });
        assert_eq!(paddings, [None, padding(true, 4), padding(false, 3), None]);
    }

    #[test]
    fn only_a_negative_numeral_gets_a_minus_sign() {
        let signed = |text| Cell::of(parse::inlines(text)).with_minus();
        assert_eq!(signed("≈ -0.5"), Some(vec![Inline::Text("≈ −0.5".into())]));
        assert_eq!(signed("1-2"), None);
        assert_eq!(signed("-a"), None);
    }

    #[test]
    fn a_later_block_of_a_triangle_has_no_empty_row() {
        let row =
            |filled| Vec::from_iter((0..7).map(|at| if at < filled { "1234.5678" } else { "" }));
        let rows = [7, 1, 2, 3, 4, 5, 6, 7].map(row);
        let table = table(&rows.each_ref().map(Vec::as_slice));
        assert_eq!(Vec::from_iter(table.blocks(30.0).iter().map(|it| it.rows.len())), [8, 4]);
    }

    #[test]
    fn every_block_repeats_the_first_column_and_fits() {
        let table = table(&[&["1234.5678"; 9], &["1234.5678"; 9]]);
        let blocks = table.blocks(30.0);
        let indices = |block: &ColumnBlock| block.columns.iter().map(|c| c.index).collect();
        let indices: Vec<Vec<usize>> = blocks.iter().map(indices).collect();
        assert_eq!(indices, [vec![0, 1, 2, 3], vec![0, 4, 5, 6], vec![0, 7, 8]]);
    }
}
