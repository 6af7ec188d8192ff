//! The JSON trace, format 2. Its names are a promise to other programs.

use std::cmp::Ordering;

use rayon::prelude::*;
use serde::Serialize;

use super::newick::newick;
use crate::cluster::{Centre, Cluster, How, Link, Linkage, Rule, Run, Step};
use crate::diagnostic::Diagnostic;
use crate::exact::{Number, to_float};
use crate::formula::exact_tex;
use crate::question::{Answer, Answered, Choices, Cut, Offer, Offered, Outcome};
use crate::solution::{Solution, Solved};
use crate::spec::{CutAt, Document, Item};

const FORMAT: u32 = 2;

#[derive(Serialize)]
struct Trace<'a> {
    format: u32,
    title: &'a str,
    labels: &'a [String],
    decimals: usize,
    ward_scale: &'static str,
    runs: Vec<Box<serde_json::value::RawValue>>,
    examples: Vec<JsonItem<'a>>,
    questions: Vec<JsonItem<'a>>,
}

#[derive(Serialize)]
struct JsonRun {
    rule: &'static str,
    steps: Vec<JsonStep>,
    cuts: Vec<JsonCut>,
    leaf_order: Vec<usize>,
    scipy_linkage: Vec<(usize, usize, f64, usize)>,
    r_merge: Vec<[i64; 2]>,
    newick: String,
}

#[derive(Serialize)]
struct JsonStep {
    left: usize,
    right: usize,
    height: JsonNumber,
    tied: bool,
    computations: Vec<Computation>,
}

#[derive(Serialize)]
struct JsonNumber {
    float: f64,
    text: String,
    tex: Option<String>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Quantity {
    Number(JsonNumber),
    Point(Vec<JsonNumber>),
}

#[derive(Serialize)]
struct Computation {
    op: &'static str,
    clusters: Vec<usize>,
    operands: Vec<Quantity>,
    result: Quantity,
}

#[derive(Serialize)]
struct JsonCut {
    #[serde(skip_serializing_if = "Option::is_none")]
    k: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    height: Option<JsonNumber>,
    groups: Vec<usize>,
}

#[derive(Serialize)]
struct JsonItem<'a> {
    ask: &'static str,
    labels: &'a [String],
    answers: Vec<JsonAnswer<'a>>,
}

#[derive(Serialize)]
struct JsonAnswer<'a> {
    rule: &'static str,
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
    Heights(Vec<f64>),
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
    Groups {
        groups: &'a [usize],
    },
    Tree {
        merges: Vec<[usize; 2]>,
    },
    Rule {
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
        ward_scale: exercise.settings.ward_scale.name(),
        runs: runs?,
        examples: exercise.examples.iter().zip(&solution.examples).map(item).collect(),
        questions: exercise.questions.iter().zip(&solution.questions).map(item).collect(),
    };
    Ok(serde_json::to_string(&trace)? + "\n")
}

fn item<'a>((item, answered): (&Item, &'a Answered)) -> JsonItem<'a> {
    let (numbers, labels) = (Numbers(item.settings.decimals), &answered.data.labels);
    let listed = |heights: &[Number], run: Option<&Run>| {
        let steps = run.iter().flat_map(|run| &run.steps);
        let merges = steps.map(|step| [step.left.id(), step.right.id()]).collect();
        JsonOutcome::Heights { heights: numbers.all(heights), merges }
    };
    let outcome = |outcome: &'a Outcome, run: Option<&Run>| match outcome {
        Outcome::Merges(heights, sequence) => listed(heights, Some(&sequence.0)),
        Outcome::Heights(heights) => listed(heights, run),
        Outcome::Merge(sides, value) => JsonOutcome::Merge {
            merge: sides
                .each_ref()
                .map(|side| side.iter().map(|&at| labels[at].as_str()).collect()),
            value: numbers.one(value),
        },
        Outcome::Value(value) => JsonOutcome::Value { value: numbers.one(value) },
        Outcome::Groups(groups) => JsonOutcome::Groups { groups },
    };
    let option = |(at, offered): (usize, &'a Offered)| JsonOption {
        letter: Choices::letter(at),
        offer: match &offered.offer {
            Offer::Outcome(offered) => outcome(offered, None),
            Offer::Tree(tree) => JsonOutcome::Tree { merges: tree.merges() },
            Offer::Rule(rule) => JsonOutcome::Rule { rule: rule.name() },
        },
        mistake: offered.cause(),
    };
    let answer = |answer: &'a Answer| JsonAnswer {
        rule: answer.linkage.rule.name(),
        outcome: outcome(&answer.outcome, answer.steps().map(|(run, _)| run)),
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
        ask: item.ask.name(),
        labels,
        answers: answered.answers.iter().map(answer).collect(),
    }
}

fn tolerance(answer: &Answer) -> Option<JsonTolerance> {
    let mut each = answer.tolerances.each.iter().map(to_float);
    match answer.outcome {
        _ if answer.choices.is_some() => None,
        Outcome::Merges(..) => Some(JsonTolerance::Heights(each.collect())),
        _ => each.next().map(JsonTolerance::Value),
    }
}

/// Writes numbers with this many places.
#[derive(Clone, Copy)]
struct Numbers(usize);

impl Numbers {
    fn one(self, number: &Number) -> JsonNumber {
        let rounded = number.round(self.0);
        let tex = if rounded.is_exact() { Some(rounded.natural()) } else { exact_tex(number) };
        JsonNumber { float: number.to_float(), text: rounded.fixed(), tex }
    }

    fn all(self, numbers: &[Number]) -> Vec<JsonNumber> {
        numbers.iter().map(|number| self.one(number)).collect()
    }

    fn run(self, Solved { run, cuts, .. }: &Solved) -> JsonRun {
        let mut centred = Vec::new();
        let steps = run.steps.iter().map(|step| {
            let mut computations = Vec::new();
            for link in step.working.iter().flat_map(|working| &working.links) {
                computations.extend(
                    link.new_centres(&mut centred).into_iter().map(|centre| self.centre(centre)),
                );
                computations.push(self.link(&run.linkage, link));
            }
            JsonStep {
                left: step.left.id(),
                right: step.right.id(),
                height: self.one(&step.height),
                tied: step.tied,
                computations,
            }
        });
        let steps: Vec<JsonStep> = steps.collect();
        let cut = |Cut { at, groups, .. }: &Cut| match at {
            CutAt::Groups(count) => {
                JsonCut { k: Some(*count), height: None, groups: groups.clone() }
            }
            CutAt::Height(height) => JsonCut {
                k: None,
                height: Some(self.one(&height.clone().into())),
                groups: groups.clone(),
            },
        };
        let ordered = |step: &JsonStep| [step.left.min(step.right), step.left.max(step.right)];
        let size = run.size() as i64;
        let in_r =
            |id: usize| if (id as i64) < size { -1 - id as i64 } else { id as i64 - size + 1 };
        let scipy_row = |(json, step): (&JsonStep, &Step)| {
            let ([a, b], height) = (ordered(json), json.height.float);
            (
                a,
                b,
                if run.linkage.reports_delta() { (2.0 * height).sqrt() } else { height },
                step.merged.size(),
            )
        };
        JsonRun {
            rule: run.linkage.rule.name(),
            cuts: cuts.iter().map(cut).collect(),
            leaf_order: run.leaf_order(),
            scipy_linkage: steps.iter().zip(&run.steps).map(scipy_row).collect(),
            r_merge: steps.iter().map(|step| ordered(step).map(in_r)).collect(),
            newick: newick(run, self.0),
            steps,
        }
    }

    fn point(self, centre: &Centre) -> Quantity {
        Quantity::Point(self.all(&centre.coordinates))
    }

    fn centre(self, centre: &Centre) -> Computation {
        let operands = centre.operands.iter().map(|operand| self.point(operand)).collect();
        Computation {
            op: "centroid",
            clusters: vec![centre.cluster.id()],
            operands,
            result: self.point(centre),
        }
    }

    fn link(self, linkage: &Linkage, link: &Link) -> Computation {
        let listed =
            |numbers: &[Number]| self.all(numbers).into_iter().map(Quantity::Number).collect();
        let own = if linkage.rule == Rule::Ward { "delta" } else { "distance" };
        let extreme = |keeps: &Ordering| if keeps.is_lt() { "min" } else { "max" };
        let (op, operands) = match &link.how {
            How::Extreme(keeps, values) => (extreme(keeps), listed(values)),
            How::Kept(keeps, values) => (extreme(keeps), listed(values)),
            How::Mean(values) => ("mean", listed(values)),
            How::Halves(values) => ("mean", listed(values)),
            How::Centres(centres) => {
                (own, centres.iter().map(|centre| self.point(centre)).collect())
            }
            How::Update(values) => (own, listed(values)),
            How::Squares(across) => (own, listed(across)),
            How::Unlisted => (own, Vec::new()),
            How::Pair | How::Witness(_) => ("distance", Vec::new()),
        };
        let result = if op == "delta" { linkage.cost(&link.result) } else { link.result.clone() };
        Computation {
            op,
            clusters: link.clusters.iter().map(Cluster::id).collect(),
            operands,
            result: Quantity::Number(self.one(&result)),
        }
    }
}
