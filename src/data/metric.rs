//! The ways to measure between two rows, and to scale columns first.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Metric {
    #[default]
    Euclidean,
    SquaredEuclidean,
    Manhattan,
    Chebyshev,
    Cosine,
    Correlation,
    Hamming,
    Jaccard,
}

impl Metric {
    pub const ALL: [Self; 8] = [
        Self::Euclidean,
        Self::SquaredEuclidean,
        Self::Manhattan,
        Self::Chebyshev,
        Self::Cosine,
        Self::Correlation,
        Self::Hamming,
        Self::Jaccard,
    ];

    /// The metric's name in files, then its other names.
    pub fn names(self) -> &'static [&'static str] {
        match self {
            Self::Euclidean => &["euclidean", "l2"],
            Self::SquaredEuclidean => &["squared_euclidean", "sqeuclidean"],
            Self::Manhattan => &["manhattan", "cityblock", "taxicab", "l1"],
            Self::Chebyshev => &["chebyshev", "maximum", "supremum"],
            Self::Cosine => &["cosine"],
            Self::Correlation => &["correlation", "pearson"],
            Self::Hamming => &["hamming"],
            Self::Jaccard => &["jaccard", "binary"],
        }
    }

    pub fn name(self) -> &'static str {
        self.names()[0]
    }
}

/// What each column is divided by, after its mean (or for `Range` its minimum) is taken off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scaling {
    Sample,
    Population,
    Range,
}

impl Scaling {
    pub fn name(self) -> &'static str {
        match self {
            Self::Sample => "sample",
            Self::Population => "population",
            Self::Range => "range",
        }
    }
}
