//! The rounded working behind an answer, along every road that a book may take.

use crate::data::Given;
use crate::exact::Number;
use crate::formula::{Pencil, Range};
use crate::method::agglomerative::solver::{Linkage, Quantity, Road, Worksheet};
use crate::question::Worked;

/// Nobody works a value between more observations than this by hand.
const MOST_BY_HAND: usize = 100;

pub struct Rounding<'a> {
    pub linkage: Linkage,
    pub given: Option<&'a Given>,
    pub numbers: Vec<Number>,
    /// For each number, the quantities that it can be worked as.
    pub quantities: Vec<Vec<Quantity>>,
    /// How many observations go into the numbers.
    pub observations: usize,
}

impl Worked for Rounding<'_> {
    fn numbers(&self) -> &[Number] {
        &self.numbers
    }

    fn is_by_hand(&self) -> bool {
        self.observations <= MOST_BY_HAND && (self.given.is_some() || self.linkage.data.is_narrow())
    }

    fn ranges(&self, places: usize) -> Vec<Option<Range>> {
        let exact = |value: f64| Some(Range { low: value, high: value });
        let mut ranges: Vec<_> = self.numbers.iter().map(Number::to_float).map(exact).collect();
        for &road in Road::all(self.linkage.rule) {
            let sheet = Worksheet::new(&self.linkage, road, self.given);
            let mut pencil = Pencil::new(&sheet, places);
            for (range, quantities) in ranges.iter_mut().zip(&self.quantities) {
                for quantity in quantities {
                    *range = range.zip(pencil.range(quantity)).map(|(all, one)| all.joined(one));
                }
            }
        }
        ranges
    }
}
