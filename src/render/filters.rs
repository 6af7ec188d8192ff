//! What templates can call beside Tera's own filters: lists within a sentence, a capital letter,
//! and the lines of `words.txt`. Texts arrive and leave as Markdown.

use std::borrow::Borrow;

use tera::{Error, Kwargs, State, Tera, TeraResult, Value};

use crate::page::{Words, escape};

pub fn register(tera: &mut Tera, words: &Words) {
    let own = words.clone();
    tera.register_filter("list", move |items: &[Value], _: Kwargs, _: &State| {
        list(&texts(items), &and(&own))
    });
    let own = words.clone();
    tera.register_filter("rule_list", move |items: &[Value], _: Kwargs, _: &State| {
        rule_list(&texts(items), &own)
    });
    let own = words.clone();
    tera.register_filter("within", move |text: &str, arguments: Kwargs, _: &State| {
        within(text, arguments.must_get("words")?, &own)
    });
    tera.register_filter("upper_first", |text: &str, _: Kwargs, _: &State| {
        let mut letters = text.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    });
}

/// An item that has a `name`, as a rule does, stands for its name.
fn texts(items: &[Value]) -> Vec<String> {
    items.iter().map(|item| item.get_from_path("name").unwrap_or(item).to_string()).collect()
}

fn and(words: &Words) -> String {
    format!(" {} ", escape(words.get("and")))
}

/// The line `key` of `words.txt`, with `text` in place of its `{}`.
fn within(text: &str, key: &str, words: &Words) -> TeraResult<String> {
    let line =
        words.find(key).ok_or_else(|| Error::message(format!("words.txt has no `{key}`")))?;
    Ok(escape(line).replace("{}", text))
}

/// "A, B and C".
fn list(items: &[impl Borrow<str>], and: &str) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => [&most.join(", "), and, last.borrow()].concat(),
        _ => items.concat(),
    }
}

/// Neighbours whose names fit `rules_together` say its words once: "single and complete linkage,
/// and Ward’s method".
fn rule_list(names: &[String], words: &Words) -> String {
    let (and, together) = (and(words), escape(words.get("rules_together")));
    let (before, after) = together.split_once("{}").unwrap_or_default();
    let fits = |name: &str| name.starts_with(before) && name[before.len()..].ends_with(after);
    let mut groups = Vec::new();
    for group in names.chunk_by(|a, b| fits(a) && fits(b)) {
        if let [name] = group {
            groups.push(name.clone());
        } else {
            let own = group.iter().map(|name| &name[before.len()..name.len() - after.len()]);
            groups.push([before, &list(&Vec::from_iter(own), &and), after].concat());
        }
    }
    let comma = if groups.len() < names.len() { words.get("rules_comma") } else { "" };
    list(&groups, &(escape(comma) + &and))
}
