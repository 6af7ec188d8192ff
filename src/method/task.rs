//! What an item asks, and the matches that hand it to its method.

use std::sync::Arc;

use super::agglomerative::demands::Demands;
use super::agglomerative::estimate::{ANSWER, Estimate};
use super::agglomerative::keys::{self, Asked, KINDS, Plan, StatedPlan, find_rule};
use super::agglomerative::question::{Answered, Records, answers};
use super::agglomerative::solver::Rule;
use crate::data::Data;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::explain::Cause;
use crate::question::{Expects, Item, Method};
use crate::read::file::Prose;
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
    Agglomerative(&'static keys::Kind),
}

pub fn kinds() -> Vec<(&'static [&'static str], Kind)> {
    let of_methods = KINDS.into_iter().map(|kind| (kind.names, Kind::Agglomerative(kind)));
    of_methods.chain([(&["text"][..], Kind::Text)]).collect()
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Agglomerative(kind) => kind.name(),
        }
    }

    /// Of the keys that only some kinds take, those that this one does.
    pub fn keys(self) -> &'static [&'static str] {
        match self {
            Self::Text => &["answer"],
            Self::Agglomerative(kind) => kind.keys,
        }
    }

    pub fn expects(self) -> Expects {
        match self {
            Self::Text => Expects::Value,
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
                for key in ["prompt", "answer"].into_iter().filter(|key| fields.get(key).is_none())
                {
                    let hint = "give both `prompt` and `answer`";
                    fields.lacks::<()>(&[key], &format!("this text item has no `{key}`"), hint);
                }
                fields.prose("answer").map(Task::Text)
            }
        }
    }
}

#[derive(Clone, Debug)]
pub enum Task {
    /// The author's own question, with its answer.
    Text(Prose),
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

    pub fn own_answer(&self) -> Option<&Prose> {
        if let Self::Text(answer) = self { Some(answer) } else { None }
    }

    /// The value of `ask` in a file.
    pub fn name(&self) -> &'static str {
        self.asked().map_or("text", |asked| asked.ask.name())
    }

    pub fn methods(&self) -> Vec<Method> {
        self.asked().map_or_else(Vec::new, |asked| asked.setup.methods())
    }

    /// Whether its answer is worked from data, its own or the exercise's.
    pub fn uses_data(&self) -> bool {
        self.asked().is_some_and(|asked| asked.uses_data())
    }

    pub fn has_options(&self) -> bool {
        self.asked().is_some_and(|asked| asked.has_options())
    }

    /// Lines to write one answer on.
    pub fn room(&self, observations: usize) -> usize {
        let lines = self.asked().map_or(8, |asked| asked.room(observations));
        if self.has_options() { lines / 2 } else { lines }
    }

    /// Writes the keys that belong to its kind.
    pub fn write(&self, labels: &[String], map: &mut YamlMap) {
        match self {
            Self::Text(answer) => map.text("answer", Some(&answer.0)),
            Self::Agglomerative(asked) => asked.write(labels, map),
        }
    }

    /// Its methods and their parameters, as a file states them.
    pub fn lines(&self) -> Vec<String> {
        self.asked().map_or_else(Vec::new, |asked| asked.setup.lines())
    }

    pub fn add_demands(&self, item: &Item, demands: &mut Demands) {
        if let Some(asked) = self.asked() {
            demands.add(&asked.setup, item.settings.decimals);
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
            Self::Text(_) => estimate.memory.add(Cause::Answers, ANSWER),
            Self::Agglomerative(asked) => estimate.add_item(item, asked, set, is_question),
        }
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
        let answers = match self {
            Self::Text(_) => Vec::new(),
            Self::Agglomerative(asked) => answers(item, asked, &data, records)?,
        };
        Ok(Answered { data, answers })
    }
}
