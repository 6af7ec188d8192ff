//! Exact numbers: rationals read from text, sums of square roots, comparison and rounding.

mod estimate;
mod number;
mod parse;
mod real;
mod rounded;

pub use dashu_ratio::RBig as Rational;
/// A rational that is not kept in lowest terms. Reducing costs more than the arithmetic, so a value
/// that is only to be rounded goes without.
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
    match denominator {
        1 => numerator.into(),
        _ => Rational::from_parts(numerator.into(), denominator.into()),
    }
}

/// The sum of some rationals.
pub fn total(values: impl IntoIterator<Item = Rational>) -> Rational {
    // Adding in a balanced tree keeps unlike denominators small until the last few additions.
    let mut blocks: Vec<Rational> = Vec::new();
    let mut sum = Rational::ZERO;
    for (index, value) in (1usize..).zip(values) {
        sum = if sum.is_zero() { value } else { sum + value };
        if index % 32 == 0 {
            let full = blocks.len() - (index / 32).trailing_zeros() as usize;
            let block = blocks.drain(full..).rev().fold(std::mem::take(&mut sum), |a, b| a + b);
            blocks.push(block);
        }
    }
    blocks.into_iter().rev().fold(sum, |a, b| a + b)
}

#[cfg(test)]
mod tests;
