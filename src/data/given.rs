//! Summary figures about two clusters, which a question gives in place of data.

use crate::exact::{Rational, Real, total};

#[derive(Clone, Debug, Default)]
pub struct Given {
    /// Empty if not given. Each is a rational or a lone root, as is `centroid_distance`.
    pub cross_distances: Vec<Real>,
    pub centroid_distance: Option<Real>,
    pub centroids: Option<[Vec<Rational>; 2]>,
    pub sizes: Option<[usize; 2]>,
}

impl Given {
    /// The squared distance between the centroids, if they or their distance are given.
    pub fn squared_gap(&self) -> Option<Rational> {
        match &self.centroids {
            Some([p, q]) => Some(total(p.iter().zip(q).map(|(a, b)| (a - b).sqr()))),
            None => self.centroid_distance.as_ref()?.square(),
        }
    }
}
