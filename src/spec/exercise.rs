//! An exercise once it is known to be valid.

use std::sync::Arc;

use super::{Item, Place};
use crate::cluster::{Data, Linkage, Metric, Rule, Scaling, WardScale};
use crate::exact::{Rational, Real};

/// A validated exercise.
#[derive(Clone, Debug)]
pub struct Exercise {
    pub(crate) title: String,
    pub(crate) front: FrontMatter,
    pub(crate) intro: Option<Prose>,
    pub(crate) observations: Observations,
    pub(crate) settings: Settings,
    pub(crate) cuts: Vec<CutRequest>,
    pub(crate) expect: Vec<Expectation>,
    pub(crate) examples: Vec<Item>,
    pub(crate) questions: Vec<Item>,
    pub(crate) documents: Vec<Document>,
    /// The tutorial's sections that are written, after the keys `hide` and `show`.
    pub(crate) sections: Vec<Section>,
    /// The author's prose, each piece set at the end of a section.
    pub(crate) notes: Vec<(Section, Prose)>,
    pub(crate) paper: Paper,
    /// On a saved variant: its form ID, and the student it was drawn for.
    pub(crate) form: Option<String>,
    pub(crate) student: Option<String>,
    pub(crate) remarks: Vec<String>,
}

impl Exercise {
    /// Lines for the user: what was read from each table and what was left out, and any warnings.
    pub fn remarks(&self) -> &[String] {
        &self.remarks
    }
}

/// Plain text, except for the goals.
#[derive(Clone, Debug, Default)]
pub struct FrontMatter {
    pub summary: Option<String>,
    pub course: Option<String>,
    pub topic: Option<String>,
    pub level: Option<String>,
    pub author: Option<String>,
    pub goals: Vec<Prose>,
}

/// An author's Markdown. Its maths is between dollars, display maths on one line, and every
/// formula has passed the maths vocabulary.
#[derive(Clone, Debug)]
pub struct Prose(pub String);

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "an exercise has only one")]
pub enum Observations {
    Fixed(Arc<Data>),
    Drawn(Recipe),
}

/// What an exercise sets and its items inherit.
#[derive(Clone, Debug)]
pub struct Settings {
    /// At least one, each once, all allowed on the data.
    pub rules: Vec<Rule>,
    pub decimals: usize,
    pub ward_scale: WardScale,
    pub detail: Detail,
    /// Where `ties: error` stands, if it does.
    pub refuse_ties: Option<Place>,
}

impl Settings {
    /// Each rule, applied to some data.
    pub fn linkages(&self, data: &Arc<Data>) -> impl Iterator<Item = Linkage> {
        self.rules.iter().map(|&rule| Linkage {
            data: Arc::clone(data),
            rule,
            ward_scale: self.ward_scale,
        })
    }
}

/// How much working a page shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// Every step.
    Full,
    /// The first merges and the last.
    Brief,
    /// Results only.
    Answers,
}

impl Detail {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Full => "full",
            Self::Brief => "brief",
            Self::Answers => "answers",
        }
    }
}

/// Who a page is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Document {
    /// A lesson with all its working.
    #[default]
    Tutorial,
    /// The data and the questions, with no answers.
    Exam,
    /// The answers and their working, for the marker.
    Key,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Paper {
    #[default]
    A4,
    Letter,
}

/// The parts of a tutorial, in page order. All but `Cophenetic` are written by default.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Goals,
    Data,
    Rules,
    Distances,
    Steps,
    Checks,
    Cophenetic,
    Comparison,
    Derivation,
    Examples,
    Traps,
    Code,
    Summary,
    Questions,
}

impl Section {
    pub const NAMED: [(&str, Self); 14] = [
        ("goals", Self::Goals),
        ("data", Self::Data),
        ("rules", Self::Rules),
        ("distances", Self::Distances),
        ("steps", Self::Steps),
        ("checks", Self::Checks),
        ("cophenetic", Self::Cophenetic),
        ("comparison", Self::Comparison),
        ("derivation", Self::Derivation),
        ("examples", Self::Examples),
        ("traps", Self::Traps),
        ("code", Self::Code),
        ("summary", Self::Summary),
        ("questions", Self::Questions),
    ];
}

#[derive(Clone, Debug)]
pub struct CutRequest {
    pub at: CutAt,
    pub place: Place,
}

#[derive(Clone, Debug)]
pub enum CutAt {
    /// From 1 to the number of observations.
    Groups(usize),
    Height(Real),
}

/// What the author says one rule gives: heights, one value, or group numbers.
#[derive(Clone, Debug)]
pub struct Expectation {
    /// One of the rules in use.
    pub rule: Rule,
    pub values: Vec<Expected>,
    pub place: Place,
}

#[derive(Clone, Debug)]
pub struct Expected {
    pub value: Real,
    /// The places it was typed with. A fraction or a root has none and must match exactly.
    pub places: Option<usize>,
    pub text: String,
    pub place: Place,
}

/// How to draw data. The observations are labelled A, B, C, ….
#[derive(Clone, Debug)]
pub struct Recipe {
    pub labels: Vec<String>,
    pub shape: Shape,
    /// The lowest and highest value, and the step between values.
    pub range: (Rational, Rational),
    pub step: Rational,
    pub require: Vec<Requirement>,
    pub place: Place,
}

#[derive(Clone, Debug)]
pub enum Shape {
    Points { dimensions: usize, features: Vec<String>, metric: Metric, scaling: Option<Scaling> },
    Distances,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Requirement {
    RulesDiffer,
    AllRulesDiffer,
    Inversion,
    NoInversion,
    WholeDistances,
}
