//! Exact values as a person would write them, where they are short enough to read.

use dashu_base::{Abs, Gcd};
use dashu_int::UBig;

use super::piece::{Piece, Shape};
use crate::exact::{Number, Rational, Real, Root, Rounded, terminating_places, to_float};

const MOST_DIGITS: usize = 9;
const MOST_PLACES: usize = 14;
const LARGEST_WHOLE: f64 = 1e18;
const LARGEST_DENOMINATOR: u32 = 999;
const MOST_ROOTS: usize = 4;
const WIDEST: usize = 34;

/// The exact form, unless it is too long to read.
pub fn exact_tex(number: &Number) -> Option<String> {
    readable(number).map(|piece| piece.tex)
}

/// A value of the input, in full however long it is.
pub fn typed_tex(value: &Real) -> String {
    typed(value).tex
}

/// The value as a decimal, if that ends.
pub fn typed_decimal(value: &Rational) -> Option<String> {
    Some(Rounded::of(value, terminating_places(value)?).to_string())
}

pub(super) fn typed(value: &Real) -> Piece {
    let in_full = |value: &Rational| {
        Some(typed_decimal(value).map_or_else(|| fraction(value), Piece::numeral))
    };
    written(value, &in_full).unwrap_or_default()
}

pub(super) fn readable(number: &Number) -> Option<Piece> {
    let value = number.known()?;
    let piece = match value.roots().len() {
        0 | 1 => written(value, &short),
        // Like terms may bring a longer sum down to a few.
        count if count <= 3 * MOST_ROOTS => written(
            &Some(value.simplified()).filter(|sum| sum.roots().len() <= MOST_ROOTS)?,
            &short,
        ),
        _ => None,
    };
    piece.filter(|piece| piece.width <= WIDEST)
}

fn short(value: &Rational) -> Option<Piece> {
    let size = to_float(value).abs();
    if value.is_int() {
        return i64::try_from(value.numerator())
            .ok()
            .filter(|_| size < LARGEST_WHOLE)
            .map(|whole| Piece::numeral(whole.to_string()));
    }
    let denominator = u64::try_from(value.denominator()).ok()?;
    let places = terminating_places(value).filter(|&places| places <= MOST_PLACES);
    let decimal = places.map(|places| Rounded::of(value, places).fixed());
    match decimal.filter(|text| text.trim_start_matches(['-', '0', '.']).len() <= MOST_DIGITS + 1) {
        Some(text) => Some(Piece::numeral(text)),
        None => (denominator <= LARGEST_DENOMINATOR.into() && size * (denominator as f64) < 1e7)
            .then(|| fraction(value)),
    }
}

fn fraction(value: &Rational) -> Piece {
    let top = Piece::numeral(value.numerator().abs().to_string());
    let piece = top.over(Piece::numeral(value.denominator().to_string()));
    if *value < Rational::ZERO { piece.negated() } else { piece }
}

fn written(value: &Real, rational: &dyn Fn(&Rational) -> Option<Piece>) -> Option<Piece> {
    let (constant, roots) = (value.rational_part(), value.roots());
    match roots {
        [] => return rational(constant),
        // √29.25 rather than 3√13 / 2.
        [root] if constant.is_zero() && root.coefficient > Rational::ZERO => {
            return Some(rational(&root.square())?.root());
        }
        _ => {}
    }
    // The roots' coefficients decide the divisor, so that a mean of decimals keeps its decimals.
    let lcm = |common: UBig, next: &UBig| &common * next / (&common).gcd(next);
    let mut divisor = roots.iter().map(|root| root.coefficient.denominator()).fold(UBig::ONE, lcm);
    if terminating_places(&(constant * &divisor)).is_none() {
        divisor = lcm(divisor, constant.denominator());
    }
    let mut sum = if constant.is_zero() { None } else { Some(rational(&(constant * &divisor))?) };
    for Root { coefficient, radicand } in roots {
        let (multiple, root) = ((coefficient * &divisor).abs(), rational(radicand)?.root());
        let term = if multiple.is_one() {
            root
        } else {
            rational(&multiple)?.then("", &root, Shape::Term)
        };
        sum = Some(match (sum, *coefficient < Rational::ZERO) {
            (None, false) => term,
            (None, true) => term.negated(),
            (Some(sum), negative) => {
                sum.then(if negative { " - " } else { " + " }, &term, Shape::Loose)
            }
        });
    }
    if divisor.is_one() { sum } else { Some(sum?.over(rational(&divisor.into())?)) }
}
