//! The JSON trace, format 2. Its names are a promise to other programs.

use rayon::prelude::*;
use serde::Serialize;

use crate::data::Tree;
use crate::diagnostic::Diagnostic;
use crate::exact::{Number, to_float};
use crate::exercise::{Document, Question};
use crate::method::{Answer, Answered, JsonPlan};
use crate::question::Own;
use crate::question::{Choices, Offer, Offered, Outcome};
use crate::question::{JsonNumber, Numbers};
use crate::solution::Solution;

const FORMAT: u32 = 2;

#[derive(Serialize)]
struct Trace<'a> {
    format: u32,
    title: &'a str,
    labels: &'a [String],
    decimals: usize,
    #[serde(flatten)]
    plan: JsonPlan,
    runs: Vec<Box<serde_json::value::RawValue>>,
    examples: Vec<JsonItem<'a>>,
    questions: Vec<JsonItem<'a>>,
}

#[derive(Serialize)]
struct JsonItem<'a> {
    number: String,
    ask: &'static str,
    labels: &'a [String],
    answers: Vec<JsonAnswer<'a>>,
    /// The right letters of the author's own multiple choice.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    right: Vec<char>,
}

#[derive(Serialize)]
struct JsonAnswer<'a> {
    rule: Option<&'static str>,
    #[serde(flatten)]
    outcome: JsonOutcome<'a>,
    also_acceptable: Vec<JsonOutcome<'a>>,
    all_ties_followed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    tolerance: Option<JsonTolerance>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    options: Vec<JsonOption<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    right_option: Option<char>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum JsonTolerance {
    Value(f64),
    Each(Vec<f64>),
}

#[derive(Serialize)]
struct JsonOption<'a> {
    letter: char,
    #[serde(flatten)]
    offer: JsonOutcome<'a>,
    mistake: Option<&'static str>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum JsonOutcome<'a> {
    Heights {
        heights: Vec<JsonNumber>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        merges: Vec<[usize; 2]>,
    },
    Merge {
        merge: [Vec<&'a str>; 2],
        value: JsonNumber,
    },
    Value {
        value: JsonNumber,
    },
    Matrix {
        clusters: Vec<Vec<&'a str>>,
        values: Vec<JsonNumber>,
    },
    Groups {
        groups: &'a [usize],
    },
    Tree {
        merges: Vec<[usize; 2]>,
    },
    Method {
        rule: &'static str,
    },
}

/// One line for each solution.
pub fn trace(solutions: &[&Solution], document: Document) -> Result<String, Diagnostic> {
    if document == Document::Exam {
        let problem =
            Diagnostic::error("the JSON trace holds every answer, so it has no exam form");
        return Err(problem.hint("choose md, html, tex or pdf for an exam"));
    }
    let lines: serde_json::Result<String> = solutions.iter().copied().map(line).collect();
    lines.map_err(|error| Diagnostic::error(error.to_string()))
}

fn line(solution: &Solution) -> serde_json::Result<String> {
    let (exercise, labels) = (&solution.exercise, &solution.data.labels);
    let numbers = Numbers(exercise.settings.decimals);
    let run = |solved| serde_json::value::to_raw_value(&numbers.run(solved));
    let runs: serde_json::Result<_> = match solution.data.is_worth_threads() {
        true => solution.runs.par_iter().map(run).collect(),
        false => solution.runs.iter().map(run).collect(),
    };
    let trace = Trace {
        format: FORMAT,
        title: &exercise.title,
        labels,
        decimals: numbers.0,
        plan: exercise.plan.json(),
        runs: runs?,
        examples: exercise.examples.iter().zip(&solution.examples).map(item).collect(),
        questions: exercise.questions.iter().zip(&solution.questions).map(item).collect(),
    };
    Ok(serde_json::to_string(&trace)? + "\n")
}

fn item<'a>((Question { item, task }, answered): (&Question, &'a Answered)) -> JsonItem<'a> {
    let (numbers, labels) = (Numbers(item.settings.decimals), &answered.data.labels);
    let named = |members: &Vec<usize>| members.iter().map(|&at| labels[at].as_str()).collect();
    let listed = |heights: &[Number], tree: Option<&Tree>| JsonOutcome::Heights {
        heights: numbers.all(heights),
        merges: tree.map(Tree::parts).unwrap_or_default(),
    };
    let outcome = |outcome: &'a Outcome, tree: Option<Tree>| match outcome {
        Outcome::Merges(heights, tree) => listed(heights, Some(tree)),
        Outcome::Heights(heights) => listed(heights, tree.as_ref()),
        Outcome::Merge(sides, value) => {
            JsonOutcome::Merge { merge: sides.each_ref().map(named), value: numbers.one(value) }
        }
        Outcome::Matrix(clusters, values) => JsonOutcome::Matrix {
            clusters: clusters.iter().map(named).collect(),
            values: numbers.all(values),
        },
        Outcome::Value(value) => JsonOutcome::Value { value: numbers.one(value) },
        Outcome::Groups(groups) => JsonOutcome::Groups { groups },
    };
    let option = |(at, offered): (usize, &'a Offered)| JsonOption {
        letter: Choices::letter(at),
        offer: match &offered.offer {
            Offer::Outcome(offered) => outcome(offered, None),
            Offer::Tree(tree) => JsonOutcome::Tree { merges: tree.parts() },
            Offer::Method(method) => JsonOutcome::Method { rule: method.id },
        },
        mistake: offered.cause(),
    };
    let answer = |answer: &'a Answer| JsonAnswer {
        rule: answer.method.named(),
        outcome: outcome(&answer.outcome, answer.tree()),
        also_acceptable: answer.others.iter().map(|other| outcome(other, None)).collect(),
        all_ties_followed: answer.searched,
        tolerance: tolerance(answer),
        options: answer
            .choices
            .iter()
            .flat_map(|choices| choices.options.iter().enumerate().map(option))
            .collect(),
        right_option: answer.choices.as_ref().map(|choices| Choices::letter(choices.right)),
    };
    JsonItem {
        number: item.number.to_string(),
        ask: task.name(),
        labels,
        answers: answered.answers.iter().map(answer).collect(),
        right: task.own().map(Own::letters).unwrap_or_default(),
    }
}

fn tolerance(answer: &Answer) -> Option<JsonTolerance> {
    let mut each = answer.tolerances.each.iter().map(to_float);
    match answer.outcome {
        _ if answer.choices.is_some() => None,
        Outcome::Merges(..) | Outcome::Matrix(..) => Some(JsonTolerance::Each(each.collect())),
        _ => each.next().map(JsonTolerance::Value),
    }
}
