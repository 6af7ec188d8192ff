//! What only the crate can see of the reader: prose, variants and the schema.

use super::model::Observations;
use super::model::{Exercise, Input};
use super::{keys, schema};
use crate::load;
use crate::question::Method;
use crate::read::file::DataFile;

fn load_with(yaml: &str, rules: &[String]) -> Exercise {
    let bytes = b"name;x;y\nno;0;0\n01;1,5;2\nC;4;1".to_vec();
    let read_data = &|name: &str| Ok(DataFile { name: name.to_owned(), bytes: bytes.clone() });
    let input =
        Input { name: "a/quiz.1.yaml", bytes: yaml.as_bytes(), rules, detail: None, read_data };
    load(&input).unwrap_or_else(|problems| panic!("{yaml}\n{problems}"))
}

fn intro(text: &str) -> String {
    let yaml = format!("points: [0, 1]\nintro: |\n  {}", text.replace('\n', "\n  "));
    load_with(&yaml, &[]).intro.unwrap().0
}

#[test]
fn formulas_end_up_between_dollars() {
    for (typed, written) in [
        (r"\( x^2 \) and $y$ and $ z_1 $", "$x^2$ and $y$ and $z_1$"),
        ("\\[\n  a +\n  b\n\\]", "$$a + b$$"),
        ("$$\nΔ ≤ 5\\%\n$$", r"$$\Delta \le 5\%{}$$"),
        ("$5 and $6, or $5-$6, for $n$", r"\$5 and \$6, or \$5-\$6, for $n$"),
        (r"`\(x\)` and `$\input$`, \$ and \*", r"`\(x\)` and `$\input$`, \$ and \*"),
        ("```r\nd$x + d$y\n```", "```r\nd$x + d$y\n```"),
        (
            r"$\begin{cases} 1 & x \\ 0 & \text{else} \end{cases}$",
            r"$\begin{cases} 1 & x \\ 0 & \text{else} \end{cases}$",
        ),
    ] {
        assert_eq!(intro(typed), written);
        assert_eq!(intro(written), written);
    }
}

#[test]
fn rules_from_the_caller_replace_the_files() {
    let yaml = "points: [0, 1, 3]\nrules: [single, complete]\nexpect: {single: 1, complete: 1}\n\
                questions: [{ask: solve, distances: [[1]]}, {ask: solve, rules: [single]}]";
    let exercise = load_with(yaml, &["Ward".to_owned(), "complete".to_owned()]);
    let names = |methods: Vec<Method>| Vec::from_iter(methods.iter().map(|method| method.id));
    assert_eq!(exercise.title, "quiz.1");
    assert_eq!(names(exercise.plan.methods()), ["ward", "complete"]);
    assert_eq!(
        exercise.expect.iter().map(|expected| expected.method.id).collect::<Vec<_>>(),
        ["complete"]
    );
    assert_eq!(names(exercise.questions[0].task.methods()), ["complete"]);
    assert_eq!(names(exercise.questions[1].task.methods()), ["single"]);
}

const EVERYTHING: &str = r#"
title: 'Ward''s "rule": #1 \ {x}'
intro: "Two lines,\n\nand $5 for \\(x^2\\)."
summary: s
course: c
topic: t
level: 1
author: a
institution: i
date: 2027-03-12
duration: 1 h
instructions: No *books*.
omit: [plot]
lines: 3
goals: [One, '$x$']
data: table.csv
standardize: range
rules: [ward, single]
decimals: 2
ward_scale: distance
ties: error
cuts: [{k: 2}, {height: sqrt(1/3)}]
expect: {single: [1.10]}
documents: [exam, key]
paper: letter
hide: [traps]
show: [cophenetic]
notes: {data: In cm.}
examples:
  - {ask: solve, points: [1/3, -1.5e-60, 1e60, 0.125], metric: manhattan, rules: single, ties: first}
  - {ask: within_ss, height: 1, distances: [[2*sqrt(2)], [3, 4]], euclidean: true, detail: answers}
  - {ask: cut, k: 2, similarities: {A: {B: -1}}, rules: single, expect: [1, 2]}
questions:
  - {ask: next_merge, after: 1, marks: 1.5, choices: 4, title: T, prompt: P}
  - {ask: linkage, between: [[no, C], [01]]}
  - {ask: linkage, given: {sizes: [1, 2], centroids: [[1], [2]], cross_distances: [1, sqrt(2)]}}
  - {ask: linkage, given: {centroid_distance: 3}}
  - {ask: cophenetic, between: [C, no]}
  - {ask: dendrogram, rules: single}
  - {ask: which_rule}
  - title: Story
    prompt: Once.
    points: [0, 2, 7]
    decimals: 1
    provide: [plot]
    parts:
      - {ask: solve, lines: 0, wording: Go on., provide: [distances]}
      - {ask: cut, k: 2, standardize: range}
  - {parts: [{ask: solve}]}
  - {prompt: Why?, answer: Because.}
"#;

#[test]
fn a_variant_loads_to_the_same_exercise() {
    let mut exercise = load_with(EVERYTHING, &[]);
    let Observations::Fixed(data) = &exercise.observations else { panic!("the data are fixed") };
    let yaml = exercise.variant_yaml(data, "0007", Some("O'Neil,\u{a0}Ann"));
    assert!(!yaml.contains("table.csv"));
    exercise.remarks.clear();
    exercise.form = Some("0007".to_owned());
    exercise.student = Some("O'Neil,\u{a0}Ann".to_owned());
    assert_eq!(format!("{:#?}", load_with(&yaml, &[])), format!("{exercise:#?}"));
}

#[test]
fn the_schema_describes_every_key() {
    let schema: serde_json::Value = schema().parse().unwrap();
    let item = &schema["properties"]["questions"]["anyOf"][0]["items"];
    for (object, tables) in [(&schema, keys::EXERCISE), (item, keys::ITEM)] {
        for key in tables.iter().copied().flatten() {
            assert_eq!(object["properties"][key.names[0]]["description"], key.about);
        }
    }
    assert_eq!(item["properties"]["ask"]["enum"][1], "next_merge");
}
