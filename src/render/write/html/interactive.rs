//! The controls that a script brings to life: the step-through and answer boxes.
//!
//! Each is `hidden` until `shell/interactive.js` shows it, and carries every word it will need.

use std::fmt::Write;

use serde::Serialize;

use super::{escape, escaped, table};
use crate::diagnostic::Diagnostic;
use crate::figure::{LABEL_LIMIT, Live};
use crate::page::{AnswerBox, Stepper, Words};

/// The script's `Trace`.
#[derive(Serialize)]
struct Trace<'a> {
    labels: &'a [String],
    merges: Vec<[usize; 2]>,
    cuts: &'a [Option<Vec<usize>>],
    nodes: &'a [[f64; 2]],
    dots: &'a [[f64; 2]],
}

/// Appends `markup` with each `[key]` replaced by that word.
fn fill(out: &mut String, markup: &str, words: &Words) {
    for (index, piece) in markup.split(['[', ']']).enumerate() {
        if index % 2 == 0 { out.push_str(piece) } else { escape(out, words.get(piece)) }
    }
}

fn json_attribute(out: &mut String, name: &str, value: &impl Serialize) {
    let json = serde_json::to_string(value).unwrap_or_default();
    out.extend([" ", name, "=\"", &escaped(&json), "\""]);
}

/// Appends the step-through, unless the figures are too crowded to show each observation.
pub fn stepper(out: &mut String, stepper: &Stepper, words: &Words) -> Result<(), Diagnostic> {
    let Stepper { scatter, dendrogram, distances, cuts } = stepper;
    if dendrogram.labels.len() > LABEL_LIMIT {
        return Ok(());
    }
    let tree = Live::dendrogram(dendrogram, words.get("stepper_tree"));
    let plot = scatter.as_ref().map(|plot| Live::scatter(plot, words.get("stepper_plot")));
    let trace = Trace {
        labels: &dendrogram.labels,
        merges: dendrogram.merges.iter().map(|merge| [merge.left, merge.right]).collect(),
        cuts,
        nodes: &tree.places,
        dots: plot.as_ref().map_or(&[], |plot| &plot.places),
    };

    out.push_str("<div class=\"stepper\" hidden");
    json_attribute(out, "data-trace", &trace);
    let controls = r#" role="group" aria-label="[stepper_name]" tabindex="-1">
<div class="bar"><button type="button" class="previous">[stepper_previous]</button>
<button type="button" class="next">[stepper_next]</button>
<button type="button" class="to-cut">[stepper_cut]</button>
<output data-start="[stepper_start]" data-merge="[stepper_merge]" data-cut="[stepper_groups]"></output></div>
<div class="views">"#;
    fill(out, controls, words);
    if let Some(plot) = &plot {
        out.extend(["<div class=\"points\">", &plot.svg, "</div>\n"]);
    }
    out.extend(["<div class=\"tree\">", &tree.svg]);
    let notes = r#"<div class="cut" role="slider" tabindex="0" aria-label="[stepper_cut_line]"></div></div></div>
<div class="said" aria-live="polite"></div>
<p class="hint start">[stepper_start_hint]</p><p class="hint cutting">[stepper_cut_hint]</p>
<div class="views"><div class="current merging"><p class="hint">[stepper_matrix]</p><div></div></div>
<div class="distances"><p class="hint">"#;
    fill(out, notes, words);
    let title = if dendrogram.similarity { "stepper_similarities" } else { "stepper_distances" };
    out.extend([&escaped(words.get(title)), "</p>"]);
    table::whole_matrix(out, distances, words)?;
    let foot = r#"</div></div>
<p class="hint merging"><span>[stepper_operands_hint]</span> <a>[stepper_working]</a></p></div>
"#;
    fill(out, foot, words);
    Ok(())
}

/// Appends a form that takes an answer and says whether it is right.
pub fn answer_box(out: &mut String, answer: &AnswerBox, caption: &str, words: &Words) {
    let mut data = String::new();
    let (kind, legend, labels): (_, _, Vec<String>) = match answer {
        AnswerBox::Numbers { accepted, tolerances } => {
            json_attribute(&mut data, "data-accepted", accepted);
            json_attribute(&mut data, "data-tolerances", tolerances);
            match accepted.first().map_or(0, Vec::len) {
                1 => ("numbers", "answer_number", vec![String::new()]),
                count => {
                    ("numbers", "answer_numbers", (1..=count).map(|i| i.to_string()).collect())
                }
            }
        }
        AnswerBox::Groups { labels, accepted } => {
            json_attribute(&mut data, "data-accepted", accepted);
            ("groups", "answer_groups", labels.clone())
        }
        AnswerBox::Choice { options, right } => {
            json_attribute(&mut data, "data-accepted", &[[right]]);
            ("choice", "answer_choice", ('a'..='z').take(*options).map(String::from).collect())
        }
    };
    if !(1..=AnswerBox::MOST_FIELDS).contains(&labels.len()) {
        return;
    }
    let legend = escaped(words.get(legend).replace("{}", caption).as_str());
    let _ = write!(out, "<form class=\"answer-box\" hidden data-kind=\"{kind}\"{data}");
    let _ = writeln!(out, " autocomplete=\"off\"><fieldset><legend>{legend}</legend>");
    for label in labels.iter().map(|label| escaped(label)) {
        let _ = match answer {
            AnswerBox::Choice { .. } => {
                writeln!(out, "<label><input type=\"radio\" name=\"option\"> {label}</label>")
            }
            _ if label.is_empty() => writeln!(out, "<input aria-label=\"{legend}\">"),
            _ => writeln!(out, "<label>{label} <input></label>"),
        };
    }
    let verdicts = r#"<button>[answer_check]</button>
<output data-right="[answer_right]" data-wrong="[answer_wrong]" data-blank="[answer_blank]" data-unread="[answer_unread]"></output></fieldset></form>
"#;
    fill(out, verdicts, words);
}
