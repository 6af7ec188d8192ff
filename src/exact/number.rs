//! A value in a solution: exact, but a costly one is *deferred* until its estimate falls short.
//! Before it is worked out in full, it may be *refined*: enclosed in tighter rational bounds.

use std::cmp::Ordering;
use std::fmt;
use std::sync::{Arc, LazyLock, OnceLock};

use super::{Estimate, Rational, Real, Rounded, to_float};

#[derive(Clone)]
pub struct Number(Arc<Inner>);

struct Inner {
    estimate: Estimate,
    exact: Exact,
}

enum Exact {
    Known(Real),
    Deferred {
        refine: Box<Refine>,
        refined: Box<Refined>,
        value: LazyLock<Real, Box<dyn FnOnce() -> Real + Send>>,
    },
}

/// Rationals on either side of a value.
pub type Bounds = [Rational; 2];

/// Whether some bounds are tight enough.
pub type Suffices<'a> = &'a dyn Fn(&Bounds) -> bool;

/// Finds such bounds, if that is cheaper than the value.
type Refine = dyn Fn(Suffices<'_>) -> Option<Bounds> + Send + Sync;

/// Kept apart, so that a float does not depend on which digits were asked for before.
#[derive(Default)]
struct Refined {
    for_digits: OnceLock<Option<Bounds>>,
    float: OnceLock<Option<f64>>,
}

impl Number {
    /// A value whose exact form is too long to print, such as the mean of a million roots.
    pub fn deferred(estimate: Estimate, exact: impl FnOnce() -> Real + Send + 'static) -> Self {
        Self::bounded(estimate, |_| None, exact)
    }

    /// A deferred value with bounds to try when its estimate cannot settle a digit.
    pub fn bounded(
        estimate: Estimate,
        refine: impl Fn(Suffices<'_>) -> Option<Bounds> + Send + Sync + 'static,
        exact: impl FnOnce() -> Real + Send + 'static,
    ) -> Self {
        let exact = Exact::Deferred {
            refine: Box::new(refine),
            refined: Box::default(),
            value: LazyLock::new(Box::new(exact)),
        };
        Self(Arc::new(Inner { estimate, exact }))
    }

    pub fn exact(&self) -> &Real {
        match &self.0.exact {
            Exact::Known(value) => value,
            Exact::Deferred { value, .. } => value,
        }
    }

    /// The exact form, unless it was deferred. Forcing a value never changes how it prints.
    pub fn known(&self) -> Option<&Real> {
        match &self.0.exact {
            Exact::Known(value) => Some(value),
            Exact::Deferred { .. } => None,
        }
    }

    pub fn estimate(&self) -> Estimate {
        self.0.estimate
    }

    pub fn round(&self, places: usize) -> Rounded {
        let quick = self.0.estimate.round(places).or_else(|| self.round_by_bounds(places));
        quick.unwrap_or_else(|| self.exact().round(places))
    }

    fn round_by_bounds(&self, places: usize) -> Option<Rounded> {
        let Exact::Deferred { refine, refined, .. } = &self.0.exact else { return None };
        let between = |[low, high]: &Bounds| Rounded::between(low, high, places);
        let find = || refine(&|bounds| between(bounds).is_some());
        between(refined.for_digits.get_or_init(find).as_ref()?)
    }

    /// Whether it lies exactly halfway between two numbers of this many places.
    pub fn is_half_at(&self, places: usize) -> bool {
        let longer = self.round(places + 1);
        longer.is_exact() && longer.to_string().ends_with('5')
    }

    /// A float that is proven good to nine digits, and in practice to about fifteen.
    pub fn to_float(&self) -> f64 {
        let tolerance = if self.known().is_some() { 1e-14 } else { 5e-10 };
        let close = |estimate: Estimate| estimate.is_within(tolerance).then_some(estimate.value);
        let by_bounds = || {
            let Exact::Deferred { refine, refined, .. } = &self.0.exact else { return None };
            let midpoint = |bounds: &Bounds| {
                let [low, high] = bounds.each_ref().map(to_float);
                close(Estimate { value: low.midpoint(high), error: high - low })
            };
            let find = || midpoint(&refine(&|bounds| midpoint(bounds).is_some())?);
            *refined.float.get_or_init(find)
        };
        close(self.0.estimate).or_else(by_bounds).unwrap_or_else(|| self.exact().to_float())
    }

    /// The fewest places, from `places` up, at which two different numbers print differently.
    pub fn places_to_part(&self, other: &Self, mut places: usize) -> usize {
        if self != other {
            while self.round(places).same_digits(&other.round(places)) {
                places += 1;
            }
        }
        places
    }
}

impl From<Real> for Number {
    fn from(value: Real) -> Self {
        Self(Arc::new(Inner { estimate: value.estimate(), exact: Exact::Known(value) }))
    }
}

impl From<Rational> for Number {
    fn from(value: Rational) -> Self {
        Real::from(value).into()
    }
}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        if Arc::ptr_eq(&self.0, &other.0) {
            return Ordering::Equal;
        }
        self.0.estimate.compare(other.0.estimate).unwrap_or_else(|| self.exact().cmp(other.exact()))
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Number {}

impl fmt::Debug for Number {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.0.estimate.value)
    }
}
