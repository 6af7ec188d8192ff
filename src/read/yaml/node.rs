//! A YAML value, and the forms in which people type a list.

use std::borrow::Cow;

use crate::read::reader::{Cell, Reader};

#[derive(Debug)]
pub struct Node<'a> {
    /// The byte at which its first scalar starts.
    pub at: usize,
    pub value: Value<'a>,
}

#[derive(Debug)]
pub enum Value<'a> {
    /// Any scalar, as it was typed. A value that is left out is empty.
    Text(Cow<'a, str>),
    List(Vec<Node<'a>>),
    Map(Vec<(Node<'a>, Node<'a>)>),
}

impl<'a> Node<'a> {
    pub fn as_cell(&self) -> Option<Cell<'_>> {
        match &self.value {
            Value::Text(text) => Some(Cell { text, at: self.at }),
            _ => None,
        }
    }

    pub fn as_map(&self) -> Option<&[(Node<'a>, Node<'a>)]> {
        match &self.value {
            Value::Map(entries) => Some(entries),
            _ => None,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.as_cell().is_some_and(|cell| cell.text.is_empty())
    }

    /// The items of a list. Anything else is a list of one.
    pub fn items(&self) -> &[Self] {
        match &self.value {
            Value::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }
}

impl Reader<'_> {
    /// A scalar. `what` names it in a message.
    pub fn cell<'n>(&self, node: &'n Node<'_>, what: &str) -> Option<Cell<'n>> {
        node.as_cell().or_else(|| {
            let found = if node.as_map().is_some() { "a map" } else { "a list" };
            let hint =
                "give one value; if it is text with brackets or `: `, put it in single quotes";
            self.fail(node.at, format!("{what} must be a single value, but this is {found}"), hint)
        })
    }

    /// Names typed as `[A, B]`, as `{A, B}` or as `A, B`.
    pub fn names<'n>(&self, node: &'n Node<'_>, what: &str) -> Option<Vec<Cell<'n>>> {
        match &node.value {
            Value::Text(_) => {
                let cell = node.as_cell()?;
                Some(cell.text.split(',').map(|part| cell.part(part)).collect())
            }
            Value::Map(entries) if entries.iter().all(|(_, value)| value.is_empty()) => {
                self.all(entries.iter().map(|(name, _)| self.cell(name, what)))
            }
            _ => self.all(node.items().iter().map(|item| self.cell(item, what))),
        }
    }

    /// Numerals typed as `[1, 2]`, `(1, 2)`, `1, 2` or `1 2`. `owner` names them in a message.
    pub fn numerals<'n>(
        &self,
        node: &'n Node<'_>,
        owner: impl Fn() -> String,
    ) -> Option<Vec<Cell<'n>>> {
        let cells = match node.as_cell() {
            Some(cell) => split_numerals(cell),
            None => self.all(node.items().iter().map(|item| self.cell(item, "a number")))?,
        };
        self.without_decimal_commas(cells, owner)
    }

    /// Refuses `[1,5, 2,5]`, which YAML reads as four numbers.
    pub fn without_decimal_commas<'n>(
        &self,
        cells: Vec<Cell<'n>>,
        owner: impl Fn() -> String,
    ) -> Option<Vec<Cell<'n>>> {
        let gap =
            |pair: &[Cell<'_>]| self.file.text.get(pair[0].at + pair[0].text.len()..pair[1].at);
        let is_whole =
            |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        let joined = cells.windows(2).find(|pair| {
            gap(pair) == Some(",")
                && is_whole(pair[0].text.trim_start_matches(['-', '−']))
                && is_whole(pair[1].text)
        });
        let Some([whole, fraction]) = joined else { return Some(cells) };
        let is_spaced = cells.windows(2).any(|pair| gap(pair) == Some(", "));
        let is_padded = fraction.text.len() > 1 && fraction.text.starts_with('0');
        let has_points = cells.iter().any(|cell| cell.text.contains('.'));
        if !is_padded && (has_points || !is_spaced) {
            return Some(cells);
        }
        let (at, whole, fraction) = (whole.at, whole.text, fraction.text);
        let message = format!("in {}, `{whole},{fraction}` could be one number or two", owner());
        let hint = format!(
            "write a decimal with a point, as {whole}.{fraction}, and no thousands separator; \
             put a space after a comma between numbers"
        );
        self.fail(at, message, hint)
    }
}

/// The numerals in one scalar. Outside brackets `1,5` stays whole, since it may be a decimal.
pub fn split_numerals(cell: Cell<'_>) -> Vec<Cell<'_>> {
    let text = cell.text.trim();
    let inside = [("(", ")"), ("c(", ")"), ("[", "]")]
        .into_iter()
        .find_map(|(open, close)| text.strip_prefix(open)?.strip_suffix(close));
    let list = inside.unwrap_or(text);
    let parts: Vec<&str> = if list.contains(';') {
        list.split(';').collect()
    } else if list.contains(", ")
        || list.matches(',').count() > usize::from(inside.is_none()) && !list.contains(' ')
    {
        list.split(',').collect()
    } else if inside.is_none() && is_one_spaced_numeral(list) {
        vec![list]
    } else {
        list.split_whitespace().collect()
    };
    parts.into_iter().map(|part| cell.part(part)).collect()
}

/// Whether the spaces in a text are inside one value, as in `1 / 3`, `5 kg` and `1 200`.
fn is_one_spaced_numeral(text: &str) -> bool {
    let Some((first, rest)) = text.split_once([' ', '\u{a0}', '\u{202f}']) else { return false };
    let is_thousands =
        |group: &str| group.len() == 3 && group.bytes().all(|byte| byte.is_ascii_digit());
    let is_grouped = first.len() < 3 && first != "0" && !first.contains('.') && is_thousands(rest);
    is_grouped || rest.starts_with(['/', '*']) || rest.chars().all(char::is_alphabetic)
}
