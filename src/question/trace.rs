//! A number in the JSON trace.

use serde::Serialize;

use crate::exact::Number;
use crate::formula::exact_tex;

#[derive(Serialize)]
pub struct JsonNumber {
    pub float: f64,
    text: String,
    tex: Option<String>,
}

/// Writes numbers with this many places.
#[derive(Clone, Copy)]
pub struct Numbers(pub usize);

impl Numbers {
    pub fn one(self, number: &Number) -> JsonNumber {
        let rounded = number.round(self.0);
        let tex = if rounded.is_exact() { Some(rounded.natural()) } else { exact_tex(number) };
        JsonNumber { float: number.to_float(), text: rounded.fixed(), tex }
    }

    pub fn all(self, numbers: &[Number]) -> Vec<JsonNumber> {
        numbers.iter().map(|number| self.one(number)).collect()
    }
}
