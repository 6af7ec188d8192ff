//! Numbers read from their text, so that `0.1` is one tenth.

use dashu_int::{IBig, UBig};

use super::rounded::power_of_ten;
use super::{Rational, Real};

/// The most digits in one numeral.
pub const MAX_DIGITS: usize = 60;
/// The largest power of ten, either way.
pub const MAX_EXPONENT: u32 = 60;
/// The largest denominator, as a power of ten. With it and the exponent limited, the square of any
/// difference fits a float, which the solver's error bounds rely on.
pub const MAX_PLACES: usize = 72;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NumberError {
    NotANumber,
    TooManyDigits,
    ExponentTooLarge,
    TooFine,
    ZeroDenominator,
    NegativeRoot,
}

/// Reads `-3`, `0.1`, `.5`, `1e-3` or `1/3`.
pub fn parse_rational(text: &str) -> Result<Rational, NumberError> {
    let Some((top, bottom)) = text.split_once('/') else {
        return parse_decimal(text);
    };
    let (top, bottom) = (parse_decimal(top)?, parse_decimal(bottom)?);
    if bottom.is_zero() {
        return Err(NumberError::ZeroDenominator);
    }
    within_range(top / bottom)
}

/// Reads a rational, or its root as `sqrt(34)`, `√34` or `2*sqrt(2)`.
pub fn parse_real(text: &str) -> Result<Real, NumberError> {
    let Some((factor, root)) = text.split_once("sqrt").or_else(|| text.split_once('√')) else {
        return parse_rational(text).map(Real::from);
    };
    let factor = match factor.trim().trim_end_matches(['*', '·', '×']) {
        "" => Rational::ONE,
        "-" | "−" => Rational::NEG_ONE,
        factor => parse_rational(factor)?,
    };
    let root = root.trim();
    let radicand = match root.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
        Some(inside) => parse_rational(inside)?,
        // Without brackets, `√1/2` could mean two things.
        None => parse_decimal(root)?,
    };
    if radicand < Rational::ZERO {
        return Err(NumberError::NegativeRoot);
    }
    within_range(factor.sqr() * &radicand)?;
    Ok(Real::sqrt(radicand).times(&factor))
}

/// How many places a decimal numeral was typed with; `None` for a fraction or a root.
pub fn typed_places(text: &str) -> Option<usize> {
    let numeral = Numeral::split(text).ok()?;
    Some(usize::try_from(numeral.fraction.len() as i64 - numeral.exponent).unwrap_or(0))
}

struct Numeral<'a> {
    negative: bool,
    whole: &'a str,
    fraction: &'a str,
    exponent: i64,
}

impl<'a> Numeral<'a> {
    fn split(text: &'a str) -> Result<Self, NumberError> {
        let (negative, unsigned) = split_sign(text.trim());
        let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let (shrinks, exponent) = split_sign(exponent);
        let only_digits = |part: &&str| part.bytes().all(|byte| byte.is_ascii_digit());
        let digits = whole.len() + fraction.len();
        if digits == 0
            || exponent.is_empty()
            || ![whole, fraction, exponent].iter().all(only_digits)
        {
            return Err(NumberError::NotANumber);
        }
        if digits > MAX_DIGITS {
            return Err(NumberError::TooManyDigits);
        }
        let size = exponent.parse::<u32>().ok().filter(|&size| size <= MAX_EXPONENT);
        let size = i64::from(size.ok_or(NumberError::ExponentTooLarge)?);
        Ok(Self { negative, whole, fraction, exponent: if shrinks { -size } else { size } })
    }
}

fn split_sign(text: &str) -> (bool, &str) {
    // Books and word processors set a minus as U+2212 or as an en dash.
    match text.strip_prefix(['-', '−', '–']) {
        Some(rest) => (true, rest),
        None => (false, text.strip_prefix('+').unwrap_or(text)),
    }
}

fn parse_decimal(text: &str) -> Result<Rational, NumberError> {
    let Numeral { negative, whole, fraction, exponent } = Numeral::split(text)?;
    let digits = whole.bytes().chain(fraction.bytes()).map(|digit| digit - b'0');
    let magnitude = digits.fold(UBig::ZERO, |value, digit| value * 10u8 + digit);
    let units = if negative { -IBig::from(magnitude) } else { magnitude.into() };
    let shift = exponent - fraction.len() as i64;
    let power = power_of_ten(shift.unsigned_abs() as usize);
    let value = if shift < 0 { Rational::from_parts(units, power) } else { (units * power).into() };
    if exponent == 0 { Ok(value) } else { within_range(value) }
}

fn within_range(value: Rational) -> Result<Rational, NumberError> {
    let size = super::to_float(&value).abs().log10().abs();
    if !value.is_zero() && size >= f64::from(MAX_EXPONENT + 1) {
        return Err(NumberError::ExponentTooLarge);
    }
    let is_fine = *value.denominator() > power_of_ten(MAX_PLACES);
    if is_fine { Err(NumberError::TooFine) } else { Ok(value) }
}
