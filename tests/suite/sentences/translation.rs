//! Every word on a page comes from a template. The templates are "translated" into wide letters,
//! and then the only words in ordinary letters must be those that the author typed.

use std::collections::BTreeSet;

use super::{entries, every_page};
use crate::reading::{elements, text_nodes};

/// Authors' words in the cases start with a capital, but for these. The last three are Moodle's.
const NOT_TRANSLATED: &str = "count this exercise one two week quiz course top NUMERICAL";
/// Attributes that a person reads or hears.
const SPOKEN: &str = "aria-label alt title placeholder data-start data-merge data-cut data-right \
                      data-wrong data-blank data-unread";

fn widened(text: &str) -> String {
    let wide = |letter: char| char::from_u32(letter as u32 - 'A' as u32 + 'Ａ' as u32).unwrap();
    text.chars().map(|each| if each.is_ascii_alphabetic() { wide(each) } else { each }).collect()
}

/// A quoted text in a tag is printed, unless it is one letter of a formula or is used as a name.
fn translated_tag(tag: &str) -> String {
    let (mut out, mut before) = (String::new(), "");
    for (at, piece) in tag.split('"').enumerate() {
        let is_printed =
            [" =", "{{", "else", "~", "corner="].iter().any(|end| before.ends_with(end));
        let is_word = at % 2 == 1 && is_printed && piece.len() > 1;
        out.extend([
            if at > 0 { "\"" } else { "" },
            &if is_word { widened(piece) } else { piece.into() },
        ]);
        before = piece.trim_end();
    }
    out
}

/// Formulas and the kinds of blocks stay as they are.
fn translated(template: &str) -> String {
    let (mut out, mut rest, mut is_in_formula) = (String::new(), template, false);
    while let Some(next) = rest.chars().next() {
        let through = |end: &str| rest.find(end).unwrap() + end.len();
        let (length, is_tag) = match rest.as_bytes() {
            [b'{', b'{', ..] => (through("}}"), true),
            [b'{', b'%', ..] => (through("%}"), true),
            [b'$', b'$', ..] => (2, false),
            _ if rest.starts_with("::: piece ") => (through("\n"), false),
            _ if rest.starts_with("::: ") => (4 + rest[4..].find([' ', '\n']).unwrap(), false),
            _ => (next.len_utf8(), false),
        };
        let (piece, after) = rest.split_at(length);
        is_in_formula ^= next == '$';
        out += &match next {
            _ if is_in_formula => piece.to_owned(),
            ':' => piece.to_owned(),
            _ if is_tag => translated_tag(piece),
            _ => widened(piece),
        };
        rest = after;
    }
    out
}

fn translated_words(file: &str) -> String {
    let lines = file.lines().filter_map(|line| line.split_once('='));
    let lines = lines.filter(|(key, _)| !key.starts_with("tex_"));
    lines.map(|(key, text)| format!("{key}={}\n", widened(text))).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let pieces = text.split(|each: char| !each.is_ascii_alphanumeric());
    pieces.filter(|word| word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_alphabetic()))
}

/// What a reader meets outside listings and formulas.
fn prose(page: &str) -> String {
    let mut html = page.to_owned();
    for code in elements(page, &["style", "script", "pre", "math"]) {
        html = html.replacen(code, "", 1);
    }
    // An online question leaves its formulas in TeX.
    for (open, close) in [(r"\(", r"\)"), (r"\[", r"\]")] {
        html =
            html.split(open).map(|rest| rest.split_once(close).map_or(rest, |it| it.1)).collect();
    }
    let mut texts = text_nodes(&html);
    for attribute in SPOKEN.split_whitespace() {
        for rest in html.split(&format!(" {attribute}=\"")).skip(1) {
            texts.extend(text_nodes(rest.split('"').next().unwrap()));
        }
    }
    texts.join(" ")
}

#[test]
fn a_translation_of_the_templates_leaves_no_english() {
    let pages = every_page(|name, text| match name {
        "words.txt" => translated_words(text),
        _ if name.ends_with(".md") => translated(text),
        _ => text.to_owned(),
    });
    let cases = entries(include_str!("cases.txt")).chain(entries(include_str!("exams.txt")));
    let typed = cases.flat_map(words).filter(|word| word.starts_with(char::is_uppercase));
    let typed = BTreeSet::from_iter(typed.chain(words(NOT_TRANSLATED)));
    let prose = Vec::from_iter(pages.iter().map(|page| prose(page))).join(" ");
    let english = BTreeSet::from_iter(words(&prose).filter(|word| !typed.contains(word)));
    assert!(prose.contains(&widened("The right tree has no cluster")));
    assert!(english.is_empty(), "{english:?}");
}
