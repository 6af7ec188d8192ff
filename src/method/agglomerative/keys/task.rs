//! What an exercise runs, and what one of its items asks.

use super::ask::{Ask, Kind};
use super::cuts::{CutRequest, cut_line, read_cut_entry};
use super::given;
use super::parameter::{Parameter, Parameters};
use super::setup::{Setup, StatedPlan};
use crate::method::agglomerative::solver::{Rule, WardScale};
use crate::question::Method;
use crate::read::subject::Subject;
use crate::read::write::{YamlMap, list, text};
use crate::read::yaml::Fields;

/// The rules that a lesson runs, and where it cuts their trees.
#[derive(Clone, Debug)]
pub struct Plan {
    pub(in crate::method) setup: Setup,
    pub(in crate::method) cuts: Vec<CutRequest>,
}

impl Plan {
    pub fn read(fields: &Fields<'_>, subject: Option<Subject<'_>>, stated: &StatedPlan) -> Self {
        let cuts = fields.list("cuts", |node| read_cut_entry(fields.reader, node, subject));
        Self { setup: stated.on_data(subject, fields.reader), cuts: cuts.unwrap_or_default() }
    }

    pub fn methods(&self) -> Vec<Method> {
        self.setup.methods()
    }

    /// The settings that an item may state again.
    pub fn lines(&self) -> Vec<String> {
        self.setup.lines()
    }

    /// The keys that only an exercise has.
    pub fn write(&self, map: &mut YamlMap) {
        map.block("cuts", self.cuts.iter().map(|request| format!("- {}", cut_line(&request.at))));
    }

    /// What an exam without questions asks: every merge under each rule.
    pub(in crate::method) fn whole(&self) -> Asked {
        Asked { ask: Ask::Solve, setup: self.setup.clone(), is_picked: false }
    }
}

#[derive(Clone, Debug)]
pub struct Asked {
    pub ask: Ask,
    pub setup: Setup,
    /// Whether the item has `choices`.
    pub is_picked: bool,
}

impl Asked {
    pub fn read(
        kind: &Kind,
        fields: &Fields<'_>,
        subject: Option<Subject<'_>>,
        stated: &StatedPlan,
    ) -> Option<Self> {
        let ask = (kind.read)(&Parameters { fields, subject });
        let setup = match &ask {
            Some(Ask::Given(figures)) => stated.on_figures(fields, figures)?,
            // Before any merge, the matrix of single linkage is that of the distances.
            Some(Ask::Distances) => {
                Setup { rules: vec![Rule::Single], ward_scale: WardScale::Delta }
            }
            None if fields.get("given").is_some() => return None,
            _ => stated.on_item(fields, subject),
        };
        Some(Self { ask: ask?, setup, is_picked: fields.get("choices").is_some() })
    }

    /// Its rules, unless its answer is the same under all of them.
    pub fn own_setup(&self) -> Option<&Setup> {
        (!matches!(self.ask, Ask::Distances)).then_some(&self.setup)
    }

    /// Writes the keys that belong to its kind.
    pub fn write(&self, labels: &[String], map: &mut YamlMap) {
        let names = |members: &[usize]| list(members.iter().map(|&member| text(&labels[member])));
        match self.ask.parameter() {
            Parameter::None => {}
            Parameter::After(after) => map.put("after", after),
            Parameter::Clusters(sides) => {
                map.put("between", list(sides.iter().map(|it| names(it))))
            }
            Parameter::Pair(pair) => map.put("between", names(pair)),
            Parameter::Figures(figures) => map.put("given", given::written(figures)),
            Parameter::Cut(request) => map.lines.push(cut_line(&request.at)),
        }
    }
}
