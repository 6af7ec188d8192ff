//! What every format does to a *piece*: a part of a tutorial, for a document of the user's own.

use super::input::Parsed;
use super::tree::{Block, Picture};
use crate::diagnostic::Diagnostic;

const DEEPEST_HEADING: usize = 6;

/// Calls `visit` on every block that holds no others.
fn each_block<'a>(blocks: &mut [Block<'a>], visit: &mut impl FnMut(&mut Block<'a>)) {
    for block in blocks {
        match block {
            Block::Group(group) => each_block(&mut group.blocks, visit),
            Block::Quote(inside) => each_block(inside, visit),
            Block::List { items, .. } => {
                for item in items {
                    each_block(item, visit);
                }
            }
            other => visit(other),
        }
    }
}

impl Parsed<'_> {
    /// The page again, with its highest headings at `top` and the others as far below as they were.
    pub fn at_level(&self, top: usize) -> Result<Self, Diagnostic> {
        let mut moved = Self::new(self.page)?;
        let mut highest = DEEPEST_HEADING;
        each_block(&mut moved.blocks, &mut |block| {
            if let Block::Heading { level, .. } = block {
                highest = highest.min(*level);
            }
        });
        each_block(&mut moved.blocks, &mut |block| {
            if let Block::Heading { level, .. } = block {
                *level = (*level - highest + top).clamp(1, DEEPEST_HEADING);
            }
        });
        Ok(moved)
    }
}

/// The one figure of these pages, as an SVG file.
pub fn only_figure(pages: &[Parsed]) -> Result<String, Diagnostic> {
    let mut figures = Vec::new();
    for page in pages {
        each_block(&mut Parsed::new(page.page)?.blocks, &mut |block| {
            if let Block::Picture(picture) = block {
                figures.push(Picture::svg_file(picture));
            }
        });
    }
    let (found, hint) = match figures.len() {
        1 => return Ok(figures.remove(0)),
        0 => ("none".into(), "write it as .pdf or .tex, or ask for `dendrogram` or `plot`"),
        count => (count.to_string(), "choose one with `--part dendrogram` and `--rule`"),
    };
    let message = format!("an SVG file holds one figure, and this part has {found}");
    Err(Diagnostic::error(message).hint(hint))
}
