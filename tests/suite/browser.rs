//! HTML pages in Chromium and Firefox. The checks are in `tests/browser`, where `npm ci` installs their driver.

use std::process::Command;

use showwork::Format;

use crate::support::{Run, Sandbox, render, repository};

/// No line between two points passes over a third.
const POINTS: &str = "
points: {A: [0, 0], B: [1, 1], C: [4, 0], D: [6, 2], E: [2, 7], F: [10, 9]}
rules: [single, complete, average, centroid, weighted, median, ward]
";

/// The labels are long enough to lay the tree on its side.
const SIMILARITIES: &str = "
labels: [Cardiff Central, Edinburgh Waverley, Leeds, Bristol Parkway, York]
similarities: [[0.1], [0.3, 0.6], [0.8, -0.2, 0.2], [0.15, 0.5, 0.95, 0.25]]
rules: [single, average]
";

const INVERSION: &str = "
points: {A: [0, 0], B: [2, 0], C: [1, 1.8]}
rules: [centroid]
";

const QUESTIONS: &str = "
points: {A: [0, 0], B: [1, 0], C: [4, 0], D: [5, 3]}
rules: [single]
questions:
  - ask: cophenetic
    between: [P, R]
    labels: [P, Q, R]
    similarities: [[0.5], [-0.25, -0.75]]
  - {ask: solve}
  - {ask: cut, k: 2}
  - {ask: dendrogram, choices: 3}
  - {ask: next_merge, after: 1}
  - {ask: next_merge, after: 0, points: {P: 0, Q: 1, R: 2}}
  - {ask: matrix, after: 1, rules: [average]}
  - {ask: distances}
  - {prompt: Which can invert?, options: [Single, Centroid, Median], right: [b, c]}
  - {ask: linkage, between: [[A, B], [C]], rules: [ward]}
";

/// As many observations as a step-through takes, with names that only their ends tell apart.
fn twelve() -> String {
    let point =
        |at: usize| format!("Lakeside District Office {at}: [{}, {}]", at * at, at * 37 % 91);
    format!("{{points: {{{}}}, rules: [average]}}", Vec::from_iter((1..=12).map(point)).join(", "))
}

/// Each exercise as a page beside its trace.
fn samples() -> Sandbox {
    let sandbox = Sandbox::with(&[]);
    let exercises = [
        ("points", POINTS),
        ("similarities", SIMILARITIES),
        ("inversion", INVERSION),
        ("questions", QUESTIONS),
        ("twelve", &twelve()),
    ];
    for (name, yaml) in exercises {
        sandbox.write(&format!("pages/{name}.html"), render(yaml, Format::Html));
        sandbox.write(&format!("pages/{name}.json"), render(yaml, Format::Json));
    }
    sandbox
}

/// Runs a file of checks in Chromium, on the pages in the sandbox's folder `pages`.
pub fn check(script: &str, sandbox: &Sandbox) {
    check_in("chromium", script, sandbox);
}

pub fn check_in_both(script: &str, sandbox: &Sandbox) {
    check(script, sandbox);
    check_in("firefox-esr", script, sandbox);
}

fn check_in(browser: &str, script: &str, sandbox: &Sandbox) {
    let mut node = Command::new("node");
    node.arg(script).current_dir(repository("tests/browser"));
    Run::of(node.env("PAGES", sandbox.path("pages")).env("BROWSER", browser)).succeeds();
}

#[test]
#[ignore = "needs chromium, firefox-esr, node and `npm ci` in tests/browser"]
fn the_step_through_shows_what_the_trace_holds() {
    check_in_both("stepper.js", &samples());
}

#[test]
#[ignore = "needs chromium, firefox-esr, node and `npm ci` in tests/browser"]
fn answer_boxes_mark_each_field_and_name_mistakes() {
    check_in_both("answers.js", &samples());
}

#[test]
#[ignore = "needs chromium, firefox-esr, node and `npm ci` in tests/browser"]
fn every_page_is_accessible_offline_and_fits_a_phone() {
    let sandbox = samples();
    let mut build = sandbox.command("build --format html -o pages/built");
    Run::of(build.arg(repository("exercises"))).succeeds();
    check_in_both("pages.js", &sandbox);
}

#[test]
#[ignore = "needs chromium, firefox-esr, node and `npm ci` in tests/browser"]
fn a_lesson_is_set_as_a_textbook_is() {
    let yaml = "{points: [[-1, -2], [1, -3], [2, 4], [7, 5]], rules: [single, ward]}";
    let sums = "{points: [[0, 0], [3, 2], [8, 2], [12, 5], [4, 9]], rules: [average]}";
    let sandbox = Sandbox::with(&[
        ("pages/lesson.html", &render(yaml, Format::Html)),
        ("pages/sums.html", &render(sums, Format::Html)),
    ]);
    check_in_both("layout.js", &sandbox);
}
