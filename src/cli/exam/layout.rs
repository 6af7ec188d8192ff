//! Where each file of an exam goes.
//!
//! A variant's own files start with its *stem*. Each batch has *shared* files, which hold all its
//! variants: `papers.tex` for the first, `papers-batch2.tex` for the second, and so on.

use clap::ValueEnum;
use percent_encoding::percent_encode_byte;

use crate::cli::Outcome;
use crate::cli::output::SHARED;
use crate::cli::output::owner::{INSTRUCTOR, SAVED, STUDENT};
use crate::render::Lms;
use crate::spec::limits::MAX_VARIANTS;
use crate::spec::{Document, Student};

pub const ANSWERS: &str = "instructor/answers.csv";
pub const SEED: &str = "instructor/seed.txt";
/// A file's name has at most 255 bytes, and a figure's name adds to the stem.
const LONGEST_STEM: usize = 180;

/// A format that an exam can be written in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum Kind {
    #[value(alias = "latex")]
    Tex,
    Pdf,
    Html,
    #[value(alias = "markdown")]
    Md,
    Moodle,
    #[value(alias = "qti")]
    Canvas,
}

/// The students' side of an exam, or the instructor's.
pub struct Side {
    pub document: Document,
    pub folder: &'static str,
    /// Follows a variant's stem.
    pub suffix: &'static str,
    /// The stem of the print file.
    pub all: &'static str,
}

pub const SIDES: [Side; 2] = [
    Side { document: Document::Exam, folder: STUDENT, suffix: "", all: "papers" },
    Side { document: Document::Key, folder: INSTRUCTOR, suffix: ".key", all: "keys" },
];

impl Side {
    pub fn path(&self, name: &str) -> String {
        [self.folder, "/", name].concat()
    }
}

pub struct PackageFile {
    pub kind: Kind,
    pub lms: Lms,
    pub stem: &'static str,
    pub ending: &'static str,
    /// What to do with a package that comes in several files.
    pub advice: &'static str,
}

pub const PACKAGES: [PackageFile; 2] = [
    PackageFile {
        kind: Kind::Moodle,
        lms: Lms::Moodle,
        stem: "moodle",
        ending: "xml",
        advice: "import them all",
    },
    PackageFile {
        kind: Kind::Canvas,
        lms: Lms::Canvas,
        stem: "canvas",
        ending: "zip",
        advice: "each is a whole quiz, so import only one",
    },
];

/// The page of the manifest that lists a batch's shared files. No variant's stem starts with a dot.
pub fn shared_page(batch: usize) -> String {
    shared_stem(SHARED, batch)
}

/// Batches are counted from 1.
pub fn shared_stem(stem: &str, batch: usize) -> String {
    if batch == 1 { stem.to_owned() } else { format!("{stem}-batch{batch}") }
}

/// The batch that would have a shared file with this stem, or with it and a part's number.
pub fn batch_of(stem: &str) -> Option<usize> {
    let mut stems = SIDES.iter().map(|side| side.all).chain(PACKAGES.iter().map(|file| file.stem));
    let rest = stems.find_map(|own| stem.strip_prefix(own))?;
    let is_numbers = |text: &str| text.bytes().all(|byte| byte == b'-' || byte.is_ascii_digit());
    match rest.strip_prefix("-batch") {
        Some(numbers) if is_numbers(numbers) => numbers
            .split('-')
            .next()?
            .parse()
            .ok()
            .filter(|batch| (2..=MAX_VARIANTS).contains(batch)),
        _ => (rest.is_empty() || rest.starts_with('-') && is_numbers(rest)).then_some(1),
    }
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

pub fn check_length(student: &Student) -> Outcome {
    if stem(&student.id).len() <= LONGEST_STEM {
        return Ok(());
    }
    Err(student.place.error("this id is too long to name a file").hint("use a shorter one").into())
}

/// The format that a file belongs to, unless every run writes it.
pub fn kind_of(name: &str) -> Option<Kind> {
    match name.rsplit_once('.')?.1 {
        "svg" => Some(Kind::Md),
        "xml" => Some(Kind::Moodle),
        "zip" => Some(Kind::Canvas),
        extension => Kind::from_str(extension, false).ok(),
    }
}
