//! Goes through an exercise as solving and explaining will, and adds up what each part takes.
//! As there, equal data are held once, and a rule is run once on them however many items ask.

use super::bulk::{Bulk, CELL, ROW, pairs};
use super::tally::{Cause, Work};
use crate::cluster::{Data, Recorder, Rule, WardScale};
use crate::exact::{ratio, terminating_places};
use crate::spec::ask::Ask;
use crate::spec::exercise::{Detail, Exercise, Observations, Prose, Settings};
use crate::spec::item::Item;

/// The template's own sentences: for a page, and for each answer.
const PAGE: u64 = 400_000;
const ANSWER: u64 = 25_000;
/// A byte of an author's prose, which may be all formulas.
const PROSE: u64 = 50;
/// For each observation of a run.
const STEP: u64 = 400;
/// A page abridges a table of merges to this many rows, and names at most this many members.
const MOST_ROWS: u64 = 40;
const MOST_NAMED: u64 = 700;

/// The bytes of a result: for each row that a page shows of it, and for each observation.
#[derive(Clone, Copy)]
struct Rate {
    row: u64,
    observation: u64,
}

/// A whole tree, a value or groups with the merges that lead there, and a cut with only its figure.
const TREE: Rate = Rate { row: ROW, observation: 80 };
const READING: Rate = Rate { row: ROW, observation: 32 };
const CUT: Rate = Rate { row: ROW / 4, observation: 10 };

impl Work {
    pub fn of(exercise: &Exercise) -> Self {
        let (data, bulk) = match &exercise.observations {
            Observations::Fixed(data) => (Some(&**data), Bulk::of_data(data)),
            Observations::Drawn(recipe) => (None, Bulk::of_recipe(recipe)),
        };
        let mut estimate = Estimate { work: Self::default(), sets: Vec::new() };
        estimate.add_data(data, bulk);
        estimate.add_page(exercise);
        for item in &exercise.examples {
            estimate.add_item(item, false);
        }
        for item in &exercise.questions {
            estimate.add_item(item, true);
        }
        if exercise.questions.is_empty() {
            // The exam asks for every merge under each rule.
            let rules = exercise.settings.rules.len() as u64;
            estimate.work.add(Cause::MarkedMerges, rules * marked_merges(bulk));
        }
        estimate.work
    }

    /// Ties show only once an item is solved. It has so many `others` beside its first answers.
    pub fn add_ties(&mut self, data: &Data, others: usize) {
        if others > 0 {
            let bulk = Bulk::of_data(data);
            self.add(Cause::Ties, others as u64 * (200 * bulk.size + bulk.labels(bulk.size)));
        }
    }
}

struct Estimate<'a> {
    work: Work,
    /// The exercise's own data come first.
    sets: Vec<DataSet<'a>>,
}

struct DataSet<'a> {
    /// Absent for a recipe.
    data: Option<&'a Data>,
    bulk: Bulk,
    runs: Vec<(Rule, WardScale, Record)>,
}

/// Which steps of a run keep their working.
#[derive(Clone, Copy, PartialEq)]
enum Record {
    Every,
    Few,
    Only(usize),
}

impl<'a> Estimate<'a> {
    /// Returns the data's place among the sets.
    fn add_data(&mut self, data: Option<&'a Data>, bulk: Bulk) -> usize {
        self.work.add(Cause::Data, bulk.held());
        let known = self.sets.iter().position(|set| set.data == data);
        known.unwrap_or_else(|| {
            self.sets.push(DataSet { data, bulk, runs: Vec::new() });
            self.sets.len() - 1
        })
    }

    fn add_page(&mut self, exercise: &Exercise) {
        let (bulk, cuts) = (self.sets[0].bulk, exercise.cuts.len() as u64);
        let notes = exercise.notes.iter().map(|(_, note)| note);
        self.add_prose(exercise.intro.iter().chain(&exercise.front.goals).chain(notes));
        self.work.add(Cause::Answers, PAGE);
        self.work.add(Cause::PrintedData, bulk.printed());
        for &rule in &exercise.settings.rules {
            self.add_run(0, rule, &exercise.settings, Record::Few);
            self.add_answers(bulk, 1, TREE);
            self.add_answers(bulk, cuts, CUT);
        }
    }

    fn add_item(&mut self, item: &'a Item, is_question: bool) {
        let mut set = 0;
        if let Some(data) = &item.data {
            let bulk = Bulk::of_data(data);
            set = self.add_data(Some(data), bulk);
            self.work.add(Cause::Data, bulk.printed());
        }
        let (bulk, settings) = (self.sets[set].bulk, &item.settings);
        let is_full = settings.detail == Detail::Full;
        self.add_prose(&item.prompt);
        self.work.add(Cause::Trace, bulk.labels(bulk.size) + 20 * bulk.size);
        if let Ask::Text { answer } = &item.ask {
            self.work.add(Cause::Answers, ANSWER);
            return self.add_prose([answer]);
        }
        for &rule in &settings.rules {
            match &item.ask {
                Ask::Given(given) => {
                    let coordinates = given.centroids.iter().flatten().map(Vec::len);
                    let figures = given.cross_distances.len() + 4 * coordinates.sum::<usize>();
                    self.work.add(Cause::Answers, ANSWER + CELL * figures as u64);
                }
                Ask::Linkage { between } => {
                    if rule.depends_on_history() {
                        self.add_run(set, rule, settings, Record::Few);
                    }
                    self.add_linkage(
                        bulk,
                        between.each_ref().map(|side| side.len() as u64),
                        is_full,
                    );
                }
                Ask::NextMerge { after } => {
                    self.add_run(set, rule, settings, Record::Only(*after));
                    self.add_step(bulk, *after as u64, is_full);
                    self.add_answers(bulk, 1, READING);
                }
                ask => {
                    self.add_run(set, rule, settings, Record::Few);
                    self.add_answers(
                        bulk,
                        1,
                        if matches!(ask, Ask::Solve) { TREE } else { READING },
                    );
                }
            }
            self.add_options(bulk, item);
            if is_question && may_mark_merges(item, bulk) {
                self.work.add(Cause::MarkedMerges, marked_merges(bulk));
            }
        }
    }

    fn add_prose<'p>(&mut self, pieces: impl IntoIterator<Item = &'p Prose>) {
        for prose in pieces {
            self.work.add(Cause::Prose, PROSE * prose.0.len() as u64);
        }
    }

    /// `otherwise` is what the run keeps unless the detail is full.
    fn add_run(&mut self, set: usize, rule: Rule, settings: &Settings, otherwise: Record) {
        let record = if settings.detail == Detail::Full { Record::Every } else { otherwise };
        let DataSet { bulk, runs, .. } = &mut self.sets[set];
        let run = (rule, settings.ward_scale, record);
        if runs.contains(&run) {
            return;
        }
        let is_first_worked = runs.iter().all(|(.., record)| *record != Record::Every);
        runs.push(run);
        self.work.add(Cause::Data, STEP * bulk.size);
        if record != Record::Every {
            return;
        }
        // Each step has a matrix, and a line for each entry of the new cluster.
        let cells = bulk.size * pairs(bulk.size) / 3;
        let line = match rule {
            // It also works every entry of the first matrix.
            Rule::Ward => 2 * bulk.measuring_line(),
            _ if rule.needs_euclidean() => bulk.measuring_line(),
            _ => bulk.line(),
        };
        let distances = if is_first_worked { bulk.distances() } else { 0 };
        self.work.add(Cause::Working, CELL * cells + line * pairs(bulk.size) + distances);
        self.work.add(Cause::Labels, bulk.labels(cells / 3 + 3 * pairs(bulk.size)));
    }

    fn add_answers(&mut self, bulk: Bulk, count: u64, rate: Rate) {
        let held = rate.observation * bulk.size;
        self.work
            .add(Cause::Answers, count * (ANSWER + rate.row * bulk.size.min(MOST_ROWS) + held));
        self.work.add(Cause::Labels, count * bulk.labels((4 * bulk.size).min(MOST_NAMED)));
        self.work.add(Cause::Trace, count * 4 * held);
    }

    /// A step that is shown again for each item that asks for it.
    fn add_step(&mut self, bulk: Bulk, after: u64, is_full: bool) {
        let clusters = bulk.tabled(after, is_full);
        let lines = if after > 0 && is_full { clusters } else { pairs(clusters) };
        let cause = if is_full { Cause::Working } else { Cause::Answers };
        self.work.add(cause, CELL * pairs(clusters) + lines * bulk.measuring_line());
        self.work.add(Cause::Labels, bulk.labels(pairs(clusters) / 3 + 2 * clusters));
    }

    /// The value between two clusters of these sizes, with a line for each pair across.
    fn add_linkage(&mut self, bulk: Bulk, [left, right]: [u64; 2], is_full: bool) {
        let most = if is_full { u64::MAX } else { Recorder::BRIEF_OPERANDS as u64 };
        let across = (left * right).min(most);
        let cause = if is_full { Cause::Working } else { Cause::Answers };
        self.work.add(cause, across * bulk.measuring_line());
        self.work.add(Cause::Answers, ANSWER + STEP * (left + right));
        self.work.add(Cause::Labels, bulk.labels(2 * across + 4 * (left + right).min(MOST_ROWS)));
    }

    fn add_options(&mut self, bulk: Bulk, item: &Item) {
        let options = item.choices.unwrap_or(if item.has_options() { 4 } else { 0 }) as u64;
        let rows = bulk.size.min(MOST_ROWS);
        self.work.add(Cause::Answers, options * 2 * ROW / 3 * rows);
        self.work.add(Cause::Labels, options * bulk.labels(8 * rows));
    }
}

/// Whether a key may list every merge: they are the answer, or each can carry a tenth of a mark.
fn may_mark_merges(item: &Item, bulk: Bulk) -> bool {
    let has_many_marks = item.marks.as_ref().is_some_and(|marks| {
        terminating_places(marks).is_none() || *marks >= ratio(bulk.size as usize, 20)
    });
    matches!(item.ask, Ask::Solve) || has_many_marks
}

fn marked_merges(bulk: Bulk) -> u64 {
    let rows = bulk.size.saturating_sub(MOST_ROWS);
    ROW * rows + bulk.labels(2 * rows)
}
