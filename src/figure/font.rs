//! How much room text takes, without a font: estimates that Helvetica and Latin Modern Sans fit in.

use unicode_width::UnicodeWidthChar;

pub const MINUS: char = '−';
pub const ELLIPSIS: char = '…';

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    /// Ticks, heights and legends.
    Note,
    Label,
    Heading,
}

impl Style {
    pub fn size(self) -> f64 {
        match self {
            Style::Note => 11.0,
            Style::Label | Style::Heading => 13.0,
        }
    }

    pub fn em(self) -> f64 {
        self.size() * if self == Style::Heading { 1.1 } else { 1.0 }
    }
}

pub fn ems(letter: char) -> f64 {
    match letter {
        'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | ';' | '\'' | '|' => 0.3,
        'f' | 't' | 'r' | '(' | ')' | '[' | ']' | '-' | '!' | ' ' => 0.39,
        'm' | 'w' | 'M' | '#' | '&' | '+' | '<' | '=' | '>' | '_' | MINUS => 0.86,
        'W' | '@' | '%' | ELLIPSIS | '—' => 1.02,
        'A'..='Z' => 0.78,
        '!'..='~' => 0.57,
        'à'..='å' | 'ç'..='ÿ' => 0.6,
        // Emoji
        '\u{2600}'..='\u{27bf}' | '\u{1f000}'..='\u{1faff}' => 1.3,
        _ => match letter.width() {
            Some(0) => 0.0,
            Some(1) if !letter.is_uppercase() => 0.76,
            _ => 1.02,
        },
    }
}

pub fn width(text: &str, style: Style) -> f64 {
    text.chars().map(ems).sum::<f64>() * style.em()
}
