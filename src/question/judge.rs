//! Tells whether an answer can stand as a wrong option: plainly wrong, and no help elsewhere.

use std::collections::BTreeSet;

use dashu_base::Abs;

use super::answer::RightAnswer;
use super::levels::Levels;
use super::method::Method;
use super::mistake::Wrong;
use super::outcome::{Offer, Outcome};
use crate::exact::{Number, Rational};

pub struct Judge {
    places: usize,
    tolerances: Vec<Rational>,
    is_similarity: bool,
    /// What any way of breaking ties gives.
    pub accepted: Vec<Offer>,
    /// The levels that trees are drawn at, if they must differ visibly there.
    pub levels: Option<Levels>,
    /// What other questions on the same data ask for: whole answers, and single numbers.
    answers: BTreeSet<Vec<Rational>>,
    groups: Vec<Vec<usize>>,
    numbers: BTreeSet<Rational>,
}

impl Judge {
    /// `elsewhere` holds the right answers of the other questions, each with its rule.
    pub fn new<R>(answer: &RightAnswer<R>, places: usize, elsewhere: &[(Method, Outcome)]) -> Self {
        let mut judge = Self {
            places,
            tolerances: answer.tolerances.each.clone(),
            is_similarity: answer.data.is_similarity(),
            accepted: answer.accepted().cloned().map(Offer::Outcome).collect(),
            levels: None,
            answers: BTreeSet::new(),
            groups: Vec::new(),
            numbers: BTreeSet::new(),
        };
        let own = judge.printed(&answer.outcome);
        for (rule, outcome) in elsewhere {
            if let Outcome::Groups(groups) = outcome {
                judge.groups.push(groups.clone());
                continue;
            }
            let numbers = judge.printed(outcome);
            // Nothing tells a student that two rules share a height, short of running both.
            let tells = |number: &&Rational| *rule == answer.method || !own.contains(number);
            judge.numbers.extend(numbers.iter().filter(tells).cloned());
            if numbers != own {
                judge.answers.insert(numbers);
            }
        }
        judge
    }

    fn printed(&self, outcome: &Outcome) -> Vec<Rational> {
        outcome.numbers().iter().map(|number| number.round(self.places).value()).collect()
    }

    pub fn look_alike(&self, a: &Offer, b: &Offer) -> bool {
        a.stored(self.places) == b.stored(self.places)
    }

    /// Whether a marker, or for trees the eye, would tell two options apart.
    pub fn are_apart(&self, a: &Offer, b: &Offer) -> bool {
        match (a, b) {
            (Offer::Tree(a), Offer::Tree(b)) => {
                a != b && self.levels.as_ref().is_none_or(|levels| levels.show(a, (b, levels)))
            }
            (Offer::Outcome(Outcome::Groups(a)), Offer::Outcome(Outcome::Groups(b))) => a != b,
            (Offer::Outcome(Outcome::Merge(a, _)), Offer::Outcome(Outcome::Merge(b, _)))
                if a != b =>
            {
                true
            }
            (Offer::Outcome(a), Offer::Outcome(b)) => {
                let gaps = self.printed(a).into_iter().zip(self.printed(b)).map(|(a, b)| a - b);
                gaps.zip(&self.tolerances).any(|(gap, tolerance)| gap.abs() > *tolerance)
            }
            _ => true,
        }
    }

    /// Those of some slips on one number whose values a marker could tell from all the others.
    pub fn distinct_values(&self, slips: Wrong<Offer>) -> Wrong<Number> {
        let value = |number: &Number| Offer::Outcome(Outcome::Value(number.clone()));
        let mut seen = Vec::from_iter(self.accepted.iter().flat_map(Offer::numbers).map(value));
        let mut distinct = Vec::new();
        for (mistake, offer) in slips {
            let [number] = offer.numbers() else { continue };
            if seen.iter().all(|other| self.are_apart(other, &value(number))) {
                seen.push(value(number));
                distinct.push((mistake, number.clone()));
            }
        }
        distinct
    }

    /// One that `may_tell` can hold a number that another question asks for, but never its answer.
    pub fn is_wrong(&self, offer: &Offer, may_tell: bool) -> bool {
        let is_fit = match offer {
            Offer::Outcome(Outcome::Groups(groups)) => !self.groups.contains(groups),
            Offer::Outcome(outcome) => {
                let numbers = self.printed(outcome);
                // No student takes a distance of 0 or less for the answer.
                let is_believable = self.is_similarity || numbers.last() > Some(&Rational::ZERO);
                let tells = numbers.iter().any(|number| self.numbers.contains(number));
                is_believable && !self.answers.contains(&numbers) && (may_tell || !tells)
            }
            Offer::Tree(_) | Offer::Method(_) => true,
        };
        is_fit && self.accepted.iter().all(|right| self.are_apart(right, offer))
    }
}
