//! One question under one rule, in HTML, before it is put into either system's XML.

use serde::Serialize;

use super::pieces::Pieces;
use super::response::Response;
use crate::diagnostic::Diagnostic;
use crate::exact::Rational;
use crate::explain::Narrator;
use crate::explain::{Notation, ResultView};
use crate::method::Answer;
use crate::page::{Exhibit, Image, Page, escape};
use crate::question::Outcome;
use crate::render::{Rendered, Renderer};
use crate::solution::{Posed, Solution};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Lms {
    Moodle,
    Canvas,
}

pub struct Question<'a> {
    /// The name of its pool.
    pub pool: String,
    pub form: &'a str,
    pub marks: Rational,
    pub text: Rendered,
    pub solution: Rendered,
    pub response: Response,
}

/// What `lms/question.md` sees.
#[derive(Serialize)]
struct View<T> {
    #[serde(flatten)]
    question: T,
    system: Lms,
    /// The labels, if the group of each is to be entered.
    observations: Vec<String>,
    /// The matrix, if its entries are to be entered.
    matrix: Option<ResultView>,
}

impl<'a> Question<'a> {
    /// `answers` holds one answer, or none for an essay.
    pub fn new(
        renderer: &Renderer,
        lms: Lms,
        solution: &'a Solution,
        posed: &Posed<'_>,
        answers: &[Answer],
    ) -> Result<Self, Diagnostic> {
        let (item, words, answer) = (posed.item, &renderer.templates.words, answers.first());
        let mistakes = match (lms, answer) {
            (Lms::Moodle, Some(answer)) => answer.usual_mistakes(item.settings.decimals),
            // Canvas gives full marks for every number that a question lists, even as a mistake.
            _ => Vec::new(),
        };
        let mut narrator = Narrator::new(words, false);
        let question = narrator.online(solution, posed, answers, &mistakes);
        let mut exhibits = narrator.exhibits;
        if lms == Lms::Canvas {
            remove_figures(&mut exhibits[question.shown_exhibits..]);
        }
        let matrix = answer.filter(|answer| matches!(answer.outcome, Outcome::Matrix(..)));
        let matrix = matrix
            .map(|it| Notation::new(&it.data, item.settings.decimals, words).result(&it.outcome));
        let view = View { question, system: lms, observations: observations(answer), matrix };
        let narrative = renderer.narrate("lms/question.md", &view)?;
        let url_prefix = match lms {
            Lms::Moodle => "@@PLUGINFILE@@/",
            Lms::Canvas => "%24IMS-CC-FILEBASE%24/images/",
        };
        let page = Page { narrative, exhibits, ..Page::default() };
        let mut pieces = Pieces::new(page, words, url_prefix)?;

        let mut pool = words.get("lms_pool").replace("{}", &posed.number.to_string());
        if let Some(answer) = answer
            && !answer.hides_method()
            && answer.method.named().is_some()
        {
            pool.extend([", ", words.rule(answer.method.id)]);
        }
        Ok(Self {
            pool,
            form: solution.exercise.form.as_deref().unwrap_or_default(),
            marks: posed.share(answer),
            text: pieces.only("question")?,
            solution: pieces.only("solution")?,
            response: Response::new((item, posed.task.own()), answer, &mistakes, &mut pieces)?,
        })
    }
}

/// Canvas puts images among the course's files, where students could open those of a solution.
fn remove_figures(exhibits: &mut [Exhibit]) {
    for exhibit in exhibits {
        match exhibit {
            Exhibit::Figure { .. } => *exhibit = Exhibit::Prose(String::new()),
            Exhibit::Prose(text) => *text = Image::strip(text),
            _ => {}
        }
    }
}

fn observations(answer: Option<&Answer>) -> Vec<String> {
    match answer {
        Some(Answer { outcome: Outcome::Groups(_), choices: None, data, .. }) => {
            data.labels.iter().map(|label| escape(label)).collect()
        }
        _ => Vec::new(),
    }
}
