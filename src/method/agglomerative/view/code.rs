//! What the R and Python listings need. Only numerals reach them, never a label.

use serde::Serialize;

use super::run::shown_steps;
use crate::data::{Source, pairs};
use crate::exact::{Number, Rational, Real, to_float};
use crate::explain::Notation;
use crate::formula::typed_decimal;
use crate::method::agglomerative::keys::{CutAt, CutRequest};
use crate::method::agglomerative::solver::Run;

/// More numbers than this are not worth printing as a listing.
const MOST_VALUES: usize = 800;
const LINE_WIDTH: usize = 64;
const PLACES: usize = 6;
/// Floats can be trusted to order and to print values that differ in their first twelve digits.
const FLOAT_DIGITS: f64 = 1e-12;

#[derive(Serialize)]
pub struct CodeView {
    /// The coordinates row by row, or the upper triangle of the matrix, as lines of literals.
    values: Vec<String>,
    has_roots: bool,
    cuts: Vec<CodeCutView>,
    places: usize,
    /// The heights as the listings print them. Empty where floats cannot be relied on for that.
    printed: Vec<PrintedView>,
    /// Whether some step has a tie, or a choice that is too close for floats.
    tied: bool,
    close: bool,
}

#[derive(Serialize)]
struct CodeCutView {
    k: Option<usize>,
    height: Option<String>,
}

#[derive(Serialize)]
struct PrintedView {
    step: usize,
    by_hand: String,
    cells: Vec<String>,
}

pub fn code(notation: &Notation<'_>, runs: &[&Run], cuts: &[CutRequest]) -> Option<CodeView> {
    let size = notation.data.size();
    let rows: Vec<Vec<String>> = match &notation.data.source {
        Source::Points(points) if size * points.width() <= MOST_VALUES => {
            points.rows.iter().map(|row| row.iter().map(rational_literal).collect()).collect()
        }
        Source::Matrix(matrix) if size * (size - 1) / 2 <= MOST_VALUES => {
            let pairs: Vec<_> = pairs(size).collect();
            pairs
                .chunk_by(|a, b| a.0 == b.0)
                .map(|row| row.iter().map(|&(a, b)| literal(matrix.get(a, b))).collect())
                .collect()
        }
        _ => return None,
    };
    let heights = || runs.iter().flat_map(|run| &run.steps).map(|step| &step.height);
    // An exact half prints either way as a float, so the places go past it.
    let places = (PLACES..2 * PLACES)
        .find(|&places| !heights().any(|height| height.is_half_at(places)))
        .unwrap_or(PLACES);
    let largest_input = largest_input(notation);
    let prints_alike = |height: &Number| {
        let error = (height.to_float().abs() + largest_input) * FLOAT_DIGITS;
        let scaled = |shift: f64| ((height.to_float() + shift) * 10f64.powi(places as i32)).round();
        scaled(-error) == scaled(error)
    };
    let tied = runs.iter().any(|run| run.has_ties());
    let close = runs.iter().any(|run| has_close_call(run, largest_input));
    let row = |at: usize| PrintedView {
        step: at + 1,
        by_hand: notation.cell(&runs[0].steps[at].height),
        cells: runs.iter().map(|run| run.steps[at].height.round(places).to_string()).collect(),
    };
    let reliable = !tied && !close && heights().all(prints_alike);
    let values = wrapped(&rows);
    Some(CodeView {
        has_roots: values.iter().any(|line| line.contains("sqrt")),
        values,
        cuts: cuts
            .iter()
            .map(|cut| match &cut.at {
                CutAt::Groups(count) => CodeCutView { k: Some(*count), height: None },
                CutAt::Height(height) => CodeCutView { k: None, height: Some(literal(height)) },
            })
            .collect(),
        places,
        printed: shown_steps(size - 1).filter(|_| reliable).map(row).collect(),
        tied,
        close,
    })
}

fn largest_input(notation: &Notation<'_>) -> f64 {
    let coordinates =
        notation.data.points().into_iter().flat_map(|points| points.rows.iter().flatten());
    coordinates.map(|value| to_float(value).abs()).fold(0.0, f64::max)
}

/// Whether some winner leads its runner-up by less than floats can show.
fn has_close_call(run: &Run, largest_input: f64) -> bool {
    let mut engine = run.engine_before(0);
    run.steps.iter().any(|step| {
        let rival = engine
            .ranked(|count, _| count < 2)
            .get(1)
            .map(|rival| engine.value(rival.pair).to_float());
        engine.merge(step.slots());
        let height = step.height.to_float();
        !step.tied
            && rival.is_some_and(|rival| {
                (rival - height).abs() <= (height.abs() + largest_input) * FLOAT_DIGITS
            })
    })
}

fn rational_literal(value: &Rational) -> String {
    typed_decimal(value).unwrap_or_else(|| value.to_string())
}

fn literal(value: &Real) -> String {
    match (value.as_rational(), value.square()) {
        (Some(rational), _) => rational_literal(rational),
        (None, square) => format!(
            "{}sqrt({})",
            if value.sign().is_lt() { "-" } else { "" },
            rational_literal(&square.unwrap_or_default())
        ),
    }
}

/// Only the last line has no comma. In a small table, a wide row starts a line, and narrow rows are
/// parted by two spaces.
fn wrapped(rows: &[Vec<String>]) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for row in rows {
        let is_kept_whole = rows.len() <= 12 && rows[0].len() > 1;
        let row_width: usize = row.iter().map(|value| value.len() + 2).sum();
        for (column, value) in row.iter().enumerate() {
            let (gap, needed) = match column {
                0 if is_kept_whole && rows[0].len() > 3 => ("", LINE_WIDTH),
                0 if is_kept_whole => ("  ", row_width),
                _ => (" ", value.len()),
            };
            match lines.last_mut() {
                Some(line) if line.len() + needed < LINE_WIDTH => line.extend([gap, value, ","]),
                _ => lines.push([value, ","].concat()),
            }
        }
    }
    lines.last_mut().and_then(String::pop);
    lines
}
