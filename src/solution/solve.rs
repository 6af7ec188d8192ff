//! Runs an exercise: its methods, its items, their checks and their `expect`.

use std::sync::{Arc, OnceLock};

use crate::data::Data;
use crate::diagnostic::Diagnostics;
use crate::exercise::{Exercise, Observations, Question};
use crate::explain::{Memory, Output};
use crate::method::{Answered, Records, Solved, offer_choices};
use crate::question::Issued;
use crate::variant;

/// An exercise with the record of its runs and the answers to its questions.
#[derive(Debug)]
pub struct Solution {
    pub(crate) exercise: Exercise,
    /// The exercise's data, or for a recipe its sample variant.
    pub(crate) data: Arc<Data>,
    pub(crate) runs: Vec<Solved>,
    /// In the order of the exercise's items.
    pub(crate) examples: Vec<Answered>,
    pub(crate) questions: Vec<Answered>,
    /// What its pages will take, ties included.
    pub(crate) memory: Memory,
    pub(super) records: Records,
    /// What an exam asks if the exercise has no questions. A tutorial never needs it.
    pub(super) default_question: OnceLock<Result<(Question, Answered), Diagnostics>>,
}

/// Runs every rule, answers every question and checks every `expect`.
pub fn solve(mut exercise: Exercise) -> Result<Solution, Diagnostics> {
    let data = match &exercise.observations {
        Observations::Fixed(data) => Arc::clone(data),
        Observations::Drawn(recipe) => variant::sample(&exercise, recipe)?,
        Observations::Absent => Arc::new(Data::absent()),
    };
    let (mut records, mut problems) = (Records::default(), Vec::new());
    let stated = (&exercise.settings, &exercise.expect[..]);
    let runs = match data.is_absent() {
        true => Vec::new(),
        false => exercise.plan.solve(&data, stated, &mut records, &mut problems),
    };
    let form = exercise.form.as_deref().unwrap_or_default();
    let mut memory = exercise.memory();
    let mut lists = [Vec::new(), Vec::new()];
    let named = [("examples", &exercise.examples), ("questions", &exercise.questions)];
    for ((name, questions), answered) in named.into_iter().zip(&mut lists) {
        for Question { item, task } in questions {
            match task.answer(item, &data, &mut records) {
                Ok(new) => {
                    memory.add_ties(&new.data, new.answers.iter().map(|it| it.others.len()).sum());
                    memory.check(Output::Tutorial, "this exercise")?;
                    answered.push(new);
                }
                Err(found) => problems.extend(found.0),
            }
        }
        if answered.len() == questions.len() {
            let items = Vec::from_iter(questions.iter().map(|question| &question.item));
            problems.extend(offer_choices(&items, answered, [name, form], &mut records));
        }
    }
    let [examples, questions] = lists;
    // An item on the exercise's own run meets the same tie.
    let first_mentions = (0..problems.len()).filter(|&at| !problems[..at].contains(&problems[at]));
    Diagnostics::check(first_mentions.map(|at| problems[at].clone()).collect())?;
    for (Question { item, .. }, answered) in exercise.questions.iter_mut().zip(&questions) {
        if matches!(item.issued, Issued::New) {
            let stored =
                answered.answers.iter().map(|it| it.stored_choices(item.settings.decimals));
            item.issued = Issued::Stored(stored.flatten().collect());
        }
    }
    Ok(Solution {
        exercise,
        data,
        runs,
        examples,
        questions,
        memory,
        records,
        default_question: OnceLock::new(),
    })
}
