//! An exercise written back as plain YAML, with fixed data in place of a recipe or a table.

use super::keys::{DETAILS, DOCUMENTS, DRAWINGS, OMITTED, PAPERS, PROVIDED, TIES};
use super::model::{Exercise, Question};
use crate::data::Data;
use crate::method;
use crate::question::Method;
use crate::question::{Drawing, Expectation, Issued, Settings, StoredChoices};
use crate::read::keys::name_of;
use crate::read::write::{YamlMap, list, rational, text};

impl Exercise {
    /// This exercise on `data`, as a file that loads to the same exercise and needs no other.
    pub(crate) fn variant_yaml(&self, data: &Data, form: &str, student: Option<&str>) -> String {
        let mut map = YamlMap::default();
        let front = &self.front;
        map.text("title", Some(&self.title));
        map.text("form", Some(form));
        map.text("student", student);
        map.text("summary", front.summary.as_deref());
        map.text("course", front.course.as_deref());
        map.text("topic", front.topic.as_deref());
        map.text("level", front.level.as_deref());
        map.text("author", front.author.as_deref());
        map.text("institution", front.institution.as_deref());
        map.text("date", front.date.as_deref());
        map.text("duration", front.duration.as_deref());
        map.prose("instructions", front.instructions.as_ref());
        map.words("omit", &OMITTED, &self.omit);
        map.prose("intro", self.intro.as_ref());
        map.block("goals", front.goals.iter().map(|goal| format!("- {}", text(&goal.0))));
        if !data.is_absent() {
            map.data(data);
        }
        let settings = settings_lines(&self.settings, self.plan.lines());
        map.lines.extend(settings.clone());
        self.plan.write(&mut map);
        expect(&mut map, &self.expect);
        map.put(
            "documents",
            list(self.documents.iter().map(|document| name_of(&DOCUMENTS, document))),
        );
        map.put("paper", name_of(&PAPERS, &self.paper));
        let (optional, usual): (Vec<&str>, _) =
            method::SECTIONS.iter().partition(|name| method::OPTIONAL_SECTIONS.contains(name));
        let hidden = usual.iter().filter(|name| !self.sections.contains(name));
        map.block("hide", hidden.map(|name| format!("- {name}")));
        let shown = Vec::from_iter(optional.iter().filter(|name| self.sections.contains(name)));
        if !shown.is_empty() {
            map.put("show", list(shown));
        }
        map.block(
            "notes",
            self.notes.iter().map(|(name, note)| format!("{name}: {}", text(&note.0))),
        );
        for (key, items) in [("examples", &self.examples), ("questions", &self.questions)] {
            let questions = items.chunk_by(|a, b| a.item.number.question == b.item.number.question);
            map.block(key, questions.flat_map(|parts| question(parts, data, &settings)));
        }
        map.lines.join("\n") + "\n"
    }
}

/// The lines of one entry in a list of items: a story with its parts, or an item alone.
fn question(parts: &[Question], data: &Data, inherited: &[String]) -> Vec<String> {
    let lines = parts.iter().flat_map(|part| item(part, data, inherited));
    let Some(story) = &parts[0].item.story else { return lines.collect() };
    let mut map = YamlMap::default();
    map.text("title", story.title.as_deref());
    map.prose("prompt", story.prompt.as_ref());
    if let Some(data) = &story.data {
        map.data(data);
    }
    map.block("parts", lines);
    map.into_entry()
}

fn item(Question { item, task }: &Question, data: &Data, inherited: &[String]) -> Vec<String> {
    let mut map = YamlMap::default();
    map.put("ask", task.name());
    map.text("title", item.title.as_deref());
    map.prose("prompt", item.prompt.as_ref());
    map.prose("wording", item.wording.as_ref());
    map.words("provide", &PROVIDED, &item.provide);
    task.write(&item.data.as_deref().unwrap_or(data).labels, &mut map);
    if let Some(data) = &item.data
        && !item.has_story_data()
    {
        map.data(data);
    }
    let settings = settings_lines(&item.settings, task.lines());
    map.lines.extend(settings.into_iter().filter(|line| !inherited.contains(line)));
    map.lines.extend(item.marks.iter().map(|marks| format!("marks: {}", rational(marks))));
    map.lines.extend(item.choices.map(|choices| format!("choices: {choices}")));
    expect(&mut map, &item.expect);
    if let Issued::Stored(sets) = &item.issued {
        map.block("offered", sets.iter().flat_map(offered));
    }
    map.into_entry()
}

fn offered(stored: &StoredChoices) -> Vec<String> {
    let mut map = YamlMap::default();
    map.put("rule", stored.method.id);
    if stored.drawing != Drawing::default() {
        map.put("drawing", name_of(&DRAWINGS, &stored.drawing));
    }
    let options = stored.options.iter().map(|option| {
        let mut map = YamlMap::default();
        map.text("shows", Some(&option.shows));
        map.text("mistake", option.mistake.as_deref());
        if !option.misread.is_empty() {
            map.put("misread", list(option.misread.iter().map(|each| text(each))));
        }
        format!("- {}", map.into_flow())
    });
    map.block("options", options);
    map.into_entry()
}

/// `lines` are those of the methods, with `rules` first.
fn settings_lines(settings: &Settings, mut lines: Vec<String>) -> Vec<String> {
    lines.insert(lines.len().min(1), format!("decimals: {}", settings.decimals));
    lines.push(format!("ties: {}", name_of(&TIES, &settings.refuse_ties.is_some())));
    lines.push(format!("detail: {}", name_of(&DETAILS, &settings.detail)));
    lines.extend(settings.lines.map(|count| format!("lines: {count}")));
    lines
}

fn expect(map: &mut YamlMap, expectations: &[Expectation]) {
    if let [Expectation { method: Method::ANY, values, .. }] = expectations {
        return map.put("expect", list(values.iter().map(|value| text(&value.text))));
    }
    let line = |Expectation { method, values, .. }: &Expectation| {
        format!("{}: {}", method.id, list(values.iter().map(|value| text(&value.text))))
    };
    map.block("expect", expectations.iter().map(line));
}
