//! Rationals as whole multiples of one unit, so that sums of them need no reducing.

use dashu_base::Gcd;
use dashu_int::{IBig, UBig};

use crate::exact::Rational;

#[derive(Debug)]
pub struct Grid {
    pub units: Vec<IBig>,
    /// The number of units in 1.
    pub denominator: UBig,
}

impl Grid {
    /// `None` if the values have so many different denominators that the unit would be minute.
    pub fn new<'a>(values: impl Iterator<Item = &'a Rational> + Clone) -> Option<Self> {
        const MOST_WORDS: usize = 16;
        let mut denominator = UBig::ONE;
        for next in values.clone().map(Rational::denominator) {
            if !(&denominator % next).is_zero() {
                denominator = &denominator * next / (&denominator).gcd(next);
                if denominator.as_words().len() > MOST_WORDS {
                    return None;
                }
            }
        }
        let units = values.map(|value| value.numerator() * (&denominator / value.denominator()));
        Some(Self { units: units.collect(), denominator })
    }

    pub fn unit(&self) -> Rational {
        Rational::from_parts(IBig::ONE, self.denominator.clone())
    }
}
