//! The shapes in which a matrix is typed: square, triangular, or a map of maps.

use rustc_hash::{FxHashMap, FxHashSet};

use super::pairs::{Pairs, is_noise_for_zero};
use super::{Row, labels, typed};
use crate::data::{Data, MatrixKind};
use crate::exact::parse_rational;
use crate::read::names::{composed, counted, quoted};
use crate::read::reader::{Cell, Reader};
use crate::read::yaml::{Fields, Node};

pub fn typed(fields: &Fields<'_>, node: &Node<'_>, kind: MatrixKind) -> Option<Data> {
    let reader = fields.reader;
    let listed = match fields.get("labels") {
        Some(_) => Some(labels::distinct(reader, &fields.names("labels")?)?),
        None => None,
    };
    if let Some(entries) = typed::labelled(node)
        .filter(|entries| entries.iter().any(|(_, row)| row.as_map().is_some()))
    {
        return from_maps(reader, &entries, listed, kind, node.at);
    }
    let rows = typed::point_rows(reader, node)?;
    let own: Option<Vec<Cell<'_>>> = rows.iter().map(|row| row.label).collect();
    let labels = match own.filter(|own| !own.is_empty()) {
        Some(own) => {
            let own = labels::distinct(reader, &own)?;
            // A triangle has no row for the first label, or for the last.
            let is_own = |part: &[String]| {
                labels::are_same(part.iter().map(String::as_str), own.iter().map(String::as_str))
            };
            if listed.as_ref().is_some_and(|listed| {
                let Some(extra) = listed.len().checked_sub(own.len()) else { return true };
                !is_own(&listed[extra..]) && !is_own(&listed[..own.len()])
            }) {
                fields.refuse(&["labels"], "rows that already have other labels");
            }
            listed.or(Some(own))
        }
        None => listed,
    };
    from_rows(reader, &rows, labels, kind, node.at)
}

fn from_maps(
    reader: Reader<'_>,
    entries: &[&(Node<'_>, Node<'_>)],
    listed: Option<Vec<String>>,
    kind: MatrixKind,
    at: usize,
) -> Option<Data> {
    let rows = reader.all(entries.iter().map(|(label, row)| {
        let label = reader.cell(label, "a label")?;
        if row.as_map().is_none() && !row.is_empty() {
            let message = format!("the row of {} is not a map like the others", quoted(label.text));
            return reader.fail(label.at, message, "write it as in `A: {B: 2, C: 4}`");
        }
        let pairs = reader.all(row.as_map().unwrap_or_default().iter().map(|(other, value)| {
            let (other, value) = (reader.cell(other, "a label")?, reader.cell(value, "an entry")?);
            if value.text.is_empty() {
                let hint = "write each entry as `B: 2.5`, with a space after the colon and a decimal point";
                return reader.fail(other.at, format!("{} stands alone, with no value", quoted(other.text)), hint);
            }
            Some((other, value))
        }))?;
        let (others, values): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
        labels::distinct(reader, &others)?;
        Some((label, others, values))
    }))?;
    labels::distinct(reader, &rows.iter().map(|&(label, ..)| label).collect::<Vec<_>>())?;
    let named = || rows.iter().flat_map(|(label, others, _)| std::iter::once(label).chain(others));
    let mut seen = FxHashSet::default();
    let first_uses: Vec<Cell<'_>> =
        named().copied().filter(|cell| seen.insert(composed(cell.text.trim()))).collect();
    let found = labels::distinct(reader, &first_uses)?;
    let labels = listed.unwrap_or_else(|| found.clone());
    let order: FxHashMap<_, usize> = labels.iter().map(|label| composed(label)).zip(0..).collect();
    let indices = reader.all(first_uses.iter().zip(&found).map(|(&cell, label)| {
        let index = order
            .get(&composed(label))
            .copied()
            .or_else(|| labels::unknown_label(reader, cell, &labels))?;
        Some((composed(cell.text.trim()), index))
    }))?;
    let index: FxHashMap<_, usize> = indices.into_iter().collect();
    let mut pairs = Pairs::new(reader, labels, kind, at)?;
    reader.all(rows.iter().map(|(label, others, values)| {
        let columns = others.iter().map(|other| index[&composed(other.text.trim())]);
        pairs.set_row(
            index[&composed(label.text.trim())],
            label.at,
            columns.zip(values.iter().copied()),
        )
    }))?;
    pairs.finish()
}

#[derive(Clone, Copy, PartialEq)]
enum Outline {
    Square,
    Lower,
    Upper,
}

impl Outline {
    /// The length of row `index` of `rows`.
    fn length(self, index: usize, rows: usize) -> usize {
        match self {
            Self::Square => rows,
            Self::Lower => index + 1,
            Self::Upper => rows - index,
        }
    }
}

/// A square, or a triangle with or without its diagonal.
pub fn from_rows(
    reader: Reader<'_>,
    mut rows: &[Row<'_>],
    labels: Option<Vec<String>>,
    kind: MatrixKind,
    at: usize,
) -> Option<Data> {
    // A triangle without its diagonal may keep the row that is left empty.
    let mut has_empty_row = true;
    match rows {
        [first, rest @ ..] if first.cells.is_empty() => rows = rest,
        [rest @ .., last] if last.cells.is_empty() => rows = rest,
        _ => has_empty_row = false,
    }
    let outline = outline(reader, rows)?;
    let is_zero = |cell: &Cell<'_>| {
        cell.is_blank()
            || parse_rational(&reader.numeral(*cell))
                .is_ok_and(|value| value.is_zero() || is_noise_for_zero(*cell, &value.into()))
    };
    let edge = |row: &Row<'_>| {
        if outline == Outline::Lower {
            row.cells.last().is_some_and(is_zero)
        } else {
            row.cells.first().is_some_and(is_zero)
        }
    };
    let count = rows.len();
    let size = match &labels {
        _ if outline == Outline::Square => count,
        _ if has_empty_row => count + 1,
        Some(labels) => labels.len().clamp(count, count + 1),
        None if kind == MatrixKind::Similarities => {
            let message = "a triangle of similarities needs `labels`, which tell whether it includes its diagonal";
            return reader.fail(at, message, "add them, as in `labels: [A, B, C]`");
        }
        None => count + usize::from(!rows.iter().all(edge)),
    };
    let labels = labels.unwrap_or_else(|| labels::numbered(size));
    if labels.len() != size {
        let (needed, found) = (counted(size, "observation"), counted(labels.len(), "label"));
        let hint = "make the labels name every observation once, or correct the number of rows";
        return reader.fail(at, format!("this matrix is for {needed}, but it has {found}"), hint);
    }
    let skip = size - count;
    let mut pairs = Pairs::new(reader, labels, kind, at)?;
    reader.all(rows.iter().enumerate().map(|(index, row)| {
        let (index, first) =
            if outline == Outline::Upper { (index, index + skip) } else { (index + skip, 0) };
        pairs.set_row(index, row.at, (first..).zip(row.cells.iter().copied()))
    }))?;
    pairs.finish()
}

/// The outline that most rows fit. The others are reported.
fn outline(reader: Reader<'_>, rows: &[Row<'_>]) -> Option<Outline> {
    let count = rows.len();
    let misfits = |outline: Outline| {
        rows.iter()
            .enumerate()
            .filter(move |(index, row)| row.cells.len() != outline.length(*index, count))
    };
    let outlines = [Outline::Lower, Outline::Square, Outline::Upper];
    let outline = outlines.into_iter().min_by_key(|&outline| misfits(outline).count())?;
    let Some((index, row)) = misfits(outline).next() else { return Some(outline) };
    let name = row.label.map_or((index + 1).to_string(), |label| quoted(label.text));
    let shape = match outline {
        Outline::Square => "a square matrix",
        Outline::Lower => "a lower triangle",
        Outline::Upper => "an upper triangle",
    };
    let message = format!(
        "row {name} has {}, but in {shape} of {} it would have {}",
        counted(row.cells.len(), "value"),
        counted(count, "row"),
        outline.length(index, count)
    );
    reader.fail(
        row.at,
        message,
        "give a square matrix or a triangle, one list to a row, and write decimals with a point",
    )
}
