//! The controls that a script brings to life: the step-through and answer boxes.
//!
//! Each is `hidden` until `shell/interactive.js` shows it, and carries every word it will need.

use std::fmt::Write;

use serde::Serialize;

use super::body::{Writer, escaped};
use crate::diagnostic::Diagnostic;
use crate::figure::{LABEL_LIMIT, Live};
use crate::page::{AnswerBox, Stepper};
use crate::render::write::parse::matrix_table;

/// The script's `Trace`.
#[derive(Serialize)]
struct Trace<'a> {
    labels: &'a [String],
    merges: Vec<[usize; 2]>,
    cuts: &'a [Option<Vec<usize>>],
    nodes: &'a [[f64; 2]],
    dots: &'a [[f64; 2]],
}

fn json_attribute(name: &str, value: &impl Serialize) -> String {
    format!(" {name}=\"{}\"", escaped(&serde_json::to_string(value).unwrap_or_default()))
}

impl Writer<'_> {
    /// Appends `markup` with each `[key]` replaced by that word.
    fn fill(&mut self, markup: &str) {
        for (index, piece) in markup.split(['[', ']']).enumerate() {
            let is_key = index % 2 == 1;
            self.out += &if is_key { escaped(self.words.get(piece)) } else { piece.to_owned() };
        }
    }

    /// Appends the step-through, unless the figures are too crowded to show each observation.
    pub fn stepper(&mut self, stepper: &Stepper) -> Result<(), Diagnostic> {
        let Stepper { scatter, dendrogram, distances, cuts } = stepper;
        if dendrogram.labels.len() > LABEL_LIMIT {
            return Ok(());
        }
        let tree = Live::dendrogram(dendrogram, self.words.get("stepper_tree"));
        let plot = scatter.as_ref().map(|plot| Live::scatter(plot, self.words.get("stepper_plot")));
        let trace = Trace {
            labels: &dendrogram.labels,
            merges: dendrogram.merges.iter().map(|merge| [merge.left, merge.right]).collect(),
            cuts,
            nodes: &tree.places,
            dots: plot.as_ref().map_or(&[], |plot| &plot.places),
        };

        self.out.extend(["<div class=\"stepper\" hidden", &json_attribute("data-trace", &trace)]);
        let controls = r#" role="group" aria-label="[stepper_name]" tabindex="-1">
<div class="bar"><button type="button" class="previous">[stepper_previous]</button>
<button type="button" class="next">[stepper_next]</button>
<button type="button" class="to-cut">[stepper_cut]</button>
<output data-start="[stepper_start]" data-merge="[stepper_merge]" data-cut="[stepper_groups]"></output></div>
<div class="views">"#;
        self.fill(controls);
        if let Some(plot) = &plot {
            self.out.extend(["<div class=\"points\">", &plot.svg, "</div>\n"]);
        }
        self.out.extend(["<div class=\"tree\">", &tree.svg]);
        let notes = r#"<div class="cut" role="slider" tabindex="0" aria-label="[stepper_cut_line]"></div></div></div>
<div class="said" aria-live="polite"></div>
<p class="hint start">[stepper_start_hint]</p><p class="hint cutting">[stepper_cut_hint]</p>
<div class="views"><div class="current merging"><p class="hint">[stepper_matrix]</p><div></div></div>
<div class="distances"><p class="hint">"#;
        self.fill(notes);
        let title =
            if dendrogram.similarity { "stepper_similarities" } else { "stepper_distances" };
        self.out.extend([&escaped(self.words.get(title)), "</p>"]);
        self.table_within(&matrix_table(distances), f32::INFINITY)?;
        let foot = r#"</div></div>
<p class="hint merging"><span>[stepper_operands_hint]</span> <a>[stepper_working]</a></p></div>
"#;
        self.fill(foot);
        Ok(())
    }

    /// Appends a form that takes an answer and says whether it is right.
    pub fn answer_box(&mut self, answer: &AnswerBox, caption: &str) {
        let mut data = String::new();
        let (kind, legend, labels): (_, _, Vec<String>) = match answer {
            AnswerBox::Numbers { accepted, tolerances } => {
                data += &json_attribute("data-accepted", accepted);
                data += &json_attribute("data-tolerances", tolerances);
                match accepted.first().map_or(0, Vec::len) {
                    1 => ("numbers", "answer_number", vec![String::new()]),
                    count => {
                        ("numbers", "answer_numbers", (1..=count).map(|i| i.to_string()).collect())
                    }
                }
            }
            AnswerBox::Groups { labels, accepted } => {
                data += &json_attribute("data-accepted", accepted);
                ("groups", "answer_groups", labels.clone())
            }
            AnswerBox::Choice { options, right } => {
                data += &json_attribute("data-accepted", &[[right]]);
                ("choice", "answer_choice", ('a'..='z').take(*options).map(String::from).collect())
            }
        };
        if !(1..=AnswerBox::MOST_FIELDS).contains(&labels.len()) {
            return;
        }
        let legend = escaped(self.words.get(legend).replace("{}", caption).as_str());
        let _ = write!(self.out, "<form class=\"answer-box\" hidden data-kind=\"{kind}\"{data}");
        let _ = writeln!(self.out, " autocomplete=\"off\"><fieldset><legend>{legend}</legend>");
        for label in labels.iter().map(|label| escaped(label)) {
            let _ = match answer {
                AnswerBox::Choice { .. } => {
                    writeln!(
                        self.out,
                        "<label><input type=\"radio\" name=\"option\"> {label}</label>"
                    )
                }
                _ if label.is_empty() => writeln!(self.out, "<input aria-label=\"{legend}\">"),
                _ => writeln!(self.out, "<label>{label} <input></label>"),
            };
        }
        let verdicts = r#"<button>[answer_check]</button>
<output data-right="[answer_right]" data-wrong="[answer_wrong]" data-blank="[answer_blank]" data-unread="[answer_unread]"></output></fieldset></form>
"#;
        self.fill(verdicts);
    }
}
