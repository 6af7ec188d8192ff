//! The view of an answer in few words, as an option or a row of a key shows it.

use serde::Serialize;

use super::narrator::Narrator;
use super::notation::{Notation, with_minus};
use crate::data::Tree;
use crate::exact::Number;
use crate::page::escape;
use crate::question::triangle;
use crate::question::{Choices, Offer, Outcome};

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
    /// Every entry of a matrix, with its two clusters as `merge`.
    entries: Vec<ResultView>,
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
                view.merge = sides.iter().map(|side| self.in_full(side)).collect()
            }
            Outcome::Groups(groups) => {
                let members =
                    |group| (0..groups.len()).filter(|&at| groups[at] == group).collect::<Vec<_>>();
                let all = 1..=groups.iter().copied().max().unwrap_or(0);
                view.groups =
                    all.map(|group| escape(&self.data.braced_in_full(&members(group)))).collect();
            }
            Outcome::Merges(heights, tree) => {
                let merge = |(sides, height): (_, &Number)| Outcome::Merge(sides, height.clone());
                let merges = tree.sides().into_iter().zip(heights).map(merge);
                view.merges = merges.map(|merge| self.result(&merge)).collect();
            }
            Outcome::Matrix(clusters, values) => {
                for ((row, column), value) in triangle(clusters.len()).zip(values) {
                    let sides = [clusters[column].clone(), clusters[row].clone()];
                    view.entries.push(self.result(&Outcome::Merge(sides, value.clone())));
                }
            }
            Outcome::Heights(_) | Outcome::Value(_) => {}
        }
        view
    }

    /// Unlike `set`, leaves no member out. Where a label could be an option's letter, all are in braces.
    fn in_full(&self, members: &[usize]) -> String {
        let is_letter = |label: &String| matches!(label.as_bytes(), [b'a'..=b'z']);
        match members {
            [only] if !self.data.labels.iter().any(is_letter) => self.label(*only),
            _ => escape(&self.data.braced_in_full(members)),
        }
    }

    /// Every cluster but the last, which holds everything.
    pub fn formed(&self, tree: &Tree) -> Vec<String> {
        tree.clusters()[..self.data.size() - 2]
            .iter()
            .map(|members| self.in_full(members))
            .collect()
    }
}

impl Narrator<'_> {
    pub fn option(&self, notation: &Notation<'_>, choices: &Choices, at: usize) -> OptionView {
        let empty = ResultView::default();
        let result = match &choices.options[at].offer {
            Offer::Outcome(outcome) => notation.result(outcome),
            Offer::Tree(tree) => ResultView { clusters: notation.formed(tree), ..empty },
            Offer::Method(rule) => ResultView { rule: Some(self.rule(*rule).name), ..empty },
        };
        OptionView { letter: Choices::letter(at), result }
    }
}
