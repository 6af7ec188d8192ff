//! Where only spaces separate cells, the spaces that are inside a label or a heading.
//!
//! R prints such tables aligned, with labels to the left and each heading ending over its numbers.

use rustc_hash::FxHashSet;

use super::cell::{is_word, is_yes_or_no, looks_numeric};
use super::grid::{Line, MAX_ROWS_ABOVE};
use crate::read::reader::{Cell, Reader};

/// The characters that PHYLIP gives to a name, which needs no space after it.
const PHYLIP_NAME: usize = 10;

/// Makes one cell of each title, label and heading.
pub fn join_words<'a>(reader: Reader<'a>, lines: &mut [Line<'a>]) {
    let is_prose =
        |line: &Line<'_>| 2 * line.cells.iter().filter(|c| is_word(c)).count() > line.width;
    let above = lines.iter().take(MAX_ROWS_ABOVE).take_while(|line| is_prose(line)).count();
    let header = (0..above).rfind(|&row| !lines[row].has_numbers());
    let (top, body) = lines.split_at_mut(header.map_or(0, |row| row + 1));
    let label_end = join_labels(reader, body, top.last().map(|header| header.cells.len()));
    let Some((header, titles)) = top.split_last_mut() else { return };
    for title in titles {
        join(reader, title, 0, title.cells.len());
    }
    // A triangle without its diagonal starts with a label alone.
    let is_triangle = body.iter().zip(2..).all(|(line, count)| line.cells.len() == count);
    if is_triangle
        && body.len() > 1
        && span(reader, header.cells[0]).0 == 0
        && header.width < body.len().max(3)
    {
        return join(reader, header, 0, header.cells.len());
    }
    join_headings(reader, header, body, label_end);
}

/// The characters of its line that stand before a cell, and before its end.
fn span(reader: Reader<'_>, cell: Cell<'_>) -> (usize, usize) {
    let before = reader.file.text.get(..cell.at).unwrap_or_default();
    let start = before.chars().rev().take_while(|c| !matches!(c, '\n' | '\r')).count();
    (start, start + cell.text.chars().count())
}

/// Makes one cell of `count` cells from the `first`, unless one of them is in quotes.
fn join<'a>(reader: Reader<'a>, line: &mut Line<'a>, first: usize, count: usize) {
    let [start, .., end] = line.cells[first..first + count] else { return };
    let text = reader.file.text.get(start.at..end.at + end.text.len());
    if let Some(text) = text.filter(|text| !text.contains('"')) {
        line.cells.splice(first..first + count, [Cell { text, ..start }]);
        line.width = line.cells.len();
    }
}

/// Gives the character at which the longest label ends.
fn join_labels<'a>(reader: Reader<'a>, body: &mut [Line<'a>], headings: Option<usize>) -> usize {
    let words = |line: &Line<'_>| {
        line.cells.iter().take(12).take_while(|cell| is_word(cell) && !is_yes_or_no(cell)).count()
    };
    let word_counts: Vec<usize> = body.iter().map(words).collect();
    let last_words =
        body.iter().zip(&word_counts).filter_map(|(line, &count)| line.cells[..count].last());
    let label_end = last_words.map(|&cell| span(reader, cell).1).max().unwrap_or(0);
    let line_end = |line: &Line<'_>| span(reader, line.cells[line.cells.len() - 1]).1;
    let is_aligned = body.windows(2).all(|pair| line_end(&pair[0]) == line_end(&pair[1]));
    let is_even = word_counts.windows(2).all(|pair| pair[0] == pair[1]);
    let is_unheaded =
        body.first().is_some_and(|row| headings == Some(row.cells.len() - words(row)));
    // Where every row has a second word, that is a second column, if it has a heading.
    if is_even && !is_unheaded || word_counts.iter().all(|&count| count < 2) {
        return label_end;
    }
    for (line, words) in body.iter_mut().zip(word_counts) {
        // Only alignment shows that the number in `Fiat 128` is part of the label.
        let in_label = |cell: &&Cell<'_>| span(reader, **cell).1 <= label_end;
        let count = match is_aligned {
            true => line.cells.iter().take(12).take_while(in_label).count(),
            false => words,
        };
        join(reader, line, 0, count);
    }
    label_end
}

fn join_headings<'a>(
    reader: Reader<'a>,
    header: &mut Line<'a>,
    body: &[Line<'a>],
    label_end: usize,
) {
    // Far more would not have been aligned, and finding where each stands would be slow.
    const MOST_ALIGNED: usize = 200;
    if header.cells.len() > MOST_ALIGNED {
        return;
    }
    for word in (1..header.cells.len()).rev() {
        if header.cells[word].text.starts_with('(') {
            join(reader, header, word - 1, 2);
        }
    }
    let Some(longest) = body.iter().max_by_key(|line| line.cells.len()) else { return };
    let end = |cell: &Cell<'_>| span(reader, *cell).1;
    let values = longest.cells.iter().take(MOST_ALIGNED).map(end);
    let value_ends: FxHashSet<usize> = values.filter(|&end| end > label_end).collect();
    if value_ends.is_empty() || !value_ends.is_subset(&header.cells.iter().map(end).collect()) {
        return;
    }
    let last_end = value_ends.iter().copied().max().unwrap_or(0);
    for word in (1..header.cells.len()).rev() {
        let before = end(&header.cells[word - 1]);
        let is_corner = span(reader, header.cells[word - 1]).0 < label_end;
        if !is_corner && before < last_end && !value_ends.contains(&before) {
            join(reader, header, word - 1, 2);
        }
    }
}

/// Parts a PHYLIP name that fills its ten characters from the distance that follows it.
pub fn part_long_name(line: &mut Line<'_>) {
    let name = line.cells[0];
    if let Some((word, number)) = name.text.split_at_checked(PHYLIP_NAME)
        && is_word(&name)
        && number.contains('.')
        && looks_numeric(number)
    {
        line.cells.splice(..1, [name.part(word), name.part(number)]);
        line.width += 1;
    }
}
