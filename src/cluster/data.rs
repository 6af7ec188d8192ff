//! The observations of one problem, and the value between any two of them.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use super::{Cluster, Matrix, MatrixKind, Metric, Points, Recorder, pair_index};
use crate::exact::{Estimate, Number, Rational, Real};

/// Up to this many observations, each pair's value is kept once it is worked out.
pub(super) const SMALL: usize = 100;

#[derive(Debug)]
pub struct Data {
    /// Distinct, and at least two.
    pub labels: Vec<String>,
    pub source: Source,
    /// The true class of each observation, or empty where none are given.
    pub classes: Vec<String>,
    /// For drawn data, the least and the greatest value that could have come up.
    pub drawn_range: Option<[Rational; 2]>,
    pair_values: OnceLock<Vec<OnceLock<Number>>>,
    twins: OnceLock<Vec<usize>>,
}

#[derive(Debug)]
pub enum Source {
    Points(Points),
    Matrix(Matrix),
}

impl PartialEq for Data {
    fn eq(&self, other: &Self) -> bool {
        self.labels == other.labels
            && match (&self.source, &other.source) {
                (Source::Points(a), Source::Points(b)) => {
                    (a.metric, a.scaling, &a.features, &a.rows)
                        == (b.metric, b.scaling, &b.features, &b.rows)
                }
                (Source::Matrix(a), Source::Matrix(b)) => a == b,
                _ => false,
            }
    }
}

impl Data {
    pub fn new(labels: Vec<String>, source: Source) -> Self {
        Self {
            labels,
            source,
            classes: Vec::new(),
            drawn_range: None,
            pair_values: OnceLock::new(),
            twins: OnceLock::new(),
        }
    }

    pub fn size(&self) -> usize {
        self.labels.len()
    }

    /// A cluster as a diagnostic names it.
    pub fn name(&self, cluster: &Cluster) -> String {
        const MOST_NAMED: usize = 8;
        let members = cluster.members();
        let named: Vec<&str> =
            members.iter().take(MOST_NAMED).map(|&at| self.labels[at].as_str()).collect();
        match members.len() {
            1 => named.concat(),
            count => {
                format!("{{{}{}}}", named.join(", "), if count > MOST_NAMED { ", …" } else { "" })
            }
        }
    }

    /// With fewer observations, the work on a run is over before a second thread could start.
    pub fn is_worth_threads(&self) -> bool {
        self.size() >= 200
    }

    /// Does the work that all rules share, so that rules run side by side do not each repeat it.
    pub fn prepare(&self) {
        if let Some(points) = self.points() {
            points.floats().shared();
        }
    }

    pub fn points(&self) -> Option<&Points> {
        match &self.source {
            Source::Points(points) => Some(points),
            Source::Matrix(_) => None,
        }
    }

    /// The coordinates, if they are few enough to write out in a line of working.
    pub fn workable_points(&self) -> Option<&Points> {
        self.points().filter(|points| points.width() <= Recorder::BRIEF_OPERANDS)
    }

    pub fn is_euclidean(&self) -> bool {
        match &self.source {
            Source::Points(points) => points.metric == Metric::Euclidean,
            Source::Matrix(matrix) => matrix.kind == MatrixKind::Euclidean,
        }
    }

    /// Whether the largest value merges first.
    pub fn is_similarity(&self) -> bool {
        matches!(&self.source, Source::Matrix(matrix) if matrix.kind == MatrixKind::Similarities)
    }

    /// Turns an order of values into the order in which they merge.
    pub fn nearer_first(&self, order: Ordering) -> Ordering {
        if self.is_similarity() { order.reverse() } else { order }
    }

    /// Whether exact values are quick enough to work out unasked. With many columns they are not,
    /// and least of all when each column brings its own variance into the denominator.
    pub fn is_narrow(&self) -> bool {
        self.points()
            .is_none_or(|points| points.width() <= if points.scaling.is_some() { 12 } else { 64 })
    }

    /// The distance or similarity between two different observations.
    pub fn between(self: &Arc<Self>, a: usize, b: usize) -> Number {
        let size = self.size();
        if !self.is_narrow() {
            let data = Arc::clone(self);
            return Number::deferred(self.estimate(a, b), move || data.exact(a, b));
        }
        if size > SMALL {
            return self.exact(a, b).into();
        }
        let kept = self.pair_values.get_or_init(|| vec![OnceLock::new(); size * (size - 1) / 2]);
        kept[pair_index(size, a, b)].get_or_init(|| self.exact(a, b).into()).clone()
    }

    fn exact(&self, a: usize, b: usize) -> Real {
        match &self.source {
            Source::Points(_) if self.size() > SMALL && self.twin(a) == self.twin(b) => {
                Real::default()
            }
            Source::Points(points) => points.distance(a, b),
            Source::Matrix(matrix) => matrix.get(a, b).clone(),
        }
    }

    pub(super) fn estimate(&self, a: usize, b: usize) -> Estimate {
        match &self.source {
            Source::Points(points) => points.floats().estimate(a, b),
            Source::Matrix(matrix) => matrix.get(a, b).estimate(),
        }
    }

    /// The first observation with the same coordinates as this one.
    pub fn twin(&self, observation: usize) -> usize {
        let Some(points) = self.points() else { return observation };
        let twins = self.twins.get_or_init(|| {
            let mut first_seen = HashMap::new();
            let rows = points.rows.iter().enumerate();
            rows.map(|(index, row)| *first_seen.entry(row).or_insert(index)).collect()
        });
        twins[observation]
    }
}
