//! A decimal that knows whether it equals the value it was rounded from.

use std::fmt;

use dashu_base::{DivRem, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::Rational;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rounded {
    /// The value in units of the last place.
    units: IBig,
    places: usize,
    exact: bool,
}

impl Rounded {
    /// Rounds half away from zero.
    pub fn of(value: &Rational, places: usize) -> Self {
        let scaled = value.numerator().unsigned_abs() * power_of_ten(places);
        let (whole, rest) = scaled.div_rem(value.denominator());
        let exact = rest.is_zero();
        let magnitude = whole + u8::from((rest << 1) >= *value.denominator());
        Self { units: IBig::from_parts(value.sign(), magnitude), places, exact }
    }

    pub(super) fn inexact(units: impl Into<IBig>, places: usize) -> Self {
        Self { units: units.into(), places, exact: false }
    }

    /// The rounding of any value between two bounds, if they prove its digits and that it is inexact.
    pub(super) fn between(low: &Rational, high: &Rational, places: usize) -> Option<Self> {
        let rounded = Self::of(low, places);
        let may_be_exact = (low..=high).contains(&&rounded.value());
        if may_be_exact || !rounded.same_digits(&Self::of(high, places)) {
            return None;
        }
        Some(Self { exact: false, ..rounded })
    }

    pub fn is_exact(&self) -> bool {
        self.exact
    }

    pub fn same_digits(&self, other: &Self) -> bool {
        self.units == other.units && self.places == other.places
    }

    pub fn value(&self) -> Rational {
        Rational::from_parts(self.units.clone(), power_of_ten(self.places))
    }

    /// With every place, and never a negative zero.
    pub fn fixed(&self) -> String {
        let sign = if self.units < IBig::ZERO { "-" } else { "" };
        let digits = format!("{:01$}", (&self.units).unsigned_abs(), self.places + 1);
        let (whole, fraction) = digits.split_at(digits.len() - self.places);
        [sign, whole, if fraction.is_empty() { "" } else { "." }, fraction].concat()
    }

    /// As a person writes it: an exact value drops its trailing zeros, a rounded one keeps them.
    pub fn natural(&self) -> String {
        let mut text = self.fixed();
        if self.exact && self.places > 0 {
            text.truncate(text.trim_end_matches('0').trim_end_matches('.').len());
        }
        text
    }
}

impl fmt::Display for Rounded {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.fixed())
    }
}

/// How many places the value has as a decimal, if its decimal ends.
pub fn terminating_places(value: &Rational) -> Option<usize> {
    let twos = value.denominator().trailing_zeros()?;
    let (mut rest, mut fives) = (value.denominator() >> twos, 0);
    while &rest % 5u8 == 0 {
        rest /= 5u8;
        fives += 1;
    }
    rest.is_one().then_some(twos.max(fives))
}

pub(super) fn power_of_ten(exponent: usize) -> UBig {
    match u32::try_from(exponent).ok().and_then(|exponent| 10u64.checked_pow(exponent)) {
        Some(power) => power.into(),
        None => UBig::from(10u8).pow(exponent),
    }
}
