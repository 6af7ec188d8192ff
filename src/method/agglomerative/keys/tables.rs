//! The keys that agglomerative clustering adds to an exercise and to an item.

use crate::method::agglomerative::solver::{Rule, WardScale};
use crate::read::keys::Takes::{Count, List, Map, Number, Numbers, Text, Word};
use crate::read::keys::{Key, Options, key, words};
use crate::read::limits::MAX_OBSERVATIONS;

pub const WARD_SCALES: Options<WardScale, 2> =
    [(&["delta"], WardScale::Delta), (&["distance"], WardScale::Distance)];

pub fn rules() -> Options<Rule, { Rule::ALL.len() }> {
    Rule::ALL.map(|rule| (rule.names(), rule))
}

#[rustfmt::skip]
pub const SETTING_KEYS: &[Key] = &[
    key(&["rules", "rule", "linkage", "linkages", "method", "methods"], List(&Word(|| words(&rules()))), "The linkage rules. The default is single, complete and average, and on Euclidean data also centroid and ward."),
    key(&["ward_scale"], Word(|| words(&WARD_SCALES)), "Ward's heights: the increase Δ in the sum of squares (the default), or the distance √(2Δ) of R's ward.D2 and SciPy."),
];

#[rustfmt::skip]
pub const PAGE_KEYS: &[Key] = &[
    key(&["cuts", "cut"], List(&Map(&[CUT])), "Where to cut each tree."),
];

#[rustfmt::skip]
pub const ITEM_KEYS: &[Key] = &[
    key(&["after"], Count(0, MAX_OBSERVATIONS), "The merges already made. The default is 0 for `next_merge`, and 1 for `matrix`."),
    key(&["between"], List(&List(&Text)), "For `linkage`: two disjoint lists of labels. For `cophenetic`: two labels."),
    key(&["given"], Map(&[GIVEN]), "For `linkage`: summary figures to work from, in place of data."),
];

#[rustfmt::skip]
pub const CUT: &[Key] = &[
    key(&["k"], Count(1, MAX_OBSERVATIONS), "The number of groups."),
    key(&["height", "h"], Number, "Keeps the merges at or below this height; for similarities, at or above it."),
];

#[rustfmt::skip]
pub const GIVEN: &[Key] = &[
    key(&["cross_distances"], Numbers, "Every distance from a member of one cluster to a member of the other."),
    key(&["centroid_distance"], Number, "The distance between the two centroids."),
    key(&["centroids"], Numbers, "The coordinates of the two centroids."),
    key(&["sizes"], List(&Number), "The number of members in each of the two clusters."),
];
