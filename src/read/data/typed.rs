//! The forms in which points and rows are typed in YAML.

use super::{Row, points};
use crate::data::{Data, pairs};
use crate::exact::Rational;
use crate::read::names::{quoted, some_of};
use crate::read::reader::{Cell, Reader};
use crate::read::yaml::{Fields, Node, Value, split_numerals};

pub fn points<'n>(fields: &Fields<'_>, node: &'n Node<'n>) -> Option<Data> {
    let reader = fields.reader;
    let entries = labelled(node).unwrap_or_default();
    let first = entries.first().and_then(|(_, first)| first.as_map());
    let keys = first.unwrap_or_default().iter().map(|(key, _)| reader.cell(key, "a feature"));
    let headings = reader.all(keys)?;
    let row =
        |(label, point): &'n (Node<'n>, Node<'n>)| by_feature(reader, label, point, &headings);
    let rows = match first {
        Some(_) => reader.all(entries.into_iter().map(row))?,
        None => point_rows(reader, node)?,
    };
    let at = fields.key_at("points");
    let data = points::build(reader, fields, &rows, &headings, at)?;
    let is_saved_variant = fields.get("form").is_some();
    if !is_saved_variant && data.points().is_some_and(|points| is_like_distances(&points.rows)) {
        reader.findings.remark(format!(
            "warning: {}: `points` holds a symmetric square with a zero diagonal, and its rows \
             are clustered as coordinates; if it is a distance matrix, write `distances`",
            reader.place(at).line()
        ));
    }
    Some(data)
}

fn is_like_distances(rows: &[Vec<Rational>]) -> bool {
    let size = rows.len();
    size > 2
        && rows.iter().enumerate().all(|(at, row)| row.len() == size && row[at].is_zero())
        && pairs(size).all(|(a, b)| rows[a][b] == rows[b][a] && rows[a][b] >= Rational::ZERO)
}

/// The entries of a map, or of a list of one-entry maps such as `- A: [0, 0]`.
pub fn labelled<'n>(node: &'n Node<'n>) -> Option<Vec<&'n (Node<'n>, Node<'n>)>> {
    match &node.value {
        Value::Map(entries) => Some(entries.iter().collect()),
        Value::List(items) if !items.is_empty() => {
            items.iter().map(|item| item.as_map().filter(|map| map.len() == 1)?.first()).collect()
        }
        _ => None,
    }
}

/// A point typed as `{x: 1, y: 2}`.
fn by_feature<'n>(
    reader: Reader<'_>,
    label: &'n Node<'n>,
    point: &'n Node<'n>,
    headings: &[Cell<'_>],
) -> Option<Row<'n>> {
    let label = reader.cell(label, "a label")?;
    let entries =
        point.as_map().filter(|entries| entries.len() == headings.len()).unwrap_or_default();
    let mut unused: Vec<_> = entries.iter().rev().collect();
    let cells = headings.iter().map(|heading| {
        let found = unused
            .iter()
            .rposition(|(key, _)| key.as_cell().is_some_and(|key| key.text == heading.text))?;
        unused.remove(found).1.as_cell().filter(|cell| !cell.text.is_empty())
    });
    let Some(cells) = cells.collect() else {
        let message = format!(
            "point {} must have one number for each of {}",
            quoted(label.text),
            some_of(headings.iter().map(|heading| heading.text))
        );
        return reader.fail(
            label.at,
            message,
            "write coordinates as [1, 2], or as {x: 1, y: 2} with the same names for every point",
        );
    };
    Some(Row { label: Some(label), cells, at: label.at })
}

/// Rows from a map, a list or a block of lines. In a flat list, each number is a row.
pub fn point_rows<'n>(reader: Reader<'_>, node: &'n Node<'n>) -> Option<Vec<Row<'n>>> {
    let mut rows = Rows { reader, done: Vec::new(), open: false };
    let (unlabelled, entries) = match members(reader, node) {
        Some(members) => (members, None),
        None => (node.items().iter().collect(), labelled(node)),
    };
    if let Some(entries) = entries {
        reader.all(entries.into_iter().map(|(label, point)| rows.add_entry(label, point)))?;
    } else if let Some(block) = node.as_cell() {
        return lines(reader, block);
    } else {
        if let Some(cells) =
            unlabelled.iter().map(|point| point.as_cell()).collect::<Option<Vec<_>>>()
            && !cells.iter().any(|cell| opens_bracket(cell.text))
        {
            reader.without_decimal_commas(cells, || "this list".to_owned())?;
        }
        reader.all(unlabelled.into_iter().map(|point| rows.add(None, point)))?;
    }
    rows.check_is_closed()?;
    Some(rows.done)
}

/// Numbers typed as a set, `{1, 4, 9}`, which YAML reads as keys without values.
fn members<'n>(reader: Reader<'_>, node: &'n Node<'n>) -> Option<Vec<&'n Node<'n>>> {
    let member = |(key, value): &'n (Node<'n>, Node<'n>)| {
        let Cell { text, at } = key.as_cell()?;
        let has_colon =
            text.contains(':') || reader.source_from(at + text.len()).trim_start().starts_with(':');
        let is_numeral =
            text.starts_with(|first: char| first.is_ascii_digit() || "(-−.".contains(first));
        (is_numeral && !has_colon && value.is_empty()).then_some(key)
    };
    node.as_map()?.iter().map(member).collect()
}

fn lines<'n>(reader: Reader<'_>, block: Cell<'n>) -> Option<Vec<Row<'n>>> {
    if [".csv", ".tsv", ".txt", ".xlsx"]
        .iter()
        .any(|ending| block.text.to_ascii_lowercase().ends_with(ending))
    {
        return reader.fail(
            block.at,
            "this is a file's name, not numbers",
            format!("write `data: {}`", block.text),
        );
    }
    let whole = split_numerals(block);
    if !block.text.trim().contains('\n') {
        // Lines that YAML has folded into one cannot be told apart any more.
        let is_list = block.text.contains(", ") && !block.text.contains(['(', '[', ':']);
        if !is_list && whole.len() > 1 {
            let hint = "put a colon and a space after each label, as in `A: [0, 0]`, or a dash and a space before each row";
            return reader.fail(
                block.at,
                "these data are one piece of text, not a list or a map",
                hint,
            );
        }
        let cells = reader.without_decimal_commas(whole, || "this list".to_owned())?;
        return Some(
            cells
                .into_iter()
                .map(|cell| Row { label: None, cells: vec![cell], at: cell.at })
                .collect(),
        );
    }
    let mut at = block.at;
    let lines = block.text.lines().map(str::trim).filter(|line| !line.is_empty());
    reader.all(lines.map(|text| {
        at += reader.source_from(at).find(text).unwrap_or(0);
        let cells = reader
            .without_decimal_commas(split_numerals(Cell { text, at }), || "this row".to_owned())?;
        let row = Row { label: None, cells, at };
        at += text.len();
        Some(row)
    }))
}

fn opens_bracket(text: &str) -> bool {
    text.starts_with('(') && !text.ends_with(')')
}

/// Inside square or curly brackets, YAML breaks `(1, 2)` at its comma. This joins the pieces again.
struct Rows<'r, 'n> {
    reader: Reader<'r>,
    done: Vec<Row<'n>>,
    /// Whether the last row's round bracket is still open.
    open: bool,
}

impl<'n> Rows<'_, 'n> {
    fn check_is_closed(&mut self) -> Option<()> {
        let was_open = std::mem::take(&mut self.open);
        let Some(row) = self.done.last().filter(|_| was_open) else { return Some(()) };
        self.reader.fail(
            row.at,
            "this round bracket is never closed",
            "write coordinates as in [1, 2]",
        )
    }

    fn add_entry(&mut self, key: &'n Node<'n>, point: &'n Node<'n>) -> Option<()> {
        if self.open && point.is_empty() {
            return self.add(None, key);
        }
        let label = self.reader.cell(key, "a label")?;
        if point.is_empty()
            && (label.text.contains(':')
                || self.reader.source_from(label.at.saturating_sub(1)).starts_with(','))
        {
            let hint = "put a space after each colon, and write decimals with a point";
            return self.reader.fail(
                label.at,
                format!("{} stands alone, with no coordinates", quoted(label.text)),
                hint,
            );
        }
        self.add(Some(label), point)
    }

    fn add(&mut self, label: Option<Cell<'n>>, point: &'n Node<'n>) -> Option<()> {
        let at = label.map_or(point.at, |label| label.at);
        let owner = || {
            label
                .map_or("this row".to_owned(), |label| format!("the row of {}", quoted(label.text)))
        };
        let cells = match (point.as_cell(), self.done.last_mut().filter(|_| self.open)) {
            (Some(piece), Some(row)) if label.is_none() => {
                let last = piece.text.strip_suffix(')');
                row.cells.push(piece.part(last.unwrap_or(piece.text)));
                self.open = last.is_none();
                if !self.open {
                    row.cells = self
                        .reader
                        .without_decimal_commas(std::mem::take(&mut row.cells), owner)?;
                }
                return Some(());
            }
            (_, Some(_)) => return self.check_is_closed(),
            (Some(piece), None) if opens_bracket(piece.text) => {
                self.open = true;
                vec![piece.part(&piece.text[1..])]
            }
            _ => self.reader.numerals(point, owner)?,
        };
        self.done.push(Row { label, cells, at });
        Some(())
    }
}
