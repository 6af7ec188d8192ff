//! A narrative and its exhibits to a tree of blocks.
//!
//! A *mark* is a line `::: name title` that opens a group, or `:::` that closes one. Markdown has no
//! such thing, so the narrative is cut at its marks and the stretches between them are read as
//! Markdown. Marks are found in the source, so that no escaped text can become one.

mod reader;

use std::mem::{swap, take};

use pulldown_cmark::{BrokenLink, Parser};

use super::tree::{Block, Group, GroupKind};
use crate::diagnostic::Diagnostic;
use crate::page::Page;
use reader::{EXTENSIONS, Reader};
pub use reader::{inlines, matrix_table};

pub fn page(page: &Page) -> Result<Vec<Block<'_>>, Diagnostic> {
    // A reference link may be defined in another stretch.
    let whole = Parser::new(if page.narrative.contains("]:") { &page.narrative } else { "" });
    let define = |link: BrokenLink| {
        let definition = whole.reference_definitions().get(&link.reference)?;
        Some((definition.dest.to_string().into(), "".into()))
    };
    let mut blocks = Vec::new();
    // While a group is open, it holds the blocks that came before it.
    let mut open = Vec::new();
    let mut heading_level = 1;
    for (markdown, mark) in cut_at_marks(&page.narrative) {
        let events = Parser::new_with_broken_link_callback(markdown, EXTENSIONS, Some(define));
        let mut reader = Reader::new(events, Some(&page.exhibits));
        reader.heading_level = heading_level;
        reader.blocks(&mut blocks, 0)?;
        heading_level = reader.heading_level;
        if mark.is_empty() {
            close(open.pop(), &mut blocks);
        } else {
            let (name, title) = mark.split_once(' ').unwrap_or((mark, ""));
            let (kind, title) = (GroupKind::named(name), inlines(title.trim_ascii()));
            open.push(Group { kind, name, title, blocks: take(&mut blocks) });
        }
    }
    while !open.is_empty() {
        close(open.pop(), &mut blocks);
    }
    Ok(blocks)
}

fn close<'a>(group: Option<Group<'a>>, blocks: &mut Vec<Block<'a>>) {
    if let Some(mut group) = group {
        swap(&mut group.blocks, blocks);
        blocks.push(Block::Group(group));
    }
}

/// Each stretch of Markdown, with the mark after it less its colons. The end counts as `:::`.
fn cut_at_marks(narrative: &str) -> Vec<(&str, &str)> {
    let mut stretches = Vec::new();
    let (mut start, mut end) = (0, 0);
    let mut code_fence = None;
    for line in narrative.split_inclusive('\n') {
        if let Some(fence) = code_fence {
            if line.trim_ascii_start().starts_with(fence) {
                code_fence = None;
            }
        } else if line.starts_with("```") || line.starts_with("~~~") {
            code_fence = line.split(|character| !matches!(character, '`' | '~')).next();
        } else if let Some(mark) = line.strip_prefix(":::") {
            stretches.push((&narrative[start..end], mark.trim_ascii()));
            start = end + line.len();
        }
        end += line.len();
    }
    stretches.push((&narrative[start..], ""));
    stretches
}
