//! Drawn data, and the variants of an exam.

mod grid;
mod saved;
mod search;

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::data::Data;
use crate::diagnostic::Diagnostic;
use crate::exercise::{Exercise, Observations, Recipe};
use crate::question::Issued;
use crate::read::table::Student;
use grid::Draw;
pub use saved::saved_text;
use search::Search;

/// This many forms are drawn at first, so that a recipe that fails does so early. Later batches grow.
const FIRST_BATCH: usize = 16;

/// The data that `build` and `render` show for a recipe.
pub fn sample(exercise: &Exercise, recipe: &Recipe) -> Result<Arc<Data>, Diagnostic> {
    Search::new(exercise, recipe).sample().map(|(_, data)| data)
}

/// Who an exam is for.
pub enum Class {
    /// This many variants, numbered from 0001.
    Numbered(usize),
    /// A variant for each student, under their id.
    Roster(Vec<Student>),
}

/// The variants of one exam. Each is kept as its drawn values until it is asked for.
pub struct Variants<'a> {
    exercise: &'a Exercise,
    /// Each variant's form ID, and its student's name.
    pub forms: Vec<(String, Option<String>)>,
    /// Absent for fixed data.
    drawn: Option<(Search<'a>, Vec<Draw>)>,
}

impl<'a> Variants<'a> {
    pub fn draw(exercise: &'a Exercise, class: &Class, seed: u64) -> Result<Self, Diagnostic> {
        let forms: Vec<_> = match class {
            Class::Numbered(count) => (1..=*count).map(|at| (format!("{at:04}"), None)).collect(),
            Class::Roster(students) => {
                students.iter().map(|student| (student.id.clone(), student.name.clone())).collect()
            }
        };
        let Observations::Drawn(recipe) = &exercise.observations else {
            return Ok(Self { exercise, forms, drawn: None });
        };
        let search = Search::new(exercise, recipe);
        let (sample, _) = search.sample()?;
        let mut owners: FxHashMap<Draw, usize> = FxHashMap::default();
        let mut draws = Vec::with_capacity(forms.len());
        while draws.len() < forms.len() {
            let batch = &forms[draws.len()..forms.len().min(FIRST_BATCH.max(4 * draws.len()))];
            let first =
                |(form, _): &(String, _)| search.variant(seed, form, |draw| *draw == sample);
            let firsts: Vec<_> = batch.par_iter().map(first).collect();
            for ((form, _), draw) in batch.iter().zip(firsts) {
                let mut draw = draw?;
                match (owners.get(&draw), class) {
                    (None, _) => {}
                    // Drawing again would make one student's paper depend on who else is listed.
                    (Some(&owner), Class::Roster(students)) => {
                        return Err(collision(&students[owner], &students[draws.len()]));
                    }
                    (Some(_), Class::Numbered(_)) => {
                        let taken = |draw: &Draw| *draw == sample || owners.contains_key(draw);
                        draw = search.variant(seed, form, taken)?;
                    }
                }
                owners.insert(draw.clone(), draws.len());
                draws.push(draw);
            }
        }
        Ok(Self { exercise, forms, drawn: Some((search, draws)) })
    }

    /// One variant, as an exercise with fixed data.
    pub fn exercise(&self, index: usize) -> Exercise {
        let (form, student) = self.forms[index].clone();
        let mut exercise = Exercise { form: Some(form), student, ..self.exercise.clone() };
        for question in &mut exercise.questions {
            question.item.issued = Issued::New;
        }
        if let Some((search, draws)) = &self.drawn
            && let Some(data) = search.data(&draws[index])
        {
            exercise.observations = Observations::Fixed(data);
        }
        exercise
    }
}

fn collision(earlier: &Student, later: &Student) -> Diagnostic {
    let message = format!("the ids `{}` and `{}` draw the same data", earlier.id, later.id);
    let hint = "give the recipe a wider `range` or use another `--seed`; if papers are already issued, put the later student in another folder with `-o`";
    later.place.error(message).hint(hint)
}
