//! An exam paper, its key or its lines of a mark sheet as a page.

use super::view::Version;
use super::{Renderer, template};
use crate::diagnostic::Diagnostics;
use crate::exercise::Document;
use crate::explain::Narrator;
use crate::page::Page;
use crate::solution::Solution;

impl Renderer {
    pub(crate) fn paper(&self, solution: &Solution, is_key: bool) -> Result<Page, Diagnostics> {
        let (exercise, words) = (&solution.exercise, &self.templates.words);
        let mut narrator = Narrator::new(words, false);
        let view = narrator.paper(
            solution,
            &solution.posed()?,
            if is_key { Version::Key } else { Version::Paper },
        );
        let title = match is_key {
            true => words.get("key_title").replace("{}", &exercise.title),
            false => exercise.title.clone(),
        };
        // Loose sheets must find their way back to the right paper.
        let form = exercise.form.as_ref().map(|form| words.get("form").replace("{}", form));
        Ok(Page {
            running_head: form.map(|form| format!("{title} · {form}")),
            title,
            metadata: exercise.front.author.iter().map(|name| ("author", name.clone())).collect(),
            narrative: self
                .narrate(template(if is_key { Document::Key } else { Document::Exam }), &view)?,
            exhibits: narrator.exhibits,
        })
    }

    pub(crate) fn mark_sheet(
        &self,
        solution: &Solution,
        is_first: bool,
    ) -> Result<Page, Diagnostics> {
        let words = &self.templates.words;
        let mut narrator = Narrator::new(words, false);
        let view = narrator.paper(solution, &solution.posed()?, Version::MarkSheet { is_first });
        let title = words.get("marksheet_title").replace("{}", &solution.exercise.title);
        Ok(Page {
            running_head: Some(title.clone()),
            title,
            narrative: self.narrate("marksheet.md", &view)?,
            exhibits: narrator.exhibits,
            ..Page::default()
        })
    }
}
