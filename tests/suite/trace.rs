//! The JSON trace, and the answers to each kind of question.

use serde_json::{Value, json};

use crate::support::{load, trace};

const FOUR: &str = "points: {A: [0, 0], B: [1, 0], C: [4, 0], D: [5, 3]}\n";

fn texts(numbers: &Value) -> Vec<&str> {
    numbers.as_array().unwrap().iter().map(|number| number["text"].as_str().unwrap()).collect()
}

fn answer(data: &str, question: &str) -> Value {
    trace(&format!("{data}questions: [{{{question}}}]"))["questions"][0]["answers"][0].clone()
}

fn refusal(yaml: &str) -> (u8, String) {
    let problems = load(yaml).and_then(showwork::solve).unwrap_err();
    (problems.status(), problems.to_string())
}

#[test]
fn a_run_carries_the_forms_of_other_tools() {
    let run = &trace(&format!("{FOUR}rules: [ward]\ncuts: [{{k: 3}}, {{height: 5}}]"))["runs"][0];
    assert_eq!(run["leaf_order"], json!([0, 1, 2, 3]));
    assert_eq!(run["r_merge"], json!([[-1, -2], [-3, -4], [1, 2]]));
    assert_eq!(
        run["scipy_linkage"],
        json!([[0, 1, 1.0, 2], [2, 3, 10f64.sqrt(), 2], [4, 5, 36.5f64.sqrt(), 4]])
    );
    assert_eq!(run["newick"], "((A:0.5,B:0.5):17.75,(C:5,D:5):13.25);");
    assert_eq!(run["cuts"][0], json!({"k": 3, "groups": [1, 1, 2, 3]}));
    assert_eq!(run["cuts"][1]["groups"], json!([1, 1, 2, 2]));
}

#[test]
fn newick_s_paths_add_up_to_the_printed_heights() {
    let run = &trace("points: {A: 0, B: 1.4, C: 4}\nrules: [single]\ndecimals: 0")["runs"][0];
    assert_eq!(run["newick"], "((A:1,B:1):2,C:3);");
    let alike = "labels: [A, B, C]\nsimilarities: [[0.9], [0.2, 0.5]]\nrules: [single]";
    assert_eq!(trace(alike)["runs"][0]["newick"], "((A:0,B:0):0.4,C:0.4);");
}

#[test]
fn newick_quotes_awkward_labels() {
    let run = &trace("points: {\"it's\": 0, a b: 2}\nrules: [single]")["runs"][0];
    assert_eq!(run["newick"], "('it''s':2,'a b':2);");
}

#[test]
fn computations_hold_the_operands_of_the_definition() {
    let runs = &trace(&format!("{FOUR}rules: [average, centroid]"))["runs"];
    let mean = &runs[0]["steps"][2]["computations"][0];
    assert_eq!((&mean["op"], &mean["clusters"]), (&json!("mean"), &json!([4, 5])));
    assert_eq!(texts(&mean["operands"]), ["4.0000", "5.8310", "3.0000", "5.0000"]);
    assert_eq!(mean["result"]["tex"], r"\frac{12 + \sqrt{34}}{4}");
    let centroid = &runs[1]["steps"][1]["computations"][0];
    assert_eq!(centroid["op"], "centroid");
    assert_eq!(texts(&centroid["result"]), ["0.5000", "0.0000"]);
    assert_eq!(runs[0]["steps"][0]["computations"].as_array().unwrap().len(), 6);
}

#[test]
fn a_brief_trace_has_every_step_but_only_the_working_shown() {
    let run = &trace("points: [0, 1, 3, 7, 15, 31]\nrules: [single]\ndetail: brief")["runs"][0];
    let worked: Vec<bool> = run["steps"]
        .as_array()
        .unwrap()
        .iter()
        .map(|step| step["computations"] != json!([]))
        .collect();
    assert_eq!(worked, [true, true, false, false, true]);
}

#[test]
fn each_kind_of_question_has_its_answer() {
    let next = answer(FOUR, "ask: next_merge, after: 1, rules: [complete]");
    assert_eq!(
        (&next["merge"], &next["value"]["tex"]),
        (&json!([["C"], ["D"]]), &json!(r"\sqrt{10}"))
    );
    assert_eq!(
        texts(&answer(FOUR, "ask: solve, rules: [median]")["heights"]),
        ["1.0000", "3.1623", "4.2720"]
    );
    assert_eq!(answer(FOUR, "ask: cut, height: 3, rules: [single]")["groups"], json!([1, 1, 1, 2]));
    for (question, value) in [
        ("ask: linkage, between: [[A, D], [B, C]], rules: [centroid]", "1.5000"),
        ("ask: linkage, between: [[A, D], [B, C]], rules: [weighted]", "3.2906"),
        ("ask: linkage, between: [[A, B, C], [D]], rules: [ward], ward_scale: distance", "5.4924"),
        (
            "ask: linkage, given: {centroid_distance: sqrt(2), sizes: [1, 3]}, rules: [ward]",
            "1.5000",
        ),
        ("ask: cophenetic, between: [B, D], rules: [complete]", "5.8310"),
        ("ask: within_ss, k: 2, rules: [single]", "8.6667"),
    ] {
        assert_eq!(answer(FOUR, question)["value"]["text"], value, "{question}");
    }
}

#[test]
fn a_euclidean_matrix_answers_as_its_points_do() {
    let matrix = "labels: [A, B, C, D]\neuclidean: true\ndistances: [[1], [4, 3], [sqrt(34), 5, sqrt(10)]]\n";
    for rule in ["centroid", "ward", "median"] {
        for ask in ["linkage, between: [[A, C], [B, D]]", "within_ss, k: 2", "solve"] {
            let question = format!("ask: {ask}, rules: [{rule}]");
            assert_eq!(answer(matrix, &question), answer(FOUR, &question), "{question}");
        }
    }
}

#[test]
fn every_answer_that_a_tie_allows_is_listed() {
    let line = "points: {A: 0, B: 2, C: 4, D: 7}\n";
    let cut = answer(line, "ask: cut, k: 2, rules: [complete]");
    assert_eq!(cut["groups"], json!([1, 1, 2, 2]));
    assert_eq!(cut["also_acceptable"], json!([{"groups": [1, 1, 1, 2]}]));
    let joined = answer(line, "ask: cophenetic, between: [A, B], rules: [complete]");
    assert_eq!(
        (&joined["value"]["text"], &joined["also_acceptable"][0]["value"]["text"]),
        (&json!("2.0000"), &json!("4.0000"))
    );
    let same = answer(line, "ask: cut, k: 2, rules: [single]");
    assert_eq!((&same["also_acceptable"], &same["all_ties_followed"]), (&json!([]), &json!(true)));
}

#[test]
fn an_unmet_expectation_is_a_mismatch_and_not_bad_input() {
    let (status, message) = refusal(&format!("{FOUR}expect: {{single: [1, 3, 3.1622]}}"));
    assert_eq!(status, 1);
    assert!(message.contains("height 3 is about 3.162278, but `expect` says 3.1622"), "{message}");
    trace(&format!("{FOUR}expect: {{single: [1.000, 3, sqrt(10)], ward: [1/2]}}"));
}

#[test]
fn what_only_solving_can_find_is_refused_with_its_place() {
    let cases = [
        (
            "points: {A: 0, B: 1, C: 2}\nrules: [single]\nties: error",
            "tie at step 1: A with B and B with C",
        ),
        (
            "points: [[0, 0], [8, 0], [4, 7]]\nrules: [centroid]\ncuts: [{height: 7.5}]",
            "inside an inversion",
        ),
        (
            "points: [0, 1, 5, 7]\nrules: [weighted]\nquestions: [{ask: linkage, between: [[1, 2, 3], [4]]}]",
            "never forms {1, 2, 3}",
        ),
        (
            "distances: [[2], [1, 1], [1, 1, 2]]\neuclidean: true\nquestions: [{ask: linkage, between: [[1, 2], [3, 4]], rules: [ward]}]",
            "comes out negative",
        ),
    ];
    for (yaml, cause) in cases {
        let (status, message) = refusal(yaml);
        assert!(
            status == 2 && message.contains(cause) && message.contains("exercise.yaml:3:"),
            "{message}"
        );
    }
}
