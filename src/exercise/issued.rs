//! Reads the key `offered`: the options that a saved variant's paper printed.

use super::keys::{DRAWINGS, OFFERED, OPTION};
use crate::method;
use crate::question::{Issued, StoredChoices, StoredOption};
use crate::read::limits::MAX_CHOICES;
use crate::read::reader::Reader;
use crate::read::yaml::{Fields, Node};

pub fn read(item: &Fields<'_>) -> Option<Issued> {
    let Some(node) = item.get("offered") else { return Some(Issued::Unknown) };
    let sets = node.items().iter().map(|set| choices(item.reader, set));
    item.reader.all(sets).map(Issued::Stored)
}

const HINT: &str = "`exam` writes `offered`: restore it, or remove it to draw new options";

fn choices(reader: Reader<'_>, node: &Node<'_>) -> Option<StoredChoices> {
    let example = "{rule: single, options: [{shows: 2}, {shows: 4, mistake: root}]}";
    let fields = Fields::read(reader, node, &[OFFERED], ("a set of options", example))?;
    let options = fields.get("options").map(Node::items).unwrap_or_default();
    if fields.get("rule").is_none() || !(2..=MAX_CHOICES).contains(&options.len()) {
        let message = format!("a set needs its `rule`, and from 2 to {MAX_CHOICES} `options`");
        return fields.lacks(&["rule", "options"], &message, HINT);
    }
    Some(StoredChoices {
        method: method::read_new(reader, fields.cell("rule")?, &mut Vec::new())?,
        drawing: fields.choice("drawing", &DRAWINGS).unwrap_or_default(),
        options: reader.all(options.iter().map(|each| option(reader, each)))?,
        place: reader.place(node.at),
    })
}

fn option(reader: Reader<'_>, node: &Node<'_>) -> Option<StoredOption> {
    let fields = Fields::read(reader, node, &[OPTION], ("an option", "{shows: 4, mistake: root}"))?;
    let Some(shows) = fields.cell("shows") else {
        return fields.lacks(&["shows"], "this option does not say what it `shows`", HINT);
    };
    let misread = fields.names("misread").unwrap_or_default();
    Some(StoredOption {
        shows: shows.text.to_owned(),
        mistake: fields.text("mistake"),
        misread: misread.iter().map(|cell| cell.text.to_owned()).collect(),
    })
}
