//! Input at a limit is read, and input past it is refused with that limit named.

use showwork::{Format, Options, Renderer};

use crate::support::{Sandbox, load, solve};

#[track_caller]
fn is_refused(yaml: &str, words: &str) {
    let shown = load(yaml).map(drop).unwrap_err().to_string();
    assert!(shown.contains(words), "{shown}");
    assert!(shown.len() < 20_000, "the message has {} bytes", shown.len());
}

fn numbers(count: usize) -> String {
    (0..count).map(|number| number.to_string()).collect::<Vec<_>>().join(", ")
}

#[test]
fn observations() {
    assert!(load(&format!("points: [{}]", numbers(5_000))).is_ok());
    is_refused(&format!("points: [{}]", numbers(5_001)), "limit of 5000");
    for rows in [5_001, 100_000] {
        let table = format!("x\n{}", numbers(rows).replace(", ", "\n"));
        Sandbox::with(&[("t.csv", &table)]).run("render t.csv").fails(2, &["limit of 5000"]);
    }
}

#[test]
fn features() {
    let two_points = |width| format!("points: [[{0}], [{0}]]", numbers(width));
    assert!(load(&two_points(20_000)).is_ok());
    is_refused(&two_points(20_001), "limit of 20000");
}

#[test]
fn full_detail() {
    let full = |size| format!("detail: full\npoints: [{}]", numbers(size));
    assert!(load(&full(100)).is_ok());
    is_refused(&full(101), "limit of 100");
    let large_item = format!("{}\nexamples: [{{ask: solve, points: [{}]}}]", full(3), numbers(101));
    assert!(load(&large_item).is_ok());
}

#[test]
fn file_size_and_cells() {
    is_refused(&"# padding\n".repeat(500_000), "limit of 4 MiB");
    let table = ",".repeat(5_000_001);
    Sandbox::with(&[("t.csv", &table)]).run("render t.csv").fails(2, &["5000000 cells"]);
}

#[test]
fn nesting() {
    for opener in ["[", "{a: ", "- ", "[']', "] {
        is_refused(&format!("points:\n{}", opener.repeat(200_000)), "limit of 64");
    }
    is_refused(&format!("points: {}{}", "[".repeat(70), "]".repeat(70)), "limit of 64");
    is_refused(
        &format!("points: [0, 1]\nintro: ${}x{}$", "{".repeat(70), "}".repeat(70)),
        "limit of 64",
    );
}

#[test]
fn aliases() {
    let level = |n: usize| format!("a{n}: &a{n} [{}]\n", format!("*a{}, ", n - 1).repeat(10));
    is_refused(&format!("a0: &a0 [1]\n{}", (1..12).map(level).collect::<String>()), "aliases");
    is_refused(
        &format!("intro: &a {}\ngoals: [{}]", "x".repeat(40_000), "*a, ".repeat(400)),
        "aliases",
    );
    is_refused(
        &format!("a: &a 0.{}\nb: [{}]", "1".repeat(100_000), "*a, ".repeat(100_000)),
        "limit of 60",
    );
    is_refused("points: &a [*a]", "limit of 64");
}

#[test]
fn numerals_and_text() {
    assert!(load(&format!("points: [1e-60, 1e60, 0.{}]", "1".repeat(59))).is_ok());
    is_refused("points: [0, 1e61]", "limit of ±60");
    is_refused(&format!("points: [0, {}]", "1".repeat(61)), "limit of 60");
    is_refused(&format!("points: [0, 1]\ntitle: {}", "x".repeat(1_001)), "limit of 1000");
    is_refused(&format!("points: [0, 1]\nintro: ${}$", "x".repeat(2_001)), "limit of 2000");
    is_refused(&format!("points: [0, 1]\ncuts: [{}]", "k: 1, ".repeat(501)), "limit of 500");
}

#[test]
fn problems_shown() {
    let problems = load(&format!("points:\n{}", "- x\n".repeat(4_000))).map(drop).unwrap_err();
    assert_eq!(problems.0.len(), 31);
    assert!(problems.to_string().contains("only the first 30"));
}

/// Points on a line, with no two gaps alike.
fn points(count: usize, from: usize) -> String {
    format!("points: {:?}", Vec::from_iter((from..from + count).map(|at| at * at)))
}

fn repeated(key: &str, item: &str, count: usize) -> String {
    format!("\n{key}: [{}]", format!("{item}, ").repeat(count))
}

#[test]
fn sizes_that_multiply_are_refused_with_their_largest_cause() {
    let examples = |count: usize, size| {
        let example = |from| format!("{{ask: solve, {}}}, ", points(size, from));
        format!("\nexamples: [{}]", String::from_iter((1..=count).map(example)))
    };
    let full = format!("detail: full\n{}", points(100, 0));
    is_refused(&(full.clone() + &examples(10, 100)), "mostly for the working at `detail: full`");
    is_refused(
        &(full.clone() + &repeated("questions", "{ask: next_merge}", 100)),
        "`detail: brief`",
    );
    is_refused(&(points(2, 0) + &examples(230, 1_900)), "the data and their trees");
    let labels = Vec::from_iter((0..600).map(|at| format!("{at}{}", "x".repeat(900))));
    let cuts = repeated("cuts", "{k: 20}", 500);
    is_refused(&format!("{}\nlabels: {labels:?}{cuts}", points(600, 0)), "shorten the labels");
    let options = repeated("questions", "{ask: solve, choices: 10}", 500);
    is_refused(&(points(40, 0) + &options), "limit of 1.5 GB");
}

#[test]
fn large_but_plain_exercises_are_within_the_bound() {
    let every_rule = "rules: [single, complete, average, weighted, centroid, median, ward]\n";
    let same_data = format!("{{ask: solve, {}}}", points(12, 0));
    for yaml in [
        format!("{every_rule}detail: full\n{}", points(100, 0)),
        format!("detail: full\n{}{}", points(100, 0), repeated("questions", "{ask: solve}", 50)),
        format!("{every_rule}{}{}", points(5_000, 0), repeated("cuts", "{k: 3}", 500)),
        points(5_000, 0) + &repeated("questions", "{ask: cut, k: 3}", 500),
        format!("{every_rule}{}{}", points(2, 0), repeated("examples", &same_data, 500)),
    ] {
        load(&yaml).map(drop).unwrap();
    }
}

#[test]
fn a_key_a_handout_and_an_exam_have_their_own_work() {
    let many = points(5_000, 0) + &repeated("questions", "{ask: solve}", 50);
    let full = format!("detail: full\n{}", points(100, 0));
    let sandbox = Sandbox::with(&[("many.yaml", &many), ("full.yaml", &full)]);
    assert!(load(&many).is_ok());
    sandbox.run("render many.yaml --as key").fails(2, &["which a key lists in full"]);
    sandbox.run("exam many.yaml --variants 1").fails(2, &["the key of one variant"]);
    sandbox.run("render full.yaml full.yaml full.yaml full.yaml").fails(2, &["this handout"]);
    sandbox.run("exam full.yaml --variants 1000").fails(2, &["variants, and here are 1000"]);
    assert!(!sandbox.has("exams"));

    let solution = solve(&format!("detail: full\nrules: [single]\n{}", points(20, 0)));
    let renderer = Renderer::new(Vec::new()).unwrap();
    let handout = renderer.render(&[&solution; 1_000], &[Format::Html], &Options::default());
    assert!(handout.unwrap_err().to_string().contains("limit of 1.5 GB"));
}

#[test]
fn the_answers_that_ties_allow_count_as_work() {
    let labels = Vec::from_iter((0..30).map(|at| format!("{at}{}", "*".repeat(900))));
    let questions = repeated("questions", "{ask: cut, k: 27}", 20);
    let yaml = format!("points: [{}]\nlabels: {labels:?}\nrules: [single]{questions}", numbers(30));
    let problems = showwork::solve(load(&yaml).unwrap()).map(drop).unwrap_err();
    assert!(problems.to_string().contains("fewer pairs tie"), "{problems}");
}
