//! Reads the examples or the questions.
//!
//! A question with `parts` is a *story*. Each of its parts becomes an item in the one flat list.

use std::sync::Arc;

use super::keys::{ASKING, ITEM, PROVIDED};
use super::model::{Observations, Question};
use super::settings::Stated;
use super::{expect, issued};
use crate::data::Data;
use crate::exact::Rational;
use crate::method::{self, Kind, StatedPlan};
use crate::question::{Detail, Item, ItemNumber, Provided, Story};
use crate::read::file::ReadData;
use crate::read::limits::{MAX_CHOICES, MAX_FULL_DETAIL, MAX_ITEMS, MAX_PARTS};
use crate::read::reader::Reader;
use crate::read::subject::Subject;
use crate::read::yaml::{Fields, Node};
use crate::read::{data, names};

/// What an item takes from its exercise, and a part from its story.
pub struct Inherited<'a> {
    /// `None` if the exercise's data could not be read.
    pub observations: Option<&'a Observations>,
    pub stated: &'a Stated,
    pub plan: &'a StatedPlan,
    pub story: Option<&'a Arc<Story>>,
    pub provide: &'a [Provided],
    pub read_data: ReadData<'a>,
}

/// Reads the list under `key`.
pub fn list(exercise: &Fields<'_>, key: &str, inherited: &Inherited<'_>) -> Option<Vec<Question>> {
    let reader = exercise.reader;
    let mut number = ItemNumber { question: 0, part: None };
    let lists = exercise.list(key, |node| {
        number.question += 1;
        let fields = &item_fields(reader, node)?;
        match fields.get("parts") {
            Some(parts) => story(fields, parts, number.question, inherited),
            None => Some(vec![item(fields, number, inherited)?]),
        }
    });
    let items = lists?.concat();
    if items.len() > MAX_ITEMS {
        let message = format!(
            "with their parts there are {} {key}, past the limit of {MAX_ITEMS}",
            items.len()
        );
        return reader.fail(exercise.key_at(key), message, "split the exercise into several files");
    }
    Some(items)
}

fn item_fields<'a>(reader: Reader<'a>, node: &'a Node<'a>) -> Option<Fields<'a>> {
    Fields::read(reader, node, ITEM, ("an item", "- {ask: next_merge, after: 1}"))
}

fn story(
    fields: &Fields<'_>,
    parts: &Node<'_>,
    question: usize,
    inherited: &Inherited<'_>,
) -> Option<Vec<Question>> {
    let reader = fields.reader;
    for key in ASKING.iter().copied().flatten().map(|key| key.names[0]) {
        let (cause, hint) = match key {
            _ if fields.get(key).is_none() => continue,
            "marks" => ("is worth the sum of their marks", "give each part its own `marks`"),
            _ => ("asks nothing itself", "move it into a part"),
        };
        let message = format!("`{key}` does not apply here, since a question with `parts` {cause}");
        reader.report(fields.key_at(key), message, hint);
    }
    let parts = Vec::from_iter(parts.items().iter().filter(|part| !part.is_empty()));
    let at = fields.key_at("parts");
    if parts.is_empty() {
        return reader.fail(at, "the list of parts is empty", "add a part, or remove the key");
    }
    if parts.len() > MAX_PARTS {
        let count = parts.len();
        let message = format!(
            "there are {count} parts, but they are lettered a to z, so the limit is {MAX_PARTS}"
        );
        return reader.fail(at, message, "split the question in two");
    }
    let data = own_data(fields, inherited);
    let own = data.clone().flatten().map(Observations::Fixed);
    let (title, prompt) = (fields.text("title"), fields.prose("prompt"));
    let inherited = Inherited {
        observations: data.as_ref().and(own.as_ref().or(inherited.observations)),
        stated: &inherited.stated.with(fields),
        plan: &inherited.plan.with(fields),
        story: Some(&Arc::new(Story { title, prompt, data: data.flatten() })),
        provide: &provide(fields, inherited),
        read_data: inherited.read_data,
    };
    reader.all(parts.into_iter().zip('a'..='z').map(|(node, letter)| {
        let part = &item_fields(reader, node)?;
        if part.get("parts").is_some() {
            let message = format!("part {question}{letter} cannot have `parts` of its own");
            return reader.fail(part.key_at("parts"), message, "list them beside the other parts");
        }
        item(part, ItemNumber { question, part: Some(letter) }, &inherited)
    }))
}

fn provide(fields: &Fields<'_>, inherited: &Inherited<'_>) -> Vec<Provided> {
    let own = fields.choices("provide", "`provide` value", &PROVIDED);
    own.unwrap_or_else(|| inherited.provide.to_vec())
}

fn item(fields: &Fields<'_>, number: ItemNumber, inherited: &Inherited<'_>) -> Option<Question> {
    let reader = fields.reader;
    let (title, prompt) = (fields.text("title"), fields.prose("prompt"));
    let (wording, provide) = (fields.prose("wording"), provide(fields, inherited));
    let causes = ["there must be a wrong option", &format!("the limit is {MAX_CHOICES}")];
    let (marks, choices) =
        (marks(fields), fields.count_because("choices", 2..=MAX_CHOICES, causes));
    let mut stated = inherited.stated.with(fields);
    let data = own_data(fields, inherited);
    let subject = match &data {
        Some(Some(data)) => Some(Subject::of_data(data)),
        Some(None) => inherited.observations.and_then(Observations::subject),
        None => None,
    };
    let kind = kind(fields)?;
    if matches!((&data, inherited.observations), (Some(None), Some(Observations::Absent)))
        && (kind.needs_data(fields) || !provide.is_empty())
    {
        let key = if kind.needs_data(fields) { "ask" } else { "provide" };
        let message =
            format!("`{key}` needs data here, but item {number} and its exercise have no data");
        let hint = "give either of them `points`, `distances`, `similarities` or `data`";
        return match fields.misspells(&data::FORMS) {
            true => None,
            false => reader.fail(fields.key_at(key), message, hint),
        };
    }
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
    let place = reader.place(fields.at);
    let item = Item {
        number,
        story: inherited.story.cloned(),
        data: data?.or_else(|| inherited.story?.data.clone()),
        settings,
        title,
        prompt,
        wording,
        provide,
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

/// `Some(None)` if the item uses the data that it inherits as they are.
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
        Observations::Absent => {
            fields.refuse(&data::MEASURES, "an item without data");
            Some(None)
        }
    }
}

/// The kind of item. Keys that belong to other kinds are reported.
fn kind(fields: &Fields<'_>) -> Option<Kind> {
    let kind = match (fields.get("ask"), fields.get("answer")) {
        (Some(_), _) => fields.choice("ask", &method::kinds())?,
        _ if fields.get("options").or(fields.get("right")).is_some() => Kind::Choice,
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
    for key in of_methods.chain(["answer", "options", "right", "choices", "expect"]) {
        if !kind.keys().contains(&key) {
            fields.refuse(&[key], &format!("`ask: {}`", kind.name()));
        }
    }
    Some(kind)
}
