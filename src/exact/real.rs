//! Sums of rational multiples of square roots.
//!
//! Radicands are never factored, so `√29.25` stays as a person would write it. Two roots are like
//! terms exactly when their ratio is a square, a sum of unlike roots is irrational, and so
//! refining integer square roots always ends with its sign or its rounding.

use std::cmp::Ordering;
use std::iter::Sum;
use std::ops::{Add, Neg, Sub};

use dashu_base::{BitTest, SquareRoot, SquareRootRem, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::{Estimate, Rational, Rounded, UNIT_ROUNDOFF, to_float};

#[derive(Clone, Debug, Default)]
pub struct Real {
    rational: Rational,
    /// In order of radicand, each radicand once.
    roots: Vec<Root>,
}

/// `coefficient · √radicand`. The coefficient is not zero and the radicand is not a square.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Root {
    pub coefficient: Rational,
    pub radicand: Rational,
}

impl Root {
    pub fn square(&self) -> Rational {
        self.coefficient.sqr() * &self.radicand
    }

    /// The sum as one root, if the two are like terms.
    fn combined(&self, other: &Self) -> Option<Self> {
        let (a, b) = (&self.radicand, &other.radicand);
        let ratio = rational_root(&(b / a))?;
        // With b/a = (p/q)², both are whole multiples of √(a/q²).
        let (p, q) = ratio.into_parts();
        let coefficient = &self.coefficient * &q + &other.coefficient * p;
        Some(Self { coefficient, radicand: a / q.sqr() })
    }
}

impl Real {
    /// The root of a rational that is not negative.
    pub fn sqrt(radicand: Rational) -> Self {
        debug_assert!(radicand >= Rational::ZERO);
        match rational_root(&radicand) {
            Some(root) => root.into(),
            None => Self {
                rational: Rational::ZERO,
                roots: vec![Root { coefficient: Rational::ONE, radicand }],
            },
        }
    }

    pub fn rational_part(&self) -> &Rational {
        &self.rational
    }

    pub fn roots(&self) -> &[Root] {
        &self.roots
    }

    /// The value, if it is written without roots.
    pub fn as_rational(&self) -> Option<&Rational> {
        if self.roots.is_empty() { Some(&self.rational) } else { None }
    }

    /// The square of a rational or of a lone root.
    pub fn square(&self) -> Option<Rational> {
        match self.roots.as_slice() {
            [] => Some(self.rational.sqr()),
            [root] if self.rational.is_zero() => Some(root.square()),
            _ => None,
        }
    }

    pub fn times(mut self, factor: &Rational) -> Self {
        if factor.is_zero() {
            return Self::default();
        }
        self.rational *= factor;
        for root in &mut self.roots {
            root.coefficient *= factor;
        }
        self
    }

    /// The mean of at least one value.
    pub fn mean<'a>(values: impl ExactSizeIterator<Item = &'a Self>) -> Self {
        let share = super::ratio(1, values.len());
        values.cloned().sum::<Self>().times(&share)
    }

    pub fn abs(self) -> Self {
        if self.sign().is_lt() { -self } else { self }
    }

    /// The same value with like terms gathered: `√2 + √18` becomes `4√2`.
    pub fn simplified(&self) -> Self {
        let mut roots: Vec<Root> = Vec::new();
        for root in &self.roots {
            match roots.iter_mut().find_map(|kept| Some((kept.combined(root)?, kept))) {
                Some((sum, kept)) => *kept = sum,
                None => roots.push(root.clone()),
            }
        }
        Self::from_terms(self.rational.clone(), roots)
    }

    pub fn estimate(&self) -> Estimate {
        let mut value = to_float(&self.rational);
        let mut size = value.abs();
        let mut in_range = value.is_normal() || self.rational.is_zero();
        for root in &self.roots {
            let (coefficient, radicand) = (to_float(&root.coefficient), to_float(&root.radicand));
            let term = coefficient * radicand.sqrt();
            in_range &= coefficient.is_normal() && radicand.is_normal() && term.is_normal();
            value += term;
            size += term.abs();
        }
        let roundings = (self.roots.len() + 5) as f64;
        if in_range {
            Estimate { value, error: size * roundings * UNIT_ROUNDOFF }
        } else {
            Estimate::UNKNOWN
        }
    }

    /// A float good to fourteen digits, even where the terms cancel.
    pub fn to_float(&self) -> f64 {
        let estimate = self.estimate();
        if estimate.is_within(1e-14) {
            return estimate.value;
        }
        self.decide(to_float, |low, high| {
            let (low, high) = (to_float(low), to_float(high));
            (low == high).then_some(low)
        })
    }

    pub fn sign(&self) -> Ordering {
        let sign_of = |value: &Rational| value.cmp(&Rational::ZERO);
        self.estimate().compare(Estimate { value: 0.0, error: 0.0 }).unwrap_or_else(|| {
            self.decide(sign_of, |low, high| (sign_of(low) == sign_of(high)).then(|| sign_of(low)))
        })
    }

    /// Rounds half away from zero.
    pub fn round(&self, places: usize) -> Rounded {
        if let Some(value) = self.as_rational() {
            return Rounded::of(value, places);
        }
        let by_bounds = || {
            self.decide(
                |value| Rounded::of(value, places),
                |low, high| Rounded::between(low, high, places),
            )
        };
        self.estimate().round(places).unwrap_or_else(by_bounds)
    }

    /// Answers from the value if it is rational, or else from ever tighter bounds around it.
    fn decide<T>(
        &self,
        from_value: impl Fn(&Rational) -> T,
        from_bounds: impl Fn(&Rational, &Rational) -> Option<T>,
    ) -> T {
        if let Some(value) = self.as_rational() {
            return from_value(value);
        }
        // Gathering like terms is quadratic in their number, so long sums try bounds first.
        if self.roots.len() > 8 {
            let fineness =
                self.roots.iter().map(|root| root.radicand.denominator().bit_len()).max();
            let (low, high) = self.bounds(192 + fineness.unwrap_or(0) / 2);
            if let Some(answer) = from_bounds(&low, &high) {
                return answer;
            }
        }
        let simple = self.simplified();
        if let Some(value) = simple.as_rational() {
            return from_value(value);
        }
        let mut bits = 128;
        loop {
            let (low, high) = simple.bounds(bits);
            if let Some(answer) = from_bounds(&low, &high) {
                return answer;
            }
            bits *= 2;
        }
    }

    /// Rationals on either side of the value, with each root taken to `bits` binary places.
    fn bounds(&self, bits: usize) -> (Rational, Rational) {
        let low = self.roots_from_below(bits);
        let high = &low + self.roots.len();
        let bound = |units| &self.rational + Rational::from_parts(units, UBig::ONE << bits);
        (bound(low), bound(high))
    }

    /// Whole numbers on either side of the value times 2 to the power `bits`.
    pub fn fixed_point(&self, bits: usize) -> [IBig; 2] {
        let rational = (self.rational.numerator() << bits) / self.rational.denominator();
        let near = rational + self.roots_from_below(bits);
        [&near - 1, near + self.roots.len() + 1]
    }

    /// The sum of the roots in units of the last of `bits` places, each rounded down.
    fn roots_from_below(&self, bits: usize) -> IBig {
        let mut low = IBig::ZERO;
        for Root { coefficient, radicand } in &self.roots {
            let top = coefficient.numerator().sqr() * radicand.numerator().unsigned_abs();
            let bottom = coefficient.denominator().sqr() * radicand.denominator();
            let floor = IBig::from(((top << (2 * bits)) / bottom).sqrt());
            low += if *coefficient > Rational::ZERO { floor } else { -floor - 1 };
        }
        low
    }

    fn from_terms(rational: Rational, mut roots: Vec<Root>) -> Self {
        roots.sort_unstable_by(|a, b| a.radicand.cmp(&b.radicand));
        roots.dedup_by(|next, kept| {
            let same = next.radicand == kept.radicand;
            if same {
                kept.coefficient += &next.coefficient;
            }
            same
        });
        roots.retain(|root| !root.coefficient.is_zero());
        Self { rational, roots }
    }
}

fn rational_root(value: &Rational) -> Option<Rational> {
    let whole_root = |square: &UBig| {
        let (root, rest) = square.sqrt_rem();
        rest.is_zero().then_some(root)
    };
    let top = whole_root(&value.numerator().unsigned_abs())?;
    Some(Rational::from_parts(top.into(), whole_root(value.denominator())?))
}

impl From<Rational> for Real {
    fn from(rational: Rational) -> Self {
        Self { rational, roots: Vec::new() }
    }
}

impl Sum for Real {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        let (mut rational, mut roots) = (Rational::ZERO, Vec::new());
        for term in terms {
            rational += term.rational;
            roots.extend(term.roots);
        }
        Self::from_terms(rational, roots)
    }
}

impl Add for Real {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        [self, other].into_iter().sum()
    }
}

impl Neg for Real {
    type Output = Self;

    fn neg(self) -> Self {
        self.times(&Rational::NEG_ONE)
    }
}

impl Sub for Real {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Ord for Real {
    fn cmp(&self, other: &Self) -> Ordering {
        if self.roots == other.roots {
            return self.rational.cmp(&other.rational);
        }
        let by_estimate = self.estimate().compare(other.estimate());
        by_estimate.unwrap_or_else(|| (self.clone() - other.clone()).sign())
    }
}

impl PartialOrd for Real {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Real {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Real {}
