//! Lines, dots and text at known places: all that a back end has to draw.
//!
//! One unit is about a CSS pixel, and y grows downward.

use std::borrow::Cow;
use std::fmt;

use super::font::{self, Style};

/// Group colours for a white page. The first six are from Okabe and Ito's set, darkened where thin
/// lines need it, and the rest make one for each observation of a step-through.
pub const GROUP_COLORS: [&str; 12] = [
    "0072B2", "D55E00", "008A65", "B8588D", "A87400", "3A94C8", "882255", "6B8E00", "5B3FBF",
    "7A4A21", "5F6B76", "E0245E",
];

const MARGIN: f64 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

pub fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

/// On which side of the line through `a` and `b` a point lies.
fn side_of(a: Point, b: Point, at: Point) -> bool {
    (b.x - a.x) * (at.y - a.y) > (b.y - a.y) * (at.x - a.x)
}

#[derive(Clone, Copy, Debug)]
pub struct Rect {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Rect {
    pub fn spanning(a: Point, b: Point) -> Rect {
        let (left, right) = if a.x < b.x { (a.x, b.x) } else { (b.x, a.x) };
        let (top, bottom) = if a.y < b.y { (a.y, b.y) } else { (b.y, a.y) };
        Rect { left, top, right, bottom }
    }

    /// `at` is at half its height.
    pub fn anchored(anchor: Anchor, at: Point, width: f64, height: f64) -> Rect {
        let left = match anchor {
            Anchor::Start => at.x,
            Anchor::Middle => at.x - width / 2.0,
            Anchor::End => at.x - width,
        };
        Rect { left, top: at.y - height / 2.0, right: left + width, bottom: at.y + height / 2.0 }
    }

    pub fn grown(self, by: f64) -> Rect {
        Rect {
            left: self.left - by,
            top: self.top - by,
            right: self.right + by,
            bottom: self.bottom + by,
        }
    }

    fn union(self, other: Rect) -> Rect {
        Rect {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub fn overlaps(self, other: Rect) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }

    pub fn contains(self, other: Rect) -> bool {
        self.left <= other.left
            && other.right <= self.right
            && self.top <= other.top
            && other.bottom <= self.bottom
    }

    /// Whether the segment from `a` to `b` passes through the rectangle.
    pub fn is_crossed(self, a: Point, b: Point) -> bool {
        let side = |x: f64, y: f64| side_of(a, b, point(x, y));
        self.overlaps(Rect::spanning(a, b))
            && (side(self.left, self.top) != side(self.right, self.bottom)
                || side(self.left, self.bottom) != side(self.right, self.top))
    }
}

/// How a line is drawn. A group is an index into [`GROUP_COLORS`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pen {
    Grid,
    /// Axes, ticks and the leaders of labels.
    Thin,
    Branch(Option<usize>),
    /// Runs along the leaves of a group, so that groups can be told apart without colour.
    Band(usize),
    Cut,
}

impl Pen {
    pub fn width(self) -> f64 {
        match self {
            Pen::Grid | Pen::Thin => 0.7,
            Pen::Cut => 1.2,
            Pen::Branch(None) => 1.4,
            Pen::Branch(Some(_)) => 2.0,
            Pen::Band(_) => 4.0,
        }
    }

    pub fn group(self) -> Option<usize> {
        match self {
            Pen::Branch(group) => group,
            Pen::Band(group) => Some(group),
            Pen::Grid | Pen::Thin | Pen::Cut => None,
        }
    }
}

/// Its square ends reach half the pen's width past `from` and `to`.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    pub from: Point,
    pub to: Point,
    pub pen: Pen,
    /// The merge that the line draws.
    pub merge: Option<usize>,
}

impl Line {
    pub fn is_crossed(&self, a: Point, b: Point) -> bool {
        side_of(a, b, self.from) != side_of(a, b, self.to)
            && side_of(self.from, self.to, a) != side_of(self.from, self.to, b)
    }

    pub fn bounds(&self) -> Rect {
        Rect::spanning(self.from, self.to).grown(self.pen.width() / 2.0)
    }
}

/// Which part of a text stays in place when the real font differs from the estimate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Debug)]
pub struct Text<'a> {
    pub content: Cow<'a, str>,
    pub style: Style,
    pub anchor: Anchor,
    /// The anchor, at half the text's height.
    pub at: Point,
    pub width: f64,
    /// The merge whose height this is.
    pub merge: Option<usize>,
}

impl<'a> Text<'a> {
    pub fn new(content: impl Into<Cow<'a, str>>, style: Style) -> Self {
        let content = content.into();
        let width = font::width(&content, style);
        Text { content, style, anchor: Anchor::Start, at: point(0.0, 0.0), width, merge: None }
    }

    pub fn placed(self, anchor: Anchor, at: Point) -> Self {
        Text { anchor, at, ..self }
    }

    pub fn baseline(&self) -> f64 {
        self.at.y + 0.34 * self.style.size()
    }

    pub fn bounds(&self) -> Rect {
        self.bounds_at(self.anchor, self.at)
    }

    pub fn bounds_at(&self, anchor: Anchor, at: Point) -> Rect {
        Rect::anchored(anchor, at, self.width, self.style.size())
    }
}

#[derive(Debug, Default)]
pub struct Scene<'a> {
    pub width: f64,
    pub height: f64,
    pub lines: Vec<Line>,
    /// One an observation, in order, where they are few enough to label.
    pub dots: Vec<Point>,
    pub dot_radius: f64,
    pub texts: Vec<Text<'a>>,
}

impl<'a> Scene<'a> {
    pub fn line(&mut self, from: Point, to: Point, pen: Pen) {
        self.lines.push(Line { from, to, pen, merge: None });
    }

    /// Whether `area` is free of text and of every line but the grid.
    pub fn is_clear(&self, area: Rect) -> bool {
        let crosses = |line: &Line| {
            line.pen != Pen::Grid
                && area.grown(line.pen.width() / 2.0).is_crossed(line.from, line.to)
        };
        !self.lines.iter().any(crosses) && !self.texts.iter().any(|t| t.bounds().overlaps(area))
    }

    pub fn bounds(&self) -> Rect {
        let origin = Rect::spanning(point(0.0, 0.0), point(0.0, 0.0));
        let lines = self.lines.iter().map(Line::bounds);
        lines.chain(self.texts.iter().map(Text::bounds)).fold(origin, Rect::union)
    }

    /// Sets a title of one or two lines, downward from `at` or, if `rises`, upward from it.
    pub fn title(&mut self, lines: Vec<Text<'a>>, anchor: Anchor, at: Point, rises: bool) {
        let count = lines.len() as f64;
        for (row, line) in lines.into_iter().enumerate() {
            let rows = row as f64 + 0.5 - if rises { count } else { 0.0 };
            let y = at.y + rows * (line.style.size() + 3.0);
            self.texts.push(line.placed(anchor, point(at.x, y)));
        }
    }

    /// Fits the frame around what has been drawn, so that nothing can be clipped.
    pub fn framed(mut self) -> Self {
        let frame = self.bounds().grown(MARGIN);
        let (left, top) = (frame.left.floor(), frame.top.floor());
        let ends = self.lines.iter_mut().flat_map(|line| [&mut line.from, &mut line.to]);
        let anchors = self.texts.iter_mut().map(|text| &mut text.at);
        for at in ends.chain(anchors).chain(&mut self.dots) {
            *at = point(at.x - left, at.y - top);
        }
        self.width = (frame.right - left).ceil();
        self.height = (frame.bottom - top).ceil();
        self
    }
}

/// Prints to one decimal place at most, and never as a negative zero.
pub struct Length(pub f64);

impl fmt::Display for Length {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tenths = (self.0.abs() * 10.0 + 0.5) as u32;
        let sign = if self.0 < 0.0 && tenths > 0 { "-" } else { "" };
        match (tenths / 10, tenths % 10) {
            (whole, 0) => write!(out, "{sign}{whole}"),
            (whole, tenth) => write!(out, "{sign}{whole}.{tenth}"),
        }
    }
}
