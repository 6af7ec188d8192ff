//! Float distances for the merge loop, with a proof of how far off they can be.
//!
//! Where the data are whole multiples of one unit, as typed decimals are, the floats count those
//! units. Differences are then exact, and the only error is relative.

use std::collections::HashMap;
use std::sync::OnceLock;

use rayon::prelude::*;

use super::grid::Grid;
use super::matrix::{Matrix, MatrixKind, pair_index};
use super::metric::Metric;
use super::points::Points;
use crate::exact::{Estimate, Rational, Real, UNIT_ROUNDOFF, to_float};

/// Whole numbers below this, and their differences, are floats.
pub const WHOLE_LIMIT: f64 = (1u64 << 52) as f64;
/// From this many columns, copying the distances beats computing them again for each rule.
pub const SHARED_FROM_WIDTH: usize = 9;

/// Columns are added up in blocks of this many, which keeps the error of a wide sum small.
const BLOCK: usize = 64;

/// The relative error of a sum over the columns, with the few roundings of each term.
fn sum_error(width: usize) -> f64 {
    (width.min(BLOCK) + width / BLOCK + 16) as f64 * UNIT_ROUNDOFF
}

/// A true value is `unit` times a number within `relative · |float| + absolute` of the float.
#[derive(Clone, Debug)]
pub struct Accuracy {
    pub unit: Rational,
    pub relative: f64,
    pub absolute: f64,
    /// Every value is a whole number of units.
    pub whole: bool,
    /// The floats order and tie exactly as the true values do.
    pub faithful: bool,
}

pub fn fill_from_matrix(matrix: &Matrix, squared: bool, cells: &mut Vec<f64>) -> Accuracy {
    let squares: Vec<Real> = match squared {
        true => matrix.values.iter().filter_map(Real::square).map(Real::from).collect(),
        false => Vec::new(),
    };
    let values = if squared { &squares } else { &matrix.values };
    let rationals: Option<Vec<&Rational>> = values.iter().map(Real::as_rational).collect();
    let grid = rationals.and_then(|rationals| whole_floats(&Grid::new(rationals.into_iter())?));
    let whole = grid.is_some();
    let (floats, unit) = grid.unwrap_or_else(|| {
        (values.iter().map(|value| value.estimate().value).collect(), Rational::ONE)
    });
    let sign = if matrix.kind == MatrixKind::Similarities { -1i8 } else { 1 };
    cells.extend(matrix.cells.iter().map(|&cell| floats[cell as usize] * f64::from(sign)));
    Accuracy {
        unit: unit * Rational::from(sign),
        relative: if whole { 0.0 } else { 8.0 * UNIT_ROUNDOFF },
        // A matrix need not be a metric, so a value could be halved until it underflows.
        absolute: 1e-290,
        whole,
        faithful: whole,
    }
}

/// A grid's counts as floats and its unit, if the counts are small enough.
fn whole_floats(grid: &Grid) -> Option<(Vec<f64>, Rational)> {
    let float =
        |units| Some(i64::try_from(units).ok()? as f64).filter(|units| units.abs() < WHOLE_LIMIT);
    Some((grid.units.iter().map(float).collect::<Option<_>>()?, grid.unit()))
}

/// Coordinates as floats, prepared so that each metric is one pass over the columns.
#[derive(Debug)]
pub struct Coordinates {
    metric: Metric,
    size: usize,
    /// Column after column.
    values: Vec<f64>,
    /// What each column's differences are multiplied by.
    weights: Vec<f64>,
    /// For the distances, and for their squares if the metric is Euclidean.
    plain: Accuracy,
    squared: Accuracy,
    unit: f64,
    shared: OnceLock<Vec<f64>>,
}

impl Coordinates {
    pub fn new(points: &Points) -> Self {
        let (size, width, metric) = (points.rows.len(), points.width(), points.metric);
        let counts = matches!(metric, Metric::Hamming | Metric::Jaccard);
        let angles = matches!(metric, Metric::Cosine | Metric::Correlation);
        let cells = (0..width).flat_map(|k| points.rows.iter().map(move |row| &row[k]));
        let spreads = points.scales.iter().map(|scale| to_float(&scale.squared_spread).sqrt());
        let mut weights: Vec<f64> = spreads.map(f64::recip).collect();
        weights.resize(width, 1.0);

        // `slip` bounds the relative error of the coordinates themselves.
        let (values, mut unit, slip) = if metric == Metric::Hamming {
            (codes(cells), Rational::ONE, 0.0)
        } else if angles {
            let values = half_unit_vectors(points, &weights);
            weights.fill(1.0);
            (values, Rational::ONE, sum_error(width))
        } else if let Some((values, unit)) = points.grid().and_then(whole_floats) {
            let by_column = (0..width).flat_map(|k| values[k..].iter().step_by(width).copied());
            (by_column.collect(), unit, 0.0)
        } else {
            let shifted = cells.enumerate().map(|(at, value)| value - &points.rows[0][at / size]);
            (shifted.map(|value| to_float(&value)).collect(), Rational::ONE, 2.0 * UNIT_ROUNDOFF)
        };
        let weighted = points.scaling.is_some() && !counts && !angles;
        if weighted {
            let step = to_float(&std::mem::replace(&mut unit, Rational::ONE));
            weights.iter_mut().for_each(|weight| *weight *= step);
        }

        // No two rows are farther apart than `span`.
        let largest = |column: &[f64]| column.iter().fold(0.0, |most: f64, x| most.max(x.abs()));
        let reaches =
            values.chunks(size).zip(&weights).map(|(column, w)| 2.0 * largest(column) * w);
        let span: f64 = match metric {
            _ if angles => 2.0,
            Metric::Manhattan | Metric::Chebyshev => reaches.sum(),
            _ => 1.01 * reaches.map(|reach| reach * reach).sum::<f64>().sqrt(),
        };
        let accuracy = |unit: Rational, top: f64, absolute: f64| {
            let whole =
                metric == Metric::Hamming || (slip == 0.0 && !weighted && top < WHOLE_LIMIT);
            let relative = if whole { 0.0 } else { sum_error(width) };
            Accuracy { unit, relative, absolute, whole, faithful: whole }
        };
        // A difference of two rows is off by at most `shift`, so the square of one of length `d` is
        // off by `shift · (2d + shift)`. Directions that are all alike thus keep their small gaps.
        let shift = slip * span;
        let range = |column: &[f64]| {
            let ends = |(low, high): (f64, f64), &x: &f64| (low.min(x), high.max(x));
            let (low, high) = column.iter().fold((column[0], column[0]), ends);
            high - low
        };
        let longest = match angles {
            true => values.chunks(size).map(|column| range(column).powi(2)).sum::<f64>().sqrt(),
            false => span,
        };
        let squared = accuracy(unit.sqr(), span * span, 3.0 * shift * longest.clamp(shift, span));
        let inexact = Accuracy {
            whole: false,
            relative: squared.relative + 2.0 * UNIT_ROUNDOFF,
            ..squared.clone()
        };
        let plain = match metric {
            Metric::SquaredEuclidean | Metric::Cosine | Metric::Correlation => squared.clone(),
            Metric::Jaccard => inexact,
            Metric::Euclidean if width > 1 || !squared.whole => {
                Accuracy { unit, absolute: shift, faithful: false, ..inexact }
            }
            _ => accuracy(unit, span, shift),
        };
        let unit = to_float(&plain.unit);
        Self { metric, size, values, weights, plain, squared, unit, shared: OnceLock::new() }
    }

    /// Adds to `out`, which holds zeros, the values from row `a` to the rows from `from` on.
    /// Euclidean distances are left squared.
    fn measure(&self, a: usize, from: usize, out: &mut [f64]) {
        match self.metric {
            Metric::Manhattan => self.fold(a, from, out, |sum, x, y, w| sum + (x - y).abs() * w),
            Metric::Chebyshev => {
                self.fold(a, from, out, |most, x, y, w| most.max((x - y).abs() * w))
            }
            Metric::Hamming => {
                self.fold(a, from, out, |sum, x, y, _| sum + f64::from(u8::from(x != y)))
            }
            Metric::Jaccard => {
                let mut present = vec![0.0; out.len()];
                self.fold(a, from, &mut present, |sum, x, y, _| sum + x + y - x * y);
                self.fold(a, from, out, |sum, x, y, _| sum + (x - y).abs());
                out.iter_mut().zip(present).for_each(|(cell, present)| *cell /= present.max(1.0));
            }
            _ => self.fold(a, from, out, |sum, x, y, w| sum + ((x - y) * w) * ((x - y) * w)),
        }
    }

    fn fold(
        &self,
        a: usize,
        from: usize,
        out: &mut [f64],
        step: impl Fn(f64, f64, f64, f64) -> f64,
    ) {
        let add_block = |block: usize, out: &mut [f64]| {
            let columns = self.values[block * self.size..].chunks_exact(self.size);
            for (column, &weight) in columns.zip(&self.weights[block..]).take(BLOCK) {
                let own = column[a];
                for (cell, &other) in out.iter_mut().zip(&column[from..]) {
                    *cell = step(*cell, own, other, weight);
                }
            }
        };
        add_block(0, out);
        for block in (BLOCK..self.weights.len()).step_by(BLOCK) {
            if self.metric == Metric::Chebyshev {
                add_block(block, out);
                continue;
            }
            let mut sums = vec![0.0; out.len()];
            add_block(block, &mut sums);
            out.iter_mut().zip(sums).for_each(|(cell, sum)| *cell += sum);
        }
    }

    /// Every pair of wide data, measured once for all rules.
    pub fn shared(&self) -> Option<&[f64]> {
        if self.weights.len() >= SHARED_FROM_WIDTH && self.shared.get().is_none() {
            // Not inside `get_or_init`: a waiting rayon worker may take up a task that needs this cell.
            let mut cells = vec![0.0; self.size * (self.size - 1) / 2];
            let mut rest = cells.as_mut_slice();
            let rows: Vec<_> =
                (1..self.size).rev().filter_map(|length| rest.split_off_mut(..length)).collect();
            rows.into_par_iter().enumerate().for_each(|(a, row)| self.measure(a, a + 1, row));
            self.shared.get_or_init(|| cells);
        }
        self.shared.get().map(Vec::as_slice)
    }

    pub fn fill(&self, squared: bool, cells: &mut Vec<f64>) -> Accuracy {
        let shared = self.shared();
        for a in 0..self.size - 1 {
            let (start, end) = (cells.len(), cells.len() + self.size - a - 1);
            if let Some(shared) = shared {
                cells.extend_from_slice(&shared[start..end]);
            } else {
                cells.resize(end, 0.0);
                self.measure(a, a + 1, &mut cells[start..]);
            }
            if self.metric == Metric::Euclidean && !squared {
                cells[start..].iter_mut().for_each(|cell| *cell = cell.sqrt());
            }
        }
        if squared { self.squared.clone() } else { self.plain.clone() }
    }

    /// One value as `measure` gives it.
    fn cell(&self, a: usize, b: usize) -> f64 {
        let mut cell = [0.0];
        match self.shared.get() {
            Some(shared) => cell[0] = shared[pair_index(self.size, a, b)],
            None => self.measure(a, b, &mut cell),
        }
        cell[0]
    }

    /// A distance, or the square of a Euclidean one, where its float is exact.
    pub fn exact(&self, a: usize, b: usize) -> Option<Rational> {
        let accuracy = if self.metric == Metric::Euclidean { &self.squared } else { &self.plain };
        accuracy.whole.then(|| Rational::from(self.cell(a, b) as u64) * &accuracy.unit)
    }

    pub fn estimate(&self, a: usize, b: usize) -> Estimate {
        let cell = self.cell(a, b);
        let value = if self.metric == Metric::Euclidean { cell.sqrt() } else { cell };
        Estimate { value, error: value * self.plain.relative + self.plain.absolute }
            .times(self.unit)
    }
}

/// A whole number for each distinct value.
fn codes<'a>(values: impl Iterator<Item = &'a Rational>) -> Vec<f64> {
    let mut seen = HashMap::new();
    let code = |value| {
        let next = seen.len() as f64;
        *seen.entry(value).or_insert(next)
    };
    values.map(code).collect()
}

/// Each row's direction at length √½, so that a squared distance is one minus the cosine.
fn half_unit_vectors(points: &Points, weights: &[f64]) -> Vec<f64> {
    let size = points.rows.len();
    let mut values = vec![0.0; size * weights.len()];
    for row in 0..size {
        let vector: Vec<f64> =
            points.direction(row).iter().zip(weights).map(|(x, w)| to_float(x) * w).collect();
        let squares = vector.chunks(BLOCK).map(|block| block.iter().map(|x| x * x).sum::<f64>());
        let length = (2.0 * squares.sum::<f64>()).sqrt();
        for (column, x) in vector.into_iter().enumerate() {
            values[column * size + row] = x / length;
        }
    }
    values
}
