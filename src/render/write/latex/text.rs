//! Plain text as LaTeX that prints it, character for character.

use super::characters::is_right_to_left;
use crate::formula::tex::text_width;
use crate::render::write::measure;

/// A word wider than this, in ems, may break anywhere.
const LONG_WORD: f32 = 9.0;

/// Text that stays on one line.
pub fn escaped(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    write(&mut out, text, f32::INFINITY);
    out
}

/// Text in a paragraph or a cell `room` ems wide.
pub fn wrapping(out: &mut String, mut text: &str, room: f32) {
    let longest_word = LONG_WORD.min(room * 0.8);
    while let Some((before, set, after)) = measure::split_at_short_set(text) {
        write(out, before, longest_word);
        write(out, &set.replace(' ', "\u{a0}"), f32::INFINITY);
        // Sets with no space between them are one long word.
        if !after.is_empty() && !after.starts_with([' ', ',', '.']) {
            out.push_str(r"\wordbreak ");
        }
        text = after;
    }
    write(out, text, longest_word);
}

/// A line of code, with its spaces kept.
pub fn code_line(out: &mut String, line: &str) {
    for (index, word) in line.replace('\t', "    ").split(' ').enumerate() {
        out.push_str(if index > 0 { r"\ " } else { "" });
        write(out, word, 2.0 * LONG_WORD);
    }
}

fn write(out: &mut String, text: &str, longest_word: f32) {
    with_direction(out, text, |out, part| left_to_right(out, part, longest_word));
}

/// Marks each run of right-to-left letters, and leaves the rest to `write`.
pub fn with_direction(out: &mut String, mut text: &str, write: impl Fn(&mut String, &str)) {
    while let Some(start) = text.find(is_right_to_left) {
        write(out, &text[..start]);
        let rest = &text[start..];
        let end = rest.find(|next| next != ' ' && !is_right_to_left(next)).unwrap_or(rest.len());
        let run = rest[..end].trim_end();
        out.extend([r"\righttoleft{", run, "}"]);
        text = &rest[run.len()..];
    }
    write(out, text);
}

fn left_to_right(out: &mut String, text: &str, longest_word: f32) {
    for word in text.split_inclusive([' ']) {
        let is_long = text_width(word) > longest_word;
        for (at, character) in word.char_indices() {
            if is_long && at > 0 && character != ' ' {
                out.push_str(r"\wordbreak ");
            }
            if forms_ligature(out, character) {
                out.push_str(r"\noligature ");
            }
            push(out, character);
        }
    }
}

fn forms_ligature(before: &str, character: char) -> bool {
    match character {
        '-' => before.ends_with(['-', '–']),
        '‘' => before.ends_with(['‘', '!', '?']),
        ',' | '<' | '>' | '’' => before.ends_with(character),
        _ => false,
    }
}

fn push(out: &mut String, character: char) {
    match character {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => out.extend(['\\', character]),
        // After `\\` or `\item` these would be read as an option.
        '[' | '*' => out.extend(['{', character, '}']),
        '\\' => out.push_str(r"\textbackslash{}"),
        '~' => out.push_str(r"\textasciitilde{}"),
        '^' => out.push_str(r"\textasciicircum{}"),
        '\'' => out.push_str(r"\textquotesingle{}"),
        '`' => out.push_str(r"\textasciigrave{}"),
        '"' => out.push_str(r"\textquotedbl{}"),
        '\u{a0}' => out.push('~'),
        _ if character.is_control() => out.push(' '),
        _ => out.push(character),
    }
}
