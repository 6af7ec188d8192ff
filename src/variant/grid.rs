//! One draw from a recipe's range. A seed's data are fixed for good, so the order in which this
//! file reads the stream must never change.

use std::sync::Arc;

use crate::data::{Data, Matrix, MatrixKind, Metric, Points, Source};
use crate::exact::Rational;
use crate::exercise::{Column, Recipe, Shape};
use crate::method::Demand;
use crate::question::Stream;

const DISTINCT: Demand = ("distinct points", "widen `range`, or draw fewer points");
pub const WHOLE_DISTANCES: Demand = (
    "`whole_distances`",
    "draw fewer points, widen `range`, or use `metric: manhattan` or `distances`",
);

/// A point, or a distance, is drawn at most this many times before the whole draw is given up.
const TRIES: usize = 100;

/// Drawn values as steps from the low end of the range: coordinates row by row, or the distances
/// of the pairs AB, AC, …, BC, ….
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Draw(Vec<usize>);

#[derive(Clone)]
pub struct Grid<'a> {
    recipe: &'a Recipe,
    /// How many values each column's range holds.
    values: Vec<usize>,
    /// The largest number that goes evenly into every step, and how often it goes into each.
    unit: Rational,
    units: Vec<u128>,
    whole: bool,
}

impl<'a> Grid<'a> {
    pub fn new(recipe: &'a Recipe) -> Self {
        let (mut values, mut unit) = (Vec::new(), recipe.columns[0].step.clone());
        for Column { range: [low, high], step } in &recipe.columns {
            values.push(usize::try_from(((high - low) / step).floor()).unwrap_or_default() + 1);
            unit /= Rational::from((step / &unit).denominator().clone());
        }
        let in_units = |column: &Column| u128::try_from((&column.step / &unit).floor());
        let units = recipe.columns.iter().map(|it| in_units(it).unwrap_or(u128::MAX)).collect();
        Self { recipe, values, unit, units, whole: recipe.whole_distances }
    }

    /// The same grid, drawn with no regard for whole distances.
    pub fn unguided(&self) -> Self {
        Self { whole: false, ..self.clone() }
    }

    /// How many values a draw has.
    pub fn cells(&self) -> usize {
        let size = self.recipe.labels.len();
        match self.recipe.shape {
            Shape::Points { dimensions, .. } => size * dimensions,
            Shape::Distances => size * (size - 1) / 2,
        }
    }

    /// Draws one point or distance at a time, and again while it does not suit those before it.
    /// Whole Euclidean distances are too rare to find by rejecting whole draws.
    pub fn draw(&self, stream: &mut Stream) -> Result<Draw, Demand> {
        let width = match self.recipe.shape {
            Shape::Points { dimensions, .. } => dimensions,
            Shape::Distances => 1,
        };
        let mut cells = vec![0; self.cells()];
        for start in (0..cells.len()).step_by(width) {
            let (earlier, rest) = cells.split_at_mut(start);
            let (next, mut objections) = (&mut rest[..width], Vec::new());
            loop {
                for (cell, &values) in next.iter_mut().zip(self.values.iter().cycle()) {
                    *cell = stream.below(values);
                }
                let Some(objection) = self.objection(earlier, next) else { break };
                objections.push(objection);
                if objections.len() == TRIES {
                    let needs_whole = objections.contains(&WHOLE_DISTANCES);
                    return Err(if needs_whole { WHOLE_DISTANCES } else { DISTINCT });
                }
            }
        }
        Ok(Draw(cells))
    }

    fn objection(&self, earlier: &[usize], next: &[usize]) -> Option<Demand> {
        let mut others = earlier.chunks(next.len());
        let is_whole = match self.recipe.shape {
            Shape::Distances if self.value(0, next[0]).is_zero() => return Some(DISTINCT),
            Shape::Distances => !self.whole || self.value(0, next[0]).is_int(),
            _ if others.clone().any(|other| other == next) => return Some(DISTINCT),
            Shape::Points { metric: Metric::Euclidean, scaling: None, .. } if self.whole => {
                others.all(|other| self.is_whole_apart(other, next))
            }
            Shape::Points { .. } => true,
        };
        (!is_whole).then_some(WHOLE_DISTANCES)
    }

    /// A square too large to hold passes here. The search tests every distance exactly.
    fn is_whole_apart(&self, p: &[usize], q: &[usize]) -> bool {
        let mut square: u128 = 0;
        for ((a, b), &units) in p.iter().zip(q).zip(self.units.iter().cycle()) {
            let gap = (a.abs_diff(*b) as u128).saturating_mul(units);
            square = square.saturating_add(gap.saturating_pow(2));
        }
        let root = square.isqrt();
        square == u128::MAX || root * root == square && (&self.unit * Rational::from(root)).is_int()
    }

    fn value(&self, column: usize, steps: usize) -> Rational {
        let Column { range: [low, _], step } = &self.recipe.columns[column % self.values.len()];
        low + step * Rational::from(steps)
    }

    /// `None` if the metric or the scaling cannot be applied to these values.
    pub fn data(&self, Draw(cells): &Draw) -> Option<Arc<Data>> {
        let labels = self.recipe.labels.clone();
        let source = match &self.recipe.shape {
            Shape::Points { dimensions, features, metric, scaling } => {
                let row = |row: &[usize]| {
                    row.iter().enumerate().map(|(k, &steps)| self.value(k, steps)).collect()
                };
                let rows = cells.chunks(*dimensions).map(row).collect();
                Source::Points(Points::new(features.clone(), rows, *metric, *scaling).ok()?)
            }
            Shape::Distances => {
                let values = cells.iter().map(|&steps| self.value(0, steps).into()).collect();
                Source::Matrix(Matrix::new(MatrixKind::Distances, labels.len(), values))
            }
        };
        let mut data = Data::new(labels, source);
        data.drawn_ranges = self.recipe.columns.iter().map(|it| it.range.clone()).collect();
        Some(Arc::new(data))
    }
}
