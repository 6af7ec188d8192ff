//! A Word file, in the two stages that stand around a run of pandoc.
//!
//! The *tree* is the document in pandoc's JSON, where nobody's text can be taken for markup. Pandoc
//! packs it with its figures, and turns its TeX into Word's own formulas. `finish` then gives the
//! packed file what pandoc leaves out: our styles, the size of the paper, and a running head.

mod body;
#[cfg(feature = "cli")]
mod finish;
mod math;

use serde_json::json;

use super::input::{Parsed, Setup};
use crate::diagnostic::Diagnostic;
use crate::exercise::Paper;
use crate::page::Page;
use crate::render::Rendered;
use body::Writer;
#[cfg(feature = "cli")]
pub use finish::{WORD_STAMP, finish_word};

/// The tree, less the version that pandoc asks for. The files are its figures and `finish`'s parts.
pub fn document(first: &Page, pages: &[Parsed], setup: &Setup) -> Result<Rendered, Diagnostic> {
    let mut writer = Writer::new();
    let mut blocks = Vec::new();
    for (index, page) in pages.iter().enumerate() {
        if index > 0 {
            blocks.push(body::page_break());
        }
        blocks.extend(writer.blocks(&page.blocks));
    }
    let head = first.running_head.as_ref().filter(|_| pages.len() == 1);
    let styles = (setup.asset)("shell/word-styles.xml");
    let mut files = writer.files;
    files.extend([
        ("styles.xml".into(), styles.replace("LANGUAGE", &setup.words.language()).into()),
        ("header.xml".into(), header(head.map_or("", String::as_str)).into()),
        ("section.xml".into(), section(setup.paper).into()),
    ]);
    let text = json!({"meta": {}, "blocks": blocks}).to_string();
    writer.refusal.map_or(Ok(Rendered { text, files }), Err)
}

/// The running head, and the page's number.
fn header(head: &str) -> String {
    let mut text = String::new();
    let head = head.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
    let _ = pulldown_cmark_escape::escape_html_body_text(&mut text, &head);
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<w:hdr xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:p>
<w:pPr><w:pStyle w:val="Header"/></w:pPr><w:r><w:t xml:space="preserve">{text}&#x2003;</w:t></w:r>
<w:fldSimple w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple></w:p></w:hdr>"#
    )
}

/// Lengths are in twentieths of a point, and the text is 9,000 wide on either paper.
fn section(paper: Paper) -> String {
    let (width, height) = if paper == Paper::Letter { (12240, 15840) } else { (11906, 16838) };
    let side = (width - 9000) / 2;
    format!(
        r#"<w:sectPr><w:headerReference w:type="default" r:id="head"/><w:pgSz w:w="{width}" w:h="{height}"/><w:pgMar w:top="1300" w:right="{side}" w:bottom="1200" w:left="{side}" w:header="700" w:footer="700" w:gutter="0"/></w:sectPr>"#
    )
}
