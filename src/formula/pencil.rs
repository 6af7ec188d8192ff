//! Where working can land when its numbers are rounded as they are written down.
//!
//! Every step of a formula is worked on a range that holds its exact value and each rounding of it.
//! One pass therefore covers every mix of rounded and unrounded numbers.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use super::expr::{Arithmetic, Expr, Formulas};
use crate::exact::Number;

/// A number may keep up to this many places more than the fewest. Past that it is as good as exact.
const MORE_PLACES: usize = 4;

#[derive(Clone, Copy, Debug)]
pub struct Range {
    pub low: f64,
    pub high: f64,
}

impl Range {
    /// Moves both ends outward by what floats may have lost.
    fn new(low: f64, high: f64) -> Self {
        Self { low: low - low.abs() * f64::EPSILON, high: high + high.abs() * f64::EPSILON }
    }

    fn around(values: [f64; 4]) -> Self {
        let [a, b, c, d] = values;
        Self::new(a.min(b).min(c).min(d), a.max(b).max(c).max(d))
    }

    pub fn joined(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// Widened to hold each rounding of each of its values. The coarsest has `per_unit` steps in 1.
    fn rounded(mut self, mut per_unit: f64) -> Self {
        let Self { low, high } = self;
        for _ in 0..=MORE_PLACES {
            self.low = self.low.min((low * per_unit).round() / per_unit);
            self.high = self.high.max((high * per_unit).round() / per_unit);
            per_unit *= 10.0;
        }
        self
    }
}

impl Arithmetic for Range {
    fn typed(number: &Number) -> Self {
        let value = number.to_float();
        Self::new(value, value)
    }

    fn count(count: usize) -> Self {
        Self { low: count as f64, high: count as f64 }
    }

    fn sum(terms: impl Iterator<Item = Option<Self>>) -> Option<Self> {
        let mut sum = Self::count(0);
        for term in terms {
            sum = Self::new(sum.low + term?.low, sum.high + term?.high);
        }
        Some(sum)
    }

    fn extreme(self, keeps: Ordering, other: Self) -> Self {
        let keep = if keeps.is_lt() { f64::min } else { f64::max };
        Self { low: keep(self.low, other.low), high: keep(self.high, other.high) }
    }

    fn minus(self, other: Self) -> Self {
        Self::new(self.low - other.high, self.high - other.low)
    }

    fn product(self, Self { low, high }: Self) -> Option<Self> {
        Some(Self::around([self.low * low, self.low * high, self.high * low, self.high * high]))
    }

    fn quotient(self, Self { low, high }: Self) -> Option<Self> {
        let ends = [self.low / low, self.low / high, self.high / low, self.high / high];
        (low > 0.0 || high < 0.0).then(|| Self::around(ends))
    }

    fn squared(self) -> Option<Self> {
        self.absolute().product(self.absolute())
    }

    fn absolute(self) -> Self {
        Self { low: self.low.max(-self.high).max(0.0), high: self.high.max(-self.low) }
    }

    fn root(self) -> Option<Self> {
        Some(Self::new(self.low.max(0.0).sqrt(), self.high.max(0.0).sqrt()))
    }
}

/// Follows one way of working, keeping at least some number of places.
pub struct Pencil<'a, F: Formulas> {
    formulas: &'a F,
    per_unit: f64,
    worked: FxHashMap<F::Quantity, Option<Range>>,
}

impl<'a, F: Formulas> Pencil<'a, F> {
    pub fn new(formulas: &'a F, places: usize) -> Self {
        let per_unit = (0..places).fold(1.0, |power, _| power * 10.0);
        Self { formulas, per_unit, worked: FxHashMap::default() }
    }

    /// `None` if a divisor could be rounded to zero.
    pub fn range(&mut self, quantity: &F::Quantity) -> Option<Range> {
        if let Some(range) = self.worked.get(quantity) {
            return *range;
        }
        let (formulas, per_unit) = (self.formulas, self.per_unit);
        let stated = || Expr::Typed(formulas.value(quantity));
        let formula = formulas.formula(quantity).unwrap_or_else(stated);
        let range = formula.work(&mut |part| self.range(part), &|range| range.rounded(per_unit));
        self.worked.insert(quantity.clone(), range);
        range
    }
}
