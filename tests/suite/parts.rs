//! Questions with parts, the author's own wording, exercises without data, and a recipe's columns.

use std::collections::BTreeSet;

use showwork::{Document, Format};

use crate::support::{Sandbox, load, render, render_as, trace};

const STORY: &str = "
generate: {points: 4}
rules: [single]
questions:
  - {ask: next_merge}
  - title: Farms
    prompt: Three farms lie along a road.
    points: {Upland: 0, Vale: 3, Weir: 8}
    rules: [complete]
    decimals: 1
    parts:
      - {ask: solve, marks: 3}
      - {ask: solve, points: [0, 1, 5], rules: [average]}
      - {ask: cophenetic, between: [Upland, Weir], wording: When do the ends meet?}
  - {ask: cut, k: 2}
";

fn refused(yaml: &str) -> String {
    let problems = load(yaml).map(drop).expect_err(yaml);
    let [problem] = &problems.0[..] else { panic!("{problems}") };
    format!("{}: {}", problem.location.as_ref().unwrap().line, problem.message)
}

#[test]
fn parts_are_numbered_in_one_list_and_inherit_from_their_question() {
    let trace = trace(STORY);
    let questions = trace["questions"].as_array().unwrap();
    let numbers = Vec::from_iter(questions.iter().map(|each| each["number"].as_str().unwrap()));
    assert_eq!(numbers, ["1", "2a", "2b", "2c", "3"]);
    let sandbox = Sandbox::with(&[("quiz.yaml", STORY)]);
    sandbox.run("exam quiz.yaml --variants 1 --seed 1 --format md,moodle -o out").succeeds();
    let answers = sandbox.read("out/instructor/answers.csv");
    for row in [",2a,complete,3.0 8.0,", ",2b,average,1.0 4.5,", ",2c,complete,8.0,", ",3,single,"]
    {
        assert!(answers.contains(row), "{row}\n{answers}");
    }
    sandbox.run("render out/instructor/variants/0001.yaml --as exam -o again/0001.md").succeeds();
    assert_eq!(sandbox.read("again/0001.md"), sandbox.read("out/student/0001.md"));
    let moodle = sandbox.read("out/instructor/moodle.xml");
    assert!(moodle.contains("Question 2c"));
    assert_eq!(moodle.matches("Three farms lie").count(), 3);
}

#[test]
fn a_story_is_told_once_and_a_part_that_returns_to_its_data_says_so() {
    for document in [Document::Tutorial, Document::Exam] {
        let page = render_as(STORY, Format::Markdown, document);
        for words in
            ["Farms", "Three farms lie", "When do the ends", "those of Question 2", "the main data"]
        {
            assert_eq!(page.matches(words).count(), 1, "{words}\n{page}");
        }
        assert!(!page.contains("At what height do"));
    }
}

#[test]
fn wording_keeps_the_figures_that_are_given() {
    let yaml = "questions: [{ask: linkage, given: {centroid_distance: 37}, rules: centroid, wording: How far?}]";
    let paper = render_as(yaml, Format::Markdown, Document::Exam);
    assert!(paper.contains("37") && paper.contains("How far?") && !paper.contains("Find the"));
}

#[test]
fn a_question_with_parts_asks_nothing_itself() {
    let many = format!("parts: [{}]", ["{ask: solve}"; 27].join(", "));
    for (keys, words) in [
        ("marks: 2, parts: [{ask: solve}]", "`marks` does not apply here"),
        ("ask: solve, parts: [{ask: solve}]", "asks nothing itself"),
        ("k: 2, parts: [{ask: solve}]", "`k` does not apply here"),
        ("parts: [{parts: [{ask: solve}]}]", "part 1a cannot have `parts`"),
        ("parts: []", "the list of parts is empty"),
        (&many, "27 parts"),
    ] {
        let message = refused(&format!("points: [0, 1]\nquestions: [{{{keys}}}]"));
        assert!(message.starts_with("2: ") && message.contains(words), "{message}");
    }
}

const NO_DATA: &str = "
questions:
  - {prompt: Why can heights fall?, answer: Centres move.}
  - {ask: solve, points: {Ash: 0, Birch: 3, Cedar: 8}, rules: [single]}
";

#[test]
fn an_exercise_whose_questions_need_no_data_has_none() {
    let page = render(NO_DATA, Format::Markdown);
    assert!(page.contains("Centres move.") && !page.contains("0 observations"), "{page}");
    assert_eq!(page.matches("\n## ").count(), 1, "{page}");
    assert_eq!(trace(NO_DATA)["runs"], serde_json::json!([]));
    let sandbox = Sandbox::with(&[("quiz.yaml", NO_DATA)]);
    for _ in 0..2 {
        sandbox.run("exam quiz.yaml --variants 2 --format md,tex,moodle,canvas -o out").succeeds();
    }
    let paper = sandbox.read("out/student/0002.md");
    assert!(paper.contains("Why can") && !paper.contains("0 observations"), "{paper}");
    sandbox
        .run("render out/instructor/variants/0002.yaml --as key -o again/0002.key.md")
        .succeeds();
    assert_eq!(sandbox.read("again/0002.key.md"), sandbox.read("out/instructor/0002.key.md"));
}

#[test]
fn asking_for_data_that_are_not_there_is_an_error() {
    for (more, words) in [
        ("  - {ask: cut, k: 2}", "item 3 and its exercise have no data"),
        ("  - {parts: [{prompt: P, answer: A, provide: plot}]}", "`provide` needs data"),
        ("cuts: [{k: 2}]", "an exercise without data"),
        ("pionts: [0, 1]", "unknown key"),
    ] {
        let message = refused(&format!("{NO_DATA}{more}"));
        assert!(message.starts_with("5: ") && message.contains(words), "{message}");
    }
    let sandbox = Sandbox::with(&[("a.yaml", &NO_DATA.replace("questions", "examples"))]);
    sandbox.run("render a.yaml --as exam").fails(2, &["a.yaml:3", "nothing to ask"]);
}

/// The points of 30 variants.
fn drawn(recipe: &str) -> Vec<Vec<Vec<f64>>> {
    let sandbox = Sandbox::with(&[("a.yaml", &format!("rules: [single]\ngenerate: {{{recipe}}}"))]);
    sandbox.run("exam a.yaml --variants 30 --seed 1 --format md -o out").succeeds();
    let points = |bytes: Vec<u8>| {
        let text = String::from_utf8(bytes).unwrap();
        let rows = text.lines().filter_map(|line| line.strip_prefix("  - "));
        rows.map(|row| serde_json::from_str(row).unwrap()).collect()
    };
    sandbox.files("out/instructor/variants").into_values().map(points).collect()
}

#[test]
fn each_column_is_drawn_from_its_own_range_and_step() {
    let points =
        drawn("points: 4, range: [[3, 5], [100, 400], [0, 1]], step: [0.5, 100, 1]").concat();
    let seen = |k: usize| BTreeSet::from_iter(points.iter().map(|point| point[k].to_string()));
    assert_eq!(Vec::from_iter(seen(0)), ["3", "3.5", "4", "4.5", "5"]);
    assert_eq!(Vec::from_iter(seen(1)), ["100", "200", "300", "400"]);
    assert_eq!(Vec::from_iter(seen(2)), ["0", "1"]);
    assert_eq!(drawn("points: 4, range: [[0, 9], [0, 9]], step: [1, 1]"), drawn("points: 4"));
}

#[test]
fn distances_can_be_whole_across_columns_with_different_steps() {
    let recipe = "points: 3, range: [[0, 24], [0, 30]], step: [2, 1.5], require: whole_distances";
    for points in drawn(recipe) {
        for (p, q) in [(0, 1), (0, 2), (1, 2)].map(|(a, b)| (&points[a], &points[b])) {
            assert_eq!(((p[0] - q[0]).powi(2) + (p[1] - q[1]).powi(2)).sqrt().fract(), 0.0);
        }
    }
}

#[test]
fn ranges_and_steps_must_fit_the_columns() {
    for (recipe, words) in [
        ("points: 4, dimensions: 3, range: [[0, 9], [0, 5]]", "each point has 3 coordinates"),
        ("points: 4, range: [[0, 9], [0, 5]], step: [1, 1, 1]", "`step` is given for 3 columns"),
        ("distances: 4, step: [1, 2]", "drawn distances have no columns"),
        ("points: 4, range: [[0, 9], [5, 0]]", "not above its first"),
        ("points: 4, range: [[0, 90], [0, 5]], step: 10", "wider than `range`"),
    ] {
        let message = refused(&format!("generate: {{{recipe}}}"));
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn a_column_prints_with_even_places() {
    let page = render("points: {A: [3.5, 1], B: [4, 20]}", Format::Markdown);
    assert!(page.contains("| A | 3.5 | 1 |") && page.contains("| B | 4.0 | 20 |"), "{page}");
}

#[test]
fn a_label_never_reads_as_notation() {
    for label in ["Smith, J", "{x}", "Trinidad and Tobago", "a; b", "(b)"] {
        let yaml = format!("points: {{'{label}': 0, P: 1, Q: 5}}\nrules: [single]");
        let page = render(&yaml, Format::Html);
        assert!(page.contains(&format!("“{label}” and P")), "{label}");
    }
    let lettered = "points: {a: 0, b: 1, c: 5, d: 12}\nquestions: [{ask: next_merge, rules: single, choices: 3}]";
    assert!(render_as(lettered, Format::Html, Document::Exam).contains("{a}"));
    let formula = |label| render(&format!("points: {{A: [0, 0], {label}: [1, 1]}}"), Format::Latex);
    assert!(formula("G").contains(r"d(\text{A}, \text{G})") && formula("B").contains("d(A, B)"));
}
