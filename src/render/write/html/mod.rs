//! Standalone HTML, and bare fragments for learning management systems.
//!
//! A page holds its own styles, fonts and script. A *fragment* may have none of these, so it carries
//! its few styles on its tags and leaves its formulas as TeX, for the system's MathJax.

mod answer_box;
mod body;
mod interactive;
mod math;
mod outline;
mod stepper;
mod table;

use serde::Serialize;

use super::input::{Parsed, Setup, links};
use super::tree::Block;
use super::{parse, url};
use crate::diagnostic::Diagnostic;
use crate::exercise::{Document, Paper};
use crate::page::{Page, Words};
use crate::render::Rendered;
use body::{Writer, escaped};

#[derive(Serialize)]
struct NavigationLink {
    relation: &'static str,
    label: String,
    title: String,
    url: String,
}

pub fn document(first: &Page, pages: &[Parsed], setup: &Setup) -> Result<String, Diagnostic> {
    let is_exam = setup.options.document == Document::Exam;
    let mut writer = Writer::new(setup.words, None);
    writer.allows_controls = !is_exam;
    let (mut menu, mut has_contents) = (String::new(), false);
    for (index, Parsed { page, blocks }) in pages.iter().enumerate() {
        writer.start_page();
        let class = if setup.separate_sheets { " class=\"sheet\"" } else { "" };
        writer.out.extend(["<article", class, " id=\"", &outline::page_id(index), "\">\n"]);
        if let Some(head) = &page.running_head {
            writer.out.extend(["<p class=\"running-head\">", &escaped(head), "</p>\n"]);
        }
        let front = blocks.iter().take_while(|block| !starts_section(block)).count();
        writer.blocks(&blocks[..front])?;
        let contents_place = writer.out.len();
        writer.sections.clear();
        writer.blocks(&blocks[front..])?;
        if !setup.separate_sheets && setup.options.part.is_none() {
            let titled = (pages.len() > 1).then_some(page.title.as_str());
            let contents = outline::contents(&writer.sections, setup.words, titled);
            has_contents |= !contents.is_empty();
            menu += &outline::menu_items(index, &page.title, &writer.sections);
            writer.out.insert_str(contents_place, &contents);
        }
        writer.out.push_str("</article>\n");
    }
    let mut context = context(first, &writer, setup);
    outline::add_bar(&mut context, &menu, has_contents, setup);
    let sheets = if setup.separate_sheets || pages.len() == 1 { pages } else { &[] };
    let heads = sheets.iter().map(|sheet| sheet.page.running_head.as_deref().unwrap_or_default());
    context.insert("running_heads", &heads.map(css_string).collect::<Vec<_>>());
    (setup.shell)("shell/page.html", &context)
}

/// What stands between the quotes of a CSS string.
fn css_string(text: &str) -> String {
    let escape = |character: char| match character {
        _ if character.is_alphanumeric() || character == ' ' => character.to_string(),
        _ => format!("\\{:x} ", u32::from(character)),
    };
    text.chars().map(escape).collect()
}

fn starts_section(block: &Block) -> bool {
    match block {
        Block::Heading { level, .. } => *level > 1,
        Block::Group(group) => group.blocks.iter().any(starts_section),
        _ => false,
    }
}

fn context(first: &Page, writer: &Writer, setup: &Setup) -> tera::Context {
    let asset = |is_used: bool, name: &str| if is_used { (setup.asset)(name) } else { "" };
    let metadata: Vec<[String; 2]> =
        first.metadata.iter().map(|(name, value)| [escaped(name), escaped(value)]).collect();
    let links: Vec<NavigationLink> = links(setup.options)
        .map(|(key, link)| NavigationLink {
            relation: key.trim_start_matches("page_"),
            label: escaped(setup.words.get(key)),
            title: escaped(&link.title),
            url: format!("{}.html", url::of_path(&link.path)),
        })
        .collect();
    let mut context = tera::Context::new();
    context.insert("title", &escaped(&first.title));
    context.insert("language", &escaped(setup.words.get("language")));
    context.insert("metadata", &metadata);
    context.insert("links", &links);
    context.insert("links_label", &escaped(setup.words.get("page_links")));
    context.insert("paper", if setup.paper == Paper::Letter { "letter" } else { "A4" });
    context.insert("body", &writer.out);
    context.insert("style", &setup.style("css"));
    context.insert("math_font", asset(writer.has_math, "shell/math-font.css"));
    context.insert("figure_style", asset(true, "shell/figure.css"));
    context.insert("control_style", asset(!writer.scripts.is_empty(), "shell/interactive.css"));
    context.insert("script", &interactive::script(&writer.scripts, setup.asset));
    context
}

/// Bare HTML for Moodle or Canvas. Each figure is a file, whose address starts with `url_prefix`.
pub fn lms_fragment(page: &Page, words: &Words, url_prefix: &str) -> Result<Rendered, Diagnostic> {
    let mut writer = Writer::new(words, Some(url_prefix));
    writer.blocks(&parse::page(page)?)?;
    Ok(Rendered { text: writer.out, files: writer.files })
}
