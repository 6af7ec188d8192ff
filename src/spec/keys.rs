//! Every key of an exercise file and every word it may take. The reader and the schema share them.

use super::ask::kinds;
use super::limits::{MAX_CHOICES, MAX_DECIMALS, MAX_DRAWN, MAX_DRAWN_DIMENSIONS, MAX_OBSERVATIONS};
use super::{Detail, Document, Drawing, Paper, Requirement, Section};
use crate::cluster::{Metric, Rule, Scaling, WardScale};

/// Options, each with its own name first and then its other names.
pub type Options<T, const N: usize> = [(&'static [&'static str], T); N];

pub const FLAGS: Options<bool, 2> =
    [(&["true", "yes", "on"], true), (&["false", "no", "off"], false)];

pub const SCALINGS: Options<Option<Scaling>, 4> = [
    (&["sample", "true", "yes", "on"], Some(Scaling::Sample)),
    (&["population"], Some(Scaling::Population)),
    (&["range", "minmax"], Some(Scaling::Range)),
    (&["none", "false", "no", "off"], None),
];

pub const WARD_SCALES: Options<WardScale, 2> =
    [(&["delta"], WardScale::Delta), (&["distance"], WardScale::Distance)];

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

pub const DRAWINGS: Options<Drawing, 5> = [
    (&["axis"], Drawing::Axis),
    (&["printed"], Drawing::Printed),
    (&["unlabelled_axis"], Drawing::UnlabelledAxis),
    (&["unlabelled_printed"], Drawing::UnlabelledPrinted),
    (&["steps"], Drawing::Steps),
];

pub const REQUIREMENTS: Options<Requirement, 5> = [
    (&["rules_differ"], Requirement::RulesDiffer),
    (&["all_rules_differ"], Requirement::AllRulesDiffer),
    (&["inversion"], Requirement::Inversion),
    (&["no_inversion"], Requirement::NoInversion),
    (&["whole_distances"], Requirement::WholeDistances),
];

/// Whether a table's decimal mark is a comma.
pub const DECIMAL_MARKS: Options<bool, 2> =
    [(&["point", "dot", "period"], false), (&["comma"], true)];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holds {
    Points,
    Distances,
    Similarities,
}

pub const HOLDS: Options<Holds, 3> = [
    (&["points", "coordinates"], Holds::Points),
    (&["distances", "dissimilarities"], Holds::Distances),
    (&["similarities"], Holds::Similarities),
];

pub fn rules() -> Options<Rule, { Rule::ALL.len() }> {
    Rule::ALL.map(|rule| (rule.names(), rule))
}

pub fn metrics() -> Options<Metric, { Metric::ALL.len() }> {
    Metric::ALL.map(|metric| (metric.names(), metric))
}

pub fn sections() -> Options<Section, { Section::NAMED.len() }> {
    const NAMED: &[(&str, Section); Section::NAMED.len()] = &Section::NAMED;
    NAMED.each_ref().map(|(name, section)| (std::slice::from_ref(name), *section))
}

/// An option's own name.
pub fn name_of<T: PartialEq>(options: &[(&[&'static str], T)], value: &T) -> &'static str {
    options.iter().find(|(_, option)| option == value).map_or("", |(names, _)| names[0])
}

fn words<T>(options: &[(&[&'static str], T)]) -> Vec<&'static str> {
    options.iter().map(|(names, _)| names[0]).collect()
}

pub struct Key {
    /// Its own name, then its other names.
    pub names: &'static [&'static str],
    pub takes: Takes,
    pub about: &'static str,
}

impl Key {
    pub fn is_named(&self, typed: &str) -> bool {
        self.names.iter().any(|name| super::names::same(typed, name))
    }
}

/// The form of a key's value, for the schema.
pub enum Takes {
    Text,
    Number,
    Count(usize, usize),
    Flag,
    Word(fn() -> Vec<&'static str>),
    /// Lists and maps of numbers, in too many forms to spell out.
    Numbers,
    /// A list, or its one item alone.
    List(&'static Takes),
    Map(&'static [&'static [Key]]),
    /// A map from some words to one kind of value.
    ByWord(fn() -> Vec<&'static str>, &'static Takes),
    Either(&'static Takes, &'static Takes),
}

const fn key(names: &'static [&'static str], takes: Takes, about: &'static str) -> Key {
    Key { names, takes, about }
}

use Takes::{ByWord, Count, Either, Flag, List, Map, Number, Numbers, Text, Word};

const SECTIONS: Takes = List(&Word(|| words(&sections())));
const EXPECT: Takes = Either(&ByWord(|| words(&rules()), &List(&Number)), &List(&Number));

pub const EXERCISE: &[&[Key]] = &[PAGE, DATA, SETTINGS];
pub const ITEM: &[&[Key]] = &[QUESTION, CUT, DATA, SETTINGS];

#[rustfmt::skip]
const PAGE: &[Key] = &[
    key(&["title"], Text, "Plain text. The default is the file's name."),
    key(&["intro", "introduction"], Text, "Markdown with maths, set under the title."),
    key(&["summary", "description"], Text, "One line of plain text for the index and the page's metadata."),
    key(&["course"], Text, "The course's name."),
    key(&["topic"], Text, "The topic within the course."),
    key(&["level"], Text, "How advanced the exercise is."),
    key(&["author"], Text, "Who wrote the exercise."),
    key(&["goals", "objectives"], List(&Text), "What the reader will learn, each in Markdown."),
    key(&["generate"], Map(&[RECIPE]), "A recipe for drawn data, in place of fixed data."),
    key(&["cuts", "cut"], List(&Map(&[CUT])), "Where to cut each tree."),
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
const DATA: &[Key] = &[
    key(&["points", "coordinates", "observations"], Numbers, "A map from label to coordinates, or a list of coordinates."),
    key(&["distances", "dissimilarities", "distance matrix"], Numbers, "A square or triangular matrix as a list of rows, or a map of maps such as `A: {B: 2, C: 4}`."),
    key(&["similarities", "similarity matrix"], Numbers, "A matrix in which the largest value merges first. A triangle needs `labels`."),
    key(&["data"], Either(&Text, &Map(&[TABLE])), "A table, as text or a workbook, relative to the exercise."),
    key(&["labels", "names"], List(&Text), "The observations' names, in order. The default is 1, 2, 3, …."),
    key(&["features", "variables"], List(&Text), "The names of the coordinates."),
    key(&["metric", "distance metric"], Word(|| words(&metrics())), "How to measure between two points. The default is euclidean."),
    key(&["standardize", "standardise", "standardized", "standardised"], Either(&Word(|| words(&SCALINGS)), &Flag), "Scales each feature first: by its sample (n − 1; also `true`) or population standard deviation, or by its range."),
    key(&["euclidean"], Flag, "Declares that a matrix holds Euclidean distances, as centroid, median and Ward need."),
];

#[rustfmt::skip]
const SETTINGS: &[Key] = &[
    key(&["rules", "rule", "linkage", "linkages", "method", "methods"], List(&Word(|| words(&rules()))), "The linkage rules. The default is single, complete and average, and on Euclidean data also centroid and ward."),
    key(&["decimals", "decimal places"], Count(0, MAX_DECIMALS), "The places that results are rounded to. The default is 4."),
    key(&["ward_scale"], Word(|| words(&WARD_SCALES)), "Ward's heights: the increase Δ in the sum of squares (the default), or the distance √(2Δ) of R's ward.D2 and SciPy."),
    key(&["ties"], Word(|| words(&TIES)), "Whether the first of equal pairs merges (the default), or a tie is an error."),
    key(&["detail"], Word(|| words(&DETAILS)), "How much working is shown. The default is full up to 12 observations, and brief above."),
];

#[rustfmt::skip]
const QUESTION: &[Key] = &[
    key(&["ask"], Word(|| words(&kinds())), "The kind of item. With `answer`, the default is text."),
    key(&["title"], Text, "Plain text."),
    key(&["prompt"], Text, "The question in your own words, in Markdown."),
    key(&["answer"], Text, "For `text`: the answer, in Markdown."),
    key(&["marks", "mark"], Number, "The marks for the whole item."),
    key(&["choices"], Count(2, MAX_CHOICES), "Makes it multiple choice, with this many options."),
    key(&["after"], Count(0, MAX_OBSERVATIONS), "For `next_merge`: the merges already made. The default is 0."),
    key(&["between"], List(&List(&Text)), "For `linkage`: two disjoint lists of labels. For `cophenetic`: two labels."),
    key(&["given"], Map(&[GIVEN]), "For `linkage`: summary figures to work from, in place of data."),
    key(&["expect", "expected"], EXPECT, "Per rule, the value, the first heights or the groups."),
    key(&["offered"], List(&Map(&[OFFERED])), "On a saved variant, the options that its paper printed."),
];

#[rustfmt::skip]
pub const OFFERED: &[Key] = &[
    key(&["rule"], Word(|| words(&rules())), "The rule that the options are for."),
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
pub const CUT: &[Key] = &[
    key(&["k"], Count(1, MAX_OBSERVATIONS), "The number of groups."),
    key(&["height", "h"], Number, "Keeps the merges at or below this height; for similarities, at or above it."),
];

#[rustfmt::skip]
pub const GIVEN: &[Key] = &[
    key(&["cross_distances"], Numbers, "Every distance from a member of one cluster to a member of the other."),
    key(&["centroid_distance"], Number, "The distance between the two centroids."),
    key(&["centroids"], Numbers, "The coordinates of the two centroids."),
    key(&["sizes"], List(&Number), "The number of members in each of the two clusters."),
];

#[rustfmt::skip]
pub const TABLE: &[Key] = &[
    key(&["file", "path"], Text, "The file's path, relative to the exercise."),
    key(&["label", "labels"], Text, "The column of labels, by heading or number, or `none`. The default is a first column that is not numeric."),
    key(&["classes"], Text, "The column of true classes, which is then no feature."),
    key(&["columns"], List(&Text), "The features, by heading, number or range such as 2-5. The default is every other column of numbers."),
    key(&["rows"], List(&Text), "The observations, by number or range such as 1-20, counted from under the header. The default is all."),
    key(&["sheet"], Text, "A workbook's sheet, by name or number. Needed only where several hold tables."),
    key(&["header"], Flag, "Whether the first row holds headings. Needed only where that cannot be told."),
    key(&["decimal"], Word(|| words(&DECIMAL_MARKS)), "The decimal mark. Needed only where every number is like 1,234 or 1.234."),
    key(&["holds"], Word(|| words(&HOLDS)), "What the table holds. The default is distances if it looks like a distance matrix, and otherwise points."),
];

#[rustfmt::skip]
pub const RECIPE: &[Key] = &[
    key(&["points"], Count(2, MAX_DRAWN), "Draws this many points."),
    key(&["distances"], Count(2, MAX_DRAWN), "Draws a distance matrix for this many observations."),
    key(&["dimensions", "dimension"], Count(1, MAX_DRAWN_DIMENSIONS), "The coordinates of each point. The default is 2."),
    key(&["range"], List(&Number), "The lowest and highest value. The default is [0, 9]."),
    key(&["step"], Number, "The step between values. The default is 1."),
    key(&["require", "requires"], List(&Word(|| words(&REQUIREMENTS))), "What every variant must show."),
];
