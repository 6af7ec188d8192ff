//! Reads the top level of an exercise.

use std::sync::Arc;

use super::expect::{self, Answer};
use super::keys::{self, DOCUMENTS, EXERCISE, PAPERS};
use super::limits::MAX_ITEMS;
use super::read_item::{self, Inherited};
use super::reader::Reader;
use super::settings::{Stated, Subject};
use super::yaml::{Fields, Node};
use super::{
    Document, Exercise, FrontMatter, Input, Observations, Prose, Section, data, prose, recipe,
};

pub fn read(reader: Reader<'_>, root: &Node<'_>, input: &Input<'_>) -> Option<Exercise> {
    if root.is_empty() {
        return reader.fail(0, "this file is empty, so it has no data", GIVE_DATA);
    }
    let fields =
        Fields::read(reader, root, EXERCISE, ("an exercise", "points: {A: [0, 0], B: [1, 2]}"))?;
    around(&fields, observations(&fields, input), input)
}

const GIVE_DATA: &str = "add `points`, `distances`, `similarities`, `data` or `generate`, as in `points: {A: [0, 0], B: [1, 2]}`";

fn observations(fields: &Fields<'_>, input: &Input<'_>) -> Option<Observations> {
    let forms = [&data::FORMS[..], &["generate"]].concat();
    match fields.one_of(&forms) {
        Some(("generate", node)) => recipe::read(fields, node).map(Observations::Drawn),
        Some((key, node)) => {
            Some(Observations::Fixed(Arc::new(data::read(fields, key, node, input.read_data)?)))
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
    let subject = observations.as_ref().map(Subject::of);
    let stated = Stated::default().with(fields).overridden(input, reader);
    let rules = stated.rules_for(subject, reader);
    let expect = expect::read(fields, Answer::Heights, subject, (&rules, &stated));
    let settings = stated.settle(rules, subject.map_or(0, |subject| subject.labels.len()), reader);
    let cuts = list(fields, "cuts", |node| expect::cut_entry(reader, node, subject));
    let inherited = Inherited {
        observations: observations.as_ref(),
        stated: &stated,
        read_data: input.read_data,
    };
    let [examples, questions] = ["examples", "questions"]
        .map(|key| list(fields, key, |node| read_item::read(reader, node, &inherited)));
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
        form: fields.text("form"),
        student: fields.text("student"),
        documents: documents.unwrap_or_else(|| vec![Document::Tutorial]),
        sections,
        settings,
        observations: observations?,
        cuts: cuts?,
        expect: expect?,
        examples: examples?,
        questions: questions?,
        remarks: reader.findings.take_remarks(),
    })
}

fn default_title(name: &str) -> String {
    let file = name.rsplit(['/', '\\']).next().unwrap_or(name);
    let stem = file.rsplit_once('.').map(|(stem, _)| stem).filter(|stem| !stem.is_empty());
    stem.unwrap_or(file).replace(char::is_control, " ")
}

fn list<T>(
    fields: &Fields<'_>,
    key: &str,
    read: impl Fn(&Node<'_>) -> Option<T>,
) -> Option<Vec<T>> {
    let items = fields.get(key).map(Node::items).unwrap_or_default();
    if items.len() > MAX_ITEMS {
        let message = format!("there are {} {key}, past the limit of {MAX_ITEMS}", items.len());
        return fields.reader.fail(
            fields.key_at(key),
            message,
            "split the exercise into several files",
        );
    }
    fields.reader.all(items.iter().filter(|item| !item.is_empty()).map(read))
}

fn front_matter(fields: &Fields<'_>) -> FrontMatter {
    let reader = fields.reader;
    let goals = list(fields, "goals", |goal| prose::read(reader, reader.cell(goal, "a goal")?));
    FrontMatter {
        summary: fields.text("summary"),
        course: fields.text("course"),
        topic: fields.text("topic"),
        level: fields.text("level"),
        author: fields.text("author"),
        goals: goals.unwrap_or_default(),
    }
}

fn sections(fields: &Fields<'_>) -> Vec<Section> {
    let named = keys::sections();
    let [hidden, shown] =
        ["hide", "show"].map(|key| fields.choices(key, "section", &named).unwrap_or_default());
    if let Some(both) = shown.iter().find(|section| hidden.contains(section)) {
        let message =
            format!("the section `{}` is both hidden and shown", keys::name_of(&named, both));
        fields.reader.report(
            fields.key_at("show"),
            message,
            "remove it from `hide` or from `show`",
        );
    }
    let is_written = |section: &Section| match section {
        Section::Cophenetic => shown.contains(section),
        _ => !hidden.contains(section),
    };
    named.into_iter().map(|(_, section)| section).filter(is_written).collect()
}

fn notes(fields: &Fields<'_>) -> Option<Vec<(Section, Prose)>> {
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
