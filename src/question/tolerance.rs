//! How far a number may lie from the key's and still be right.
//!
//! A number's *reach* is the farthest that rounded working can carry it from its printed value. Its
//! *limit* is the most that is fair: one unit of the last place or 5% of the value, and short of
//! every named mistake. The tolerance is the reach of working at the answer's own places, held to
//! the limit. The paper asks for enough places to stay within that.

use dashu_base::Abs;

use crate::exact::{Number, Rational, ratio, to_float};
use crate::formula::Range;

/// A paper asks for this many more places in the working than in an answer.
pub const SPARE_PLACES: usize = 2;
/// Tiny or nearly cancelling numbers need more, up to about what a calculator holds.
const MOST_SPARE_PLACES: usize = 14;

#[derive(Clone, Debug, Default)]
pub struct Tolerances {
    /// One for each number of the answer.
    pub each: Vec<Rational>,
    /// Working that keeps this many places lands within all of them.
    pub working_places: usize,
    /// Whether working at the answer's own places does too.
    pub admit_coarse_working: bool,
}

/// The numbers of one right answer, and where working at some places can land for each of them.
pub trait Worked {
    fn numbers(&self) -> &[Number];
    /// Whether anybody would work them by hand.
    fn is_by_hand(&self) -> bool;
    /// `None` where rounding could lead anywhere.
    fn ranges(&self, places: usize) -> Vec<Option<Range>>;
}

impl Tolerances {
    /// `answers` are those that ties allow, and `mistakes` gives the wrong values of one number.
    pub fn new(
        answers: &[impl Worked],
        decimals: usize,
        mistakes: impl Fn(usize) -> Vec<Number>,
    ) -> Self {
        let unit = ratio(1, 10).pow(decimals as isize);
        let least = decimals + SPARE_PLACES;
        let count = answers.first().map_or(0, |answer| answer.numbers().len());
        let last_digit = || Self {
            each: vec![unit.clone(); count],
            working_places: least,
            admit_coarse_working: true,
        };
        if count == 0 || !answers.iter().all(Worked::is_by_hand) {
            return last_digit();
        }
        let in_units = |number: &Number| number.round(decimals).value() / &unit;
        let printed: Vec<Vec<Rational>> =
            answers.iter().map(|answer| answer.numbers().iter().map(in_units).collect()).collect();
        let reach = |places| reach(answers, &printed, to_float(&unit), places);

        let needed = reach(decimals);
        let mut units = needed.clone();
        for (at, units) in units.iter_mut().enumerate().filter(|(_, units)| **units > 1.0) {
            let share =
                |numbers: &Vec<Rational>| to_float(&(numbers[at].clone().abs() * ratio(1, 20)));
            *units = printed.iter().map(share).fold(*units, f64::min).floor().max(1.0);
            for wrong in mistakes(at) {
                let gap = to_float(&(in_units(&wrong) - &printed[0][at]).abs());
                if gap > 1.0 {
                    *units = units.min(gap - 1.0);
                }
            }
        }

        let suffices = |&places: &usize| {
            units == needed || reach(places).iter().zip(&units).all(|(reach, units)| reach <= units)
        };
        let Some(working_places) = (least..=decimals + MOST_SPARE_PLACES).find(suffices) else {
            return last_digit();
        };
        // Half a unit admits an answer with more digits, and no other answer with as many.
        let tolerance = |units: f64| Rational::try_from(units.max(0.5)).unwrap_or_default() * &unit;
        Self {
            admit_coarse_working: units == needed,
            each: units.into_iter().map(tolerance).collect(),
            working_places,
        }
    }
}

/// In units of the last place, for each number.
fn reach(answers: &[impl Worked], printed: &[Vec<Rational>], unit: f64, places: usize) -> Vec<f64> {
    let mut farthest = vec![0.0f64; printed.first().map_or(0, Vec::len)];
    for (answer, printed) in answers.iter().zip(printed) {
        for (at, range) in answer.ranges(places).into_iter().enumerate() {
            let own = to_float(&printed[at]);
            let miss = |end: f64| ((end / unit).round() - own).abs();
            let reach = range.map_or(f64::INFINITY, |range| miss(range.low).max(miss(range.high)));
            farthest[at] = farthest[at].max(reach);
        }
    }
    farthest
}
