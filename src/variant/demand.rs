//! What a draw must satisfy to become a variant.

use std::sync::Arc;

use crate::cluster::{
    Coverage, Data, Engine, Linkage, Matrix, MatrixKind, Rule, Run, Source, WardScale, pairs,
};
use crate::spec::{Exercise, Item, Recipe, Requirement};

/// In the order they are tested, which is the cheapest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Demand {
    Distinct,
    Measurable,
    NoTies,
    RulesDiffer,
    AllRulesDiffer,
    WholeDistances,
    Inversion,
    NoInversion,
    SurvivesRounding,
}

impl Demand {
    /// Its name in a diagnostic, and how to make it easier to meet.
    pub fn explained(self) -> (&'static str, &'static str) {
        match self {
            Self::Distinct => ("distinct points", "widen `range`, or draw fewer points"),
            Self::Measurable => (
                "points that the metric and `standardize` can be applied to",
                "widen `range` or add `dimensions`; `jaccard` needs `range: [0, 1]`",
            ),
            Self::NoTies => (
                "no tie at any step",
                "widen `range`, use a smaller `step`, or draw fewer observations",
            ),
            Self::RulesDiffer => {
                ("`rules_differ`", "use at least two rules, or draw more observations")
            }
            Self::AllRulesDiffer => (
                "`all_rules_differ`",
                "draw more observations, use fewer rules, or require only `rules_differ`",
            ),
            Self::WholeDistances => (
                "`whole_distances`",
                "draw fewer points, widen `range`, or use `metric: manhattan` or `distances`",
            ),
            Self::Inversion => {
                ("`inversion`", "use centroid or median linkage, on two or more dimensions")
            }
            Self::NoInversion => ("`no_inversion`", "draw fewer points, or fewer `dimensions`"),
            Self::SurvivesRounding => {
                ("the same merges from rounded distances", "raise `decimals`, or widen `range`")
            }
        }
    }
}

/// The demands of one exercise.
pub struct Demands {
    pub list: Vec<Demand>,
    /// The exercise's rules, then any others that its items apply to the drawn data.
    rules: Vec<Rule>,
    /// How many of the first rules `rules_differ` compares.
    compared: usize,
    /// Each rule with the decimals that it is worked to.
    roundings: Vec<(usize, usize)>,
}

/// The merges that one rule makes.
#[derive(PartialEq)]
struct Course {
    /// Each merge's two slots, and the size reached.
    merges: Vec<[usize; 3]>,
    tied: bool,
}

/// One draw under test. A rule is run only once some demand needs it.
pub struct Trial<'a> {
    demands: &'a Demands,
    data: &'a Arc<Data>,
    courses: Vec<Course>,
}

impl Demands {
    pub fn new(exercise: &Exercise, recipe: &Recipe) -> Self {
        let uses_draw = |item: &&Item| item.data.is_none() && item.uses_data();
        let items = exercise.examples.iter().chain(&exercise.questions).filter(uses_draw);
        let (mut rules, mut roundings) = (Vec::new(), Vec::new());
        for settings in [&exercise.settings].into_iter().chain(items.map(|item| &item.settings)) {
            for rule in &settings.rules {
                let at = rules.iter().position(|seen| seen == rule).unwrap_or_else(|| {
                    rules.push(*rule);
                    rules.len() - 1
                });
                roundings.push((settings.decimals, at));
            }
        }
        roundings.sort_unstable();
        roundings.dedup();
        let required = recipe.require.iter().map(|requirement| match requirement {
            Requirement::RulesDiffer => Demand::RulesDiffer,
            Requirement::AllRulesDiffer => Demand::AllRulesDiffer,
            Requirement::Inversion => Demand::Inversion,
            Requirement::NoInversion => Demand::NoInversion,
            Requirement::WholeDistances => Demand::WholeDistances,
        });
        let mut list: Vec<_> = required.chain([Demand::NoTies, Demand::SurvivesRounding]).collect();
        list.sort_unstable();
        let own = exercise.settings.rules.len();
        Self { list, compared: if own > 1 { own } else { rules.len() }, rules, roundings }
    }

    /// A demand that no draw can meet with these rules.
    pub fn hopeless(&self) -> Option<Demand> {
        self.list.iter().copied().find(|demand| match demand {
            Demand::RulesDiffer | Demand::AllRulesDiffer => self.rules.len() < 2,
            Demand::Inversion => !self.rules.iter().any(|rule| rule.can_invert()),
            _ => false,
        })
    }

    pub fn trial<'a>(&'a self, data: &'a Arc<Data>) -> Trial<'a> {
        Trial { demands: self, data, courses: Vec::new() }
    }
}

impl Trial<'_> {
    pub fn meets(&mut self, demand: Demand) -> bool {
        let Demands { rules, compared, roundings, .. } = self.demands;
        let data = self.data;
        let inverts = |&rule: &Rule| {
            rule.can_invert()
                && Run::new(&linkage(data, rule), Coverage::Nothing).inversions().next().is_some()
        };
        match demand {
            Demand::Distinct | Demand::Measurable => true,
            Demand::NoTies => (0..rules.len()).all(|at| !self.course(at).tied),
            Demand::RulesDiffer => (1..*compared).any(|at| self.shape(at) != self.shape(0)),
            Demand::AllRulesDiffer => {
                pairs(rules.len()).all(|(a, b)| self.shape(a) != self.shape(b))
            }
            Demand::WholeDistances => {
                pairs(data.size()).all(|(a, b)| data.between(a, b).round(0).is_exact())
            }
            Demand::Inversion => rules.iter().any(inverts),
            Demand::NoInversion => !rules.iter().any(inverts),
            Demand::SurvivesRounding => roundings.chunk_by(|a, b| a.0 == b.0).all(|alike| {
                let table = rounded_table(data, alike[0].0);
                alike.iter().all(|&(_, at)| follow(&table, rules[at]) == *self.course(at))
            }),
        }
    }

    fn course(&mut self, at: usize) -> &Course {
        let missing = self.demands.rules[..=at].iter().skip(self.courses.len());
        self.courses.extend(missing.map(|&rule| follow(self.data, rule)));
        &self.courses[at]
    }

    /// As `Run::shape`, without the exact heights that a run works out.
    fn shape(&mut self, at: usize) -> Vec<[usize; 3]> {
        let mut merges = self.course(at).merges.clone();
        merges.sort_unstable();
        merges
    }
}

/// Ward's scale changes no merge.
fn linkage(data: &Arc<Data>, rule: Rule) -> Linkage {
    Linkage { data: Arc::clone(data), rule, ward_scale: WardScale::Delta }
}

fn follow(data: &Arc<Data>, rule: Rule) -> Course {
    let mut engine = Engine::new(&linkage(data, rule));
    let mut course = Course { merges: Vec::with_capacity(data.size()), tied: false };
    while let Some(choice) = engine.choose() {
        course.tied |= choice.tied;
        course.merges.push([choice.pair.0, choice.pair.1, engine.merge(choice.pair).size()]);
    }
    course
}

/// The table of distances as a student writes it down.
fn rounded_table(data: &Arc<Data>, places: usize) -> Arc<Data> {
    let kind = if data.is_euclidean() { MatrixKind::Euclidean } else { MatrixKind::Distances };
    let values = pairs(data.size()).map(|(a, b)| data.between(a, b).round(places).value().into());
    let matrix = Matrix::new(kind, data.size(), values.collect());
    Arc::new(Data::new(data.labels.clone(), Source::Matrix(matrix)))
}
