//! What is read together stands together, where the page has room.
//!
//! The *aside* of a `beside` group is its last table or figure, or the formula of a lone paragraph.
//! Its *text* is everything else, and is set at the left of the aside as far as it can keep its shape
//! there. On a phone and in Markdown, the blocks follow one another as they were written.

use super::tree::{Block, Drawing, Picture, Table};
use super::{breaks, measure};
use crate::formula::tex;

/// Between the text and its aside. Like every length here, it is in ems.
const GUTTER: f32 = 1.5;
/// A figure's unit of length.
const FIGURE_UNIT: f32 = 0.07;
/// What a line of working is indented by.
const INDENT: f32 = 1.5;
/// What a caption needs, and what lines up the formulas of a list of definitions.
const ROOMY_ASIDE: f32 = 18.0;
const NARROWEST_TEXT: f32 = 15.0;
/// In less room than this, a formula must fit on one line.
const NARROWEST_BROKEN: f32 = 27.0;
/// A page cannot end within the group, so neither side may be long.
const MOST_LINES: f32 = 20.0;
const MOST_ROWS: usize = 13;
/// Fewer lines of working than this stay in one column.
const FEWEST_PAIRED: usize = 4;

pub struct Beside<'t, 'a> {
    /// The start of the text, which needs the whole width.
    pub above: &'t [Block<'a>],
    pub before: &'t [Block<'a>],
    pub aside: &'t Block<'a>,
    pub after: &'t [Block<'a>],
    pub aside_width: f32,
    pub text_width: f32,
}

impl<'t, 'a> Beside<'t, 'a> {
    /// Absent if nothing fits beside the aside in `room`.
    pub fn new(blocks: &'t [Block<'a>], room: f32) -> Option<Self> {
        let is_aside = |block: &Block| matches!(block, Block::Table(_) | Block::Picture(_));
        let at = match blocks {
            [Block::Paragraph(_), Block::Formula(_)] => 1,
            _ => blocks.iter().rposition(is_aside)?,
        };
        let (aside, after) = (&blocks[at], &blocks[at + 1..]);
        let (least, wanted) = match aside {
            Block::Table(table) => (table_width(table, room)?, 0.0),
            Block::Picture(Picture { drawing: Drawing::Single(figure), .. }) => {
                let spare = room - GUTTER - widest_table(blocks, room);
                (figure.width() as f32 * FIGURE_UNIT + 0.1, ROOMY_ASIDE.min(spare - 0.1))
            }
            Block::Formula(formula) => (tex::width(formula) * 0.8, ROOMY_ASIDE),
            _ => return None,
        };
        for start in at.saturating_sub(MOST_LINES as usize)..=at {
            let (above, before) = blocks[..at].split_at(start);
            for aside_width in [least.max(wanted), least] {
                let text_width = room - aside_width - GUTTER;
                let sides = lines(before, text_width).zip(lines(after, text_width));
                let lines = sides.map_or(0.0, |(before, after)| before + after);
                if text_width >= NARROWEST_TEXT && (1.0..=MOST_LINES).contains(&lines) {
                    return Some(Self { above, before, aside, after, aside_width, text_width });
                }
            }
        }
        None
    }
}

/// Whether these are many lines of working, all short enough to stand two to a row.
pub fn is_paired(working: &[Block], room: f32) -> bool {
    let is_short = |block: &Block| matches!(block, Block::Formula(line) if tex::width(line) <= (room - INDENT) / 2.0);
    working.len() >= FEWEST_PAIRED && working.iter().all(is_short)
}

/// Absent for a table that is long, or that `room` would split.
fn table_width(table: &Table, room: f32) -> Option<f32> {
    let [block] = &table.blocks(room)[..] else { return None };
    // No gap follows the last column.
    let width = block.width() - GUTTER;
    (table.rows.len() <= MOST_ROWS && width <= room).then_some(width)
}

fn widest_table(blocks: &[Block], room: f32) -> f32 {
    measure::widest(blocks.iter().filter_map(|block| match block {
        Block::Table(table) => table_width(table, room),
        _ => None,
    }))
}

/// Roughly how many lines some blocks take in `room`, if they fit.
fn lines(blocks: &[Block], room: f32) -> Option<f32> {
    let mut total = 0.0;
    for block in blocks {
        total += match block {
            Block::Heading { content, .. } | Block::Paragraph(content) => {
                (measure::line(content) / room).ceil()
            }
            Block::Formula(line) => formula_lines(line, room - INDENT)?,
            Block::Table(table) => table_width(table, room).map(|_| table.rows.len() as f32)?,
            Block::List { items, .. } => {
                items.iter().map(|item| lines(item, room - INDENT)).sum::<Option<f32>>()?
            }
            Block::Space { lines } => *lines as f32,
            Block::Group(group) => lines(&group.blocks, room)?,
            _ => return None,
        };
    }
    Some(total)
}

fn formula_lines(line: &str, room: f32) -> Option<f32> {
    let rows = (tex::width(line) / room).ceil();
    let widest = measure::widest(breaks::smallest_parts(line).iter().map(|part| part.width));
    let fits = rows <= 1.0 || (room >= NARROWEST_BROKEN && widest <= room * 0.6);
    fits.then_some(if line.contains(r"\frac") { 1.8 * rows } else { rows })
}
