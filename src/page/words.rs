//! Words too short for a template of their own: the names of rules, axis titles, buttons.
//!
//! They come from `words.txt`, as lines of `key = text`. A text is plain unless its key starts with
//! `tex_`, and `{}` in it stands for a number or a name. The built-in file has every key, and a
//! user's gives those that change.

use std::collections::BTreeMap;

use crate::diagnostic::{Diagnostic, Diagnostics, Location};

#[derive(Clone, Debug)]
pub struct Words(BTreeMap<&'static str, String>);

/// The lines that are neither blank nor a comment, each with its number.
fn entries(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = (1..).zip(text.lines().map(str::trim));
    lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}

impl Words {
    pub fn built_in() -> Self {
        let lines = entries(include_str!("../../templates/words.txt"));
        let pairs = lines.filter_map(|(_, line)| line.split_once('='));
        Self(pairs.map(|(key, text)| (key.trim(), text.trim().to_owned())).collect())
    }

    /// Takes the lines of a user's `file`. One that would change nothing is a problem.
    pub fn change(&mut self, file: &str, text: &str) -> Result<(), Diagnostics> {
        let mut problems = Vec::new();
        for (number, line) in entries(text) {
            if let Err(problem) = self.change_line(line) {
                problems.push(problem.at(Location::new(file, text, number, 1)));
            }
        }
        Diagnostics::check(problems)
    }

    fn change_line(&mut self, line: &str) -> Result<(), Diagnostic> {
        let Some((key, text)) = line.split_once('=') else {
            let problem = Diagnostic::error("this line has no `=`");
            return Err(problem.hint("write `key = text`, or start a comment with `#`"));
        };
        let key = key.trim();
        let Some(word) = self.0.get_mut(key) else {
            let nearest = self.0.keys().min_by_key(|known| strsim::damerau_levenshtein(known, key));
            let hint = format!("the nearest key is `{}`", nearest.unwrap_or(&""));
            return Err(Diagnostic::error(format!("no word has the key `{key}`")).hint(hint));
        };
        *word = text.trim().to_owned();
        Ok(())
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
        self.find(&["meaning_", id].concat()).filter(|meaning| !meaning.is_empty())
    }

    /// The page's language as a tag, such as `de-CH`, that is safe to write in any format.
    pub fn language(&self) -> String {
        self.get("language").replace(|character: char| !character.is_ascii_alphanumeric(), "-")
    }

    pub fn find(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(String::as_str)
    }

    pub fn get(&self, key: &str) -> &str {
        debug_assert!(self.0.contains_key(key), "words.txt lacks {key}");
        self.find(key).unwrap_or_default()
    }
}
