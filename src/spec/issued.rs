//! The options that a saved variant's paper printed, under the key `offered`.

use super::Place;
use super::keys::{self, DRAWINGS, OFFERED, OPTION};
use super::limits::MAX_CHOICES;
use super::reader::Reader;
use super::yaml::{Fields, Node};
use crate::cluster::Rule;

/// What is known of the options on a printed paper.
#[derive(Clone, Debug, Default)]
pub enum Issued {
    /// The file says nothing.
    #[default]
    Unknown,
    /// The paper is being made, and solving will store its options.
    New,
    Stored(Vec<StoredChoices>),
}

/// The options under one rule, in the order of their letters.
#[derive(Clone, Debug)]
pub struct StoredChoices {
    pub rule: Rule,
    pub drawing: Drawing,
    pub options: Vec<StoredOption>,
    pub place: Place,
}

/// The right option has neither a mistake nor a misreading.
#[derive(Clone, Debug)]
pub struct StoredOption {
    pub shows: String,
    pub mistake: Option<String>,
    pub misread: Vec<String>,
}

/// How a question's trees are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Drawing {
    /// At their heights, to be read off the axis.
    #[default]
    Axis,
    /// With each height printed.
    Printed,
    /// The same two without labels, which keeps the clusters back.
    UnlabelledAxis,
    UnlabelledPrinted,
    /// Merge `i` stands at height `i`, which parts close merges and keeps the heights back.
    Steps,
}

impl Drawing {
    pub fn has_labels(self) -> bool {
        !matches!(self, Self::UnlabelledAxis | Self::UnlabelledPrinted)
    }

    pub fn prints_heights(self) -> bool {
        matches!(self, Self::Printed | Self::UnlabelledPrinted)
    }
}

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
        rule: fields.choice("rule", &keys::rules())?,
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
