//! The bound on a file's total work.
//!
//! Each size has its own limit, but they multiply: observations by rules by examples by the length of
//! labels. So the memory that a page will take is estimated before anything is solved. The bytes are
//! kept apart by their cause, so that a refusal can name the largest.

use std::ops::AddAssign;

use super::bulk::Bulk;
use crate::data::Data;
use crate::diagnostic::Diagnostic;
use crate::read::limits::{MAX_EXAM_WORK, MAX_WORK};

/// What is made of an exercise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    Tutorial,
    /// An exam paper, which prints the data in full.
    Paper,
    /// A key, which also lists every merge that carries marks.
    Key,
    /// JSON, which abridges no answer.
    Trace,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Working,
    Answers,
    Data,
    Labels,
    Prose,
    Ties,
    PrintedData,
    MarkedMerges,
    Trace,
}

impl Cause {
    const ALL: [Self; 9] = [
        Self::Working,
        Self::Answers,
        Self::Data,
        Self::Labels,
        Self::Prose,
        Self::Ties,
        Self::PrintedData,
        Self::MarkedMerges,
        Self::Trace,
    ];

    fn applies_to(self, output: Output) -> bool {
        match self {
            Self::PrintedData => matches!(output, Output::Paper | Output::Key),
            Self::MarkedMerges => output == Output::Key,
            Self::Trace => output == Output::Trace,
            _ => true,
        }
    }

    /// What takes the memory, and how to need less of it.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Working => {
                ("the working at `detail: full`", "use `detail: brief` or fewer `rules`")
            }
            Self::Answers => {
                ("the examples, questions and cuts under each rule", "use fewer `rules`")
            }
            Self::Data => ("the data and their trees", "use fewer `rules` or smaller data"),
            Self::Labels => ("long labels, which a page repeats", "shorten the labels"),
            Self::Prose => ("the prose", "shorten it"),
            Self::Ties => {
                ("the other answers that ties allow", "change some values so that fewer pairs tie")
            }
            Self::PrintedData => ("the data, which a paper prints in full", "use smaller data"),
            Self::MarkedMerges => (
                "the merges, which a key lists in full",
                "ask for single values, as `next_merge` does",
            ),
            Self::Trace => ("the answers, which JSON lists in full", "use fewer `rules`"),
        }
    }
}

/// The memory that one exercise, or a handout of several, is expected to take.
#[derive(Clone, Debug, Default)]
pub struct Memory([u64; Cause::ALL.len()]);

impl AddAssign<&Self> for Memory {
    fn add_assign(&mut self, other: &Self) {
        for cause in Cause::ALL {
            self.add(cause, other.of_cause(cause));
        }
    }
}

impl Memory {
    pub fn add(&mut self, cause: Cause, bytes: u64) {
        self.0[cause as usize] += bytes;
    }

    /// Ties show only once an item is solved. It has so many `others` beside its first answers.
    pub fn add_ties(&mut self, data: &Data, others: usize) {
        if others > 0 {
            let bulk = Bulk::of_data(data);
            self.add(Cause::Ties, others as u64 * (200 * bulk.size + bulk.labels(bulk.size)));
        }
    }

    fn of_cause(&self, cause: Cause) -> u64 {
        self.0[cause as usize]
    }

    fn causes(output: Output) -> impl Iterator<Item = Cause> {
        Cause::ALL.into_iter().filter(move |cause| cause.applies_to(output))
    }

    fn bytes(&self, output: Output) -> u64 {
        Self::causes(output).map(|cause| self.of_cause(cause)).sum()
    }

    fn largest_cause(&self, output: Output) -> Cause {
        Self::causes(output).max_by_key(|&cause| self.of_cause(cause)).unwrap_or(Cause::Data)
    }

    /// How many such pages may be in memory together, if each keeps `more` bytes beside it.
    pub fn at_once(&self, output: Output, more: u64) -> usize {
        (MAX_WORK / (self.bytes(output) + more).max(1)).max(1) as usize
    }

    /// `subject` names the file or the page.
    pub fn check(&self, output: Output, subject: &str) -> Result<(), Diagnostic> {
        let bytes = self.bytes(output);
        if bytes <= MAX_WORK {
            return Ok(());
        }
        let (cause, remedy) = self.largest_cause(output).words();
        let message = format!(
            "{subject} would take about {} GB of memory, past the limit of {} GB, mostly for {cause}",
            gigabytes(bytes),
            gigabytes(MAX_WORK)
        );
        Err(Diagnostic::error(message)
            .hint(format!("{remedy}, or split the work among several pages")))
    }

    /// The variants of an exam are made a few at a time, but their work adds up.
    pub fn check_exam(&self, variants: usize) -> Result<(), Diagnostic> {
        self.check(Output::Key, "the key of one variant")?;
        // `answers.csv` is as unabridged as JSON, and stays in memory to the end, so it counts more.
        let each = self.bytes(Output::Key) + 5 * self.of_cause(Cause::Trace);
        let most = MAX_EXAM_WORK / each.max(1);
        if variants as u64 <= most {
            return Ok(());
        }
        let (cause, remedy) = self.largest_cause(Output::Key).words();
        let message = format!(
            "an exam this large has a limit of {most} variants, and here are {variants}; most of its work is for {cause}"
        );
        Err(Diagnostic::error(message)
            .hint(format!("{remedy}, or share the class among several folders")))
    }
}

/// Rounded up, so that an amount past the limit never prints as the limit.
fn gigabytes(bytes: u64) -> f64 {
    bytes.div_ceil(100_000_000) as f64 / 10.0
}
