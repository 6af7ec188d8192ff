//! What stands around a table and is no part of it: comments, rules, footnotes and empty columns.

use super::cell::{is_marked, is_word, looks_numeric, whole_number};
use super::grid::Line;
use super::options::Table;
use super::spaced;
use crate::read::keys::Holds;
use crate::read::reader::Cell;

/// Leaves titles, which only the table's shape tells from its first rows. Gives the lines dropped.
pub fn trim<'a>(table: &Table<'a>, lines: &mut Vec<Line<'a>>) -> usize {
    let is_spaced = table.delimiter == b' ';
    let count = lines.len();
    lines.retain(|line| !is_rule(line));
    drop_comments(lines, is_spaced);
    lines.truncate(footnotes_start(lines, is_spaced));
    let dropped = count - lines.len();
    drop_count(lines, is_spaced);
    if is_spaced {
        spaced::join_words(table.reader, lines);
    } else if table.delimiter == b'\t' {
        drop_padding_tabs(lines);
    }
    // A table that is declared points has its columns numbered from the file's first.
    if table.holds != Some(Holds::Points) {
        drop_empty_columns(lines);
    }
    dropped
}

/// Whether a line is drawn across a table, as in Markdown. Shorter dashes are empty cells.
fn is_rule(line: &Line<'_>) -> bool {
    line.cells.iter().all(|cell| cell.text.chars().all(|c| "-=:+_".contains(c)))
        && line.cells.iter().any(|cell| cell.text.len() > 2)
}

/// A line that starts with `#` is a comment, unless it fits the table as its header or as a row.
fn drop_comments(lines: &mut Vec<Line<'_>>, is_spaced: bool) {
    let marked = |line: &Line<'_>| is_marked(line.cells[0].text) && !line.cells[0].is_missing();
    let is_row = |line: &Line<'_>| !marked(line) && line.has_numbers();
    let Some(first_row) = lines.iter().position(is_row) else { return };
    let row = &lines[first_row];
    let (width, is_labelled) = (row.cells.len(), is_word(&row.cells[0]));
    let header = lines[..first_row].iter().rposition(|line| {
        !marked(line) && line.cells.len() + 1 >= width && (line.cells.len() > 1 || width == 1)
    });
    // Without a header of its own, a table may have one in the comments, as NumPy writes it.
    let last_comment = lines[..first_row].iter().rposition(|line| !line.has_numbers());
    let commented_header = last_comment.or(first_row.checked_sub(1)).filter(|_| header.is_none());
    let mut row = 0;
    lines.retain_mut(|line| {
        row += 1;
        if !marked(line) {
            let comment = line.cells.iter().position(|cell| is_spaced && cell.text == "#");
            if let Some(comment) = comment.filter(|_| line.has_numbers()) {
                line.cells.truncate(comment);
                line.width = comment;
            }
            true
        } else if is_spaced {
            commented_header == Some(row - 1) && uncomment_header(line, width, is_labelled)
        } else if line.has_numbers() {
            let has_only_numbers = !line.cells[1..].iter().any(is_word);
            line.cells.len() == width && width > 1 && has_only_numbers && header < Some(row - 1)
        } else {
            line.cells.len() == width && commented_header == Some(row - 1)
        }
    });
}

/// Whether the words of a comment head `width` columns. If so, its mark is taken off.
fn uncomment_header(line: &mut Line<'_>, width: usize, is_labelled: bool) -> bool {
    let words =
        line.cells.iter().map(|cell| cell.text).filter(|word| word.len() > 1 || !is_marked(word));
    let words: Vec<&str> = words.collect();
    let is_sentence = words.iter().any(|word| word.ends_with([',', ':', '.']))
        || words.first().is_some_and(|first| first.starts_with(char::is_uppercase))
            && words.iter().any(|word| word.len() > 1 && word.starts_with(char::is_lowercase));
    if words.len() == width && line.cells.len() > width {
        line.cells.remove(0);
        line.width -= 1;
    } else if words.len() < width && !is_labelled {
        return false;
    }
    line.cells.len() == width && !is_sentence && !line.has_numbers()
}

/// Where the notes under a table start. A label alone may be a row, so a note must read as prose.
fn footnotes_start(lines: &[Line<'_>], is_spaced: bool) -> usize {
    let words = |line: &Line<'_>| match is_spaced {
        true => line.cells.iter().filter(|cell| is_word(cell)).count(),
        false => line.cells.iter().flat_map(|cell| cell.text.split_whitespace()).count(),
    };
    let has_colon = |line: &Line<'_>| line.cells.iter().take(2).any(|cell| cell.text.contains(':'));
    let is_text = |line: &Line<'_>| match is_spaced {
        true => 2 * words(line) > line.cells.len() && !line.has_numbers() || has_colon(line),
        // A sentence that is not in quotes breaks at its commas.
        false => line.is_text() || is_word(&line.cells[0]) && !line.has_numbers() && line.after_gap,
    };
    let is_prose =
        |line: &Line<'_>| has_colon(line) || words(line) > if line.after_gap { 1 } else { 3 };
    let start = lines.iter().rposition(|line| !is_text(line)).map_or(lines.len(), |row| row + 1);
    if !lines[start..].iter().any(is_prose) {
        return lines.len();
    }
    let opens_notes = |line: &Line<'_>| line.after_gap || is_prose(line);
    start + lines[start..].iter().position(opens_notes).unwrap_or(0)
}

/// Drops a first line that counts the rows, as in PHYLIP, and mends rows that run over lines.
fn drop_count(lines: &mut Vec<Line<'_>>, is_spaced: bool) {
    let [first, rows @ ..] = &mut lines[..] else { return };
    let [count] = first.cells[..] else { return };
    let Some(count) = whole_number(count).filter(|&count| count > 1) else { return };
    let continues = |line: &Line<'_>| looks_numeric(line.cells[0].text);
    if rows.len() as u64 == count
        && rows.iter().all(|line| line.cells.len() > 1 && line.cells.len() == rows[0].cells.len())
        && continues(&rows[0])
    {
        lines.remove(0);
        return;
    }
    let names = rows.iter().filter(|line| !continues(line)).count();
    if names as u64 != count || continues(&rows[0]) {
        return;
    }
    let mut whole: Vec<Line<'_>> = Vec::new();
    for mut line in lines.drain(..).skip(1) {
        match whole.last_mut().filter(|_| continues(&line)) {
            Some(row) => {
                row.cells.append(&mut line.cells);
                row.width = row.cells.len();
            }
            None => {
                if is_spaced {
                    spaced::part_long_name(&mut line);
                }
                whole.push(line);
            }
        }
    }
    *lines = whole;
}

/// Drops the empty cells that a doubled tab leaves in a few rows which lack no value.
fn drop_padding_tabs(lines: &mut [Line<'_>]) {
    let rows = || lines.iter().filter(|line| line.has_numbers());
    let Some(count) = rows().next().map(Line::filled) else { return };
    let unpadded = rows().filter(|line| line.cells.len() == count).count();
    if 2 * unpadded > rows().count() && rows().all(|line| line.filled() == count) {
        let widest = lines.iter().map(Line::filled).max().unwrap_or(0);
        // With a heading for every cell, the empty ones are missing values.
        for line in lines.iter_mut().filter(|line| widest == count && line.has_numbers()) {
            if line.cells.len() > count && !line.cells[0].text.is_empty() {
                line.cells.retain(|cell| !cell.text.is_empty());
            }
        }
    }
}

/// Removes the empty columns to the left of a table that does not start in the first.
fn drop_empty_columns(lines: &mut [Line<'_>]) {
    let is_empty = |cell: &&Cell<'_>| cell.text.is_empty();
    let indent = |line: &Line<'_>| line.cells.iter().take_while(is_empty).count();
    let margin = lines.iter().map(indent).min().unwrap_or(0);
    for line in lines {
        line.cells.drain(..margin);
        line.width -= margin;
    }
}
