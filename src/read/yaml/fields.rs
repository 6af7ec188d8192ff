//! A YAML map read against a table of keys.

use std::ops::RangeInclusive;

use super::Node;
use crate::read::file::Prose;
use crate::read::keys::{FLAGS, Key};
use crate::read::limits::MAX_ITEMS;
use crate::read::names::{self, quoted};
use crate::read::prose;
use crate::read::reader::{Cell, Reader};

/// The known keys of one map. Where a getter finds a bad value, it reports it and gives `None`.
pub struct Fields<'a> {
    pub reader: Reader<'a>,
    pub at: usize,
    entries: Vec<Entry<'a>>,
    /// Keys that are here but misspelt, and so are not also reported as missing.
    misspelt: Vec<&'static str>,
}

struct Entry<'a> {
    key: &'static str,
    at: usize,
    value: &'a Node<'a>,
}

impl<'a> Fields<'a> {
    pub fn none(reader: Reader<'a>, at: usize) -> Self {
        Self { reader, at, entries: Vec::new(), misspelt: Vec::new() }
    }

    /// `what` names the map in a message, and `example` shows one.
    pub fn read(
        reader: Reader<'a>,
        node: &'a Node<'a>,
        tables: &[&[Key]],
        (what, example): (&str, &str),
    ) -> Option<Self> {
        if node.as_map().is_none() {
            let hint = format!("write it as in `{example}`, with a space after each colon");
            return reader.fail(node.at, format!("{what} must be a map of keys and values"), hint);
        }
        let mut fields = Self::none(reader, node.at);
        fields.add(node, tables);
        fields.entries.retain(|entry| !entry.value.is_empty());
        Some(fields)
    }

    fn add(&mut self, map: &'a Node<'a>, tables: &[&[Key]]) {
        let keys = tables.iter().copied().flatten().map(|key| key.names);
        let own = self.entries.len();
        let mut merged: &[Node<'_>] = &[];
        for (key, value) in map.as_map().unwrap_or_default() {
            if self.reader.findings.is_full() {
                return;
            }
            let Some(Cell { text, at }) = self.reader.cell(key, "a key") else { continue };
            if text == "<<" && value.items().iter().all(|item| item.as_map().is_some()) {
                merged = value.items();
                continue;
            }
            let Some(key) = names::find(text, keys.clone().map(|names| (names, names[0]))) else {
                let hint = match text.split_once(':') {
                    Some(_) => "put a space after the colon".to_owned(),
                    None if value.is_empty() && text.contains(' ') => {
                        "inside braces a comma ends a value, so put text with commas in single quotes".to_owned()
                    }
                    None => names::suggest(text, keys.clone()),
                };
                self.misspelt
                    .extend(names::meant(text.split(':').next().unwrap_or(text), keys.clone()));
                self.reader.report(at, format!("unknown key {}", quoted(text)), hint);
                continue;
            };
            match self.entries.iter().position(|entry| entry.key == key) {
                None => self.entries.push(Entry { key, at, value }),
                Some(first) if first < own => {}
                Some(_) => {
                    let message = format!("the key `{key}` is repeated");
                    self.reader.report(
                        at,
                        message,
                        "remove the duplicate, since a key cannot be given twice",
                    );
                }
            }
        }
        merged.iter().for_each(|map| self.add(map, tables));
    }

    pub fn get(&self, key: &str) -> Option<&'a Node<'a>> {
        self.entries.iter().find(|entry| entry.key == key).map(|entry| entry.value)
    }

    /// Where the key stands, or else the map.
    pub fn key_at(&self, key: &str) -> usize {
        self.entries.iter().find(|entry| entry.key == key).map_or(self.at, |entry| entry.at)
    }

    /// The first of some keys that is here. Any other that is here too is reported.
    pub fn one_of(&self, keys: &[&str]) -> Option<(&'static str, &'a Node<'a>)> {
        let mut found = self.entries.iter().filter(|entry| keys.contains(&entry.key));
        let first = found.next()?;
        for other in found {
            let message = format!("`{}` and `{}` cannot both be given", first.key, other.key);
            self.reader.report(other.at, message, "keep one of them");
        }
        Some((first.key, first.value))
    }

    /// Reports that none of some keys is here, unless one is and was reported as misspelt.
    pub fn lacks<T>(&self, keys: &[&str], message: &str, hint: &str) -> Option<T> {
        if !self.misspells(keys) {
            self.reader.report(self.at, message, hint);
        }
        None
    }

    pub fn misspells(&self, keys: &[&str]) -> bool {
        self.misspelt.iter().any(|key| keys.contains(key))
    }

    /// Reports those of some keys that are here although they would have no effect.
    pub fn refuse(&self, keys: &[&str], with: &str) {
        for entry in self.entries.iter().filter(|entry| keys.contains(&entry.key)) {
            let message = format!("`{}` does not apply to {with}", entry.key);
            self.reader.report(entry.at, message, "remove it");
        }
    }

    pub fn cell(&self, key: &str) -> Option<Cell<'a>> {
        let node = self.get(key)?;
        node.as_cell().or_else(|| self.reader.cell(node, &format!("`{key}`")))
    }

    pub fn names(&self, key: &str) -> Option<Vec<Cell<'a>>> {
        self.reader.names(self.get(key)?, "a name")
    }

    pub fn text(&self, key: &str) -> Option<String> {
        self.reader.plain_text(self.cell(key)?).filter(|text| !text.is_empty())
    }

    pub fn prose(&self, key: &str) -> Option<Prose> {
        prose::read(self.reader, self.cell(key)?)
    }

    pub fn count(&self, key: &str, range: RangeInclusive<usize>) -> Option<usize> {
        self.reader.count(self.cell(key)?, key, range)
    }

    /// As `count`, with the causes for refusing too few and too many.
    pub fn count_because(
        &self,
        key: &str,
        range: RangeInclusive<usize>,
        causes: [&str; 2],
    ) -> Option<usize> {
        self.reader.count_because(self.cell(key)?, key, range, causes)
    }

    /// A list of examples, questions or the like.
    pub fn list<T>(&self, key: &str, read: impl FnMut(&Node<'_>) -> Option<T>) -> Option<Vec<T>> {
        let items = self.get(key).map(Node::items).unwrap_or_default();
        if items.len() > MAX_ITEMS {
            let message = format!("there are {} {key}, past the limit of {MAX_ITEMS}", items.len());
            return self.reader.fail(
                self.key_at(key),
                message,
                "split the exercise into several files",
            );
        }
        self.reader.all(items.iter().filter(|item| !item.is_empty()).map(read))
    }

    pub fn flag(&self, key: &str) -> Option<bool> {
        self.choice(key, &FLAGS)
    }

    pub fn choice<T: Copy>(&self, key: &str, options: &[(&[&'static str], T)]) -> Option<T> {
        self.reader.choice(self.cell(key)?, &format!("`{key}` value"), options)
    }

    /// A list of options, each kept once.
    pub fn choices<T: Copy + PartialEq>(
        &self,
        key: &str,
        what: &str,
        options: &[(&[&'static str], T)],
    ) -> Option<Vec<T>> {
        let cells = self.names(key)?;
        let mut distinct = Vec::new();
        for value in self
            .reader
            .all(cells.into_iter().map(|cell| self.reader.choice(cell, what, options)))?
        {
            if !distinct.contains(&value) {
                distinct.push(value);
            }
        }
        Some(distinct)
    }
}
