//! Every answer of an exam, with the marks that it is worth and how they are earned.

use std::sync::Arc;

use super::posed::Posed;
use crate::exact::Rational;
use crate::method::Answer;
use crate::question::{Handed, ItemNumber, Provided, Scheme, schemes};

pub struct Marked<'a> {
    pub answer: &'a Answer,
    pub marks: Rational,
    pub scheme: Scheme,
    /// The other questions that pay for work which it builds on.
    pub builds_on: Vec<ItemNumber>,
}

/// The answers of each question. The author's own questions have none.
pub fn marked<'a>(questions: &[Posed<'a>]) -> Vec<Vec<Marked<'a>>> {
    let (mut answers, mut efforts, mut marks) = (Vec::new(), Vec::new(), Vec::new());
    for (place, posed) in questions.iter().enumerate() {
        for answer in &posed.answered.answers {
            answers.push((place, answer));
            efforts.push(answer.effort());
            marks.push(posed.share(Some(answer)));
        }
    }
    let mut all = Vec::from_iter(questions.iter().map(|_| Vec::new()));
    let handed = Vec::from_iter(answers.iter().map(|(_, answer)| handed(questions, answer)));
    let schemes = schemes(&efforts, &handed, &marks).into_iter().zip(marks);
    for (&(place, answer), (scheme, marks)) in answers.iter().zip(schemes) {
        let others = scheme.builds_on.iter().map(|&at| answers[at].0).filter(|&it| it != place);
        let mut builds_on = Vec::from_iter(others.map(|other| questions[other].number));
        builds_on.dedup();
        all[place].push(Marked { answer, marks, scheme, builds_on });
    }
    all
}

fn handed(questions: &[Posed<'_>], answer: &Answer) -> Handed {
    let mut handed = Handed { distances: false, run: false };
    for Posed { item, task, answered, .. } in questions {
        if Arc::ptr_eq(&answered.data, &answer.data) {
            handed.distances |= item.provide.contains(&Provided::Distances);
            handed.run |= item.provide.contains(&Provided::Dendrogram)
                && task.drawn_methods().contains(&answer.method);
        }
    }
    handed
}
