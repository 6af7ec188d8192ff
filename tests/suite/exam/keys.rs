//! Every saved variant, solved again and held against its key and its rows of `answers.csv`.

use showwork::{Document, Format};

use super::marks::first_table;
use super::{
    EVERY_KIND, Row, answer_rows, assert_says, clusters, condensed, exam, key, list, numbers,
    outside_run, paper, rows, saved,
};
use crate::support::{render_as, trace};

#[test]
fn a_saved_variant_gives_the_same_paper_and_key_again() {
    let sandbox = exam(EVERY_KIND, "--variants 6 --format html");
    for (number, variant) in (1..).zip(saved(&sandbox)) {
        let again = |document| render_as(&variant, Format::Html, document);
        assert!(again(Document::Exam) == sandbox.read(&format!("out/student/{number:04}.html")));
        assert!(
            again(Document::Key) == sandbox.read(&format!("out/instructor/{number:04}.key.html"))
        );
    }
}

/// What a row should hold, from floats and another program's merges.
fn outside_answer(row: &Row, points: &[Vec<f64>]) -> Option<Vec<f64>> {
    let run = || outside_run(condensed(points), 6, &row["rule"]);
    let formed = || clusters(run().iter().map(|step| step.0));
    let apart = |a: usize, b: usize| condensed(&[points[a].clone(), points[b].clone()])[0];
    Some(match row["question"].as_str() {
        "1" => run().iter().map(|step| step.1).collect(),
        "2" => vec![run()[2].1],
        "3" => vec![(0..6).map(|at| apart(at / 3, 2 + at % 3)).sum::<f64>() / 6.0],
        "5" => {
            let first = |at: usize| {
                let holder = formed()[..3].iter().copied().rfind(|bits| bits >> at & 1 == 1);
                holder.map_or(at, |bits| bits.trailing_zeros() as usize)
            };
            (0..6)
                .map(|at| (0..=first(at)).filter(|&other| first(other) == other).count() as f64)
                .collect()
        }
        "6" => vec![run()[formed().iter().position(|bits| bits & 0b100001 == 0b100001)?].1],
        "7" => vec![run()[..4].iter().map(|step| step.1).sum()],
        _ => return None,
    })
}

#[test]
fn the_table_of_answers_agrees_with_the_keys_the_trace_and_another_solver() {
    let sandbox = exam(EVERY_KIND, "--variants 25 --format md");
    let table = answer_rows(&sandbox);
    assert_eq!(table.len(), 25 * 11);
    for (variant, own) in saved(&sandbox).iter().zip(table.chunks(11)) {
        let key = sandbox.read(&format!("out/instructor/{}.key.md", own[0]["variant"]));
        let table = first_table(&key);
        let leading = table.chunk_by(|a, b| a.0 == b.0);
        let trace = trace(variant);
        let answers =
            list(&trace["questions"]).iter().flat_map(|question| list(&question["answers"]));
        assert_eq!(answers.clone().count(), 10);
        for ((row, answer), pieces) in own.iter().zip(answers).zip(leading) {
            let line = String::from_iter(pieces.iter().map(|piece| format!("{} ", piece.1)));
            assert_eq!(pieces[0].0.to_lowercase(), format!("{} {}", row["question"], row["rule"]));
            let marks: f64 = pieces.iter().map(|piece| piece.2).sum();
            assert!((marks - row["marks"].parse::<f64>().unwrap()).abs() < 1e-9, "{line}");
            let tolerances = Vec::from_iter(row["tolerance"].split_whitespace());
            let keyed = line.split("± ").skip(1).filter_map(|rest| rest.split(' ').next());
            assert_eq!(Vec::from_iter(keyed), tolerances);
            assert_eq!(answer["rule"], row["rule"]);
            let traced = list(&answer["tolerance"]).iter().chain([&answer["tolerance"]]);
            let traced = traced.filter_map(|each| Some(each.as_f64()?.to_string()));
            assert_eq!(Vec::from_iter(traced), tolerances);
            if let Some(letter) = answer["right_option"].as_str() {
                assert_eq!(letter, row["answer"]);
                assert!(line.starts_with(&format!("**({letter})**")), "{line}");
                continue;
            }
            assert!(numbers(answer).iter().all(|number| line.contains(number)), "{line}");
            let written: Vec<&str> = row["answer"].split(' ').collect();
            assert!(answer["groups"].is_array() || numbers(answer) == written, "{row:?}");
            let expected = outside_answer(row, &rows(variant)).unwrap();
            assert_eq!(expected.len(), written.len());
            for (text, expected) in written.iter().zip(expected) {
                assert!(
                    (text.parse::<f64>().unwrap() - expected).abs() < 0.005_000_1,
                    "{row:?}: {expected}"
                );
            }
        }
        let side = |side| {
            list(side).iter().map(|label| label.as_str().unwrap()).collect::<Vec<_>>().join(", ")
        };
        let merge = &trace["questions"][1]["answers"][0]["merge"];
        assert_eq!(own[2]["merge"], format!("{{{}}} + {{{}}}", side(&merge[0]), side(&merge[1])));
    }
}

#[test]
fn a_key_gives_marks_for_each_step_that_add_up() {
    let yaml = "points: [0, 1, 3, 7, 15, 31]\nrules: [single]\nquestions:\n\
        - {ask: solve, marks: 4}\n- {ask: cut, k: 4, marks: 0.5}\n- {ask: linkage, between: [[1], [2, 3]]}";
    let key = render_as(yaml, Format::Markdown, Document::Key);
    for words in [
        "5.5 marks",
        "| Merge 1: 1 and 2 at 1.0000\u{a0}±\u{a0}0.00005 | 0.6 |",
        "| {1, 2, 3}, {4}, {5}, {6} | 0.5 |",
        "| The right values in the rule: 1.0000, 3.0000 | 0.5 |",
        "3.0000: This measures the two clusters by complete linkage.",
    ] {
        assert!(key.contains(words), "no {words:?} in:\n{key}");
    }
}

#[test]
fn a_key_lists_every_answer_that_a_tie_allows() {
    let yaml = "points: {A: 0, B: 1, C: 2}\nrules: [complete]\ndecimals: 1\nquestions: [{ask: next_merge}]";
    let key = render_as(yaml, Format::Markdown, Document::Key);
    assert!(
        first_table(&key)[1].1 == "A and B at 1.0 ± 0.05 **or** B and C at 1.0 ± 0.05",
        "{key}"
    );
}

#[test]
fn the_paper_asks_for_the_working_that_earns_marks_and_the_key_lists_it() {
    let points = Vec::from_iter((0..51).map(|at| at * at));
    for (ask, merges, request) in [
        ("solve", 50, "every merge and its height"),
        ("next_merge, after: 45", 45, "Show each merge"),
        ("cut, k: 3", 48, "Show each merge"),
        ("within_ss, k: 3", 48, "Show each merge"),
        ("cophenetic, between: [1, 48]", 47, "Show each merge"),
        ("linkage, between: [1, 2]", 0, "Show the values"),
    ] {
        for detail in ["brief", "answers"] {
            let yaml = format!(
                "points: {points:?}\nrules: [single]\ndetail: {detail}\nquestions: [{{ask: {ask}, marks: 50}}]"
            );
            assert_says(&paper(&yaml), &[request], &[]);
            let key = key(&yaml);
            for step in 1..=merges {
                let (start, end) = (format!("| {step} |"), format!("| {} |", 2 * step - 1));
                let is_row = |line: &str| line.starts_with(&start) && line.ends_with(&end);
                assert!(
                    key.lines().any(|line| is_row(line) && line.contains(" and ")),
                    "{step}: {key}"
                );
            }
            assert_says(&key, &[], &["in the middle"]);
        }
    }
    let closed =
        "points: [0, 1, 3, 7, 15]\nrules: [single]\nquestions: [{ask: cut, k: 2, choices: 3}]";
    assert_says(&paper(closed), &[], &["Show "]);
    assert_says(&key(closed), &[], &["A number is right", "A slip"]);
    assert_says(&key("points: [0, 1, 3]"), &["A number is right"], &[]);
}

#[test]
fn the_working_of_a_cut_reaches_the_height_that_it_quotes_and_gives_no_marks_for_it() {
    for cut in ["k: 3", "height: 3"] {
        let yaml =
            format!("points: [0, 1, 3, 7, 15]\nrules: [single]\nquestions: [{{ask: cut, {cut}}}]");
        assert_says(&key(&yaml), &["Merge 2:", "Step 3\n", "entry is 4,"], &["Merge 3:", "Step 4"]);
        assert_says(&key(&format!("{yaml}\ndetail: brief")), &["| 3 | {1, 2, 3} and 4 |"], &[]);
    }
}

#[test]
fn a_given_distance_has_no_root_to_forget() {
    let asked = |given| {
        key(&format!(
            "points: [0, 1]\nquestions: [{{ask: linkage, rules: [centroid], given: {given}}}]"
        ))
    };
    assert!(asked("{centroids: [[0, 0], [3, 4]]}").contains("root is not taken"));
    assert!(!asked("{centroid_distance: 5}").contains("root is not taken"));
}
