//! Collects a matrix entry by entry, whatever shape it was typed in.

use rustc_hash::FxHashMap;

use super::{labels, triangle};
use crate::data::{Data, Matrix, MatrixKind, Source, pair_index, pairs};
use crate::exact::{Real, typed_places};
use crate::read::names::quoted;
use crate::read::reader::{Cell, Reader};

const UNSET: u32 = u32::MAX;

pub struct Pairs<'a> {
    reader: Reader<'a>,
    labels: Vec<String>,
    matrix: Matrix,
    /// Where each of the matrix's values was first typed.
    typed: Vec<Cell<'a>>,
    known: FxHashMap<&'a str, u32>,
    /// Where each observation's row stands, if it has one.
    row_at: Vec<Option<usize>>,
    at: usize,
}

impl<'a> Pairs<'a> {
    pub fn new(
        reader: Reader<'a>,
        labels: Vec<String>,
        kind: MatrixKind,
        at: usize,
    ) -> Option<Self> {
        let size = labels.len();
        labels::check_size(reader, size, at)?;
        let matrix =
            Matrix { kind, size, values: Vec::new(), cells: vec![UNSET; size * (size - 1) / 2] };
        Some(Self {
            reader,
            labels,
            matrix,
            typed: Vec::new(),
            known: FxHashMap::default(),
            row_at: vec![None; size],
            at,
        })
    }

    /// Takes the entries of one row, each with its column. A blank entry says nothing.
    pub fn set_row(
        &mut self,
        row: usize,
        at: usize,
        entries: impl Iterator<Item = (usize, Cell<'a>)>,
    ) -> Option<()> {
        self.row_at[row] = Some(at);
        let reader = self.reader;
        let filled = entries.filter(|(_, cell)| !cell.is_blank());
        reader.all(filled.map(|(column, cell)| self.set(row, column, cell))).map(drop)
    }

    fn set(&mut self, row: usize, column: usize, cell: Cell<'a>) -> Option<()> {
        if row == column {
            return self.check_diagonal(row, cell);
        }
        let pair = pair_index(self.matrix.size, row, column);
        let earlier = self.matrix.cells[pair] as usize;
        if let Some(mirror) = self.typed.get(earlier) {
            if mirror.text == cell.text || cell.is_missing() {
                return Some(());
            }
            let (value, known) = (self.value(row, column, cell)?, &self.matrix.values[earlier]);
            if value == *known {
                return Some(());
            }
            if differ_by_noise([cell, *mirror], [&value, known]) {
                // Of 0.7 and 0.7000000000000001, the shorter is what was meant.
                if cell.text.len() < mirror.text.len() {
                    self.matrix.cells[pair] = self.add(cell, value);
                }
                return Some(());
            }
            let message = format!(
                "the matrix is not symmetric: {} is {} here, but {} the other way round",
                self.name(row, column),
                quoted(cell.text),
                quoted(mirror.text)
            );
            return self.reader.fail(
                cell.at,
                message,
                "make the two equal, or give only one triangle",
            );
        }
        self.matrix.cells[pair] = match self.known.get(cell.text) {
            Some(&index) => index,
            // The other triangle may still give it.
            None if cell.is_missing() => UNSET,
            None => {
                let value = self.value(row, column, cell)?;
                self.add(cell, value)
            }
        };
        Some(())
    }

    /// Gives the index of a new value.
    fn add(&mut self, cell: Cell<'a>, value: Real) -> u32 {
        let index = self.typed.len() as u32;
        self.matrix.values.push(value);
        self.typed.push(cell);
        // Looking up stops paying once few entries repeat.
        if self.known.len() < 1 << 17 {
            self.known.insert(cell.text, index);
        }
        index
    }

    fn name(&self, row: usize, column: usize) -> String {
        let noun =
            if self.matrix.kind == MatrixKind::Similarities { "similarity" } else { "distance" };
        format!(
            "the {noun} between {} and {}",
            quoted(&self.labels[row]),
            quoted(&self.labels[column])
        )
    }

    fn value(&self, row: usize, column: usize, cell: Cell<'_>) -> Option<Real> {
        match self.matrix.kind {
            MatrixKind::Similarities => self.reader.real(cell, || self.name(row, column)),
            _ => distance(self.reader, cell, || self.name(row, column)),
        }
    }

    fn check_diagonal(&self, row: usize, cell: Cell<'_>) -> Option<()> {
        if self.matrix.kind == MatrixKind::Similarities || cell.is_missing() {
            return Some(());
        }
        let value = self.reader.real(cell, || self.name(row, row))?;
        if value.sign().is_eq() || is_noise_for_zero(cell, &value) {
            return Some(());
        }
        let message = format!(
            "the diagonal must be zero, but the distance from {} to itself is {}",
            quoted(&self.labels[row]),
            quoted(cell.text)
        );
        let hint = "write 0; a triangle without its diagonal has one label more than it has rows, and similarities must be declared as `similarities`";
        self.reader.fail(cell.at, message, hint)
    }

    pub fn finish(self) -> Option<Data> {
        let reader = self.reader;
        let row_at = |a: usize, b: usize| self.row_at[a].or(self.row_at[b]).unwrap_or(self.at);
        let missing =
            pairs(self.matrix.size).zip(&self.matrix.cells).filter(|&(_, &cell)| cell == UNSET);
        reader.all(missing.map(|((a, b), _)| {
            let hint =
                "give a value for every pair, and check that each label is always spelt the same";
            reader.fail::<()>(row_at(a, b), format!("{} is missing", self.name(a, b)), hint)
        }))?;
        if self.matrix.kind == MatrixKind::Euclidean {
            let places =
                self.typed.iter().map(|&cell| typed_places(&reader.numeral(cell))).collect();
            triangle::check(reader, &self.matrix, &self.labels, places, |value| {
                self.typed[value].at
            })?;
        }
        Some(Data::new(self.labels, Source::Matrix(self.matrix)))
    }
}

/// Whether a value is what floats leave of a zero: up to the root of their rounding error, and
/// printed with an exponent or with many places. A `0.0000001` that someone typed is no noise.
pub fn is_noise_for_zero(cell: Cell<'_>, value: &Real) -> bool {
    let size = value.to_float().abs();
    size < 1e-12 || size < 1e-6 && cell.text.len() >= "1.49e-08".len() && !cell.text.ends_with("01")
}

/// Whether two numerals differ only in the last digits of a float, even one of single precision.
fn differ_by_noise(cells: [Cell<'_>; 2], values: [&Real; 2]) -> bool {
    let [one, other] = values.map(Real::to_float);
    let is_float = |cell: &Cell<'_>| cell.text.len() > 9 && cell.text.contains(['.', ',']);
    cells.iter().any(is_float) && (one - other).abs() <= 2e-7 * one.abs()
}

/// A rational or a root that is not negative.
pub fn distance(reader: Reader<'_>, cell: Cell<'_>, what: impl Fn() -> String) -> Option<Real> {
    let value = reader.real(cell, &what)?;
    if value.sign().is_lt() {
        let hint = "correct its sign; only `similarities` may be negative";
        return reader.fail(cell.at, format!("{} is negative", what()), hint);
    }
    Some(value)
}
