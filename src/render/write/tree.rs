//! A parsed page: what all three writers read.
//!
//! As in Markdown, *blocks* stand one below another and *inlines* run along a line. A *group* is the
//! blocks between two `:::` marks.

use std::borrow::Cow;

use crate::figure::{self, Figure, Size};
use crate::page::{self, AnswerBox, Image, Stepper};

pub enum Block<'a> {
    Heading {
        level: usize,
        content: Vec<Inline<'a>>,
    },
    Paragraph(Vec<Inline<'a>>),
    Formula(String),
    Code {
        language: String,
        text: String,
    },
    List {
        first_number: Option<u64>,
        items: Vec<Vec<Block<'a>>>,
    },
    Quote(Vec<Block<'a>>),
    Divider,
    Table(Table<'a>),
    Picture(Picture<'a>),
    /// An author's own picture.
    Image {
        image: Image,
        description: String,
        caption: Vec<Inline<'a>>,
    },
    Group(Group<'a>),
    Stepper(&'a Stepper),
    /// With the words that say what it takes.
    AnswerBox(&'a AnswerBox, Vec<Inline<'a>>),
    Space {
        lines: usize,
    },
}

/// Styles and links are marks in a flat list, so that no input can nest them deeply.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Inline<'a> {
    Text(Cow<'a, str>),
    Code(Cow<'a, str>),
    Math(Cow<'a, str>),
    Break,
    Open(Style),
    Close(Style),
    /// Holds a safe, percent-encoded URL.
    OpenLink(String),
    CloseLink,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Emphasis,
    Strong,
}

/// What stands between `::: name title` and `:::`.
pub struct Group<'a> {
    pub kind: GroupKind,
    pub name: &'a str,
    pub title: Vec<Inline<'a>>,
    pub blocks: Vec<Block<'a>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GroupKind {
    Lead,
    Byline,
    CallOut,
    Working,
    Section,
    Solution,
    Question,
    Fields,
    Beside,
    Options,
    Plain,
}

impl GroupKind {
    pub fn named(name: &str) -> Self {
        match name {
            "lead" => Self::Lead,
            "byline" => Self::Byline,
            "note" | "check" | "trap" => Self::CallOut,
            "working" => Self::Working,
            "run" | "step" => Self::Section,
            "solution" => Self::Solution,
            "question" => Self::Question,
            "fields" => Self::Fields,
            "beside" => Self::Beside,
            "options" => Self::Options,
            _ => Self::Plain,
        }
    }
}

pub struct Table<'a> {
    pub columns: Vec<Align>,
    /// The head, then the body. Every row has a cell for each column.
    pub rows: Vec<Vec<Cell<'a>>>,
    pub caption: Vec<Inline<'a>>,
    pub is_matrix: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Clone, Default)]
pub struct Cell<'a> {
    pub content: Vec<Inline<'a>>,
    /// The matrix entry that it shows.
    pub entry: Option<&'a page::Cell>,
    /// The observations of the cluster that it names.
    pub members: &'a [usize],
}

impl<'a> Cell<'a> {
    pub fn of(content: Vec<Inline<'a>>) -> Self {
        Self { content, ..Self::default() }
    }

    pub fn is_new(&self) -> bool {
        self.entry.is_some_and(|entry| entry.new)
    }

    pub fn is_best(&self) -> bool {
        self.entry.is_some_and(|entry| entry.best)
    }
}

pub struct Picture<'a> {
    pub name: &'a str,
    pub drawing: Drawing<'a>,
    pub caption: Vec<Inline<'a>>,
    pub description: Cow<'a, str>,
}

#[derive(Clone, Copy)]
pub enum Drawing<'a> {
    Single(&'a Figure),
    Gallery(&'a [Figure]),
}

impl Picture<'_> {
    pub fn svg_file(&self) -> String {
        match self.drawing {
            Drawing::Single(figure) => figure::svg_file(figure, Size::Full, &self.description),
            Drawing::Gallery(figures) => figure::svg_gallery_file(figures, &self.description),
        }
    }
}

/// Puts the headings below one of level `parent`, in their own order and with no level skipped.
pub fn fit_headings(blocks: &mut [Block], parent: usize) {
    let mut above: Vec<usize> = Vec::new();
    for block in blocks {
        match block {
            Block::Heading { level, .. } => {
                above.retain(|typed| typed < level);
                above.push(*level);
                *level = (parent + above.len()).min(6);
            }
            Block::Quote(inside) => fit_headings(inside, parent + above.len()),
            Block::List { items, .. } => {
                for item in items {
                    fit_headings(item, parent + above.len());
                }
            }
            _ => {}
        }
    }
}

/// The words alone, with formulas as their TeX.
pub fn plain_text(content: &[Inline]) -> String {
    let parts = content.iter().map(|inline| match inline {
        Inline::Text(text) | Inline::Code(text) | Inline::Math(text) => text.as_ref(),
        Inline::Break => " ",
        _ => "",
    });
    parts.collect()
}
