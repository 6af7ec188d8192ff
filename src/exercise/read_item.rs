//! Reads an example or a question.

use std::sync::Arc;

use super::keys::ITEM;
use super::model::{Observations, Question};
use super::settings::Stated;
use super::{expect, issued};
use crate::data::Data;
use crate::exact::Rational;
use crate::method::{self, Kind, StatedPlan};
use crate::question::{Detail, Item};
use crate::read::file::ReadData;
use crate::read::limits::{MAX_CHOICES, MAX_FULL_DETAIL};
use crate::read::reader::Reader;
use crate::read::subject::Subject;
use crate::read::yaml::{Fields, Node};
use crate::read::{data, names};

/// What an item takes from its exercise.
pub struct Inherited<'a> {
    /// `None` if the exercise's data could not be read.
    pub observations: Option<&'a Observations>,
    pub stated: &'a Stated,
    pub plan: &'a StatedPlan,
    pub read_data: ReadData<'a>,
}

pub fn read(reader: Reader<'_>, node: &Node<'_>, inherited: &Inherited<'_>) -> Option<Question> {
    let fields = &Fields::read(reader, node, ITEM, ("an item", "- {ask: next_merge, after: 1}"))?;
    let (title, prompt) = (fields.text("title"), fields.prose("prompt"));
    let causes = ["there must be a wrong option", &format!("the limit is {MAX_CHOICES}")];
    let (marks, choices) =
        (marks(fields), fields.count_because("choices", 2..=MAX_CHOICES, causes));
    let mut stated = inherited.stated.with(fields);
    let data = own_data(fields, inherited);
    let subject = match &data {
        Some(Some(data)) => Some(Subject::of_data(data)),
        Some(None) => inherited.observations.map(Observations::subject),
        None => None,
    };
    let kind = kind(fields)?;
    let plan = inherited.plan.with(fields);
    let task = kind.read(fields, subject, &plan);
    let subject = subject.filter(|_| fields.get("given").is_none());
    let size = subject.map_or(0, |subject| subject.labels.len());
    let inherits_detail = fields.get("detail").is_none();
    if size > MAX_FULL_DETAIL && inherits_detail && matches!(stated.detail, Some((Detail::Full, _)))
    {
        stated.detail = None;
    }
    let settings = stated.settle(size, reader);
    let (task, issued) = (task?, issued::read(fields));
    let expect = expect::read(fields, kind.expects(), subject, (&task.methods(), &plan))?;
    let place = reader.place(node.at);
    let item = Item {
        data: data?,
        settings,
        title,
        prompt,
        marks,
        choices,
        issued: issued?,
        expect,
        place,
    };
    Some(Question { item, task })
}

fn marks(fields: &Fields<'_>) -> Option<Rational> {
    let cell = fields.cell("marks")?;
    let marks = fields.reader.rational(cell, || "`marks`".to_owned())?;
    if marks < Rational::ZERO {
        return fields.reader.fail(cell.at, "`marks` cannot be negative", "give 0 or more");
    }
    Some(marks)
}

/// `Some(None)` if the item uses the exercise's data as they are.
fn own_data(fields: &Fields<'_>, inherited: &Inherited<'_>) -> Option<Option<Arc<Data>>> {
    if let Some((key, node)) = fields.one_of(&data::FORMS) {
        return Some(Some(Arc::new(data::read(fields, key, node, inherited.read_data)?)));
    }
    fields.refuse(&["labels", "features"], "an item without data of its own");
    if data::MEASURES.iter().all(|key| fields.get(key).is_none()) {
        return Some(None);
    }
    match inherited.observations? {
        Observations::Fixed(data) => Some(Some(Arc::new(data::remeasure(fields, data)?))),
        Observations::Drawn(_) => {
            fields.refuse(&data::MEASURES, "an item on drawn data");
            None
        }
    }
}

/// The kind of item. Keys that belong to other kinds are reported.
fn kind(fields: &Fields<'_>) -> Option<Kind> {
    let kind = match (fields.get("ask"), fields.get("answer")) {
        (Some(_), _) => fields.choice("ask", &method::kinds())?,
        (None, Some(_)) => Kind::Text,
        (None, None) => {
            let hint = names::suggest("", method::kinds().iter().map(|&(names, _)| names));
            return fields.lacks(
                &["ask", "answer"],
                "this item has no `ask`",
                &format!("add `ask` and {hint}"),
            );
        }
    };
    let of_methods = method::ITEM_KEYS.iter().chain(method::CUT).map(|key| key.names[0]);
    for key in of_methods.chain(["answer", "choices", "expect"]) {
        if !kind.keys().contains(&key) {
            fields.refuse(&[key], &format!("`ask: {}`", kind.name()));
        }
    }
    Some(kind)
}
