//! What drawn data must satisfy to be fair under the linkage rules.

use std::sync::Arc;

use super::keys::{Plan, Setup};
use super::solver::{Coverage, Engine, Linkage, Rule, Run, WardScale};
use crate::data::{Data, Matrix, MatrixKind, Source, Tree, pairs};
use crate::read::keys::Options;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Requirement {
    RulesDiffer,
    AllRulesDiffer,
    Inversion,
    NoInversion,
}

pub const REQUIREMENTS: Options<Requirement, 4> = [
    (&["rules_differ"], Requirement::RulesDiffer),
    (&["all_rules_differ"], Requirement::AllRulesDiffer),
    (&["inversion"], Requirement::Inversion),
    (&["no_inversion"], Requirement::NoInversion),
];

impl Requirement {
    /// Why these cannot be required together, if they cannot.
    pub fn conflict<'a>(all: impl Iterator<Item = &'a Self>) -> Option<&'static str> {
        let on_inversions = all.filter(|each| matches!(each, Self::Inversion | Self::NoInversion));
        (on_inversions.count() > 1).then_some("`inversion` and `no_inversion` cannot both hold")
    }

    fn demand(self) -> Demand {
        match self {
            Self::RulesDiffer => {
                ("`rules_differ`", "use at least two rules, or draw more observations")
            }
            Self::AllRulesDiffer => (
                "`all_rules_differ`",
                "draw more observations, use fewer rules, or require only `rules_differ`",
            ),
            Self::Inversion => {
                ("`inversion`", "use centroid or median linkage, on two or more dimensions")
            }
            Self::NoInversion => ("`no_inversion`", "draw fewer points, or fewer `dimensions`"),
        }
    }
}

/// Its name in a diagnostic, and how to make it easier to meet.
pub type Demand = (&'static str, &'static str);

const NO_TIES: Demand =
    ("no tie at any step", "widen `range`, use a smaller `step`, or draw fewer observations");
const SURVIVES_ROUNDING: Demand =
    ("the same merges from rounded distances", "raise `decimals`, or widen `range`");

/// The demands of one exercise.
pub struct Demands {
    required: Vec<Requirement>,
    /// The exercise's rules, then any others that its items apply to the drawn data.
    rules: Vec<Rule>,
    /// How many of the first rules `rules_differ` compares.
    compared: usize,
    /// The decimals that a rule is worked to, and its place in `rules`.
    roundings: Vec<(usize, usize)>,
}

impl Demands {
    pub fn new(plan: &Plan, decimals: usize, required: &[Requirement]) -> Self {
        let (required, compared) = (required.to_vec(), plan.setup.rules.len());
        let mut demands = Self { required, rules: Vec::new(), compared, roundings: Vec::new() };
        demands.add(&plan.setup, decimals);
        demands
    }

    /// Takes in the rules of an item on the drawn data.
    pub(in crate::method) fn add(&mut self, setup: &Setup, decimals: usize) {
        for rule in &setup.rules {
            if !self.rules.contains(rule) {
                self.rules.push(*rule);
            }
            let at = self.rules.iter().position(|each| each == rule);
            self.roundings.extend(at.map(|at| (decimals, at)));
        }
        self.roundings.sort_unstable();
        self.roundings.dedup();
    }

    /// A demand that no draw can meet with these rules.
    pub fn hopeless(&self) -> Option<Demand> {
        let is_hopeless = |requirement: &&Requirement| match requirement {
            Requirement::RulesDiffer | Requirement::AllRulesDiffer => self.rules.len() < 2,
            Requirement::Inversion => !self.rules.iter().any(|rule| rule.can_invert()),
            Requirement::NoInversion => false,
        };
        self.required.iter().find(is_hopeless).map(|requirement| requirement.demand())
    }

    /// The demands that some data fail, cheapest first. Unless `all` are wanted, only the first.
    pub fn unmet(&self, data: &Arc<Data>, all: bool) -> Vec<Demand> {
        let (mut unmet, mut trees) = (Vec::new(), Vec::new());
        for &rule in &self.rules {
            let (tree, is_tied) = merges(data, rule);
            if is_tied && !all {
                return vec![NO_TIES];
            } else if is_tied {
                unmet = vec![NO_TIES];
            }
            trees.push((tree, is_tied));
        }
        let failed = self.required.iter().filter(|&&each| !self.meets(each, data, &trees));
        unmet.extend(failed.map(|requirement| requirement.demand()));
        if (all || unmet.is_empty()) && !self.survives_rounding(data, &trees) {
            unmet.push(SURVIVES_ROUNDING);
        }
        unmet
    }

    fn meets(&self, requirement: Requirement, data: &Arc<Data>, trees: &[(Tree, bool)]) -> bool {
        let differ = |(a, b): (usize, usize)| trees[a].0 != trees[b].0;
        let inverts = |&rule: &Rule| {
            rule.can_invert()
                && Run::new(&linkage(data, rule), Coverage::Nothing).inversions().next().is_some()
        };
        let compared = if self.compared > 1 { self.compared } else { trees.len() };
        match requirement {
            Requirement::RulesDiffer => (1..compared).any(|at| differ((0, at))),
            Requirement::AllRulesDiffer => pairs(trees.len()).all(differ),
            Requirement::Inversion => self.rules.iter().any(inverts),
            Requirement::NoInversion => !self.rules.iter().any(inverts),
        }
    }

    fn survives_rounding(&self, data: &Arc<Data>, trees: &[(Tree, bool)]) -> bool {
        self.roundings.chunk_by(|a, b| a.0 == b.0).all(|alike| {
            let table = rounded_table(data, alike[0].0);
            alike.iter().all(|&(_, at)| {
                let (tree, is_tied) = merges(&table, self.rules[at]);
                tree.has_same_order(&trees[at].0) && is_tied == trees[at].1
            })
        })
    }
}

/// Ward's scale changes no merge.
fn linkage(data: &Arc<Data>, rule: Rule) -> Linkage {
    Linkage { data: Arc::clone(data), rule, ward_scale: WardScale::Delta }
}

/// A rule's tree and whether it meets a tie, without the exact heights that a run works out.
fn merges(data: &Arc<Data>, rule: Rule) -> (Tree, bool) {
    let (mut engine, mut slots, mut is_tied) =
        (Engine::new(&linkage(data, rule)), Vec::new(), false);
    while let Some(choice) = engine.choose() {
        is_tied |= choice.tied;
        engine.merge(choice.pair);
        slots.push(choice.pair);
    }
    (Tree::new(data.size(), slots), is_tied)
}

/// The table of distances as a student writes it down.
fn rounded_table(data: &Arc<Data>, places: usize) -> Arc<Data> {
    let kind = if data.is_euclidean() { MatrixKind::Euclidean } else { MatrixKind::Distances };
    let values = pairs(data.size()).map(|(a, b)| data.between(a, b).round(places).value().into());
    let matrix = Matrix::new(kind, data.size(), values.collect());
    Arc::new(Data::new(data.labels.clone(), Source::Matrix(matrix)))
}
