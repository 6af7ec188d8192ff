//! What the words of a heading or a label suggest. Structure decides first, and these only add to it.

use crate::read::names;

fn is_among(text: &str, words: &str) -> bool {
    words.split(' ').any(|word| names::same(text, word))
}

/// Whether a heading says that its column names the rows, whatever the column holds.
pub fn names_labels(heading: &str) -> bool {
    let stem = heading.strip_suffix("ID").or(heading.strip_suffix("Id"));
    is_among(heading, "id name label rownames unnamed0")
        || ["_id", "_ID", " id", " ID", " Id", ".id", ".ID"]
            .iter()
            .any(|end| heading.ends_with(end))
        || stem.is_some_and(|stem| stem.ends_with(char::is_lowercase))
}

/// Whether a heading is a usual word for what a row is, as in `Patient` or `Site no.`.
pub fn names_things(heading: &str) -> bool {
    const THINGS: &str = "row obs observation case item object sample subject patient person \
        student gene country state region city customer client store shop individual site plot \
        record employee policy participant respondent specimen station product firm company \
        household school document animal";
    let thing =
        names::without_ending(heading.trim_end_matches(['.', '#', ' ']), &["no", "nr", "number"]);
    is_among(thing, THINGS)
}

/// Whether a heading could stand over the numbers of the rows.
pub fn may_number_rows(heading: &str) -> bool {
    heading == "#" || is_among(heading, "no nr number index point unit") || names_things(heading)
}

/// Whether a heading is what R or pandas calls a column that had none: old row numbers, mostly.
pub fn is_made_up(heading: &str) -> bool {
    let stem = heading.trim_end_matches(|c: char| c.is_ascii_digit());
    heading == "X" || stem == "X." || stem == "..." || stem.starts_with("Unnamed:")
}

/// Whether a heading has `id` in it as a word or an ending. So does `acid`.
pub fn may_name_ids(heading: &str) -> bool {
    let lower = heading.to_lowercase();
    lower.ends_with("id") || lower.split(|c: char| !c.is_alphanumeric()).any(|word| word == "id")
}

/// Whether the last word of a heading could stand over numbers of rows, as in `Roll No.`.
pub fn ends_in_numbering(heading: &str) -> bool {
    heading.trim_end_matches('.').rsplit([' ', '.', '_']).next().is_some_and(may_number_rows)
}

/// Whether a heading is one or two characters, as the `x` of a textbook is.
pub fn is_symbol(heading: &str) -> bool {
    (1..=2).contains(&heading.chars().count())
}

/// Whether a heading is plainly that of a value, as `V1`, `Age (years)` and `Score` are.
pub fn names_value(heading: &str) -> bool {
    heading.starts_with(char::is_alphabetic)
        && heading.ends_with(|last: char| last.is_ascii_digit() || last == ')')
        || is_among(heading, "value score")
}

/// The first of the rows at the foot of a table that are named as its summary, if any are.
pub fn named_summary(labels: &[&str]) -> Option<usize> {
    const SURE: &str = "total totals grandtotal sum mean average avg median variance stdev stddev \
        standarddeviation summe gesamt mittelwert";
    // Each of these may also be a name, so it counts only in the company of a sure one.
    const LIKELY: &str = "sd std se var min max minimum maximum range n count";
    let is_sure = |label: &&str| is_among(label, SURE);
    let foot = labels.iter().rev().take_while(|label| is_sure(label) || is_among(label, LIKELY));
    let first = labels.len() - foot.count();
    labels[first..].iter().any(is_sure).then_some(first)
}
