//! Canvas QTI 1.2. A pool is a question group, and a zip file is one whole quiz.
//!
//! An import overwrites whatever has the same id, so every id starts with the quiz's version.
//! Canvas scores numbers in decimal arithmetic, so the ends of a range count as right.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Write};
use std::ops::Range;

use serde::Serialize;
use tera::Context;
use zip::write::SimpleFileOptions;
use zip::{DateTime, System, ZipWriter};

use super::pools::{Entry, LARGEST_FILE, Pool, Pools};
use super::question::Question;
use super::response::{self, Response};
use super::shell::{self, points};
use crate::diagnostic::Diagnostic;
use crate::exact::{ratio, total};
use crate::page::Words;
use crate::question::Item;
use crate::render::Rendered;
use crate::render::spool::Slot;

/// The importer replaces a longer question with an apology.
const LONGEST_QUESTION: usize = 16_384;
/// With longer feedback, a question cannot be saved, and so neither edited nor regraded.
const LONGEST_FEEDBACK: usize = 5_120;
/// The importer gives an image a longer address.
const IMAGE_ADDRESS: usize = 200;
/// The quiz page makes a float of a typed number, and rounds it to this many places.
const MOST_PLACES: usize = 4;
/// A quiz is put together in memory, from at most about this much XML.
const LARGEST_QUIZ: usize = 20 * LARGEST_FILE;

/// What differs between the items of one question.
struct Part {
    pool: String,
    /// HTML that follows the question.
    more_text: String,
    context: Context,
}

#[derive(Serialize)]
struct Group {
    name: String,
    marks: String,
    /// Each variant's form, and its XML.
    items: Vec<(String, String)>,
}

/// A length that allows for Canvas's editor, which may put a line break after every tag.
fn stored_length(html: &str) -> usize {
    html.len() + html.matches('<').count() + IMAGE_ADDRESS * html.matches("<img ").count()
}

pub fn takes_feedback(solution: &Rendered) -> bool {
    stored_length(&solution.text) <= LONGEST_FEEDBACK
}

pub fn entries(
    question: &Question<'_>,
    words: &Words,
    item: &Item,
) -> Result<Vec<Entry>, Diagnostic> {
    let parts = parts(question, words, item)?;
    let marks = &question.marks * ratio(1, parts.len());
    let mut entries = Vec::new();
    for Part { pool, more_text, mut context } in parts {
        let text = [question.text.text.as_str(), &more_text].concat();
        let length = stored_length(&text);
        if length > LONGEST_QUESTION {
            let message = format!(
                "Canvas drops a question of more than {LONGEST_QUESTION} characters, and this one takes {length} with its data"
            );
            let hint = "give it fewer observations or features, or shorten the `intro` or `prompt`";
            return Err(item.place.error(message).hint(hint));
        }
        context.insert("marks", &points(&marks));
        context.insert("text", &text);
        context.insert("solution", &question.solution.text);
        let xml = shell::fill("canvas-item.xml", &context)
            .map_err(|cause| item.place.error(cause.to_string()))?;
        let pool = Pool { name: pool, marks: marks.clone() };
        entries.push(Entry {
            pool,
            form: question.form.to_owned(),
            xml,
            images: question.text.files.clone(),
        });
    }
    Ok(entries)
}

/// Canvas has no item with several ranges, so each number is a pool of its own.
fn parts(question: &Question<'_>, words: &Words, item: &Item) -> Result<Vec<Part>, Diagnostic> {
    let (mut more_text, mut context) = (String::new(), Context::new());
    match &question.response {
        Response::Numbers(word, heights) => {
            let mut parts = Vec::new();
            for (step, height) in (1..).zip(heights) {
                let name = words.get(word).replace("{}", &format!("{step}"));
                parts.push(Part {
                    pool: format!("{}, {name}", question.pool),
                    more_text: height.label.clone(),
                    context: numerical(&height.right, item)?,
                });
            }
            return Ok(parts);
        }
        Response::Number { right, .. } => context = numerical(right, item)?,
        Response::Groups(fields) => {
            let mut blanks = Vec::new();
            for (observation, field) in (2..).zip(fields) {
                let name = format!("group_of_{observation}");
                more_text += &field.with_box(&format!("[{name}]"));
                blanks.push((name, &field.right));
            }
            context.insert("type", "fill_in_multiple_blanks");
            context.insert("blanks", &blanks);
            context.insert("share", &points(&ratio(100, fields.len())));
        }
        Response::Choice(options) => {
            let is_single = response::count_right(options) == 1;
            context.insert("type", if is_single { "multiple_choice" } else { "multiple_answers" });
            context.insert("options", options);
        }
        Response::Essay => context.insert("type", "essay"),
    }
    Ok(vec![Part { pool: question.pool.clone(), more_text, context }])
}

/// Refuses an answer that the quiz page would change as it is typed.
fn numerical(right: &[response::Range], item: &Item) -> Result<Context, Diagnostic> {
    for response::Range { value, .. } in right {
        let (whole, fraction) = value.split_once('.').unwrap_or((value, ""));
        let places = fraction.trim_end_matches('0').len();
        if places > MOST_PLACES {
            let message = format!(
                "Canvas rounds a typed number to {MOST_PLACES} places, so nobody could enter the answer {value}"
            );
            let hint = format!("use `decimals: {MOST_PLACES}` or fewer, or add `choices`");
            return Err(item.place.error(message).hint(hint));
        }
        if whole.trim_start_matches('-').len() + places > f64::DIGITS as usize {
            let message = format!(
                "Canvas keeps {} digits of a typed number, so nobody could enter the answer {value}",
                f64::DIGITS
            );
            let hint = "give the data in larger units, or add `choices`";
            return Err(item.place.error(message).hint(hint));
        }
    }
    let mut context = Context::new();
    context.insert("type", "numerical");
    context.insert("right", right);
    Ok(context)
}

/// One quiz cannot be spread over several files. So where one file would be too large, the variants
/// are shared evenly among several whole quizzes. Nothing comes back if one variant is too large.
pub fn files(pools: &mut Pools, words: &Words) -> io::Result<Option<Vec<Slot>>> {
    let variants = pools.variants.len();
    let entries = pools.variants.iter().flat_map(|variant| &variant.entries);
    let mut count = entries.map(|entry| entry.length).sum::<usize>().div_ceil(LARGEST_QUIZ);
    let mut files = Vec::new();
    while files.len() < count.min(variants) {
        count = count.min(variants);
        let share = files.len() * variants / count..(files.len() + 1) * variants / count;
        let zip = quiz(pools, words, share)?;
        if zip.len() <= LARGEST_FILE {
            files.push(pools.spool.put(zip)?);
        } else if count == variants {
            return Ok(None);
        } else {
            count = (count * zip.len()).div_ceil(LARGEST_FILE);
            files.clear();
        }
    }
    Ok(Some(files))
}

/// The zip file of a quiz on some of the variants.
fn quiz(pools: &mut Pools, words: &Words, share: Range<usize>) -> io::Result<Vec<u8>> {
    let version = pools.version(&format!("{} to {}", share.start, share.end));
    let variants = &pools.variants[share];
    let mut groups = Vec::new();
    for (at, Pool { name, marks }) in pools.pools.iter().enumerate() {
        let mut items = Vec::new();
        for variant in variants {
            items.push((variant.form.clone(), pools.spool.text(variant.entries[at])?));
        }
        groups.push(Group { name: name.clone(), marks: points(marks), items });
    }
    let images: BTreeMap<_, _> = variants.iter().flat_map(|variant| &variant.images).collect();
    let id = format!("showwork{version}");
    let version = words.get("lms_version").replace("{}", &version);
    let mut context = Context::new();
    context.insert("id", &id);
    context.insert("title", &format!("{} ({version})", pools.title));
    context.insert("marks", &points(&total(pools.pools.iter().map(|pool| pool.marks.clone()))));
    context.insert("groups", &groups);
    context.insert("images", &images.keys().collect::<Vec<_>>());

    let options =
        SimpleFileOptions::default().last_modified_time(DateTime::default()).system(System::Unix);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, shell) in [
        ("imsmanifest.xml".to_owned(), "canvas-manifest.xml"),
        (format!("{id}/assessment_meta.xml"), "canvas-settings.xml"),
        (format!("{id}/{id}.xml"), "canvas-quiz.xml"),
    ] {
        zip.start_file(name, options)?;
        zip.write_all(shell::fill(shell, &context)?.as_bytes())?;
    }
    for (name, &image) in images {
        zip.start_file(format!("images/{name}"), options)?;
        pools.spool.copy(image, &mut zip)?;
    }
    Ok(zip.finish()?.into_inner())
}
