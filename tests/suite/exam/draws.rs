//! What a recipe and a seed draw.

use std::collections::{BTreeSet, HashSet};

use super::{clusters, condensed, exam, list, outside_run, rows, saved};
use crate::support::{Sandbox, trace};

fn drawn(yaml: &str, arguments: &str) -> Vec<Vec<Vec<f64>>> {
    saved(&exam(yaml, &format!("{arguments} --format md --detail answers")))
        .iter()
        .map(|yaml| rows(yaml))
        .collect()
}

fn flat(variant: &[Vec<f64>]) -> String {
    variant.concat().iter().map(f64::to_string).collect::<Vec<_>>().join(" ")
}

/// Teachers have handed these papers out. No release may change them.
#[test]
fn a_seed_draws_the_same_data_for_good() {
    let points = drawn("generate: {points: 6, require: [rules_differ]}", "--variants 2");
    assert_eq!(flat(&points[0]), "7 2 6 9 0 2 9 0 1 0 3 4");
    assert_eq!(flat(&points[1]), "0 5 8 2 9 8 9 7 3 7 7 7");
    let matrix =
        drawn("generate: {distances: 4, range: [0, 5], step: 0.5}", "--variants 1 --seed 77");
    assert_eq!(flat(&matrix[0]), "4.5 3.5 4 1 2 0.5");
    let whole =
        drawn("generate: {points: 4, range: [-8, 8], require: [whole_distances]}", "--variants 1");
    assert_eq!(flat(&whole[0]), "6 4 6 1 6 -4 6 -6");
}

#[test]
fn data_depend_on_neither_the_count_nor_the_wording_nor_the_options() {
    let plain = drawn("generate: {points: 5}\nquestions: [{ask: solve}]", "--variants 3");
    let reworded = "title: Other\ngenerate: {points: 5}\nward_scale: distance\n\
        questions: [{ask: dendrogram, choices: 3}, {ask: cut, k: 2, marks: 7}]";
    assert_eq!(plain, drawn(reworded, "--variants 20")[..3]);
    assert_ne!(plain, drawn("generate: {points: 5}", "--variants 3 --seed 2"));
}

#[test]
fn each_new_exam_draws_a_seed_and_keeps_it() {
    let sandbox = Sandbox::with(&[("quiz.yaml", "generate: {points: 6}\nrules: [single]")]);
    let data = |folder: &str, arguments: &str| {
        sandbox.run(&format!("exam quiz.yaml --format md -o {folder} {arguments}")).succeeds();
        rows(&sandbox.read(&format!("{folder}/instructor/variants/0002.yaml")))
    };
    let first = data("final", "--variants 2");
    assert_ne!(first, data("practice", "--variants 2"));
    assert_eq!(first, data("final", "--variants 3 --force"));
    let seed = sandbox.read("final/instructor/seed.txt");
    assert_eq!(first, data("again", &format!("--variants 2 --seed {seed}")));
    let other = data("final", "--variants 2 --seed 5 --force");
    assert!(other != first && other == data("final", "--variants 4"));
}

#[test]
fn editing_the_roster_changes_nobody_else_s_paper() {
    let paper_of_s17 = |roster: &str| {
        let sandbox =
            Sandbox::with(&[("quiz.yaml", "generate: {points: 5}"), ("class.csv", roster)]);
        sandbox.run("exam quiz.yaml --roster class.csv --seed 1 -o out --format md").succeeds();
        sandbox.read("out/student/s17.md")
    };
    let paper = paper_of_s17("id,name\ns17,First Student\ns18,Second Student\n");
    assert!(paper.contains("Form s17") && paper.contains("First Student"), "{paper}");
    assert_eq!(paper, paper_of_s17("id,name\ns02,Third Student\ns17,First Student\n"));
}

#[test]
fn every_variant_is_free_of_ties_and_survives_rounding() {
    let yaml = "generate: {points: 6, require: [rules_differ, no_inversion]}\ndecimals: 1";
    for variant in saved(&exam(yaml, "--variants 40 --format md --detail answers")) {
        let (points, trace) = (rows(&variant), trace(&variant));
        let distances = condensed(&points);
        assert!(distances.iter().all(|&distance| distance > 0.0));
        let rounded: Vec<f64> =
            distances.iter().map(|distance| (distance * 10.0).round() / 10.0).collect();
        let mut trees = HashSet::new();
        for run in list(&trace["runs"]) {
            let rule = run["rule"].as_str().unwrap();
            assert!(list(&run["steps"]).iter().all(|step| step["tied"] == false), "{variant}");
            let [exact, by_hand] =
                [&distances, &rounded].map(|table| outside_run(table.clone(), 6, rule));
            assert!(exact.is_sorted_by_key(|step| step.1), "{rule}: {variant}");
            let [exact, by_hand] =
                [exact, by_hand].map(|run| clusters(run.iter().map(|step| step.0)));
            assert_eq!(exact, by_hand, "{rule}: {variant}");
            trees.insert(BTreeSet::from_iter(exact));
        }
        assert!(trees.len() > 1, "{variant}");
    }
}

#[test]
fn the_other_requirements_hold() {
    for points in
        drawn("generate: {points: 5, require: [inversion]}\nrules: [centroid]", "--variants 5")
    {
        assert!(!outside_run(condensed(&points), 5, "centroid").is_sorted_by_key(|step| step.1));
    }
    for points in drawn("generate: {points: 4, require: [whole_distances]}", "--variants 5") {
        assert!(condensed(&points).iter().all(|distance| distance.fract() == 0.0), "{points:?}");
    }
    let yaml =
        "generate: {points: 6, require: [all_rules_differ]}\nrules: [single, complete, average]";
    for points in drawn(yaml, "--variants 5") {
        let tree = |rule| {
            BTreeSet::from_iter(clusters(
                outside_run(condensed(&points), 6, rule).iter().map(|step| step.0),
            ))
        };
        assert_eq!(HashSet::from(["single", "complete", "average"].map(tree)).len(), 3);
    }
}

/// Two of the values 0 to 3 can be drawn in 12 ways, one of which is the sample.
const TINY: &str = "generate: {points: 2, dimensions: 1, range: [0, 3]}\nrules: [single]";

#[test]
fn no_two_variants_are_alike_and_none_is_the_sample() {
    let sample =
        crate::support::render_as(TINY, showwork::Format::Markdown, showwork::Document::Exam);
    let variants = drawn(TINY, "--variants 11");
    assert_eq!(variants.iter().map(|points| flat(points)).collect::<HashSet<_>>().len(), 11);
    let table = |a: f64, b: f64| format!("| A | {a} |\n| B | {b} |");
    assert!(
        (0..16).any(|at| sample.contains(&table(f64::from(at / 4), f64::from(at % 4)))),
        "{sample}"
    );
    assert!(variants.iter().all(|points| !sample.contains(&table(points[0][0], points[1][0]))));

    let sandbox = Sandbox::with(&[("quiz.yaml", TINY)]);
    sandbox
        .run("exam quiz.yaml --variants 12")
        .fails(2, &["quiz.yaml:1:1", "run out of different data"]);
    assert!(!sandbox.has("exams"));
}

#[test]
fn two_ids_that_draw_the_same_data_are_an_error() {
    let roster: String = (0..12).map(|id| format!("s{id}\n")).collect();
    let sandbox = Sandbox::with(&[("quiz.yaml", TINY), ("class.csv", &format!("id\n{roster}"))]);
    sandbox
        .run("exam quiz.yaml --roster class.csv")
        .fails(2, &["class.csv:", "draw the same data", "--seed"]);
}

#[test]
fn a_recipe_that_fails_names_what_rejected_most() {
    for (yaml, cause) in [
        ("generate: {points: 5, require: [inversion]}\nrules: [single]", "never meet `inversion`"),
        (
            "generate: {points: 5, require: [rules_differ]}\nrules: [ward]",
            "never meet `rules_differ`",
        ),
        // Most of these draws have a tie, and a tie is looked for first.
        (
            "generate: {points: 3, dimensions: 20, range: [0, 1], require: [rules_differ]}",
            "is `rules_differ`",
        ),
        (
            "generate: {points: 6, dimensions: 9, require: [whole_distances]}",
            "is `whole_distances`",
        ),
        ("generate: {distances: 26, range: [0, 3]}", "is no tie at any step"),
    ] {
        Sandbox::with(&[("quiz.yaml", yaml)])
            .run("exam quiz.yaml --variants 200 --seed 1")
            .fails(2, &["quiz.yaml:1:1", cause]);
    }
}
