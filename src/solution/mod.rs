//! Everything that solving an exercise finds.

mod posed;

pub use posed::Posed;

use std::sync::{Arc, OnceLock};

use crate::cluster::{Check, Data, Run, checks};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::question::{Answered, Cut, Runs, answer, offer_choices, refuse_ties, unmet_heights};
use crate::spec::{Exercise, Issued, Item, Observations, Output, Work};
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
    pub(crate) work: Work,
    made: Runs,
    /// What an exam asks if the exercise has no questions. A tutorial never needs it.
    default_question: OnceLock<Result<(Item, Answered), Diagnostics>>,
}

/// One rule, run to the last merge.
#[derive(Debug)]
pub struct Solved {
    pub run: Arc<Run>,
    pub cuts: Vec<Cut>,
    /// All of them hold.
    pub checks: Vec<Check>,
}

/// Runs every rule, answers every question and checks every `expect`.
pub fn solve(mut exercise: Exercise) -> Result<Solution, Diagnostics> {
    let data = match &exercise.observations {
        Observations::Fixed(data) => Arc::clone(data),
        Observations::Drawn(recipe) => variant::sample(&exercise, recipe)?,
    };
    let (mut all_runs, mut problems) = (Runs::default(), Vec::new());
    let runs = all_runs.all(&data, &exercise.settings);
    let runs = runs.into_iter().map(|run| examine(run, &exercise, &mut problems)).collect();
    let form = exercise.form.as_deref().unwrap_or_default();
    let mut work = Work::of(&exercise);
    let mut answer_all = |items: &[Item], list| -> Result<_, Diagnostic> {
        let mut answered: Vec<Answered> = Vec::new();
        for item in items {
            match answer(item, &data, &mut all_runs) {
                Ok(new) => {
                    let others = new.answers.iter().map(|answer| answer.others.len()).sum();
                    work.add_ties(&new.data, others);
                    work.check(Output::Tutorial, "this exercise")?;
                    answered.push(new);
                }
                Err(found) => problems.extend(found.0),
            }
        }
        if answered.len() == items.len() {
            problems.extend(offer_choices(items, &mut answered, [list, form], &mut all_runs));
        }
        Ok(answered)
    };
    let examples = answer_all(&exercise.examples, "examples")?;
    let questions = answer_all(&exercise.questions, "questions")?;
    // An item on the exercise's own run meets the same tie.
    let first_mentions = (0..problems.len()).filter(|&at| !problems[..at].contains(&problems[at]));
    Diagnostics::check(first_mentions.map(|at| problems[at].clone()).collect())?;
    for (item, answered) in exercise.questions.iter_mut().zip(&questions) {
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
        work,
        made: all_runs,
        default_question: OnceLock::new(),
    })
}

fn examine(run: Arc<Run>, exercise: &Exercise, problems: &mut Vec<Diagnostic>) -> Solved {
    let settings = &exercise.settings;
    problems.extend(refuse_ties(&run, run.steps.len(), settings).err());
    problems.extend(unmet_heights(&run, &exercise.expect));
    let cuts = exercise.cuts.iter().map(|request| Cut::new(&run, request, settings.decimals));
    let cuts = cuts.filter_map(|cut| cut.map_err(|problem| problems.push(problem)).ok()).collect();
    let checks = checks(&run);
    if !checks.iter().all(|check| check.holds(&run)) {
        let message = format!("a check of the {} linkage heights failed", run.linkage.rule.name());
        problems.push(
            Diagnostic::error(message)
                .hint("this is a fault in showwork: please report it with the exercise"),
        );
    }
    Solved { run, cuts, checks }
}
