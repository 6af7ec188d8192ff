//! The questions of an exam, with their marks.

use super::Solution;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::exact::{Rational, ratio};
use crate::question::{Answer, Answered, answer};
use crate::spec::{Ask, Issued, Item, Place};

/// A question on an exam.
pub struct Posed<'a> {
    /// Counted from 1.
    pub number: usize,
    pub item: &'a Item,
    pub answered: &'a Answered,
}

impl Solution {
    /// The questions of an exam. An exercise without any asks for every merge under each rule.
    pub(crate) fn posed(&self) -> Result<Vec<Posed<'_>>, Diagnostics> {
        let posed = |(number, (item, answered))| Posed { number, item, answered };
        if self.questions.is_empty() {
            let asked = self.default_question.get_or_init(|| self.ask_to_solve());
            let (item, answered) = asked.as_ref().map_err(Clone::clone)?;
            return Ok(vec![posed((1, (item, answered)))]);
        }
        let all: Vec<_> =
            (1..).zip(self.exercise.questions.iter().zip(&self.questions)).map(posed).collect();
        // A saved variant's paper is out already, and its key must still open.
        let unissued = all.iter().filter(|posed| !self.lacks_issued_options(posed.item));
        Diagnostics::check(unissued.filter_map(Posed::leak).collect())?;
        Ok(all)
    }

    /// Whether this is a saved variant that does not say which options its paper printed.
    pub(crate) fn lacks_issued_options(&self, item: &Item) -> bool {
        self.exercise.form.is_some() && item.has_options() && matches!(item.issued, Issued::Unknown)
    }

    fn ask_to_solve(&self) -> Result<(Item, Answered), Diagnostics> {
        let item = Item {
            ask: Ask::Solve,
            data: None,
            settings: self.exercise.settings.clone(),
            title: None,
            prompt: None,
            marks: None,
            choices: None,
            issued: Issued::Unknown,
            expect: Vec::new(),
            place: Place::default(),
        };
        let answered = answer(&item, &self.data, &mut self.made.clone())?;
        Ok((item, answered))
    }
}

impl Posed<'_> {
    /// What is marked separately: the answer under each rule, or a `text` item with none.
    pub fn parts(&self) -> impl Iterator<Item = &[Answer]> {
        let answers = &self.answered.answers[..];
        answers.chunks(1).chain(answers.is_empty().then_some(answers))
    }

    /// One for each part, unless the author says otherwise.
    pub fn marks(&self) -> Rational {
        self.item.marks.clone().unwrap_or_else(|| ratio(self.parts().count(), 1))
    }

    /// The marks of one part.
    pub fn share(&self) -> Rational {
        self.marks() * ratio(1, self.parts().count())
    }

    fn leak(&self) -> Option<Diagnostic> {
        let exposes =
            |answer: &&Answer| answer.choices.as_ref().is_some_and(|choices| choices.exposes);
        let rule = self.answered.answers.iter().find(exposes)?.linkage.rule.name();
        let message =
            format!("the tree of {rule} linkage would show what another question asks for");
        let hint =
            "give it data or `rules` of its own, or add `require: [rules_differ]` to a recipe";
        Some(self.item.place.error(message).hint(hint))
    }
}
