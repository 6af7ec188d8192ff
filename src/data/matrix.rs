//! Distances or similarities given pair by pair.

use crate::exact::Real;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MatrixKind {
    Distances,
    /// Distances that the author declared Euclidean.
    Euclidean,
    Similarities,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Matrix {
    pub kind: MatrixKind,
    pub size: usize,
    /// Each is a rational or a lone root. Cells may share one, which keeps large matrices small.
    pub values: Vec<Real>,
    /// For the pairs (0, 1), (0, 2), …, (1, 2), … the index of their value.
    pub cells: Vec<u32>,
}

impl Matrix {
    /// A matrix from its upper triangle, row by row, without the diagonal.
    pub fn new(kind: MatrixKind, size: usize, values: Vec<Real>) -> Self {
        Self { kind, size, cells: (0..values.len() as u32).collect(), values }
    }

    /// The entry for two different observations.
    pub fn get(&self, a: usize, b: usize) -> &Real {
        &self.values[self.cells[pair_index(self.size, a, b)] as usize]
    }
}

/// Where a pair stands in the order (0, 1), (0, 2), …, (1, 2), ….
pub fn pair_index(size: usize, a: usize, b: usize) -> usize {
    let (low, high) = (a.min(b), a.max(b));
    low * (2 * size - low - 1) / 2 + (high - low - 1)
}

/// Every pair of different indices, in that order.
pub fn pairs(size: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..size).flat_map(move |a| (a + 1..size).map(move |b| (a, b)))
}
