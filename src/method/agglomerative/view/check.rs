//! The view of a check, with the numbers on both of its sides.

use serde::Serialize;

use crate::exact::Number;
use crate::explain::{Narrator, Notation};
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
    /// Whether the first lines are those of the last step.
    repeats: bool,
    /// Whether the page has had a check of this kind before.
    explained: bool,
}

impl Narrator<'_> {
    /// `printed` holds the lines of the last step.
    pub fn check(
        &mut self,
        notation: &Notation<'_>,
        run: &Run,
        check: &Check,
        printed: &[String],
    ) -> Option<CheckView> {
        let (kind, first, second) = notation.roads(run, check)?;
        let repeats = !first.is_empty() && printed.ends_with(&first);
        Some(CheckView { kind, first, second, repeats, explained: self.has_explained(kind) })
    }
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

    /// A check's kind, and the lines of its two roads.
    fn roads(&self, run: &Run, check: &Check) -> Option<(&'static str, Vec<String>, Vec<String>)> {
        let linkage = &run.linkage;
        let last = run.steps.last().filter(|_| run.size() <= LARGEST_PRINTED)?;
        match check {
            Check::SumOfSquares { total } => Some((
                "sum_of_squares",
                self.costs_line(run, run.steps.len(), total).into_iter().collect(),
                self.spread_lines(linkage, &last.merged, [r"\bar{x}", self.words.get("tex_tss")]),
            )),
            Check::SpanningTree { edges } => {
                let lines = edges
                    .iter()
                    .map(|([a, b], value)| self.formatter.statement(&self.pair(*a, *b), value));
                Some(("spanning_tree", Vec::new(), lines.collect()))
            }
            Check::Update { definition, update } => {
                let [first, second] =
                    [definition, update].map(|link| self.link_lines(linkage, link));
                (first != second).then_some(("update", first, second))
            }
        }
    }
}
