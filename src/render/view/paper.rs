//! The view of an exam paper, of its key, and of its lines on a mark sheet.

use serde::Serialize;

use super::question::QuestionView;
use super::row::{RowView, lists_merges_below, marks_text};
use crate::exact::{to_float, total};
use crate::exercise::Omitted;
use crate::explain::{DataView, Narrator, Notation};
use crate::method::{Answer, ConventionsView, SolutionView, conventions};
use crate::page::{Exhibit, escape};
use crate::question::{Choices, Outcome, Own};
use crate::solution::{Marked, Posed, Solution, marked};

/// An author's answer of more bytes than this is too long for the table that leads a key.
const LONGEST_IN_A_CELL: usize = 1200;

/// What is made of a variant.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Version {
    Paper,
    Key,
    /// Only the answers. The first on a sheet also brings its head.
    MarkSheet {
        is_first: bool,
    },
}

#[derive(Serialize)]
pub struct PaperView {
    title: String,
    course: Option<String>,
    institution: Option<String>,
    date: Option<String>,
    duration: Option<String>,
    instructions: Option<String>,
    omit_plot: bool,
    omit_conventions: bool,
    form: Option<String>,
    student: Option<String>,
    intro: Option<String>,
    marks: String,
    /// Absent if every question brings its own figures.
    data: Option<DataView>,
    conventions: ConventionsView,
    questions: Vec<PaperItemView>,
    /// Whether any row of a key has a tolerance.
    has_tolerance: bool,
    /// Whether a key's options may not be those that were issued.
    options_unknown: bool,
    marking: MarkingView,
    /// Whether it starts a mark sheet.
    first: bool,
}

/// Which rules of marking a key needs.
#[derive(Default, Serialize)]
struct MarkingView {
    /// Whether some numbers earn marks with a tolerance, and some without.
    tolerances: bool,
    working: bool,
    merges: bool,
    /// Whether anything is worked from the candidate's own earlier values.
    follows: bool,
}

#[derive(Serialize)]
struct PaperItemView {
    question: QuestionView,
    marks: String,
    /// On the first part of a question, the marks of all its parts.
    story_marks: Option<String>,
    /// The number of answers that share the marks, and what each gets.
    parts: usize,
    shares: Vec<String>,
    /// Where it is not the paper's, and an answer is written in numbers.
    decimals: Option<String>,
    working_places: Option<usize>,
    /// The working that earns marks here, besides the answer.
    show_distances: bool,
    show_merges: bool,
    /// Whether the answers go in a booklet, and not on the paper.
    no_room: bool,
    space: String,
    /// An empty grid or axis for each answer that is filled in or drawn.
    blanks: Vec<String>,
    /// Never on a paper.
    rows: Vec<RowView>,
    own: Option<OwnAnswerView>,
    solution: Option<SolutionView>,
}

/// The author's own answer, as the table that leads a key holds it.
#[derive(Serialize)]
struct OwnAnswerView {
    right: Vec<char>,
    text: Option<String>,
}

impl MarkingView {
    fn of(answers: &[Vec<Marked<'_>>]) -> Self {
        let mut view = Self::default();
        for Marked { answer, scheme, builds_on, .. } in answers.iter().flatten() {
            let has_steps = !scheme.steps.is_empty();
            let is_drawn =
                matches!(answer.outcome, Outcome::Merges(..)) && !answer.is_written_in_numbers();
            view.tolerances |= answer.is_written_in_numbers();
            view.working |= scheme.asks_distances || is_drawn;
            view.working |= has_steps && scheme.last_step.is_none();
            view.merges |= has_steps || scheme.last_step.is_some();
            view.follows |= has_steps || scheme.asks_distances || !builds_on.is_empty();
            view.follows |= !scheme.values.is_zero();
        }
        view
    }
}

/// Lines for a whole question. Prose gets two for each mark.
fn lines(posed: &Posed<'_>, answers: &[Marked<'_>]) -> usize {
    posed.item.settings.lines.unwrap_or_else(|| match posed.task.own() {
        Some(own) if own.options.is_empty() => {
            (2.0 * to_float(&posed.marks())).clamp(2.0, 12.0) as usize
        }
        _ => answers.iter().map(|marked| marked.scheme.lines).sum(),
    })
}

impl Narrator<'_> {
    /// The author's summary, goals, notes and examples are written for a lesson, and stay off these
    /// pages. Nothing of an answer is built for a candidate.
    pub fn paper(
        &mut self,
        solution: &Solution,
        posed: &[Posed<'_>],
        version: Version,
    ) -> PaperView {
        let exercise = &solution.exercise;
        let decimals = exercise.settings.decimals;
        let notation = Notation::new(&solution.data, decimals, self.words);
        let asked = posed.iter().map(|posed| (posed.item, &posed.answered.answers[..]));
        let (answers, is_key) = (marked(posed), version != Version::Paper);
        let marking = MarkingView::of(if is_key { &answers } else { &[] });
        let has_data = posed.iter().any(Posed::uses_main_data);
        let mut view = PaperView {
            title: escape(&exercise.title),
            course: exercise.front.course.as_deref().map(escape),
            institution: exercise.front.institution.as_deref().map(escape),
            date: exercise.front.date.as_deref().map(escape),
            duration: exercise.front.duration.as_deref().map(escape),
            instructions: exercise.front.instructions.as_ref().map(|prose| self.prose(prose)),
            omit_plot: exercise.omit.contains(&Omitted::Plot),
            omit_conventions: exercise.omit.contains(&Omitted::Conventions),
            form: exercise.form.as_deref().map(escape),
            student: exercise.student.as_deref().map(escape),
            intro: exercise.intro.as_ref().map(|intro| self.prose(intro)),
            marks: marks_text(&total(posed.iter().map(Posed::marks))),
            data: has_data.then(|| self.data(&notation, "points", true)),
            conventions: conventions(self.words, (decimals, false), asked),
            questions: Vec::new(),
            has_tolerance: marking.tolerances,
            options_unknown: is_key
                && posed.iter().any(|posed| solution.lacks_issued_options(posed)),
            marking,
            first: version == Version::MarkSheet { is_first: true },
        };
        for (one, answers) in posed.iter().zip(&answers) {
            let parts = posed.iter().filter(|part| part.number.question == one.number.question);
            let is_first = one.number.part == Some(Choices::letter(0));
            view.questions.push(PaperItemView {
                story_marks: is_first.then(|| marks_text(&total(parts.map(Posed::marks)))),
                ..self.paper_item(one, answers, decimals, version)
            });
        }
        view
    }

    fn paper_item(
        &mut self,
        posed: &Posed<'_>,
        marked: &[Marked<'_>],
        decimals: usize,
        version: Version,
    ) -> PaperItemView {
        let (item, own, answers) = (posed.item, posed.task.own(), &posed.answered.answers[..]);
        let places = item.settings.decimals;
        let notation = Notation::new(&posed.answered.data, places, self.words);
        let figures = format!("question-{}", posed.number);
        let (is_key, no_room) = (version != Version::Paper, item.settings.lines == Some(0));
        let is_rounded = answers.iter().any(Answer::is_written_in_numbers);
        let is_long = marked.iter().any(lists_merges_below);
        let to_fill = answers.iter().filter(|_| !is_key && !no_room);
        let mut rows = Vec::new();
        for answer in marked.iter().filter(|_| is_key) {
            let mut row = self.row(&notation, answer);
            if version == Version::Key {
                row.add_wrong_answers(&notation, answer);
            }
            rows.push(row);
        }
        PaperItemView {
            question: self.question(&notation, (item, posed.task), answers, &figures),
            marks: marks_text(&posed.marks()),
            story_marks: None,
            parts: answers.len(),
            shares: marked.iter().map(|it| marks_text(&it.marks)).collect(),
            decimals: (places != decimals && is_rounded).then(|| places.to_string()),
            working_places: answers.iter().map(|answer| answer.tolerances.working_places).max(),
            show_distances: marked.iter().any(|it| it.scheme.asks_distances),
            show_merges: marked.iter().any(|it| it.scheme.asks_steps),
            no_room,
            space: self.exhibit(Exhibit::Space { lines: lines(posed, marked) }),
            blanks: to_fill.filter_map(|answer| self.blank(&notation, answer, &figures)).collect(),
            rows,
            own: own.filter(|_| is_key).map(|own| self.own_answer(own)),
            solution: (version == Version::Key)
                .then(|| self.solution(&notation, (item, own), answers, &figures, |_| is_long)),
        }
    }

    fn own_answer(&mut self, own: &Own) -> OwnAnswerView {
        let short = own.answer.as_ref().filter(|answer| answer.0.len() <= LONGEST_IN_A_CELL);
        OwnAnswerView { right: own.letters(), text: short.map(|answer| self.prose(answer)) }
    }
}
