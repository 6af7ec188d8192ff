//! The view of one question in a learning management system.

use serde::Serialize;

use super::question::QuestionView;
use crate::exact::Number;
use crate::explain::{DataView, MistakeView, Narrator, Notation};
use crate::method::{Answer, ConventionsView, SolutionView, conventions};
use crate::question::{Mistake, Outcome};
use crate::solution::{Posed, Solution};

#[derive(Serialize)]
pub struct OnlineView {
    intro: Option<String>,
    data: Option<DataView>,
    conventions: ConventionsView,
    question: QuestionView,
    /// How many of the page's exhibits belong to the question rather than to its solution.
    #[serde(skip)]
    pub shown_exhibits: usize,
    solution: SolutionView,
    /// How many heights are asked for.
    heights: usize,
    mistakes: Vec<MistakeView>,
}

impl Narrator<'_> {
    /// One question under at most one rule, with all that it needs to stand alone.
    pub fn online(
        &mut self,
        solution: &Solution,
        posed: &Posed<'_>,
        answers: &[Answer],
        mistakes: &[(Mistake, Number)],
    ) -> OnlineView {
        let item = posed.item;
        let notation = Notation::new(&posed.answered.data, item.settings.decimals, self.words);
        let heights = |answer: &Answer| match (&answer.outcome, &answer.choices) {
            (Outcome::Merges(heights, _), None) => heights.len(),
            _ => 0,
        };
        OnlineView {
            intro: solution.exercise.intro.as_ref().map(|intro| self.prose(intro)),
            data: posed.uses_main_data().then(|| self.data(&notation, "points", true)),
            conventions: conventions(
                self.words,
                (item.settings.decimals, true),
                [(item, answers)].into_iter(),
            ),
            question: self.question(&notation, (item, posed.task), answers, "question"),
            shown_exhibits: self.exhibits.len(),
            solution: self.solution(
                &notation,
                (item, posed.task.own()),
                answers,
                "solution",
                |_| false,
            ),
            heights: answers.iter().map(heights).sum(),
            mistakes: mistakes.iter().map(|(mistake, _)| notation.mistake(mistake)).collect(),
        }
    }
}
