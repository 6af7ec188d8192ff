//! Pieces in LaTeX: a fragment for the user's own document, the *package* that it needs, and a
//! whole file that is cropped to a figure or a table.
//!
//! The package holds the very style that pages use, and runs it afresh within each piece. So it
//! defines nothing outside, and cannot disagree with a page.

use super::body::Writer;
use super::characters::with_stand_ins;
use crate::diagnostic::Diagnostic;
use crate::figure;
use crate::render::write::input::{Parsed, Setup};
use crate::render::write::tree::Block;
use crate::render::{Options, Rendered};

/// The width of the text in a plain `article`, in ems.
const ROOM: f32 = 32.0;

/// `level` is that of the highest headings, where 1 is a section.
pub fn fragment(pages: &[Parsed], level: usize, options: &Options) -> Result<Rendered, Diagnostic> {
    let mut writer = Writer::new();
    writer.room = ROOM;
    for page in pages {
        // A page's own first level is its title.
        writer.blocks(&page.at_level(level + 1)?.blocks);
    }
    let body = writer.images.preface(options)? + &with_stand_ins(writer.out.trim_end());
    let text = format!("\\begin{{showwork}}\n{body}\n\\end{{showwork}}\n");
    Ok(Rendered { text, files: writer.images.files(options) })
}

/// The text of `showwork.sty`.
pub fn package(setup: &Setup) -> String {
    let [frame, text, style] =
        ["shell/package.tex", "shell/text.tex", "shell/style.tex"].map(setup.asset);
    format!("{frame}\n\\showwork@style={{%\n{text}{style}\n{}}}\n", figure::LATEX_MACROS)
}

/// The body of a cropped file, unless the piece has headings and so needs ordinary pages.
pub fn cropped(pages: &[Parsed], setup: &Setup) -> Option<Writer> {
    let mut blocks = pages.iter().flat_map(|page| &page.blocks);
    if !blocks
        .all(|block| matches!(block, Block::Picture(_) | Block::Table(_) | Block::Paragraph(_)))
    {
        return None;
    }
    let mut writer = Writer::new();
    writer.out.extend([(setup.asset)("shell/crop.tex"), "\\cropped{%\n"]);
    for page in pages {
        writer.blocks(&page.blocks);
    }
    writer.out.push('}');
    Some(writer)
}
