//! The view of a check, with the numbers on both of its sides.

use serde::Serialize;

use crate::exact::Number;
use crate::explain::Notation;
use crate::method::agglomerative::solver::{Check, Quantity, Road, Rule, Run, Step, Worksheet};

/// A check on more observations than this has too many terms to follow, and is not printed.
const LARGEST_PRINTED: usize = 30;

#[derive(Serialize)]
pub struct CheckView {
    /// `sum_of_squares`, `spanning_tree` or `update`.
    kind: &'static str,
    /// The lines that come from the run, and those that come by the other road.
    first: Vec<String>,
    second: Vec<String>,
}

impl Notation<'_> {
    /// The line that adds the costs of the first merges of Ward's method up to their known total.
    pub fn costs_line(&self, run: &Run, merges: usize, total: &Number) -> Option<String> {
        if run.linkage.rule != Rule::Ward || !(2..LARGEST_PRINTED).contains(&merges) {
            return None;
        }
        let mut sheet = Worksheet::new(&run.linkage, Road::Definition, None);
        let mut costs = Vec::new();
        for Step { left, right, height, .. } in &run.steps[..merges] {
            let cost = Quantity::Cost([left.clone(), right.clone()]);
            sheet.record(cost.clone(), run.linkage.cost(height));
            costs.push(cost);
        }
        // The total comes by another road, so that the line is a check.
        let sum = Quantity::Total(costs);
        sheet.record(sum.clone(), total.clone());
        Some(self.formatter.line(r"\Sigma\Delta", &sheet, &sum))
    }

    pub fn check(&self, run: &Run, check: &Check) -> Option<CheckView> {
        let linkage = &run.linkage;
        let last = run.steps.last().filter(|_| run.size() <= LARGEST_PRINTED)?;
        Some(match check {
            Check::SumOfSquares { total } => CheckView {
                kind: "sum_of_squares",
                first: self.costs_line(run, run.steps.len(), total).into_iter().collect(),
                second: self.spread_lines(
                    linkage,
                    &last.merged,
                    [r"\bar{x}", self.words.get("tex_tss")],
                ),
            },
            Check::SpanningTree { edges } => CheckView {
                kind: "spanning_tree",
                first: Vec::new(),
                second: edges
                    .iter()
                    .map(|([a, b], value)| self.formatter.statement(&self.pair(*a, *b), value))
                    .collect(),
            },
            Check::Update { definition, update } => {
                let [by_definition, by_update] =
                    [definition, update].map(|link| self.link_lines(linkage, link));
                if by_definition == by_update {
                    return None;
                }
                CheckView { kind: "update", first: by_definition, second: by_update }
            }
        })
    }
}
