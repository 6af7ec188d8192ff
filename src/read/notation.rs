//! The ways in which a table's cell may spell a number, brought to the one way of `exact`.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    /// In YAML, where commas and spaces part one number from the next.
    Typed,
    DecimalPoint,
    DecimalComma,
}

impl Notation {
    /// The text with a point as its decimal mark, no separators of thousands, and truth as 1 or 0.
    pub fn plain(self, text: &str) -> Cow<'_, str> {
        let is_plain = |byte: u8| byte.is_ascii_digit() || byte == b'-' || byte == b'.';
        if self == Self::Typed || self == Self::DecimalPoint && text.bytes().all(is_plain) {
            return text.into();
        }
        if let Some(truth) = truth_value(text) {
            return if truth { "1" } else { "0" }.into();
        }
        let other_mark = if self == Self::DecimalComma { '.' } else { ',' };
        let separators = [other_mark, ' ', '\u{a0}', '\u{202f}', '\'', '’'];
        let mut text = Cow::from(text);
        // East Asian keyboards type digits and signs at full width.
        if text.chars().all(|c| c.is_ascii() || ('！'..='～').contains(&c)) && !text.is_ascii() {
            text = text.nfkc().collect::<String>().into();
        }
        if let Some(separator) = separators.into_iter().find(|&mark| is_grouped(&text, mark)) {
            text = text.replace(separator, "").into();
        }
        if self == Self::DecimalComma && text.contains(',') {
            text = text.replace(',', ".").into();
        }
        text
    }
}

pub fn truth_value(text: &str) -> Option<bool> {
    let words = [("true", true), ("false", false), ("yes", true), ("no", false)];
    words.into_iter().find(|(word, _)| word.eq_ignore_ascii_case(text)).map(|(_, truth)| truth)
}

/// Whether `mark` stands in a numeral just where it would separate thousands, as in `1,234.5`.
pub fn is_grouped(text: &str, mark: char) -> bool {
    let unsigned = text.trim_start_matches(['-', '−', '+']);
    let is_decimal_mark = |c: char| c != mark && matches!(c, '.' | ',');
    let (whole, fraction) = unsigned.split_once(is_decimal_mark).unwrap_or((unsigned, ""));
    let Some((first, rest)) = whole.split_once(mark) else { return false };
    let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && is_digits(first)
        && rest.split(mark).all(|group| group.len() == 3 && is_digits(group))
        && is_digits(fraction)
}
