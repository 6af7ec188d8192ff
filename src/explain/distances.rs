//! The view of the distances between observations.

use serde::Serialize;

use super::data::ScalingView;
use super::narrator::Narrator;
use super::notation::Notation;
use crate::data::{LARGEST_TABLE, Measurement, Metric, Points, pairs};
use crate::exact::Number;
use crate::page::{Cell, Exhibit, Matrix, MatrixHeading};
use crate::question::Detail;

/// How many pairs a brief page works.
const BRIEF_PAIRS: usize = 3;

#[derive(Serialize)]
pub struct DistancesView {
    metric: &'static str,
    width: usize,
    scaling: Option<ScalingView>,
    /// For a cosine or a correlation: what each observation brings to its pairs.
    preparation: Vec<String>,
    pairs: Vec<PairView>,
    /// Whether the lines write symbols in place of the labels.
    aliased: bool,
    /// How many pairs there are, and whether `pairs` leaves some out.
    count: usize,
    partial: bool,
    /// Whether a line shows its substitution.
    substituted: bool,
    matrix: Option<String>,
    /// Whether the matrix is left to a step that comes next.
    pub matrix_follows: bool,
}

#[derive(Serialize)]
struct PairView {
    left: String,
    right: String,
    value: String,
    line: String,
}

impl Narrator<'_> {
    /// The distances worked out, if they come from coordinates and the page lacks them so far.
    pub fn distances(
        &mut self,
        notation: &Notation<'_>,
        detail: Detail,
        with_matrix: bool,
    ) -> Option<DistancesView> {
        let data = &notation.data;
        if detail == Detail::Answers || self.has_measured(data) {
            return None;
        }
        let size = data.size();
        let count = size * (size - 1) / 2;
        let shown = if detail == Detail::Full { count } else { count.min(BRIEF_PAIRS) };
        let mut view = notation.some_distances(&pairs(size).take(shown).collect::<Vec<_>>())?;
        self.measured.push(data.clone());
        view.partial = shown < count;
        if with_matrix && size > 2 && (detail == Detail::Full || size <= LARGEST_TABLE) {
            view.matrix = Some(
                self.exhibit(Exhibit::Matrix(notation.pair_matrix(|a, b| data.between(a, b)))),
            );
        }
        Some(view)
    }
}

impl Notation<'_> {
    /// The line for the distance between two observations.
    pub fn pair_line(&self, a: usize, b: usize) -> String {
        match self.data.workable_points() {
            Some(_) => {
                self.formatter.line(&self.pair(a, b), &self.data, &Measurement::Distance(a, b))
            }
            None => self.formatter.statement(&self.pair(a, b), &self.data.between(a, b)),
        }
    }

    pub fn some_distances(&self, pairs: &[(usize, usize)]) -> Option<DistancesView> {
        let (points, size) = (self.data.points()?, self.data.size());
        let substituted = self.data.workable_points().is_some();
        let mut involved: Vec<usize> =
            pairs.iter().flat_map(|&(a, b)| [a, b]).filter(|_| substituted).collect();
        involved.sort_unstable();
        involved.dedup();
        let pair = |&(a, b): &(usize, usize)| PairView {
            left: self.label(a),
            right: self.label(b),
            value: self.cell(&self.data.between(a, b)),
            line: self.pair_line(a, b),
        };
        Some(DistancesView {
            metric: points.metric.name(),
            width: points.width(),
            scaling: self.scaling(),
            preparation: involved
                .into_iter()
                .flat_map(|observation| self.preparation(points, observation))
                .collect(),
            pairs: pairs.iter().map(pair).collect(),
            aliased: self.aliased,
            count: size * (size - 1) / 2,
            partial: false,
            substituted,
            matrix: None,
            matrix_follows: false,
        })
    }

    fn preparation(&self, points: &Points, observation: usize) -> Vec<String> {
        if !matches!(points.metric, Metric::Cosine | Metric::Correlation) {
            return Vec::new();
        }
        let vector = format!("u_{{{}}}", self.symbol(observation));
        let mut lines = Vec::new();
        let (formatter, data) = (&self.formatter, &self.data);
        if points.metric == Metric::Correlation {
            let mean = format!(r"\bar{{x}}_{{{}}}", self.symbol(observation));
            lines.push(formatter.line(&mean, data, &Measurement::RowMean(observation)));
            let centred = (0..points.width()).map(|k| Measurement::Centred(observation, k));
            lines.push(formatter.point_line(&vector, data, centred));
        }
        let length = format!(r"\lVert {vector}\rVert^2");
        lines.push(formatter.line(&length, data, &Measurement::SquaredLength(observation)));
        lines
    }

    /// A table of one value for each pair of observations.
    pub fn pair_matrix(&self, value: impl Fn(usize, usize) -> Number) -> Matrix {
        let heading = |at| MatrixHeading { name: self.label(at), members: vec![at] };
        self.matrix((0..self.data.size()).map(heading).collect(), value)
    }

    /// `value` takes a column and then a row.
    pub fn matrix(
        &self,
        clusters: Vec<MatrixHeading>,
        value: impl Fn(usize, usize) -> Number,
    ) -> Matrix {
        let size = clusters.len();
        let cell = |a, b| Cell {
            text: self.cell(&value(a, b)),
            new: false,
            best: false,
            operands: Vec::new(),
        };
        Matrix { clusters, rows: (1..size).map(|b| (0..b).map(|a| cell(a, b)).collect()).collect() }
    }
}
