//! The marking scheme of a paper, in which each piece of work is paid for once.
//!
//! The answer that earns the marks for a distance or a step is its *payer*. Work that is provided has
//! none. Work that a question asks for outright is that question's. The rest goes to the first
//! question that needs it, and the paper asks for it there.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::effort::{Effort, Goal, Handed};
use super::marks::rounded_down;
use crate::exact::{Rational, ratio};

const DISTANCES_TO_A_LINE: usize = 4;
/// With more to write than this, a candidate needs another sheet anyway.
const MOST_LINES: usize = 20;

/// How the marks of one answer are earned.
#[derive(Clone, Debug, Default)]
pub struct Scheme {
    pub distances: Rational,
    /// For putting the right values into a formula.
    pub values: Rational,
    /// The steps that earn `each`, counted from 0.
    pub steps: Vec<usize>,
    pub each: Rational,
    /// For the goal. Where that is all the steps, it is for `last_step`.
    pub last: Rational,
    pub last_step: Option<usize>,
    /// The places, among all the answers, of those that pay for work which this one builds on.
    pub builds_on: BTreeSet<usize>,
    /// What the paper asks to see besides the goal. Neither is a clue to the answer.
    pub asks_distances: bool,
    pub asks_steps: bool,
    /// Lines to write on, which are no clue either.
    pub lines: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Payer {
    Provided,
    Answer(usize),
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Piece<'a> {
    Distances,
    /// A run, and one of its steps.
    OfRun(&'a str, usize),
}

struct Ledger<'a> {
    efforts: &'a [Effort],
    /// By the address of the data.
    payers: BTreeMap<(usize, Piece<'a>), Payer>,
}

/// A scheme for each answer of a paper, given in order with its marks.
pub fn schemes(efforts: &[Effort], handed: &[Handed], marks: &[Rational]) -> Vec<Scheme> {
    let mut ledger = Ledger { efforts, payers: BTreeMap::new() };
    ledger.set_aside(handed);
    ledger.pay_what_is_asked();
    ledger.pay_what_is_needed();
    marks.iter().enumerate().map(|(at, marks)| ledger.scheme(at, marks)).collect()
}

fn address(effort: &Effort) -> usize {
    Arc::as_ptr(&effort.data).addr()
}

impl<'a> Ledger<'a> {
    fn claim(&mut self, effort: &Effort, piece: Piece<'a>, payer: Payer) {
        self.payers.entry((address(effort), piece)).or_insert(payer);
    }

    fn claim_steps(&mut self, effort: &'a Effort, count: usize, payer: Payer) {
        for step in 0..count {
            self.claim(effort, Piece::OfRun(&effort.run, step), payer);
        }
    }

    fn payer(&self, effort: &Effort, piece: Piece<'a>) -> Option<Payer> {
        self.payers.get(&(address(effort), piece)).copied()
    }

    fn set_aside(&mut self, handed: &[Handed]) {
        for (effort, handed) in self.efforts.iter().zip(handed) {
            if handed.distances {
                self.claim(effort, Piece::Distances, Payer::Provided);
            }
            if handed.run {
                self.claim_steps(effort, effort.data.size(), Payer::Provided);
            }
        }
    }

    fn pay_what_is_asked(&mut self) {
        for (at, effort) in self.efforts.iter().enumerate() {
            let payer = Payer::Answer(at);
            match effort.goal {
                Goal::Matrix if effort.steps == 0 => self.claim(effort, Piece::Distances, payer),
                Goal::Steps => self.claim_steps(effort, effort.steps, payer),
                Goal::NextStep => {
                    self.claim(effort, Piece::OfRun(&effort.run, effort.steps), payer)
                }
                Goal::Option | Goal::Formula | Goal::Matrix | Goal::Reading => {}
            }
        }
    }

    fn pay_what_is_needed(&mut self) {
        for (at, effort) in self.efforts.iter().enumerate() {
            if matches!(effort.goal, Goal::Option | Goal::Formula) {
                continue;
            }
            let payer = Payer::Answer(at);
            let first = self.payer(effort, Piece::OfRun(&effort.run, 0));
            if effort.needs_distances && first.is_none_or(|first| first == payer) {
                self.claim(effort, Piece::Distances, payer);
            }
            self.claim_steps(effort, effort.steps, payer);
        }
    }

    /// How many steps a candidate may have to work for an answer, going by the questions alone.
    fn steps_to_work(&self, at: usize) -> usize {
        let effort = &self.efforts[at];
        let is_open = |&step: &usize| match self.payer(effort, Piece::OfRun(&effort.run, step)) {
            Some(Payer::Provided) => false,
            Some(Payer::Answer(other)) => other == at || !self.efforts[other].is_length_told,
            None => true,
        };
        (0..effort.most_steps).filter(is_open).count()
    }

    fn scheme(&self, at: usize, marks: &Rational) -> Scheme {
        let (effort, own) = (&self.efforts[at], Some(Payer::Answer(at)));
        let (size, to_work) = (effort.data.size(), self.steps_to_work(at));
        let mut scheme = Scheme { last: marks.clone(), lines: effort.lines, ..Scheme::default() };
        if effort.goal == Goal::Option {
            scheme.lines += to_work.saturating_sub(1).min(MOST_LINES / 2);
            return scheme;
        }
        let distances = self.payer(effort, Piece::Distances).filter(|_| effort.needs_distances);
        let steps =
            (0..effort.steps).map(|step| self.payer(effort, Piece::OfRun(&effort.run, step)));
        for payer in steps.clone().chain([distances]).filter(|payer| *payer != own) {
            if let Some(Payer::Answer(other)) = payer {
                scheme.builds_on.insert(other);
            }
        }
        // A formula needs only a few distances, which a candidate does not take from a later question.
        scheme.builds_on.retain(|&other| effort.goal != Goal::Formula || other < at);
        scheme.steps = (0..).zip(steps).filter(|(_, payer)| *payer == own).map(|it| it.0).collect();
        scheme.asks_distances =
            distances == own && (effort.goal, effort.steps) != (Goal::Matrix, 0);
        scheme.asks_steps = to_work > 0 && effort.goal != Goal::Steps;
        if distances == own {
            scheme.lines += (size * (size - 1) / 2).div_ceil(DISTANCES_TO_A_LINE);
        }
        scheme.lines = (scheme.lines + (3 * to_work).div_ceil(2)).min(MOST_LINES);
        if effort.goal == Goal::Steps {
            // A question that only repeats what is paid for or provided still has its marks.
            if scheme.steps.is_empty() {
                scheme.steps.extend(0..effort.steps);
                scheme.lines += effort.steps.min(MOST_LINES / 2);
            }
            scheme.last_step = scheme.steps.pop();
        }
        scheme.divide(effort.goal, marks);
        scheme
    }
}

impl Scheme {
    /// Distances get about a quarter. The steps and the goal share the rest, a matrix counting twice.
    fn divide(&mut self, goal: Goal, marks: &Rational) {
        if goal == Goal::Formula {
            self.values = rounded_down(&(marks * ratio(1, 2)));
            self.last = marks - &self.values;
            return;
        }
        let weight = if goal == Goal::Matrix { 2 } else { 1 };
        let shared = if self.asks_distances { marks * ratio(3, 4) } else { marks.clone() };
        self.each = rounded_down(&(shared * ratio(1, self.steps.len() + weight)));
        self.last = marks - &self.each * ratio(self.steps.len(), 1);
        if self.asks_distances {
            self.distances = &self.last - &self.each * ratio(weight, 1);
            self.last -= &self.distances;
        }
    }
}
