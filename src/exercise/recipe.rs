//! Reads `generate`, the recipe for drawn data.

use super::keys::{self, RECIPE};
use super::model::{Recipe, Shape};
use crate::exact::Rational;
use crate::method::Requirement;
use crate::read::data::{self, Measure};
use crate::read::limits::{MAX_DRAWN, MAX_DRAWN_DIMENSIONS, MAX_DRAWN_STEPS};
use crate::read::names::counted;
use crate::read::yaml::{Fields, Node};

pub fn read(exercise: &Fields<'_>, node: &Node<'_>) -> Option<Recipe> {
    const FORMS: [&str; 2] = ["points", "distances"];
    let reader = exercise.reader;
    let fields = &Fields::read(reader, node, &[RECIPE], ("`generate`", "generate: {points: 6}"))?;
    let (grid, require) = (grid(fields), requirements(fields));
    let (whole_distances, require) =
        (require.contains(&None), require.into_iter().flatten().collect());
    let Some((form, _)) = fields.one_of(&FORMS) else {
        return fields.lacks(
            &FORMS,
            "`generate` does not say what to draw",
            "add `points: 6` or `distances: 5`",
        );
    };
    let shape =
        if form == "points" { points(exercise, fields) } else { distances(exercise, fields) };
    let too_many = format!("drawn observations are labelled A to Z, so the limit is {MAX_DRAWN}");
    let causes = ["clustering needs at least two observations", &too_many];
    let size = fields.count_because(form, 2..=MAX_DRAWN, causes)?;
    let labels = match exercise.names("labels") {
        Some(cells) => data::labels_for(reader, &cells, size, exercise.key_at("labels"))?,
        None => ('A'..='Z').take(size).map(String::from).collect(),
    };
    let (range, step) = grid?;
    if form == "distances" && range.0 < Rational::ZERO {
        return reader.fail(
            fields.key_at("range"),
            "`range` starts below 0, but a distance cannot be negative",
            "start `range` at 0 or above",
        );
    }
    let place = reader.place(exercise.key_at("generate"));
    Some(Recipe { labels, shape: shape?, range, step, require, whole_distances, place })
}

fn points(exercise: &Fields<'_>, fields: &Fields<'_>) -> Option<Shape> {
    let Measure { metric, scaling, .. } = Measure::read(exercise, None)?;
    let named = exercise.names("features");
    let dimensions = match fields.get("dimensions") {
        Some(_) => {
            let too_many = format!("the limit for drawn points is {MAX_DRAWN_DIMENSIONS}");
            let causes = ["a point needs at least one coordinate", &too_many];
            fields.count_because("dimensions", 1..=MAX_DRAWN_DIMENSIONS, causes)?
        }
        None => named.as_ref().map_or(2, |names| names.len().clamp(1, MAX_DRAWN_DIMENSIONS)),
    };
    let features = data::features(exercise, dimensions)?;
    Some(Shape::Points { dimensions, features, metric, scaling })
}

fn distances(exercise: &Fields<'_>, fields: &Fields<'_>) -> Option<Shape> {
    exercise.refuse(&["features", "metric", "standardize", "euclidean"], "drawn distances");
    fields.refuse(&["dimensions"], "drawn distances");
    Some(Shape::Distances)
}

/// The range and the step.
fn grid(fields: &Fields<'_>) -> Option<((Rational, Rational), Rational)> {
    let reader = fields.reader;
    let step = match fields.get("step") {
        Some(_) => reader.rational(fields.cell("step")?, || "`step`".to_owned())?,
        None => Rational::ONE,
    };
    let ends = match fields.get("range") {
        Some(node) => {
            let cells = reader.numerals(node, || "`range`".to_owned())?;
            reader.all(
                cells
                    .into_iter()
                    .map(|cell| reader.rational(cell, || "this end of `range`".to_owned())),
            )?
        }
        None => vec![Rational::ZERO, 9.into()],
    };
    let [low, high] = match <[Rational; 2]>::try_from(ends) {
        Ok([low, high]) if low < high => [low, high],
        wrong => {
            let cause = match wrong {
                Ok(_) => "its second value is not above its first".to_owned(),
                Err(ends) => format!("it has {}", counted(ends.len(), "value")),
            };
            let message = format!("`range` must be a lowest value and a higher one, but {cause}");
            return reader.fail(fields.key_at("range"), message, "write it as in [0, 9]");
        }
    };
    let width = &high - &low;
    if step <= Rational::ZERO || step > width {
        let message = match step > width {
            true => "`step` is wider than `range`, so only one value could be drawn",
            false => {
                "`step` must be above 0, since it is the gap between the values that are drawn"
            }
        };
        return reader.fail(
            fields.key_at("step"),
            message,
            "use a step such as 1 or 0.5, or widen `range`",
        );
    }
    if width / &step > Rational::from(MAX_DRAWN_STEPS) {
        let message = format!("`range` holds more steps than the limit of {MAX_DRAWN_STEPS}");
        return reader.fail(fields.key_at("range"), message, "narrow it, or use a larger `step`");
    }
    Some(((low, high), step))
}

fn requirements(fields: &Fields<'_>) -> Vec<Option<Requirement>> {
    let require =
        fields.choices("require", "requirement", &keys::requirements()).unwrap_or_default();
    if let Some(message) = Requirement::conflict(require.iter().flatten()) {
        fields.reader.report(fields.key_at("require"), message, "keep one of them");
    }
    require
}
