//! The merge loop. Estimates pick the next merge, and exact values step in where bounds overlap.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::cluster::Cluster;
use super::linkage::Linkage;
use super::step::Step;
use super::table::{Pair, Table};
use crate::data::{SMALL, WHOLE_LIMIT};
use crate::exact::{Number, Rational, Real, to_float};

/// On large data, a height is worked out unasked only from this many distances or fewer.
const FEW_PAIRS: usize = 4;

/// A run in progress. A cluster's slot is its first member.
#[derive(Clone)]
pub struct Engine {
    linkage: Linkage,
    table: Table,
    /// Whether the table holds squares of the heights (for Ward, 2Δ).
    squared: bool,
    clusters: Vec<Cluster>,
    /// The exact winner of each row that has been in a close contest and is unchanged since.
    settled: BTreeMap<usize, RowWinner>,
    /// Exact values by cluster ids, so that a long run of ties costs one update a cell.
    remembered: FxHashMap<[usize; 2], Number>,
}

/// The pair that merges next.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub pair: Pair,
    /// Whether another pair has exactly the same value.
    pub tied: bool,
}

#[derive(Clone)]
struct RowWinner {
    choice: Choice,
    value: Number,
    row_minimum: f64,
}

impl Engine {
    pub fn new(linkage: &Linkage) -> Self {
        let Linkage { data, rule, .. } = linkage;
        // Squares keep the order of distances, and on coordinates they are exact more often.
        let only_orders = linkage.keeps().is_some() && data.points().is_some();
        let squared = rule.needs_euclidean() || (only_orders && data.is_euclidean());
        Self {
            linkage: linkage.clone(),
            table: Table::new(data, *rule, squared),
            squared,
            clusters: (0..data.size()).map(Cluster::single).collect(),
            settled: BTreeMap::new(),
            remembered: FxHashMap::default(),
        }
    }

    /// The current clusters, in the order of the tie rule.
    pub fn clusters(&self) -> impl ExactSizeIterator<Item = &Cluster> {
        self.table.live.iter().map(|&slot| &self.clusters[slot])
    }

    pub fn clusters_at(&self, (i, j): Pair) -> [Cluster; 2] {
        [self.clusters[i].clone(), self.clusters[j].clone()]
    }

    /// The nearest pair, and of equal pairs the lowest. `None` once one cluster is left.
    pub fn choose(&mut self) -> Option<Choice> {
        let smallest = self.table.smallest()?;
        let limit = self.table.reach(smallest);
        let row = self.table.next_row(0, limit)?;
        let (column, another) = {
            let mut columns = self.table.columns_within(row, limit);
            (columns.next()?, columns.next())
        };
        let contested = another.is_some() || self.table.next_row(row + 1, limit).is_some();
        if !contested || self.table.is_decisive(smallest) {
            return Some(Choice { pair: (row, column), tied: contested });
        }
        let (mut winner, mut from) = (None, row);
        while let Some(row) = self.table.next_row(from, limit) {
            winner = self.settle(row).map(|rival| self.contest(winner, rival));
            from = row + 1;
        }
        winner.map(|winner| winner.choice)
    }

    /// The pairs in the order of their values, for as long as `more` says to go on from the last.
    pub fn ranked(&mut self, mut more: impl FnMut(usize, Choice) -> bool) -> Vec<Choice> {
        let (mut ranking, mut hidden) = (Vec::new(), Vec::new());
        while let Some(choice) = self.choose() {
            ranking.push(choice);
            if !more(ranking.len(), choice) {
                break;
            }
            hidden.push(self.table.replace(choice.pair, f64::INFINITY));
            self.settled.remove(&choice.pair.0);
        }
        for (choice, estimate) in ranking.iter().zip(hidden) {
            self.table.replace(choice.pair, estimate);
            self.settled.remove(&choice.pair.0);
        }
        ranking
    }

    /// Merges any two current clusters, nearest or not, and returns the new one.
    pub fn merge(&mut self, (i, j): Pair) -> Cluster {
        let id = 2 * self.clusters.len() - self.table.live.len();
        let [left, right] = self.clusters_at((i, j));
        self.clusters[i] = Cluster::join(id, left, right);
        self.unsettle(i);
        self.unsettle(j);
        self.table.merge((i, j), self.clusters[i].depth());
        self.unsettle(i);
        self.clusters[i].clone()
    }

    /// Merges a pair and records it, without working.
    pub fn step(&mut self, Choice { pair, tied }: Choice) -> Step {
        let height = self.value(pair);
        self.step_at(Choice { pair, tied }, height)
    }

    pub(super) fn step_at(&mut self, Choice { pair, tied }: Choice, height: Number) -> Step {
        let [left, right] = self.clusters_at(pair);
        Step { left, right, merged: self.merge(pair), height, tied, working: None }
    }

    /// Makes all the merges that are left.
    pub fn finish(mut self, steps: &mut Vec<Step>) {
        while let Some(choice) = self.choose() {
            steps.push(self.step(choice));
        }
    }

    /// The value between two current clusters, on the scale of the heights.
    pub fn value(&self, pair: Pair) -> Number {
        if let Some(value) = self.proven(pair) {
            return value.into();
        }
        let [g, h] = self.clusters_at(pair);
        let data = &self.linkage.data;
        if data.is_narrow() && (data.size() <= SMALL || g.size() * h.size() <= FEW_PAIRS) {
            return self.linkage.value(&g, &h).into();
        }
        let estimate = self.table.cell_estimate(pair).times(to_float(&self.table.accuracy.unit));
        let estimate = match self.squared {
            true if self.linkage.reports_delta() => estimate.times(0.5),
            true => estimate.sqrt(),
            false => estimate,
        };
        match self.remembered.get(&Cluster::ids(&g, &h)).cloned() {
            // It stays deferred, so that how it prints does not depend on a tie elsewhere.
            Some(known) => Number::deferred(estimate, move || known.exact().clone()),
            None => self.linkage.deferred([g, h], estimate),
        }
    }

    /// The exact value, where it is a fraction of known denominator and only one fits the bound.
    fn proven(&self, pair: Pair) -> Option<Real> {
        let (g, h) = (&self.clusters[pair.0], &self.clusters[pair.1]);
        let estimate = self.table.cell_estimate(pair);
        if estimate.value == 0.0 && estimate.error == 0.0 {
            return Some(Real::default());
        }
        let denominator =
            self.linkage.rule.denominator([g.size(), h.size()], g.depth() + h.depth());
        let numerator = (estimate.value * denominator).round();
        let fits = estimate.error * denominator < 0.125
            && numerator.abs().max(denominator) < WHOLE_LIMIT / 8.0;
        (self.table.accuracy.whole && fits).then(|| {
            let unit = &self.table.accuracy.unit;
            let value = Rational::from_parts(
                unit.numerator() * numerator as i64,
                unit.denominator() * denominator as u64,
            );
            if self.squared { self.linkage.value_from_square(value) } else { value.into() }
        })
    }

    fn settle(&mut self, row: usize) -> Option<RowWinner> {
        if let Some(winner) = self.settled.get(&row) {
            return Some(winner.clone());
        }
        let row_minimum = self.table.row_minimum(row);
        let columns: Vec<usize> =
            self.table.columns_within(row, self.table.reach(row_minimum)).collect();
        let mut winner = None;
        for column in columns {
            let choice = Choice { pair: (row, column), tied: false };
            let rival = RowWinner { choice, value: self.exact(choice.pair), row_minimum };
            winner = Some(self.contest(winner, rival));
        }
        self.settled.insert(row, winner.clone()?);
        winner
    }

    /// Forgets the winners that the cells of one slot could displace, or could have been.
    fn unsettle(&mut self, slot: usize) {
        let table = &self.table;
        self.settled.retain(|&row, winner| match row.cmp(&slot) {
            Ordering::Less => table.get((row, slot)) > table.reach(winner.row_minimum),
            order => order.is_gt(),
        });
    }

    /// The nearer of two, where the holder comes earlier in the tie rule.
    fn contest(&self, holder: Option<RowWinner>, rival: RowWinner) -> RowWinner {
        let Some(mut holder) = holder else { return rival };
        match self.linkage.data.nearer_first(rival.value.cmp(&holder.value)) {
            Ordering::Less => return rival,
            Ordering::Equal => holder.choice.tied = true,
            Ordering::Greater => {}
        }
        holder
    }

    fn exact(&mut self, pair: Pair) -> Number {
        if let Some(value) = self.proven(pair) {
            return value.into();
        }
        let [g, h] = self.clusters_at(pair);
        let knows = |a: &Cluster, b: &Cluster| self.remembered.contains_key(&Cluster::ids(a, b));
        if let Some([i, j, k]) = Cluster::split_newer(&g, &h)
            && (knows(i, k) || knows(j, k))
        {
            let inside = match self.linkage.rule.subtracts() {
                true => self.recall(i, j),
                false => Real::default().into(),
            };
            let operands = [self.recall(i, k), self.recall(j, k), inside];
            let sizes = [i, j, k].map(Cluster::size);
            let value = self.linkage.updated(operands.each_ref().map(Number::exact), sizes);
            self.remembered.remove(&Cluster::ids(i, k));
            self.remembered.remove(&Cluster::ids(j, k));
            self.remembered.insert(Cluster::ids(&g, &h), value.into());
        }
        self.recall(&g, &h)
    }

    fn recall(&mut self, g: &Cluster, h: &Cluster) -> Number {
        let linkage = &self.linkage;
        match g.size() + h.size() {
            2 if !linkage.reports_delta() => linkage.data.between(g.first(), h.first()),
            2 => linkage.value(g, h).into(),
            _ => self
                .remembered
                .entry(Cluster::ids(g, h))
                .or_insert_with(|| linkage.value(g, h).into())
                .clone(),
        }
    }
}
