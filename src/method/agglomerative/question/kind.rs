//! What depends on the kind of a question. No match here has a wildcard, so a new kind is asked
//! about each of these things by the compiler.

use std::sync::Arc;

use super::cut::{Cut, within};
use super::rounding::Rounding;
use super::work::Work;
use crate::data::Given;
use crate::diagnostic::Diagnostic;
use crate::method::agglomerative::keys::{Ask, Asked, CutAt, CutRequest};
use crate::method::agglomerative::solver::Cluster;
use crate::method::agglomerative::solver::{Quantity, Road, Rule, Run, Step, Worksheet};
use crate::question::Outcome;
use crate::question::triangle;

/// Where an answer comes from.
pub(super) enum Basis<'a> {
    Figures(&'a Given),
    Clusters(&'a [Vec<usize>; 2]),
    Run(Reading<'a>),
}

/// What a question reads off a run.
#[derive(Clone, Copy)]
pub enum Reading<'a> {
    /// Every merge with its height.
    Merges,
    Heights,
    /// The tree, from among drawn ones.
    Tree,
    /// The rule, from its drawn tree.
    Rule,
    /// The merge that follows this many.
    NextMerge(usize),
    /// The matrix after this many merges.
    Matrix(usize),
    /// The height at which two observations join.
    Join([usize; 2]),
    Groups(&'a CutRequest),
    SumOfSquares(&'a CutRequest),
}

/// What a figure of a rule's tree would give away of a question's answer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Exposure {
    Nothing,
    Merges,
    MergesAndHeights,
}

impl Asked {
    pub(super) fn basis(&self) -> Basis<'_> {
        Basis::Run(match &self.ask {
            Ask::Given(given) => return Basis::Figures(given),
            Ask::Linkage { between } => return Basis::Clusters(between),
            Ask::Solve if self.is_picked => Reading::Heights,
            Ask::Solve | Ask::Draw => Reading::Merges,
            Ask::Distances => Reading::Matrix(0),
            Ask::Matrix { after } => Reading::Matrix(*after),
            Ask::Dendrogram => Reading::Tree,
            Ask::WhichRule => Reading::Rule,
            Ask::NextMerge { after } => Reading::NextMerge(*after),
            Ask::Cophenetic { between } => Reading::Join(*between),
            Ask::Cut(request) => Reading::Groups(request),
            Ask::WithinSs(request) => Reading::SumOfSquares(request),
        })
    }

    /// Whether its answer is worked from data, its own or the exercise's.
    pub fn uses_data(&self) -> bool {
        match self.basis() {
            Basis::Figures(_) => false,
            Basis::Clusters(_) | Basis::Run(_) => true,
        }
    }

    pub fn has_options(&self) -> bool {
        self.is_picked || self.reading().is_some_and(Reading::needs_options)
    }

    /// Whether a provided tree leaves something to ask, without any merge being worked.
    pub fn is_read_off_a_tree(&self) -> bool {
        match self.ask {
            Ask::Solve | Ask::NextMerge { .. } | Ask::Cophenetic { .. } => true,
            _ => self.cut().is_some(),
        }
    }

    pub fn cut(&self) -> Option<&CutRequest> {
        self.reading()?.cut()
    }

    pub(super) fn exposure(&self) -> Exposure {
        self.reading().map_or(Exposure::Nothing, Reading::exposure)
    }

    fn reading(&self) -> Option<Reading<'_>> {
        match self.basis() {
            Basis::Run(reading) => Some(reading),
            Basis::Figures(_) | Basis::Clusters(_) => None,
        }
    }
}

impl<'a> Reading<'a> {
    fn cut(self) -> Option<&'a CutRequest> {
        match self {
            Self::Groups(request) | Self::SumOfSquares(request) => Some(request),
            Self::Merges | Self::Heights | Self::Tree | Self::Rule => None,
            Self::NextMerge(_) | Self::Join(_) | Self::Matrix(_) => None,
        }
    }

    fn cuts_at_height(self) -> bool {
        self.cut().is_some_and(|request| matches!(request.at, CutAt::Height(_)))
    }

    fn needs_options(self) -> bool {
        match self {
            Self::Heights | Self::Tree | Self::Rule => true,
            Self::Merges | Self::NextMerge(_) | Self::Join(_) | Self::Matrix(_) => false,
            Self::Groups(_) | Self::SumOfSquares(_) => false,
        }
    }

    fn exposure(self) -> Exposure {
        match self {
            Self::Rule | Self::Matrix(0) => Exposure::Nothing,
            Self::Matrix(_) => Exposure::MergesAndHeights,
            Self::Tree | Self::Groups(_) | Self::SumOfSquares(_) => Exposure::Merges,
            Self::Merges | Self::Heights | Self::NextMerge(_) | Self::Join(_) => {
                Exposure::MergesAndHeights
            }
        }
    }

    /// The merges of the tie rule's run that the answer takes.
    pub fn work(self, run: &Arc<Run>, decimals: usize) -> Result<Work, Diagnostic> {
        let run = Arc::clone(run);
        Ok(match self.cut() {
            Some(request) => Work::Cut { cut: Cut::new(&run, request, decimals)?, run },
            None => Work::Steps { merges: self.merges(&run).unwrap_or_default(), run },
        })
    }

    /// How many merges of a run the answer takes. A cut inside an inversion has no answer.
    pub fn merges(self, run: &Run) -> Option<usize> {
        match self {
            Self::Groups(request) | Self::SumOfSquares(request) => {
                Cut::merges(run, &request.at).ok()
            }
            Self::NextMerge(after) => Some(after + 1),
            Self::Matrix(after) => Some(after),
            Self::Join(pair) => run.joining_step(pair).map(|step| step + 1),
            Self::Merges | Self::Heights | Self::Tree | Self::Rule => Some(run.steps.len()),
        }
    }

    /// Whether another way of breaking ties may need more merges than the tie rule does.
    pub fn is_open_ended(self) -> bool {
        match self {
            Self::Join(_) => true,
            Self::Matrix(_) => false,
            Self::Groups(_) | Self::SumOfSquares(_) => self.cuts_at_height(),
            Self::Merges | Self::Heights | Self::Tree | Self::Rule | Self::NextMerge(_) => false,
        }
    }

    /// Whether no later merge can change the outcome. After an inversion, one could fall below a cut.
    pub fn is_settled(self, run: &Run) -> bool {
        let is_final = !(self.cuts_at_height() && run.linkage.rule.can_invert());
        self.is_open_ended() && is_final && self.outcome(run, usize::MAX).is_some()
    }

    /// Whether the numbers or groups of the answer are the same however ties are broken. Under
    /// single linkage, the groups at each height are the connected parts of a graph.
    pub fn has_fixed_values(self, rule: Rule) -> bool {
        rule == Rule::Single
            && match self {
                Self::Groups(_) | Self::SumOfSquares(_) => self.cuts_at_height(),
                Self::Merges | Self::Heights | Self::Tree | Self::Rule => true,
                Self::NextMerge(_) | Self::Join(_) => true,
                Self::Matrix(_) => false,
            }
    }

    /// Whether the outcome says which clusters merge, beside its numbers.
    pub fn names_merges(self) -> bool {
        match self {
            Self::Merges | Self::NextMerge(_) | Self::Matrix(_) => true,
            Self::Heights | Self::Tree | Self::Rule | Self::Join(_) => false,
            Self::Groups(_) | Self::SumOfSquares(_) => false,
        }
    }

    /// What a run that is to make `reach` merges has settled of the answer so far.
    pub fn outcome(self, run: &Run, reach: usize) -> Option<Outcome> {
        let finished = run.steps.len() == reach;
        let kept = |request: &CutRequest| {
            let merges = Cut::merges(run, &request.at).ok()?;
            (finished || merges < run.steps.len()).then_some(merges)
        };
        Some(match self {
            Self::Merges => Outcome::Merges(run.heights(), run.tree()),
            Self::Heights | Self::Tree | Self::Rule => Outcome::Heights(run.heights()),
            Self::NextMerge(after) => merge_outcome(run.steps.get(after)?),
            Self::Matrix(after) => {
                let clusters = (after <= run.steps.len()).then(|| run.clusters(after))?;
                let value = |(row, column): (usize, usize)| {
                    run.linkage.number(&clusters[column], &clusters[row])
                };
                let values = triangle(clusters.len()).map(value).collect();
                Outcome::Matrix(clusters.iter().map(Cluster::members).collect(), values)
            }
            Self::Join(pair) => Outcome::Value(run.steps[run.joining_step(pair)?].height.clone()),
            Self::Groups(request) => Outcome::Groups(run.groups(kept(request)?)),
            Self::SumOfSquares(request) => {
                let groups = run.clusters(kept(request)?);
                Outcome::Value(within(&run.linkage, &groups).into())
            }
        })
    }

    /// The working of the answer's numbers, on a run that has gone far enough to give them.
    pub fn rounding(self, run: &Run, outcome: &Outcome) -> Rounding<'static> {
        let steps = &run.steps[..self.merges(run).unwrap_or_default()];
        let sheet = Worksheet::new(&run.linkage, Road::Definition, None);
        let height = |step: &Step| vec![sheet.between(&step.left, &step.right)];
        let mut rounding = Rounding {
            linkage: run.linkage.clone(),
            given: None,
            numbers: outcome.numbers().to_vec(),
            quantities: Vec::new(),
            observations: run.size(),
        };
        match self {
            Self::Merges | Self::Heights => rounding.quantities.extend(steps.iter().map(height)),
            Self::NextMerge(_) | Self::Join(_) => {
                rounding.quantities.extend(steps.last().map(height));
                rounding.observations = steps.last().map_or(0, |step| step.merged.size());
            }
            Self::Matrix(after) => {
                let clusters = run.clusters(after);
                let entry = |(row, column): (usize, usize)| {
                    vec![sheet.between(&clusters[column], &clusters[row])]
                };
                rounding.quantities.extend(triangle(clusters.len()).map(entry));
            }
            Self::SumOfSquares(_) => {
                let mut ways = vec![Quantity::within(&run.clusters(steps.len()))];
                if run.linkage.rule == Rule::Ward {
                    let cost =
                        |step: &Step| Quantity::Cost([step.left.clone(), step.right.clone()]);
                    ways.push(Quantity::Total(steps.iter().map(cost).collect()));
                }
                rounding.quantities.push(ways);
                rounding.linkage = run.linkage.costs();
            }
            Self::Tree | Self::Rule | Self::Groups(_) => rounding.numbers.clear(),
        }
        rounding
    }
}

pub fn merge_outcome(step: &Step) -> Outcome {
    Outcome::Merge(step.sides(), step.height.clone())
}
