//! What validation needs to know of some data, fixed or drawn.

use super::place::Place;
use crate::data::{Data, Metric, Source};
use crate::diagnostic::Diagnostic;

#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub labels: &'a [String],
    pub is_drawn: bool,
    has_points: bool,
    geometry: Geometry,
}

#[derive(Clone, Copy, PartialEq)]
enum Geometry {
    Euclidean,
    Metric(Metric),
    Distances,
    Similarities,
}

impl<'a> Subject<'a> {
    /// Points under a metric, or else distances.
    pub fn drawn(labels: &'a [String], metric: Option<Metric>) -> Self {
        let geometry = match metric {
            Some(Metric::Euclidean) => Geometry::Euclidean,
            Some(metric) => Geometry::Metric(metric),
            None => Geometry::Distances,
        };
        Self { labels, is_drawn: true, has_points: metric.is_some(), geometry }
    }

    pub fn of_data(data: &'a Data) -> Self {
        let geometry = match &data.source {
            _ if data.is_euclidean() => Geometry::Euclidean,
            _ if data.is_similarity() => Geometry::Similarities,
            Source::Points(points) => Geometry::Metric(points.metric),
            Source::Matrix(_) => Geometry::Distances,
        };
        Self {
            labels: &data.labels,
            is_drawn: false,
            has_points: data.points().is_some(),
            geometry,
        }
    }

    pub fn has_points(self) -> bool {
        self.has_points
    }

    pub fn is_euclidean(self) -> bool {
        self.geometry == Geometry::Euclidean
    }

    /// Why `what` cannot be had of these data, unless they are Euclidean.
    pub fn needs_euclidean(self, what: &str, place: &Place) -> Option<Diagnostic> {
        let (found, fix) = match self.geometry {
            Geometry::Euclidean => return None,
            Geometry::Metric(metric) => {
                (format!("the metric is {}", metric.name()), "use `metric: euclidean`")
            }
            Geometry::Distances if self.is_drawn => {
                ("drawn distances are not".to_owned(), "generate `points`")
            }
            Geometry::Distances => (
                "this matrix is not declared Euclidean".to_owned(),
                "add `euclidean: true` if it holds straight-line distances",
            ),
            Geometry::Similarities => ("these are similarities".to_owned(), "give `points`"),
        };
        let error = place.error(format!("{what} needs Euclidean data, but {found}"));
        Some(error.hint(format!("{fix}, or leave out {what}")))
    }
}
