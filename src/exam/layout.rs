//! Where each file of an exam goes.
//!
//! A variant's own files start with its *stem*. Each batch has *shared* files, which hold all its
//! variants: `papers.tex` for the first, `papers-batch2.tex` for the second, and so on.

use percent_encoding::percent_encode_byte;

use crate::diagnostic::Diagnostics;
use crate::exercise::Document;
use crate::read::table::Student;
use crate::render::Lms;

pub const STUDENT: &str = "student";
pub const INSTRUCTOR: &str = "instructor";
pub const SAVED: &str = "instructor/variants";
pub const ANSWERS: &str = "instructor/answers.csv";
pub const SEED: &str = "instructor/seed.txt";
/// A file's name has at most 255 bytes, and a figure's name adds to the stem.
const LONGEST_STEM: usize = 180;

/// A format that an exam can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ExamFormat {
    /// All the papers in one file, all the keys in another, and a mark sheet.
    Latex,
    /// Those three files typeset, which only the command line can do.
    Pdf,
    /// A file for each paper and each key.
    Html,
    /// A file for each paper and each key, with figures beside it.
    Markdown,
    /// A question bank in Moodle XML.
    Moodle,
    /// A quiz in QTI.
    Canvas,
    /// A Word file for each paper and each key, which only the command line can pack.
    Docx,
}

/// The students' side of an exam, or the instructor's.
pub struct Side {
    pub document: Document,
    pub folder: &'static str,
    /// Follows a variant's stem.
    pub suffix: &'static str,
}

pub const SIDES: [Side; 2] = [
    Side { document: Document::Exam, folder: STUDENT, suffix: "" },
    Side { document: Document::Key, folder: INSTRUCTOR, suffix: ".key" },
];

impl Side {
    pub fn path(&self, name: &str) -> String {
        [self.folder, "/", name].concat()
    }
}

/// Each print file's side and stem: the papers, the keys and the mark sheet.
pub const PRINTS: [(&Side, &str); 3] =
    [(&SIDES[0], "papers"), (&SIDES[1], "keys"), (&SIDES[1], "marksheet")];

pub struct PackageFile {
    pub format: ExamFormat,
    pub lms: Lms,
    pub stem: &'static str,
    pub ending: &'static str,
}

pub const PACKAGES: [PackageFile; 2] = [
    PackageFile { format: ExamFormat::Moodle, lms: Lms::Moodle, stem: "moodle", ending: "xml" },
    PackageFile { format: ExamFormat::Canvas, lms: Lms::Canvas, stem: "canvas", ending: "zip" },
];

/// Batches are counted from 1.
pub fn shared_stem(stem: &str, batch: usize) -> String {
    if batch == 1 { stem.to_owned() } else { format!("{stem}-batch{batch}") }
}

pub fn saved(stem: &str) -> String {
    format!("{SAVED}/{stem}.yaml")
}

/// A form ID as the start of a file's name. Whatever could make it a path, a hidden file, an option
/// or a device on Windows is written as `%` and its code.
pub fn stem(form: &str) -> String {
    let word = form.split('.').next().unwrap_or_default().to_ascii_lowercase();
    let is_device = matches!(
        word.as_bytes(),
        b"con"
            | b"prn"
            | b"aux"
            | b"nul"
            | [b'c', b'o', b'm', b'0'..=b'9']
            | [b'l', b'p', b't', b'0'..=b'9']
    );
    let mut stem = String::with_capacity(form.len());
    for (at, character) in form.char_indices() {
        let is_plain = character.is_alphanumeric() || (at > 0 && "-_.@+".contains(character));
        if is_plain && !(at == 0 && is_device) {
            stem.push(character);
        } else {
            stem.extend(character.to_string().bytes().map(percent_encode_byte));
        }
    }
    stem
}

pub fn check_length(student: &Student) -> Result<(), Diagnostics> {
    if stem(&student.id).len() <= LONGEST_STEM {
        return Ok(());
    }
    Err(student.place.error("this id is too long to name a file").hint("use a shorter one").into())
}
