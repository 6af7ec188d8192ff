//! Text, code and formulas in the form that each host shows unchanged.
//!
//! A character that a host would take for markup gets a *guard*. Which guards work differs by host,
//! and a character that is safe where it stands gets none, so that the source stays readable.

use std::fmt::Write;

use crate::formula::tex;
use crate::render::Host;
use crate::render::write::respell;

enum Guard {
    None,
    Backslash,
    /// For what a host cannot escape, or reads as maths after a backslash.
    Entity,
    /// For what is found in the finished HTML, which no escape reaches but a tag interrupts.
    Span,
}

/// Where text stands.
#[derive(Clone, Copy)]
pub struct Place {
    pub starts_line: bool,
    pub in_heading: bool,
}

pub fn text(out: &mut String, text: &str, host: Host, place: Place) {
    let bytes = text.as_bytes();
    for (at, character) in text.char_indices() {
        if !character.is_ascii_punctuation() {
            out.push(character);
            continue;
        }
        let byte = bytes[at];
        let (before, after) = (&bytes[..at], &bytes[at + 1..]);
        let is_marker = place.starts_line && opens_block(before, byte, after, host);
        let guard = match guard(before, byte, after, host, place) {
            Guard::None if !is_marker => Guard::None,
            Guard::None if matches!(byte, b'-' | b'+' | b'.') => Guard::Backslash,
            Guard::None => Guard::Entity,
            guard => guard,
        };
        match (guard, byte) {
            (Guard::None, _) => out.push(character),
            (Guard::Backslash, _) => out.extend(['\\', character]),
            // Hugo drops tags, so a word joiner stands in.
            (Guard::Span, _) if host == Host::Hugo => out.push_str("&#92;&#8288;"),
            (Guard::Span, b'$') => out.push_str(r"<span>\$</span>"),
            (Guard::Span, _) => drop(write!(out, "<span>&#{byte};</span>")),
            (_, b'<') => out.push_str("&lt;"),
            (_, b'>') => out.push_str("&gt;"),
            (_, b'&') => out.push_str("&amp;"),
            _ => drop(write!(out, "&#{byte};")),
        }
    }
}

fn guard(before: &[u8], byte: u8, after: &[u8], host: Host, place: Place) -> Guard {
    let has_smart_punctuation = !matches!(host, Host::Github | Host::Mkdocs);
    let is_inside_word = after.first().is_some_and(|next| *next != b' ');
    let repeats = before.last() == Some(&byte) || after.first() == Some(&byte);
    match (byte, host) {
        // MathJax looks for these in the text of the page.
        (b'\\', _)
            if [&b"("[..], b"[", b"$", b"\\", b"begin", b"ref", b"eqref"]
                .iter()
                .any(|opening| after.starts_with(opening)) =>
        {
            Guard::Span
        }
        (b'$', Host::Github) => Guard::Span,
        (b'$', Host::Mdbook | Host::Jekyll) if repeats => Guard::Span,
        (b'\\' | b'<' | b'>' | b'&' | b'~' | b'$', _) => Guard::Entity,
        (b'[' | b']', Host::Github) => Guard::Backslash,
        (b'[' | b']', _) | (b'|' | b'`', Host::Mkdocs | Host::Jekyll) => Guard::Entity,
        (b'*' | b'_' | b'`' | b'|', _) => Guard::Backslash,
        (b'!', _) if after.is_empty() => Guard::Backslash,
        (b'#', Host::Github) if is_inside_word => Guard::Span,
        (b'#', _) => Guard::Backslash,
        // Mentions, mail addresses, emoji and bare URLs.
        (b'@', Host::Github) => Guard::Span,
        (b':', Host::Github) if is_inside_word => Guard::Span,
        (b'@' | b'^', Host::Pandoc) | (b'@', Host::Hugo) => Guard::Backslash,
        (b':', Host::Hugo) if is_inside_word => Guard::Backslash,
        (b'.', Host::Github | Host::Hugo) if before.ends_with(b"www") => Guard::Backslash,
        // Attribute lists, Liquid, shortcodes and mdBook's includes.
        (b'{', Host::Github) => Guard::None,
        (b'{', Host::Mkdocs | Host::Pandoc) => Guard::Backslash,
        (b'{' | b'}', _) if place.in_heading && host != Host::Github => Guard::Entity,
        (b'{', _) if !after.first().is_some_and(u8::is_ascii_alphanumeric) => Guard::Entity,
        (b'\'' | b'"', _) if has_smart_punctuation => Guard::Backslash,
        (b'-' | b'.', _) if has_smart_punctuation && repeats => Guard::Backslash,
        _ => Guard::None,
    }
}

/// Whether this character makes a list, a rule or the like of a line that starts with `before`.
fn opens_block(before: &[u8], byte: u8, after: &[u8], host: Host) -> bool {
    let is_counter = || {
        let is_lettered = host == Host::Pandoc
            && (before.len() == 1
                || before.iter().all(|letter| b"ivxlcdmIVXLCDM".contains(letter)));
        !before.is_empty() && (is_lettered || before.iter().all(u8::is_ascii_digit))
    };
    match byte {
        b'.' | b')' => after.first().is_none_or(|next| *next == b' ') && is_counter(),
        b'-' | b'+' | b'=' | b':' | b'!' | b'?' | b'^' | b'%' => before.is_empty(),
        b'(' => before.is_empty() && host == Host::Pandoc,
        _ => false,
    }
}

/// Text inside an HTML tag, where some hosts read Markdown and others do not.
pub fn entities(out: &mut String, text: &str) {
    for character in text.chars() {
        if character.is_ascii_punctuation() && !matches!(character, ',' | '(' | ')') {
            let _ = write!(out, "&#{};", u32::from(character));
        } else {
            out.push(character);
        }
    }
}

/// Code, kept from the template languages that run before Markdown does.
pub fn code(code: &str, language: &str, host: Host) -> String {
    let triggers: &[char] = match host {
        Host::Jekyll if code.contains("{{") || code.contains("{%") => {
            return code.replace('{', r#"{{ "{" }}"#);
        }
        Host::Hugo => &['<', '%'],
        Host::Mdbook => &['#'],
        _ => return code.into(),
    };
    // Neither host has an escape for half a tag. In R and Python one can only be in a string.
    let brace = if matches!(language, "r" | "python") { r"\x7b" } else { "\u{2060}{" };
    let mut out = String::with_capacity(code.len());
    for (at, character) in code.char_indices() {
        let opens_tag = character == '{'
            && code[..at].ends_with('{')
            && code[at + 1..].trim_start().starts_with(triggers);
        if opens_tag { out.push_str(brace) } else { out.push(character) }
    }
    out
}

/// A formula's TeX, with nothing that the host would take for a cell's end, a tag or a template.
pub fn tex(out: &mut String, tex: &str, host: Host) {
    let tex = if host == Host::Github { &respell::without_operatorname(tex) } else { tex };
    let is_plain = host != Host::Mdbook
        && !tex.contains(['|', '<'])
        && (host == Host::Github || !tex.contains("{{"));
    if is_plain {
        return out.push_str(tex);
    }
    let mut is_column_list = false;
    for token in tex::tokens(tex) {
        let token = match token {
            "|" if !is_column_list => r"\vert ",
            r"\|" => r"\Vert ",
            "<" => "< ",
            "{" if out.ends_with('{') => " {",
            _ => token,
        };
        is_column_list |= token == r"\begin";
        if host != Host::Mdbook {
            out.push_str(token);
            continue;
        }
        for character in token.chars() {
            let repeats = matches!(character, '-' | '.') && out.ends_with(character);
            if repeats || r#"\_*[]<>&~'"|$"#.contains(character) {
                out.push('\\');
            }
            out.push(character);
        }
    }
}
