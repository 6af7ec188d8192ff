//! Markdown for each *host*: the site or program that will show it, such as GitHub or pandoc. Hosts
//! differ in how they mark a formula, what they take for markup, and whether they read front matter.

mod body;
mod text;

use std::fmt::Write;

use super::input::{Parsed, Setup, links};
use super::tree::{Block, Inline};
use super::url;
use crate::diagnostic::Diagnostic;
use crate::page::Page;
use crate::render::{Format, Host, Link, Rendered};
use body::Writer;

pub fn document(first: &Page, pages: &[Parsed], setup: &Setup) -> Result<Rendered, Diagnostic> {
    let options = setup.options;
    let is_fragment = options.part.is_some();
    let has_front_matter =
        !is_fragment && matches!(options.host, Host::Pandoc | Host::Hugo | Host::Jekyll);
    let mut writer = Writer::new(options);
    if has_front_matter {
        front_matter(&mut writer.out, first, options.host);
    }
    for (index, Parsed { blocks, .. }) in pages.iter().enumerate() {
        // A host that reads front matter sets the title itself.
        let has_title = matches!(blocks.first(), Some(Block::Heading { level: 1, .. }));
        let skips_title = has_title && index == 0 && has_front_matter;
        writer.page_number = if pages.len() > 1 { Some(index + 1) } else { None };
        writer.blocks(if skips_title { &blocks[1..] } else { blocks });
    }
    if !is_fragment {
        writer.blocks(&navigation(setup));
    }
    let Writer { mut out, files, refusal, .. } = writer;
    out.truncate(out.trim_ascii_end().len());
    out.push('\n');
    refusal.map_or(Ok(Rendered { text: out, files }), Err)
}

fn front_matter(out: &mut String, page: &Page, host: Host) {
    out.push_str("---\n");
    let metadata = page.metadata.iter().map(|(key, value)| (*key, value));
    for (key, value) in [("title", &page.title)].into_iter().chain(metadata) {
        let is_line_break = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
        let mut value = value.replace(is_line_break, " ");
        // Pandoc alone reads these values as Markdown.
        if host == Host::Pandoc {
            let place = text::Place { starts_line: true, in_heading: false };
            let plain = std::mem::take(&mut value);
            text::text(&mut value, &plain, host, place);
        } else {
            // The theme prints them where MathJax looks. A word joiner hides its delimiters.
            value = value.replace('\\', "\\\u{2060}").replace("$$", "$\u{2060}$");
        }
        // A JSON string is a YAML string.
        let _ = writeln!(out, "{key}: {}", serde_json::Value::String(value));
    }
    out.push_str("---\n\n");
}

fn navigation<'a>(setup: &Setup<'a>) -> Vec<Block<'a>> {
    let mut line = Vec::new();
    for (relation, Link { title, path }) in links(setup.options) {
        let separator = if line.is_empty() { "" } else { " · " };
        line.extend([
            Inline::Text(format!("{separator}{}: ", setup.words.get(relation)).into()),
            Inline::OpenLink(url::of_page(path, Format::Markdown, setup.options.host)),
            Inline::Text(title.replace(char::is_control, " ").into()),
            Inline::CloseLink,
        ]);
    }
    if line.is_empty() { Vec::new() } else { vec![Block::Divider, Block::Paragraph(line)] }
}
