//! The form that takes an answer. Each `.field` is marked on its own, and a `<template>` holds all
//! that the form may say.

use std::fmt::Write;

use super::body::{Writer, escaped};
use super::interactive::{ANSWER_SCRIPTS, json_attribute};
use crate::diagnostic::Diagnostic;
use crate::page::{AnswerBox, Fields};
use crate::render::write::tree::{Inline, plain_text};

/// Each is `answer_NAME` in `words.txt`.
const VERDICTS: [&str; 9] =
    ["right", "rounded", "wrong", "partly", "more", "mistake", "mistake_in", "blank", "unread"];

const INPUT: &str = r#"autocapitalize="off" spellcheck="false""#;

impl Writer<'_> {
    /// The caption's first line says what the box takes, and each other line words a mistake.
    pub fn answer_box(&mut self, answer: &AnswerBox, caption: &[Inline]) -> Result<(), Diagnostic> {
        let AnswerBox { fields, marking } = answer;
        self.need_scripts(&ANSWER_SCRIPTS);
        let (kind, legend) = match fields {
            Fields::Numbers(1) => ("numbers", "answer_number"),
            Fields::Numbers(_) => ("numbers", "answer_numbers"),
            Fields::Triangle(_) => ("numbers", "answer_number"),
            Fields::Merge(_) => ("merge", "answer_merge"),
            Fields::Groups(_) => ("groups", "answer_groups"),
            Fields::Options { several: false, .. } => ("choice", "answer_choice"),
            Fields::Options { several: true, .. } => ("choice", "answer_several"),
        };
        let mut lines = caption.split(|inline| *inline == Inline::Break);
        let name = plain_text(lines.next().unwrap_or_default());
        let legend = escaped(&self.words.get(legend).replace("{}", &name));
        let data = json_attribute("data-marking", marking);
        let _ = write!(self.out, "<form class=\"answer-box\" hidden data-kind=\"{kind}\"{data}");
        let _ = writeln!(self.out, " autocomplete=\"off\"><fieldset><legend>{legend}</legend>");
        self.fields(fields, &legend);
        self.fill("<button>[answer_check]</button></fieldset>\n");
        let mut places = Vec::new();
        if !marking.tolerances.is_empty() {
            places.extend((0..=marking.places).map(|count| self.places(count)));
            let hint = self.words.get("answer_precision").replace("{}", &places[marking.places]);
            self.out.extend(["<p class=\"hint\">", &escaped(&hint), "</p>"]);
        }
        self.out.push_str("<output></output><template>");
        for name in VERDICTS {
            self.fill(&format!("<p class=\"{name}\">[answer_{name}]</p>"));
        }
        for words in places {
            self.out.extend(["<p class=\"places\">", &escaped(&words), "</p>"]);
        }
        for line in lines {
            self.out.push_str("\n<span class=\"cause\">");
            self.inlines(line)?;
            self.out.push_str("</span>");
        }
        self.out.push_str("</template></form>\n");
        Ok(())
    }

    fn places(&self, count: usize) -> String {
        let keys = ["answer_no_places", "answer_one_place", "answer_places"];
        self.words.get(keys[count.min(2)]).replace("{}", &count.to_string())
    }

    fn fields(&mut self, fields: &Fields, legend: &str) {
        match fields {
            Fields::Numbers(1) => self.typed("", legend),
            Fields::Numbers(count) => {
                (1..=*count).for_each(|at| self.typed(&at.to_string(), &at.to_string()));
            }
            Fields::Triangle(names) => self.triangle(names),
            Fields::Groups(labels) => {
                labels.iter().for_each(|label| self.typed(&escaped(label), &escaped(label)));
            }
            Fields::Merge(labels) => {
                for side in ["answer_one_side", "answer_other_side"] {
                    self.ticked(self.words.get(side), "checkbox", labels);
                }
                let height = escaped(self.words.get("answer_height"));
                self.typed(&height, &height);
            }
            Fields::Options { count, several } => {
                let letters = Vec::from_iter(('a'..='z').take(*count).map(String::from));
                self.ticked("", if *several { "checkbox" } else { "radio" }, &letters);
            }
        }
    }

    fn triangle(&mut self, names: &[String]) {
        let names = Vec::from_iter(names.iter().map(|name| escaped(name)));
        self.out.push_str("<div class=\"scroll\"><table class=\"matrix\"><thead><tr><td></td>");
        for name in &names[..names.len() - 1] {
            self.out.extend(["<th scope=\"col\">", name, "</th>"]);
        }
        self.out.push_str("</tr></thead><tbody>\n");
        for (at, row) in names.iter().enumerate().skip(1) {
            self.out.extend(["<tr><th scope=\"row\">", row, "</th>"]);
            for column in &names[..at] {
                self.out.push_str("<td>");
                self.typed("", &format!("{column}–{row}"));
                self.out.push_str("</td>");
            }
            self.out.push_str("</tr>\n");
        }
        self.out.push_str("</tbody></table></div>\n");
    }

    /// Both are HTML: what stands before the input, and what it is called.
    fn typed(&mut self, shown: &str, name: &str) {
        let input = format!("<input aria-label=\"{name}\" {INPUT}>");
        let _ = writeln!(self.out, "<label class=\"field\">{shown} {input}</label>");
    }

    fn ticked(&mut self, name: &str, kind: &str, labels: &[String]) {
        let _ = match escaped(name).as_str() {
            "" => write!(self.out, "<div class=\"field set\">"),
            name => write!(
                self.out,
                "<div class=\"field set\" role=\"group\" aria-label=\"{name}\"><span>{name}</span>"
            ),
        };
        for label in labels.iter().map(|label| escaped(label)) {
            let _ = write!(self.out, "<label><input type=\"{kind}\" name=\"set\"> {label}</label>");
        }
        self.out.push_str("</div>\n");
    }
}
