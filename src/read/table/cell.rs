//! What one cell holds: a number, a word or nothing.

use crate::exact::parse_real;
use crate::read::names::quoted;
use crate::read::notation::{Notation, truth_value};
use crate::read::reader::Cell;

/// Whether text is meant as a number, even one that will be refused, such as `$1,200` or `12%`.
pub fn looks_numeric(text: &str) -> bool {
    let is_plain = |byte: u8| byte.is_ascii_digit() || byte == b'.';
    if text.starts_with(|first: char| first.is_ascii_digit()) && text.bytes().all(is_plain) {
        return text.find('.') == text.rfind('.') || !is_date(text);
    }
    if text.starts_with(char::is_alphabetic) && !text.starts_with(char::is_numeric) {
        let is_truth = text.eq_ignore_ascii_case("true") || text.eq_ignore_ascii_case("false");
        return is_truth || text.starts_with("sqrt(");
    }
    let bare = text.trim_start_matches(['-', '+', '−', '–', '－', '(', '$', '€', '£', ' ']);
    let bare = bare.trim_end_matches([')', '%', '€', '-', ' ', '\u{a0}']);
    let (mantissa, exponent) = bare.split_once(['e', 'E']).unwrap_or((bare, "0"));
    let is_digits = |part: &str| {
        part.contains(char::is_numeric)
            && part.chars().all(|c| c.is_numeric() || ".．,/'’ \u{a0}\u{202f}".contains(c))
    };
    is_digits(mantissa)
        && is_digits(exponent.trim_start_matches(['-', '+']))
        && bare.matches('/').count() < 2
        || text.contains("sqrt(")
        || text.contains('√')
}

/// Whether text is a whole date, such as `2027-03-12`, `12.3.27` or `3/12/2027 9:30`.
pub fn is_date(text: &str) -> bool {
    let day = text.split([' ', 'T']).next().unwrap_or(text);
    let mut parts = day.split(['-', '/', '.']).map(str::len);
    let lengths = (parts.next(), parts.next(), parts.next(), parts.next());
    matches!(lengths, (Some(1 | 2 | 4), Some(1 | 2), Some(1 | 2 | 4), None))
        && !day.contains(char::is_alphabetic)
}

/// Whether a cell is neither a number nor a missing value.
pub fn is_word(cell: &Cell<'_>) -> bool {
    !looks_numeric(cell.text) && !cell.is_missing()
}

/// Whether a cell is a word that could also stand for 1 or 0.
pub fn is_yes_or_no(cell: &Cell<'_>) -> bool {
    truth_value(cell.text).is_some() && !looks_numeric(cell.text)
}

/// Whether text starts with one of the marks that programs put before a comment.
pub fn is_marked(text: &str) -> bool {
    text.starts_with(['#', '%']) || text.starts_with("//")
}

/// A count, which pandas may have saved as `3.0`.
pub fn whole_number(cell: Cell<'_>) -> Option<u64> {
    cell.text.strip_suffix(".0").unwrap_or(cell.text).parse().ok()
}

/// About how large a number is. This serves to tell shapes apart, and is never a result.
pub fn size_in(notation: Notation, cell: Cell<'_>) -> Option<f64> {
    let numeral = notation.plain(cell.text);
    let quick = numeral.parse().ok().filter(|size: &f64| size.is_finite());
    quick.or_else(|| Some(parse_real(&numeral).ok()?.to_float()))
}

/// The same, before the table's decimal mark is known.
pub fn size_of(cell: Cell<'_>) -> Option<f64> {
    let notations = [Notation::Typed, Notation::DecimalComma, Notation::DecimalPoint];
    notations.into_iter().find_map(|notation| size_in(notation, cell))
}

/// Whether cells count up by one from 0 or 1, as the numbers of rows or columns do.
pub fn is_counting<'a>(mut cells: impl Iterator<Item = Cell<'a>>) -> bool {
    let number = |cell: Cell<'_>| cell.text.parse::<usize>().ok();
    let first = cells.next().and_then(number).filter(|&first| first <= 1);
    first.is_some_and(|first| cells.zip(first + 1..).all(|(cell, next)| number(cell) == Some(next)))
}

/// A column as a list of them names it: by its heading, or else by its number.
pub fn column_name(header: Option<&[Cell<'_>]>, column: usize) -> String {
    match header.and_then(|header| header.get(column)).filter(|cell| !cell.text.is_empty()) {
        Some(heading) => quoted(heading.text),
        None => format!("column {}", column + 1),
    }
}
