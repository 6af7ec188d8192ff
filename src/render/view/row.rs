//! The view of one answer as a marker needs it: each piece of work that earns marks, and what wrong
//! answers look like.

use dashu_base::Abs;
use serde::Serialize;

use crate::exact::{Number, Rational, total};
use crate::explain::{
    MistakeView, Narrator, Notation, OptionView, ResultView, RuleView, typed_cell,
};
use crate::method::{Answer, Script};
use crate::question::{MOST_BY_HAND, Outcome, Scheme, penalty};
use crate::solution::Marked;

/// The table that leads a key holds this many merges of one answer. More follow the question.
const MOST_MERGES: usize = 20;

#[derive(Serialize)]
pub struct RowView {
    rule: RuleView,
    option: Option<OptionView>,
    /// The tie rule's answer, then the others that are right.
    results: Vec<ResultView>,
    /// Whether further sequences of merges are left to the question's own section.
    more_below: bool,
    /// Whether its own merges are too many for the table.
    long: bool,
    /// Whether no other answer can be right.
    searched: bool,
    /// One for each number, or one for them all.
    tolerance: Option<String>,
    marks: String,
    scheme: SchemeView,
    /// Their marks add up to the row's.
    pieces: Vec<PieceView>,
    /// The numbers of the questions that pay for work which this one builds on.
    builds_on: Vec<String>,
    mistakes: Vec<UsualView>,
    scripts: Vec<ScriptView>,
}

/// The marks for each of some `steps`, and for what gives the answer.
#[derive(Serialize)]
struct SchemeView {
    steps: usize,
    each: String,
    last: String,
}

#[derive(Default, Serialize)]
struct PieceView {
    /// `distances`, `costs`, `values`, `merge`, `merges` for too many to list, or `answer`.
    kind: &'static str,
    marks: String,
    /// Counted from 1.
    step: Option<usize>,
    result: Option<ResultView>,
    /// What goes into a formula: numbers, or points.
    operands: Vec<Vec<String>>,
    /// For a matrix: its rows, and what each wrong entry costs.
    triangle: Vec<TriangleRowView>,
    penalty: Option<String>,
    /// For its one number, or for most entries.
    tolerance: Option<String>,
}

#[derive(Serialize)]
struct TriangleRowView {
    name: String,
    entries: Vec<EntryView>,
}

#[derive(Serialize)]
struct EntryView {
    value: String,
    /// Unless it is that of most entries.
    tolerance: Option<String>,
}

#[derive(Serialize)]
struct UsualView {
    value: String,
    mistake: MistakeView,
}

/// What some wrong methods give, all alike.
#[derive(Serialize)]
struct ScriptView {
    mistakes: Vec<MistakeView>,
    /// Where they earn marks. If the clusters are the right ones, `heights` alone tell.
    merges: Vec<ResultView>,
    heights: Vec<String>,
    groups: Option<ResultView>,
    marks: String,
}

pub fn marks_text(marks: &Rational) -> String {
    typed_cell(&marks.clone().into())
}

fn paid_steps(scheme: &Scheme) -> impl Iterator<Item = (usize, &Rational)> {
    let earlier = scheme.steps.iter().map(|&step| (step, &scheme.each));
    earlier.chain(scheme.last_step.map(|step| (step, &scheme.last)))
}

/// Whether the merges that earn marks are too many for the table, and must follow the question.
pub fn lists_merges_below(marked: &Marked<'_>) -> bool {
    let is_long =
        |outcome: &_| matches!(outcome, Outcome::Merges(heights, _) if heights.len() > MOST_MERGES);
    paid_steps(&marked.scheme).count() > MOST_MERGES || is_long(&marked.answer.outcome)
}

impl Narrator<'_> {
    pub fn row(&self, notation: &Notation<'_>, marked: &Marked<'_>) -> RowView {
        let Marked { answer, scheme, .. } = marked;
        let room = match &answer.outcome {
            Outcome::Merges(heights, _) => MOST_MERGES / heights.len(),
            Outcome::Matrix(clusters, _) => usize::from(clusters.len() <= MOST_BY_HAND),
            _ => usize::MAX,
        };
        let mut tolerances = answer.printed_tolerances();
        if tolerances.iter().all(|each| *each == tolerances[0]) {
            tolerances.truncate(1);
        }
        let option = answer.choices.as_ref().map(|it| self.option(notation, it, it.right));
        RowView {
            rule: self.rule(answer.method),
            option,
            results: answer.accepted().take(room).map(|right| notation.result(right)).collect(),
            more_below: answer.others.len() >= room,
            long: lists_merges_below(marked),
            searched: answer.searched,
            tolerance: (!tolerances.is_empty()).then(|| tolerances.join(", ±")),
            marks: marks_text(&marked.marks),
            scheme: SchemeView {
                steps: scheme.steps.len(),
                each: marks_text(&scheme.each),
                last: marks_text(&scheme.last),
            },
            pieces: pieces(notation, marked),
            builds_on: marked.builds_on.iter().map(ToString::to_string).collect(),
            mistakes: Vec::new(),
            scripts: Vec::new(),
        }
    }
}

impl RowView {
    /// Adds what wrong answers look like, which only a key's working shows.
    pub fn add_wrong_answers(&mut self, notation: &Notation<'_>, marked: &Marked<'_>) {
        for (mistake, value) in marked.answer.usual_mistakes(notation.formatter.decimals) {
            let (value, mistake) = (notation.fixed(&value), notation.mistake(&mistake));
            self.mistakes.push(UsualView { value, mistake });
        }
        self.scripts = scripts(notation, marked);
    }
}

fn pieces(notation: &Notation<'_>, Marked { answer, scheme, .. }: &Marked<'_>) -> Vec<PieceView> {
    let piece = |kind, marks| PieceView { kind, marks: marks_text(marks), ..PieceView::default() };
    let mut tolerances = answer.printed_tolerances();
    tolerances.retain(|_| answer.is_written_in_numbers());
    let mut pieces = Vec::new();
    if scheme.asks_distances {
        let (matrix, holds_costs) = answer.first_matrix();
        let first = piece(if holds_costs { "costs" } else { "distances" }, &scheme.distances);
        pieces.push(first.with_matrix(notation, &matrix, &[], &scheme.distances));
    }
    if !scheme.values.is_zero() {
        let printed = |point: Vec<Number>| point.iter().map(|it| notation.fixed(it)).collect();
        let operands = answer.operands().into_iter().map(printed).collect();
        pieces.push(PieceView { operands, ..piece("values", &scheme.values) });
    }
    let sum = total(paid_steps(scheme).map(|(_, marks)| marks.clone()));
    if paid_steps(scheme).count() > MOST_MERGES {
        pieces.push(piece("merges", &sum));
    } else {
        pieces.extend(paid_steps(scheme).map(|(at, marks)| PieceView {
            step: Some(at + 1),
            result: answer.step(at).map(|step| notation.result(&step)),
            tolerance: scheme.last_step.and(tolerances.get(at).cloned()),
            ..piece("merge", marks)
        }));
    }
    if scheme.last_step.is_none() {
        let last =
            PieceView { tolerance: tolerances.first().cloned(), ..piece("answer", &scheme.last) };
        pieces.push(last.with_matrix(notation, &answer.outcome, &tolerances, &scheme.last));
    }
    pieces
}

impl PieceView {
    /// Sets out the outcome by rows, if it is a matrix that a cell can hold.
    fn with_matrix(
        mut self,
        notation: &Notation<'_>,
        outcome: &Outcome,
        tolerances: &[String],
        marks: &Rational,
    ) -> Self {
        let Outcome::Matrix(clusters, values) = outcome else { return self };
        self.penalty = (values.len() > 1).then(|| marks_text(&penalty(marks, values.len())));
        let count = |own: &&String| tolerances.iter().filter(|other| other == own).count();
        let usual = tolerances.iter().max_by_key(count);
        self.tolerance = usual.cloned();
        let mut entries = values.iter().enumerate().map(|(at, value)| EntryView {
            value: notation.fixed(value),
            tolerance: tolerances.get(at).filter(|own| Some(*own) != usual).cloned(),
        });
        for (row, members) in clusters.iter().enumerate().filter(|_| clusters.len() <= MOST_BY_HAND)
        {
            let entries = entries.by_ref().take(row).collect();
            self.triangle.push(TriangleRowView { name: notation.set(members), entries });
        }
        self
    }
}

/// Wrong distances are listed only under the question that pays for them.
fn scripts(notation: &Notation<'_>, marked: &Marked<'_>) -> Vec<ScriptView> {
    let Marked { answer, scheme, .. } = marked;
    let pays_steps = paid_steps(scheme).next().is_some();
    let mut views: Vec<(Vec<Outcome>, ScriptView)> = Vec::new();
    for script in answer.wrong_scripts() {
        let is_grouping = matches!(script.outcome, Outcome::Groups(_));
        if script.mismeasures && !scheme.asks_distances || !pays_steps && !is_grouping {
            continue;
        }
        let marks = marks_text(&earned(notation, marked, &script));
        let mut shown = if pays_steps { script.steps } else { Vec::new() };
        let mut view = ScriptView {
            mistakes: vec![notation.mistake(&script.mistake)],
            merges: shown.iter().map(|step| notation.result(step)).collect(),
            heights: Vec::new(),
            groups: is_grouping.then(|| notation.result(&script.outcome)),
            marks,
        };
        let is_alike = |(at, step): (usize, &Outcome)| {
            answer.step(at).is_some_and(|right| sides(&right) == sides(step))
        };
        if shown.iter().enumerate().all(is_alike) {
            view.merges.clear();
            view.heights
                .extend(shown.iter().flat_map(Outcome::numbers).map(|it| notation.fixed(it)));
        }
        shown.extend(is_grouping.then_some(script.outcome));
        match views.iter_mut().find(|(known, same)| *known == shown && same.marks == view.marks) {
            Some((_, same)) => same.mistakes.extend(view.mistakes),
            None => views.push((shown, view)),
        }
    }
    views.into_iter().map(|(_, view)| view).collect()
}

fn sides(step: &Outcome) -> Option<&[Vec<usize>; 2]> {
    if let Outcome::Merge(sides, _) = step { Some(sides) } else { None }
}

/// A wrong rule loses the steps that differ. Wrong distances lose only their own marks.
fn earned(notation: &Notation<'_>, marked: &Marked<'_>, script: &Script) -> Rational {
    let Marked { answer, scheme, marks, .. } = marked;
    if script.mismeasures {
        return marks - &scheme.distances;
    }
    let lost = paid_steps(scheme).filter(|(at, _)| !has_step(notation, answer, script, *at));
    marks - total(lost.map(|(_, marks)| marks.clone()))
}

fn has_step(notation: &Notation<'_>, answer: &Answer, script: &Script, at: usize) -> bool {
    let Some(right) = answer.step(at) else { return false };
    let printed = |step: &Outcome| step.numbers()[0].round(notation.formatter.decimals).value();
    let tolerance = answer.tolerances.each.get(at).cloned().unwrap_or_default();
    let is_close = |step: &Outcome| (printed(step) - printed(&right)).abs() <= tolerance;
    script.steps.iter().any(|step| sides(step) == sides(&right) && is_close(step))
}
