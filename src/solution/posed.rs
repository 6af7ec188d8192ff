//! The questions of an exam, with their marks.

use super::Solution;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::exact::{Rational, Rounded, ratio, terminating_places};
use crate::exercise::Question;
use crate::method::{Answer, Answered, Task};
use crate::question::{Issued, Item, ItemNumber, shares};
use crate::read::place::Place;

/// A question on an exam.
pub struct Posed<'a> {
    pub number: ItemNumber,
    pub item: &'a Item,
    pub task: &'a Task,
    pub answered: &'a Answered,
}

impl Solution {
    /// The questions of an exam. An exercise without any asks for every merge under each rule.
    pub(crate) fn posed(&self) -> Result<Vec<Posed<'_>>, Diagnostics> {
        if self.questions.is_empty() {
            let asked = self.default_question.get_or_init(|| self.ask_to_solve());
            let (Question { item, task }, answered) = asked.as_ref().map_err(Clone::clone)?;
            return Ok(vec![Posed { number: item.number, item, task, answered }]);
        }
        let mut all = Vec::new();
        for (Question { item, task }, answered) in
            self.exercise.questions.iter().zip(&self.questions)
        {
            all.push(Posed { number: item.number, item, task, answered });
        }
        // A saved variant's paper is out already, and its key must still open.
        let unissued = all.iter().filter(|posed| !self.lacks_issued_options(posed));
        Diagnostics::check(unissued.filter_map(Posed::leak).collect())?;
        let answered = Vec::from_iter(&self.questions);
        let mut told = Vec::new();
        for Posed { item, task, answered: own, .. } in &all {
            if let Some(at) = task.gives_away(item, &own.data, &answered) {
                let message =
                    format!("what this provides is the answer to question {}", all[at].number);
                let hint = "give one of them data or `rules` of its own; or, to have both read off a tree, `provide` it to both";
                told.push(item.place.error(message).hint(hint));
            }
        }
        Diagnostics::check(told)?;
        Ok(all)
    }

    /// Whether this is a saved variant that does not say which options its paper printed.
    pub(crate) fn lacks_issued_options(&self, posed: &Posed<'_>) -> bool {
        self.exercise.form.is_some()
            && posed.task.has_options()
            && matches!(posed.item.issued, Issued::Unknown)
    }

    fn ask_to_solve(&self) -> Result<(Question, Answered), Diagnostics> {
        if let Some(example) = self.exercise.examples.first().filter(|_| self.data.is_absent()) {
            let message = "with no data and no `questions`, a paper would have nothing to ask";
            return Err(example
                .item
                .place
                .error(message)
                .hint("list this under `questions`")
                .into());
        }
        let item = Item {
            number: ItemNumber { question: 1, part: None },
            story: None,
            data: None,
            settings: self.exercise.settings.clone(),
            title: None,
            prompt: None,
            wording: None,
            provide: Vec::new(),
            marks: None,
            choices: None,
            issued: Issued::Unknown,
            expect: Vec::new(),
            place: Place::default(),
        };
        let task = Task::whole(&self.exercise.plan);
        let answered = task.answer(&item, &self.data, &mut self.records.clone())?;
        Ok((Question { item, task }, answered))
    }
}

impl Posed<'_> {
    /// What is marked separately: the answer under each rule, or a `text` item with none.
    pub fn parts(&self) -> impl Iterator<Item = &[Answer]> {
        let answers = &self.answered.answers[..];
        answers.chunks(1).chain(answers.is_empty().then_some(answers))
    }

    /// One for each part, unless the author says otherwise. No decimal ends a third, so such marks
    /// are rounded.
    pub fn marks(&self) -> Rational {
        match &self.item.marks {
            Some(marks) if terminating_places(marks).is_some() => marks.clone(),
            Some(marks) => Rounded::of(marks, 2).value(),
            None => ratio(self.parts().count(), 1),
        }
    }

    /// The marks of the part that has this answer, or of a question that has none.
    pub fn share(&self, answer: Option<&Answer>) -> Rational {
        let is_its = |own: &Answer| answer.is_some_and(|answer| answer.method == own.method);
        let part = self.answered.answers.iter().position(is_its).unwrap_or(0);
        shares(&self.marks(), self.parts().count()).swap_remove(part)
    }

    pub fn uses_main_data(&self) -> bool {
        // The author's own question may well be about the data.
        !self.answered.data.is_absent()
            && self.item.data.is_none()
            && (self.task.uses_data() || self.task.own().is_some())
    }

    fn leak(&self) -> Option<Diagnostic> {
        let exposes =
            |answer: &&Answer| answer.choices.as_ref().is_some_and(|choices| choices.exposes);
        let rule = self.answered.answers.iter().find(exposes)?.method;
        let message = format!("the tree of {rule} would show what another question asks for");
        let hint =
            "give it data or `rules` of its own, or add `require: [rules_differ]` to a recipe";
        Some(self.item.place.error(message).hint(hint))
    }
}
