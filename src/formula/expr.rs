//! Expressions in quantities, and the one way of working them out.

use std::cmp::Ordering;
use std::hash::Hash;

use crate::exact::{Number, Rational, Real, ratio};

/// One way of working some quantities: the formula and the exact value of each.
pub trait Formulas {
    type Quantity: Clone + Eq + Hash;

    /// `None` for a quantity that is stated without working.
    fn formula(&self, quantity: &Self::Quantity) -> Option<Expr<Self::Quantity>>;

    fn value(&self, quantity: &Self::Quantity) -> Number;

    /// A coordinate is never written as a root, since a student reads a z-score off its table.
    fn is_coordinate(quantity: &Self::Quantity) -> bool;

    /// What an expression comes to when every quantity in it has its true value.
    fn exactly(&self, expression: &Expr<Self::Quantity>) -> Option<Real> {
        expression.work(&mut |quantity| Some(self.value(quantity).exact().clone()), &|value| value)
    }
}

#[derive(Clone, Debug)]
pub enum Expr<Q> {
    Of(Q),
    /// A value of the input, which is always written in full.
    Typed(Number),
    Count(usize),
    Sum(Vec<Self>),
    /// The smallest (`Less`) or the largest.
    Extreme(Ordering, Vec<Self>),
    Minus(Box<[Self; 2]>),
    Times(Box<[Self; 2]>),
    Over(Box<[Self; 2]>),
    Square(Box<Self>),
    Abs(Box<Self>),
    Root(Box<Self>),
}

/// Numbers that an expression can be worked in. `None` is a result that they cannot hold.
pub trait Arithmetic: Sized {
    fn typed(number: &Number) -> Self;
    fn count(count: usize) -> Self;
    fn sum(terms: impl Iterator<Item = Option<Self>>) -> Option<Self>;
    fn extreme(self, keeps: Ordering, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn product(self, other: Self) -> Option<Self>;
    fn quotient(self, divisor: Self) -> Option<Self>;
    fn squared(self) -> Option<Self>;
    fn absolute(self) -> Self;
    fn root(self) -> Option<Self>;
}

impl<Q> Expr<Q> {
    pub fn typed(value: &(impl Clone + Into<Number>)) -> Self {
        Self::Typed(value.clone().into())
    }

    pub fn sum(terms: impl IntoIterator<Item = Self>) -> Self {
        Self::Sum(terms.into_iter().collect())
    }

    /// The sum divided by the count.
    pub fn mean(terms: impl IntoIterator<Item = Self>) -> Self {
        let terms: Vec<Self> = terms.into_iter().collect();
        let count = Self::Count(terms.len());
        Self::Sum(terms).over(count)
    }

    pub fn minus(self, other: Self) -> Self {
        Self::Minus(Box::new([self, other]))
    }

    pub fn times(self, other: Self) -> Self {
        Self::Times(Box::new([self, other]))
    }

    pub fn over(self, other: Self) -> Self {
        Self::Over(Box::new([self, other]))
    }

    pub fn squared(self) -> Self {
        Self::Square(Box::new(self))
    }

    pub fn abs(self) -> Self {
        Self::Abs(Box::new(self))
    }

    pub fn root(self) -> Self {
        Self::Root(Box::new(self))
    }

    /// The same arithmetic, with each quantity replaced.
    pub fn map<R>(&self, replace: &impl Fn(&Q) -> R) -> Expr<R> {
        let all = |parts: &[Self]| parts.iter().map(|part| part.map(replace)).collect();
        let pair = |parts: &[Self; 2]| Box::new(parts.each_ref().map(|part| part.map(replace)));
        match self {
            Self::Of(quantity) => Expr::Of(replace(quantity)),
            Self::Typed(number) => Expr::Typed(number.clone()),
            Self::Count(count) => Expr::Count(*count),
            Self::Sum(terms) => Expr::Sum(all(terms)),
            Self::Extreme(keeps, values) => Expr::Extreme(*keeps, all(values)),
            Self::Minus(parts) => Expr::Minus(pair(parts)),
            Self::Times(parts) => Expr::Times(pair(parts)),
            Self::Over(parts) => Expr::Over(pair(parts)),
            Self::Square(base) => base.map(replace).squared(),
            Self::Abs(inside) => inside.map(replace).abs(),
            Self::Root(inside) => inside.map(replace).root(),
        }
    }

    /// Does the arithmetic. `read` gives each quantity's number, and `written` what becomes of a
    /// number when it is written down.
    pub fn work<A: Arithmetic>(
        &self,
        read: &mut impl FnMut(&Q) -> Option<A>,
        written: &impl Fn(A) -> A,
    ) -> Option<A> {
        let mut part = |part: &Self| part.work(read, written);
        Some(written(match self {
            Self::Of(quantity) => return read(quantity),
            Self::Count(count) => return Some(A::count(*count)),
            Self::Typed(number) => A::typed(number),
            Self::Sum(terms) => A::sum(terms.iter().map(part))?,
            Self::Extreme(keeps, values) => {
                let mut kept = part(values.first()?)?;
                for value in &values[1..] {
                    kept = kept.extreme(*keeps, part(value)?);
                }
                kept
            }
            Self::Minus(pair) => part(&pair[0])?.minus(part(&pair[1])?),
            Self::Times(pair) => part(&pair[0])?.product(part(&pair[1])?)?,
            Self::Over(pair) => part(&pair[0])?.quotient(part(&pair[1])?)?,
            Self::Square(base) => part(base)?.squared()?,
            Self::Abs(inside) => part(inside)?.absolute(),
            Self::Root(inside) => part(inside)?.root()?,
        }))
    }
}

/// Sums of roots cannot hold a root within a root.
impl Arithmetic for Real {
    fn typed(number: &Number) -> Self {
        number.exact().clone()
    }

    fn count(count: usize) -> Self {
        ratio(count, 1).into()
    }

    fn sum(terms: impl Iterator<Item = Option<Self>>) -> Option<Self> {
        terms.sum()
    }

    fn extreme(self, keeps: Ordering, other: Self) -> Self {
        if other.cmp(&self) == keeps { other } else { self }
    }

    fn minus(self, other: Self) -> Self {
        self - other
    }

    fn product(self, other: Self) -> Option<Self> {
        match self.as_rational() {
            Some(factor) => Some(other.times(factor)),
            None => Some(self.times(other.as_rational()?)),
        }
    }

    fn quotient(self, divisor: Self) -> Option<Self> {
        let square = divisor.square().filter(|square| !square.is_zero())?;
        self.product(divisor.times(&(Rational::ONE / square)))
    }

    fn squared(self) -> Option<Self> {
        self.square().map(Self::from)
    }

    fn absolute(self) -> Self {
        self.abs()
    }

    fn root(self) -> Option<Self> {
        self.as_rational().filter(|value| **value >= Rational::ZERO).cloned().map(Self::sqrt)
    }
}
