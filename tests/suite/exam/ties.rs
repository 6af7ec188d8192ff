//! Every answer that a tie allows, held against a search that takes no shortcut.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{assert_says, clusters, key, list, numbers};
use crate::solver::Dice;
use crate::support::{Sandbox, load, trace};

/// Each merge's cluster, as bits, and its height.
type Course = Vec<(u64, f64)>;

/// Every run on points of a line. All values are whole or halved, so floats hold them exactly.
fn every_course(points: &[i64], rule: &str) -> Vec<Course> {
    fn go(live: Vec<u64>, table: Vec<Vec<f64>>, rule: &str) -> Vec<Course> {
        let open: Vec<usize> = (0..live.len()).filter(|&at| live[at] != 0).collect();
        let pairs = open.iter().flat_map(|&i| open.iter().map(move |&j| (i, j)));
        let pairs = pairs.filter(|(i, j)| i < j);
        let Some(least) = pairs.clone().map(|(i, j)| table[i][j]).reduce(f64::min) else {
            return vec![Vec::new()];
        };
        let mut found = Vec::new();
        for (i, j) in pairs.filter(|&(i, j)| table[i][j] == least) {
            let (mut live, mut table) = (live.clone(), table.clone());
            for &k in &open {
                let (a, b) = (table[i][k], table[j][k]);
                table[i][k] = match rule {
                    "single" => a.min(b),
                    "complete" => a.max(b),
                    _ => (a + b) / 2.0,
                };
                table[k][i] = table[i][k];
            }
            (live[i], live[j]) = (live[i] | live[j], 0);
            let step = [(live[i], least)];
            found.extend(go(live, table, rule).iter().map(|rest| [&step[..], rest].concat()));
        }
        found
    }
    let table = points.iter().map(|a| points.iter().map(|b| a.abs_diff(*b) as f64).collect());
    go((0..points.len()).map(|at| 1 << at).collect(), table.collect(), rule)
}

fn accepted<T: Ord>(question: &Value, read: impl Fn(&Value) -> T) -> BTreeSet<T> {
    let answer = &question["answers"][0];
    assert_eq!(answer["all_ties_followed"], true);
    list(&answer["also_acceptable"]).iter().chain([answer]).map(read).collect()
}

#[test]
fn the_answers_listed_are_those_of_every_way_of_breaking_ties() {
    let (mut dice, mut several) = (Dice::new(3), 0);
    for rule in ["single", "complete", "weighted"].repeat(15) {
        let points = dice.rows(6, 1, 6).concat();
        let trace = trace(&format!(
            "points: {points:?}\nrules: [{rule}]\nquestions: [{{ask: solve}}, \
             {{ask: cophenetic, between: [1, 2]}}, {{ask: cut, height: 2}}]"
        ));
        let (courses, questions) = (every_course(&points, rule), list(&trace["questions"]));

        let tree = |answer: &Value| {
            let merges: Vec<[usize; 2]> = serde_json::from_value(answer["merges"].clone()).unwrap();
            let heights = numbers(answer).into_iter().map(String::from);
            clusters(merges.into_iter()).into_iter().zip(heights).collect::<BTreeSet<_>>()
        };
        let printed = |&(bits, height): &(u64, f64)| (bits, format!("{height:.4}"));
        let trees: BTreeSet<_> =
            courses.iter().map(|course| course.iter().map(printed).collect()).collect();
        assert_eq!(accepted(&questions[0], tree), trees, "{rule}: {points:?}");
        several += usize::from(trees.len() > 1);

        let joined =
            |course: &Course| printed(course.iter().find(|step| step.0 & 3 == 3).unwrap()).1;
        assert_eq!(
            accepted(&questions[1], |answer| numbers(answer).concat()),
            courses.iter().map(joined).collect()
        );

        let together = |course: &Course| -> Vec<bool> {
            let kept = || course.iter().filter(|step| step.1 <= 2.0);
            let both =
                |pair: u64| pair.count_ones() == 1 || kept().any(|step| step.0 & pair == pair);
            (0..36).map(|at| both(1 << (at / 6) | 1 << (at % 6))).collect()
        };
        let grouped = |answer: &Value| -> Vec<bool> {
            (0..36).map(|at| answer["groups"][at / 6] == answer["groups"][at % 6]).collect()
        };
        assert_eq!(accepted(&questions[2], grouped), courses.iter().map(together).collect());
    }
    assert!(several > 15, "{several}");
}

#[test]
fn a_key_writes_out_each_tree_that_a_tie_allows() {
    let solved = |points: &str| key(&format!("points: {points}\nrules: [complete]\ndecimals: 0"));
    assert_says(
        &solved("{A: 0, B: 1, C: 2, D: 4}"),
        &[
            "**or** B and C at 1; A and {B, C} at 2; {A, B, C} and D at 4",
            "- A and B merge at 1, then C and D at 2, then {A, B} and {C, D} at 4",
            "in another order",
        ],
        &["no way of breaking it"],
    );
    let swapped = solved("{A: 0, B: 1, C: 5, D: 6}");
    assert_says(&swapped, &["gives another tree.", "in another order"], &["**or**"]);
    let many = key("points: [0, 1, 2, 3, 4, 5, 6]\nrules: [single]");
    assert_says(&many, &["**or** another tree: see the working", "Ties also give 97 more"], &[]);
}

#[test]
fn the_search_stops_where_ties_can_no_longer_matter() {
    let spaced = Vec::from_iter([0, 1, 2].into_iter().chain((20..200).step_by(3)));
    for (rule, ask, others) in [
        ("single", "cut, height: 5", 0),
        ("single", "within_ss, height: 5", 0),
        ("single", "cophenetic, between: [1, 30]", 0),
        ("complete", "cophenetic, between: [1, 2]", 1),
        ("average", "cut, height: 1", 1),
        ("weighted", "linkage, between: [[1, 2, 3], [4]]", 1),
    ] {
        let trace =
            trace(&format!("points: {spaced:?}\nrules: [{rule}]\nquestions: [{{ask: {ask}}}]"));
        assert_eq!(accepted(&trace["questions"][0], Value::to_string).len(), others + 1, "{ask}");
    }
}

#[test]
fn an_online_question_is_refused_unless_every_right_entry_is_known() {
    let grid = Vec::from_iter((0..16).map(|at| [at / 4, at % 4]));
    for format in ["moodle", "canvas"] {
        let run = |question: &str| {
            let yaml = format!("points: {grid:?}\nquestions:\n- {{{question}}}");
            let arguments = format!("exam quiz.yaml --variants 1 --format {format}");
            Sandbox::with(&[("quiz.yaml", &yaml)]).run(&arguments)
        };
        for ask in ["cut, k: 2", "solve"] {
            run(&format!("ask: {ask}, rules: [complete]"))
                .fails(2, &["quiz.yaml:3:", "too many ties", "fewer pairs tie"]);
        }
        // Only heights are entered, and no tie changes those of single linkage.
        run("ask: solve, rules: [single]").succeeds();
    }
}

#[test]
fn a_value_that_depends_on_history_follows_ties() {
    let yaml = |rule: &str, more: &str| {
        format!(
            "points: {{A: 0, B: 1, C: 2, D: 10}}\nrules: [single]\n\
             questions: [{{ask: linkage, between: [[A, B, C], [D]], rules: [{rule}]{more}}}]"
        )
    };
    for rule in ["weighted", "median"] {
        let values =
            accepted(&trace(&yaml(rule, ""))["questions"][0], |each| numbers(each).concat());
        assert_eq!(values, ["8.7500", "9.2500"].map(String::from).into());
        let closed = trace(&yaml(rule, ", choices: 10"));
        let options = list(&closed["questions"][0]["answers"][0]["options"]);
        assert!(options.len() == 10 && options.iter().all(|option| numbers(option) != ["9.2500"]));
        let refused = load(&yaml(rule, ", ties: error")).and_then(showwork::solve).unwrap_err();
        assert!(refused.to_string().contains(&format!("{rule} linkage has a tie at step 1")));
    }
}

#[test]
fn a_negative_square_anywhere_in_the_working_is_refused() {
    for between in ["[[A, B], [C, D]]", "[[C, D], [A, B]]", "[[A, B], [C]]"] {
        let yaml = format!(
            "distances: {{A: {{B: 2.1, C: 1.0, D: 3}}, B: {{C: 1.0, D: 3}}, C: {{D: 3}}}}\n\
             euclidean: true\nrules: [median]\nquestions: [{{ask: linkage, between: {between}}}]"
        );
        match load(&yaml).and_then(showwork::solve) {
            Err(problems) => {
                assert!(problems.to_string().contains("{A, B} and C comes out negative"))
            }
            // Splitting {A, B} first, the working never needs the negative square.
            Ok(_) => assert!(between.starts_with("[[C") && key(&yaml).contains("Answer.")),
        }
    }
}
