//! The keys of an exercise file, beside those of its data and of its methods.

use super::model::{Document, Omitted, Paper};
use crate::method;
use crate::question::{Detail, Drawing, Provided};
use crate::read::keys::Takes::{ByWord, Count, Either, List, Map, Number, Text, Word};
use crate::read::keys::{DATA, Key, Options, Takes, key, words};
use crate::read::limits::{MAX_CHOICES, MAX_DECIMALS, MAX_DRAWN, MAX_DRAWN_DIMENSIONS, MAX_LINES};

/// Whether a tie is refused.
pub const TIES: Options<bool, 2> = [(&["first"], false), (&["error"], true)];

pub const DETAILS: Options<Detail, 3> =
    [(&["full"], Detail::Full), (&["brief"], Detail::Brief), (&["answers"], Detail::Answers)];

pub const DOCUMENTS: Options<Document, 3> = [
    (&["tutorial"], Document::Tutorial),
    (&["exam"], Document::Exam),
    (&["key", "answer key"], Document::Key),
];

pub const PAPERS: Options<Paper, 2> =
    [(&["a4"], Paper::A4), (&["letter", "us letter"], Paper::Letter)];

pub const OMITTED: Options<Omitted, 2> =
    [(&["plot"], Omitted::Plot), (&["conventions"], Omitted::Conventions)];

pub const PROVIDED: Options<Provided, 3> = [
    (&["distances", "matrix", "distance matrix"], Provided::Distances),
    (&["dendrogram", "tree"], Provided::Dendrogram),
    (&["plot"], Provided::Plot),
];

pub const DRAWINGS: Options<Drawing, 5> = [
    (&["axis"], Drawing::Axis),
    (&["printed"], Drawing::Printed),
    (&["unlabelled_axis"], Drawing::UnlabelledAxis),
    (&["unlabelled_printed"], Drawing::UnlabelledPrinted),
    (&["steps"], Drawing::Steps),
];

pub fn sections() -> Vec<(&'static [&'static str], &'static str)> {
    method::SECTIONS.iter().map(|name| (std::slice::from_ref(name), *name)).collect()
}

/// `None` stands for whole distances, which no method has a say in.
pub fn requirements() -> Vec<(&'static [&'static str], Option<method::Requirement>)> {
    let of_methods = method::REQUIREMENTS.into_iter().map(|(names, each)| (names, Some(each)));
    of_methods.chain([(&["whole_distances"][..], None)]).collect()
}

const SECTIONS: Takes = List(&Word(|| words(&sections())));
const EXPECT: Takes = Either(&ByWord(method::ids, &List(&Number)), &List(&Number));

pub const EXERCISE: &[&[Key]] = &[PAGE, method::PAGE_KEYS, DATA, method::SETTING_KEYS, SETTINGS];
pub const ITEM: &[&[Key]] =
    &[STORY, PARTS, QUESTION, method::ITEM_KEYS, method::CUT, DATA, method::SETTING_KEYS, SETTINGS];
const PART: &[&[Key]] =
    &[STORY, QUESTION, method::ITEM_KEYS, method::CUT, DATA, method::SETTING_KEYS, SETTINGS];
/// The keys that a question with parts leaves to them.
pub const ASKING: &[&[Key]] = &[QUESTION, method::ITEM_KEYS, method::CUT];

#[rustfmt::skip]
const PAGE: &[Key] = &[
    key(&["title"], Text, "Plain text. The default is the file's name."),
    key(&["intro", "introduction"], Text, "Markdown with maths, set under the title."),
    key(&["summary", "description"], Text, "One line of plain text for the index and the page's metadata."),
    key(&["course"], Text, "The course's name."),
    key(&["topic"], Text, "The topic within the course."),
    key(&["level"], Text, "How advanced the exercise is."),
    key(&["author"], Text, "Who wrote the exercise."),
    key(&["institution"], Text, "Plain text for the head of a paper."),
    key(&["date"], Text, "Plain text for the head of a paper."),
    key(&["duration"], Text, "Plain text for the head of a paper, such as 20 minutes."),
    key(&["instructions"], Text, "Markdown, set before a paper's questions."),
    key(&["omit"], List(&Word(|| words(&OMITTED))), "What a paper leaves out."),
    key(&["goals", "objectives"], List(&Text), "What the reader will learn, each in Markdown."),
    key(&["generate"], Map(&[RECIPE]), "A recipe for drawn data, in place of fixed data."),
    key(&["expect", "expected"], EXPECT, "Per rule, the first heights. Each must be the true value rounded to the digits typed."),
    key(&["examples", "example"], List(&Map(ITEM)), "Items that are worked in the open."),
    key(&["questions", "question"], List(&Map(ITEM)), "Items that are asked, with the working folded away or left to the key."),
    key(&["documents", "document"], List(&Word(|| words(&DOCUMENTS))), "What `build` writes. The default is the tutorial."),
    key(&["hide"], SECTIONS, "Sections of the tutorial to leave out."),
    key(&["show"], SECTIONS, "Sections to add. Only `cophenetic` is left out by default."),
    key(&["notes"], ByWord(|| words(&sections()), &Text), "Per section, Markdown that is set at its end."),
    key(&["paper"], Word(|| words(&PAPERS)), "The size of printed pages. The default is a4."),
    key(&["form"], Text, "On a saved variant, its form ID."),
    key(&["student"], Text, "On a saved variant, the student it was drawn for."),
];

#[rustfmt::skip]
const SETTINGS: &[Key] = &[
    key(&["decimals", "decimal places"], Count(0, MAX_DECIMALS), "The places that results are rounded to. The default is 4."),
    key(&["ties"], Word(|| words(&TIES)), "Whether the first of equal pairs merges (the default), or a tie is an error."),
    key(&["detail"], Word(|| words(&DETAILS)), "How much working is shown. The default is full up to 12 observations, and brief above."),
    key(&["lines"], Count(0, MAX_LINES), "Lines to write on, on a paper. 0 suits an answer booklet."),
];

#[rustfmt::skip]
const STORY: &[Key] = &[
    key(&["title"], Text, "Plain text."),
    key(&["prompt"], Text, "Markdown that leads in to the question. For `text`, the question itself."),
    key(&["provide"], List(&Word(|| words(&PROVIDED))), "What the student is handed."),
];

#[rustfmt::skip]
const PARTS: &[Key] = &[
    key(&["parts"], List(&Map(PART)), "Items lettered a, b, c, which inherit this one's data and settings."),
];

#[rustfmt::skip]
const QUESTION: &[Key] = &[
    key(&["ask"], Word(|| words(&method::kinds())), "The kind of item. With `answer`, the default is text."),
    key(&["wording"], Text, "Markdown that replaces the stock question."),
    key(&["answer"], Text, "Your own answer, or the explanation of your own multiple choice, in Markdown."),
    key(&["options"], List(&Text), "Your own multiple choice: each option, on one line of Markdown."),
    key(&["right", "correct"], List(&Text), "The letter of the right option, or of each."),
    key(&["marks", "mark"], Number, "The marks for the whole item."),
    key(&["choices"], Count(2, MAX_CHOICES), "Makes it multiple choice, with this many options."),

    key(&["expect", "expected"], EXPECT, "Per rule, the value, the first heights or the groups."),
    key(&["offered"], List(&Map(&[OFFERED])), "On a saved variant, the options that its paper printed."),
];

#[rustfmt::skip]
pub const OFFERED: &[Key] = &[
    key(&["rule"], Word(method::ids), "The rule that the options are for."),
    key(&["drawing"], Word(|| words(&DRAWINGS)), "How the trees are drawn."),
    key(&["options"], List(&Map(&[OPTION])), "In the order of their letters."),
];

#[rustfmt::skip]
pub const OPTION: &[Key] = &[
    key(&["shows"], Text, "What was printed."),
    key(&["mistake"], Text, "The conceptual mistake that gives it."),
    key(&["misread"], List(&Text), "The misreadings that give it."),
];

#[rustfmt::skip]
pub const RECIPE: &[Key] = &[
    key(&["points"], Count(2, MAX_DRAWN), "Draws this many points."),
    key(&["distances"], Count(2, MAX_DRAWN), "Draws a distance matrix for this many observations."),
    key(&["dimensions", "dimension"], Count(1, MAX_DRAWN_DIMENSIONS), "The coordinates of each point. The default is 2."),
    key(&["range"], List(&List(&Number)), "The lowest and highest value, or such a pair for each column. The default is [0, 9]."),
    key(&["step"], List(&Number), "The step between values, or one for each column. The default is 1."),
    key(&["require", "requires"], List(&Word(|| words(&requirements()))), "What every variant must show."),
];
