//! The float side of the merge loop: a condensed matrix of estimates and their error bound.
//!
//! A cluster lives in the slot of its first member, so slot order is the order of the tie rule.

use std::cell::Cell;
use std::cmp::Ordering::Less;
use std::mem::replace;

use super::rule::{Measure, Rule, Update};
use super::tournament::Tournament;
use crate::data::{Accuracy, Data, pair_index};
use crate::exact::{Estimate, UNIT_ROUNDOFF};

/// Two slots, the lower first.
pub type Pair = (usize, usize);

thread_local! {
    /// The last table's memory. Fresh pages cost as much as filling them.
    static SPARE_CELLS: Cell<Vec<f64>> = const { Cell::new(Vec::new()) };
}

#[derive(Clone)]
pub(super) struct Table {
    rule: Rule,
    /// Cells of merged-away slots hold infinity.
    cells: Vec<f64>,
    pub live: Vec<usize>,
    sizes: Vec<u32>,
    /// A lower bound on each row's cells. It is attained if the cell in column `nearest` equals it.
    floors: Tournament,
    nearest: Vec<usize>,
    /// The cell of a row and a later column is at `starts[row] + column - 1`.
    starts: Vec<usize>,
    pub accuracy: Accuracy,
    /// The relative error of the cells before any merge.
    first_relative: f64,
    /// The largest size of a negative cell, which is how much a mean can cancel.
    cancellation: f64,
    /// Each cluster's share of the absolute error in squared distances from its centre.
    drift: Vec<f64>,
}

impl Table {
    pub fn new(data: &Data, rule: Rule, squared: bool) -> Self {
        let size = data.size();
        let mut cells = SPARE_CELLS.take();
        let mut accuracy = data.fill(squared, &mut cells);
        accuracy.faithful &= rule.update(1, 1, 1).is_none();
        let mut table = Self {
            rule,
            cells,
            live: (0..size).collect(),
            sizes: vec![1; size],
            floors: Tournament::new(size),
            nearest: vec![0; size],
            starts: (0..size).map(|row| pair_index(size, row, row + 1) - row).collect(),
            first_relative: accuracy.relative,
            cancellation: 0.0,
            drift: vec![accuracy.absolute / 2.0; size],
            accuracy,
        };
        (0..size - 1).for_each(|row| table.rescan(row));
        table.cancellation = (-table.floors.smallest()).max(0.0);
        table
    }

    pub fn get(&self, (a, b): Pair) -> f64 {
        self.cells[pair_index(self.sizes.len(), a, b)]
    }

    /// Overwrites a cell and returns what it held.
    pub fn replace(&mut self, (a, b): Pair, value: f64) -> f64 {
        self.lower_floor(a, b, value);
        replace(&mut self.cells[pair_index(self.sizes.len(), a, b)], value)
    }

    /// One cell with its own error bound, which can be far tighter than the one for all cells.
    pub fn cell_estimate(&self, (i, j): Pair) -> Estimate {
        let Estimate { value, error } = self.estimate(self.get((i, j)));
        if !self.rule.needs_euclidean() {
            return Estimate { value, error };
        }
        let multiple =
            if self.rule == Rule::Ward { 2 * self.sizes[i].min(self.sizes[j]) } else { 1 };
        let drift = 2.0 * f64::from(multiple) * (self.drift[i] + self.drift[j]);
        Estimate { value, error: self.accuracy.relative * value.abs() + drift }
    }

    fn estimate(&self, value: f64) -> Estimate {
        let Accuracy { relative, absolute, .. } = self.accuracy;
        Estimate { value, error: relative * (value.abs() + 2.0 * self.cancellation) + absolute }
    }

    /// No cell above this can truly be as small as a cell that holds `value`.
    pub fn reach(&self, value: f64) -> f64 {
        if self.accuracy.faithful { value } else { value + 4.0 * self.estimate(value).error }
    }

    /// Whether every cell that holds `value` is truly equal, and truly less than larger cells.
    pub fn is_decisive(&self, value: f64) -> bool {
        self.accuracy.faithful || self.estimate(value).error == 0.0
    }

    /// The smallest cell, if any is left.
    pub fn smallest(&mut self) -> Option<f64> {
        loop {
            let floor = Some(self.floors.smallest()).filter(|floor| floor.is_finite())?;
            let row = self.floors.next_within(0, floor)?;
            if self.row_minimum(row) == floor {
                return Some(floor);
            }
        }
    }

    /// The first row from `from` on with a cell of at most `limit`.
    pub fn next_row(&mut self, mut from: usize, limit: f64) -> Option<usize> {
        loop {
            from = self.floors.next_within(from, limit)?;
            if self.row_minimum(from) <= limit {
                return Some(from);
            }
        }
    }

    pub fn row_minimum(&mut self, row: usize) -> f64 {
        if self.get((row, self.nearest[row])) != self.floors.get(row) {
            self.rescan(row);
        }
        self.floors.get(row)
    }

    /// The columns of a row whose cells are at most `limit`.
    pub fn columns_within(&self, row: usize, limit: f64) -> impl Iterator<Item = usize> {
        let (cells, mut from) = (self.row(row), 0);
        std::iter::from_fn(move || {
            from += first_within(&cells[from..], limit)? + 1;
            Some(row + from)
        })
    }

    fn row(&self, row: usize) -> &[f64] {
        let size = self.sizes.len();
        &self.cells[pair_index(size, row, row + 1)..][..size - row - 1]
    }

    fn rescan(&mut self, row: usize) {
        let (blocks, rest) = self.row(row).as_chunks::<8>();
        let lanes = blocks.iter().fold([f64::INFINITY; 8], |lanes, block| {
            std::array::from_fn(|lane| lesser(block[lane], lanes[lane]))
        });
        let least = lanes.iter().chain(rest).copied().fold(f64::INFINITY, lesser);
        let nearest = self.columns_within(row, least).next();
        self.nearest[row] = nearest.unwrap_or(row + 1);
        self.floors.set(row, least);
    }

    #[inline(always)]
    fn lower_floor(&mut self, row: usize, column: usize, value: f64) {
        let floor = self.floors.get(row);
        if value <= floor {
            self.nearest[row] = column;
            if value < floor {
                self.floors.set(row, value);
            }
        }
    }

    /// Merges slot `j` into slot `i`. `depth` is the new cluster's.
    pub fn merge(&mut self, (i, j): Pair, depth: usize) {
        let between = self.replace((i, j), f64::INFINITY);
        for slot in [i, j] {
            self.live.remove(self.live.partition_point(|&other| other < slot));
        }
        // A column costs a trip to memory for each cell. Loops that do nothing else overlap the most.
        let (cells, mut gone, mut kept) = (&mut self.cells[..], Vec::new(), Vec::new());
        gone.extend(
            places(&self.starts, &self.live, j).map(|at| replace(&mut cells[at], f64::INFINITY)),
        );
        kept.extend(places(&self.starts, &self.live, i).map(|at| cells[at]));

        self.update((i, j), &mut kept, &gone, between);

        let (cells, mut values) = (&mut self.cells[..], kept.iter());
        places(&self.starts, &self.live, i)
            .for_each(|at| cells[at] = values.next().map_or(f64::INFINITY, |value| *value));
        let before = self.live.partition_point(|&slot| slot < i);
        for (at, &value) in kept[..before].iter().enumerate() {
            self.lower_floor(self.live[at], i, value);
        }
        self.live.insert(before, i);
        self.widen_bound((i, j), between, depth);
        self.sizes[i] += self.sizes[j];
        self.floors.set(j, f64::INFINITY);
        self.rescan(i);
    }

    /// Turns the cells of slot `i` into those of the merged cluster, given the cells of slot `j`.
    fn update(&self, (i, j): Pair, kept: &mut [f64], gone: &[f64], between: f64) {
        let cells = kept.iter_mut().zip(gone);
        let floats = |size| {
            let Update { weights: [a, b, c], divisor } =
                self.rule.update(self.sizes[i], self.sizes[j], size)?;
            Some([a, b, c, divisor].map(f64::from))
        };
        let Some((base, next)) = floats(0).zip(floats(1)) else {
            let sign = if self.rule.measure() == Measure::Extreme(Less) { 1.0 } else { -1.0 };
            return cells.for_each(|(ik, jk)| *ik = sign * lesser(sign * *ik, sign * jk));
        };
        // Every coefficient is linear in the third cluster's size.
        let slope: [f64; 4] = std::array::from_fn(|at| next[at] - base[at]);
        for ((ik, jk), &k) in cells.zip(&self.live) {
            let [a, b, c, divisor] =
                std::array::from_fn(|at| base[at] + slope[at] * f64::from(self.sizes[k]));
            *ik = (a * *ik + b * jk - c * between) / divisor;
        }
    }

    /// Accounts for one more update.
    ///
    /// A cell has been through at most twice the greatest depth in updates, each of six roundings.
    /// The rules on centres also subtract: with shares a + b = 1, a squared distance becomes
    /// c = a·cᵢ + b·cⱼ − ab·cᵢⱼ. If each operand is within ρ·c plus its two clusters' drifts, so is
    /// the result, once the new cluster's drift is a·sᵢ + b·sⱼ + ab·(sᵢ + sⱼ + 2ρ·cᵢⱼ). Ward's
    /// cells are those squared distances times 2gh/(g + h), which is below twice either size.
    fn widen_bound(&mut self, (i, j): Pair, between: f64, depth: usize) {
        let Some(update) = self.rule.update(self.sizes[i], self.sizes[j], 1) else { return };
        let relative = self.first_relative + 16.0 * UNIT_ROUNDOFF * depth as f64;
        self.accuracy.relative = self.accuracy.relative.max(relative);
        if !self.rule.needs_euclidean() {
            // Errors grow by the sum of the weights' sizes, which for a mean is 1.
            let [a, b, c] =
                update.weights.map(|weight| f64::from(weight) / f64::from(update.divisor));
            let subtracted = 2.0 * c * self.estimate(between).error;
            self.accuracy.absolute =
                (self.accuracy.absolute * (a + b + c).max(1.0) + subtracted).min(1e300);
            return;
        }
        let [g, h] =
            self.rule.shares([i, j].map(|slot| self.sizes[slot] as usize)).map(|n| n as f64);
        let a = g / (g + h);
        let (squared, multiple) = match self.rule {
            Rule::Ward => (between.abs() * (g + h) / (2.0 * g * h), 2.0 * (g + h)),
            _ => (between.abs(), 1.0),
        };
        let (b, drift_i, drift_j) = (1.0 - a, self.drift[i], self.drift[j]);
        let subtracted = drift_i + drift_j + 2.0 * self.accuracy.relative * squared;
        self.drift[i] = a * drift_i + b * drift_j + a * b * subtracted;
        self.accuracy.absolute = self.accuracy.absolute.max(4.0 * multiple * self.drift[i]);
    }
}

impl Drop for Table {
    fn drop(&mut self) {
        SPARE_CELLS.set(std::mem::take(&mut self.cells));
    }
}

/// Where a slot's cells toward some other slots are, in the order of those.
fn places(starts: &[usize], others: &[usize], slot: usize) -> impl Iterator<Item = usize> {
    let (above, beside) = others.split_at(others.partition_point(|&other| other < slot));
    let own = starts[slot];
    above
        .iter()
        .map(move |&row| starts[row] + slot - 1)
        .chain(beside.iter().map(move |&column| own + column - 1))
}

fn first_within(cells: &[f64], limit: f64) -> Option<usize> {
    // Whole blocks are tested at once, which the compiler turns into vector instructions.
    let (blocks, _) = cells.as_chunks::<16>();
    let above = |block: &&[f64; 16]| block.iter().fold(true, |all, &cell| all & (cell > limit));
    let skipped = 16 * blocks.iter().take_while(above).count();
    Some(skipped + cells[skipped..].iter().position(|&cell| cell <= limit)?)
}

/// `f64::min` without its care for NaN, which keeps it from being one instruction.
#[inline]
fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}
