//! Goes through an exercise as solving and explaining will, and adds up the memory of each part.

use super::model::{Exercise, Observations, Question, Recipe, Shape};
use crate::explain::bulk::{Bulk, bits};
use crate::explain::{Cause, Memory};
use crate::method::Estimate;
use crate::page::Image;
use crate::read::file::Prose;

/// The template's own sentences.
const PAGE: u64 = 400_000;
/// A byte of an author's prose, which may be all formulas.
const PROSE: u64 = 50;
/// A byte of a picture's address within it.
const PICTURE: u64 = 8;

impl Exercise {
    pub(crate) fn memory(&self) -> Memory {
        let (data, bulk) = match &self.observations {
            Observations::Fixed(data) => (Some(&**data), Bulk::of_data(data)),
            Observations::Drawn(Recipe { labels, shape, columns, .. }) => {
                let width = match shape {
                    Shape::Points { dimensions, .. } => Some(*dimensions as u64),
                    Shape::Distances => None,
                };
                let longest = columns.iter().map(|it| bits(&it.range[1]) + bits(&it.step)).max();
                (None, Bulk::new(labels, width, longest.unwrap_or_default()))
            }
            Observations::Absent => (None, Bulk::new(&[], None, 0)),
        };
        let mut estimate = Estimate::default();
        estimate.add_data(data, bulk);
        if !matches!(self.observations, Observations::Absent) {
            estimate.add_plan(&self.plan, self.settings.detail, self.questions.is_empty());
        }
        estimate.memory.add(Cause::Answers, PAGE);
        estimate.memory.add(Cause::PrintedData, bulk.printed());
        let mut prose = Vec::from_iter(self.intro.iter().chain(&self.front.goals));
        prose.extend(&self.front.instructions);
        prose.extend(self.notes.iter().map(|(_, note)| note));
        for (questions, is_asked) in [(&self.examples, false), (&self.questions, true)] {
            for Question { item, task } in questions {
                let (mut set, mut bulk) = (0, bulk);
                if let Some(data) = &item.data {
                    bulk = Bulk::of_data(data);
                    set = estimate.add_data(Some(data), bulk);
                    estimate.memory.add(Cause::Data, bulk.printed());
                }
                prose.extend(item.prompt.iter().chain(&item.wording).chain(
                    task.own().into_iter().flat_map(|own| own.answer.iter().chain(&own.options)),
                ));
                prose.extend(item.story.iter().flat_map(|story| &story.prompt));
                estimate.memory.add(Cause::Trace, bulk.labels(bulk.size) + 20 * bulk.size);
                task.add_memory(item, set, is_asked, &mut estimate);
            }
        }
        for Prose(text) in prose {
            let words = Image::strip(text).len() as u64;
            estimate
                .memory
                .add(Cause::Prose, PROSE * words + PICTURE * (text.len() as u64 - words));
        }
        estimate.memory
    }
}
