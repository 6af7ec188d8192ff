//! The step-through: its figures, and a `<template>` for each merge.

use serde::Serialize;

use super::body::{Writer, escaped};
use super::interactive::{STEPPER_SCRIPTS, json_attribute};
use super::math;
use crate::diagnostic::Diagnostic;
use crate::figure::Live;
use crate::page::{Stage, Stepper};
use crate::render::write::parse::{inlines, matrix_table};

/// The script's `Trace`.
#[derive(Serialize)]
struct Trace<'a> {
    labels: &'a [String],
    merges: Vec<[usize; 2]>,
    heights: Vec<f64>,
    cuts: &'a [bool],
    axis: &'a [[f64; 3]],
    nodes: &'a [[f64; 2]],
    dots: &'a [[f64; 2]],
}

impl Writer<'_> {
    pub fn stepper(&mut self, stepper: &Stepper) -> Result<(), Diagnostic> {
        let Stepper { scatter, dendrogram, distances, stages, cuts } = stepper;
        self.need_scripts(&STEPPER_SCRIPTS);
        let tree = Live::dendrogram(dendrogram, self.words.get("stepper_tree"));
        let plot = scatter.as_ref().map(|plot| Live::scatter(plot, self.words.get("stepper_plot")));
        let trace = Trace {
            labels: scatter.as_ref().map_or(&dendrogram.labels, |plot| &plot.labels),
            merges: dendrogram.merges.iter().map(|merge| [merge.left, merge.right]).collect(),
            heights: dendrogram.merges.iter().map(|merge| merge.height).collect(),
            cuts,
            axis: &tree.axis,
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
        let notes = r#"<div class="cut" role="slider" tabindex="0" aria-label="[stepper_cut_line]"><span></span></div></div></div>
<div class="said" aria-live="polite" data-cut="[stepper_cut_gives]"></div>
<p class="hint start">[stepper_start_hint]</p><p class="hint cutting">[stepper_cut_hint]</p>
<div class="distances start"><p class="hint">"#;
        self.fill(notes);
        let title =
            if dendrogram.similarity { "stepper_similarities" } else { "stepper_distances" };
        self.out.extend([&escaped(self.words.get(title)), "</p>"]);
        self.table_within(&matrix_table(distances), f32::INFINITY)?;
        let foot = r#"</div>
<div class="sheet merging"><div class="current"><p class="hint">[stepper_matrix]</p><div></div>
<p class="hint"><span>[stepper_operands_hint]</span> <a>[stepper_working]</a></p></div>
<div class="source" aria-live="polite"></div></div>
"#;
        self.fill(foot);
        for stage in stages {
            self.stage(stage)?;
        }
        self.out.push_str("</div>\n");
        Ok(())
    }

    /// A line that several cells share, such as a centroid's, is written once.
    fn stage(&mut self, Stage { decision, matrix, workings }: &Stage) -> Result<(), Diagnostic> {
        let mut lines: Vec<&String> = Vec::new();
        let mut number = |line| {
            lines.iter().position(|known| *known == line).unwrap_or_else(|| {
                lines.push(line);
                lines.len() - 1
            })
        };
        let numbers = workings.iter().map(|own| Vec::from_iter(own.iter().map(&mut number)));
        let numbers = json_attribute("data-lines", &Vec::from_iter(numbers));
        self.out.extend(["<template", &numbers, "><p>"]);
        self.inlines(&inlines(decision))?;
        self.out.push_str("</p>");
        self.table_within(&matrix_table(matrix), f32::INFINITY)?;
        for line in lines {
            self.has_math = true;
            math::display(&mut self.out, line)?;
        }
        self.out.push_str("</template>\n");
        Ok(())
    }
}
