//! The observations' names, and how many there may be.

use rustc_hash::FxHashSet;

use crate::read::limits::MAX_OBSERVATIONS;
use crate::read::names::{self, counted, quoted};
use crate::read::reader::{Cell, Reader};

pub fn check_size(reader: Reader<'_>, size: usize, at: usize) -> Option<()> {
    if size < 2 {
        let message = format!(
            "clustering needs at least two observations, and here {}",
            if size == 0 { "are none" } else { "is one" }
        );
        reader.fail(at, message, "add more, one to a line")
    } else if size > MAX_OBSERVATIONS {
        let message =
            format!("there are {size} observations, past the limit of {MAX_OBSERVATIONS}");
        reader.fail(at, message, "cluster a sample of them")
    } else {
        Some(())
    }
}

pub fn numbered(size: usize) -> Vec<String> {
    (1..=size).map(|number| number.to_string()).collect()
}

/// Labels, which must be distinct and not empty.
pub fn distinct(reader: Reader<'_>, cells: &[Cell<'_>]) -> Option<Vec<String>> {
    let labels = reader.all(cells.iter().map(|&cell| {
        let label = reader.plain_text(cell)?;
        if label.is_empty() {
            return reader.fail(cell.at, "this label is empty", "give every observation a name");
        }
        Some(label)
    }))?;
    let mut seen = FxHashSet::with_capacity_and_hasher(labels.len(), Default::default());
    reader.all(labels.iter().zip(cells).map(|(label, cell)| {
        if seen.insert(names::composed(label)) {
            return Some(());
        }
        let message = format!("the label {} is used twice", quoted(label));
        reader.fail(cell.at, message, "rename one of the duplicates, since labels must differ")
    }))?;
    Some(labels)
}

/// The true class of each observation.
pub fn classes<'c>(
    reader: Reader<'_>,
    cells: impl Iterator<Item = Cell<'c>>,
) -> Option<Vec<String>> {
    reader.all(cells.map(|cell| {
        if cell.text.is_empty() {
            return reader.fail(cell.at, "this class is empty", "give every observation a class");
        }
        Some(names::composed(&reader.plain_text(cell)?).into_owned())
    }))
}

/// Whether two lists name the same observations in the same order.
pub fn are_same<'l>(
    these: impl Iterator<Item = &'l str>,
    those: impl Iterator<Item = &'l str>,
) -> bool {
    these.map(names::composed).eq(those.map(names::composed))
}

/// Labels for `size` observations, from a list that stands at byte `at`.
pub fn labels_for(
    reader: Reader<'_>,
    cells: &[Cell<'_>],
    size: usize,
    at: usize,
) -> Option<Vec<String>> {
    if cells.len() != size {
        let message = format!(
            "`labels` has {} for {}",
            counted(cells.len(), "name"),
            counted(size, "observation")
        );
        return reader.fail(at, message, "give one label for each, with commas between them");
    }
    distinct(reader, cells)
}

pub fn unknown_label<T>(reader: Reader<'_>, cell: Cell<'_>, labels: &[String]) -> Option<T> {
    let hint = names::suggest_own(cell.text, labels.iter().map(String::as_str));
    reader.fail(cell.at, format!("no observation has the label {}", quoted(cell.text)), hint)
}
