//! The triangle inequality, for a matrix that is declared Euclidean.
//!
//! Printed tables are rounded, so each entry stands for any value that rounds to it.

use rayon::prelude::*;

use crate::data::{Matrix, pair_index, pairs};
use crate::exact::{Rational, Real};
use crate::read::limits::MAX_FULL_DETAIL;
use crate::read::names::quoted;
use crate::read::reader::Reader;

/// Far more than the relative error of a few float operations.
const MARGIN: f64 = 1e-12;

/// `places` has, for each of the matrix's values, the places it was typed with if it is a decimal.
/// `at` finds a value in the file.
pub fn check(
    reader: Reader<'_>,
    matrix: &Matrix,
    labels: &[String],
    places: Vec<Option<usize>>,
    at: impl Fn(usize) -> usize,
) -> Option<()> {
    let Some([a, b, via]) = Intervals::new(matrix, places).broken_triangle() else {
        return Some(());
    };
    let side = |from: usize, to: usize| {
        let length = matrix.get(from, to).round(6).natural();
        format!("{} to {} is {length}", quoted(&labels[from]), quoted(&labels[to]))
    };
    let message = format!(
        "these distances are not Euclidean, since they break the triangle inequality: {}, but {} and {}",
        side(a, b),
        side(a, via),
        side(via, b)
    );
    let hint = "correct the entry, or remove `euclidean: true` and use single, complete, average or weighted linkage";
    reader.fail(at(matrix.cells[pair_index(matrix.size, a, b)] as usize), message, hint)
}

struct Intervals<'a> {
    matrix: &'a Matrix,
    /// For each value, the places it is taken to be rounded to.
    places: Vec<Option<usize>>,
    /// For each value, the least that it may stand for.
    lowest: Vec<f64>,
    /// The most that each entry may stand for, as a full square.
    highest: Vec<f64>,
}

impl<'a> Intervals<'a> {
    fn new(matrix: &'a Matrix, mut places: Vec<Option<usize>>) -> Self {
        let floats: Vec<f64> = matrix.values.iter().map(Real::to_float).collect();
        restore_dropped_zeros(&floats, &mut places);
        let slack =
            |value: usize| places[value].map_or(0.0, |places| 0.5 * 0.1f64.powi(places as i32));
        let lowest = floats.iter().enumerate().map(|(value, float)| float - slack(value)).collect();
        let tops: Vec<f64> =
            floats.iter().enumerate().map(|(value, float)| float + slack(value)).collect();
        let size = matrix.size;
        let mut highest = vec![f64::INFINITY; size * size];
        for ((a, b), &value) in pairs(size).zip(&matrix.cells) {
            highest[a * size + b] = tops[value as usize];
            highest[b * size + a] = tops[value as usize];
        }
        Self { matrix, places, lowest, highest }
    }

    /// Two observations, and a third through which the way between them is shorter.
    fn broken_triangle(&self) -> Option<[usize; 3]> {
        let size = self.matrix.size;
        if size <= MAX_FULL_DETAIL {
            return pairs(size).find_map(|(a, b)| self.shortcut(a, b, 1.0 + MARGIN));
        }
        // Points on a line make every triangle a close call, too many to settle exactly, so here
        // a breach must be one that floats can see. Bands of rows keep the work in the cache.
        const BAND: usize = 16;
        (0..size.div_ceil(BAND)).into_par_iter().find_map_first(|band| {
            let first = band * BAND;
            (first..size).find_map(|b| {
                (first..b.min(first + BAND)).find_map(|a| self.shortcut(a, b, 1.0 - MARGIN))
            })
        })
    }

    /// Settles exactly those detours that floats put below `share` of the direct way.
    fn shortcut(&self, a: usize, b: usize, share: f64) -> Option<[usize; 3]> {
        let size = self.matrix.size;
        let direct = self.lowest[self.value(a, b)] * share;
        let [from_a, from_b] = [a, b].map(|row| &self.highest[row * size..][..size]);
        let detours = from_a.iter().zip(from_b).map(|(first, second)| first + second);
        // Unlike `any`, a count is vectorized.
        if detours.clone().filter(|&detour| detour < direct).count() == 0 {
            return None;
        }
        let mut suspects =
            detours.enumerate().filter(|&(_, detour)| detour < direct).map(|(via, _)| via);
        let via =
            suspects.find(|&via| self.end(a, via, 1) + self.end(via, b, 1) < self.end(a, b, -1))?;
        Some([a, b, via])
    }

    fn value(&self, a: usize, b: usize) -> usize {
        self.matrix.cells[pair_index(self.matrix.size, a, b)] as usize
    }

    /// The upper (1) or lower (−1) end of what an entry may stand for.
    fn end(&self, a: usize, b: usize, direction: i8) -> Real {
        let half_unit = |places| {
            Rational::from_parts(direction.into(), dashu_int::UBig::from(10u8).pow(places) * 2u8)
        };
        self.matrix.get(a, b).clone()
            + self.places[self.value(a, b)].map_or(Rational::ZERO, half_unit).into()
    }
}

/// Among entries such as 2.75, a 3 is 3.00. A table is rounded either to its most places or to its
/// most significant digits, so each entry gets whichever of the two is coarser for it.
fn restore_dropped_zeros(floats: &[f64], places: &mut [Option<usize>]) {
    let whole_digits = |float: f64| if float > 0.0 { float.log10().floor() as i64 + 1 } else { 0 };
    let decimals = || {
        floats.iter().zip(&*places).filter_map(|(&float, &places)| Some((float, places? as i64)))
    };
    let most_places = decimals().map(|(_, places)| places).max().unwrap_or(0);
    let most_digits =
        decimals().map(|(float, places)| whole_digits(float) + places).max().unwrap_or(0);
    for (&float, places) in floats.iter().zip(places) {
        let restored = most_places.min(most_digits - whole_digits(float));
        *places = places.map(|typed| typed.max(restored.max(0) as usize));
    }
}
