//! Reads `generate`, the recipe for drawn data.

use super::columns::Columns;
use super::keys::{self, RECIPE};
use super::model::{Recipe, Shape};
use crate::exact::Rational;
use crate::method::Requirement;
use crate::read::data::{self, Measure};
use crate::read::limits::{MAX_DRAWN, MAX_DRAWN_DIMENSIONS};
use crate::read::yaml::{Fields, Node};

pub fn read(exercise: &Fields<'_>, node: &Node<'_>) -> Option<Recipe> {
    const FORMS: [&str; 2] = ["points", "distances"];
    let reader = exercise.reader;
    let fields = &Fields::read(reader, node, &[RECIPE], ("`generate`", "generate: {points: 6}"))?;
    let (columns, require) = (Columns::read(fields), requirements(fields));
    let (whole_distances, require) =
        (require.contains(&None), require.into_iter().flatten().collect());
    let Some((form, _)) = fields.one_of(&FORMS) else {
        return fields.lacks(
            &FORMS,
            "`generate` does not say what to draw",
            "add `points: 6` or `distances: 5`",
        );
    };
    let shape = if form == "points" {
        points(exercise, fields, columns.as_ref())
    } else {
        distances(exercise, fields)
    };
    let too_many = format!("drawn observations are labelled A to Z, so the limit is {MAX_DRAWN}");
    let causes = ["clustering needs at least two observations", &too_many];
    let size = fields.count_because(form, 2..=MAX_DRAWN, causes)?;
    let labels = match exercise.names("labels") {
        Some(cells) => data::labels_for(reader, &cells, size, exercise.key_at("labels"))?,
        None => ('A'..='Z').take(size).map(String::from).collect(),
    };
    let shape = shape?;
    let columns = columns?.fitted(fields, &shape)?;
    if form == "distances" && columns[0].range[0] < Rational::ZERO {
        return reader.fail(
            fields.key_at("range"),
            "`range` starts below 0, but a distance cannot be negative",
            "start `range` at 0 or above",
        );
    }
    let place = reader.place(exercise.key_at("generate"));
    Some(Recipe { labels, shape, columns, require, whole_distances, place })
}

fn points(exercise: &Fields<'_>, fields: &Fields<'_>, columns: Option<&Columns>) -> Option<Shape> {
    let Measure { metric, scaling, .. } = Measure::read(exercise, None)?;
    let named = exercise.names("features");
    let dimensions = match fields.get("dimensions") {
        Some(_) => {
            let too_many = format!("the limit for drawn points is {MAX_DRAWN_DIMENSIONS}");
            let causes = ["a point needs at least one coordinate", &too_many];
            fields.count_because("dimensions", 1..=MAX_DRAWN_DIMENSIONS, causes)?
        }
        None => {
            let count = named.map(|names| names.len()).or(columns.and_then(Columns::count));
            count.unwrap_or(2).clamp(1, MAX_DRAWN_DIMENSIONS)
        }
    };
    let features = data::features(exercise, dimensions)?;
    Some(Shape::Points { dimensions, features, metric, scaling })
}

fn distances(exercise: &Fields<'_>, fields: &Fields<'_>) -> Option<Shape> {
    exercise.refuse(&["features", "metric", "standardize", "euclidean"], "drawn distances");
    fields.refuse(&["dimensions"], "drawn distances");
    Some(Shape::Distances)
}

fn requirements(fields: &Fields<'_>) -> Vec<Option<Requirement>> {
    let require =
        fields.choices("require", "requirement", &keys::requirements()).unwrap_or_default();
    if let Some(message) = Requirement::conflict(require.iter().flatten()) {
        fields.reader.report(fields.key_at("require"), message, "keep one of them");
    }
    require
}
