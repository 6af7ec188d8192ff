//! The view of a lesson's own runs, and of what is drawn from them.

use std::collections::BTreeMap;

use serde::Serialize;

use super::code::{CodeView, code};
use super::compare::{ComparisonView, classes};
use super::run::RunView;
use super::traps::{TrapView, UnscaledView};
use crate::explain::{DistancesView, Narrator, Notation, RuleView};
use crate::method::agglomerative::keys::Plan;
use crate::method::agglomerative::question::Solved;
use crate::method::agglomerative::solver::{Rule, Run};
use crate::question::{Detail, Method};

/// The parts of a tutorial, in page order.
pub const SECTIONS: &[&str] = &[
    "goals",
    "data",
    "rules",
    "distances",
    "steps",
    "checks",
    "cophenetic",
    "comparison",
    "derivation",
    "examples",
    "traps",
    "code",
    "summary",
    "questions",
];
/// Those that are written only when `show` names them.
pub const OPTIONAL_SECTIONS: &[&str] = &["cophenetic"];
/// Parts that are smaller than a section.
pub const PIECES: &[&str] = &["dendrogram", "merges"];

#[derive(Serialize)]
pub struct LessonView {
    ward_scale: &'static str,
    rules: Vec<RuleView>,
    /// For each rule's id, whether the page runs it.
    uses: BTreeMap<&'static str, bool>,
    distances: Option<DistancesView>,
    runs: Vec<RunView>,
    /// The names of the rules, in sets that give the same tree.
    trees: Vec<Vec<String>>,
    comparison: Option<ComparisonView>,
    traps: Vec<TrapView>,
    unscaled: Option<UnscaledView>,
    code: Option<CodeView>,
}

impl Solved {
    pub fn method(&self) -> Method {
        self.run.linkage.rule.method()
    }

    /// How many lines of working its steps take.
    pub fn lines(&self) -> usize {
        self.run.steps.iter().filter_map(|step| Some(step.working.as_ref()?.links.len())).sum()
    }
}

impl Narrator<'_> {
    pub fn lesson(
        &mut self,
        notation: &Notation<'_>,
        (plan, solved): (&Plan, &[&Solved]),
        detail: Detail,
        sections: &[&str],
    ) -> LessonView {
        let runs: Vec<&Run> = solved.iter().map(|solved| solved.run.as_ref()).collect();
        let has = |section| sections.contains(&section);
        let is_used = |rule| runs.iter().any(|run| run.linkage.rule == rule);
        let mut view = LessonView {
            ward_scale: plan.setup.ward_scale.name(),
            rules: solved.iter().map(|solved| self.rule(solved.method())).collect(),
            uses: Rule::ALL.into_iter().map(|rule| (rule.name(), is_used(rule))).collect(),
            distances: has("distances")
                .then(|| self.lesson_distances(notation, detail, &runs, has("steps")))
                .flatten(),
            runs: solved
                .iter()
                .map(|solved| self.run(notation, solved, detail, sections))
                .collect(),
            trees: classes(&runs, Run::tree).iter().map(|class| self.rule_names(class)).collect(),
            comparison: has("comparison").then(|| self.comparison(notation, &runs)).flatten(),
            traps: Vec::new(),
            unscaled: None,
            code: None,
        };
        share_first_step(&mut view.runs);
        if detail != Detail::Answers && has("traps") {
            view.traps = self.traps(notation, &runs);
            view.unscaled = runs.first().and_then(|run| self.unscaled(notation, run));
        }
        if detail != Detail::Answers && has("code") {
            view.code = code(notation, &runs, &plan.cuts);
        }
        view
    }

    fn lesson_distances(
        &mut self,
        notation: &Notation<'_>,
        detail: Detail,
        runs: &[&Run],
        has_steps: bool,
    ) -> Option<DistancesView> {
        let first = runs.first().filter(|run| has_steps && !run.linkage.reports_delta());
        let matrix_follows = first
            .and_then(|run| run.steps[0].working.as_ref())
            .is_some_and(|working| working.clusters.len() > 2);
        let mut view = self.distances(notation, detail, !matrix_follows)?;
        view.matrix_follows = matrix_follows;
        Some(view)
    }
}

/// Every rule that starts from the bare distances has the same first step, which is printed once.
fn share_first_step(runs: &mut [RunView]) {
    let mut printed_under = None;
    for run in runs {
        let Some(step) = run.steps.first_mut().filter(|step| step.is_bare_start()) else {
            continue;
        };
        step.same_as.clone_from(&printed_under);
        printed_under.get_or_insert_with(|| run.rule.name.clone());
    }
}
