//! What a student enters online, and what counts as right. A *field* is a box for one number.
//! Each field is marked by itself, and takes any value that some way of breaking ties gives it.

use serde::Serialize;

use super::pieces::Pieces;
use crate::diagnostic::Diagnostic;
use crate::exact::{Number, Rational, Rounded, ratio, terminating_places};
use crate::method::Answer;
use crate::question::Own;
use crate::question::{Item, Mistake, Outcome};

/// A question with more fields than this would be a wall of boxes.
const MOST_FIELDS: usize = 40;

pub enum Response {
    /// A value, or the height of the next merge. Each usual mistake has its feedback.
    Number {
        right: Vec<Range>,
        mistakes: Vec<(Range, String)>,
    },
    /// The heights of a tree, or the entries of a matrix. The word names one of them in `words.txt`.
    Numbers(&'static str, Vec<Field>),
    /// The group of each observation but the first, which is always in group 1.
    Groups(Vec<Field>),
    /// One of them is right, or several.
    Choice(Vec<Choice>),
    Essay,
}

pub struct Field {
    /// The HTML that asks for it.
    pub label: String,
    pub right: Vec<Range>,
}

/// A value and the numbers that count as it, ends included, as exact decimals.
#[derive(PartialEq, Serialize)]
pub struct Range {
    pub value: String,
    pub tolerance: String,
    low: String,
    high: String,
}

#[derive(Serialize)]
pub struct Choice {
    text: String,
    pub is_right: bool,
    /// Why it is wrong.
    feedback: String,
}

impl Response {
    pub fn new(
        (item, own): (&Item, Option<&Own>),
        answer: Option<&Answer>,
        mistakes: &[(Mistake, Number)],
        pieces: &mut Pieces,
    ) -> Result<Self, Diagnostic> {
        let Some(answer) = answer else {
            let Some(own) = own.filter(|own| !own.options.is_empty()) else {
                return Ok(Self::Essay);
            };
            let texts = pieces.texts("option", own.options.len())?.into_iter().enumerate();
            let choice = |(at, text)| Choice {
                text,
                is_right: own.right.contains(&at),
                feedback: String::new(),
            };
            return Ok(Self::Choice(texts.map(choice).collect()));
        };
        if let Some(choices) = &answer.choices {
            return Self::choice(choices.options.len(), choices.right, pieces);
        }
        let places = item.settings.decimals;
        Ok(match &answer.outcome {
            Outcome::Merges(numbers, _)
            | Outcome::Heights(numbers)
            | Outcome::Matrix(_, numbers) => {
                let is_matrix = matches!(answer.outcome, Outcome::Matrix(..));
                let (piece, word) =
                    if is_matrix { ("entry", "lms_entry") } else { ("height", "lms_height") };
                let labels = pieces.texts(piece, numbers.len())?.into_iter().enumerate();
                let field = |(at, label)| Field { label, right: right_numbers(answer, at, places) };
                Self::Numbers(word, labels.map(field).collect())
            }
            Outcome::Groups(groups) => {
                let labels = (1..).zip(pieces.texts("group", groups.len() - 1)?);
                let field = |(at, label)| Field { label, right: right_groups(answer, at) };
                Self::Groups(labels.map(field).collect())
            }
            Outcome::Merge(..) | Outcome::Value(_) => {
                let wrong = mistakes.iter().map(|(_, value)| range(answer, 0, value, places));
                Self::Number {
                    right: right_numbers(answer, 0, places),
                    mistakes: wrong.zip(pieces.texts("mistake", mistakes.len())?).collect(),
                }
            }
        })
    }

    fn choice(count: usize, right: usize, pieces: &mut Pieces) -> Result<Self, Diagnostic> {
        let mut feedback = pieces.texts("mistake", count - 1)?;
        feedback.insert(right, String::new());
        let options = pieces.texts("option", count)?.into_iter().zip(feedback).enumerate();
        let choice = |(at, (text, feedback))| Choice { text, is_right: at == right, feedback };
        Ok(Self::Choice(options.map(choice).collect()))
    }
}

/// Refuses an answer that no system could take in full.
pub fn check(item: &Item, answer: &Answer) -> Result<(), Diagnostic> {
    if answer.choices.is_some() {
        return Ok(());
    }
    if !answer.values_searched {
        let message = format!(
            "{} has too many ties here to list every right answer, so an online quiz could mark one wrong",
            answer.method
        );
        let hint = "change some values so that fewer pairs tie, or set this question on paper";
        return Err(item.place.error(message).hint(hint));
    }
    let fields = match &answer.outcome {
        Outcome::Groups(groups) => groups.len() - 1,
        outcome => outcome.numbers().len(),
    };
    if fields > MOST_FIELDS {
        let message = format!(
            "an online question can ask for at most {MOST_FIELDS} heights, entries or groups, and this asks for {fields}"
        );
        return Err(item.place.error(message).hint("ask for one value, as `next_merge` does"));
    }
    Ok(())
}

impl Field {
    /// The label with the system's mark for a box at the end of its last paragraph.
    pub fn with_box(&self, mark: &str) -> String {
        let end = self.label.rfind("</p>").unwrap_or(self.label.len());
        [&self.label[..end], " ", mark, &self.label[end..]].concat()
    }
}

impl Range {
    fn new(value: &Rounded, tolerance: &Rational) -> Self {
        let middle = value.value();
        Self {
            value: value.to_string(),
            tolerance: decimal(tolerance),
            low: decimal(&(&middle - tolerance)),
            high: decimal(&(&middle + tolerance)),
        }
    }
}

/// A tolerance is a decimal that ends, but it may have more places than its answer.
fn decimal(value: &Rational) -> String {
    Rounded::of(value, terminating_places(value).unwrap_or_default()).natural()
}

/// A value with the tolerance of the answer's number in place `at`.
fn range(answer: &Answer, at: usize, value: &Number, places: usize) -> Range {
    Range::new(&value.round(places), &answer.tolerances.each[at])
}

fn right_numbers(answer: &Answer, at: usize, places: usize) -> Vec<Range> {
    // The fields of a matrix name their clusters, which settles how its ties were broken.
    let is_asked = |outcome: &&Outcome| match (outcome, &answer.outcome) {
        (Outcome::Matrix(own, _), Outcome::Matrix(named, _)) => own == named,
        _ => true,
    };
    let numbers =
        answer.accepted().filter(is_asked).filter_map(|outcome| outcome.numbers().get(at));
    distinct(numbers.map(|number| range(answer, at, number, places)))
}

fn right_groups(answer: &Answer, observation: usize) -> Vec<Range> {
    let mut ranges = Vec::new();
    for outcome in answer.accepted() {
        if let Outcome::Groups(groups) = outcome {
            let group = Rounded::of(&ratio(groups[observation], 1), 0);
            ranges.push(Range::new(&group, &Rational::ZERO));
        }
    }
    distinct(ranges)
}

fn distinct(ranges: impl IntoIterator<Item = Range>) -> Vec<Range> {
    let mut kept = Vec::new();
    for range in ranges {
        if !kept.contains(&range) {
            kept.push(range);
        }
    }
    kept
}

pub fn count_right(options: &[Choice]) -> usize {
    options.iter().filter(|option| option.is_right).count()
}
