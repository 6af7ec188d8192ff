//! A tutorial, or one part of it, as a page.

use super::piece::EXHIBITS;
use super::view::Selection;
use super::{Options, Part, Renderer, template};
use crate::diagnostic::Diagnostic;
use crate::exercise::{Document, Exercise, Observations};
use crate::explain::Narrator;
use crate::method::{self, PIECES, SECTIONS};
use crate::page::Page;
use crate::read::place::Place;
use crate::solution::Solution;

impl Renderer {
    pub(super) fn tutorial(
        &self,
        solution: &Solution,
        options: &Options,
        interactive: bool,
    ) -> Result<Page, Diagnostic> {
        let exercise = &solution.exercise;
        let mut narrator = Narrator::new(&self.templates.words, interactive);
        let selection = selection(exercise, options.part.as_ref())?;
        let narrative = match selection.part.as_deref() {
            Some(name) if EXHIBITS.contains(&name) => narrator.lone_exhibit(solution, name)?,
            _ => self
                .narrate(template(Document::Tutorial), &narrator.tutorial(solution, &selection))?,
        };
        let metadata =
            [("description", &exercise.front.summary), ("author", &exercise.front.author)];
        Ok(Page {
            title: exercise.title.clone(),
            metadata: metadata
                .into_iter()
                .filter_map(|(key, value)| Some((key, value.clone()?)))
                .collect(),
            running_head: None,
            narrative,
            exhibits: narrator.exhibits,
        })
    }
}

fn selection(exercise: &Exercise, part: Option<&Part>) -> Result<Selection, Diagnostic> {
    let whole = Selection {
        sections: exercise.sections.clone(),
        method: None,
        front: part.is_none(),
        part: None,
    };
    let Some(part) = part else { return Ok(whole) };
    if matches!(exercise.observations, Observations::Absent)
        && let Some(name) = &part.name
        && !["goals", "examples", "questions"].contains(&name.to_lowercase().as_str())
    {
        let problem = Diagnostic::error(format!("the exercise has no data, so no part `{name}`"));
        return Err(problem.hint("its parts are goals, examples and questions"));
    }
    let methods = exercise.plan.methods();
    let method = |name: &String| {
        let found = method::find(name, &Place::default()).ok();
        found.filter(|method| methods.contains(method)).ok_or_else(|| {
            let names: Vec<&str> = methods.iter().map(|method| method.id).collect();
            Diagnostic::error(format!("the exercise does not run a rule `{name}`"))
                .hint(format!("its rules are {}", names.join(", ")))
        })
    };
    let name = part.name.as_deref().map(str::to_lowercase);
    let sections = match name.as_deref() {
        None => whole.sections,
        Some(name) if PIECES.contains(&name) || EXHIBITS.contains(&name) => Vec::new(),
        Some(name) => {
            let section = SECTIONS.iter().find(|known| **known == name).ok_or_else(|| {
                Diagnostic::error(format!("there is no part `{name}`")).hint(format!(
                    "the parts are {}",
                    [SECTIONS, PIECES, EXHIBITS].concat().join(", ")
                ))
            })?;
            vec![*section]
        }
    };
    Ok(Selection {
        sections,
        method: part.rule.as_ref().map(method).transpose()?,
        front: false,
        part: name,
    })
}
