//! A table of points seen by columns, and the names by which options call them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::cell::column_name;
use super::grid::Line;
use super::options::{as_ranges, can_be_pasted, parse_range};
use crate::read::names::{self, counted, folded, quoted};
use crate::read::reader::{Cell, Reader};

pub struct Columns<'t, 'a> {
    pub header: Option<&'t [Cell<'a>]>,
    pub body: &'t [Line<'a>],
    /// The columns that have a heading or a value.
    pub used: Vec<usize>,
    /// The columns that have each heading, whatever its case and its Unicode form.
    by_heading: FxHashMap<String, Vec<usize>>,
}

impl<'t, 'a> Columns<'t, 'a> {
    pub fn new(header: Option<&'t [Cell<'a>]>, body: &'t [Line<'a>]) -> Self {
        let mut is_used = Vec::new();
        for row in header.into_iter().chain(body.iter().map(|line| &line.cells[..])) {
            is_used.resize(is_used.len().max(row.len()), false);
            for (used, cell) in is_used.iter_mut().zip(row) {
                *used |= !cell.text.is_empty();
            }
        }
        let used = (0..is_used.len()).filter(|&column| is_used[column]).collect();
        let mut by_heading = FxHashMap::<_, Vec<_>>::default();
        for (column, heading) in header.unwrap_or_default().iter().enumerate() {
            by_heading.entry(folded(heading.text)).or_default().push(column);
        }
        Self { header, body, used, by_heading }
    }

    pub fn heading(&self, column: usize) -> Option<&'a str> {
        Some(self.header?.get(column)?.text)
    }

    pub fn cells(&self, column: usize) -> impl Iterator<Item = Cell<'a>> + Clone {
        self.body.iter().map(move |line| line.cell(column))
    }

    /// The first cell of a column that repeats an earlier one.
    pub fn first_repeat(&self, column: usize) -> Option<Cell<'a>> {
        let mut seen = FxHashSet::with_capacity_and_hasher(self.body.len(), Default::default());
        self.cells(column).find(|cell| !seen.insert(names::composed(cell.text)))
    }

    /// Whether every row has a value of its own in a column.
    pub fn can_label(&self, column: usize) -> bool {
        self.cells(column).all(|cell| !cell.text.is_empty()) && self.first_repeat(column).is_none()
    }

    /// A column as a message names it.
    pub fn name(&self, column: usize) -> String {
        match self.heading(column) {
            None | Some("") => format!("column {}", column + 1),
            Some(heading) => format!("column {}", quoted(heading)),
        }
    }

    /// The first few of some columns, as a remark lists them.
    pub fn names(&self, columns: &[usize]) -> String {
        const MOST: usize = 8;
        let name = |&column: &usize| column_name(self.header, column);
        let shown = columns.iter().take(MOST).map(name).collect::<Vec<_>>().join(", ");
        match columns.len().saturating_sub(MOST) {
            0 => shown,
            more => format!("{shown} and {more} more"),
        }
    }

    /// What an option must say to mean this column.
    pub fn key(&self, column: usize) -> String {
        let heading = self.heading(column).filter(|heading| can_be_pasted(heading));
        let keys = heading.map(str::to_owned).into_iter().chain([(column + 1).to_string()]);
        let mut keys = keys.filter(|key| self.find(key) == [column]);
        // Where headings are numbers too, only a range goes by position.
        keys.next().unwrap_or_else(|| format!("{0}-{0}", column + 1))
    }

    /// The same for several columns. Among many, neighbours are given as a range.
    pub fn keys(&self, columns: &[usize]) -> String {
        let mut keys = Vec::new();
        for run in columns.chunk_by(|before, after| before + 1 == *after) {
            let range = as_ranges(run);
            let is_short = columns.len() <= 6 && self.header.is_some() || run.len() < 3;
            if is_short || self.find(&range) != run {
                keys.extend(run.iter().map(|&column| self.key(column)));
            } else {
                keys.push(range);
            }
        }
        keys.join(",")
    }

    /// The columns with this heading, or else with it in another case.
    fn headed(&self, name: &str) -> Vec<usize> {
        let alike = self.by_heading.get(&folded(name)).cloned().unwrap_or_default();
        let exact: Vec<usize> =
            alike.iter().copied().filter(|&column| self.heading(column) == Some(name)).collect();
        if exact.is_empty() { alike } else { exact }
    }

    /// The columns with this heading, or else with this number or in this range.
    pub fn find(&self, name: &str) -> Vec<usize> {
        let headed = self.headed(name);
        let count = self.used.last().map_or(0, |last| last + 1);
        match parse_range(name, count).filter(|_| headed.is_empty()) {
            Some(range) => range.filter(|at| self.used.binary_search(at).is_ok()).collect(),
            None => headed,
        }
    }

    /// The columns that one value of an option names: one by its heading, or several by a range.
    fn named(&self, reader: Reader<'_>, value: Cell<'_>) -> Option<Vec<usize>> {
        let (name, found) = (quoted(value.text), self.find(value.text));
        if self.headed(value.text).len() > 1 {
            let message = format!("several columns have the heading {name}");
            return reader.fail(value.at, message, "rename one, or give the column's number");
        } else if !found.is_empty() {
            return Some(found);
        }
        let count = counted(self.used.len(), "column");
        let hint = match self.header {
            Some(header) => names::suggest_own(value.text, header.iter().map(|cell| cell.text)),
            None => format!("it has no header, so give a number; it has {count}"),
        };
        reader.fail(value.at, format!("the table has no column {name}"), hint)
    }

    pub fn one_named(&self, reader: Reader<'_>, value: Cell<'_>) -> Option<usize> {
        let [column] = self.named(reader, value)?[..] else {
            let message = format!("{} is several columns, and one is needed", quoted(value.text));
            return reader.fail(value.at, message, "give one heading or number");
        };
        Some(column)
    }

    pub fn all_named(&self, reader: Reader<'_>, values: &[Cell<'_>]) -> Option<Vec<usize>> {
        let mut seen = FxHashSet::default();
        let lists = reader.all(values.iter().map(|&value| {
            let columns = self.named(reader, value)?;
            let Some(&twice) = columns.iter().find(|&&column| !seen.insert(column)) else {
                return Some(columns);
            };
            reader.fail(value.at, format!("{} is listed twice", self.name(twice)), "keep one")
        }))?;
        Some(lists.concat())
    }
}
