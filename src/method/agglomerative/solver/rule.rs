//! The linkage rules and their properties. No match here has a wildcard, so a new rule must state
//! each one.

use std::cmp::Ordering;

use dashu_int::UBig;

use crate::exact::Unreduced;
use crate::question::Method;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rule {
    Single,
    Complete,
    Average,
    Centroid,
    Ward,
    Weighted,
    Median,
}

/// What a rule takes its value from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// The nearest (`Less`) or the farthest pair across two clusters.
    Extreme(Ordering),
    /// A weighted sum of the values between observations.
    Mean,
    /// The distance between two centres.
    Centres,
    /// What a merge adds to the sum of squares within clusters.
    SumOfSquares,
}

/// Whether Ward's heights are the increase Δ in the sum of squares, or √(2Δ).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum WardScale {
    #[default]
    Delta,
    Distance,
}

impl WardScale {
    pub fn other(self) -> Self {
        match self {
            Self::Delta => Self::Distance,
            Self::Distance => Self::Delta,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Delta => "delta",
            Self::Distance => "distance",
        }
    }
}

impl Rule {
    pub const ALL: [Self; 7] = [
        Self::Single,
        Self::Complete,
        Self::Average,
        Self::Centroid,
        Self::Ward,
        Self::Weighted,
        Self::Median,
    ];

    /// The rules that most courses teach.
    pub const USUAL: [Self; 5] =
        [Self::Single, Self::Complete, Self::Average, Self::Centroid, Self::Ward];

    /// The rule's name in files, then the other names that books give it.
    pub fn names(self) -> &'static [&'static str] {
        match self {
            Self::Single => &["single", "nearest neighbour", "nearest neighbor", "min", "minimum"],
            Self::Complete => {
                &["complete", "furthest neighbour", "farthest neighbor", "max", "maximum"]
            }
            Self::Average => &["average", "upgma", "group average"],
            Self::Centroid => &["centroid", "upgmc"],
            Self::Ward => &["ward", "ward's", "minimum variance"],
            Self::Weighted => &["weighted", "wpgma", "mcquitty"],
            Self::Median => &["median", "wpgmc"],
        }
    }

    pub fn name(self) -> &'static str {
        self.names()[0]
    }

    pub fn method(self) -> Method {
        Method { id: self.name(), family: "linkage" }
    }

    pub fn of(method: Method) -> Option<Self> {
        Self::ALL.into_iter().find(|rule| rule.name() == method.id)
    }

    pub fn measure(self) -> Measure {
        match self {
            Self::Single => Measure::Extreme(Ordering::Less),
            Self::Complete => Measure::Extreme(Ordering::Greater),
            Self::Average | Self::Weighted => Measure::Mean,
            Self::Centroid | Self::Median => Measure::Centres,
            Self::Ward => Measure::SumOfSquares,
        }
    }

    /// Whether the rule works with cluster centres, which only Euclidean data have.
    pub fn needs_euclidean(self) -> bool {
        matches!(self.measure(), Measure::Centres | Measure::SumOfSquares)
    }

    /// Whether the rule can be run on data that are Euclidean, or on data that are not.
    pub fn suits(self, is_euclidean: bool) -> bool {
        is_euclidean || !self.needs_euclidean()
    }

    /// Whether a value depends on the order in which its two clusters were built.
    pub fn depends_on_history(self) -> bool {
        match self {
            Self::Weighted | Self::Median => true,
            Self::Single | Self::Complete | Self::Average | Self::Centroid | Self::Ward => false,
        }
    }

    /// How much two clusters of these sizes count in the centre of their union.
    pub fn shares(self, sizes: [usize; 2]) -> [usize; 2] {
        if self.depends_on_history() { [1, 1] } else { sizes }
    }

    /// Whether a merge can be lower than the one before it.
    pub fn can_invert(self) -> bool {
        self.measure() == Measure::Centres
    }

    /// Whether its update takes the value between the two clusters that merge.
    pub fn subtracts(self) -> bool {
        self.update(1, 1, 1).is_some_and(|update| update.weights[2] > 0)
    }

    /// The Lance–Williams update after clusters of sizes `i` and `j` merge, toward one of size `k`.
    /// Single and complete linkage have none: they keep the nearer or the farther value.
    #[inline(always)]
    pub fn update(self, i: u32, j: u32, k: u32) -> Option<Update> {
        let (weights, divisor) = match self {
            Self::Single | Self::Complete => return None,
            Self::Average => ([i, j, 0], i + j),
            Self::Weighted => ([1, 1, 0], 2),
            Self::Centroid => ([i * (i + j), j * (i + j), i * j], (i + j) * (i + j)),
            Self::Median => ([2, 2, 1], 4),
            Self::Ward => ([i + k, j + k, k], i + j + k),
        };
        Some(Update { weights, divisor })
    }

    /// If the pair values that the rule starts from are whole, this multiple of its value is too.
    pub(super) fn denominator(self, sizes: [usize; 2], depths: usize) -> f64 {
        let [g, h] = sizes.map(|size| size as f64);
        let halvings = || if depths < 64 { (1u64 << depths) as f64 } else { f64::INFINITY };
        match self {
            Self::Single | Self::Complete => 1.0,
            Self::Average => g * h,
            Self::Weighted => halvings(),
            Self::Centroid => g * h * g * h,
            Self::Median => halvings() * halvings(),
            Self::Ward => g * h * (g + h),
        }
    }
}

/// `(w₀·v(i, k) + w₁·v(j, k) − w₂·v(i, j)) / divisor`. For the rules that need Euclidean data,
/// `v` is a squared distance or Δ.
#[derive(Clone, Copy, Debug)]
pub struct Update {
    pub weights: [u32; 3],
    pub divisor: u32,
}

impl Update {
    /// From the values (i, k), (j, k) and (i, j).
    pub fn apply(self, values: [&Unreduced; 3]) -> Unreduced {
        let [ik, jk, ij] = std::array::from_fn(|at| values[at] * UBig::from(self.weights[at]));
        (ik + jk - ij) / UBig::from(self.divisor)
    }
}
