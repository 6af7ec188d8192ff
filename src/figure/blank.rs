//! Figures for a student to fill in: the lower triangle of a matrix, and the axis of a tree.

use super::font::{self, Style};
use super::scene::{Anchor, Pen, Scene, Text, point};
use super::subject::{Dendrogram, Size, numbered};
use super::{dendrogram, text};

/// A cell takes a number in handwriting.
const CELL_WIDTH: f64 = 62.0;
const CELL_HEIGHT: f64 = 23.0;
const AXIS_LENGTH: f64 = 170.0;

/// An empty label leaves a line to write one on.
pub fn grid(labels: &[String]) -> Scene<'_> {
    let count = labels.len() - 1;
    let width = CELL_WIDTH.min(1.4 * Size::Full.width() / labels.len() as f64);
    let corner = |row: usize, column: usize| point(column as f64 * width, row as f64 * CELL_HEIGHT);
    let mut scene = Scene::default();
    for at in 0..=count {
        scene.line(corner(at, 0), corner(at, count.min(at + 1)), Pen::Thin);
        scene.line(corner(at.saturating_sub(1), at), corner(count, at), Pen::Thin);
    }
    // Headings that would be shortened over a column go by their numbers.
    let is_numbered = labels.iter().any(|label| font::width(label, Style::Label) > width - 4.0);
    for at in 0..count {
        let (row, column) = match is_numbered {
            true => (numbered(at + 1, &labels[at + 1]), (at + 1).to_string()),
            false => (labels[at + 1].clone(), labels[at].clone()),
        };
        let (beside, below) = (corner(at, 0), corner(count, at));
        let name = text::fit(row, Style::Label, 2.0 * CELL_WIDTH);
        scene.texts.push(name.placed(Anchor::End, point(-6.0, beside.y + CELL_HEIGHT / 2.0)));
        let name = Text::new(column, Style::Label);
        scene.texts.push(name.placed(Anchor::Middle, point(below.x + width / 2.0, below.y + 11.0)));
        if labels[at].is_empty() {
            let (level, foot) = (beside.y + CELL_HEIGHT - 2.0, below.y + CELL_HEIGHT);
            scene.line(point(-width - 8.0, level), point(-8.0, level), Pen::Grid);
            scene.line(point(below.x + 4.0, foot), point(below.x + width - 4.0, foot), Pen::Grid);
        }
    }
    if is_numbered {
        let first = text::fit(numbered(0, &labels[0]), Style::Label, 2.0 * CELL_WIDTH);
        scene.texts.push(first.placed(Anchor::End, point(-6.0, -CELL_HEIGHT / 2.0)));
    }
    scene.framed()
}

/// The axis that `tree` would have, with faint lines across and room below for its labels.
pub fn axis(tree: &Dendrogram) -> Scene<'_> {
    let scale = dendrogram::scale(tree, AXIS_LENGTH, 15.0);
    let width = Size::Full.width() - 34.0;
    let mut scene = Scene::default();
    for (_, level) in scale.ticks() {
        scene.line(point(0.0, -level), point(width, -level), Pen::Grid);
    }
    scale.draw_upright(&mut scene);
    scene.line(point(0.0, CELL_HEIGHT), point(width, CELL_HEIGHT), Pen::Grid);
    let title = text::wrap(&tree.axis_title, Style::Label, width);
    let left = scene.bounds().left;
    scene.title(title, Anchor::Start, point(left, -AXIS_LENGTH - 9.0), true);
    scene.framed()
}
