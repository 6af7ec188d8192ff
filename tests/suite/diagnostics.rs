//! Every bad exercise gets its place, its cause and a fix.

use crate::support::load;

/// A snapshot's text: each exercise's diagnostics. All must be located and hold a fix.
fn refusals(exercises: &[&str], preamble: &str) -> String {
    let refusal = |exercise: &&str| {
        let problems = load(&format!("{preamble}{exercise}")).map(drop).expect_err(exercise);
        assert_eq!(problems.status(), 2);
        let line = |problem: &showwork::Diagnostic| {
            let (at, hint) = (problem.location.as_ref().unwrap(), problem.hint.as_ref().unwrap());
            format!("  {}:{} {}\n      {hint}\n", at.line, at.column, problem.message)
        };
        format!(
            "{}\n{}",
            exercise.replace('\n', " ⏎ ").replace('\u{1b}', "␛"),
            problems.0.iter().map(line).collect::<String>()
        )
    };
    exercises.iter().map(refusal).collect()
}

const POINTS: &str = "points: {A: 0, B: 1, C: 4}\n";

#[test]
fn one_run_shows_every_problem_with_its_line() {
    let yaml = "titel: Café\npoints:\n  É: [0, x]\n  B: [1, 2]\nrules: [complte]\nquestions:\n  - {ask: cut}\n";
    insta::assert_snapshot!(load(yaml).map(drop).unwrap_err());
}

#[test]
fn syntax() {
    let exercises = [
        "",
        "just text",
        "points:\n\tA: 0",
        "points:\n  A: [0, 0\n  B: [1, 1]",
        "points: {A: 0, B: 1\nrules: [single]",
        "points:\n  A: 0\n B: 1",
        "  points: [0, 1]\nrules: [single]",
        "points:\n  A:[0, 0]\n  B:[1, 1]",
        "points: {A:0, B:1}",
        "title: Quiz: part 1",
        "title: 'Ward's rule'",
        "title: \"open\npoints: [0, 1]",
        "title: *bold*",
        "title: !important",
        "title: @home",
        "points: [0, 1]\ntitle: Quiz #3",
        "points: [0, 1]\nintro: Find\n  the # of groups",
        "title: a\u{1b}b",
        "intro: \"$\\sqrt{2}$\"",
        "```yaml\npoints: [0, 1]\n```",
        "points: [0, 1]\n---\npoints: [0, 2]",
    ];
    insta::assert_snapshot!(refusals(&exercises, ""));
}

#[test]
fn data() {
    let exercises = [
        "title: No data",
        "pionts: [0, 1]",
        "points: [0, 1]\ndistances: [[1]]",
        "points: [7]",
        "points:\n  1:\n  2:",
        "points: iris.csv",
        "data: [[0, 0], [1, 1]]",
        "data: absent.csv",
        "points: {A: 0, B: 1, A: 4}",
        "points: {A: 0, '': 1}",
        "points: {A: [0, 0], B: [1], C: [4, 0]}",
        "points: {A: [1,5, 2,5], B: [3,5, 4,5]}",
        "points: [1,5, 2,5, 7]",
        "points: {A: 1,5, B: 2}",
        "points:\n  A: 1,5\n  B: 2",
        "points: [(0, 0), (1, 2]",
        "points: [.nan, 1/0, sqrt(2), 5 kg, NA]",
        "points: [0, 1]\nlabels: [A]\nfeatures: [x, y]",
        "points: {A: {x: 1, y: 20}, B: {x: 2, y: 30}}\nfeatures: [y, x]",
        "points: [[0, 7], [1, 7]]\nfeatures: [weight, height]\nstandardize: true",
        "points: [[0, 0], [1, 2]]\nmetric: cosine",
        "points: [[3, 3], [1, 2]]\nmetric: correlation",
        "points: [[0, 1], [1, 2]]\nmetric: jaccard",
        "points: [[0, 1], [1, 0]]\nmetric: jaccard\nstandardize: range",
        "distances: [[0, 1, 4], [1, 0, 2], [4, 3, 0]]",
        "distances: [[0, 1], [1, 5]]",
        "distances: [[1], [2, 3], [4, 5]]",
        "distances: [[1], [2, 3]]\nlabels: [A, B, C, D]",
        "distances: {A: {B: 1, C: -2}, B: {C: 3}}",
        "distances: {A: {B: 1, C: 2}}",
        "distances: {A: {B: 1, B: 2}}",
        "distances: {A: {B: 1}, B: {A: 2}}",
        "distances: {A: {B: 1, C: 1}, B: {C: 10}}\neuclidean: true",
        "distances: [[1]]\nmetric: euclidean\nstandardize: true",
        "similarities: [[1], [0.5, 1]]",
        "generate: {points: 30, range: [9, 0], require: [rules_difer]}",
        "generate: {distances: 5, step: 0}",
        "generate: {points: 5}\nexpect: {single: 1}",
    ];
    insta::assert_snapshot!(refusals(&exercises, ""));
}

#[test]
fn settings() {
    let exercises = [
        "rules: [single]\nRule: [ward]",
        "rules: []",
        "rules: [average, UPGMA]",
        "rules: [ward.D2, ward.D, kmeans]",
        "rules: [ward]\nmetric: manhattan",
        "metric: minkowski\ndecimals: 13\nties: random",
        "cuts: [2, {k: 4}, {k: 2, height: 1}]",
        "expect: [1, 3]",
        "expect: {median: [1], single: [1, 3, 5]}",
        "hide: [traps]\nshow: [traps]\nnotes: {step: Text}",
        "title: [draft]",
    ];
    insta::assert_snapshot!(refusals(&exercises, POINTS));
}

#[test]
fn items() {
    let exercises = [
        "{prompt: Why?}",
        "{ask: next_merg}",
        "{ask: next_merge, after: 2, k: 2, choices: 1, marks: -1}",
        "{ask: text, prompt: Why, and how?}",
        "{ask: linkage, between: [[A, Z], [A]]}",
        "{ask: linkage, between: [A, B, C]}",
        "{ask: cophenetic, between: [[A, B], C]}",
        "{ask: linkage, given: {centroid_distance: 3}, rules: [single, ward, median]}",
        "{ask: linkage, given: {cross_distances: [1, 2, 3], sizes: [2, 2]}}",
        "{ask: linkage, given: {centroids: [[0, 0], [3, 4]], centroid_distance: 6}}",
        "{ask: cut, k: 2, expect: {single: [1, 2]}}",
        "{ask: within_ss, k: 1, distances: [[1]], rules: [single]}",
        "{ask: solve, distances: [[1]]}",
    ];
    let preamble = format!("{POINTS}rules: [single, ward]\nquestions:\n- ");
    insta::assert_snapshot!(refusals(&exercises, &preamble));
}

#[test]
fn prose() {
    let exercises = [
        r#""Half is $\frac{1}{2}$.""#,
        r#""An angle $\theta$.""#,
        r#""A rate $\nu$.""#,
        r"|
  First.

  Then $\input{secret}$ and \(\lamda\).",
        r"$^^5cinput$",
        r"$\begin{document}$",
        r"$5% + x$",
        r"$\text{a_b}$",
        r"$\frac{1$",
        r"\(x",
        r"$a \\ b$",
        r"$x ☃$",
        "|\n  | a | b |\n  |---|---|\n  | $|x|$ | 2 |",
    ];
    insta::assert_snapshot!(refusals(&exercises, &format!("{POINTS}intro: ")));
}

#[test]
fn a_refused_parameter_gives_its_cause() {
    let item = |item: &str| format!("points: [0, 1, 4]\nquestions: [{{{item}}}]");
    for (yaml, cause) in [
        (item("ask: next_merge, after: 2"), "3 observations make only 2 merges"),
        (item("ask: next_merge, after: -1"), "counts the merges already made"),
        (item("ask: cut, k: 4"), "3 observations make at most 3 groups"),
        (item("ask: cut, k: 0"), "at least one group"),
        (item("ask: cut, k: 1.5"), "not a whole number"),
        (item("ask: cut, k: 2, rules: single, expect: [0, 0, 1]"), "groups count from 1"),
        (item("ask: cut, k: 2, rules: single, expect: [1, 2]"), "there are 3 observations"),
        (item("ask: solve, choices: 1"), "a wrong option"),
        (item("ask: linkage, between: [1, 2, 3]"), "two sides, and it has 3"),
        (item("ask: linkage, given: {sizes: [0, 2]}"), "at least one member"),
        (item("ask: linkage, given: {centroids: [[1], [2, 3]]}"), "1 and 2 coordinates"),
        ("generate: {points: 27}".to_owned(), "labelled A to Z"),
        ("generate: {points: 1}".to_owned(), "at least two observations"),
        ("generate: {points: 4, range: [9, 0]}".to_owned(), "not above its first"),
        ("generate: {points: 4, step: 10}".to_owned(), "only one value could be drawn"),
    ] {
        let problems = load(&yaml).unwrap_err();
        assert!(problems.0[0].message.contains(cause), "{problems}");
    }
}
