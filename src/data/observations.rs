//! The observations of one problem, and the value between any two of them.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use super::estimates::{Accuracy, Coordinates, fill_from_matrix};
use super::matrix::{Matrix, MatrixKind, pair_index};
use super::metric::Metric;
use super::points::Points;
use crate::exact::{Estimate, Number, Rational, Real};

/// Up to this many observations, each pair's value is kept once it is worked out.
pub const SMALL: usize = 100;
/// With more terms than this, a line of working gives its result without the substitution.
pub const WIDEST_WORKED: usize = 36;
/// Beyond this many rows, a page that is not at full detail has no matrix.
pub const LARGEST_TABLE: usize = 12;

#[derive(Debug)]
pub struct Data {
    /// Distinct, and at least two, but see [`Self::absent`].
    pub labels: Vec<String>,
    pub source: Source,
    /// The true class of each observation, or empty where none are given.
    pub classes: Vec<String>,
    /// For drawn data, the least and the greatest value that could have come up: in each
    /// column, or in them all if they are drawn alike.
    pub drawn_ranges: Vec<[Rational; 2]>,
    pair_values: OnceLock<Vec<OnceLock<Number>>>,
    twins: OnceLock<Vec<usize>>,
    floats: OnceLock<Box<Coordinates>>,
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
            drawn_ranges: Vec::new(),
            pair_values: OnceLock::new(),
            twins: OnceLock::new(),
            floats: OnceLock::new(),
        }
    }

    /// Stands in where an exercise has no data. No method is run on it.
    pub fn absent() -> Self {
        Self::new(Vec::new(), Source::Matrix(Matrix::new(MatrixKind::Distances, 0, Vec::new())))
    }

    pub fn is_absent(&self) -> bool {
        self.labels.is_empty()
    }

    pub fn size(&self) -> usize {
        self.labels.len()
    }

    /// A label among others. It is in quotes if its own punctuation would read as the list's.
    pub fn listed(&self, observation: usize) -> String {
        let label = &self.labels[observation];
        let is_notation = label.contains([',', ';', '{', '}'])
            || label.contains(" + ")
            || label.starts_with(['(', '“', '…']);
        if is_notation { format!("“{label}”") } else { label.clone() }
    }

    /// Some observations in braces, as plain text. Past the `most`, `rest` words how many are left.
    pub fn braced(&self, members: &[usize], most: usize, rest: impl Fn(usize) -> String) -> String {
        let listed = |&member: &usize| self.listed(member);
        let mut labels: Vec<String> = members.iter().take(most).map(listed).collect();
        if members.len() > most {
            labels.push(rest(members.len() - most));
        }
        format!("{{{}}}", labels.join(", "))
    }

    pub fn braced_in_full(&self, members: &[usize]) -> String {
        self.braced(members, usize::MAX, |_| String::new())
    }

    /// Some observations as a diagnostic names them.
    pub fn name(&self, members: &[usize]) -> String {
        match members {
            [only] => self.listed(*only),
            _ => self.braced(members, 8, |_| "…".to_owned()),
        }
    }

    /// With fewer observations, the work on a run is over before a second thread could start.
    pub fn is_worth_threads(&self) -> bool {
        self.size() >= 200
    }

    /// Does the work that all rules share, so that rules run side by side do not each repeat it.
    pub fn prepare(&self) {
        if let Some(points) = self.points() {
            self.floats(points).shared();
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
        self.points().filter(|points| points.width() <= WIDEST_WORKED)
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
            Source::Points(points) => match self.floats.get().and_then(|floats| floats.exact(a, b))
            {
                Some(square) if points.metric == Metric::Euclidean => Real::sqrt(square),
                Some(distance) => distance.into(),
                None => points.distance(a, b),
            },
            Source::Matrix(matrix) => matrix.get(a, b).clone(),
        }
    }

    fn floats(&self, points: &Points) -> &Coordinates {
        self.floats.get_or_init(|| Box::new(Coordinates::new(points)))
    }

    /// Fills `cells` with every pair's estimate, or that of its square. Nearer pairs are smaller.
    pub fn fill(&self, squared: bool, cells: &mut Vec<f64>) -> Accuracy {
        cells.clear();
        cells.reserve_exact(self.size() * (self.size() - 1) / 2);
        match &self.source {
            Source::Points(points) => self.floats(points).fill(squared, cells),
            Source::Matrix(matrix) => fill_from_matrix(matrix, squared, cells),
        }
    }

    pub fn estimate(&self, a: usize, b: usize) -> Estimate {
        match &self.source {
            Source::Points(points) => self.floats(points).estimate(a, b),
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
