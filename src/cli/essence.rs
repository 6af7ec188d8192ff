//! Whether two variants are the same one.
//!
//! A variant's *essence* is what its paper and key are made from. Two variants are compared by that,
//! never by their files, since another release may write a file differently.

use crate::exercise::{Exercise, FrontMatter};
use crate::page::{Image, digest};
use crate::question::Issued;
use crate::variant::saved_text;

/// A variant without its student's name, its options, and all that only a course's pages use.
fn essence(variant: &Exercise) -> Exercise {
    let mut questions = variant.questions.clone();
    for question in &mut questions {
        question.item.issued = Issued::Unknown;
    }
    Exercise {
        questions,
        front: FrontMatter { summary: None, goals: Vec::new(), ..variant.front.clone() },
        examples: Vec::new(),
        documents: Vec::new(),
        sections: Vec::new(),
        notes: Vec::new(),
        student: None,
        ..variant.clone()
    }
}

/// The first line in which the essences of two variants differ, as each has it. One may be empty.
pub fn first_change(old: &Exercise, new: &Exercise) -> Option<[String; 2]> {
    let [old, new] = [old, new].map(|variant| saved_text(&essence(variant)));
    let (mut old, mut new) = (old.lines(), new.lines());
    loop {
        match [old.next(), new.next()] {
            [None, None] => return None,
            [old, new] if old == new => {}
            lines => return Some(lines.map(|line| readable(line.unwrap_or_default().trim()))),
        }
    }
}

/// A line without the contents of its pictures, which a digest stands for.
fn readable(line: &str) -> String {
    match Image::strip(line) {
        words if words == line => words,
        words => format!("{words}  # pictures {}", digest(line.as_bytes())),
    }
}

pub fn has_same_data(first: &Exercise, second: &Exercise) -> bool {
    let frame = Exercise { questions: Vec::new(), ..essence(first) };
    let other = Exercise { observations: second.observations.clone(), ..frame.clone() };
    saved_text(&frame) == saved_text(&other)
}
