//! Rows of numerals to validated points.

use rustc_hash::FxHashSet;

use super::{Row, labels};
use crate::data::{Data, Metric, Points, PointsFault, Scaling, Source};
use crate::exact::Rational;
use crate::read::keys::{self, SCALINGS};
use crate::read::limits::{MAX_FEATURES, MAX_PROBLEMS};
use crate::read::names::{self, counted, quoted};
use crate::read::place::Place;
use crate::read::reader::{Cell, Reader};
use crate::read::yaml::Fields;

/// How the keys `metric` and `standardize` say to measure points.
pub struct Measure<'a> {
    pub metric: Metric,
    pub scaling: Option<Scaling>,
    fields: &'a Fields<'a>,
}

impl<'a> Measure<'a> {
    /// What the keys leave unsaid is as in `inherited`.
    pub fn read(fields: &'a Fields<'a>, inherited: Option<&Points>) -> Option<Self> {
        let reader = fields.reader;
        let scaling = fields
            .choice("standardize", &SCALINGS)
            .unwrap_or(inherited.and_then(|points| points.scaling));
        let metric = match fields.cell("metric") {
            Some(cell) => {
                let text = names::without_ending(cell.text, &["distance", "metric", "norm"]);
                reader.choice(Cell { text, ..cell }, "metric", &keys::metrics())?
            }
            None => inherited.map(|points| points.metric).unwrap_or_default(),
        };
        if fields.flag("euclidean") == Some(metric != Metric::Euclidean) {
            let name = metric.name();
            let message =
                format!("`euclidean` is for a matrix, and these points have the metric {name}");
            let hint = "remove it, and choose with `metric`";
            reader.report(fields.key_at("euclidean"), message, hint);
        }
        let why = match (scaling, metric) {
            (Some(_), Metric::Jaccard) => "it needs values of 0 and 1",
            (Some(_), Metric::Correlation) => {
                "its values would be nested roots, which cannot be compared exactly"
            }
            _ => return Some(Self { metric, scaling, fields }),
        };
        let message = format!("the {} metric cannot follow `standardize`: {why}", metric.name());
        let hint = "remove `standardize`, or choose another metric";
        reader.fail(fields.key_at("standardize"), message, hint)
    }
}

/// The names in the key `features`, if any, for points with `width` coordinates.
pub fn features(fields: &Fields<'_>, width: usize) -> Option<Vec<String>> {
    if fields.get("features").is_none() {
        return Some(Vec::new());
    }
    let (reader, cells) = (fields.reader, fields.names("features")?);
    if cells.len() != width {
        let message = format!(
            "`features` has {}, but each point has {}",
            counted(cells.len(), "name"),
            counted(width, "coordinate")
        );
        let hint =
            "give one name for each coordinate, and put a name that holds a comma in single quotes";
        return reader.fail(fields.key_at("features"), message, hint);
    }
    reader.all(cells.into_iter().map(|cell| reader.plain_text(cell)))
}

/// Validates `rows`, which `reader` found at byte `at`. `headings` name their columns, if anything does.
pub fn build(
    reader: Reader<'_>,
    fields: &Fields<'_>,
    rows: &[Row<'_>],
    headings: &[Cell<'_>],
    at: usize,
) -> Option<Data> {
    let measure = Measure::read(fields, None);
    labels::check_size(reader, rows.len(), at)?;
    let own: Option<Vec<Cell<'_>>> = rows.iter().map(|row| row.label).collect();
    let labels = match (own, fields.names("labels")) {
        (Some(own), listed) => {
            if listed.is_some_and(|listed| {
                !labels::are_same(own.iter().map(|c| c.text), listed.iter().map(|c| c.text))
            }) {
                fields.refuse(&["labels"], "points that already have other labels");
            }
            labels::distinct(reader, &own)
        }
        (None, Some(listed)) => {
            labels::labels_for(fields.reader, &listed, rows.len(), fields.key_at("labels"))
        }
        (None, None) => Some(labels::numbered(rows.len())),
    };
    let name = |row: usize| match (&labels, rows[row].label) {
        (Some(labels), _) => format!("point {}", quoted(&labels[row])),
        (None, Some(label)) if !label.text.is_empty() => format!("point {}", quoted(label.text)),
        (None, _) => format!("point {}", row + 1),
    };
    let width = common_width(reader, rows, name);
    let values = reader.all(rows.iter().enumerate().map(|(index, row)| {
        reader.all(row.cells.iter().take(MAX_FEATURES).enumerate().map(|(column, &cell)| {
            reader.rational(cell, || match headings.get(column) {
                Some(heading) => format!("column {} of {}", quoted(heading.text), name(index)),
                None => format!("coordinate {} of {}", column + 1, name(index)),
            })
        }))
    }));
    let features = match fields.get("features") {
        Some(_) => {
            features(fields, width?).filter(|names| keeps_order(fields, names, headings).is_some())
        }
        None => reader.all(headings.iter().map(|&cell| reader.plain_text(cell))),
    };
    width?;
    measured(labels?, features?, values?, &measure?, |row, column| {
        reader.place(rows[row].cells[column].at)
    })
}

/// `features` renames columns in their order, so it must not give one the name of another.
fn keeps_order(fields: &Fields<'_>, features: &[String], headings: &[Cell<'_>]) -> Option<()> {
    let own: FxHashSet<String> = headings.iter().map(|cell| cell.text.to_lowercase()).collect();
    let is_anothers = |(name, heading): &(&String, &Cell<'_>)| {
        name.to_lowercase() != heading.text.to_lowercase() && own.contains(&name.to_lowercase())
    };
    let Some((name, heading)) = features.iter().zip(headings).find(is_anothers) else {
        return Some(());
    };
    let message = format!(
        "`features` would rename the coordinate {} to {}, which is the name of another",
        quoted(heading.text),
        quoted(name)
    );
    let hint = "list the names in the order of the data, or remove `features`";
    fields.reader.fail(fields.key_at("features"), message, hint)
}

pub fn too_many_features<T>(reader: Reader<'_>, count: usize, at: usize) -> Option<T> {
    let message = format!("there are {count} features, past the limit of {MAX_FEATURES}");
    reader.fail(at, message, "keep the most variable ones")
}

/// The number of coordinates that most rows have. The other rows are reported.
fn common_width(
    reader: Reader<'_>,
    rows: &[Row<'_>],
    name: impl Fn(usize) -> String,
) -> Option<usize> {
    let mut widths: Vec<usize> = rows.iter().map(|row| row.cells.len()).collect();
    widths.sort_unstable();
    let width = widths[(widths.len() - 1) / 2].max(1);
    if width > MAX_FEATURES {
        return too_many_features(reader, width, rows[0].at);
    }
    reader.all(rows.iter().enumerate().map(|(index, row)| {
        let found = row.cells.len();
        if found == width {
            return Some(());
        }
        let message = match found {
            0 => format!("{} has no coordinates", name(index)),
            _ => format!(
                "{} has {}, but the others have {width}",
                name(index),
                counted(found, "coordinate")
            ),
        };
        let hint =
            "give every point the same number of coordinates, and write decimals with a point";
        reader.fail(row.at, message, hint)
    }))?;
    Some(width)
}

/// Applies the metric and the scaling. `place` finds a row's coordinate.
pub fn measured(
    labels: Vec<String>,
    features: Vec<String>,
    rows: Vec<Vec<Rational>>,
    measure: &Measure<'_>,
    place: impl Fn(usize, usize) -> Place,
) -> Option<Data> {
    let faults = match Points::new(features.clone(), rows, measure.metric, measure.scaling) {
        Ok(points) => return Some(Data::new(labels, Source::Points(points))),
        Err(faults) => faults,
    };
    let reader = measure.fields.reader;
    let column_name =
        |column: usize| features.get(column).map_or((column + 1).to_string(), |name| quoted(name));
    let of_row = |row: usize, fault: String| {
        let message = format!("point {} {fault}", quoted(&labels[row]));
        place(row, 0).error(message).hint("remove the point, or choose another metric")
    };
    for fault in faults.into_iter().take(MAX_PROBLEMS + 1) {
        reader.findings.add(match fault {
            PointsFault::ConstantColumn(column) => {
                let name = column_name(column);
                let message = format!("column {name} is constant, so it cannot be standardized");
                let hint = "remove the column, which adds nothing to any distance, or remove `standardize`";
                reader.place(measure.fields.key_at("standardize")).error(message).hint(hint)
            }
            PointsFault::ZeroRow(row) => {
                let when = if measure.scaling.is_some() { " once standardized" } else { "" };
                of_row(row, format!("is the zero vector{when}, so it has no cosine with another"))
            }
            PointsFault::ConstantRow(row) => {
                let cause = "its values are all equal, so it has no correlation with another";
                of_row(row, format!("is constant: {cause}"))
            }
            PointsFault::NotBinary { row, column } => {
                let value = format!("column {} of point {}", column_name(column), quoted(&labels[row]));
                let message = format!("the jaccard metric needs binary data, but {value} is not 0 or 1");
                let hint = "code presence as 1 and absence as 0, or use `metric: hamming`";
                place(row, column).error(message).hint(hint)
            }
            PointsFault::ScalingNotAllowed => unreachable!("no `Measure` is read with it"),
        });
    }
    None
}
