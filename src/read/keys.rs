//! Keys and the words that they take. The reader and the schema share these tables.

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

pub fn metrics() -> Options<Metric, { Metric::ALL.len() }> {
    Metric::ALL.map(|metric| (metric.names(), metric))
}

/// An option's own name.
pub fn name_of<T: PartialEq>(options: &[(&[&'static str], T)], value: &T) -> &'static str {
    options.iter().find(|(_, option)| option == value).map_or("", |(names, _)| names[0])
}

pub fn words<T>(options: &[(&[&'static str], T)]) -> Vec<&'static str> {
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

pub const fn key(names: &'static [&'static str], takes: Takes, about: &'static str) -> Key {
    Key { names, takes, about }
}

use Takes::{Either, Flag, List, Map, Numbers, Text, Word};

use crate::data::{Metric, Scaling};

#[rustfmt::skip]
pub const DATA: &[Key] = &[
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
