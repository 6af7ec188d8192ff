//! Reads a recipe's `range` and `step`. Each is one value for all columns, or a list of one for each.

use super::model::{Column, Shape};
use crate::exact::Rational;
use crate::read::limits::MAX_DRAWN_STEPS;
use crate::read::names::counted;
use crate::read::reader::Reader;
use crate::read::yaml::{Fields, Node};

/// Each value comes with the byte at which a fault in it is reported.
pub struct Columns {
    ranges: Vec<([Rational; 2], usize)>,
    steps: Vec<(Rational, usize)>,
}

impl Columns {
    pub fn read(fields: &Fields<'_>) -> Option<Self> {
        let (ranges, steps) = (ranges(fields), steps(fields));
        Some(Self { ranges: ranges?, steps: steps? })
    }

    /// How many columns there are, if either key tells.
    pub fn count(&self) -> Option<usize> {
        [self.ranges.len(), self.steps.len()].into_iter().find(|&count| count > 1)
    }

    /// One for each coordinate, or one for them all if they are alike.
    pub fn fitted(self, fields: &Fields<'_>, shape: &Shape) -> Option<Vec<Column>> {
        let reader = fields.reader;
        let (width, cause) = match *shape {
            Shape::Points { dimensions, .. } => {
                (dimensions, format!("each point has {}", counted(dimensions, "coordinate")))
            }
            Shape::Distances => (1, "drawn distances have no columns".to_owned()),
        };
        let counts = [("range", self.ranges.len()), ("step", self.steps.len())];
        reader.all(counts.map(|(key, count)| {
            if count == 1 || count == width {
                return Some(());
            }
            let message = format!("`{key}` is given for {}, but {cause}", counted(count, "column"));
            let each = if width > 1 { ", or one for each column" } else { "" };
            reader.fail(fields.key_at(key), message, format!("give one {key}{each}"))
        }))?;
        let pairs = self.ranges.iter().cycle().zip(self.steps.iter().cycle());
        let count = self.count().unwrap_or(1);
        let mut columns = reader.all(pairs.take(count).map(|pair| column(reader, pair)))?;
        if columns.iter().all(|column| *column == columns[0]) {
            columns.truncate(1);
        }
        Some(columns)
    }
}

fn ranges(fields: &Fields<'_>) -> Option<Vec<([Rational; 2], usize)>> {
    let (reader, at) = (fields.reader, fields.key_at("range"));
    match fields.get("range") {
        None => Some(vec![([Rational::ZERO, 9.into()], at)]),
        Some(node) if node.items().iter().all(|end| end.as_cell().is_some()) => {
            Some(vec![range(reader, node, at)?])
        }
        Some(node) => reader.all(node.items().iter().map(|each| range(reader, each, each.at))),
    }
}

fn range(reader: Reader<'_>, node: &Node<'_>, at: usize) -> Option<([Rational; 2], usize)> {
    let cells = reader.numerals(node, || "`range`".to_owned())?;
    let end = |cell| reader.rational(cell, || "this end of `range`".to_owned());
    let cause = match <[Rational; 2]>::try_from(reader.all(cells.into_iter().map(end))?) {
        Ok(ends) if ends[0] < ends[1] => return Some((ends, at)),
        Ok(_) => "its second value is not above its first".to_owned(),
        Err(ends) => format!("it has {}", counted(ends.len(), "value")),
    };
    let message = format!("`range` must be a lowest value and a higher one, but {cause}");
    reader.fail(at, message, "write it as in [0, 9], or for two columns [[0, 9], [10, 50]]")
}

fn steps(fields: &Fields<'_>) -> Option<Vec<(Rational, usize)>> {
    let (reader, at) = (fields.reader, fields.key_at("step"));
    let name = || "`step`".to_owned();
    let Some(node) = fields.get("step") else { return Some(vec![(Rational::ONE, at)]) };
    if let Some(cell) = node.as_cell() {
        return Some(vec![(reader.rational(cell, name)?, at)]);
    }
    let cells = reader.numerals(node, name)?;
    reader.all(cells.into_iter().map(|cell| Some((reader.rational(cell, name)?, cell.at))))
}

fn column(
    reader: Reader<'_>,
    ((range, range_at), (step, step_at)): (&([Rational; 2], usize), &(Rational, usize)),
) -> Option<Column> {
    let width = &range[1] - &range[0];
    if *step <= Rational::ZERO || *step > width {
        let message = match *step > width {
            true => "`step` is wider than `range`, so only one value could be drawn",
            false => {
                "`step` must be above 0, since it is the gap between the values that are drawn"
            }
        };
        return reader.fail(*step_at, message, "use a step such as 1 or 0.5, or widen `range`");
    }
    if width / step > Rational::from(MAX_DRAWN_STEPS) {
        let message = format!("`range` holds more steps than the limit of {MAX_DRAWN_STEPS}");
        return reader.fail(*range_at, message, "narrow it, or use a larger `step`");
    }
    Some(Column { range: range.clone(), step: step.clone() })
}
