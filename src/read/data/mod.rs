//! Points and matrices, typed in the exercise or saved as a table, to validated data.

mod labels;
mod matrix;
mod pairs;
mod points;
mod triangle;
mod typed;

pub use labels::{check_size, classes, distinct, labels_for, numbered, unknown_label};
pub use matrix::from_rows as matrix_of_rows;
pub use pairs::distance;
pub use points::{Measure, build as points_of_rows, features, too_many_features};
pub use typed::point_rows;

use super::file::ReadData;
use super::keys::Holds;
use super::reader::Cell;
use super::table;
use super::yaml::{Fields, Node};
use crate::data::{Data, Matrix, MatrixKind, Source};
use crate::exact::terminating_places;

/// The keys that give fixed data.
pub const FORMS: [&str; 4] = ["points", "distances", "similarities", "data"];
/// The keys that say how to measure them.
pub const MEASURES: [&str; 3] = ["metric", "standardize", "euclidean"];

/// One observation's numerals.
pub struct Row<'a> {
    pub label: Option<Cell<'a>>,
    pub cells: Vec<Cell<'a>>,
    pub at: usize,
}

/// Reads `node`, the value of one of the `FORMS`, with the keys beside it.
pub fn read(
    fields: &Fields<'_>,
    form: &str,
    node: &Node<'_>,
    read_data: ReadData<'_>,
) -> Option<Data> {
    match form {
        "points" => typed::points(fields, node),
        "distances" => matrix::typed(fields, node, matrix_kind(fields, Holds::Distances)),
        "similarities" => matrix::typed(fields, node, matrix_kind(fields, Holds::Similarities)),
        _ => table::read_named(fields, node, read_data),
    }
}

/// What kind of matrix the keys declare. Those that only apply to points are reported.
pub fn matrix_kind(fields: &Fields<'_>, holds: Holds) -> MatrixKind {
    fields.refuse(&["features", "standardize"], "a matrix, which has no coordinates");
    if fields.get("metric").is_some() {
        let hint = "remove it; to declare that distances are Euclidean, write `euclidean: true`";
        fields.reader.report(
            fields.key_at("metric"),
            "`metric` does not apply to a matrix, which is already measured",
            hint,
        );
    }
    match (holds, fields.flag("euclidean")) {
        (Holds::Similarities, euclidean) => {
            if euclidean == Some(true) {
                fields.refuse(&["euclidean"], "similarities");
            }
            MatrixKind::Similarities
        }
        (_, Some(true)) => MatrixKind::Euclidean,
        _ => MatrixKind::Distances,
    }
}

/// The exercise's data under an item's own `MEASURES`.
pub fn remeasure(fields: &Fields<'_>, data: &Data) -> Option<Data> {
    let labels = data.labels.clone();
    fields.reader.spend_cells(
        fields.at,
        labels.len() * data.points().map_or(labels.len(), |points| points.rows[0].len()),
    )?;
    match &data.source {
        Source::Points(old) => {
            let measure = Measure::read(fields, Some(old))?;
            let place = |_, _| fields.reader.place(fields.at);
            let mut measured =
                points::measured(labels, old.features.clone(), old.rows.clone(), &measure, place)?;
            measured.classes.clone_from(&data.classes);
            Some(measured)
        }
        Source::Matrix(old) => {
            let holds = if data.is_similarity() { Holds::Similarities } else { Holds::Distances };
            let kind = matrix_kind(fields, holds);
            let matrix = Matrix { kind, ..old.clone() };
            if kind == MatrixKind::Euclidean {
                let places =
                    old.values.iter().map(|value| terminating_places(value.as_rational()?));
                let at = |_| fields.key_at("euclidean");
                triangle::check(fields.reader, &matrix, &labels, places.collect(), at)?;
            }
            Some(Data::new(labels, Source::Matrix(matrix)))
        }
    }
}
