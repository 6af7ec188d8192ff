//! Reads what an author says the answers are.

use crate::exact::typed_places;
use crate::method::{self, StatedPlan};
use crate::question::{Expectation, Expected, Expects, Method};
use crate::read::names::counted;
use crate::read::reader::Reader;
use crate::read::subject::Subject;
use crate::read::yaml::{Fields, Node};

/// Reads the key `expect`, for the `rules` that are run.
pub fn read(
    fields: &Fields<'_>,
    answer: Expects,
    subject: Option<Subject<'_>>,
    (rules, stated): (&[Method], &StatedPlan),
) -> Option<Vec<Expectation>> {
    let reader = fields.reader;
    let Some(node) = fields.get("expect") else { return Some(Vec::new()) };
    if subject.is_some_and(|subject| subject.is_drawn) {
        let message = "`expect` cannot hold for drawn data, which differ in every variant";
        return reader.fail(fields.key_at("expect"), message, "remove it");
    }
    let size = subject.map(|subject| subject.labels.len());
    let expectation = |method, at, node| {
        Some(Expectation {
            method,
            values: values(reader, node, answer, size)?,
            place: reader.place(at),
        })
    };
    let entries: Option<Vec<_>> = node.items().iter().map(Node::as_map).collect();
    let Some(entries) = entries else {
        return match rules {
            _ if !stated.is_as_typed() => Some(Vec::new()),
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
        let rule = method::read_new(reader, reader.cell(key, "a rule")?, &mut seen)?;
        if !rules.contains(&rule) && stated.is_as_typed() {
            let message = format!("`expect` names {rule}, which is not run here");
            return reader.fail(key.at, message, "add it to `rules`, or remove this entry");
        }
        expectation(rule, key.at, node)
    }))?;
    expectations.retain(|expectation| rules.contains(&expectation.method));
    Some(expectations)
}

fn values(
    reader: Reader<'_>,
    node: &Node<'_>,
    answer: Expects,
    size: Option<usize>,
) -> Option<Vec<Expected>> {
    let cells = reader.numerals(node, || "`expect`".to_owned())?;
    let found = cells.len();
    let fault = match (answer, size) {
        (Expects::Value, _) if found != 1 => {
            Some(("the answer is one number".to_owned(), "give the one value that is asked for"))
        }
        (Expects::Groups, Some(size)) if found != size => Some((
            format!("there are {size} observations"),
            "give a group number for each, in their order",
        )),
        (Expects::Heights, Some(size)) if found == 0 || found >= size => Some((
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
        if let Expects::Groups = answer {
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
