//! An author's Markdown, or *prose*: finds its formulas, checks them and puts them between dollars.
//!
//! A formula may use only the `vocabulary` of commands that every output can set, in the structure
//! that the `grammar` allows. Any other dollar is escaped, so a price stays a price. Its `pictures`
//! are then read into it.

mod formula;
mod grammar;
mod picture_file;
mod pictures;
mod vocabulary;

use std::ops::Range;

use pulldown_cmark::{Event, LinkType, Options, Parser, Tag};

use super::file::Prose;
use super::limits::MAX_PROSE;
use super::reader::{Cell, Reader};
use crate::page::Image;

pub fn read(reader: Reader<'_>, cell: Cell<'_>) -> Option<Prose> {
    let pictures = cell.text.len() - Image::strip(cell.text).len();
    reader.printable(cell, MAX_PROSE + pictures)?;
    Some(pictures::embed(reader, cell, with_checked_formulas(reader, cell)?))
}

fn with_checked_formulas(reader: Reader<'_>, cell: Cell<'_>) -> Option<Prose> {
    let text = cell.text.trim_end();
    if !text.contains(['$', '\\']) {
        return Some(Prose(text.to_owned()));
    }
    let mut rewriter =
        Rewriter { reader, cell, out: String::new(), formulas: Vec::new(), failed: false };
    let mut done = 0;
    for code in code_ranges(text) {
        rewriter.rewrite(text.get(done..code.start).unwrap_or_default());
        rewriter.out.push_str(text.get(code.start.max(done)..code.end).unwrap_or_default());
        done = done.max(code.end);
    }
    rewriter.rewrite(&text[done..]);
    rewriter.finish()
}

/// The parts in which a dollar is only a dollar.
fn code_ranges(text: &str) -> Vec<Range<usize>> {
    let is_code = |event: &Event<'_>| {
        matches!(
            event,
            Event::Code(_)
                | Event::Start(Tag::CodeBlock(_) | Tag::Link { link_type: LinkType::Autolink, .. })
        )
    };
    Parser::new(text)
        .into_offset_iter()
        .filter(|(event, _)| is_code(event))
        .map(|(_, range)| range)
        .collect()
}

struct Rewriter<'a> {
    reader: Reader<'a>,
    cell: Cell<'a>,
    out: String,
    /// Each formula as it was typed, and as it is written.
    formulas: Vec<(&'a str, String)>,
    failed: bool,
}

impl<'a> Rewriter<'a> {
    fn rewrite(&mut self, mut rest: &'a str) {
        while let Some(start) = rest.find(['$', '\\']) {
            if self.reader.findings.is_full() {
                return;
            }
            self.out.push_str(&rest[..start]);
            rest = &rest[start..];
            let length = if let Some((typed, length, display)) = formula_at(rest) {
                self.add_formula(typed, display);
                length
            } else if rest.starts_with('$') {
                self.out.push_str("\\$");
                1
            } else {
                if rest.starts_with("\\(") {
                    self.refuse("\\(", "this formula is never closed", "end it with `\\)`");
                }
                let escape = rest.ceil_char_boundary(2);
                self.out.push_str(&rest[..escape]);
                escape
            };
            rest = &rest[length..];
        }
        self.out.push_str(rest);
    }

    fn add_formula(&mut self, typed: &'a str, display: bool) {
        if self.reader.is_double_quoted(self.cell) && formula::has_lost_backslash(typed) {
            self.failed = true;
            self.reader.lost_backslash::<()>(self.cell.at);
            return;
        }
        match formula::check(typed, display) {
            Ok(tex) => {
                let dollars = if display { "$$" } else { "$" };
                self.out.extend([dollars, &tex, dollars]);
                self.formulas.push((typed, tex));
            }
            Err(fault) => {
                self.refuse(fault.near.as_deref().unwrap_or(typed), &fault.message, &fault.hint)
            }
        }
    }

    /// Reports a problem where the text `near` stands in the file.
    fn refuse(&mut self, near: &str, message: &str, hint: &str) {
        let near = near.trim().lines().next().unwrap_or_default();
        let offset = self.reader.source_from(self.cell.at).find(near).unwrap_or(0);
        self.reader.report(self.cell.at + offset, message, hint);
        self.failed = true;
    }

    /// Makes sure that Markdown sees just the formulas that were checked.
    fn finish(mut self) -> Option<Prose> {
        if self.failed {
            return None;
        }
        let out = std::mem::take(&mut self.out);
        let mut checked = self.formulas.iter().peekable();
        let mut in_html = false;
        let mut stray = None;
        for event in Parser::new_ext(&out, Options::ENABLE_MATH | Options::ENABLE_TABLES) {
            match event {
                Event::InlineMath(tex) | Event::DisplayMath(tex) => {
                    while checked.next_if(|(_, known)| in_html && *known != *tex).is_some() {}
                    if checked.next_if(|(_, known)| *known == *tex).is_none() {
                        stray = Some(checked.peek().map_or("$", |&&(typed, _)| typed));
                        break;
                    }
                }
                // A formula inside raw HTML is shown as text along with it.
                Event::Html(_) | Event::InlineHtml(_) => in_html = true,
                _ => {}
            }
        }
        if stray.is_none() && !in_html {
            stray = checked.next().map(|&(typed, _)| typed);
        }
        let Some(near) = stray else { return Some(Prose(out)) };
        let hint = "put a space around it; in a table, write \\lvert and \\rvert for bars";
        self.refuse(near, "the Markdown around this formula breaks it apart", hint);
        None
    }
}

/// The formula that starts `text`: its TeX, the length it takes up, and whether it is displayed.
fn formula_at(text: &str) -> Option<(&str, usize, bool)> {
    let delimiters =
        [("$$", "$$", true), ("\\[", "\\]", true), ("\\(", "\\)", false), ("$", "$", false)];
    let (open, close, display) =
        delimiters.into_iter().find(|(open, ..)| text.starts_with(open))?;
    let body = &text[open.len()..];
    let mut end = 0;
    while !body.as_bytes().get(end..)?.starts_with(close.as_bytes()) {
        let rest = &body.as_bytes()[end..];
        if rest.starts_with(b"\n\n") || rest.starts_with(open.as_bytes()) {
            return None;
        }
        end += if rest.first() == Some(&b'\\') { 2 } else { 1 };
    }
    let (tex, after) = (&body[..end], &body[end + close.len()..]);
    let is_formula = !tex.trim().is_empty() && (open != "$" || is_not_prices(tex, after));
    if is_formula { Some((tex, open.len() + end + close.len(), display)) } else { None }
}

/// Tells `$x$` and `$ x^2 $` from `$5 and $6` and from `$5-$6`.
fn is_not_prices(between: &str, after: &str) -> bool {
    let is_padded = between.starts_with([' ', '\n']) || between.ends_with(char::is_whitespace);
    if between.starts_with(|c: char| c.is_ascii_digit()) {
        !is_padded && !after.starts_with(|c: char| c.is_ascii_digit())
    } else {
        !is_padded || between.contains(['\\', '^', '_', '=']) || between.trim().len() == 1
    }
}
