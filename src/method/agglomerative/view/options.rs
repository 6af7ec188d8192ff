//! The view of a question's options, with the trees that go with them.

use serde::Serialize;

use crate::data::Tree;
use crate::explain::{Narrator, Notation, OptionView, with_minus};
use crate::figure::{Dendrogram, Figure, Merge};
use crate::method::agglomerative::question::Answer;
use crate::method::agglomerative::solver::Run;
use crate::page::Exhibit;
use crate::question::{Choices, Drawing, Offer, Offered};

/// It treats every option alike, so it holds no answer.
#[derive(Serialize)]
pub struct ChoicesView {
    /// Absent where the rule is what is asked.
    rule: Option<String>,
    options: Vec<OptionView>,
    /// The trees to choose from, or the one tree whose rule is asked.
    figure: Option<String>,
    /// `axis`, `printed` or `steps`.
    scale: &'static str,
    /// What the one tree shows, merge by merge. Without labels it shows no clusters.
    clusters: Vec<String>,
    heights: Vec<String>,
    /// Its heights as closely as the axis gives them.
    levels: Vec<String>,
}

impl Notation<'_> {
    /// A tree at the heights of `run`.
    fn drawn(&self, tree: &Tree, run: &Run, drawing: Drawing) -> Dendrogram {
        let mut drawn = self.dendrogram(run);
        for (step, (merge, [left, right])) in
            (1u32..).zip(drawn.merges.iter_mut().zip(tree.parts()))
        {
            *merge = Merge {
                left,
                right,
                height: if drawing == Drawing::Steps { step.into() } else { merge.height },
                text: merge.text.take().filter(|_| drawing.prints_heights()),
            };
        }
        if drawing == Drawing::Steps {
            drawn.axis_title = self.words.get("axis_step").to_owned();
            drawn.similarity = false;
        }
        if !drawing.has_labels() {
            drawn.hide_labels();
        }
        drawn
    }
}

/// A run's heights to two digits of the greatest.
fn levels(run: &Run) -> Vec<String> {
    let greatest = run.drawn_heights().map(f64::abs).fold(f64::MIN_POSITIVE, f64::max);
    let places = (1.0 - greatest.log10().floor()).clamp(0.0, 12.0) as usize;
    run.steps.iter().map(|step| with_minus(step.height.round(places).fixed())).collect()
}

impl Narrator<'_> {
    /// `figure` starts the name of the figure's file.
    pub fn choices(
        &mut self,
        notation: &Notation<'_>,
        answer: &Answer,
        figure: &str,
    ) -> Option<ChoicesView> {
        let choices = answer.choices.as_ref()?;
        let rule = answer.method;
        let mut view = ChoicesView {
            rule: Some(self.rule(rule).name),
            options: (0..choices.options.len())
                .map(|at| self.option(notation, choices, at))
                .collect(),
            figure: None,
            scale: match choices.drawing {
                Drawing::Axis | Drawing::UnlabelledAxis => "axis",
                Drawing::Printed | Drawing::UnlabelledPrinted => "printed",
                Drawing::Steps => "steps",
            },
            clusters: Vec::new(),
            heights: Vec::new(),
            levels: Vec::new(),
        };
        match (&choices.options[choices.right].offer, answer.steps()) {
            (Offer::Tree(_), Some((run, _))) => {
                let drawn = |(at, Offered { offer, .. }): (usize, &Offered)| {
                    let Offer::Tree(tree) = offer else { return None };
                    let heading = Some(format!("({})", Choices::letter(at)));
                    Some(Figure::Dendrogram(Dendrogram {
                        heading,
                        ..notation.drawn(tree, run, choices.drawing)
                    }))
                };
                let figures = choices.options.iter().enumerate().filter_map(drawn).collect();
                let name = format!("{figure}-{}-trees", rule.id);
                view.figure = Some(self.exhibit(Exhibit::Gallery { name, figures }));
            }
            (Offer::Method(_), Some((run, _))) => {
                let tree = run.tree();
                let mut drawn = notation.drawn(&tree, run, choices.drawing);
                // The usual title of the axis would name Ward's method.
                if choices.drawing != Drawing::Steps && !drawn.similarity {
                    drawn.axis_title = self.words.get("axis_height").to_owned();
                }
                view.rule = None;
                match choices.drawing.has_labels() {
                    true => view.clusters = notation.formed(&tree),
                    false => view.levels = levels(run),
                }
                view.heights = drawn.merges.iter().filter_map(|merge| merge.text.clone()).collect();
                view.figure =
                    Some(self.figure(format!("{figure}-tree"), Figure::Dendrogram(drawn)));
            }
            _ => {}
        }
        Some(view)
    }
}
