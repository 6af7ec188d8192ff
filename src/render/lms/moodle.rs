//! Moodle XML. A pool is a category of the question bank, from which a quiz takes a random question.
//!
//! An import adds to any category of the same name, so a package's categories stand under its
//! version. Its files share them. Moodle widens a tolerance by 10⁻¹⁴ of the answer, so the ends of
//! a range count as right.

use std::io;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;
use tera::Context;

use super::pools::{Entry, LARGEST_FILE, Pool, Pools};
use super::question::Question;
use super::response::{Field, Response, count_right};
use super::shell::{self, points};
use crate::diagnostic::Diagnostic;
use crate::exact::{Rational, Rounded, ratio};
use crate::page::Words;
use crate::read::place::Place;
use crate::render::Rendered;
use crate::render::spool::Slot;

/// Room for the XML that opens a file, or a category under the longest title.
const HEADING: usize = 2_000;

#[derive(Serialize)]
struct Category {
    path: String,
    questions: Vec<String>,
}

/// The solution leaves room in a file for its question, and for itself again as an essay's note.
pub fn takes_feedback(solution: &Rendered) -> bool {
    let images: usize = solution.files.iter().map(|(_, image)| image.len()).sum();
    solution.text.len() + images <= LARGEST_FILE / 4
}

pub fn entry(question: Question<'_>, words: &Words, place: &Place) -> Result<Entry, Diagnostic> {
    let Question { pool, form, marks, mut text, solution, response } = question;
    let mut context = Context::new();
    match &response {
        Response::Number { right, mistakes } => {
            context.insert("type", "numerical");
            context.insert("right", right);
            context.insert("mistakes", mistakes);
        }
        Response::Numbers(_, fields) | Response::Groups(fields) => {
            context.insert("type", "cloze");
            let weight = weight(&marks, fields.len());
            text.text.extend(fields.iter().map(|field| field.with_box(&gap(field, &weight))));
        }
        Response::Choice(options) => {
            context.insert("type", "multichoice");
            context.insert("options", options);
            // Moodle takes only the fractions on its own list, which has them to five places.
            let right = count_right(options);
            context.insert("several", &(right > 1));
            context.insert("share", &Rounded::of(&ratio(100, right), 5).natural());
        }
        Response::Essay => context.insert("type", "essay"),
    }
    context.insert("name", &format!("{pool}: {form}"));
    context.insert("marks", &points(&marks));
    context.insert("text", &text.text);
    context.insert("text_images", &encoded(&text));
    context.insert("solution", &solution.text);
    context.insert("solution_images", &encoded(&solution));
    let xml = shell::fill("moodle-question.xml", &context)
        .map_err(|cause| place.error(cause.to_string()))?;
    if xml.len() + 2 * HEADING > LARGEST_FILE {
        let message =
            "this question alone is larger than 2 MB, which is Moodle's usual limit on an upload";
        return Err(place
            .error(message)
            .hint("give it smaller pictures, or fewer observations or features"));
    }
    // A random question does not take its mark from the bank, so the teacher must be told it.
    let worth = words.get(if marks.is_one() { "lms_mark" } else { "lms_marks" });
    let name = format!("{pool} ({})", worth.replace("{}", &points(&marks)));
    Ok(Entry { pool: Pool { name, marks }, form: form.to_owned(), xml, images: Vec::new() })
}

/// A cloze's own mark is the sum of its gaps' weights, which must be whole numbers.
fn weight(marks: &Rational, gaps: usize) -> String {
    let share = marks * ratio(1, gaps);
    if share.is_int() && !share.is_zero() { points(&share) } else { "1".to_owned() }
}

fn gap(field: &Field, weight: &str) -> String {
    let right: Vec<String> =
        field.right.iter().map(|range| format!("={}:{}", range.value, range.tolerance)).collect();
    format!("{{{weight}:NUMERICAL:{}}}", right.join("~"))
}

fn encoded(html: &Rendered) -> Vec<(&str, String)> {
    html.files.iter().map(|(name, image)| (name.as_str(), BASE64_STANDARD.encode(image))).collect()
}

/// Fills the files a variant at a time, so that the first alone already gives a whole quiz.
pub fn files(pools: &mut Pools, words: &Words) -> io::Result<Vec<Slot>> {
    let mut plans: Vec<Vec<Vec<Slot>>> = Vec::new();
    let mut room = 0;
    for variant in &pools.variants {
        for (pool, &entry) in variant.entries.iter().enumerate() {
            if entry.length + HEADING > room {
                plans.push(vec![Vec::new(); pools.pools.len()]);
                room = LARGEST_FILE - HEADING;
            }
            let last = plans.len() - 1;
            let entries = &mut plans[last][pool];
            room -= entry.length + if entries.is_empty() { HEADING } else { 0 };
            entries.push(entry);
        }
    }
    let version = words.get("lms_version").replace("{}", &pools.version(""));
    plans.iter().map(|plan| file(pools, &version, plan)).collect()
}

/// `plan` holds the file's entries for each pool.
fn file(pools: &mut Pools, version: &str, plan: &[Vec<Slot>]) -> io::Result<Slot> {
    let mut categories = Vec::new();
    for (pool, entries) in pools.pools.iter().zip(plan) {
        if entries.is_empty() {
            continue;
        }
        // A slash would start a subcategory, unless it is doubled.
        let names = [&pools.title, version, &pool.name];
        let path = names.map(|name| name.trim_matches('/').replace('/', "//")).join("/");
        let questions = entries.iter().map(|&entry| pools.spool.text(entry));
        categories.push(Category { path, questions: questions.collect::<io::Result<_>>()? });
    }
    let mut context = Context::new();
    context.insert("categories", &categories);
    pools.spool.put(shell::fill("moodle-quiz.xml", &context)?)
}
