//! Multiple choice: one right option, which nothing but the working finds.

use std::collections::{BTreeSet, HashSet};

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde_json::Value;
use showwork::{Document, Format};

use super::{clusters, condensed, exam, key, list, numbers, outside_run, rows, saved};
use crate::support::{Sandbox, load, render, render_as, trace};

const VARIANTS: usize = 160;

/// Each variant's points, and the first answer of each of its questions.
fn answers(questions: &[&str]) -> Vec<(Vec<Vec<f64>>, Vec<Value>)> {
    let yaml = format!(
        "generate: {{points: 6, require: [rules_differ]}}\ndecimals: 2\ndetail: answers\nquestions: [{}]",
        questions.join(", ")
    );
    let first = |variant: &String| {
        let trace = trace(variant);
        (
            rows(variant),
            list(&trace["questions"]).iter().map(|each| each["answers"][0].clone()).collect(),
        )
    };
    saved(&exam(&yaml, &format!("--variants {VARIANTS} --format tex"))).iter().map(first).collect()
}

fn right(answer: &Value) -> usize {
    let options = list(&answer["options"]);
    assert_eq!(options.iter().filter(|option| option["mistake"].is_null()).count(), 1);
    let right =
        options.iter().position(|option| option["letter"] == answer["right_option"]).unwrap();
    assert!(options[right]["mistake"].is_null());
    right
}

/// Each of four ranks should come up a quarter of the time. Options that score alike share ranks.
#[track_caller]
fn assert_even(what: &str, scored: impl Iterator<Item = (usize, Vec<f64>)>) {
    let mut shares = [0.0; 4];
    for (right, scores) in scored {
        let below = scores.iter().filter(|&&score| score < scores[right]).count();
        let alike = scores.iter().filter(|&&score| score == scores[right]).count();
        shares[below..below + alike]
            .iter_mut()
            .for_each(|share| *share += 1.0 / (alike * VARIANTS) as f64);
    }
    assert!(shares.iter().all(|share| (0.13..0.37).contains(share)), "{what}: {shares:?}");
}

fn values(option: &Value) -> Vec<f64> {
    numbers(option).iter().map(|text| text.parse().unwrap()).collect()
}

#[test]
fn right_values_are_spread_evenly_over_positions_and_size_ranks() {
    let questions = [
        "{ask: linkage, between: [[A, B], [C, D]], rules: [single], choices: 4}",
        "{ask: linkage, between: [[A, B], [C, D]], rules: [complete], choices: 4}",
        "{ask: linkage, between: [[A, B, C], [D, E]], rules: [average], choices: 4}",
        "{ask: linkage, between: [[A, B, C], [D]], rules: [ward], choices: 4}",
        "{ask: next_merge, after: 2, rules: [centroid], choices: 4}",
        "{ask: cophenetic, between: [A, F], rules: [average], choices: 4}",
        "{ask: within_ss, k: 2, rules: [ward], choices: 4}",
        "{ask: solve, rules: [single], choices: 4}",
    ];
    let variants = answers(&questions);
    for (at, question) in questions.iter().enumerate() {
        let answers = || variants.iter().map(|(_, answers)| &answers[at]);
        for answer in answers() {
            let options = list(&answer["options"]);
            assert_eq!(numbers(&options[right(answer)]), numbers(answer));
            let printed =
                options.iter().map(|option| (option["merge"].to_string(), numbers(option)));
            assert_eq!(printed.collect::<HashSet<_>>().len(), 4, "{answer}");
        }
        assert_even(question, answers().map(|answer| (right(answer), vec![0.0, 1.0, 2.0, 3.0])));
        let sizes = |answer: &Value| {
            list(&answer["options"]).iter().map(|option| values(option).iter().sum()).collect()
        };
        assert_even(question, answers().map(|answer| (right(answer), sizes(answer))));
    }
}

fn tree(option: &Value) -> BTreeSet<u64> {
    let merges: Vec<[usize; 2]> = serde_json::from_value(option["merges"].clone()).unwrap();
    clusters(merges.into_iter()).into_iter().collect()
}

#[test]
fn one_tree_is_right_and_is_no_more_like_the_others_than_they_are() {
    let variants = answers(&[
        "{ask: dendrogram, rules: [complete], choices: 4}",
        "{ask: which_rule, choices: 3}",
    ]);
    let mut scored = Vec::new();
    let mut makers = HashSet::new();
    for (points, answers) in &variants {
        let run = |rule: &str| outside_run(condensed(points), 6, rule);
        let trees: Vec<_> = list(&answers[0]["options"]).iter().map(tree).collect();
        assert_eq!(trees.iter().collect::<HashSet<_>>().len(), 4);
        let complete = BTreeSet::from_iter(clusters(run("complete").iter().map(|step| step.0)));
        assert_eq!(trees[right(&answers[0])], complete);
        let likeness = |own: &BTreeSet<u64>| {
            trees.iter().map(|other| own.intersection(other).count() as f64).sum()
        };
        scored.push((right(&answers[0]), trees.iter().map(likeness).collect()));

        let rules: Vec<&str> = list(&answers[1]["options"])
            .iter()
            .map(|option| option["rule"].as_str().unwrap())
            .collect();
        let maker = rules[right(&answers[1])];
        assert_eq!(answers[1]["rule"], maker);
        for rival in rules.iter().filter(|rule| **rule != maker) {
            let mut steps = run(maker).into_iter().zip(run(rival));
            let differs =
                steps.any(|(own, other)| own.0 != other.0 || (own.1 - other.1).abs() > 0.03);
            assert!(differs, "{maker}, {rival}: {points:?}");
        }
        makers.insert(maker);
    }
    // The tree has no labels, so no rule has to be kept from drawing it.
    assert_eq!(makers, HashSet::from(["single", "complete", "average", "centroid", "ward"]));
    assert_even("position", scored.iter().map(|(right, _)| (*right, vec![0.0, 1.0, 2.0, 3.0])));
    assert_even("likeness", scored.into_iter());
}

/// Small grids are full of ties.
#[test]
fn no_wrong_option_is_right_under_another_tie_break_or_within_the_tolerance() {
    let mut random = ChaCha8Rng::seed_from_u64(4);
    let mut tied = 0;
    for round in 0..60 {
        let points: Vec<_> =
            (0..5).map(|_| [random.next_u32() % 4, random.next_u32() % 4]).collect();
        let ask = [
            "solve",
            "next_merge, after: 1",
            "cut, k: 3",
            "cophenetic, between: [1, 2]",
            "within_ss, k: 2",
        ][round % 5];
        let solved = |choices| {
            trace(&format!("points: {points:?}\ndecimals: 1\nquestions: [{{ask: {ask}{choices}}}]"))
        };
        let (open, closed) = (solved(""), solved(", choices: 3"));
        for (open, closed) in list(&open["questions"][0]["answers"])
            .iter()
            .zip(list(&closed["questions"][0]["answers"]))
        {
            tied += list(&open["also_acceptable"]).len();
            let tolerance = open["tolerance"].as_f64().unwrap_or(0.0) + 1e-9;
            let is_accepted = |option: &&Value| {
                list(&open["also_acceptable"]).iter().chain([open]).any(|right| {
                    let is_near = values(right)
                        .iter()
                        .zip(values(option))
                        .all(|(a, b)| (a - b).abs() <= tolerance);
                    is_near
                        && right["merge"] == option["merge"]
                        && right["groups"] == option["groups"]
                })
            };
            assert_eq!(
                list(&closed["options"]).iter().filter(is_accepted).count(),
                1,
                "{points:?} {closed}"
            );
        }
    }
    assert!(tied > 20);
}

#[test]
fn no_wrong_tree_is_right_under_another_tie_break() {
    let yaml =
        "points: [0, 1, 2, 10]\nrules: [complete]\nquestions: [{ask: dendrogram, choices: 6}]";
    let trace = trace(yaml);
    let trees: Vec<_> =
        list(&trace["questions"][0]["answers"][0]["options"]).iter().map(tree).collect();
    assert!(trees.contains(&BTreeSet::from([0b11, 0b111, 0b1111])));
    assert!(!trees.contains(&BTreeSet::from([0b110, 0b111, 0b1111])));
}

#[test]
fn a_wrong_option_never_spells_out_another_question_s_answer() {
    let yaml = "points: [[0, 0], [1, 0], [4, 0], [5, 3]]\nquestions:\n\
        - {ask: solve, rules: [single, complete]}\n- {ask: solve, rules: [average], choices: 10}";
    let trace = trace(yaml);
    for written in list(&trace["questions"][0]["answers"]) {
        let options = list(&trace["questions"][1]["answers"][0]["options"]);
        assert!(options.iter().all(|option| numbers(option) != numbers(written)));
    }
}

#[test]
fn data_that_cannot_give_the_options_are_refused_at_the_question() {
    for (data, question, cause) in [
        ("[0, 1, 5]", "{ask: dendrogram, choices: 4}", "only 3 of the 4 options"),
        (
            "[[1, 0, 0], [0, 1, 0], [0, 0, 1]]",
            "{ask: dendrogram, rules: [single]}",
            "only 1 of the 2",
        ),
        (
            "[[1, 0, 0], [0, 1, 0], [0, 0, 1]]",
            "{ask: which_rule, rules: [single, complete]}",
            "the same tree",
        ),
        (&format!("{:?}", Vec::from_iter(0..41)), "{ask: dendrogram}", "at most 40 observations"),
        (
            &format!("{:?}", Vec::from_iter(0..30)),
            "{ask: dendrogram, rules: [single]}",
            "too many ties",
        ),
    ] {
        let yaml = format!("points: {data}\nquestions:\n  - {question}");
        let problems = load(&yaml).and_then(showwork::solve).unwrap_err().to_string();
        assert!(problems.contains(cause) && problems.contains("exercise.yaml:3:"), "{problems}");
    }
}

#[test]
fn trees_keep_back_the_heights_that_another_question_asks_for() {
    let paper = |questions: &str| {
        let yaml =
            format!("points: [0, 10, 30, 70, 130]\nrules: [single]\nquestions: [{questions}]");
        render_as(&yaml, Format::Html, Document::Exam)
    };
    assert!(paper("{ask: dendrogram}").contains(">Distance<"));
    let both = paper("{ask: dendrogram}, {ask: solve}");
    assert!(both.contains(">Step<") && !both.contains(">Distance<"));

    let yaml = "points: [0, 1, 10]\nrules: [single, complete]\nquestions:\n- {ask: solve}\n- {ask: which_rule}";
    let sandbox = Sandbox::with(&[("quiz.yaml", yaml)]);
    sandbox
        .run("render quiz.yaml --as exam")
        .fails(2, &["quiz.yaml:5:", "another question asks for"]);
    sandbox.run("render quiz.yaml").succeeds();
}

#[test]
fn a_tutorial_offers_the_options_and_names_each_mistake() {
    let yaml = "points: {A: [0, 0], B: [1, 0], C: [4, 0], D: [5, 3]}\nquestions:\n\
        - {ask: linkage, between: [[A, B], [C, D]], rules: [centroid], choices: 10}\n- {ask: which_rule}";
    let (page, trace) = (render(yaml, Format::Markdown), trace(yaml));
    for option in list(&trace["questions"][0]["answers"][0]["options"]) {
        let letter = option["letter"].as_str().unwrap();
        assert!(page.contains(&format!("**({letter})** {}\n", numbers(option)[0])));
        let feedback = match option["mistake"].as_str() {
            Some("root") => "The square root is not taken.",
            Some("other_rule") => "This measures the two clusters by",
            Some("stale") => "This counts only part",
            Some(_) => "",
            None => continue,
        };
        assert!(page.contains(&format!("- ({letter}) {feedback}")), "{option}\n{page}");
    }
    let html = render(yaml, Format::Html);
    assert_eq!(html.matches("hidden data-kind=\"choice\"").count(), 2);
}

#[test]
fn wrong_options_hold_no_value_that_another_question_asks_for() {
    let yaml = "points: {A: [0, 0], B: [1, 0], C: [4, 0], D: [5, 3], E: [9, 9]}\nrules: [complete]\n\
        questions: [{ask: cophenetic, between: [A, E]}, {ask: next_merge, after: 1},\n  \
        {ask: next_merge, after: 2, choices: 4}, {ask: cut, k: 3}, {ask: solve, choices: 4}]";
    for form in 0..20 {
        let trace = trace(&format!("form: f{form}\n{yaml}"));
        let answer = |at: usize| &trace["questions"][at]["answers"][0];
        for (at, asked) in [(2, &[0, 1][..]), (4, &[0, 1, 2])] {
            let options = list(&answer(at)["options"]).iter();
            for wrong in options.filter(|option| !option["mistake"].is_null()) {
                let tells = |&other: &usize| numbers(wrong).contains(&numbers(answer(other))[0]);
                assert!(!asked.iter().any(tells), "{wrong}");
            }
        }
    }
}

#[test]
fn rules_whose_heights_are_equal_are_never_told_apart() {
    for [one, other] in [["sqrt(18e10)", "3*sqrt(2e10)"], ["sqrt(50e12)", "5*sqrt(2e12)"]] {
        let yaml = format!(
            "distances: [[1], [{one}, {other}]]\ndecimals: 12\nquestions: [{{ask: which_rule}}]"
        );
        let problems = load(&yaml).and_then(showwork::solve).unwrap_err();
        assert!(problems.to_string().contains("the same tree"), "{problems}");
    }
}

#[test]
fn no_two_wrong_options_are_explained_alike() {
    let points = "points: [[0, 0], [3, 1], [7, 2], [9, 8], [1, 6], [4, 9]]";
    let matrix = "distances: [[2], [6, 5], [10, 9, 4], [9, 8, 5.5, 3]]";
    for (data, question) in [
        (points, "linkage, between: [[1, 2], [3]], rules: [centroid]"),
        (points, "next_merge, after: 3, rules: [average]"),
        (points, "solve, rules: [single]"),
        (points, "cut, k: 3, rules: [complete]"),
        (matrix, "linkage, between: [[1, 2], [3]], rules: [average]"),
        (matrix, "linkage, given: {cross_distances: [4, 15]}, rules: [average]"),
        (matrix, "linkage, given: {centroids: [[1, 1], [4, 6]]}, rules: [centroid]"),
    ] {
        let key = key(&format!("{data}\nquestions: [{{ask: {question}, choices: 10}}]"));
        let reasons = key.lines().filter_map(|line| line.strip_prefix("- (")?.split_once(") "));
        assert_eq!(reasons.map(|(_, reason)| reason).collect::<HashSet<_>>().len(), 9, "{key}");
    }
    let key =
        key("points: {A: 0, B: 8}\nrules: [single]\nquestions: [{ask: next_merge, choices: 8}]");
    let mut misread = key.lines().filter_map(|line| {
        let (letter, read) = line.split_once(") Coordinate 1 of ")?;
        let (own, read) = read.trim_end_matches('.').split_once(", is misread as ")?;
        let other = if own == "A, which is 0" { 8.0 } else { 0.0 };
        let value = (read.replace('−', "-").parse::<f64>().ok()? - other).abs();
        Some(format!("☐ {}) A and B at {value:.4}", &letter[2..]))
    });
    assert!(misread.clone().count() >= 5 && misread.all(|option| key.contains(&option)), "{key}");
}

#[test]
fn the_right_value_is_not_the_source_of_the_others() {
    let variants = answers(&[
        "{ask: linkage, between: [[A, B], [C, D]], rules: [centroid], choices: 4}",
        "{ask: linkage, between: [[A, C], [E, F]], rules: [centroid], choices: 4}",
    ]);
    let (mut rooted, mut right_roots, mut teaching) = (0, 0, 0);
    for answer in variants.iter().flat_map(|(_, answers)| answers) {
        let options = list(&answer["options"]);
        let is_conceptual =
            |it: &Value| it["mistake"].as_str().is_some_and(|name| !name.starts_with("misread"));
        teaching += usize::from(options.iter().any(is_conceptual));
        for square in options.iter().filter(|option| option["mistake"] == "root") {
            rooted += 1;
            right_roots += usize::from((values(square)[0].sqrt() - values(answer)[0]).abs() < 0.01);
        }
    }
    assert!(teaching >= VARIANTS && rooted >= 15, "{teaching} {rooted}");
    assert!(right_roots > 0 && right_roots * 5 < rooted * 3, "{right_roots} of {rooted}");
}

#[test]
fn a_tree_has_no_labels_where_they_would_answer_another_question() {
    let shown = |others: &str| {
        let yaml = format!(
            "points: {{Ash: [0, 0], Box: [1, 2], Elm: [4, 1], Fir: [9, 9], Oak: [6, 5]}}\n\
             rules: [single, complete]\nquestions: [{{ask: which_rule}}, {others}]"
        );
        let page = render_as(&yaml, Format::Html, Document::Exam);
        let tree = page.split("<svg").nth(2).unwrap().split_once("</svg>").unwrap().0;
        (tree.contains("Ash"), page.contains(">Step<"))
    };
    assert_eq!(shown("{ask: linkage, between: [Ash, Box]}"), (true, false));
    for ask in ["cut, k: 2", "solve", "cophenetic, between: [Ash, Fir]"] {
        assert_eq!(shown(&format!("{{ask: {ask}}}")), (false, false), "{ask}");
    }
    // The heights of these options would tell which rule drew the first tree.
    assert_eq!(shown("{ask: dendrogram, rules: [complete]}"), (false, true));
}

#[test]
fn a_saved_variant_keeps_the_options_that_it_stores() {
    let sandbox = exam(super::EVERY_KIND, "--variants 1 --format md");
    let variant = &saved(&sandbox)[0];
    let options = |yaml: &str| {
        let trace = trace(yaml);
        [3, 7, 8].map(|at| trace["questions"][at]["answers"][0]["options"].clone())
    };
    // Another form ID draws other options, unless they are stored.
    let renamed = variant.replace("form: 0001", "form: other");
    assert!(renamed != *variant && options(&renamed) == options(variant));
    assert!(!key(variant).contains("letters may differ"));

    let edited = variant.replace("decimals: 2", "decimals: 3");
    let problems = load(&edited).and_then(showwork::solve).unwrap_err().to_string();
    assert!(problems.contains("printed for other data") && problems.contains("remove `offered`"));
    for broken in ["point 9 9 as 1", "swap 1 99", "entry 1 2 as 3", "point 1 1 as sqrt(2)", "x"] {
        let edited = variant.replacen("misread: [", &format!("misread: [{broken}, "), 1);
        assert!(load(&edited).and_then(showwork::solve).is_err(), "{broken}");
    }
}
