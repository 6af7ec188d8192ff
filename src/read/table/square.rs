//! How much a square of cells is like a matrix. Its corner is enough to tell.

use super::cell::size_of;
use crate::data::pairs;
use crate::read::data::Row;
use crate::read::reader::Cell;

/// The share of the largest entry by which floats may miss zero, or each other.
const NOISE: f64 = 1e-6;
const CORNER: usize = 20;

pub struct Square {
    /// `None` where a cell is empty, and NaN where it holds a word.
    values: Vec<Vec<Option<f64>>>,
    noise: f64,
}

impl Square {
    /// A square, or a triangle whose rows hold only their values.
    pub fn of(rows: &[Row<'_>]) -> Self {
        let is_upper = matches!(rows, [first, .., last] if first.cells.len() > last.cells.len());
        Self::new(rows.len(), |row, column| {
            rows[row].cells.get(column.checked_sub(if is_upper { row } else { 0 })?).copied()
        })
    }

    pub fn new<'a>(size: usize, cell: impl Fn(usize, usize) -> Option<Cell<'a>>) -> Self {
        let corner = || 0..size.min(CORNER);
        let value =
            |cell: Cell<'_>| (!cell.is_missing()).then(|| size_of(cell).unwrap_or(f64::NAN));
        let row = |row| corner().map(|column| value(cell(row, column)?)).collect();
        let values: Vec<Vec<Option<f64>>> = corner().map(row).collect();
        let mut sizes: Vec<f64> = values.iter().flatten().flatten().map(|v| v.abs()).collect();
        sizes.retain(|size| size.is_finite());
        sizes.sort_by(f64::total_cmp);
        // One huge entry must not turn the others into noise.
        let noise = NOISE * sizes.get(2 * sizes.len() / 3).unwrap_or(&0.0).min(1e4);
        Self { values, noise }
    }

    fn size(&self) -> usize {
        self.values.len()
    }

    fn diagonal(&self) -> impl Iterator<Item = Option<f64>> {
        (0..self.size()).map(|at| self.values[at][at])
    }

    /// Each entry above the diagonal with its mirror image.
    fn mirrored(&self) -> impl Iterator<Item = [Option<f64>; 2]> {
        pairs(self.size()).map(|(a, b)| [self.values[a][b], self.values[b][a]])
    }

    fn others(&self) -> impl Iterator<Item = f64> {
        self.mirrored().flatten().flatten()
    }

    fn uneven_pairs(&self) -> usize {
        let is_uneven = |pair: &[Option<f64>; 2]| {
            let [Some(a), Some(b)] = *pair else { return false };
            (a - b).is_nan() || (a - b).abs() > self.noise.max(NOISE * a.abs())
        };
        self.mirrored().filter(is_uneven).count()
    }

    pub fn has_zero_diagonal(&self) -> bool {
        self.diagonal().flatten().all(|value| value.abs() <= self.noise)
    }

    /// Whether the diagonal is one value that nothing exceeds, as among similarities.
    fn has_top_diagonal(&self) -> bool {
        let Some(Some(top)) = self.diagonal().next() else { return false };
        self.diagonal().all(|value| value.is_some_and(|value| (value - top).abs() <= self.noise))
            && !self.others().any(|value| value > top + self.noise)
    }

    /// Whether that value is also positive, and above some other.
    pub fn has_raised_diagonal(&self) -> bool {
        let top = self.diagonal().next().flatten();
        top > Some(0.0) && self.has_top_diagonal() && self.others().any(|value| Some(value) < top)
    }

    pub fn is_full(&self) -> bool {
        self.values.iter().flatten().all(Option::is_some)
    }

    pub fn is_symmetric(&self) -> bool {
        self.uneven_pairs() == 0 || self.size() > 2 && self.zero_half().is_some()
    }

    /// Which half, 0 for the upper or 1 for the lower, has only zeros where it was left unfilled.
    pub fn zero_half(&self) -> Option<usize> {
        let is_unfilled = |half: usize| {
            let zeros =
                |half: usize| self.mirrored().filter(|pair| pair[half] == Some(0.0)).count();
            zeros(half) == self.mirrored().count() && 2 * zeros(1 - half) < zeros(half)
        };
        (0..2).find(|&half| is_unfilled(half))
    }

    /// Whether it is a matrix, but perhaps for a slip here and there.
    pub fn is_like_matrix(&self) -> bool {
        let given = |count| self.mirrored().filter(|p| p.iter().flatten().count() == count).count();
        let (size, uneven, pairs) = (self.size(), self.uneven_pairs(), given(2));
        if 4 * given(0) > self.mirrored().count() {
            return false;
        }
        let is_halved = size > 3 && self.zero_half().is_some();
        if self.has_zero_diagonal() {
            let is_one_way = size > 3 && self.others().all(|value| value > 0.0);
            3 * uneven <= pairs || is_halved || is_one_way
        } else {
            let is_full = self.diagonal().all(|value| value.is_some());
            let has_slips = size > 3 && 5 * uneven <= pairs && self.is_varied();
            size > 2 && uneven == 0 && is_full
                || self.has_top_diagonal() && (has_slips || is_halved)
        }
    }

    /// Whether it is too much like a matrix to be so by chance, among the many blocks of a table.
    pub fn is_surely_matrix(&self) -> bool {
        let has_diagonal = self.has_zero_diagonal() || self.has_top_diagonal();
        let is_large = self.size() > 3;
        self.size() > 2
            && self.others().all(f64::is_finite)
            && self.is_like_matrix()
            && self.is_varied()
            && (has_diagonal && self.is_symmetric() || is_large && self.uneven_pairs() < 2)
    }

    /// Whether it has more than two values. A few zeros and ones are often symmetric.
    fn is_varied(&self) -> bool {
        let mut values: Vec<f64> = self.values.iter().flatten().flatten().copied().collect();
        values.sort_by(f64::total_cmp);
        values.dedup();
        values.len() > 2
    }
}
