//! Places the names of a plot's dots clear of each other, of the dots and of the axes.
//!
//! The *field* is where names may stand, and a *leader* is a thin line from a dot to a distant name.

use std::cmp::Reverse;

use super::font::{Style, width};
use super::scene::{Anchor, Pen, Point, Rect, Scene, Text, point};
use super::subject::numbered;
use super::text::Stack;
use super::{Size, text};

const LINE_HEIGHT: f64 = 15.0;
/// How far a label may stand from its dot. All but the first need a leader.
const DISTANCES: [f64; 8] = [6.0, 19.0, 33.0, 47.0, 61.0, 75.0, 95.0, 120.0];
/// Where a label may stand, best first.
const DIRECTIONS: [(f64, f64); 16] = [
    (0.0, -1.0),
    (0.7, -0.7),
    (-0.7, -0.7),
    (1.0, 0.0),
    (-1.0, 0.0),
    (0.0, 1.0),
    (0.7, 0.7),
    (-0.7, 0.7),
    (0.38, -0.92),
    (-0.38, -0.92),
    (0.92, -0.38),
    (-0.92, -0.38),
    (0.92, 0.38),
    (-0.92, 0.38),
    (0.38, 0.92),
    (-0.38, 0.92),
];

/// A label wider than this is a word, which reaches far enough to seem to name another dot.
const WIDEST_LETTERS: f64 = 32.0;
/// How far a word keeps from other dots.
const WORD_CLEARANCE: f64 = 14.0;
/// A key with more entries has two columns, even if that shortens them.
const LONGEST_KEY: usize = 20;

type Labels<'a> = Vec<(Point, Stack<'a>)>;

/// Tries the spots near each dot within `field`, then smaller type, then a plainer scheme.
/// If all fail no dot is named, since a name would be taken for that of a bare dot beside it.
pub fn name_dots(
    scene: &mut Scene,
    names: &[String],
    field: Rect,
    size: Size,
    in_line: bool,
) -> bool {
    type Scheme = for<'b> fn(&mut Scene<'b>, Labels<'b>, Rect);
    let plainer: Scheme =
        if in_line { |scene, labels, _| raise_flags(scene, labels) } else { call_out };
    let attempts: [(Scheme, Style); 4] = [
        (place_labels, Style::Label),
        (place_labels, Style::Note),
        (plainer, Style::Label),
        (plainer, Style::Note),
    ];
    let (lines, texts, room) = (scene.lines.len(), scene.texts.len(), size.width() * 0.36);
    for (scheme, style) in attempts {
        if names.iter().any(|name| width(name, style) > room) {
            continue;
        }
        let labels = joint_labels(&scene.dots, names, style, room);
        let due = texts + labels.iter().map(|(_, label)| label.0.len()).sum::<usize>();
        scheme(scene, labels, field);
        if scene.texts.len() == due {
            return true;
        }
        scene.lines.truncate(lines);
        scene.texts.truncate(texts);
    }
    false
}

/// Lists the names by number under all that is drawn, for dots that bear only their numbers.
pub fn draw_key(scene: &mut Scene, names: &[String], size: Size) {
    let entries = Vec::from_iter(names.iter().enumerate().map(|(at, name)| numbered(at, name)));
    let (drawn, half) = (scene.bounds(), size.width() / 2.0);
    let is_narrow = entries.iter().all(|entry| width(entry, Style::Note) <= half - 8.0);
    let columns = if is_narrow || names.len() > LONGEST_KEY { 2 } else { 1 };
    let room = size.width() / columns as f64 - 8.0;
    for (column, entries) in entries.chunks(names.len().div_ceil(columns).max(1)).enumerate() {
        let lines = entries.iter().map(|entry| text::fit(entry.clone(), Style::Note, room));
        let corner = point(drawn.left + half * column as f64, drawn.bottom + 6.0);
        scene.title(lines.collect(), Anchor::Start, corner, false);
    }
}

/// One label for each distinct place. Names that share one stay whole, on as many lines as it takes.
fn joint_labels(dots: &[Point], names: &[String], style: Style, room: f64) -> Labels<'static> {
    let mut labels: Labels = Vec::new();
    let may_share_a_line = !names.iter().any(|name| name.contains(','));
    for (&at, name) in dots.iter().zip(names) {
        let Some((_, Stack(lines))) = labels.iter_mut().find(|(dot, _)| *dot == at) else {
            labels.push((at, Stack(vec![Text::new(name.clone(), style)])));
            continue;
        };
        let last = lines.pop().map(|line| line.content).unwrap_or_default();
        let joint = Text::new(format!("{last}, {name}"), style);
        if may_share_a_line && joint.width <= room {
            lines.push(joint);
        } else {
            let mark = if may_share_a_line { ',' } else { ';' };
            lines
                .extend([format!("{last}{mark}"), name.clone()].map(|line| Text::new(line, style)));
        }
    }
    labels
}

/// Flies each label of a crowded number line from a pole, above whatever stands to its right.
fn raise_flags<'a>(scene: &mut Scene<'a>, mut labels: Labels<'a>) {
    labels.sort_by(|a, b| b.0.x.total_cmp(&a.0.x));
    let mut tops: Vec<Point> = Vec::new();
    for (dot, label) in labels {
        let covered = tops.iter().filter(|top| top.x < dot.x + label.width() + 7.0);
        let floor = covered.map(|top| top.y).fold(-LINE_HEIGHT / 2.0, f64::min);
        let top = floor - label.height() - 2.0;
        tops.push(point(dot.x, top));
        scene.line(dot, point(dot.x, top + 2.0), Pen::Thin);
        let middle = top + label.height() / 2.0;
        label.set(scene, Anchor::Start, point(dot.x + 3.0, middle));
    }
}

/// Sets the labels of the tightest knot of points in a column beside it, then the rest as usual.
fn call_out<'a>(scene: &mut Scene<'a>, labels: Labels<'a>, field: Rect) {
    let Some(&centre) = scene.dots.iter().max_by_key(|&&dot| neighbours(scene, dot)) else {
        return;
    };
    let (mut knot, mut rest): (Vec<_>, Vec<_>) =
        labels.into_iter().partition(|&(dot, _)| are_neighbours(centre, dot));
    knot.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));
    let is_left = centre.x < field.left.midpoint(field.right);
    let (anchor, outward) = if is_left { (Anchor::Start, 1.0) } else { (Anchor::End, -1.0) };
    let height = LINE_HEIGHT * knot.len() as f64;
    let top = (centre.y - height / 2.0).min(field.bottom - height).max(field.top);
    for (row, (dot, label)) in knot.into_iter().enumerate() {
        let at = point(centre.x + outward * 80.0, top + LINE_HEIGHT * (row as f64 + 0.5));
        let (area, end) = (label.bounds_at(anchor, at), point(at.x - outward * 3.0, at.y));
        if is_free(scene, area, field) && !crosses_text(scene, dot, end) {
            scene.line(dot, end, Pen::Thin);
            label.set(scene, anchor, at);
        } else {
            rest.push((dot, label));
        }
    }
    place_labels(scene, rest, field);
}

fn are_neighbours(a: Point, b: Point) -> bool {
    around(a, 24.0).contains(around(b, 0.0))
}

fn neighbours(scene: &Scene, dot: Point) -> usize {
    scene.dots.iter().filter(|&&other| are_neighbours(dot, other)).count()
}

fn is_free(scene: &Scene, area: Rect, field: Rect) -> bool {
    field.contains(area)
        && !scene.dots.iter().any(|&dot| around(dot, scene.dot_radius + 2.0).overlaps(area))
        && scene.is_clear(area.grown(1.0))
}

fn crosses_text(scene: &Scene, from: Point, to: Point) -> bool {
    scene.texts.iter().any(|text| text.bounds().grown(1.0).is_crossed(from, to))
}

fn place_labels<'a>(scene: &mut Scene<'a>, mut labels: Labels<'a>, field: Rect) {
    // Crowded points have the fewest choices, so they choose first.
    labels.sort_by_cached_key(|&(at, _)| Reverse(neighbours(scene, at)));
    for (at, label) in labels {
        place_label(scene, at, label, field);
    }
}

fn around(at: Point, radius: f64) -> Rect {
    Rect::spanning(at, at).grown(radius)
}

/// Sets a label in the nearest clear spot, if there is one.
fn place_label<'a>(scene: &mut Scene<'a>, dot: Point, label: Stack<'a>, field: Rect) {
    for (ring, distance) in DISTANCES.into_iter().enumerate() {
        for (dx, dy) in DIRECTIONS {
            let toward = |distance: f64| point(dot.x + dx * distance, dot.y + dy * distance);
            let anchor = match dx {
                ..0.0 => Anchor::End,
                0.0 => Anchor::Middle,
                _ => Anchor::Start,
            };
            let lift = if dy == 0.0 { 0.0 } else { dy.signum() * label.height() / 2.0 };
            let at = point(toward(distance).x, toward(distance).y + lift);
            let area = label.bounds_at(anchor, at);
            let end = toward(distance - 2.0);
            // A label must be plainly nearer its own dot than any other, unless a leader ties it.
            let clearance = match ring {
                _ if label.width() > WIDEST_LETTERS => WORD_CLEARANCE,
                0 => distance + 1.0,
                _ => 0.0,
            };
            let is_rival = |&other: &Point| other != dot && around(other, clearance).overlaps(area);
            let fits = is_free(scene, area, field)
                && !scene.dots.iter().any(is_rival)
                && (ring == 0 || is_open(scene, dot, end));
            if fits {
                if ring > 0 {
                    scene.line(dot, end, Pen::Thin);
                }
                label.set(scene, anchor, at);
                return;
            }
        }
    }
}

/// Whether a leader from `dot` to `end` would miss all text and other leaders, and all dots that do
/// not touch its own.
fn is_open(scene: &Scene, dot: Point, end: Point) -> bool {
    let own = around(dot, scene.dot_radius);
    let mut dots = scene.dots.iter().map(|&other| around(other, scene.dot_radius));
    !dots.any(|other| !other.overlaps(own) && other.is_crossed(dot, end))
        && !crosses_text(scene, dot, end)
        && !scene.lines.iter().any(|line| line.pen == Pen::Thin && line.is_crossed(dot, end))
}
