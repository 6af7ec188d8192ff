//! `showwork exam`, and the papers, keys and options behind it.

mod adding;
mod by_hand;
mod draws;
mod folder;
mod imports;
mod in_memory;
mod keys;
mod kinds;
mod leaks;
mod marks;
mod mistakes;
mod options;
mod packages;
mod papers;
mod released;
mod ties;
mod tolerances;

use std::collections::HashMap;

use serde_json::Value;
use showwork::{Document, Format};

use crate::support::{Sandbox, render_as};

/// Every kind of question, on six drawn points under five rules.
const EVERY_KIND: &str = "\
title: Every kind
generate: {points: 6, require: [rules_differ]}
decimals: 2
questions:
  - {ask: solve, rules: [average, ward], marks: 5}
  - {ask: next_merge, after: 2, rules: [centroid], marks: 2}
  - {ask: linkage, between: [[A, B], [C, D, E]], rules: [average]}
  - {ask: linkage, between: [[A, B], [C, D]], rules: [ward], choices: 5}
  - {ask: cut, k: 3, rules: [complete]}
  - {ask: cophenetic, between: [A, F], rules: [single], decimals: 3}
  - {ask: within_ss, k: 2, rules: [ward]}
  - {ask: dendrogram, rules: [complete], choices: 4}
  - {ask: which_rule}
  - {prompt: Why does single linkage chain?, answer: One close pair suffices.}
";

const QUIZ: &str = "generate: {points: 4}\nrules: [single]\nquestions: [{ask: solve}]";

/// A folder with `quiz.yaml`, after `exam` has run on it into `out`. The seed is 1 unless given.
#[track_caller]
fn exam(yaml: &str, arguments: &str) -> Sandbox {
    let sandbox = Sandbox::with(&[("quiz.yaml", yaml)]);
    let seed = if arguments.contains("--seed") { "" } else { "--seed 1" };
    sandbox.run(&format!("exam quiz.yaml -o out {seed} {arguments}")).succeeds();
    sandbox
}

/// Runs a command that must be refused with these `words`, and must change no file.
#[track_caller]
fn assert_refused(sandbox: &Sandbox, arguments: &str, words: &[&str]) {
    let before = sandbox.files("");
    sandbox.run(arguments).fails(2, words);
    assert!(before == sandbox.files(""), "{arguments} changed a file");
}

/// Runs a command that may only add to `folder`, and gives the names of the new files.
#[track_caller]
fn added_by(sandbox: &Sandbox, folder: &str, arguments: &str) -> Vec<String> {
    let before = sandbox.files(folder);
    sandbox.run(arguments).succeeds();
    let mut after = sandbox.files(folder);
    for (name, old) in &before {
        let new = after.remove(name).expect(name);
        let has_grown = name == "instructor/answers.csv" && new.starts_with(old);
        assert!(new == *old || has_grown || name.starts_with('.'), "{arguments} changed {name}");
    }
    after.into_keys().collect()
}

#[track_caller]
fn paper(yaml: &str) -> String {
    render_as(yaml, Format::Markdown, Document::Exam)
}

#[track_caller]
fn key(yaml: &str) -> String {
    render_as(yaml, Format::Markdown, Document::Key)
}

#[track_caller]
fn assert_says(page: &str, said: &[&str], unsaid: &[&str]) {
    said.iter().for_each(|words| assert!(page.contains(words), "no {words:?} in:\n{page}"));
    unsaid.iter().for_each(|words| assert!(!page.contains(words), "{words:?} in:\n{page}"));
}

type Row = HashMap<String, String>;

fn answer_rows(sandbox: &Sandbox) -> Vec<Row> {
    let table = csv::Reader::from_path(sandbox.path("out/instructor/answers.csv")).unwrap();
    table.into_deserialize().map(Result::unwrap).collect()
}

/// The saved variants, in the order of their names.
fn saved(sandbox: &Sandbox) -> Vec<String> {
    let files = sandbox.files("out/instructor/variants").into_values();
    files.map(|bytes| String::from_utf8(bytes).unwrap()).collect()
}

/// The rows of a saved variant's points or distances.
fn rows(yaml: &str) -> Vec<Vec<f64>> {
    let lines = yaml.lines().filter_map(|line| line.strip_prefix("  - [")?.strip_suffix(']'));
    lines.map(|line| line.split(", ").map(|cell| cell.parse().unwrap()).collect()).collect()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The numbers of an answer or an option in the trace, as they are printed.
fn numbers(answer: &Value) -> Vec<&str> {
    let all = list(&answer["heights"]).iter().chain([&answer["value"]]);
    all.filter_map(|number| number["text"].as_str()).collect()
}

/// The distances of all pairs, as `kodama` takes them.
fn condensed(points: &[Vec<f64>]) -> Vec<f64> {
    let apart = |p: &Vec<f64>, q: &Vec<f64>| {
        p.iter().zip(q).map(|(a, b)| (a - b).powi(2)).sum::<f64>().sqrt()
    };
    (0..points.len())
        .flat_map(|a| points[a + 1..].iter().map(move |q| apart(&points[a], q)))
        .collect()
}

/// Each merge's two clusters and its height, by another program. Ward's height is Δ.
fn outside_run(mut distances: Vec<f64>, size: usize, rule: &str) -> Vec<([usize; 2], f64)> {
    let tree = kodama::linkage(&mut distances, size, rule.parse().unwrap());
    let height = |value: f64| if rule == "ward" { value * value / 2.0 } else { value };
    tree.steps()
        .iter()
        .map(|step| ([step.cluster1, step.cluster2], height(step.dissimilarity)))
        .collect()
}

/// The members of the cluster that each merge forms, as bits.
fn clusters(merges: impl ExactSizeIterator<Item = [usize; 2]>) -> Vec<u64> {
    let size = merges.len() + 1;
    let mut all: Vec<u64> = (0..size).map(|at| 1 << at).collect();
    for [left, right] in merges {
        all.push(all[left] | all[right]);
    }
    all.split_off(size)
}
