//! What the controls share. Each is `hidden` until its script shows it, and carries every word it
//! will need.

use serde::Serialize;

use super::body::{Writer, escaped};

/// The files of the page's script, in order. A page has only those that its controls need.
const SHARED_SCRIPT: &str = "shell/interactive.js";
pub const STEPPER_SCRIPTS: [&str; 4] = [
    "shell/stepper-figures.js",
    "shell/stepper-cut.js",
    "shell/stepper-cells.js",
    "shell/stepper.js",
];
pub const ANSWER_SCRIPTS: [&str; 2] = ["shell/numbers.js", "shell/answers.js"];

pub fn json_attribute(name: &str, value: &impl Serialize) -> String {
    format!(" {name}=\"{}\"", escaped(&serde_json::to_string(value).unwrap_or_default()))
}

/// Some files as one script, whose names stay within it.
pub fn script<'a>(files: &[&str], asset: impl Fn(&str) -> &'a str) -> String {
    if files.is_empty() {
        return String::new();
    }
    let code = String::from_iter(files.iter().map(|file| asset(file)));
    format!("\"use strict\";\n{{\n{code}}}\n")
}

impl Writer<'_> {
    /// Appends `markup` with each `[key]` replaced by that word.
    pub fn fill(&mut self, markup: &str) {
        for (index, piece) in markup.split(['[', ']']).enumerate() {
            let is_key = index % 2 == 1;
            self.out += &if is_key { escaped(self.words.get(piece)) } else { piece.to_owned() };
        }
    }

    pub fn need_scripts(&mut self, scripts: &[&'static str]) {
        for script in [SHARED_SCRIPT].iter().chain(scripts) {
            if !self.scripts.contains(script) {
                self.scripts.push(script);
            }
        }
    }
}
