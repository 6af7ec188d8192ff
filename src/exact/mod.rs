//! Exact numbers: rationals read from text, sums of square roots, comparison and rounding.
//!
//! A `Real` is a rational plus multiples of square roots. An `Estimate` is a float with a proven
//! error, which settles most questions quickly. A `Number` holds both, and works out a costly `Real`
//! only when the estimate falls short. A `Rounded` is a decimal that knows whether it is exact.

mod estimate;
mod number;
mod parse;
mod real;
mod rounded;

pub use dashu_ratio::RBig as Rational;
/// A rational that is not kept in lowest terms. Reducing costs more than the arithmetic, so a
/// formula reduces only its result.
pub use dashu_ratio::Relaxed as Unreduced;
pub use estimate::{Estimate, UNIT_ROUNDOFF, to_float};
pub use number::{Bounds, Number, Suffices};
pub use parse::{
    MAX_DIGITS, MAX_EXPONENT, MAX_PLACES, NumberError, parse_rational, parse_real, typed_places,
};
pub use real::{Real, Root};
pub use rounded::{Rounded, terminating_places};

/// The rational `numerator / denominator` of two counts.
pub fn ratio(numerator: usize, denominator: usize) -> Rational {
    Rational::from_parts(numerator.into(), denominator.into())
}

/// The sum of some rationals.
pub fn total(values: impl IntoIterator<Item = Rational>) -> Rational {
    total_by_halves(&Vec::from_iter(values))
}

/// Unlike denominators stay small until the last few additions.
fn total_by_halves(values: &[Rational]) -> Rational {
    if values.len() <= 32 {
        return values.iter().fold(Rational::ZERO, |sum, next| sum + next);
    }
    let (first, second) = values.split_at(values.len() / 2);
    total_by_halves(first) + total_by_halves(second)
}

#[cfg(test)]
mod tests;
