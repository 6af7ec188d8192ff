//! What an author says the answers are, and where to cut.

use super::keys::CUT;
use super::limits::MAX_OBSERVATIONS;
use super::names::counted;
use super::reader::Reader;
use super::settings::{Stated, Subject, new_rule};
use super::yaml::{Fields, Node};
use super::{CutAt, CutRequest, Expectation, Expected};
use crate::cluster::Rule;
use crate::exact::typed_places;

/// What one rule's expectation holds.
#[derive(Clone, Copy)]
pub enum Answer {
    Heights,
    Value,
    Groups,
}

/// Reads the key `expect`, for the `rules` that are run.
pub fn read(
    fields: &Fields<'_>,
    answer: Answer,
    subject: Option<Subject<'_>>,
    (rules, stated): (&[Rule], &Stated),
) -> Option<Vec<Expectation>> {
    let reader = fields.reader;
    let Some(node) = fields.get("expect") else { return Some(Vec::new()) };
    if subject.is_some_and(|subject| subject.is_drawn) {
        let message = "`expect` cannot hold for drawn data, which differ in every variant";
        return reader.fail(fields.key_at("expect"), message, "remove it");
    }
    let size = subject.map(|subject| subject.labels.len());
    let expectation = |rule, at, node| {
        Some(Expectation {
            rule,
            values: values(reader, node, answer, size)?,
            place: reader.place(at),
        })
    };
    let entries: Option<Vec<_>> = node.items().iter().map(Node::as_map).collect();
    let Some(entries) = entries else {
        return match rules {
            _ if stated.rules_replaced || stated.rules_unknown => Some(Vec::new()),
            &[rule] => Some(vec![expectation(rule, node.at, node)?]),
            _ => reader.fail(
                node.at,
                "`expect` does not say which rule it is for",
                "write it as in `expect: {single: 3}`",
            ),
        };
    };
    let mut seen = Vec::new();
    let mut expectations = reader.all(entries.into_iter().flatten().map(|(key, node)| {
        let rule = new_rule(reader, reader.cell(key, "a rule")?, &mut seen)?;
        if !rules.contains(&rule) && !stated.rules_replaced && !stated.rules_unknown {
            let message = format!("`expect` names {} linkage, which is not run here", rule.name());
            return reader.fail(key.at, message, "add it to `rules`, or remove this entry");
        }
        expectation(rule, key.at, node)
    }))?;
    expectations.retain(|expectation| rules.contains(&expectation.rule));
    Some(expectations)
}

fn values(
    reader: Reader<'_>,
    node: &Node<'_>,
    answer: Answer,
    size: Option<usize>,
) -> Option<Vec<Expected>> {
    let cells = reader.numerals(node, || "`expect`".to_owned())?;
    let found = cells.len();
    let fault = match (answer, size) {
        (Answer::Value, _) if found != 1 => {
            Some(("the answer is one number".to_owned(), "give the one value that is asked for"))
        }
        (Answer::Groups, Some(size)) if found != size => Some((
            format!("there are {size} observations"),
            "give a group number for each, in their order",
        )),
        (Answer::Heights, Some(size)) if found == 0 || found >= size => Some((
            format!("{size} observations make {}", counted(size - 1, "merge")),
            "give the first heights, or all of them",
        )),
        _ => None,
    };
    if let Some((cause, hint)) = fault {
        let message = format!("`expect` has {} here, but {cause}", counted(found, "value"));
        return reader.fail(node.at, message, hint);
    }
    reader.all(cells.into_iter().map(|cell| {
        if let Answer::Groups = answer {
            let too_many = format!("{found} observations make at most {found} groups");
            reader.count_because(cell, "expect", 1..=found, ["groups count from 1", &too_many])?;
        }
        Some(Expected {
            value: reader.real(cell, || "the expected value".to_owned())?,
            places: typed_places(cell.text),
            text: cell.text.to_owned(),
            place: reader.place(cell.at),
        })
    }))
}

/// Reads one entry of `cuts`.
pub fn cut_entry(
    reader: Reader<'_>,
    node: &Node<'_>,
    subject: Option<Subject<'_>>,
) -> Option<CutRequest> {
    cut(&Fields::read(reader, node, &[CUT], ("a cut", "{k: 2}` or `{height: 3.5}"))?, subject)
}

/// Reads the key `k` or `height`.
pub fn cut(fields: &Fields<'_>, subject: Option<Subject<'_>>) -> Option<CutRequest> {
    const KEYS: [&str; 2] = ["k", "height"];
    let Some((key, node)) = fields.one_of(&KEYS) else {
        let hint = "give `k`, the number of groups, or `height`";
        return fields.lacks(&KEYS, "this does not say where to cut the tree", hint);
    };
    let size = subject.map_or(MAX_OBSERVATIONS, |subject| subject.labels.len());
    let at = match key {
        "k" if subject.is_none() => CutAt::Groups(fields.count(key, 1..=size)?),
        "k" => {
            let too_many = format!("{size} observations make at most {size} groups");
            let causes = ["a cut leaves at least one group", &too_many];
            CutAt::Groups(fields.count_because(key, 1..=size, causes)?)
        }
        _ => CutAt::Height(fields.reader.real(fields.cell(key)?, || "the height".to_owned())?),
    };
    Some(CutRequest { at, place: fields.reader.place(node.at) })
}
