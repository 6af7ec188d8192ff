//! What a run does to its folder.

use std::fs;

use super::{EVERY_KIND, QUIZ, added_by, answer_rows, assert_refused, exam};
use crate::support::Sandbox;

fn names(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    sandbox.files(folder).into_keys().collect()
}

#[test]
fn the_defaults_write_print_and_html_apart_from_the_published_pages() {
    let sandbox = Sandbox::with(&[("exercises/quiz.yaml", QUIZ)]);
    sandbox.run("exam exercises/quiz.yaml --variants 1").succeeds();
    assert_eq!(names(&sandbox, "exams/quiz/student"), ["0001.html", "papers.tex"]);
    assert_eq!(
        names(&sandbox, "exams/quiz/instructor"),
        [
            "0001.key.html",
            "answers.csv",
            "keys.tex",
            "marksheet.tex",
            "seed.txt",
            "variants/0001.yaml"
        ]
    );
}

#[test]
fn the_bytes_do_not_depend_on_the_run_or_its_threads() {
    let sandbox = exam(EVERY_KIND, "--variants 5 --format md,html,tex,moodle,canvas");
    let mut again = sandbox.command(
        "exam quiz.yaml -o again --seed 1 --variants 5 --format canvas,moodle,tex,html,md",
    );
    crate::support::Run::of(again.env("RAYON_NUM_THREADS", "1").env("TZ", "Asia/Tokyo")).succeeds();
    assert!(sandbox.files("out") == sandbox.files("again"));
}

#[test]
fn a_run_that_would_change_or_drop_a_variant_changes_nothing() {
    let sandbox = exam(QUIZ, "--variants 3");
    let refused = |arguments: &str, cause: &str| {
        assert_refused(
            &sandbox,
            &format!("exam quiz.yaml -o out {arguments}"),
            &[cause, "--force"],
        );
    };
    refused("--variants 4 --seed 2", "another seed");
    refused("--variants 2", "1 variant in out, such as 0003");
    sandbox.write("quiz.yaml", QUIZ.replace("solve", "next_merge"));
    refused("--variants 4", "`- ask: solve` would become `- ask: next_merge`");
    sandbox.write("quiz.yaml", QUIZ.replace("4}", "4, range: [20, 40]}"));
    refused("--variants 4", "whose data would differ");
}

#[test]
fn deleted_files_come_back_only_as_they_were() {
    let sandbox = exam(QUIZ, "--variants 3 --seed 8");
    let before = sandbox.files("out");
    fs::remove_dir_all(sandbox.path("out/instructor")).unwrap();
    assert_refused(&sandbox, "exam quiz.yaml --variants 3 -o out", &["seed.txt", "missing"]);
    assert_refused(&sandbox, "exam quiz.yaml --variants 4 --seed 2 -o out", &["differently"]);
    sandbox.run("exam quiz.yaml --variants 3 --seed 8 -o out").succeeds();
    assert!(before == sandbox.files("out"));

    sandbox.write("mine/exam.md", "Another paper\n");
    fs::remove_dir_all(sandbox.path("out/student")).unwrap();
    let reworded = "exam quiz.yaml --variants 3 -o out --templates mine";
    assert_refused(&sandbox, reworded, &["cannot write student/0001.html again"]);
    sandbox.run("exam quiz.yaml --variants 3 -o out").succeeds();
    assert!(before == sandbox.files("out"));
}

#[test]
fn other_templates_reword_no_issued_paper_and_add_no_format() {
    let sandbox = exam(QUIZ, "--variants 2 --format tex");
    sandbox.write("mine/exam.md", "Another paper\n");
    let (before, reworded) = (sandbox.files("out"), "exam quiz.yaml -o out --templates mine");
    sandbox.run(&format!("{reworded} --variants 2")).fails(0, &["kept 2 variants", "--force"]);
    assert!(before == sandbox.files("out"));
    for format in ["html", "moodle", "tex,md"] {
        let arguments = format!("{reworded} --variants 3 --format {format}");
        assert_refused(&sandbox, &arguments, &["cannot add the format"]);
    }
    sandbox.run(&format!("{reworded} --variants 2 --force")).succeeds();
    assert!(sandbox.read("out/student/papers.tex").contains("Another paper"));
}

#[test]
fn force_leaves_only_its_own_run_and_the_user_s_files() {
    let sandbox = exam(QUIZ, "--variants 2 --format tex,html");
    sandbox.write("out/student/seating.txt", "mine");
    sandbox.run("exam quiz.yaml -o out --variants 3").succeeds();
    sandbox.write("out/instructor/answers.csv", "edited");
    for folder in ["out", "fresh"] {
        sandbox
            .run(&format!("exam quiz.yaml -o {folder} --variants 1 --seed 2 -f tex --force"))
            .succeeds();
    }
    sandbox.write("fresh/student/seating.txt", "mine");
    assert!(sandbox.files("out") == sandbox.files("fresh"));
}

#[test]
fn an_exam_that_lost_its_manifest_is_still_an_exam() {
    let sandbox = exam(QUIZ, "--variants 2 --format md,tex,moodle");
    let before = sandbox.files("out");
    fs::remove_file(sandbox.path("out/.showwork-manifest.json")).unwrap();
    assert_refused(&sandbox, "build quiz.yaml -o out", &["holds an exam"]);
    assert_refused(&sandbox, "exam quiz.yaml -o out --variants 1", &["would change or remove"]);
    assert_eq!(added_by(&sandbox, "out", "exam quiz.yaml -o out --variants 2").len(), 1);
    assert!(before == sandbox.files("out"));

    // A later batch's print file is neither written over, nor left to go stale.
    for count in [3, 4] {
        let added = added_by(&sandbox, "out", &format!("exam quiz.yaml -o out --variants {count}"));
        assert!(added.contains(&format!("student/papers-batch{}.tex", count - 1)));
        fs::remove_file(sandbox.path("out/.showwork-manifest.json")).unwrap();
    }
    sandbox.run("exam quiz.yaml -o out --variants 2 --force").succeeds();
    assert!(before == sandbox.files("out"));
}

/// Lays out the folder as a kill leaves it after each number of moves.
#[test]
fn the_next_run_finishes_one_that_was_killed_while_its_files_moved() {
    const MANIFEST: &str = ".showwork-manifest.json";
    for (killed, next, keeps_drafts) in [
        ("--variants 2", "--variants 2", true),
        ("--variants 2", "--variants 2 --seed 1", false),
        // Half of the new keys beside the old papers would be the worst of all.
        ("--variants 1 --seed 2 --format html --force", "--variants 1", true),
    ] {
        let sandbox = exam(QUIZ, "--variants 1");
        let old = sandbox.files("out");
        sandbox.run(&format!("exam quiz.yaml -o out {killed}")).succeeds();
        let new = sandbox.files("out");
        let moves =
            new.iter().filter(|(name, bytes)| *name != MANIFEST && old.get(*name) != Some(bytes));
        for moved in 0..=moves.clone().count() {
            fs::remove_dir_all(sandbox.path("out")).unwrap();
            old.iter().for_each(|(name, bytes)| sandbox.write(&format!("out/{name}"), bytes));
            sandbox.write("out/.showwork-pending.json", &new[MANIFEST]);
            for (at, (name, bytes)) in moves.clone().enumerate() {
                if at < moved {
                    sandbox.write(&format!("out/{name}"), bytes);
                } else if keeps_drafts {
                    sandbox.write(&format!("out/.showwork-drafts/{name}"), bytes);
                }
            }
            sandbox.run(&format!("exam quiz.yaml -o out {next}")).succeeds();
            assert!(new == sandbox.files("out"), "{killed}, after {moved} moves");
        }
    }
}

#[test]
fn a_roster_s_text_becomes_neither_a_path_nor_a_formula() {
    let roster = "id,name\n../up,=1+1\na/b,@x\n.hidden,-2+3\nCON,+1\nj.doe@example.org,Zoë\n";
    let yaml = "labels: [A, B, C]\nsimilarities: [[-0.5], [-0.75, -0.9]]\nrules: [single]\n\
        questions: [{ask: next_merge}, {ask: solve}]";
    let sandbox = Sandbox::with(&[("quiz.yaml", yaml), ("class.csv", roster)]);
    sandbox.run("exam quiz.yaml --roster class.csv -o out --format html").succeeds();
    assert_eq!(
        names(&sandbox, "out/student"),
        ["%2E.%2Fup.html", "%2Ehidden.html", "%43ON.html", "a%2Fb.html", "j.doe@example.org.html"]
    );
    let rows = answer_rows(&sandbox);
    let students: Vec<&str> = rows.iter().step_by(2).map(|row| row["student"].as_str()).collect();
    assert_eq!(students, ["'=1+1", "'@x", "'-2+3", "'+1", "Zoë"]);
    assert_eq!([&rows[0]["answer"], &rows[1]["answer"]], ["-0.5000", "'-0.5000 -0.7500"]);

    sandbox.write("class.csv", format!("id\n{}\n", "x".repeat(300)));
    sandbox.run("exam quiz.yaml --roster class.csv").fails(2, &["class.csv:2:1", "too long"]);
}

#[test]
fn a_fault_in_one_variant_names_it_and_writes_nothing() {
    let yaml = "generate: {points: 5}\nquestions:\n  - {ask: linkage, between: [[A, B, C], [D]], rules: [weighted]}";
    let sandbox = Sandbox::with(&[("quiz.yaml", yaml)]);
    sandbox
        .run("exam quiz.yaml --variants 30 --seed 1")
        .fails(2, &["in variant 000", "quiz.yaml:3:"]);
    sandbox.run("exam quiz.yaml --variants 10001").fails(2, &["10000"]);
    sandbox.run("exam quiz.yaml").fails(2, &["--variants", "--roster"]);
    assert!(!sandbox.has("exams"));
}
