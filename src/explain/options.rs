//! The view of multiple choice: the options as a candidate sees them.

use serde::Serialize;

use super::narrator::Narrator;
use super::notation::{Notation, with_minus};
use crate::cluster::Run;
use crate::exact::Number;
use crate::figure::{Dendrogram, Figure, Merge};
use crate::page::Exhibit;
use crate::question::{Answer, Choices, Offer, Offered, Outcome, Tree};
use crate::spec::Drawing;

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

#[derive(Serialize)]
pub struct OptionView {
    letter: char,
    #[serde(flatten)]
    result: ResultView,
}

/// An answer in few words. Numbers have all their places, so that an exact one does not stand out.
#[derive(Default, Serialize)]
pub struct ResultView {
    numbers: Vec<String>,
    merge: Vec<String>,
    /// Every merge of a run.
    merges: Vec<ResultView>,
    groups: Vec<String>,
    /// A tree, as the clusters that it forms in order.
    clusters: Vec<String>,
    rule: Option<String>,
}

impl Notation<'_> {
    pub fn fixed(&self, number: &Number) -> String {
        with_minus(number.round(self.formatter.decimals).fixed())
    }

    pub fn result(&self, outcome: &Outcome) -> ResultView {
        let numbers = outcome.numbers().iter().map(|number| self.fixed(number)).collect();
        let mut view = ResultView { numbers, ..ResultView::default() };
        match outcome {
            Outcome::Merge(sides, _) => {
                view.merge = sides.iter().map(|side| self.whole(side, false)).collect()
            }
            Outcome::Groups(groups) => {
                let members =
                    |group| (0..groups.len()).filter(|&at| groups[at] == group).collect::<Vec<_>>();
                let all = 1..=groups.iter().copied().max().unwrap_or(0);
                view.groups = all.map(|group| self.whole(&members(group), true)).collect();
            }
            Outcome::Merges(_, sequence) => {
                let merge = |step| self.result(&Outcome::of_merge(step));
                view.merges = sequence.0.steps.iter().map(merge).collect();
            }
            Outcome::Heights(_) | Outcome::Value(_) => {}
        }
        view
    }

    /// Unlike `set`, leaves no member out.
    fn whole(&self, members: &[usize], always_braced: bool) -> String {
        let labels: Vec<String> = members.iter().map(|&member| self.label(member)).collect();
        if labels.len() == 1 && !always_braced {
            labels.concat()
        } else {
            ["{", &labels.join(", "), "}"].concat()
        }
    }

    /// Every cluster but the last, which holds everything.
    fn formed(&self, tree: &Tree) -> Vec<String> {
        tree.clusters()
            .take(self.data.size() - 2)
            .map(|members| self.whole(&members, true))
            .collect()
    }

    /// A tree at the heights of `run`.
    fn drawn(&self, tree: &Tree, run: &Run, drawing: Drawing) -> Dendrogram {
        let mut drawn = self.dendrogram(run);
        for (step, (merge, [left, right])) in
            (1u32..).zip(drawn.merges.iter_mut().zip(tree.merges()))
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
        let rule = answer.linkage.rule;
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
                let name = format!("{figure}-{}-trees", rule.name());
                view.figure = Some(self.exhibit(Exhibit::Gallery { name, figures }));
            }
            (Offer::Rule(_), Some((run, _))) => {
                let tree = Tree::of(run);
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

    pub fn option(&self, notation: &Notation<'_>, choices: &Choices, at: usize) -> OptionView {
        let empty = ResultView::default();
        let result = match &choices.options[at].offer {
            Offer::Outcome(outcome) => notation.result(outcome),
            Offer::Tree(tree) => ResultView { clusters: notation.formed(tree), ..empty },
            Offer::Rule(rule) => ResultView { rule: Some(self.rule(*rule).name), ..empty },
        };
        OptionView { letter: Choices::letter(at), result }
    }
}
