//! Every way out that a question offers is pasted, as flags and into an exercise, and must work.

use std::process::Command;

use crate::support::{Run, Sandbox, trace};
use crate::typed::merges;

/// What stands between backticks at the end of each line of advice.
pub fn ways(stderr: &str, opening: &str) -> Vec<String> {
    let way = |line: &str| Some(line.split_once(opening)?.1.strip_suffix('`')?.to_owned());
    stderr.lines().filter_map(way).collect()
}

/// Runs the binary through a shell, which takes the quotes off as it would for a user.
pub fn in_shell(sandbox: &Sandbox, arguments: &str) -> Run {
    let script = format!("\"$0\" {arguments}");
    let mut command = Command::new("sh");
    command.args(["-c", &script, env!("CARGO_BIN_EXE_showwork")]).env_remove("GITHUB_ACTIONS");
    Run::of(command.current_dir(sandbox.path("")))
}

/// `results` has the data that each way must give, in the order in which they are offered.
#[track_caller]
pub fn asks(table: impl AsRef<[u8]>, words: &str, results: &[&str]) {
    let sandbox = Sandbox::with(&[("e.yaml", "data: it's t.csv")]);
    sandbox.write("it's t.csv", table);
    let bare = "render \"it's t.csv\" --format json";
    let flags = ways(&in_shell(&sandbox, bare).fails(2, &[words]), ", add `");
    let keys = ways(&sandbox.run("render e.yaml").fails(2, &[words]), ", write `");
    assert_eq!([flags.len(), keys.len()], [results.len(); 2], "{flags:?}");
    for ((flags, keys), result) in flags.iter().zip(&keys).zip(results) {
        sandbox.write("e.yaml", keys);
        let pasted = [format!("{bare} {flags}"), "render e.yaml --format json".to_owned()];
        for arguments in pasted {
            let read = in_shell(&sandbox, &arguments).succeeds().parse().unwrap();
            assert_eq!(merges(&read), merges(&trace(result)), "{flags}");
        }
    }
}

/// A table of `first` beside two plain features, and the data without it, by it and with it.
fn beside(heading: &str, first: [&str; 4]) -> (String, [String; 3]) {
    let rest = ["21, 20", "25, 30", "40, 10", "70, 70"];
    let each = |row: &dyn Fn(&str, &str) -> String| -> Vec<String> {
        first.iter().zip(rest).map(|(first, rest)| row(first, rest)).collect()
    };
    let rows = each(&|first, rest| format!("{first}, {rest}"));
    let results = [
        format!("points: [{}]", each(&|_, rest| format!("[{rest}]")).join(", ")),
        format!("points: {{{}}}", each(&|first, rest| format!("{first}: [{rest}]")).join(", ")),
        format!("points: [[{}]]", rows.join("], [")),
    ];
    (format!("{heading},Age (years),\"pay, in $\"\n{}", rows.join("\n")), results)
}

#[test]
fn numbers_that_may_measure_nothing() {
    for (heading, first, words) in [
        ("customerid", ["42", "7", "99", "13"], "could hold identifiers"),
        ("Matrikel", ["482913", "105771", "930412", "271828"], "could hold identifiers"),
        ("Kunde", ["1042", "1007", "1099", "1013"], "could hold identifiers"),
        ("zip", ["02139", "902", "100", "606"], "leading zeros"),
        ("when", ["1/5", "2/7", "3/20", "4/9"], "could hold dates"),
        ("Roll No.", ["17", "3", "29", "8"], "could hold identifiers"),
        ("day", ["20270105", "20270210", "20270315", "20270420"], "could hold identifiers"),
        ("X.1", ["3", "7", "8", "12"], "could hold identifiers"),
        ("Outlet", ["1", "2", "3", "4"], "goes up by one"),
    ] {
        let (table, [without, by, with]) = beside(heading, first);
        asks(table, words, &[&without, &by, &with]);
    }
    for heading in ["Student", "Pupil"] {
        let (table, [without, _, with]) = beside(heading, ["101", "102", "304", "304"]);
        asks(table, "could hold identifiers", &[&without, &with]);
    }
    let [without, with] = [
        "points: {A: 5, B: 1, C: 9, D: 2}",
        "points: {A: [1, 5], B: [2, 1], C: [3, 9], D: [4, 2]}",
    ];
    asks("S.No,name,pay\n1,A,5\n2,B,1\n3,C,9\n4,D,2", "`S.No` goes up", &[without, with]);
}

#[test]
fn classes_written_as_numbers_among_many_columns() {
    let row = |at: usize| (1..=12).map(|by| format!("{}.5", at * at * by % 31)).collect::<Vec<_>>();
    let rows: Vec<String> = (0..10).map(|at| row(at).join(", ")).collect();
    let classed: Vec<String> = (0..10).map(|at| format!("{}, {}", 1 + at / 5, rows[at])).collect();
    let [without, with] =
        [&rows, &classed].map(|rows| format!("points: [[{}]]", rows.join("], [")));
    asks(classed.join("\n"), "could hold classes", &[&without, &with]);
}

#[test]
fn words_among_the_columns() {
    let numbered = "points: [[1, 2], [3, 5], [9, 9]]";
    asks("kind,x,y\nu,1,2\nu,3,5\nv,9,9", "`u` is used twice", &[numbered]);
    let named = "points: {A: [1, 2], B: [3, 5], C: [9, 9]}";
    asks("kind,x,y,who\nu,1,2,A\nu,3,5,B\nv,9,9,C", "used twice", &[numbered, named]);
    asks("name,x,y,mass\nA,1,2,5kg\nB,3,5,7kg\nC,9,9,9kg", "`mass` holds text", &[named]);
    let pets = ["points: {A: 1, B: 3}", "points: {A: [1, 1], B: [3, 0]}"];
    asks("name,x,pet\nA,1,yes\nB,3,no", "yes and no", &pets);
}

#[test]
fn rows_that_may_be_no_observations() {
    const ROWS: &str = "A,21,20\nB,25,30\nC,40,10\nD,70,70";
    let points = |first: &str, last: &str| {
        format!("points: {{{first}A: [21, 20], B: [25, 30], C: [40, 10], D: [70, 70]{last}}}")
    };
    let four = points("", "");
    for (foot, entries) in [
        ("Alle,156,130", ", Alle: [156, 130]"),
        ("E,39,32.5", ", E: [39, 32.5]"),
        ("Moyenne,39,32.5\nEcart,22,26", ", Moyenne: [39, 32.5], Ecart: [22, 26]"),
    ] {
        asks(format!("name,x,y\n{ROWS}\n{foot}"), "a total", &[&four, &points("", entries)]);
    }
    asks(
        format!("name,x,y\nAll,156,130\n{ROWS}"),
        "`All`",
        &[&four, &points("All: [156, 130], ", "")],
    );
    asks(format!("name,x,y\n,cm,kg\n{ROWS}"), "second header", &[&four]);
    let with_total = points("", ", Z: [156, 130]");
    asks(format!("name,x,y\n,cm,kg\n{ROWS}\nZ,156,130"), "`Z`", &[&four, &with_total]);
    let with_crossed = points("", ", '#E': [1, 2]");
    asks(format!("name,x,y\n{ROWS}\n#E,1,2"), "a comment", &[&four, &with_crossed]);
    let matrix =
        ["distances: [[2], [6, 5]]", "points: [[0, 2, 6], [2, 0, 5], [6, 5, 0], [8, 7, 11]]"];
    asks("0,2,6\n2,0,5\n6,5,0\n8,7,11", "a total", &matrix);
    let one_column = "points: {A: 21, B: 25, C: 40, D: 70, E: 5}";
    asks(format!("name,x,y\n{ROWS}\nE,5,NA"), "is missing", &[&four, one_column]);
}

#[test]
fn a_first_row_of_numbers() {
    let rows = "A: [0.1, 0.2, 0.4], B: [0.3, 0.4, 0.5], C: [0.5, 0.9, 0.1]";
    let results = [format!("points: {{{rows}}}"), format!("points: {{Probe: [9, 4, 7], {rows}}}")];
    let table = "Probe,9,4,7\nA,0.1,0.2,0.4\nB,0.3,0.4,0.5\nC,0.5,0.9,0.1";
    asks(table, "header or an observation", &[&results[0], &results[1]]);
}

#[test]
fn a_mark_that_may_separate_thousands() {
    let results = ["points: {A: 1234, B: 2}", "points: {A: 1.234, B: 2}"];
    asks("name,x\nA,\"1,234\"\nB,2", "ambiguous", &results);
    asks("name;x\nA;1.234\nB;2", "ambiguous", &results);
    asks("name;x\nA;1.234\nB;2,5", "ambiguous", &["points: {A: 1234, B: 2.5}"]);
}

#[test]
fn a_matrix_that_may_hold_something_else() {
    let similar = "labels: [1, 2, 3]\nsimilarities: [[90], [40, 50]]";
    let points = "points: [[100, 90, 40], [90, 100, 50], [40, 50, 100]]";
    asks("100,90,40\n90,100,50\n40,50,100", "similarities", &[similar, points]);
    asks(
        "100\n90,100\n40,50,100",
        "similarities",
        &[similar, "distances: [[100], [90, 100], [40, 50, 100]]"],
    );
    asks("0,1,4\n1,0,2\n4,3,0", "not symmetric", &["points: [[0, 1, 4], [1, 0, 2], [4, 3, 0]]"]);
    let pairs =
        ["distances: [[90], [40, 50]]", similar, "points: [[1, 2, 90], [1, 3, 40], [2, 3, 50]]"];
    asks("x,y,z\n1,2,90\n1,3,40\n2,3,50", "list of pairs", &pairs);
}

#[test]
fn advice_keeps_what_was_already_said() {
    let table = "kind;x;y\nu;1,234;2\nu;3;5";
    let sandbox = Sandbox::with(&[
        ("t.csv", table),
        ("e.yaml", "data: {file: t.csv, label: kind, decimal: comma}"),
    ]);
    let keys = ways(&sandbox.run("render e.yaml").fails(2, &["used twice"]), ", write `");
    assert_eq!(keys, ["data: {file: t.csv, decimal: comma, label: none, columns: [x, y]}"]);
    let first = "render t.csv --label kind --decimal comma";
    let flags = ways(&sandbox.run(first).fails(2, &["used twice"]), ", add `");
    sandbox.run(&format!("{first} {}", flags[0])).succeeds();
}

#[test]
fn a_bad_flag_has_no_place_in_the_table() {
    let sandbox = Sandbox::with(&[("t.csv", "name,x\nA,1\nB,2")]);
    let shown = sandbox.run("render t.csv --holds pionts").fails(2, &["did you mean `points`"]);
    assert!(!shown.contains("-->"), "{shown}");
}
