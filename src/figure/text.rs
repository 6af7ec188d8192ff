//! Fits a label or a title into the room that it has.

use std::borrow::Cow;

use super::font::{ELLIPSIS, Style, ems};
use super::scene::Text;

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
pub fn wrap(text: &str, style: Style, room: f64) -> Vec<Text<'_>> {
    match overrun(text.char_indices(), style, room) {
        None if text.is_empty() => Vec::new(),
        None => vec![Text::new(text, style)],
        Some((end, _)) => {
            let (first, rest) = text.split_at(text[..end].rfind(' ').unwrap_or(end));
            vec![Text::new(first, style), fit(rest.trim_start(), style, room)]
        }
    }
}
