//! Adds up the memory that the runs and answers of an exercise will take. As in solving, equal data
//! are held once, and a rule is run once on them however many items ask.

use super::keys::{Ask, Asked, Plan, Setup};
use super::solver::{Coverage, Rule, WardScale};
use crate::data::{Data, WIDEST_WORKED};
use crate::exact::{ratio, terminating_places};
use crate::explain::bulk::{Bulk, CELL, ROW, pairs};
use crate::explain::{Cause, Memory};
use crate::question::{Detail, Item};

/// The template's own sentences for each answer.
pub const ANSWER: u64 = 25_000;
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

#[derive(Default)]
pub struct Estimate<'a> {
    pub memory: Memory,
    /// The exercise's own data come first.
    sets: Vec<DataSet<'a>>,
}

struct DataSet<'a> {
    /// Absent for a recipe.
    data: Option<&'a Data>,
    bulk: Bulk,
    runs: Vec<(Rule, WardScale, Coverage)>,
}

impl<'a> Estimate<'a> {
    /// Returns the data's place among the sets.
    pub fn add_data(&mut self, data: Option<&'a Data>, bulk: Bulk) -> usize {
        self.memory.add(Cause::Data, bulk.held());
        let known = self.sets.iter().position(|set| set.data == data);
        known.unwrap_or_else(|| {
            self.sets.push(DataSet { data, bulk, runs: Vec::new() });
            self.sets.len() - 1
        })
    }

    /// The lesson's own runs. `is_asked` if an exam has no questions, and so asks for all of them.
    pub fn add_plan(&mut self, plan: &Plan, detail: Detail, is_asked: bool) {
        let bulk = self.sets[0].bulk;
        for &rule in &plan.setup.rules {
            self.add_run(0, rule, (&plan.setup, detail), Coverage::Nothing);
            self.add_answers(bulk, 1, TREE);
            self.add_answers(bulk, plan.cuts.len() as u64, CUT);
            if is_asked {
                self.memory.add(Cause::MarkedMerges, marked_merges(bulk));
            }
        }
    }

    /// `set` is the place of the item's data.
    pub(in crate::method) fn add_item(
        &mut self,
        item: &Item,
        asked: &Asked,
        set: usize,
        is_question: bool,
    ) {
        let (bulk, settings) = (self.sets[set].bulk, (&asked.setup, item.settings.detail));
        let is_full = item.settings.detail == Detail::Full;
        for &rule in &asked.setup.rules {
            match &asked.ask {
                Ask::Given(given) => {
                    let coordinates = given.centroids.iter().flatten().map(Vec::len);
                    let figures = given.cross_distances.len() + 4 * coordinates.sum::<usize>();
                    self.memory.add(Cause::Answers, ANSWER + CELL * figures as u64);
                }
                Ask::Linkage { between } => {
                    if rule.depends_on_history() {
                        self.add_run(set, rule, settings, Coverage::Nothing);
                    }
                    self.add_linkage(
                        bulk,
                        between.each_ref().map(|side| side.len() as u64),
                        is_full,
                    );
                }
                Ask::NextMerge { after } => {
                    self.add_run(set, rule, settings, Coverage::Only(*after));
                    self.add_step(bulk, *after as u64, is_full);
                    self.add_answers(bulk, 1, READING);
                }
                ask => {
                    self.add_run(set, rule, settings, Coverage::Nothing);
                    self.add_answers(
                        bulk,
                        1,
                        if matches!(ask, Ask::Solve | Ask::Draw) { TREE } else { READING },
                    );
                }
            }
            self.add_options(bulk, item, asked);
            if is_question && may_mark_merges(item, asked, bulk) {
                self.memory.add(Cause::MarkedMerges, marked_merges(bulk));
            }
        }
    }

    /// `otherwise` is what the run keeps unless the detail is full.
    fn add_run(
        &mut self,
        set: usize,
        rule: Rule,
        (setup, detail): (&Setup, Detail),
        otherwise: Coverage,
    ) {
        let record = if detail == Detail::Full { Coverage::Every } else { otherwise };
        let DataSet { bulk, runs, .. } = &mut self.sets[set];
        let run = (rule, setup.ward_scale, record);
        if runs.contains(&run) {
            return;
        }
        let is_first_worked = runs.iter().all(|(.., record)| *record != Coverage::Every);
        runs.push(run);
        self.memory.add(Cause::Data, STEP * bulk.size);
        if record != Coverage::Every {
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
        self.memory.add(Cause::Working, CELL * cells + line * pairs(bulk.size) + distances);
        self.memory.add(Cause::Labels, bulk.labels(cells / 3 + 3 * pairs(bulk.size)));
    }

    fn add_answers(&mut self, bulk: Bulk, count: u64, rate: Rate) {
        let held = rate.observation * bulk.size;
        self.memory
            .add(Cause::Answers, count * (ANSWER + rate.row * bulk.size.min(MOST_ROWS) + held));
        self.memory.add(Cause::Labels, count * bulk.labels((4 * bulk.size).min(MOST_NAMED)));
        self.memory.add(Cause::Trace, count * 4 * held);
    }

    /// A step that is shown again for each item that asks for it.
    fn add_step(&mut self, bulk: Bulk, after: u64, is_full: bool) {
        let clusters = bulk.tabled(after, is_full);
        let lines = if after > 0 && is_full { clusters } else { pairs(clusters) };
        let cause = if is_full { Cause::Working } else { Cause::Answers };
        self.memory.add(cause, CELL * pairs(clusters) + lines * bulk.measuring_line());
        self.memory.add(Cause::Labels, bulk.labels(pairs(clusters) / 3 + 2 * clusters));
    }

    /// The value between two clusters of these sizes, with a line for each pair across.
    fn add_linkage(&mut self, bulk: Bulk, [left, right]: [u64; 2], is_full: bool) {
        let most = if is_full { u64::MAX } else { WIDEST_WORKED as u64 };
        let across = (left * right).min(most);
        let cause = if is_full { Cause::Working } else { Cause::Answers };
        self.memory.add(cause, across * bulk.measuring_line());
        self.memory.add(Cause::Answers, ANSWER + STEP * (left + right));
        self.memory.add(Cause::Labels, bulk.labels(2 * across + 4 * (left + right).min(MOST_ROWS)));
    }

    fn add_options(&mut self, bulk: Bulk, item: &Item, asked: &Asked) {
        let options = item.choices.unwrap_or(if asked.has_options() { 4 } else { 0 }) as u64;
        let rows = bulk.size.min(MOST_ROWS);
        self.memory.add(Cause::Answers, options * 2 * ROW / 3 * rows);
        self.memory.add(Cause::Labels, options * bulk.labels(8 * rows));
    }
}

/// Whether a key may list every merge: they are the answer, or each can carry a tenth of a mark.
fn may_mark_merges(item: &Item, asked: &Asked, bulk: Bulk) -> bool {
    let has_many_marks = item.marks.as_ref().is_some_and(|marks| {
        terminating_places(marks).is_none() || *marks >= ratio(bulk.size as usize, 20)
    });
    matches!(asked.ask, Ask::Solve) || has_many_marks
}

fn marked_merges(bulk: Bulk) -> u64 {
    let rows = bulk.size.saturating_sub(MOST_ROWS);
    ROW * rows + bulk.labels(2 * rows)
}
