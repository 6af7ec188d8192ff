//! The view of what an example or a question asks.

use std::sync::Arc;

use serde::Serialize;

use crate::explain::{DataView, Narrator, Notation, typed_cell};
use crate::method::{Answer, Task, TaskView};
use crate::page::escape;
use crate::question::Item;

/// What a candidate may see. It holds no answer.
#[derive(Serialize)]
pub struct QuestionView {
    number: usize,
    ask: &'static str,
    title: Option<String>,
    prompt: Option<String>,
    marks: Option<String>,
    /// The item's own data.
    data: Option<DataView>,
    /// The item just before, such as `example-1`, if it brought the same data.
    same_data_as: Option<String>,
    /// Whether it goes back to the exercise's data after an item that brought its own.
    back_to_main_data: bool,
    #[serde(flatten)]
    task: TaskView,
}

impl Narrator<'_> {
    /// `figures` starts the names of the item's figure files.
    pub fn question(
        &mut self,
        notation: &Notation<'_>,
        (item, task): (&Item, &Task),
        answers: &[Answer],
        number: usize,
        figures: &str,
    ) -> QuestionView {
        let same_data_as = match self.brought.last() {
            Some((data, name)) if item.data.is_some() && Arc::ptr_eq(data, &notation.data) => {
                Some(name.clone())
            }
            _ => None,
        };
        let brings_data = item.data.is_some() && same_data_as.is_none();
        if brings_data {
            self.brought.push((Arc::clone(&notation.data), figures.to_owned()));
        }
        QuestionView {
            number,
            ask: task.name(),
            title: item.title.as_deref().map(escape),
            prompt: item.prompt.as_ref().map(|prompt| self.prose(prompt)),
            marks: item.marks.clone().map(|marks| typed_cell(&marks.into())),
            same_data_as,
            back_to_main_data: task.uses_data() && item.data.is_none() && !self.brought.is_empty(),
            data: brings_data.then(|| self.data(notation, &format!("{figures}-points"), true)),
            task: self.task(notation, answers, figures),
        }
    }
}
