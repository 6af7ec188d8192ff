//! The view of a data set: its table, its plot and how it is standardized.

use std::cell::OnceCell;

use serde::Serialize;

use super::narrator::Narrator;
use super::notation::Notation;
use crate::data::{Measurement, Points, Scaling, Source, WIDEST_WORKED};
use crate::exact::{Number, Real, Rounded, terminating_places};
use crate::figure::Figure;
use crate::formula::{Formulas, typed_decimal, typed_tex};
use crate::page::escape;

const MOST_ROWS: usize = 200;
/// What is shown of a table that has more rows or columns than the most.
const SAMPLE: usize = 8;
const MOST_COLUMNS: usize = 16;
/// A longer table is folded away.
const LONGEST_OPEN: usize = 20;
/// A column with more decimal places is not filled out with zeros.
const MOST_EVEN_PLACES: usize = 3;

#[derive(Serialize)]
pub struct DataView {
    /// `points`, `distances` or `similarities`.
    kind: &'static str,
    size: usize,
    width: usize,
    metric: &'static str,
    euclidean: bool,
    /// Whether centres are worked from coordinates, rather than by updating the matrix.
    workable: bool,
    aliased: bool,
    /// Whether some label is also a letter of the general formulas.
    shares_letters: bool,
    table: Option<TableView>,
    /// The first observations, for a page that may have to name them without the table.
    labels: Vec<String>,
    plot: Option<String>,
    scaling: Option<&'static str>,
}

#[derive(Serialize)]
pub struct TableView {
    columns: Vec<String>,
    rows: Vec<RowView>,
    /// Whether rows, or columns, are left out.
    more_rows: bool,
    more_columns: bool,
    long: bool,
}

#[derive(Serialize)]
struct RowView {
    label: String,
    symbol: Option<String>,
    cells: Vec<String>,
}

#[derive(Serialize)]
pub struct ScalingView {
    kind: &'static str,
    columns: Vec<ScaledColumnView>,
    /// The first observation's first value, worked.
    example: String,
    table: TableView,
}

#[derive(Serialize)]
struct ScaledColumnView {
    name: String,
    lines: Vec<String>,
}

impl Narrator<'_> {
    /// `figure` names the plot's file. A `complete` table leaves nothing out, as a candidate needs.
    pub fn data(&mut self, notation: &Notation<'_>, figure: &str, complete: bool) -> DataView {
        let data = &notation.data;
        let size = data.size();
        let table = match &data.source {
            Source::Points(points) => {
                let places = vec![OnceCell::new(); points.width()];
                Some(points_table(notation, points, complete, |row, k| {
                    let value = &points.rows[row][k];
                    match places[k].get_or_init(|| even_places(points, k)) {
                        Some(places) => Rounded::of(value, *places).to_string(),
                        None => typed_cell(&value.clone().into()),
                    }
                }))
            }
            Source::Matrix(matrix) => (complete || size <= LONGEST_OPEN).then(|| {
                let cell =
                    |row, k| if k < row { typed_cell(matrix.get(row, k)) } else { String::new() };
                // A first row without cells is kept only to show its symbol.
                let rows = (usize::from(!notation.aliased)..size)
                    .map(|row| row_view(notation, row, size - 1, cell));
                let columns = (0..size - 1).map(|k| escape(&data.labels[k])).collect();
                TableView {
                    columns,
                    rows: rows.collect(),
                    more_rows: false,
                    more_columns: false,
                    long: false,
                }
            }),
        };
        let listed = if table.is_none() || notation.aliased { size.min(MOST_ROWS) } else { 0 };
        let points = data.points();
        DataView {
            kind: match points {
                Some(_) => "points",
                None if data.is_similarity() => "similarities",
                None => "distances",
            },
            size,
            width: points.map_or(0, Points::width),
            metric: points.map_or("", |points| points.metric.name()),
            euclidean: data.is_euclidean(),
            workable: data.workable_points().is_some(),
            aliased: notation.aliased,
            shares_letters: notation.shares_letters,
            table,
            labels: (0..listed).map(|observation| notation.label(observation)).collect(),
            plot: notation
                .scatter()
                .map(|plot| self.figure(figure.to_owned(), Figure::Scatter(plot))),
            scaling: points.and_then(|points| points.scaling).map(Scaling::name),
        }
    }
}

/// The places that show a whole column exactly, so that 4 prints as 4.0 under 3.5.
fn even_places(points: &Points, column: usize) -> Option<usize> {
    let mut places = points.rows.iter().map(|row| terminating_places(&row[column]));
    places.try_fold(0, |most, each| Some(each?.max(most))).filter(|&most| most <= MOST_EVEN_PLACES)
}

pub fn typed_cell(value: &Real) -> String {
    value.as_rational().and_then(typed_decimal).unwrap_or_else(|| format!("${}$", typed_tex(value)))
}

fn row_view(
    notation: &Notation<'_>,
    row: usize,
    columns: usize,
    cell: impl Fn(usize, usize) -> String,
) -> RowView {
    RowView {
        label: escape(&notation.data.labels[row]),
        symbol: notation.aliased.then(|| notation.symbol(row)),
        cells: (0..columns).map(|column| cell(row, column)).collect(),
    }
}

fn points_table(
    notation: &Notation<'_>,
    points: &Points,
    complete: bool,
    cell: impl Fn(usize, usize) -> String,
) -> TableView {
    let shown = |count, most| if complete || count <= most { count } else { SAMPLE };
    let (rows, columns) =
        (shown(points.rows.len(), MOST_ROWS), shown(points.width(), MOST_COLUMNS));
    TableView {
        columns: (0..columns).map(|column| escape(&notation.feature(points, column))).collect(),
        rows: (0..rows).map(|row| row_view(notation, row, columns, &cell)).collect(),
        more_rows: rows < points.rows.len(),
        more_columns: columns < points.width(),
        long: rows > LONGEST_OPEN && !complete,
    }
}

impl Notation<'_> {
    pub fn scaling(&self) -> Option<ScalingView> {
        let points = self.data.points()?;
        let scaling = points.scaling?;
        let scaled = |row: usize, k: usize| Number::from(points.scaled(k, &points.rows[row][k]));
        let table = points_table(self, points, false, |row, k| self.cell(&scaled(row, k)));
        let columns = table.columns.iter().enumerate();
        let columns = columns.map(|(k, name)| ScaledColumnView {
            name: name.clone(),
            lines: self.column_lines(k, scaling),
        });
        let example = self.formatter.line("z", &self.data, &Measurement::Scaled(0, 0));
        Some(ScalingView { kind: scaling.name(), columns: columns.collect(), example, table })
    }

    fn column_lines(&self, column: usize, scaling: Scaling) -> Vec<String> {
        let (offset, spread) = (Measurement::Offset(column), Measurement::Spread(column));
        let worked = |name: &str, quantity| self.formatter.line(name, &self.data, &quantity);
        let stated = |name, quantity| self.formatter.statement(name, &self.data.value(&quantity));
        let letter = match scaling {
            Scaling::Range => return vec![worked(r"x_{\max} - x_{\min}", spread)],
            Scaling::Sample => "s",
            Scaling::Population => r"\sigma",
        };
        if self.data.size() > WIDEST_WORKED / 3 {
            return vec![stated(r"\bar{x}", offset), stated(letter, spread)];
        }
        vec![
            worked(r"\bar{x}", offset),
            worked(&format!("{letter}^2"), Measurement::Variance(column)),
            worked(letter, spread),
        ]
    }
}
