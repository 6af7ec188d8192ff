//! Matches names as people type them, and words the suggestion when none matches.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// Text in the one form that compares equal, whether an `é` was saved as one character or as two.
pub fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.nfc().collect::<String>().into() }
}

/// The same in lower case.
pub fn folded(text: &str) -> String {
    composed(text).to_lowercase()
}

/// A name's letters and digits in lower case, so that `Ward scale` is `ward_scale`.
fn essence(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase())
}

pub fn same(typed: &str, name: &str) -> bool {
    essence(typed).eq(essence(name))
}

/// The option that has this name.
pub fn find<'n, T>(
    typed: &str,
    mut options: impl Iterator<Item = (&'n [&'static str], T)> + Clone,
) -> Option<T> {
    let exact = options.clone().find(|(names, _)| names.first() == Some(&typed));
    let found =
        exact.or_else(|| options.find(|(names, _)| names.iter().any(|name| same(typed, name))));
    found.map(|(_, value)| value)
}

/// The name without a last word that says nothing, such as `linkage` in `single linkage`.
pub fn without_ending<'t>(typed: &'t str, endings: &[&str]) -> &'t str {
    let stem = endings.iter().find_map(|ending| {
        let (stem, end) = typed.split_at_checked(typed.len().checked_sub(ending.len())?)?;
        (end.eq_ignore_ascii_case(ending) && !stem.is_empty()).then_some(stem)
    });
    stem.map_or(typed, |stem| stem.trim_end_matches([' ', '-', '_']))
}

/// The value whose name is a slip of the fingers away from what was typed.
pub fn nearest<'n, T>(typed: &str, options: impl Iterator<Item = (&'n str, T)>) -> Option<T> {
    let typed: String = essence(typed).take(LONGEST_SHOWN).collect();
    let scored = options.map(|(name, value)| {
        let name: String = essence(name).take(LONGEST_SHOWN).collect();
        (strsim::osa_distance(&typed, &name), value)
    });
    let (slips, value) = scored.min_by_key(|&(slips, _)| slips)?;
    (slips <= typed.chars().count() / 3).then_some(value)
}

/// The own name of the option that was probably meant.
pub fn meant<'n>(
    typed: &str,
    options: impl Iterator<Item = &'n [&'static str]>,
) -> Option<&'static str> {
    nearest(typed, options.flat_map(|names| names.iter().map(|&name| (name, names[0]))))
}

/// A hint that names the option probably meant, or else all of them.
pub fn suggest<'n>(
    typed: &str,
    options: impl Iterator<Item = &'n [&'static str]> + Clone,
) -> String {
    match meant(typed, options.clone()) {
        Some(name) => format!("did you mean `{name}`?"),
        None => {
            format!("use one of {}", options.map(|names| names[0]).collect::<Vec<_>>().join(", "))
        }
    }
}

/// The same for names that are the user's own, such as labels and headings.
pub fn suggest_own<'n>(typed: &str, names: impl Iterator<Item = &'n str> + Clone) -> String {
    let names = names.filter(|name| !name.is_empty());
    match nearest(typed, names.clone().map(|name| (name, name))) {
        Some(name) => format!("did you mean {}?", quoted(name)),
        None => format!("use one of {}", some_of(names)),
    }
}

const LONGEST_SHOWN: usize = 60;

/// A user's text inside a message.
pub fn quoted(text: &str) -> String {
    let visible = |c: char| if c.is_control() { ' ' } else { c };
    let shown: String = text.chars().take(LONGEST_SHOWN).map(visible).collect();
    let more = if text.chars().nth(LONGEST_SHOWN).is_some() { "…" } else { "" };
    if text.is_empty() { "empty".to_owned() } else { format!("`{shown}{more}`") }
}

/// The first few of a user's names inside a message.
pub fn some_of<'n>(names: impl IntoIterator<Item = &'n str>) -> String {
    let mut names = names.into_iter();
    let mut shown: Vec<String> = names.by_ref().take(12).map(quoted).collect();
    shown.extend(names.next().map(|_| "…".to_owned()));
    shown.join(", ")
}

/// `1 row`, `2 rows`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
