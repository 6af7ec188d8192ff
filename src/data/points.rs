//! Observations given by their coordinates, and their exact distances.

use std::sync::OnceLock;

use dashu_base::Abs;
use dashu_int::{IBig, UBig};

use super::grid::Grid;
use super::metric::{Metric, Scaling};
use crate::exact::{Rational, Real, ratio, total};

#[derive(Debug)]
pub struct Points {
    /// One name a column, or none at all.
    pub features: Vec<String>,
    pub rows: Vec<Vec<Rational>>,
    pub metric: Metric,
    pub scaling: Option<Scaling>,
    /// One a column, or none without scaling.
    pub scales: Vec<ColumnScale>,
    grid: OnceLock<Option<Grid>>,
}

/// Some distinct observations with how many times each counts, and the total of those.
pub type Counts = (Vec<(usize, UBig)>, UBig);

/// A scaled value is `(x − offset) / √squared_spread`.
#[derive(Debug)]
pub struct ColumnScale {
    pub offset: Rational,
    pub squared_spread: Rational,
}

/// Why some coordinates cannot be measured as asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PointsFault {
    /// Its spread is zero, so it cannot be standardized.
    ConstantColumn(usize),
    /// It is the zero vector after any scaling, so it has no cosine.
    ZeroRow(usize),
    /// All its values are equal, so it has no correlation.
    ConstantRow(usize),
    /// Jaccard needs 0 or 1.
    NotBinary { row: usize, column: usize },
    /// Correlation and Jaccard cannot follow standardizing.
    ScalingNotAllowed,
}

pub fn mean_of<'a>(values: impl ExactSizeIterator<Item = &'a Rational>) -> Rational {
    let share = ratio(1, values.len());
    total(values.cloned()) * share
}

/// The sum of the squared differences of some values from their `mean`.
pub fn squared_deviations<'a>(
    values: impl ExactSizeIterator<Item = &'a Rational>,
    mean: &Rational,
) -> Rational {
    let count = ratio(values.len(), 1);
    total(values.map(Rational::sqr)) - mean.sqr() * count
}

impl ColumnScale {
    fn new<'a>(
        column: impl ExactSizeIterator<Item = &'a Rational> + Clone,
        scaling: Scaling,
    ) -> Self {
        if scaling == Scaling::Range {
            let offset = column.clone().min().cloned().unwrap_or_default();
            let range = column.max().cloned().unwrap_or_default() - &offset;
            return Self { offset, squared_spread: range.sqr() };
        }
        let divisor = column.len() - usize::from(scaling == Scaling::Sample);
        let offset = mean_of(column.clone());
        Self { squared_spread: squared_deviations(column, &offset) * ratio(1, divisor), offset }
    }
}

impl Points {
    /// Needs at least two rows, all of one length that is not zero.
    pub fn new(
        features: Vec<String>,
        rows: Vec<Vec<Rational>>,
        metric: Metric,
        scaling: Option<Scaling>,
    ) -> Result<Self, Vec<PointsFault>> {
        if scaling.is_some() && matches!(metric, Metric::Correlation | Metric::Jaccard) {
            return Err(vec![PointsFault::ScalingNotAllowed]);
        }
        let scales = scaling.map_or_else(Vec::new, |scaling| {
            let scale =
                |column| ColumnScale::new(rows.iter().map(move |row| &row[column]), scaling);
            (0..rows[0].len()).map(scale).collect()
        });
        let points = Self { features, rows, metric, scaling, scales, grid: OnceLock::new() };
        let faults = points.faults();
        if faults.is_empty() { Ok(points) } else { Err(faults) }
    }

    fn faults(&self) -> Vec<PointsFault> {
        let constant = (0..self.scales.len()).filter(|&k| self.scales[k].squared_spread.is_zero());
        let row_fault = |(row, values): (usize, &Vec<Rational>)| match self.metric {
            Metric::Cosine => self
                .direction(row)
                .iter()
                .all(Rational::is_zero)
                .then_some(PointsFault::ZeroRow(row)),
            Metric::Correlation => values
                .iter()
                .all(|value| *value == values[0])
                .then_some(PointsFault::ConstantRow(row)),
            Metric::Jaccard => {
                let column = values.iter().position(|value| !value.is_zero() && !value.is_one())?;
                Some(PointsFault::NotBinary { row, column })
            }
            _ => None,
        };
        let rows = self.rows.iter().enumerate().filter_map(row_fault);
        constant.map(PointsFault::ConstantColumn).chain(rows).collect()
    }

    pub fn width(&self) -> usize {
        self.rows[0].len()
    }

    /// The coordinates in whole units, row after row.
    pub fn grid(&self) -> Option<&Grid> {
        self.grid.get_or_init(|| Grid::new(self.rows.iter().flatten())).as_ref()
    }

    /// The mean of some rows, each counted a number of times.
    pub fn mean(&self, (counts, all): Counts) -> Vec<Rational> {
        let width = self.width();
        let Some(grid) = self.grid() else {
            let sum =
                |k: usize| total(counts.iter().map(|(row, count)| &self.rows[*row][k] * count));
            return (0..width).map(|k| sum(k) / &all).collect();
        };
        let mut sums = vec![IBig::ZERO; width];
        for (row, count) in &counts {
            for (sum, units) in sums.iter_mut().zip(&grid.units[row * width..]) {
                *sum += units * count;
            }
        }
        let denominator = all * &grid.denominator;
        sums.into_iter().map(|sum| Rational::from_parts(sum, denominator.clone())).collect()
    }

    fn squared_distance(&self, a: usize, b: usize) -> Rational {
        let Some(grid) = self.grid().filter(|_| self.scaling.is_none()) else {
            return self.squared_gap(&self.rows[a], &self.rows[b]);
        };
        let [p, q] = [a, b].map(|row| &grid.units[row * self.width()..][..self.width()]);
        let sum: UBig = p.iter().zip(q).map(|(x, y)| (x - y).sqr()).sum();
        Rational::from_parts(sum.into(), grid.denominator.sqr())
    }

    /// A value of one column on the scale that distances are measured in.
    pub fn scaled(&self, column: usize, value: &Rational) -> Real {
        match self.scales.get(column) {
            Some(scale) => self.over_spread(column, value - &scale.offset),
            None => value.clone().into(),
        }
    }

    fn over_spread(&self, column: usize, value: Rational) -> Real {
        match self.scales.get(column) {
            Some(scale) => Real::sqrt(Rational::ONE / &scale.squared_spread).times(&value),
            None => value.into(),
        }
    }

    /// The sum of one product a column, each brought to the scale of the distances.
    pub fn scaled_total(&self, products: impl Iterator<Item = Rational>) -> Rational {
        total(products.enumerate().map(|(column, product)| match self.scales.get(column) {
            Some(scale) => product / &scale.squared_spread,
            None => product,
        }))
    }

    /// The squared Euclidean distance between two unscaled positions, after scaling.
    pub fn squared_gap(&self, p: &[Rational], q: &[Rational]) -> Rational {
        self.scaled_total(p.iter().zip(q).map(|(a, b)| (a - b).sqr()))
    }

    /// A row less the origin that its angle is measured at, not yet divided by the spreads.
    pub fn direction(&self, row: usize) -> Vec<Rational> {
        let values = &self.rows[row];
        if self.metric == Metric::Correlation {
            let mean = mean_of(values.iter());
            values.iter().map(|value| value - &mean).collect()
        } else if self.scaling.is_some() {
            values.iter().zip(&self.scales).map(|(value, scale)| value - &scale.offset).collect()
        } else {
            values.clone()
        }
    }

    /// The dot product of two rows' directions, and the squared length of each.
    pub fn products(&self, a: usize, b: usize) -> [Rational; 3] {
        let (p, q) = (self.direction(a), self.direction(b));
        [(&p, &q), (&p, &p), (&q, &q)]
            .map(|(u, v)| self.scaled_total(u.iter().zip(v).map(|(x, y)| x * y)))
    }

    /// In how many columns two rows differ, and in how many either is not zero.
    pub fn mismatches(&self, a: usize, b: usize) -> (usize, usize) {
        let columns = || self.rows[a].iter().zip(&self.rows[b]);
        let present = columns().filter(|(x, y)| !x.is_zero() || !y.is_zero()).count();
        (columns().filter(|(x, y)| x != y).count(), present)
    }

    pub fn distance(&self, a: usize, b: usize) -> Real {
        let (p, q) = (&self.rows[a], &self.rows[b]);
        let gaps = (0..p.len()).map(|k| self.over_spread(k, (&p[k] - &q[k]).abs()));
        match self.metric {
            Metric::Euclidean => Real::sqrt(self.squared_distance(a, b)),
            Metric::SquaredEuclidean => self.squared_distance(a, b).into(),
            Metric::Manhattan => gaps.sum(),
            Metric::Chebyshev => gaps.max().unwrap_or_default(),
            Metric::Cosine | Metric::Correlation => {
                let [dot, p_squared, q_squared] = self.products(a, b);
                let cosine = Real::sqrt(dot.sqr() / (p_squared * q_squared)).times(&dot.signum());
                Real::from(Rational::ONE) - cosine
            }
            Metric::Hamming => ratio(self.mismatches(a, b).0, 1).into(),
            Metric::Jaccard => {
                let (differing, present) = self.mismatches(a, b);
                ratio(differing, present.max(1)).into()
            }
        }
    }
}
