//! Estimates of the printed width of a line of text, in ems. They choose where lines break and
//! where tables split, so no writer needs them exact.

use super::breaks;
use super::tree::Inline;
use crate::formula::tex::{self, text_width};

/// Splits around the first name such as `{A, B}` that is short enough to keep on one line.
pub fn split_at_short_set(words: &str) -> Option<(&str, &str, &str)> {
    for (start, _) in words.match_indices('{') {
        if let Some(last) = words[start..].bytes().take(32).position(|byte| byte == b'}') {
            let (set, after) = words[start..].split_at(last + 1);
            if set.contains(' ') && text_width(set) <= 6.0 {
                return Some((&words[..start], set, after));
            }
        }
    }
    None
}

/// The width on one line.
pub fn line(content: &[Inline]) -> f32 {
    let widths = content.iter().map(|inline| match inline {
        Inline::Text(words) => text_width(words),
        Inline::Code(code) => 0.6 * code.chars().count() as f32,
        Inline::Math(tex) => tex::width(tex),
        _ => 0.0,
    });
    widths.sum()
}

/// The width of the widest part that does not wrap.
pub fn widest_part(content: &[Inline]) -> f32 {
    let widths = content.iter().map(|inline| match inline {
        Inline::Text(words) | Inline::Code(words) => widest(words.split(' ').map(text_width)),
        Inline::Math(tex) => widest(breaks::smallest_parts(tex).iter().map(|part| part.width)),
        _ => 0.0,
    });
    widest(widths)
}

pub fn widest(widths: impl Iterator<Item = f32>) -> f32 {
    widths.fold(0.0, f32::max)
}
