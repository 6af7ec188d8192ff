//! Matrices to fill in, trees to draw or to read, and the author's own multiple choice.

use std::io::Read;

use roxmltree::Document;

use super::by_hand::{Sheet, groups};
use super::packages::{all, text};
use super::{answer_rows, assert_refused, assert_says, exam, key, list, paper, rows, saved};
use crate::support::{Sandbox, load, trace};

const FOUR: &str = "points: {A: [0, 0], B: [1, 0], C: [4, 0], D: [5, 3]}\ndecimals: 2\n";
const OWN: &str = "{prompt: Which invert?, options: [Single, Centroid, Median, Ward], right: [C, (b)], answer: Their centres move.}";

fn on_four(questions: &str) -> String {
    format!("{FOUR}rules: [complete]\nquestions: [{questions}]")
}

fn values(answer: &serde_json::Value) -> Vec<&str> {
    list(&answer["values"]).iter().map(|value| value["text"].as_str().unwrap()).collect()
}

#[test]
fn every_entry_of_a_matrix_is_what_a_calculator_gives() {
    let rules = "[single, complete, average, centroid, ward, weighted, median]";
    let questions = Vec::from_iter((0..4).map(|after| format!("{{ask: matrix, after: {after}}}")));
    let yaml = format!(
        "generate: {{points: 5, range: [0, 30]}}\nrules: {rules}\nquestions: [{}]",
        questions.join(", ")
    );
    let variants = saved(&exam(&yaml, "--variants 4 --format md"));
    assert_eq!(variants.len(), 4);
    for variant in variants {
        for (after, question) in list(&trace(&variant)["questions"]).iter().enumerate() {
            assert_eq!(list(&question["answers"]).len(), 7);
            for answer in list(&question["answers"]) {
                let sheet = Sheet::new(rows(&variant), answer["rule"].as_str().unwrap());
                let made = &sheet.run(None)[..after];
                let left = groups(5, made);
                let pairs = (1..left.len()).flat_map(|row| (0..row).map(move |at| (row, at)));
                let by_hand = pairs.map(|(row, at)| sheet.value(&left[at], &left[row], made));
                let by_hand = Vec::from_iter(by_hand);
                assert_eq!(list(&answer["values"]).len(), by_hand.len());
                for (value, by_hand) in list(&answer["values"]).iter().zip(by_hand) {
                    assert!((value["float"].as_f64().unwrap() - by_hand).abs() < 1e-6, "{answer}");
                }
            }
        }
    }
}

#[test]
fn distances_have_one_answer_whatever_the_rules() {
    let asked = trace(&format!("{FOUR}questions: [{{ask: distances}}]"));
    let [answer] = list(&asked["questions"][0]["answers"]) else { panic!("{asked}") };
    assert!(answer["rule"].is_null());
    assert_eq!(values(answer), ["1.00", "4.00", "3.00", "5.83", "5.00", "3.16"]);
}

#[test]
fn a_tie_gives_another_matrix() {
    let asked = trace("points: [0, 1, 2, 9]\nrules: [complete]\nquestions: [{ask: matrix}]");
    let answer = &asked["questions"][0]["answers"][0];
    assert_eq!(answer["clusters"], serde_json::json!([["1", "2"], ["3"], ["4"]]));
    assert_eq!(values(answer), ["2.0000", "9.0000", "7.0000"]);
    assert_eq!(values(&answer["also_acceptable"][0]), ["2.0000", "9.0000", "8.0000"]);
}

#[test]
fn a_paper_has_room_for_a_matrix_and_a_tree_and_none_of_their_numbers() {
    let yaml = on_four("{ask: distances}, {ask: matrix}, {ask: draw}");
    assert_says(&paper(&yaml), &["fill in the matrix", "Draw the dendrogram"], &["5.83", "3.16"]);
    assert_says(&key(&yaml), &["5.83", "3.16"], &[]);
}

#[test]
fn a_provided_tree_is_read_and_not_worked() {
    let yaml = on_four("{ask: cut, k: 2, provide: [dendrogram]}");
    assert_says(&paper(&yaml), &["1.00, 3.16 and 5.83"], &["Show each merge"]);
    assert_says(&key(&yaml), &["{A, B}"], &["\\max"]);
}

#[test]
fn an_exam_provides_nothing_that_it_asks_for() {
    for (provided, asked) in [
        ("distances", "distances"),
        ("distances", "matrix, after: 0"),
        ("dendrogram", "draw"),
        ("dendrogram", "solve"),
        ("dendrogram", "next_merge"),
        ("dendrogram", "cut, k: 3"),
        ("dendrogram", "cophenetic, between: [A, C]"),
    ] {
        let yaml = on_four(&format!("{{ask: {asked}}}, {{ask: cut, k: 2, provide: [{provided}]}}"));
        let sandbox = Sandbox::with(&[("quiz.yaml", &yaml)]);
        assert_refused(&sandbox, "render quiz.yaml --as exam", &["the answer to question 1"]);
    }
    let apart = "{ask: draw, rules: [single]}, {ask: cut, k: 2, provide: [dendrogram]}";
    assert_says(&paper(&on_four(apart)), &["dendrogram of single linkage"], &[]);
}

#[test]
fn a_question_that_cannot_be_set_names_its_cause() {
    let many = Vec::from_iter((0..17).map(|at| (at * at).to_string())).join(", ");
    for (question, cause) in [
        ("{prompt: P, options: [One], right: a}", "needs from 2"),
        ("{prompt: P, options: [One, One], right: a}", "twice"),
        ("{prompt: P, options: [One, Two]}", "which option is `right`"),
        ("{prompt: P, options: [One, Two], right: c}", "from a to b"),
        ("{prompt: P, options: [C, D, A], right: A}", "write `(a)` or `(c)`"),
        ("{ask: distances, distances: [[1], [2, 3]]}", "a matrix already"),
        ("{ask: distances, rules: [single]}", "same under every rule"),
        (&format!("{{ask: draw, points: [{many}]}}"), "here are 17"),
    ] {
        let Err(problems) = load(&on_four(question)) else { panic!("{question} was read") };
        assert_says(&problems.to_string(), &[cause], &[]);
    }
}

#[test]
fn the_author_s_options_keep_their_order_and_their_answer_stays_in_the_key() {
    let yaml = on_four(OWN);
    assert_says(&paper(&yaml), &["Centroid", "Choose all"], &["centres move", "(b), (c)"]);
    let sandbox = exam(&yaml, "--variants 1 --format md");
    assert_eq!(answer_rows(&sandbox)[0]["answer"], "b c");
    assert_says(&key(&saved(&sandbox)[0]), &["(b), (c)", "centres move"], &[]);
}

#[test]
fn both_systems_mark_the_new_kinds() {
    let yaml = on_four(&format!("{{ask: matrix}}, {OWN}"));
    let sandbox = exam(&yaml, "--variants 1 --format moodle,canvas");
    let xml = sandbox.read("out/instructor/moodle.xml");
    let moodle = Document::parse(&xml).unwrap();
    let of_type = |kind| {
        all(moodle.root(), "question").find(|node| node.attribute("type") == Some(kind)).unwrap()
    };
    let gaps = text(of_type("cloze"), &["questiontext", "text"]).split(":NUMERICAL:=").skip(1);
    let gaps = Vec::from_iter(gaps.map(|gap| gap.split(':').next().unwrap()));
    assert_eq!(gaps, ["4.00", "5.83", "3.16"]);
    let shares = all(of_type("multichoice"), "answer").filter_map(|it| it.attribute("fraction"));
    assert_eq!(Vec::from_iter(shares), ["-50", "50", "50", "-50"]);
    assert_eq!(text(of_type("multichoice"), &["single"]), "false");

    let file = std::fs::File::open(sandbox.path("out/instructor/canvas.zip")).unwrap();
    let (mut package, mut quiz) = (zip::ZipArchive::new(file).unwrap(), String::new());
    for at in 0..package.len() {
        package.by_index(at).unwrap().read_to_string(&mut quiz).unwrap();
    }
    assert_eq!(quiz.matches(">numerical_question<").count(), 3);
    assert_eq!(quiz.matches(">multiple_answers_question<").count(), 1);
    assert_eq!(quiz.matches("<not>").count(), 2);
}
