//! How the observations and numbers of one data set are written, in prose and in formulas.

use std::sync::Arc;

use crate::data::Data;
use crate::exact::{Number, Rounded};
use crate::formula::Formatter;
use crate::page::{Words, escape};

/// A longer label does not stand in a formula.
pub const LONGEST_SYMBOL: usize = 14;
/// A list of members stops after this many.
const MOST_LISTED: usize = 30;
/// What general formulas write for any cluster, for a value and for any observation.
const GENERAL_LETTERS: [&str; 7] = ["G", "H", "K", "d", "s", "i", "j"];

pub struct Notation<'a> {
    pub data: Arc<Data>,
    pub words: &'a Words,
    pub formatter: Formatter,
    /// Formulas write o₁, o₂, … because some label is too long or too unusual to stand in one.
    pub aliased: bool,
    /// Some label is one of the `GENERAL_LETTERS`, so formulas set every label upright.
    pub shares_letters: bool,
}

impl<'a> Notation<'a> {
    pub fn new(data: &Arc<Data>, decimals: usize, words: &'a Words) -> Self {
        let aliased = !data.labels.iter().all(|label| fits_formulas(label));
        let shares_letters =
            data.labels.iter().any(|label| GENERAL_LETTERS.contains(&label.as_str()));
        Self {
            data: Arc::clone(data),
            words,
            formatter: Formatter { decimals },
            aliased,
            shares_letters,
        }
    }

    /// An observation in a sentence, where it must read as one name.
    pub fn label(&self, observation: usize) -> String {
        let label = self.data.listed(observation);
        let and = self.words.get("and");
        let is_two = !label.starts_with('“') && label.split(' ').any(|word| word == and);
        escape(&if is_two { format!("“{label}”") } else { label })
    }

    /// An observation in a formula.
    pub fn symbol(&self, observation: usize) -> String {
        let label = &self.data.labels[observation];
        if self.aliased {
            format!("o_{{{}}}", observation + 1)
        } else if label.bytes().all(|byte| byte.is_ascii_digit())
            || (label.len() == 1 && !self.shares_letters)
        {
            label.clone()
        } else {
            [r"\text{", label, "}"].concat()
        }
    }

    /// Some observations in prose: one as it is, several in braces.
    pub fn set(&self, members: &[usize]) -> String {
        match members {
            [only] => self.label(*only),
            _ => self.braced(members),
        }
    }

    pub fn braced(&self, members: &[usize]) -> String {
        let rest = |count: usize| self.words.get("and_more").replace("{}", &count.to_string());
        escape(&self.data.braced(members, MOST_LISTED, rest))
    }

    pub fn pair(&self, a: usize, b: usize) -> String {
        [self.letter(), "(", &self.symbol(a), ", ", &self.symbol(b), ")"].concat()
    }

    pub fn letter(&self) -> &'static str {
        if self.data.is_similarity() { "s" } else { "d" }
    }

    /// A number in a table or a figure.
    pub fn cell(&self, number: &Number) -> String {
        number.round(self.formatter.decimals).natural()
    }

    /// A number in a sentence: "3" or "about 3.1623".
    pub fn said(&self, number: &Number) -> String {
        self.say(&number.round(self.formatter.decimals))
    }

    /// A list in a sentence, which says "about" once: before its last number if only that is
    /// rounded, and otherwise at its head.
    pub fn said_together<'n>(
        &self,
        numbers: impl IntoIterator<Item = &'n Number>,
        places: usize,
    ) -> Vec<String> {
        let rounded = Vec::from_iter(numbers.into_iter().map(|number| number.round(places)));
        let mut texts = Vec::from_iter(rounded.iter().map(|each| with_minus(each.natural())));
        if let Some(first) = rounded.iter().position(|each| !each.is_exact()) {
            let at = if first + 1 == texts.len() { first } else { 0 };
            texts[at] = [self.words.get("about"), " ", &texts[at]].concat();
        }
        texts
    }

    /// Two numbers in a sentence, with enough digits to tell them apart.
    pub fn said_apart(&self, a: &Number, b: &Number) -> [String; 2] {
        let places = a.places_to_part(b, self.formatter.decimals);
        [a, b].map(|number| self.say(&number.round(places)))
    }

    pub fn say(&self, rounded: &Rounded) -> String {
        let text = with_minus(rounded.natural());
        if rounded.is_exact() { text } else { [self.words.get("about"), " ", &text].concat() }
    }
}

/// A numeral with a true minus sign.
pub fn with_minus(numeral: String) -> String {
    numeral.strip_prefix('-').map(|size| ["−", size].concat()).unwrap_or(numeral)
}

/// Whether every engine that sets our formulas shows this label as it was typed.
fn fits_formulas(label: &str) -> bool {
    let is_plain = |letter: char| {
        letter.is_ascii_alphanumeric() || (('À'..='ÿ').contains(&letter) && letter.is_alphabetic())
    };
    let mut words = label.strip_suffix('.').unwrap_or(label).split([' ', '-', '.']);
    label.chars().count() <= LONGEST_SYMBOL
        && words.all(|word| !word.is_empty() && word.chars().all(is_plain))
}
