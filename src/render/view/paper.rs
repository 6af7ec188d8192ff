//! The views of an exam paper, of its key, and of one question in a learning management system.

use serde::Serialize;

use super::question::QuestionView;
use crate::exact::{Number, Rational, ratio, terminating_places, total};
use crate::exercise::Omitted;
use crate::explain::{
    DataView, MistakeView, Narrator, Notation, OptionView, ResultView, RuleView, typed_cell,
};
use crate::method::{Answer, ConventionsView, SolutionView, conventions};
use crate::page::{Exhibit, escape};
use crate::question::{Mistake, Outcome};
use crate::solution::{Posed, Solution};

/// One cell of the table that leads a key holds this many merges. The rest follow the question.
const MOST_IN_A_CELL: usize = 20;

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
}

#[derive(Serialize)]
struct PaperItemView {
    question: QuestionView,
    marks: String,
    /// The number of answers that share the marks.
    parts: usize,
    /// Where it is not the paper's.
    decimals: Option<String>,
    working_places: Option<usize>,
    space: String,
    /// An empty grid or axis for each answer that is filled in or drawn.
    blanks: Vec<String>,
    /// Only on a key.
    rows: Vec<RowView>,
    solution: Option<SolutionView>,
}

/// One answer in the table that leads a key.
#[derive(Serialize)]
struct RowView {
    rule: RuleView,
    option: Option<OptionView>,
    /// The tie rule's answer, then the others that are right.
    results: Vec<ResultView>,
    /// Whether further sequences of merges are left to the question's own section.
    more_below: bool,
    /// Whether no other answer can be right.
    searched: bool,
    /// One for each number, or one for them all.
    tolerance: Option<String>,
    marks: String,
    scheme: SchemeView,
    mistakes: Vec<UsualView>,
}

/// The marks for each of the first `steps` steps, and for the step that gives the answer.
#[derive(Serialize)]
struct SchemeView {
    steps: usize,
    each: String,
    last: String,
}

#[derive(Serialize)]
struct UsualView {
    value: String,
    mistake: MistakeView,
}

#[derive(Serialize)]
pub struct OnlineView {
    intro: Option<String>,
    data: Option<DataView>,
    conventions: ConventionsView,
    question: QuestionView,
    /// How many of the page's exhibits belong to the question rather than to its solution.
    #[serde(skip)]
    pub shown_exhibits: usize,
    solution: SolutionView,
    /// How many heights are asked for.
    heights: usize,
    mistakes: Vec<MistakeView>,
}

fn marks_text(marks: Rational) -> String {
    typed_cell(&marks.into())
}

fn uses_main_data(posed: &Posed<'_>) -> bool {
    // The author's own question may well be about the data.
    !posed.answered.data.is_absent()
        && posed.item.data.is_none()
        && (posed.task.uses_data() || posed.task.own().is_some())
}

/// Steps get equal marks in quarters, or else in tenths, and the answer gets what is left. Marks
/// such as 10/3 would leave it an odd fraction, so they are shared out evenly.
fn scheme(answer: &Answer, marks: &Rational) -> SchemeView {
    let steps = if answer.choices.is_some() { 0 } else { answer.earlier_steps() };
    let share = |parts| Rational::from((marks * ratio(parts, steps + 1)).floor()) * ratio(1, parts);
    let each = match terminating_places(marks) {
        Some(_) => [4, 10].map(share).into_iter().find(|each| !each.is_zero()),
        None => Some(marks * ratio(1, steps + 1)),
    };
    let (steps, each) = each.map_or((0, Rational::ZERO), |each| (steps, each));
    SchemeView { steps, last: marks_text(marks - &each * ratio(steps, 1)), each: marks_text(each) }
}

impl Narrator<'_> {
    /// The author's summary, goals, notes and examples are written for a lesson, and stay off both
    /// the paper and its key. Nothing of a solution is built unless `is_key`.
    pub fn paper(&mut self, solution: &Solution, posed: &[Posed<'_>], is_key: bool) -> PaperView {
        let exercise = &solution.exercise;
        let decimals = exercise.settings.decimals;
        let notation = Notation::new(&solution.data, decimals, self.words);
        let has_data = posed.iter().any(uses_main_data);
        let mut answers = posed.iter().flat_map(|posed| &posed.answered.answers);
        let asked = posed.iter().map(|posed| (posed.item, &posed.answered.answers[..]));
        PaperView {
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
            marks: marks_text(total(posed.iter().map(Posed::marks))),
            data: has_data.then(|| self.data(&notation, "points", true)),
            conventions: conventions(self.words, decimals, asked),
            has_tolerance: is_key && answers.any(|answer| !answer.printed_tolerances().is_empty()),
            options_unknown: is_key
                && posed.iter().any(|posed| solution.lacks_issued_options(posed)),
            questions: posed.iter().map(|posed| self.paper_item(posed, decimals, is_key)).collect(),
        }
    }

    fn paper_item(&mut self, posed: &Posed<'_>, decimals: usize, is_key: bool) -> PaperItemView {
        let (item, answers) = (posed.item, &posed.answered.answers[..]);
        let places = item.settings.decimals;
        let notation = Notation::new(&posed.answered.data, places, self.words);
        let figures = format!("question-{}", posed.number);
        let lines = answers.len().max(1) * posed.task.room(posed.answered.data.size());
        let lines = item.settings.lines.unwrap_or(lines);
        let keyed = answers.iter().filter(|_| is_key);
        let is_marked = |answer: &Answer| match &answer.outcome {
            Outcome::Merges(heights, _) => heights.len() > MOST_IN_A_CELL,
            _ => scheme(answer, &posed.share()).steps > 0,
        };
        PaperItemView {
            question: self.question(&notation, (item, posed.task), answers, &figures),
            marks: marks_text(posed.marks()),
            parts: answers.len(),
            decimals: (places != decimals && !answers.is_empty()).then(|| places.to_string()),
            working_places: answers.iter().map(|answer| answer.tolerances.working_places).max(),
            blanks: answers
                .iter()
                .filter(|_| !is_key)
                .filter_map(|answer| self.blank(&notation, answer, &figures))
                .collect(),
            space: self.exhibit(Exhibit::Space { lines }),
            rows: keyed.map(|answer| self.row(&notation, posed, answer)).collect(),
            solution: is_key.then(|| {
                self.solution(&notation, (item, posed.task.own()), answers, &figures, is_marked)
            }),
        }
    }

    fn row(&self, notation: &Notation<'_>, posed: &Posed<'_>, answer: &Answer) -> RowView {
        let (item, marks) = (posed.item, posed.share());
        let usual = |(mistake, value): (_, Number)| UsualView {
            value: notation.fixed(&value),
            mistake: notation.mistake(&mistake),
        };
        let room = match &answer.outcome {
            Outcome::Merges(heights, _) => MOST_IN_A_CELL / heights.len(),
            _ => usize::MAX,
        };
        let mut tolerances = answer.printed_tolerances();
        if tolerances.iter().all(|each| *each == tolerances[0]) {
            tolerances.truncate(1);
        }
        RowView {
            rule: self.rule(answer.method),
            option: answer
                .choices
                .as_ref()
                .map(|choices| self.option(notation, choices, choices.right)),
            results: answer.accepted().take(room).map(|right| notation.result(right)).collect(),
            more_below: answer.others.len() >= room,
            searched: answer.searched,
            tolerance: (!tolerances.is_empty()).then(|| tolerances.join(", ±")),
            scheme: scheme(answer, &marks),
            marks: marks_text(marks),
            mistakes: answer
                .usual_mistakes(item.settings.decimals)
                .into_iter()
                .map(usual)
                .collect(),
        }
    }

    /// One question under at most one rule, with all that it needs to stand alone.
    pub fn online(
        &mut self,
        solution: &Solution,
        posed: &Posed<'_>,
        answers: &[Answer],
        mistakes: &[(Mistake, Number)],
    ) -> OnlineView {
        let item = posed.item;
        let notation = Notation::new(&posed.answered.data, item.settings.decimals, self.words);
        let heights = |answer: &Answer| match (&answer.outcome, &answer.choices) {
            (Outcome::Merges(heights, _), None) => heights.len(),
            _ => 0,
        };
        OnlineView {
            intro: solution.exercise.intro.as_ref().map(|intro| self.prose(intro)),
            data: uses_main_data(posed).then(|| self.data(&notation, "points", true)),
            conventions: conventions(
                self.words,
                item.settings.decimals,
                [(item, answers)].into_iter(),
            ),
            question: self.question(&notation, (item, posed.task), answers, "question"),
            shown_exhibits: self.exhibits.len(),
            solution: self.solution(
                &notation,
                (item, posed.task.own()),
                answers,
                "solution",
                |_| false,
            ),
            heights: answers.iter().map(heights).sum(),
            mistakes: mistakes.iter().map(|(mistake, _)| notation.mistake(mistake)).collect(),
        }
    }
}
