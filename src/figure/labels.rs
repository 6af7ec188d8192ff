//! Places the names of a plot's dots clear of each other, of the dots and of the axes.
//!
//! The *field* is where names may stand, and a *leader* is a thin line from a dot to a distant name.

use std::borrow::Cow;
use std::cmp::Reverse;

use super::font::Style;
use super::scene::{Anchor, Pen, Point, Rect, Scene, Text, point};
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

/// Tries the spots near each dot within `field`, then smaller type, then a plainer scheme.
/// If all fail no dot is named, since a name would be taken for that of a bare dot beside it.
pub fn name_dots<'a>(
    scene: &mut Scene<'a>,
    names: &'a [String],
    field: Rect,
    size: Size,
    in_line: bool,
) {
    type Scheme = for<'b> fn(&mut Scene<'b>, Vec<(Point, Text<'b>)>, Rect);
    let plainer: Scheme =
        if in_line { |scene, labels, _| raise_flags(scene, labels) } else { call_out };
    let attempts: [(Scheme, Style); 4] = [
        (place_labels, Style::Label),
        (place_labels, Style::Note),
        (plainer, Style::Label),
        (plainer, Style::Note),
    ];
    let (lines, texts) = (scene.lines.len(), scene.texts.len());
    for (scheme, style) in attempts {
        let labels = joint_labels(scene.dots.iter().copied().zip(names), style, size);
        let due = texts + labels.len();
        scheme(scene, labels, field);
        if scene.texts.len() == due {
            return;
        }
        scene.lines.truncate(lines);
        scene.texts.truncate(texts);
    }
}

/// One label for each distinct place.
fn joint_labels<'a>(
    points: impl Iterator<Item = (Point, &'a String)>,
    style: Style,
    size: Size,
) -> Vec<(Point, Text<'a>)> {
    let mut named: Vec<(Point, Cow<str>)> = Vec::new();
    for (at, label) in points {
        match named.iter_mut().find(|(dot, _)| *dot == at) {
            Some((_, joint)) => joint.to_mut().extend([", ", label]),
            None => named.push((at, label.into())),
        }
    }
    let room = size.width() * 0.36;
    named.into_iter().map(|(at, label)| (at, text::fit(label, style, room))).collect()
}

/// Flies each label of a crowded number line from a pole, above whatever stands to its right.
fn raise_flags<'a>(scene: &mut Scene<'a>, mut labels: Vec<(Point, Text<'a>)>) {
    labels.sort_by(|a, b| b.0.x.total_cmp(&a.0.x));
    let mut tops: Vec<Point> = Vec::new();
    for (dot, label) in labels {
        let covered = tops.iter().filter(|top| top.x < dot.x + label.width + 7.0);
        let y = covered.map(|top| top.y).fold(0.0, f64::min) - LINE_HEIGHT;
        tops.push(point(dot.x, y));
        scene.line(dot, point(dot.x, y - 4.0), Pen::Thin);
        scene.texts.push(label.placed(Anchor::Start, point(dot.x + 3.0, y)));
    }
}

/// Sets the labels of the tightest knot of points in a column beside it, then the rest as usual.
fn call_out<'a>(scene: &mut Scene<'a>, labels: Vec<(Point, Text<'a>)>, field: Rect) {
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
            scene.texts.push(label.placed(anchor, at));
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

fn place_labels<'a>(scene: &mut Scene<'a>, mut labels: Vec<(Point, Text<'a>)>, field: Rect) {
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
fn place_label<'a>(scene: &mut Scene<'a>, dot: Point, label: Text<'a>, field: Rect) {
    for (ring, distance) in DISTANCES.into_iter().enumerate() {
        for (dx, dy) in DIRECTIONS {
            let toward = |distance: f64| point(dot.x + dx * distance, dot.y + dy * distance);
            let anchor = match dx {
                ..0.0 => Anchor::End,
                0.0 => Anchor::Middle,
                _ => Anchor::Start,
            };
            let lift = if dy == 0.0 { 0.0 } else { dy.signum() * label.style.size() / 2.0 };
            let at = point(toward(distance).x, toward(distance).y + lift);
            let area = label.bounds_at(anchor, at);
            let end = toward(distance - 2.0);
            // Without a leader, a label must be nearer its own dot than any other.
            let is_rival =
                |&other: &Point| other != dot && around(other, distance + 1.0).overlaps(area);
            let fits = is_free(scene, area, field)
                && if ring == 0 {
                    !scene.dots.iter().any(is_rival)
                } else {
                    is_open(scene, dot, end)
                };
            if fits {
                if ring > 0 {
                    scene.line(dot, end, Pen::Thin);
                }
                scene.texts.push(label.placed(anchor, at));
                return;
            }
        }
    }
}

/// Whether a leader from `dot` to `end` would miss all text, and all dots that do not touch its own.
fn is_open(scene: &Scene, dot: Point, end: Point) -> bool {
    let own = around(dot, scene.dot_radius);
    let mut dots = scene.dots.iter().map(|&other| around(other, scene.dot_radius));
    !dots.any(|other| !other.overlaps(own) && other.is_crossed(dot, end))
        && !crosses_text(scene, dot, end)
}
