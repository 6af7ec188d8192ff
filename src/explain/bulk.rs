//! The sizes of a data set that its work depends on, and the bytes that each thing on a page takes.
//! Every figure is peak memory while an HTML page is written, as fitted to measured runs.

use dashu_base::BitTest;

use crate::data::{Data, LARGEST_TABLE, SHARED_FROM_WIDTH, Source, WIDEST_WORKED};
use crate::exact::Rational;

/// A line of working, and each coordinate that is written out in it.
const LINE: u64 = 6_000;
const COORDINATE: u64 = 800;
/// Numerals of this many bits make a line twice as long.
const DOUBLING_BITS: u64 = 150;
pub const CELL: u64 = 350;
/// A row in a table of merges, with its part of the dendrogram.
pub const ROW: u64 = 3_000;
/// A page holds its text this many times over on the way from the view to the file.
const COPIES: u64 = 6;

#[derive(Clone, Copy)]
pub struct Bulk {
    pub size: u64,
    /// Absent for a matrix.
    width: Option<u64>,
    /// The mean length of a label and of a numeral.
    label_bytes: u64,
    bits: u64,
}

impl Bulk {
    pub fn of_data(data: &Data) -> Self {
        let (width, bits) = match &data.source {
            Source::Points(points) => {
                (Some(points.width() as u64), mean(points.rows.iter().flatten().map(bits)))
            }
            Source::Matrix(matrix) => {
                (None, mean(matrix.values.iter().map(|value| bits(value.rational_part()))))
            }
        };
        Self::new(&data.labels, width, bits)
    }

    pub fn new(labels: &[String], width: Option<u64>, bits: u64) -> Self {
        let label_bytes = mean(labels.iter().map(|label| escaped_length(label)));
        Self { size: labels.len() as u64, width, label_bytes, bits }
    }

    fn cells(self) -> u64 {
        self.size * self.width.unwrap_or(self.size)
    }

    /// The values themselves, and the distances that are kept once they are measured.
    pub fn held(self) -> u64 {
        let Some(width) = self.width else { return 30 * self.cells() };
        let floats = if width >= SHARED_FROM_WIDTH as u64 { 8 * pairs(self.size) } else { 0 };
        (70 + self.bits / 4) * self.cells() + floats + 160 * pairs(self.size.min(100))
    }

    /// The table of the data with nothing left out. A wide one repeats its labels in each block.
    pub fn printed(self) -> u64 {
        (220 + 2 * self.bits) * self.cells() + self.labels(self.size + self.cells() / 3)
    }

    /// So many mentions of an observation.
    pub fn labels(self, mentions: u64) -> u64 {
        COPIES * self.label_bytes * mentions
    }

    /// A line on values that are known already.
    pub fn line(self) -> u64 {
        self.lengthened(LINE)
    }

    /// A line that works from the coordinates, unless they are too many to write out.
    pub fn measuring_line(self) -> u64 {
        let width = self.width.filter(|&width| width <= WIDEST_WORKED as u64);
        self.lengthened(LINE + COORDINATE * width.unwrap_or(0))
    }

    /// The table of distances, each with its line.
    pub fn distances(self) -> u64 {
        if self.width.is_some() { pairs(self.size) * self.measuring_line() } else { 0 }
    }

    /// How many clusters the matrix of a step shows, after so many merges.
    pub fn tabled(self, merges: u64, is_full: bool) -> u64 {
        let clusters = self.size.saturating_sub(merges);
        if is_full || clusters <= LARGEST_TABLE as u64 { clusters } else { 2 }
    }

    fn lengthened(self, bytes: u64) -> u64 {
        bytes + bytes * self.bits / DOUBLING_BITS
    }
}

pub fn pairs(count: u64) -> u64 {
    count * count.saturating_sub(1) / 2
}

pub fn bits(value: &Rational) -> u64 {
    (value.numerator().bit_len() + value.denominator().bit_len()) as u64
}

/// Any punctuation may be written as an entity.
fn escaped_length(text: &str) -> u64 {
    text.bytes().map(|byte| if byte.is_ascii_punctuation() { 5 } else { 1 }).sum()
}

fn mean(values: impl Iterator<Item = u64>) -> u64 {
    let (mut sum, mut count) = (0, 0);
    for value in values {
        sum += value;
        count += 1;
    }
    sum.div_ceil(count.max(1))
}
