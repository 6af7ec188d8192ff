//! What an item asks, and the matches that hand it to its method.

use std::sync::Arc;

use super::agglomerative::demands::Demands;
use super::agglomerative::estimate::{ANSWER, Estimate};
use super::agglomerative::keys::Setup;
use super::agglomerative::keys::{self, Asked, KINDS, Plan, StatedPlan, find_rule};
use super::agglomerative::question::Answer;
use super::agglomerative::question::{Answered, Records, answers};
use super::agglomerative::solver::Rule;
use super::agglomerative::view::TaskView;
use super::own;
use crate::data::Data;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::explain::Cause;
use crate::explain::{Narrator, Notation};
use crate::question::Own;
use crate::question::{Expects, Item, Method};
use crate::question::{Provided, check_provided};
use crate::read::place::Place;
use crate::read::subject::Subject;
use crate::read::write::YamlMap;
use crate::read::yaml::Fields;

/// The method of this name, or of one of its other names.
pub fn find(typed: &str, place: &Place) -> Result<Method, Diagnostic> {
    find_rule(typed, place).map(Rule::method)
}

pub fn ids() -> Vec<&'static str> {
    Rule::ALL.map(Rule::name).into()
}

/// One value of `ask`.
#[derive(Clone, Copy)]
pub enum Kind {
    Text,
    Choice,
    Agglomerative(&'static keys::Kind),
}

pub fn kinds() -> Vec<(&'static [&'static str], Kind)> {
    let of_methods = KINDS.into_iter().map(|kind| (kind.names, Kind::Agglomerative(kind)));
    of_methods
        .chain([(&["text"][..], Kind::Text), (&["choice", "multiple choice"], Kind::Choice)])
        .collect()
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Choice => "choice",
            Self::Agglomerative(kind) => kind.name(),
        }
    }

    /// Of the keys that only some kinds take, those that this one does.
    pub fn keys(self) -> &'static [&'static str] {
        match self {
            Self::Text => &["answer"],
            Self::Choice => &["answer", "options", "right"],
            Self::Agglomerative(kind) => kind.keys,
        }
    }

    /// Whether an item with these keys is answered from data.
    pub fn needs_data(self, fields: &Fields<'_>) -> bool {
        matches!(self, Self::Agglomerative(_)) && fields.get("given").is_none()
    }

    pub fn expects(self) -> Expects {
        match self {
            Self::Text | Self::Choice => Expects::Value,
            Self::Agglomerative(kind) => kind.expects,
        }
    }

    pub fn read(
        self,
        fields: &Fields<'_>,
        subject: Option<Subject<'_>>,
        stated: &StatedPlan,
    ) -> Option<Task> {
        match self {
            Self::Agglomerative(kind) => {
                Some(Task::Agglomerative(Arc::new(Asked::read(kind, fields, subject, stated)?)))
            }
            Self::Text => {
                Some(Task::Own(own::read_text(fields)?, stated.where_suited(fields, subject)))
            }
            Self::Choice => {
                Some(Task::Own(own::read_choice(fields)?, stated.where_suited(fields, subject)))
            }
        }
    }
}

#[derive(Clone, Debug)]
pub enum Task {
    /// With the rules whose trees it may provide.
    Own(Own, Setup),
    Agglomerative(Arc<Asked>),
}

impl Task {
    /// What an exam without questions asks.
    pub fn whole(plan: &Plan) -> Self {
        Self::Agglomerative(Arc::new(plan.whole()))
    }

    fn asked(&self) -> Option<&Arc<Asked>> {
        if let Self::Agglomerative(asked) = self { Some(asked) } else { None }
    }

    fn setup(&self) -> Option<&Setup> {
        match self {
            Self::Own(_, setup) => Some(setup),
            Self::Agglomerative(asked) => asked.own_setup(),
        }
    }

    pub fn own(&self) -> Option<&Own> {
        if let Self::Own(own, _) = self { Some(own) } else { None }
    }

    /// The value of `ask` in a file.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Own(own, _) if own.options.is_empty() => Kind::Text.name(),
            Self::Own(..) => Kind::Choice.name(),
            Self::Agglomerative(asked) => asked.ask.name(),
        }
    }

    pub fn methods(&self) -> Vec<Method> {
        self.asked().map_or_else(Vec::new, |asked| {
            asked.own_setup().map_or(vec![Method::ANY], Setup::methods)
        })
    }

    /// Whether its answer is worked from data, its own or the exercise's.
    pub fn uses_data(&self) -> bool {
        self.asked().is_some_and(|asked| asked.uses_data())
    }

    pub fn has_options(&self) -> bool {
        self.asked().is_some_and(|asked| asked.has_options())
    }

    /// The methods whose trees it hands over, if its item provides a dendrogram.
    pub fn drawn_methods(&self) -> Vec<Method> {
        self.setup().map_or_else(Vec::new, Setup::methods)
    }

    /// Writes the keys that belong to its kind.
    pub fn write(&self, labels: &[String], map: &mut YamlMap) {
        match self {
            Self::Own(own, _) => own::write(own, map),
            Self::Agglomerative(asked) => asked.write(labels, map),
        }
    }

    /// Its methods and their parameters, as a file states them.
    pub fn lines(&self) -> Vec<String> {
        self.setup().map_or_else(Vec::new, Setup::lines)
    }

    pub fn add_demands(&self, item: &Item, demands: &mut Demands) {
        let runs_rules = self.uses_data() || item.provide.contains(&Provided::Dendrogram);
        if let Some(setup) = self.setup().filter(|_| runs_rules) {
            demands.add(setup, item.settings.decimals);
        }
    }

    /// `set` is the place of its data in the estimate.
    pub fn add_memory(
        &self,
        item: &Item,
        set: usize,
        is_question: bool,
        estimate: &mut Estimate<'_>,
    ) {
        match self {
            Self::Own(..) => estimate.memory.add(Cause::Answers, ANSWER),
            Self::Agglomerative(asked) => estimate.add_item(item, asked, set, is_question),
        }
    }

    /// `figures` starts the names of the item's figure files.
    pub fn view(
        &self,
        narrator: &mut Narrator<'_>,
        notation: &Notation<'_>,
        (item, answers): (&Item, &[Answer]),
        figures: &str,
    ) -> TaskView {
        narrator.task_view(notation, (item, self.setup()), answers, figures)
    }

    /// The place among `all` of a question that what this one provides would answer.
    pub fn gives_away(&self, item: &Item, data: &Arc<Data>, all: &[&Answered]) -> Option<usize> {
        let rules = self.setup().map_or(&[][..], |setup| &setup.rules);
        let is_told = |answer: &Answer| answer.is_told_by(&item.provide, rules);
        all.iter()
            .position(|other| Arc::ptr_eq(&other.data, data) && other.answers.iter().any(is_told))
    }

    /// Answers an item, on the exercise's data unless it has its own.
    pub fn answer(
        &self,
        item: &Item,
        data: &Arc<Data>,
        records: &mut Records,
    ) -> Result<Answered, Diagnostics> {
        let data =
            item.data.as_ref().map_or_else(|| Arc::clone(data), |own| records.known_data(own));
        check_provided(item, &data)?;
        let answers = match self {
            Self::Own(..) => Vec::new(),
            Self::Agglomerative(asked) => answers(item, asked, &data, records)?,
        };
        Ok(Answered { data, answers })
    }
}
