//! The mistakes that a reader's own answer can be traced to.

use super::answer::Answer;
use super::mistake::{mismeasured, mistakes};
use crate::question::{Attempt, MOST_IN_OPTIONS, Mistake, Offer, Outcome, Slip};

impl Answer {
    /// Those that explain a whole answer come first.
    pub fn slips(&self) -> Vec<(Mistake, Slip)> {
        let mut slips = Vec::new();
        let truth = self.attempt().filter(|truth| truth.observations() <= MOST_IN_OPTIONS);
        for (mistake, offer) in truth.into_iter().flat_map(|truth| truth.slips().all()) {
            if let Offer::Outcome(outcome) = offer {
                slips.push((mistake, Slip::Whole(outcome)));
            }
        }
        let linkage = &self.record.linkage;
        let is_matrix = matches!(self.outcome, Outcome::Matrix(..));
        let mismeasured = if is_matrix { mismeasured(linkage) } else { Vec::new() };
        for at in 0..self.outcome.numbers().len() {
            let Some([g, h]) = self.pair_of(at) else { break };
            let mut wrong = mistakes(linkage, &g, &h);
            for (mistake, other) in &mismeasured {
                wrong.push((mistake.clone(), other.value(&g, &h).into()));
            }
            slips
                .extend(wrong.into_iter().map(|(mistake, value)| (mistake, Slip::Part(at, value))));
        }
        slips
    }
}
