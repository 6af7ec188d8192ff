//! What the other questions on the same data ask, which one question's options must not tell.

use std::sync::Arc;

use super::answer::{Answer, Answered};
use super::kind::Exposure;
use crate::data::Tree;
use crate::method::agglomerative::keys::Ask;
use crate::method::agglomerative::solver::Rule;
use crate::question::{Method, Outcome};

#[derive(Default)]
pub struct Elsewhere {
    /// The rules whose heights they ask for, and those of them that are picked from options.
    pub heights: Vec<Rule>,
    pub picked_heights: Vec<Rule>,
    /// Whether any of them depends on merges, and the trees that would answer one outright.
    pub needs_merges: bool,
    pub trees: Vec<Tree>,
    pub asks_which_rule: bool,
    /// Their right answers, each with its rule.
    pub answers: Vec<(Method, Outcome)>,
}

impl Elsewhere {
    pub fn of(answered: &[Answered], position: usize) -> Self {
        let mut found = Self::default();
        for (at, other) in answered.iter().enumerate() {
            if at != position && Arc::ptr_eq(&other.data, &answered[position].data) {
                for answer in &other.answers {
                    found.add(answer);
                }
            }
        }
        found
    }

    fn add(&mut self, answer: &Answer) {
        let (asked, rule) = (&answer.record.asked, answer.record.linkage.rule);
        // A list of heights that is only picked out is on the paper already.
        let written = answer.accepted().filter(|right| !matches!(right, Outcome::Heights(_)));
        self.answers.extend(written.map(|right| (answer.method, right.clone())));
        self.asks_which_rule |= matches!(asked.ask, Ask::WhichRule);
        self.needs_merges |= asked.exposure() != Exposure::Nothing;
        match asked.exposure() {
            Exposure::Nothing => {}
            Exposure::Merges => self.trees.extend(answer.tree()),
            Exposure::MergesAndHeights => {
                self.heights.push(rule);
                self.picked_heights.extend(asked.has_options().then_some(rule));
            }
        }
    }
}
