//! The view of what an example or a question asks.

use std::sync::Arc;

use serde::Serialize;

use crate::explain::{DataView, Narrator, Notation, typed_cell};
use crate::method::{Answer, Task, TaskView};
use crate::page::escape;
use crate::question::Choices;
use crate::question::Item;

/// What a candidate may see. It holds no answer.
#[derive(Serialize)]
pub struct QuestionView {
    /// Such as `2` or `1b`.
    number: String,
    /// The letter of a part.
    part: Option<char>,
    /// On the first of a question's parts that the page shows.
    story: Option<StoryView>,
    ask: &'static str,
    title: Option<String>,
    prompt: Option<String>,
    wording: Option<String>,
    marks: Option<String>,
    /// The author's own options, and whether more than one of them is right.
    options: Vec<OwnOptionView>,
    several: bool,
    #[serde(flatten)]
    source: SourceView,
    #[serde(flatten)]
    task: TaskView,
}

#[derive(Serialize)]
struct StoryView {
    number: String,
    title: Option<String>,
    prompt: Option<String>,
    #[serde(flatten)]
    source: SourceView,
}

/// What an item or a story says about which data it is on.
#[derive(Default, Serialize)]
struct SourceView {
    /// Its own data.
    data: Option<DataView>,
    /// An earlier item, such as `example-1`, that brought the same data.
    same_data_as: Option<String>,
    /// Whether it goes back to the exercise's data after an item that brought its own.
    back_to_main_data: bool,
}

#[derive(Serialize)]
struct OwnOptionView {
    letter: char,
    text: String,
}

impl Narrator<'_> {
    /// `figures` starts the names of the item's figure files, and on a page ends with its number.
    pub fn question(
        &mut self,
        notation: &Notation<'_>,
        (item, task): (&Item, &Task),
        answers: &[Answer],
        figures: &str,
    ) -> QuestionView {
        let story_name = match figures.rsplit_once('-') {
            Some((kind, _)) => format!("{kind}-{}", item.number.question),
            None => "story".to_owned(),
        };
        let options = task.own().into_iter().flat_map(|own| &own.options).enumerate();
        QuestionView {
            number: item.number.to_string(),
            part: item.number.part,
            story: self.story(notation, item, &story_name),
            ask: task.name(),
            title: item.title.as_deref().map(escape),
            prompt: item.prompt.as_ref().map(|prompt| self.prose(prompt)),
            wording: item.wording.as_ref().map(|wording| self.prose(wording)),
            marks: item.marks.clone().map(|marks| typed_cell(&marks.into())),
            source: self.source(notation, (item, task), figures, story_name),
            options: options
                .map(|(at, text)| OwnOptionView {
                    letter: Choices::letter(at),
                    text: text.0.clone(),
                })
                .collect(),
            several: task.own().is_some_and(|own| own.right.len() > 1),
            task: task.view(self, notation, (item, answers), figures),
        }
    }

    fn story(&mut self, notation: &Notation<'_>, item: &Item, name: &str) -> Option<StoryView> {
        let last = self.story.take();
        let story = item.story.as_ref()?;
        if last.as_ref().is_some_and(|(told, _)| Arc::ptr_eq(told, story)) {
            self.story = last;
            return None;
        }
        self.story = Some((Arc::clone(story), story.data.is_none() && !self.brought.is_empty()));
        let source = match &story.data {
            Some(_) if item.has_story_data() => self.bring(notation, name),
            Some(data) => {
                self.bring(&Notation::new(data, item.settings.decimals, self.words), name)
            }
            None => SourceView::default(),
        };
        Some(StoryView {
            number: item.number.question.to_string(),
            title: story.title.as_deref().map(escape),
            prompt: story.prompt.as_ref().map(|prompt| self.prose(prompt)),
            source,
        })
    }

    fn source(
        &mut self,
        notation: &Notation<'_>,
        (item, task): (&Item, &Task),
        name: &str,
        story_name: String,
    ) -> SourceView {
        let is_own = item.data.is_some() && !item.has_story_data();
        if !is_own && !task.uses_data() {
            return SourceView::default();
        }
        let has_left = match &mut self.story {
            Some((_, has_left)) => std::mem::replace(has_left, is_own),
            None => !self.brought.is_empty(),
        };
        if is_own {
            return self.bring(notation, name);
        }
        SourceView {
            data: None,
            same_data_as: (has_left && item.data.is_some()).then_some(story_name),
            back_to_main_data: has_left && item.data.is_none(),
        }
    }

    /// The data, unless they are the last that were brought.
    fn bring(&mut self, notation: &Notation<'_>, name: &str) -> SourceView {
        if let Some((data, earlier)) = self.brought.last()
            && Arc::ptr_eq(data, &notation.data)
        {
            return SourceView { same_data_as: Some(earlier.clone()), ..SourceView::default() };
        }
        self.brought.push((Arc::clone(&notation.data), name.to_owned()));
        let data = self.data(notation, &format!("{name}-points"), true);
        SourceView { data: Some(data), ..SourceView::default() }
    }
}
