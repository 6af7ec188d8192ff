//! The box in which a reader of an HTML page checks an answer, and the mistakes that it can name.

use serde::Serialize;

use super::mistake::MistakeView;
use super::notation::Notation;
use crate::exact::{Number, to_float};
use crate::page::{AnswerBox, Entry, Fields, Marking};
use crate::question::{Choices, Mistake, Outcome, Own, RightAnswer, Slip};

#[derive(Serialize)]
pub struct SlipView {
    mistake: MistakeView,
    /// Whether it is made on one number of several.
    alone: bool,
}

fn fields<R>(answer: &RightAnswer<R>) -> Option<Fields> {
    let labels = &answer.data.labels;
    let are_few = labels.len() <= AnswerBox::MOST_FIELDS;
    match &answer.outcome {
        Outcome::Groups(_) => are_few.then(|| Fields::Groups(labels.clone())),
        Outcome::Merge(..) if are_few => Some(Fields::Merge(labels.clone())),
        Outcome::Matrix(clusters, values) => {
            let name = |members: &Vec<usize>| match members[..] {
                [only] => labels[only].clone(),
                _ => answer.data.braced_in_full(members),
            };
            let fits = values.len() <= AnswerBox::MOST_FIELDS;
            fits.then(|| Fields::Triangle(clusters.iter().map(name).collect()))
        }
        outcome => {
            let count = outcome.numbers().len();
            (1..=AnswerBox::MOST_FIELDS).contains(&count).then_some(Fields::Numbers(count))
        }
    }
}

/// Its wrong answers are the wrong options, in order.
fn choice_box(choices: &Choices) -> AnswerBox {
    let (count, ticked) = (choices.options.len(), |option| vec![Entry::Set(vec![option])]);
    let wrong = (0..count).filter(|&option| option != choices.right).map(ticked).collect();
    let marking = Marking { right: vec![ticked(choices.right)], wrong, ..Marking::default() };
    AnswerBox { fields: Fields::Options { count, several: false }, marking }
}

/// The box for the author's own multiple choice.
pub fn own_box(own: &Own) -> Option<AnswerBox> {
    let fields = Fields::Options { count: own.options.len(), several: own.right.len() > 1 };
    let marking =
        Marking { right: vec![vec![Entry::Set(own.right.clone())]], ..Marking::default() };
    (!own.right.is_empty()).then_some(AnswerBox { fields, marking })
}

impl Notation<'_> {
    /// The box for an answer that is short enough to type. `slips` gives its mistakes, the most
    /// believable first, and those that the box can tell apart come back in the box's order.
    pub fn answer_box<R>(
        &self,
        answer: &RightAnswer<R>,
        slips: impl FnOnce() -> Vec<(Mistake, Slip)>,
    ) -> Option<(AnswerBox, Vec<SlipView>)> {
        if let Some(choices) = &answer.choices {
            return Some((choice_box(choices), Vec::new()));
        }
        let fields = fields(answer)?;
        let mut marking = Marking {
            tolerances: answer.tolerances.each.iter().map(to_float).collect(),
            places: self.formatter.decimals,
            ..Marking::default()
        };
        // A matrix's headings are given, which rules out the other clusters that ties allow.
        let is_possible = |outcome: &&Outcome| match (outcome, &answer.outcome) {
            (Outcome::Matrix(other, _), Outcome::Matrix(own, _)) => other == own,
            _ => true,
        };
        for outcome in answer.accepted().filter(is_possible) {
            let entries = self.entries(&fields, outcome);
            if !marking.right.contains(&entries) {
                marking.right.push(entries);
            }
        }
        let mut views = Vec::new();
        for (mistake, slip) in slips() {
            let entries = self.wrong_entries(&fields, &marking, &slip);
            if !marking.right.contains(&entries) && !marking.wrong.contains(&entries) {
                marking.wrong.push(entries);
                let alone = matches!(slip, Slip::Part(..));
                views.push(SlipView { mistake: self.mistake(&mistake), alone });
            }
        }
        Some((AnswerBox { fields, marking }, views))
    }

    fn entry(&self, number: &Number) -> Entry {
        let printed = to_float(&number.round(self.formatter.decimals).value());
        Entry::Number { exact: number.to_float(), printed }
    }

    fn entries(&self, fields: &Fields, outcome: &Outcome) -> Vec<Entry> {
        let sets = match (fields, outcome) {
            (Fields::Merge(_), Outcome::Merge(sides, _)) => sides.to_vec(),
            (_, Outcome::Groups(groups)) => {
                let members = |&own| (0..groups.len()).filter(|&at| groups[at] == own).collect();
                groups.iter().map(members).collect()
            }
            _ => Vec::new(),
        };
        let numbers = outcome.numbers().iter().map(|number| self.entry(number));
        sets.into_iter().map(Entry::Set).chain(numbers).collect()
    }

    fn wrong_entries(&self, fields: &Fields, marking: &Marking, slip: &Slip) -> Vec<Entry> {
        let mut entries = vec![Entry::Any; marking.right[0].len()];
        match slip {
            Slip::Part(at, number) => entries[*at] = self.entry(number),
            Slip::Whole(outcome) => entries = self.entries(fields, outcome),
        }
        // The wrong pair is a mistake whatever its height.
        let is_right_pair = |right: &Vec<Entry>| right[..2] == entries[..2];
        if matches!(fields, Fields::Merge(_)) && !marking.right.iter().any(is_right_pair) {
            entries[2] = Entry::Any;
        }
        entries
    }
}
