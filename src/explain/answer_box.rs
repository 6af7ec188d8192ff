//! The box in which a reader of an HTML page checks an answer.

use super::notation::Notation;
use crate::exact::{Number, to_float};
use crate::page::AnswerBox;
use crate::question::{Outcome, RightAnswer};

pub fn fits_a_box<R>(answer: &RightAnswer<R>) -> bool {
    let fields = match &answer.outcome {
        _ if answer.choices.is_some() => 1,
        Outcome::Groups(groups) => groups.len(),
        outcome => outcome.numbers().len(),
    };
    fields <= AnswerBox::MOST_FIELDS
}

pub fn answer_box<R>(notation: &Notation<'_>, answer: &RightAnswer<R>) -> AnswerBox {
    if let Some(choices) = &answer.choices {
        return AnswerBox::Choice { options: choices.options.len(), right: choices.right };
    }
    // The tolerance is measured from the answer as it is printed.
    let printed = |number: &Number| to_float(&number.round(notation.formatter.decimals).value());
    let (mut numbers, mut groups) = (Vec::new(), Vec::new());
    for outcome in answer.accepted() {
        match outcome {
            Outcome::Groups(partition) => groups.push(partition.clone()),
            _ => numbers.push(outcome.numbers().iter().map(printed).collect()),
        }
    }
    numbers.dedup();
    match groups.is_empty() {
        true => AnswerBox::Numbers {
            accepted: numbers,
            tolerances: answer.tolerances.each.iter().map(to_float).collect(),
        },
        false => AnswerBox::Groups { labels: notation.data.labels.clone(), accepted: groups },
    }
}
