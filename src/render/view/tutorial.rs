//! The view of a whole tutorial.

use std::collections::BTreeMap;

use serde::Serialize;

use super::question::QuestionView;
use crate::exercise::Question;
use crate::explain::{DataView, Narrator, Notation};
use crate::method::{Answered, LessonView, SECTIONS, SolutionView, Solved};
use crate::page::escape;
use crate::question::Method;
use crate::read::file::Prose;
use crate::solution::Solution;

/// The part of a tutorial to write.
pub struct Selection {
    pub sections: Vec<&'static str>,
    /// Keeps only this method.
    pub method: Option<Method>,
    /// Whether the title and the author's front matter are written.
    pub front: bool,
    /// The name of the one part that is asked for.
    pub part: Option<String>,
}

#[derive(Serialize)]
pub struct TutorialView {
    part: Option<String>,
    front: Option<FrontView>,
    /// For each section's name, whether it is written, and the author's prose that follows it.
    show: BTreeMap<&'static str, bool>,
    notes: BTreeMap<&'static str, Vec<String>>,
    detail: &'static str,
    decimals: usize,
    /// The author's goals, as one list.
    goals: Option<String>,
    /// Absent, as is the lesson, if the exercise has no data.
    data: Option<DataView>,
    examples: Vec<ItemView>,
    #[serde(flatten)]
    lesson: Option<LessonView>,
    questions: Vec<ItemView>,
}

#[derive(Serialize)]
struct FrontView {
    title: String,
    summary: Option<String>,
    course: Option<String>,
    topic: Option<String>,
    level: Option<String>,
    author: Option<String>,
    intro: Option<String>,
    minutes: usize,
}

#[derive(Serialize)]
struct ItemView {
    question: QuestionView,
    solution: SolutionView,
}

impl Narrator<'_> {
    pub fn tutorial(&mut self, solution: &Solution, selection: &Selection) -> TutorialView {
        let exercise = &solution.exercise;
        let has_data = !solution.data.is_absent();
        let mut sections = selection.sections.clone();
        sections.retain(|&section| match section {
            "examples" | "questions" => true,
            "goals" => has_data || !exercise.front.goals.is_empty(),
            _ => has_data,
        });
        let (settings, sections) = (&exercise.settings, &sections[..]);
        let (detail, has) = (settings.detail, |section| sections.contains(&section));
        let notation = Notation::new(&solution.data, settings.decimals, self.words);
        let is_selected =
            |solved: &&Solved| selection.method.is_none_or(|it| it == solved.method());
        let solved: Vec<&Solved> = solution.runs.iter().filter(is_selected).collect();
        let mut notes = |section| {
            let of_section = exercise
                .notes
                .iter()
                .filter(|(after, _)| *after == section && selection.part.is_none());
            of_section.map(|(_, prose)| self.prose(prose)).collect()
        };
        let notes = SECTIONS.iter().map(|&name| (name, notes(name))).collect();
        let bullet = |goal: &Prose| format!("- {}\n", goal.0.trim().replace('\n', "\n  "));
        let goals: Vec<String> = exercise.front.goals.iter().map(bullet).collect();
        let text = |field: &Option<String>| field.as_deref().map(escape);
        TutorialView {
            part: selection.part.clone(),
            front: selection.front.then(|| FrontView {
                title: escape(&exercise.title),
                summary: text(&exercise.front.summary),
                course: text(&exercise.front.course),
                topic: text(&exercise.front.topic),
                level: text(&exercise.front.level),
                author: text(&exercise.front.author),
                intro: exercise.intro.as_ref().map(|intro| self.prose(intro)),
                minutes: reading_minutes(solution),
            }),
            show: SECTIONS.iter().map(|&name| (name, has(name))).collect(),
            notes,
            detail: detail.name(),
            decimals: settings.decimals,
            goals: (!goals.is_empty()).then(|| self.prose(&Prose(goals.concat()))),
            data: has_data.then(|| self.data(&notation, "points", false)),
            lesson: has_data
                .then(|| self.lesson(&notation, (&exercise.plan, &solved), detail, sections)),
            examples: self.items(
                &exercise.examples,
                &solution.examples,
                has("examples"),
                "example",
            ),
            questions: self.items(
                &exercise.questions,
                &solution.questions,
                has("questions"),
                "question",
            ),
        }
    }

    fn items(
        &mut self,
        items: &[Question],
        answered: &[Answered],
        shown: bool,
        kind: &str,
    ) -> Vec<ItemView> {
        let mut views = Vec::new();
        for (Question { item, task }, Answered { data, answers }) in
            items.iter().zip(answered).filter(|_| shown)
        {
            let notation = Notation::new(data, item.settings.decimals, self.words);
            let figures = format!("{kind}-{}", item.number);
            views.push(ItemView {
                question: self.question(&notation, (item, task), answers, &figures),
                solution: self
                    .solution(&notation, (item, task.own()), answers, &figures, |_| false),
            });
        }
        views
    }
}

/// Five minutes for the prose, a quarter for each line of working and two for each item, rounded
/// up to five.
fn reading_minutes(solution: &Solution) -> usize {
    let lines: usize = solution.runs.iter().map(Solved::lines).sum();
    (5 + lines / 4 + 2 * (solution.examples.len() + solution.questions.len())).next_multiple_of(5)
}
