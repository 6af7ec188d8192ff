//! Lays out a dendrogram: upright while its labels fit side by side, else on its side.
//!
//! A merge is drawn as a *fork*: two *legs*, a *bar* between them, and the *stem* that leaves it. The
//! *pitch* is the distance between leaves, and a *level* is a distance along the axis of heights.

use std::borrow::Cow;

use super::font::{MINUS, Style, width};
use super::outline::{Fork, Node, Outline};
use super::scale::{Range, Scale, Spacing};
use super::scene::{Anchor, GROUP_COLORS, Line, Pen, Point, Rect, Scene, Text, point};
use super::subject::numbered;
use super::text::Stack;
use super::{Cut, Dendrogram, Size, text};

/// Leaves reach this far past the start of the axis, so that a merge at zero still shows its legs.
const FOOT: f64 = 5.0;
/// Past this, an upright tree has no room between its legs for heights.
const MOST_UPRIGHT_LEAVES: usize = 8;
/// Labels of two lines need this pitch, at which more leaves would not fit on a page.
const WRAPPED_PITCH: f64 = 31.0;
const MOST_WRAPPED_LEAVES: usize = 20;

/// Places things by their position in the row of leaves and their level along the axis.
struct Layout {
    upright: bool,
    pitch: f64,
    leaves: f64,
    scale: Scale,
}

impl Layout {
    fn new(tree: &Dendrogram, size: Size, labels: &[Stack]) -> Layout {
        let leaves = labels.len();
        let widest_label = labels.iter().map(Stack::width).fold(0.0, f64::max);
        let is_wrapped = labels.iter().any(|label| label.0.len() > 1);
        let (count, full) = (leaves.max(1) as f64, size == Size::Full);
        let share = (size.width() - 34.0) / count;
        let upright = leaves <= MOST_UPRIGHT_LEAVES && widest_label + 4.0 <= share && !is_wrapped;
        let (pitch, length, tick_gap) = match (upright, full) {
            (true, true) => (share.min(widest_label.max(28.0) + 12.0), 76.0 + 10.0 * count, 18.0),
            // With no heights to print, four trees fit on a line.
            (true, false) if tree.merges.iter().all(|merge| merge.text.is_none()) => {
                (share.min(widest_label.max(10.0) + 8.0), 110.0, 18.0)
            }
            (true, false) => (share, 120.0, 18.0),
            (false, true) => (if leaves > 24 { 16.0 } else { 21.0 }, 340.0 - widest_label, 36.0),
            (false, false) => (15.0, (172.0 - widest_label).max(120.0), 24.0),
        };
        let pitch = if is_wrapped { WRAPPED_PITCH } else { pitch };
        Layout { upright, pitch, leaves: count, scale: scale(tree, length, tick_gap) }
    }

    fn at(&self, position: f64, level: f64) -> Point {
        if self.upright {
            point((position + 0.5) * self.pitch + 4.0, -level)
        } else {
            point(level, (position + 0.5 - self.leaves) * self.pitch - 4.0)
        }
    }

    fn level(&self, node: Node) -> f64 {
        node.height.map_or(-FOOT, |height| self.scale.place(height))
    }

    /// Where a fork's height may stand, best first: by its stem, between its legs, by a corner.
    fn spots(&self, fork: &Fork) -> [(Anchor, Point); 8] {
        use Anchor::{End, Middle, Start};
        let level = self.level(fork.node);
        let stem = self.at(fork.node.position, level);
        let [first, last] = fork.children.map(|child| self.at(child.position, level));
        let spots = if self.upright {
            [
                (Middle, stem, 0.0, -8.5),
                (Start, stem, 3.5, -8.5),
                (End, stem, -3.5, -8.5),
                (Middle, stem, 0.0, 8.5),
                (End, last, -3.5, 8.5),
                (Start, first, 3.5, 8.5),
                (Start, last, 4.0, 0.0),
                (End, first, -4.0, 0.0),
            ]
        } else {
            [
                (Start, stem, 4.0, 0.0),
                (Start, stem, 4.0, -8.0),
                (Start, stem, 4.0, 8.0),
                (End, stem, -4.0, 0.0),
                (End, first, -4.0, 8.0),
                (End, last, -4.0, -8.0),
                (Start, first, 4.0, 0.0),
                (Start, last, 4.0, 0.0),
            ]
        };
        spots.map(|(anchor, at, dx, dy)| (anchor, point(at.x + dx, at.y + dy)))
    }
}

/// From the leaves to the root, between round numbers.
pub fn scale(tree: &Dendrogram, length: f64, tick_gap: f64) -> Scale {
    let heights = || {
        let line = tree.cut.as_ref().and_then(|cut| cut.line);
        let lines = tree.cut_lines.iter().map(|(height, _)| *height).chain(line);
        tree.merges.iter().map(|merge| merge.height).chain(lines).chain(tree.reach)
    };
    let mut range = Range::of(heights());
    if !tree.similarity {
        range = Range::of([0.0, range.low, range.high]);
        range.high = range.low + range.extent();
    } else if (0.2..=1.0).contains(&range.high) && range.low < 0.9 {
        // Such similarities are correlations or shares, where 1 means alike.
        range.high = 1.0;
    } else {
        range.high += range.extent() / 10.0;
    }
    let spacing = Spacing::at_least(range.extent() * tick_gap / length);
    let (low, high) = (spacing.floor(range.low), spacing.ceil(range.high));
    let (start, end) = if tree.similarity { (high, low) } else { (low, high) };
    Scale { start, end, length, spacing }
}

fn color(group: usize) -> usize {
    group.saturating_sub(1) % GROUP_COLORS.len()
}

/// Each leaf's label: whole on one line, or else in smaller type, on two lines if there is room.
fn leaf_labels<'a>(tree: &Dendrogram, outline: &Outline<'a>, size: Size) -> Vec<Stack<'a>> {
    let room = if size == Size::Full { 165.0 } else { 125.0 };
    let is_roomy = outline.leaves.iter().all(|(label, _)| width(label, Style::Label) <= room);
    let style = if is_roomy { Style::Label } else { Style::Note };
    let may_wrap = outline.leaves.len() <= MOST_WRAPPED_LEAVES;
    let mut stacks = Vec::new();
    for (label, leaf) in &outline.leaves {
        let observation = tree.observations.get(leaf.id).unwrap_or(&leaf.id);
        let numbered = || numbered(*observation, label);
        stacks.push(Stack(match may_wrap {
            _ if width(label, style) <= room => vec![Text::new(label.clone(), style)],
            true if text::wraps_whole(label, style, room) => text::wrap(label, style, room),
            true => text::wrap(&numbered(), style, room),
            false => vec![text::fit(numbered(), style, room)],
        }));
    }
    stacks
}

pub fn scene(tree: &Dendrogram, size: Size) -> Scene<'_> {
    scene_and_scale(tree, size).0
}

/// The scene's first line is the axis of that scale.
pub fn scene_and_scale(tree: &Dendrogram, size: Size) -> (Scene<'_>, Scale) {
    let outline = Outline::new(tree);
    let labels = leaf_labels(tree, &outline, size);
    let layout = Layout::new(tree, size, &labels);

    let mut scene = Scene::default();
    if layout.upright {
        layout.scale.draw_upright(&mut scene);
    } else {
        layout.scale.draw_level(&mut scene);
    }
    draw_branches(&mut scene, &layout, &outline);
    if let Some(cut) = &tree.cut {
        draw_cut(&mut scene, &layout, &outline, cut);
    }
    let gap = FOOT + if tree.cut.is_some() { 12.0 } else { 5.0 };
    let (anchor, gap) =
        if layout.upright { (Anchor::Middle, gap + 6.0) } else { (Anchor::End, gap) };
    for (position, label) in labels.into_iter().enumerate() {
        label.set(&mut scene, anchor, layout.at(position as f64, -gap));
    }
    draw_cut_lines(&mut scene, &layout, &tree.cut_lines);
    draw_heights(&mut scene, &layout, &outline, tree, size);
    draw_titles(&mut scene, &layout, tree, size);
    (scene.framed(), layout.scale)
}

fn draw_branches(scene: &mut Scene, layout: &Layout, outline: &Outline) {
    for fork in &outline.forks {
        let (level, merge) = (layout.level(fork.node), Some(fork.merge));
        let pen = Pen::Branch(fork.node.group.map(color));
        let [first, last] = fork.children.map(|child| Line {
            from: layout.at(child.position, layout.level(child)),
            to: layout.at(child.position, level),
            pen,
            merge,
        });
        let bar = Line { from: first.to, to: last.to, pen, merge };
        scene.lines.extend([first, bar, Line { from: last.to, to: last.from, ..last }]);
    }
}

fn draw_cut(scene: &mut Scene, layout: &Layout, outline: &Outline, cut: &Cut) {
    let overhang = (0.5 - 5.0 / layout.pitch).min(0.3);
    for run in outline.leaves.chunk_by(|a, b| a.1.group == b.1.group) {
        if let (Some((_, first)), Some((_, last))) = (run.first(), run.last())
            && let Some(group) = first.group
        {
            let [from, to] = [first.position - overhang, last.position + overhang]
                .map(|position| layout.at(position, -FOOT - 5.0));
            scene.line(from, to, Pen::Band(color(group)));
        }
    }
    if let Some(level) = cut.line.map(|line| layout.scale.place(line)) {
        scene.line(layout.at(-0.5, level), layout.at(layout.leaves - 0.5, level), Pen::Cut);
    }
}

/// Names each line at its end, farther out where another name is in the way.
fn draw_cut_lines<'a>(scene: &mut Scene<'a>, layout: &Layout, lines: &'a [(f64, String)]) {
    for (height, name) in lines {
        let level = layout.scale.place(*height);
        let [first, last] = [-0.5, layout.leaves - 0.5].map(|position| layout.at(position, level));
        scene.line(first, last, Pen::Cut);
        let text = Text::new(name.as_str(), Style::Note);
        let (anchor, mut at, outward) = match layout.upright {
            true => (Anchor::Start, point(last.x + 5.0, last.y), point(6.0, 0.0)),
            false => (Anchor::Middle, point(first.x, first.y - 9.0), point(0.0, -6.0)),
        };
        while !scene.is_clear(text.bounds_at(anchor, at).grown(1.0)) {
            at = point(at.x + outward.x, at.y + outward.y);
        }
        scene.texts.push(text.placed(anchor, at));
    }
}

/// Prints each height that has a clear spot. The table of merges has them all.
fn draw_heights<'a>(
    scene: &mut Scene<'a>,
    layout: &Layout,
    outline: &Outline,
    tree: &'a Dendrogram,
    size: Size,
) {
    let (length, overhang) = (layout.scale.length, size.width() / 7.0);
    let field = if layout.upright {
        let corner = layout.at(layout.leaves - 0.5, length + 16.0);
        Rect::spanning(point(1.0, FOOT), point(corner.x + 12.0, corner.y))
    } else {
        Rect::spanning(point(-FOOT, 0.0), layout.at(-0.5, length + overhang))
    };
    for fork in &outline.forks {
        let Some(height) = &tree.merges[fork.merge].text else { continue };
        let signed: Cow<str> =
            height.strip_prefix('-').map_or(height.into(), |rest| format!("{MINUS}{rest}").into());
        let text = Text { merge: Some(fork.merge), ..Text::new(signed, Style::Note) };
        let clear = layout.spots(fork).into_iter().find(|&(anchor, at)| {
            let area = text.bounds_at(anchor, at);
            field.contains(area) && scene.is_clear(area.grown(1.0))
        });
        scene.texts.extend(clear.map(|(anchor, at)| text.placed(anchor, at)));
    }
}

fn draw_titles<'a>(scene: &mut Scene<'a>, layout: &Layout, tree: &'a Dendrogram, size: Size) {
    let drawn = scene.bounds();
    let middle = (drawn.left + drawn.right) / 2.0;
    let room = size.width();
    let style = if size == Size::Full { Style::Label } else { Style::Note };
    let title = text::wrap(&tree.axis_title, style, room);
    if layout.upright {
        // The same gap whether or not the root's height needs it, so that neighbours line up.
        let gap = if tree.merges.iter().any(|merge| merge.text.is_some()) { 17.0 } else { 9.0 };
        scene.title(title, Anchor::Start, point(drawn.left, -layout.scale.length - gap), true);
    } else {
        let half = title.iter().map(|line| line.width / 2.0).fold(0.0, f64::max);
        let x = (layout.scale.length / 2.0).min((drawn.right - half).max(middle));
        scene.title(title, Anchor::Middle, point(x, drawn.bottom + 3.0), false);
    }
    if let Some(cut) = tree.cut.as_ref().filter(|cut| !cut.text.is_empty()) {
        let sample = if cut.line.is_some() { 30.0 } else { 0.0 };
        let legend = text::wrap(&cut.text, Style::Note, room - sample);
        let width = legend.iter().map(|line| line.width).fold(0.0, f64::max);
        let (left, top) = (middle - (width + sample) / 2.0, scene.bounds().bottom + 7.0);
        if cut.line.is_some() {
            scene.line(point(left, top + 7.0), point(left + 23.0, top + 7.0), Pen::Cut);
        }
        scene.title(legend, Anchor::Start, point(left + sample, top), false);
    }
    if let Some(heading) = &tree.heading {
        let at = point(middle, scene.bounds().top - 4.0);
        scene.title(text::wrap(heading, Style::Heading, room), Anchor::Middle, at, true);
    }
}
