//! Words too short for a template of their own: axis titles, buttons, "Figure".

use std::collections::HashMap;

/// The `key = text` lines of `words.txt`. Every text is plain.
#[derive(Clone, Debug, Default)]
pub struct Words(HashMap<String, String>);

impl Words {
    /// Later lines replace earlier ones, so a translation may give only some of the words.
    pub fn add(&mut self, file: &str) {
        let lines = file.lines().filter(|line| !line.starts_with('#'));
        for (key, text) in lines.filter_map(|line| line.split_once('=')) {
            self.0.insert(key.trim().to_owned(), text.trim().to_owned());
        }
    }

    /// A rule's name, for use within a sentence.
    pub fn rule(&self, id: &str) -> &str {
        self.get(&["rule_", id].concat())
    }

    /// One word for a rule, to head a column.
    pub fn short_rule(&self, id: &str) -> &str {
        self.get(&["short_", id].concat())
    }

    /// What is meant by a rule whose name is ambiguous.
    pub fn meaning(&self, id: &str) -> Option<&str> {
        self.find(&["meaning_", id].concat())
    }

    fn find(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(String::as_str)
    }

    pub fn get(&self, key: &str) -> &str {
        debug_assert!(self.0.contains_key(key), "words.txt lacks {key}");
        self.find(key).unwrap_or_default()
    }
}
