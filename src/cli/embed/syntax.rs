//! The two kinds of document, and what a comment is in each.

use std::path::Path;

use pulldown_cmark::{Event, Parser};

use crate::cli::destination::named_kind;
use crate::cli::flags::FileType;

/// LaTeX's usual environments whose contents are not read as LaTeX.
const VERBATIM: [&str; 6] =
    ["verbatim", "verbatim*", "Verbatim", "lstlisting", "minted", "comment"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    Markdown,
    Latex,
}

impl Syntax {
    pub fn of(document: &Path) -> Self {
        if named_kind(document) == Some(FileType::Tex) { Self::Latex } else { Self::Markdown }
    }

    pub fn comment(self, words: &str) -> String {
        match self {
            Self::Markdown => format!("<!-- {words} -->"),
            Self::Latex => format!("% {words}"),
        }
    }

    /// Where each comment starts. Those in code are text.
    pub fn comments(self, text: &str) -> Vec<usize> {
        match self {
            Self::Markdown => html_comments(text),
            Self::Latex => tex_comments(text),
        }
    }

    /// The words of the comment that starts `line`, and what follows them there.
    pub fn split(self, line: &str) -> (&str, &str) {
        match self {
            Self::Markdown => {
                let (comment, after) = line.split_once("-->").unwrap_or((line, "-->"));
                (comment.trim_start_matches("<!--").trim(), after)
            }
            Self::Latex => (line.trim_start_matches('%').trim(), ""),
        }
    }

    /// Whether this may stand before a marker, as the mark of a list item or a quotation does.
    pub fn may_indent(self, character: char) -> bool {
        let is_container = character.is_ascii_digit() || ">-+*.)".contains(character);
        matches!(character, ' ' | '\t') || self == Self::Markdown && is_container
    }
}

fn html_comments(text: &str) -> Vec<usize> {
    let body = text.trim_start_matches('\u{feff}');
    let skipped = text.len() - body.len();
    let events = Parser::new(body).into_offset_iter();
    let html = events.filter(|(event, _)| matches!(event, Event::Html(_) | Event::InlineHtml(_)));
    Vec::from_iter(html.flat_map(|(_, span)| {
        let start = skipped + span.start;
        body[span].match_indices("<!--").map(move |(offset, _)| start + offset)
    }))
}

fn tex_comments(text: &str) -> Vec<usize> {
    let (mut starts, mut at) = (Vec::new(), 0);
    while let Some(offset) = text[at..].find(['%', '\\']) {
        at += offset;
        let rest = &text[at..];
        let past = |from: usize, end: &str| {
            rest[from..].find(end).map_or(rest.len(), |found| from + found + end.len())
        };
        let environment = rest.strip_prefix("\\begin{").and_then(|rest| rest.split('}').next());
        let fence = rest.strip_prefix("\\verb").and_then(|rest| rest.chars().next());
        at += if rest.starts_with('%') {
            starts.push(at);
            past(0, "\n")
        } else if let Some(name) = environment.filter(|name| VERBATIM.contains(name)) {
            past(0, &format!("\\end{{{name}}}"))
        } else if let Some(fence) = fence.filter(|it| it.is_ascii_punctuation() && *it != '*') {
            past("\\verb|".len(), &fence.to_string())
        } else {
            1 + rest[1..].chars().next().map_or(0, char::len_utf8)
        };
    }
    starts
}
