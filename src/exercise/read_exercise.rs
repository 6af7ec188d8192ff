//! Reads the top level of an exercise.

use std::sync::Arc;

use super::keys::{self, DOCUMENTS, EXERCISE, OMITTED, PAPERS};
use super::model::{Document, Exercise, FrontMatter, Input, Observations};
use super::read_item::{self, Inherited};
use super::settings::Stated;
use super::{expect, recipe};
use crate::method::{self, Plan, StatedPlan};
use crate::question::Expects;
use crate::read::file::Prose;
use crate::read::place::Place;
use crate::read::reader::Reader;
use crate::read::yaml::{Fields, Node};
use crate::read::{data, prose};

pub fn read(reader: Reader<'_>, root: &Node<'_>, input: &Input<'_>) -> Option<Exercise> {
    if root.is_empty() {
        return reader.fail(0, "this file is empty, so it has no data", GIVE_DATA);
    }
    let mut fields =
        Fields::read(reader, root, EXERCISE, ("an exercise", "points: {A: [0, 0], B: [1, 2]}"))?;
    fields.reader.pictures = Some(input.read_data);
    around(&fields, observations(&fields, input), input)
}

const GIVE_DATA: &str = "add `points`, `distances`, `similarities`, `data` or `generate`, as in `points: {A: [0, 0], B: [1, 2]}`";

fn observations(fields: &Fields<'_>, input: &Input<'_>) -> Option<Observations> {
    let forms = [&data::FORMS[..], &["generate"]].concat();
    let mut items = ["examples", "questions"].into_iter().filter_map(|key| fields.get(key));
    let has_items = items.any(|list| list.items().iter().any(|item| !item.is_empty()));
    match fields.one_of(&forms) {
        Some(("generate", node)) => recipe::read(fields, node).map(Observations::Drawn),
        Some((key, node)) => {
            Some(Observations::Fixed(Arc::new(data::read(fields, key, node, input.read_data)?)))
        }
        None if has_items && !fields.misspells(&forms) => {
            let on_data = [&["labels", "features", "cuts", "expect"], &data::MEASURES[..]].concat();
            fields.refuse(&on_data, "an exercise without data");
            Some(Observations::Absent)
        }
        None => fields.lacks(&forms, "this exercise has no data", GIVE_DATA),
    }
}

/// Reads all but the data. If they could not be read, the rest is still checked.
pub fn around(
    fields: &Fields<'_>,
    observations: Option<Observations>,
    input: &Input<'_>,
) -> Option<Exercise> {
    let reader = fields.reader;
    let subject = observations.as_ref().and_then(Observations::subject);
    let mut stated = Stated::default().with(fields);
    stated.detail = input.detail.map(|detail| (detail, Place::default())).or(stated.detail);
    let stated_plan = StatedPlan::default().with(fields).replaced(input.rules, reader);
    let plan = Plan::read(fields, subject, &stated_plan);
    let methods = plan.methods();
    let expect = expect::read(fields, Expects::Heights, subject, (&methods, &stated_plan));
    let settings = stated.settle(subject.map_or(0, |subject| subject.labels.len()), reader);
    let inherited = Inherited {
        observations: observations.as_ref(),
        stated: &stated,
        plan: &stated_plan,
        story: None,
        provide: &[],
        read_data: input.read_data,
    };
    let [examples, questions] =
        ["examples", "questions"].map(|key| read_item::list(fields, key, &inherited));
    let documents = fields.choices("documents", "document", &DOCUMENTS);
    if documents.as_ref().is_some_and(Vec::is_empty) {
        let hint = "name at least one of tutorial, exam and key";
        reader.report(fields.key_at("documents"), "the list of documents is empty", hint);
    }
    let sections = sections(fields);
    Some(Exercise {
        title: fields.text("title").unwrap_or_else(|| default_title(input.name)),
        front: front_matter(fields),
        intro: fields.prose("intro"),
        notes: notes(fields).unwrap_or_default(),
        paper: fields.choice("paper", &PAPERS).unwrap_or_default(),
        omit: fields.choices("omit", "`omit` value", &OMITTED).unwrap_or_default(),
        form: fields.text("form"),
        student: fields.text("student"),
        documents: documents.unwrap_or_else(|| vec![Document::Tutorial]),
        sections,
        settings,
        observations: observations?,
        plan,
        expect: expect?,
        examples: examples?,
        questions: questions?,
        remarks: reader.findings.take_remarks(),
        unshown: reader.findings.unshown.take(),
    })
}

fn default_title(name: &str) -> String {
    let file = name.rsplit(['/', '\\']).next().unwrap_or(name);
    let stem = file.rsplit_once('.').map(|(stem, _)| stem).filter(|stem| !stem.is_empty());
    stem.unwrap_or(file).replace(char::is_control, " ")
}

fn front_matter(fields: &Fields<'_>) -> FrontMatter {
    let reader = fields.reader;
    let goals = fields.list("goals", |goal| prose::read(reader, reader.cell(goal, "a goal")?));
    FrontMatter {
        summary: fields.text("summary"),
        course: fields.text("course"),
        topic: fields.text("topic"),
        level: fields.text("level"),
        author: fields.text("author"),
        goals: goals.unwrap_or_default(),
        institution: fields.text("institution"),
        date: fields.text("date"),
        duration: fields.text("duration"),
        instructions: fields.prose("instructions"),
    }
}

fn sections(fields: &Fields<'_>) -> Vec<&'static str> {
    let named = keys::sections();
    let [hidden, shown] =
        ["hide", "show"].map(|key| fields.choices(key, "section", &named).unwrap_or_default());
    if let Some(both) = shown.iter().find(|section| hidden.contains(section)) {
        let message = format!("the section `{both}` is both hidden and shown");
        fields.reader.report(
            fields.key_at("show"),
            message,
            "remove it from `hide` or from `show`",
        );
    }
    let is_written = |section: &&str| match method::OPTIONAL_SECTIONS.contains(section) {
        true => shown.contains(section),
        false => !hidden.contains(section),
    };
    method::SECTIONS.iter().copied().filter(is_written).collect()
}

fn notes(fields: &Fields<'_>) -> Option<Vec<(&'static str, Prose)>> {
    let reader = fields.reader;
    let node = fields.get("notes")?;
    let Some(entries) = node.as_map() else {
        let hint = "write it as in `notes: {data: Heights are in cm.}`";
        return reader.fail(node.at, "`notes` must be a map from sections to text", hint);
    };
    let mut seen = Vec::new();
    reader.all(entries.iter().map(|(key, note)| {
        let section =
            reader.choice(reader.cell(key, "a section")?, "section", &keys::sections())?;
        if seen.contains(&section) {
            return reader.fail(
                key.at,
                "this section's key is repeated",
                "join its notes into one",
            );
        }
        seen.push(section);
        Some((section, prose::read(reader, reader.cell(note, "a note")?)?))
    }))
}
