//! Fits a label or a title into the room that it has. A *stack* is a label of one or more lines.

use std::borrow::Cow;

use super::font::{ELLIPSIS, Style, ems};
use super::scene::{Anchor, Point, Rect, Scene, Text, point};

pub struct Stack<'a>(pub Vec<Text<'a>>);

impl<'a> Stack<'a> {
    pub fn width(&self) -> f64 {
        self.0.iter().map(|line| line.width).fold(0.0, f64::max)
    }

    pub fn height(&self) -> f64 {
        self.0.iter().map(|line| line.style.size() + LEADING).sum::<f64>() - LEADING
    }

    /// `at` is at half its height.
    pub fn bounds_at(&self, anchor: Anchor, at: Point) -> Rect {
        Rect::anchored(anchor, at, self.width(), self.height())
    }

    pub fn set(self, scene: &mut Scene<'a>, anchor: Anchor, at: Point) {
        let mut top = at.y - self.height() / 2.0;
        for line in self.0 {
            let size = line.style.size();
            scene.texts.push(line.placed(anchor, point(at.x, top + size / 2.0)));
            top += size + LEADING;
        }
    }
}

/// Between the lines of a stack.
const LEADING: f64 = 1.0;

/// The first of `letters` that would overrun `room`.
fn overrun(
    mut letters: impl Iterator<Item = (usize, char)>,
    style: Style,
    room: f64,
) -> Option<(usize, char)> {
    let mut left = room / style.em();
    letters.find(|&(_, letter)| {
        left -= ems(letter);
        left < 0.0
    })
}

/// Shortens in the middle if need be, since long names often differ only at one end.
pub fn fit<'a>(content: impl Into<Cow<'a, str>>, style: Style, room: f64) -> Text<'a> {
    let whole = Text::new(content, style);
    if whole.width <= room {
        return whole;
    }
    let (text, room) = (&whole.content, room - ems(ELLIPSIS) * style.em());
    let head = overrun(text.char_indices(), style, 0.65 * room).map_or(0, |(at, _)| at);
    let tail = overrun(text.char_indices().rev(), style, 0.35 * room)
        .map_or(text.len(), |(at, letter)| at + letter.len_utf8());
    // An accent whose letter was dropped goes with it.
    let tail = text[tail..].trim_start_matches(|letter| letter == ' ' || ems(letter) == 0.0);
    Text::new(format!("{}{ELLIPSIS}{tail}", text[..head].trim_end()), style)
}

/// At most two lines, broken at a space where there is one.
pub fn wrap(text: &str, style: Style, room: f64) -> Vec<Text<'static>> {
    let (first, rest) = broken(text, style, room);
    let lines = [first, rest].into_iter().filter(|line| !line.is_empty());
    lines.map(|line| fit(line.to_owned(), style, room)).collect()
}

/// Whether `wrap` would keep every letter.
pub fn wraps_whole(text: &str, style: Style, room: f64) -> bool {
    overrun(broken(text, style, room).1.char_indices(), style, room).is_none()
}

/// What stands on the first line, and the rest.
fn broken(text: &str, style: Style, room: f64) -> (&str, &str) {
    let Some((end, letter)) = overrun(text.char_indices(), style, room) else { return (text, "") };
    let space = text[..end + letter.len_utf8()].rfind(' ');
    let (first, rest) = text.split_at(space.unwrap_or(end));
    (first, rest.trim_start())
}
