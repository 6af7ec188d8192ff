//! Holds results against what the author expects.

use super::method::Method;
use crate::diagnostic::Diagnostic;
use crate::exact::{Number, Real};
use crate::read::place::Place;

/// What the author says one rule gives: heights, one value, or group numbers.
#[derive(Clone, Debug)]
pub struct Expectation {
    /// One of the rules in use.
    pub method: Method,
    pub values: Vec<Expected>,
    pub place: Place,
}

#[derive(Clone, Debug)]
pub struct Expected {
    pub value: Real,
    /// The places it was typed with. A fraction or a root has none and must match exactly.
    pub places: Option<usize>,
    pub text: String,
    pub place: Place,
}

/// What one rule's expectation holds.
#[derive(Clone, Copy)]
pub enum Expects {
    Heights,
    Value,
    Groups,
    /// The first entries of a matrix.
    Entries,
}

/// Every expected value that differs from its result. `name` says what a result is.
pub fn unmet(
    expectation: &Expectation,
    results: &[Number],
    name: impl Fn(usize) -> String,
) -> Vec<Diagnostic> {
    let rule = expectation.method;
    if expectation.values.len() > results.len() {
        let message = format!(
            "`expect` lists {} values for {rule}, which gives {}",
            expectation.values.len(),
            results.len()
        );
        return vec![expectation.place.error(message).hint("remove the extra values")];
    }
    let differing = expectation
        .values
        .iter()
        .zip(results)
        .enumerate()
        .filter(|(_, (expected, result))| !is_met(expected, result));
    differing
        .map(|(at, (expected, result))| {
            let found = result.round(expected.places.unwrap_or(0) + 2);
            let about = if found.is_exact() { "" } else { "about " };
            let message = format!(
                "under {rule}, {} is {about}{}, but `expect` says {}",
                name(at),
                found.natural(),
                expected.text
            );
            expected
                .place
                .error(message)
                .into_mismatch()
                .hint("check the data; if they are right, correct or remove this value")
        })
        .collect()
}

fn is_met(expected: &Expected, result: &Number) -> bool {
    match expected.places {
        Some(places) => expected.value.as_rational() == Some(&result.round(places).value()),
        None => *result == Number::from(expected.value.clone()),
    }
}
