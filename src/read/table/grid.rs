//! A table's text as lines of cells.

use std::borrow::Cow;

use typed_arena::Arena;

use super::cell::{is_marked, is_word, is_yes_or_no, looks_numeric};
use crate::read::reader::{Cell, Reader};

/// Rows of titles and headings that may stand above a table.
pub const MAX_ROWS_ABOVE: usize = 30;
/// Comments that a table may have beyond its limit of rows.
const MAX_COMMENTS: usize = 1_000;

/// A row that is not empty, without the empty cells at its end.
pub struct Line<'a> {
    pub cells: Vec<Cell<'a>>,
    /// The number of cells that it was saved with.
    pub width: usize,
    pub at: usize,
    /// Whether an empty row comes just before it.
    pub after_gap: bool,
}

impl<'a> Line<'a> {
    /// The cell in a column, which is empty past the end of the row.
    pub fn cell(&self, column: usize) -> Cell<'a> {
        let past_end = || Cell {
            text: "",
            at: self.cells.last().map_or(self.at, |last| last.at + last.text.len()),
        };
        self.cells.get(column).copied().unwrap_or_else(past_end)
    }

    pub fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.text.is_empty()).count()
    }

    /// One `No` may be a heading, so `yes` and `no` count only where they fill the row.
    pub fn has_numbers(&self) -> bool {
        self.cells.iter().any(|cell| looks_numeric(cell.text))
            || self.cells.len() > 1 && self.cells[1..].iter().all(is_yes_or_no)
    }

    /// Whether it is one piece of text, as a title is.
    pub fn is_text(&self) -> bool {
        self.filled() == 1 && self.cells.iter().any(is_word)
    }

    /// Whether it has words over its columns, and no numbers.
    pub fn is_headings(&self) -> bool {
        !self.has_numbers() && self.cells.iter().skip(1).any(is_word)
    }
}

/// Reads up to about `most` rows of `what`, and keeps the text of their cells in `texts`.
pub fn lines<'a>(
    reader: Reader<'_>,
    texts: &'a Arena<u8>,
    delimiter: u8,
    most: usize,
    what: &str,
) -> Option<Vec<Line<'a>>> {
    let mut at = declared_delimiter(&reader.file.text).map_or(0, |_| "sep=;".len());
    let (source, is_spaced) = (reader.source_from(at), delimiter == b' ');
    let (text, cell_count) = match is_spaced {
        true => (Cow::Owned(source.replace('\t', " ")), source.split_ascii_whitespace().count()),
        false => (source.into(), memchr::memchr2_iter(delimiter, b'\n', source.as_bytes()).count()),
    };
    reader.spend_cells(0, cell_count)?;
    let mut records = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let (mut lines, mut record) = (Vec::new(), csv::StringRecord::new());
    let (mut after_gap, mut comments) = (false, 0);
    // Text that is already decoded, in rows of any length, leaves the reader no way to fail.
    while records.read_record(&mut record).unwrap_or(false) {
        let rest = reader.source_from(at);
        let breaks = &rest[..rest.len() - rest.trim_start_matches(['\r', '\n']).len()];
        after_gap |= !matches!(breaks, "" | "\n" | "\r" | "\r\n");
        at += breaks.len();
        comments += usize::from(is_marked(reader.source_from(at)));
        if lines.len() > most + MAX_ROWS_ABOVE + comments.min(MAX_COMMENTS) {
            let message = format!("this table has more {what} than the limit of {most}");
            return reader.fail(at, message, "keep a part of them");
        }
        let mut cells;
        (cells, at) = cells_of(reader, texts, &record, at, is_spaced)?;
        while cells.pop_if(|cell| cell.text.is_empty()).is_some() {}
        let count = cells.len();
        if count > 0 {
            let width = if is_spaced { count } else { record.len() };
            lines.push(Line { at: cells[0].at, cells, width, after_gap });
        }
        after_gap = count == 0;
    }
    Some(lines)
}

/// The cells of a record that starts at byte `start`, and the byte at which it ends.
fn cells_of<'a>(
    reader: Reader<'_>,
    texts: &'a Arena<u8>,
    record: &csv::StringRecord,
    start: usize,
    is_spaced: bool,
) -> Option<(Vec<Cell<'a>>, usize)> {
    let source = reader.file.text.as_str();
    let (mut at, mut cells) = (start, Vec::with_capacity(if is_spaced { 0 } else { record.len() }));
    for field in record {
        let is_quoted = source.as_bytes().get(at) == Some(&b'"');
        let length = field.len() + if is_quoted { 2 + field.matches('"').count() } else { 0 };
        if is_quoted
            && !source.get(at..at + length).is_some_and(|typed| typed.trim_end().ends_with('"'))
        {
            let line = reader.source_from(start);
            if is_marked(line) && !record.as_slice().contains(['\n', '\r']) {
                // A comment may use quotes as prose does.
                return Some((cells, start + line.find(['\n', '\r']).unwrap_or(line.len())));
            }
            let hint = "close it at the end of the cell; inside quotes, write a quote twice";
            return reader.fail(at, "this quote is not closed where its cell ends", hint);
        }
        let cell = Cell { text: field, at: at + usize::from(is_quoted) }.part(field);
        // After padding, the CSV reader takes quotes for text.
        let inside = cell.text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let cell = inside.filter(|_| !is_quoted).map_or(cell, |inside| cell.part(inside));
        at += length + 1;
        let is_fence = record.len() == 1 && cell.text.starts_with("```");
        let is_padding = is_spaced && field.is_empty() && !is_quoted;
        if !is_fence && !is_padding {
            cells.push(Cell { text: texts.alloc_str(cell.text), at: cell.at });
        }
    }
    Some((cells, at.saturating_sub(1)))
}

/// The delimiter in Excel's first line `sep=;`.
fn declared_delimiter(source: &str) -> Option<u8> {
    match source.as_bytes().strip_prefix(b"sep=")? {
        [delimiter, b'\r' | b'\n', ..] => Some(*delimiter),
        _ => None,
    }
}

/// The delimiter that most of the first lines hold. Commas may be decimal marks, so they yield.
pub fn delimiter(source: &str, of_numbers: bool) -> u8 {
    if let Some(declared) = declared_delimiter(source) {
        return declared;
    }
    let is_comment = |line: &str| {
        of_numbers && is_marked(line) && !line[1..].starts_with(|next: char| next.is_ascii_digit())
    };
    let lines = source.split(['\n', '\r']).map(|line| line.trim_matches(' '));
    let lines = lines.filter(|line| !line.trim().is_empty() && !is_comment(line));
    let lines: Vec<String> = lines.take(2 * MAX_ROWS_ABOVE).map(outside_quotes).collect();
    let count = |mark: char| lines.iter().filter(|line| line.contains(mark)).count();
    let [tabs, semicolons, commas, bars] = ['\t', ';', ',', '|'].map(count);
    let most = tabs.max(semicolons).max(commas);
    if of_numbers && 2 * bars > lines.len() && bars > most {
        b'|'
    } else if of_numbers && are_spaced(&lines, most) {
        b' '
    } else if 2 * tabs > most {
        b'\t'
    } else if 2 * semicolons > most {
        b';'
    } else {
        b','
    }
}

/// The start of a line, without what is quoted and without the tabs that pad a comma or semicolon.
fn outside_quotes(line: &str) -> String {
    let head = &line[..line.floor_char_boundary(4096)];
    let outside = head.split('"').step_by(2).collect::<Vec<_>>().join("\"");
    // R prints a matrix without names under `[,1]` and beside `[1,]`.
    outside.replace(",\t", ",").replace(";\t", ";").replace("[,", "[").replace(",]", "]")
}

/// Whether spaces separate the cells. `most` lines hold the commonest of the other delimiters.
fn are_spaced(lines: &[String], most: usize) -> bool {
    let has_digits = |line: &&String| line.contains(|c: char| c.is_ascii_digit());
    let is_mostly = |test: &dyn Fn(&str) -> bool| {
        let rows = || lines.iter().filter(has_digits);
        2 * rows().filter(|line| test(line)).count() > rows().count()
    };
    if most < 2 {
        let with_spaces = lines.iter().filter(|line| line.contains(' ')).count();
        return 2 * with_spaces > lines.len() || is_mostly(&|line| line.contains(' '));
    }
    // Numbers with only spaces between them show that a comma is a decimal mark, and a tab a space.
    let is_number = |word: &str| looks_numeric(word) && !word.ends_with(',');
    let header = lines.first().filter(|line| !line.contains([',', ';', '\t']));
    let headings = header.map_or(0, |line| line.split_whitespace().count());
    let is_spaced_row = |line: &str| {
        let words: Vec<&str> = line.split_whitespace().collect();
        let has_one_comma = |word: &&str| is_number(word) && word.matches(',').count() == 1;
        if headings > 1 && words.len() == headings && words[1..].iter().all(has_one_comma) {
            return !line.contains([';', '\t']);
        }
        let is_pair = |pair: &[&str]| {
            pair.iter().all(|word| is_number(word))
                && (pair.iter().all(|word| word.contains([',', '.']))
                    || line.contains(&format!("{}  ", pair[0])))
        };
        !line.contains(';')
            && words.iter().all(|word| !word.contains(',') || is_number(word))
            && line.split('\t').any(|cell| {
                cell.split_whitespace().collect::<Vec<_>>().windows(2).take(8).any(is_pair)
            })
    };
    is_mostly(&is_spaced_row)
}
