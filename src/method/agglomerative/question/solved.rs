//! A lesson's own runs, with their cuts and their checks.

use std::sync::Arc;

use super::cut::Cut;
use super::runs::Records;
use super::ties::refuse_ties;
use crate::data::Data;
use crate::diagnostic::Diagnostic;
use crate::method::agglomerative::keys::Plan;
use crate::method::agglomerative::solver::{Check, Run, checks};
use crate::question::{Expectation, Outcome, Settings};

/// One rule, run to the last merge.
#[derive(Debug)]
pub struct Solved {
    pub(in crate::method) run: Arc<Run>,
    pub(in crate::method) cuts: Vec<Cut>,
    /// All of them hold.
    pub(in crate::method) checks: Vec<Check>,
}

impl Plan {
    pub fn solve(
        &self,
        data: &Arc<Data>,
        (settings, expect): (&Settings, &[Expectation]),
        runs: &mut Records,
        problems: &mut Vec<Diagnostic>,
    ) -> Vec<Solved> {
        let mut solved = Vec::new();
        for run in runs.all(data, &self.setup, settings.detail) {
            let method = run.linkage.rule.method();
            problems.extend(refuse_ties(&run, run.steps.len(), settings).err());
            for expectation in expect.iter().filter(|expected| expected.method == method) {
                problems.extend(Outcome::Heights(run.heights()).unmet(expectation));
            }
            let mut cuts = Vec::new();
            for request in &self.cuts {
                match Cut::new(&run, request, settings.decimals) {
                    Ok(cut) => cuts.push(cut),
                    Err(problem) => problems.push(problem),
                }
            }
            let checks = checks(&run);
            if !checks.iter().all(|check| check.holds(&run)) {
                let problem = Diagnostic::error(format!("a check of the {method} heights failed"));
                problems.push(
                    problem.hint("this is a fault in showwork: please report it with the exercise"),
                );
            }
            solved.push(Solved { run, cuts, checks });
        }
        solved
    }
}
