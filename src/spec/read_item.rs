//! Reads an example or a question.

use std::sync::Arc;

use super::ask::{Kind, TEXT, kinds};
use super::keys::ITEM;
use super::limits::{MAX_CHOICES, MAX_FULL_DETAIL};
use super::parameter::Parameters;
use super::reader::Reader;
use super::settings::{Stated, Subject};
use super::yaml::{Fields, Node};
use super::{Ask, Detail, Given, Item, Observations, ReadData, data, expect, given, issued, names};
use crate::cluster::{Data, Rule};
use crate::exact::Rational;

/// What an item takes from its exercise.
pub struct Inherited<'a> {
    /// `None` if the exercise's data could not be read.
    pub observations: Option<&'a Observations>,
    pub stated: &'a Stated,
    pub read_data: ReadData<'a>,
}

pub fn read(reader: Reader<'_>, node: &Node<'_>, inherited: &Inherited<'_>) -> Option<Item> {
    let fields = &Fields::read(reader, node, ITEM, ("an item", "- {ask: next_merge, after: 1}"))?;
    let (title, prompt) = (fields.text("title"), fields.prose("prompt"));
    let causes = ["there must be a wrong option", &format!("the limit is {MAX_CHOICES}")];
    let (marks, choices) =
        (marks(fields), fields.count_because("choices", 2..=MAX_CHOICES, causes));
    let mut stated = inherited.stated.with(fields);
    let data = own_data(fields, inherited);
    let subject = match &data {
        Some(Some(data)) => Some(Subject::of_data(data)),
        Some(None) => inherited.observations.map(Subject::of),
        None => None,
    };
    let kind = kind(fields)?;
    let ask = (kind.read)(&Parameters { fields, subject });
    let is_given = fields.get("given").is_some();
    let subject = subject.filter(|_| !is_given);
    let rules = match &ask {
        Some(Ask::Given(given)) => given_rules(fields, given, &stated)?,
        None if is_given => return None,
        _ => data_rules(fields, kind, subject, &mut stated),
    };
    let size = subject.map_or(0, |subject| subject.labels.len());
    if size > MAX_FULL_DETAIL && fields.get("detail").is_none() {
        stated.detail.take_if(|(detail, _)| *detail == Detail::Full);
    }
    let expect = expect::read(fields, kind.expects, subject, (&rules, &stated));
    let settings = stated.settle(rules, size, reader);
    let place = reader.place(node.at);
    Some(Item {
        ask: ask?,
        data: data?,
        settings,
        title,
        prompt,
        marks,
        choices,
        issued: issued::read(fields)?,
        expect: expect?,
        place,
    })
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
fn kind(fields: &Fields<'_>) -> Option<&'static Kind> {
    let kind = match (fields.get("ask"), fields.get("answer")) {
        (Some(_), _) => fields.choice("ask", &kinds())?,
        (None, Some(_)) => &TEXT,
        (None, None) => {
            let hint = names::suggest("", kinds().iter().map(|&(names, _)| names));
            return fields.lacks(
                &["ask", "answer"],
                "this item has no `ask`",
                &format!("add `ask` and {hint}"),
            );
        }
    };
    for key in ["after", "between", "given", "k", "height", "answer", "choices", "expect"] {
        if !kind.keys.contains(&key) && fields.get(key).is_some() {
            fields.refuse(&[key], &format!("`ask: {}`", kind.name()));
        }
    }
    Some(kind)
}

fn data_rules(
    fields: &Fields<'_>,
    kind: &Kind,
    subject: Option<Subject<'_>>,
    stated: &mut Stated,
) -> Vec<Rule> {
    // Rules from the command line are for the exercise's data, and a text item runs none.
    if (stated.rules_replaced || kind.name() == TEXT.name())
        && let (Some(subject), Some(rules)) = (subject, &mut stated.rules)
    {
        rules.retain(|&(rule, _)| subject.allows(rule));
        stated.rules.take_if(|rules| rules.is_empty());
    }
    if let (None, Some(rules)) = (fields.get("rules"), &stated.rules)
        && let Some(subject) = subject.filter(|_| {
            data::FORMS.iter().chain(&data::MEASURES).any(|key| fields.get(key).is_some())
        })
        && let Some((rule, _)) = rules.iter().find(|&&(rule, _)| !subject.allows(rule))
    {
        let message =
            format!("this item inherits {} linkage, but its data are not Euclidean", rule.name());
        let hint = "give the item `rules` of its own, or `euclidean: true` if its matrix holds straight-line distances";
        fields.reader.report(fields.at, message, hint);
        return stated.rules_for(None, fields.reader);
    }
    stated.rules_for(subject, fields.reader)
}

/// The item's own rules, or else those inherited that the figures can answer.
fn given_rules(fields: &Fields<'_>, given: &Given, stated: &Stated) -> Option<Vec<Rule>> {
    let reader = fields.reader;
    let rules = stated.rules_for(None, reader);
    if fields.get("rules").is_some() && !stated.rules_unknown {
        return reader.all(rules.into_iter().map(|rule| match given::lacking(given, rule) {
            None => Some(rule),
            Some(hint) => {
                let message = format!("`given` is not enough for {} linkage", rule.name());
                reader.fail(fields.key_at("given"), message, hint)
            }
        }));
    }
    let answerable = |rules: &[Rule]| -> Vec<Rule> {
        rules.iter().copied().filter(|&rule| given::lacking(given, rule).is_none()).collect()
    };
    [answerable(&rules), answerable(&Rule::USUAL)]
        .into_iter()
        .find(|rules| !rules.is_empty())
        .or_else(|| {
            let hint = "add `cross_distances`, `centroids` or `centroid_distance`";
            reader.fail(fields.key_at("given"), "`given` is not enough for any rule", hint)
        })
}
