//! Reads single values from one file, and collects the problems of all.

use std::borrow::Cow;
use std::cell::{self, RefCell};
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::file::ReadData;
use super::limits::{MAX_CELLS, MAX_PROBLEMS, MAX_TEXT};
use super::names::{self, quoted};
use super::notation::Notation;
use super::place::{NO_FILE, Place, SourceFile};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::exact::{
    MAX_DIGITS, MAX_EXPONENT, MAX_PLACES, NumberError, Rational, Real, parse_rational, parse_real,
};

/// A piece of text and the byte at which it starts in its file.
#[derive(Clone, Copy, Debug)]
pub struct Cell<'a> {
    pub text: &'a str,
    pub at: usize,
}

impl<'a> Cell<'a> {
    /// The cell for a slice of this one's text, trimmed.
    pub fn part(self, part: &'a str) -> Self {
        let text = part.trim();
        Self { text, at: self.at + (text.as_ptr().addr() - self.text.as_ptr().addr()) }
    }

    /// Whether it is empty, or the dash that books print for an empty cell.
    pub fn is_blank(self) -> bool {
        matches!(self.text, "" | "-" | "–" | "—" | "--")
    }

    /// Whether it is one of the ways in which programs write a missing value.
    pub fn is_missing(self) -> bool {
        const MISSING: [&str; 10] =
            ["NA", "N/A", "#N/A", "<NA>", "NaN", "null", "None", "?", ".", "~"];
        if self.text.starts_with(|first: char| first.is_ascii_digit()) {
            return false;
        }
        self.is_blank() || MISSING.iter().any(|word| word.eq_ignore_ascii_case(self.text))
    }
}

/// What has been found while loading one input.
#[derive(Default)]
pub struct Findings {
    problems: RefCell<Vec<Diagnostic>>,
    /// What the user should know although nothing is wrong.
    remarks: RefCell<Vec<String>>,
    /// Why each picture that stays a link could not be shown.
    pub unshown: RefCell<Vec<Diagnostic>>,
    /// The cells of the tables read so far.
    cells: cell::Cell<usize>,
    picture_bytes: cell::Cell<usize>,
}

impl Findings {
    pub fn add(&self, problem: Diagnostic) {
        if !self.is_full() && !self.problems.borrow().contains(&problem) {
            self.problems.borrow_mut().push(problem);
        }
    }

    /// The value, or else `None` once the problem is added.
    pub fn keep<T>(&self, outcome: Result<T, Diagnostic>) -> Option<T> {
        outcome.map_err(|problem| self.add(problem)).ok()
    }

    pub fn remark(&self, line: String) {
        if !self.remarks.borrow().contains(&line) {
            self.remarks.borrow_mut().push(line);
        }
    }

    /// Counts a picture, and returns the bytes of all so far.
    pub fn add_picture(&self, bytes: usize) -> usize {
        self.picture_bytes.update(|total| total + bytes);
        self.picture_bytes.get()
    }

    pub fn take_remarks(&self) -> Vec<String> {
        self.remarks.take()
    }

    /// Adds a problem that explains others, and so is shown however many there are.
    pub fn explain(&self, problem: Diagnostic) {
        self.problems.borrow_mut().insert(0, problem);
    }

    pub fn count(&self) -> usize {
        self.problems.borrow().len()
    }

    pub fn is_full(&self) -> bool {
        self.problems.borrow().len() > MAX_PROBLEMS
    }

    /// The value if nothing was wrong, and otherwise the problems in the order of their lines.
    pub fn finish<T>(self, value: Option<T>) -> Result<T, Diagnostics> {
        let mut problems = self.problems.into_inner();
        let more = problems.len() > MAX_PROBLEMS;
        problems.truncate(MAX_PROBLEMS);
        problems.sort_by_cached_key(|problem| {
            problem.location.as_ref().map(|at| (at.file.clone(), at.line, at.column))
        });
        if more {
            let message = format!("only the first {MAX_PROBLEMS} problems are shown");
            problems.push(Diagnostic::error(message).hint("fix these and run again"));
        }
        Diagnostics::check(problems)?;
        value.ok_or_else(|| Diagnostic::error("the file cannot be read").into())
    }
}

/// Whatever returns `None` has reported why.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub file: &'a Arc<SourceFile>,
    pub findings: &'a Findings,
    pub notation: Notation,
    /// Absent in a file that has no prose.
    pub pictures: Option<ReadData<'a>>,
}

impl<'a> Reader<'a> {
    pub fn new(file: &'a Arc<SourceFile>, findings: &'a Findings) -> Self {
        Self { file, findings, notation: Notation::Typed, pictures: None }
    }

    /// For the values of flags, whose problems have no place.
    pub fn of_flags(findings: &'a Findings) -> Self {
        Self::new(&NO_FILE, findings)
    }

    pub fn place(&self, at: usize) -> Place {
        Place::new(self.file, at)
    }

    pub fn report(&self, at: usize, message: impl Into<String>, hint: impl Into<String>) {
        if !self.findings.is_full() {
            self.findings.add(self.place(at).error(message).hint(hint));
        }
    }

    pub fn fail<T>(
        &self,
        at: usize,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) -> Option<T> {
        self.report(at, message, hint);
        None
    }

    /// Collects every value, going on after a failure so that one run reports them all.
    pub fn all<T>(&self, values: impl IntoIterator<Item = Option<T>>) -> Option<Vec<T>> {
        let values = values.into_iter();
        let mut good = Vec::with_capacity(values.size_hint().0);
        let mut failed = false;
        for value in values {
            match value {
                Some(value) => good.push(value),
                None if self.findings.is_full() => return None,
                None => failed = true,
            }
        }
        (!failed).then_some(good)
    }

    /// Counts cells against the limit for the whole exercise.
    pub fn spend_cells(&self, at: usize, cells: usize) -> Option<()> {
        self.findings.cells.update(|spent| spent + cells);
        if self.findings.cells.get() > MAX_CELLS {
            let message = format!("the data are too large: the limit is {MAX_CELLS} cells in all");
            return self.fail(at, message, "use fewer rows or columns");
        }
        Some(())
    }

    /// Text for one line of a page. Line breaks, as in a spreadsheet's heading, become spaces.
    pub fn plain_text(&self, cell: Cell<'_>) -> Option<String> {
        self.printable(cell, MAX_TEXT)?;
        let text = cell.text.trim();
        if !text.contains(['\n', '\r', '\t']) {
            return Some(text.to_owned());
        }
        if self.is_double_quoted(cell)
            && self.source_from(cell.at).split('"').next()?.contains('\\')
        {
            return self.lost_backslash(cell.at);
        }
        Some(text.split_whitespace().collect::<Vec<_>>().join(" "))
    }

    /// Refuses `Quiz #3` and `the # of groups`, of which YAML takes the end for a comment.
    fn check_not_cut_short(&self, cell: Cell<'_>) -> Option<()> {
        let mut words = cell.text.split_whitespace();
        let source = self.source_from(cell.at);
        let after = words.try_fold(source, |rest, word| rest.trim_start().strip_prefix(word));
        let comment = after.and_then(|after| after.strip_prefix(" #")).unwrap_or_default();
        if comment.starts_with(|next: char| next.is_ascii_digit()) || comment.starts_with(" of ") {
            let message =
                "YAML takes this `#` for the start of a comment, which would cut the text short";
            let hint =
                "put the whole text in single quotes; if it is a comment, put two spaces before it";
            return self.fail(cell.at + source.len() - comment.len() - 1, message, hint);
        }
        Some(())
    }

    /// Refuses overlong text, and control characters other than tabs and line ends.
    pub fn printable(&self, cell: Cell<'_>, limit: usize) -> Option<()> {
        if cell.text.len() > limit && cell.text.chars().count() > limit {
            let message = format!("this text is longer than the limit of {limit} characters");
            return self.fail(cell.at, message, "shorten it, or look for a quote left open");
        }
        self.check_not_cut_short(cell)?;
        let is_control = |c: char| {
            c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}')
        };
        let hidden = cell.text.char_indices().find(|&(at, c)| {
            is_control(c) && !matches!(c, '\n' | '\t') && !cell.text[at..].starts_with("\r\n")
        });
        match hidden {
            None => Some(()),
            Some((_, c))
                if self.source_from(cell.at).chars().take(limit).any(|typed| typed == c)
                    && c != '\r' =>
            {
                let message = format!("this text holds the control character U+{:04X}", c as u32);
                self.fail(cell.at, message, "delete it")
            }
            Some(_) => self.lost_backslash(cell.at),
        }
    }

    /// The file from a byte on.
    pub fn source_from(&self, at: usize) -> &'a str {
        self.file.text.get(at..).unwrap_or_default()
    }

    pub fn is_double_quoted(&self, cell: Cell<'_>) -> bool {
        self.source_from(cell.at.saturating_sub(1)).starts_with('"')
    }

    pub fn lost_backslash<T>(&self, at: usize) -> Option<T> {
        let message = "between double quotes, a backslash and a letter make a control character";
        self.fail(at, message, "use single quotes, as in '$\\frac{1}{2}$', or a block after `|`")
    }

    /// `what` names the value in a message, and is only called for one.
    pub fn rational(&self, cell: Cell<'_>, what: impl Fn() -> String) -> Option<Rational> {
        parse_rational(&self.numeral(cell)).map_err(|why| self.bad_number(cell, &what(), why)).ok()
    }

    /// A rational or a square root.
    pub fn real(&self, cell: Cell<'_>, what: impl Fn() -> String) -> Option<Real> {
        parse_real(&self.numeral(cell)).map_err(|why| self.bad_number(cell, &what(), why)).ok()
    }

    /// The cell's text with a point as its decimal mark.
    pub fn numeral<'c>(&self, cell: Cell<'c>) -> Cow<'c, str> {
        self.notation.plain(cell.text)
    }

    fn bad_number(&self, cell: Cell<'_>, what: &str, why: NumberError) {
        let typed = quoted(cell.text);
        let (fault, hint) = match why {
            NumberError::TooManyDigits => {
                (format!("has more digits than the limit of {MAX_DIGITS}"), "round it")
            }
            NumberError::ExponentTooLarge => (
                format!("is {typed}, whose exponent is past the limit of ±{MAX_EXPONENT}"),
                "rescale the data, for instance by a change of units",
            ),
            NumberError::TooFine => (
                format!("is {typed}, which is finer than the limit of {MAX_PLACES} decimal places"),
                "round it, or rescale the data",
            ),
            NumberError::ZeroDenominator => {
                (format!("is {typed}, which divides by zero"), "correct the denominator")
            }
            NumberError::NegativeRoot => {
                (format!("is {typed}, the root of a negative number"), "correct its sign")
            }
            NumberError::NotANumber if cell.is_missing() => (
                "is missing, and a number is needed".to_owned(),
                "fill in the value, or remove the observation",
            ),
            NumberError::NotANumber => {
                (format!("is {typed}, which is not a number"), how_to_write_number(cell.text))
            }
        };
        self.report(cell.at, format!("{what} {fault}"), hint);
    }

    /// A whole number in a range whose top is a limit of this program.
    pub fn count(&self, cell: Cell<'_>, key: &str, range: RangeInclusive<usize>) -> Option<usize> {
        let too_few = format!("the least is {}", range.start());
        let too_many = format!("the limit is {}", range.end());
        self.count_because(cell, key, range, [&too_few, &too_many])
    }

    /// A whole number in a range, with the causes for refusing one below it and one above it.
    pub fn count_because(
        &self,
        cell: Cell<'_>,
        key: &str,
        range: RangeInclusive<usize>,
        [too_few, too_many]: [&str; 2],
    ) -> Option<usize> {
        let (least, most) = range.into_inner();
        let cause = match parse_rational(cell.text).ok().filter(Rational::is_int) {
            None => "it is not a whole number",
            Some(whole) if whole < least.into() => too_few,
            Some(whole) if whole > most.into() => too_many,
            Some(whole) => return usize::try_from(whole.numerator()).ok(),
        };
        let hint = match least == most {
            true => format!("give {least}"),
            false => format!("give a whole number from {least} to {most}"),
        };
        self.fail(cell.at, format!("`{key}` cannot be {}: {cause}", quoted(cell.text)), hint)
    }

    /// One of some options, each with its own name first and then its other names.
    pub fn choice<T: Copy>(
        &self,
        cell: Cell<'_>,
        what: &str,
        options: &[(&[&'static str], T)],
    ) -> Option<T> {
        let known = options.iter().map(|&(names, value)| (names, value));
        names::find(cell.text, known.clone()).or_else(|| {
            let hint = names::suggest(cell.text, known.map(|(names, _)| names));
            self.fail(cell.at, format!("unknown {what} {}", quoted(cell.text)), hint)
        })
    }
}

fn how_to_write_number(text: &str) -> &'static str {
    if parse_real(text).is_ok() {
        "a square root cannot stand here; write a decimal or a fraction"
    } else if text.starts_with('(') && text.ends_with(')') || text.ends_with('-') {
        "write a negative number with a minus sign in front, as in -12.5"
    } else if text.contains(',') {
        "write a decimal with a point and no thousands separator, as in 1234.5"
    } else if text.starts_with(|c: char| c.is_ascii_digit() || "$€£".contains(c)) {
        "write the number alone, with no unit, sign of currency or space, as in 1234.5"
    } else {
        "write a number such as 3, -0.25, 1e-3 or 1/3"
    }
}
