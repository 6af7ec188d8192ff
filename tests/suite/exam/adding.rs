//! Students and formats that come after the papers were issued.

use super::{QUIZ, added_by, answer_rows, assert_refused, exam};
use crate::support::Sandbox;

const ANSWERS: &str = "out/instructor/answers.csv";

fn forms(sandbox: &Sandbox) -> Vec<String> {
    answer_rows(sandbox).into_iter().map(|row| row["variant"].clone()).collect()
}

#[test]
fn late_students_get_shared_files_of_their_own_in_the_folder_s_formats() {
    let sandbox = exam(QUIZ, "--variants 2 --format tex,moodle,canvas");
    assert_eq!(
        added_by(&sandbox, "out", "exam quiz.yaml -o out --variants 3"),
        [
            "instructor/canvas-batch2.zip",
            "instructor/keys-batch2.tex",
            "instructor/marksheet-batch2.tex",
            "instructor/moodle-batch2.xml",
            "instructor/variants/0003.yaml",
            "student/papers-batch2.tex"
        ]
    );
    let late = sandbox.read("out/student/papers-batch2.tex");
    assert!(late.contains("Form 0003") && !late.contains("Form 0002"));
    sandbox.run("exam quiz.yaml -o out --variants 4").fails(0, &["student/papers-batch3.tex"]);
    assert_eq!(sandbox.read(ANSWERS), exam(QUIZ, "--variants 4").read(ANSWERS));
}

#[test]
fn a_format_that_comes_later_is_as_if_it_had_come_first() {
    let yaml = "generate: {points: 5}\nrules: [single]\nquestions: [{ask: dendrogram}]";
    let [early, late] = ["md,html,tex,canvas", "tex"].map(|formats| {
        let sandbox = exam(yaml, &format!("--variants 2 --format {formats}"));
        sandbox.run("exam quiz.yaml -o out --variants 3").succeeds();
        sandbox
    });
    added_by(&late, "out", "exam quiz.yaml -o out --variants 3 --format md,html,canvas");
    assert!(early.files("out") == late.files("out"));
}

#[test]
fn students_can_be_added_when_the_pages_would_come_out_differently() {
    let sandbox = exam(QUIZ, "--variants 1 --format html");
    sandbox.write("mine/exam.md", "Another paper\n");
    // None of this reaches a paper or a key.
    sandbox.write("quiz.yaml", format!("summary: New\ndocuments: [exam]\nhide: [code]\n{QUIZ}"));
    added_by(&sandbox, "out", "exam quiz.yaml -o out --variants 2 --templates mine");
    assert!(sandbox.read("out/student/0002.html").contains("Another paper"));
}

#[test]
fn a_roster_may_lose_and_rename_students_as_it_gains_others() {
    let sandbox = Sandbox::with(&[("quiz.yaml", QUIZ), ("class.csv", "id,name\nc,C\nb,B\na,A\n")]);
    let command = "exam quiz.yaml -o out --roster class.csv --seed 1";
    sandbox.run(command).succeeds();
    for roster in ["c,C\nb,B\n", "c,C\nb,B\na,Other\n", "x,X\ny,Y\n"] {
        sandbox.write("class.csv", format!("id,name\n{roster}"));
        assert_refused(&sandbox, command, &["not in this class"]);
    }
    sandbox.write("class.csv", "id,name\na,A\nb,B\nc,C\nA,Same but for its case\n");
    assert_refused(&sandbox, command, &["case"]);

    sandbox.write("class.csv", "id,name\nnew,N\na,A\nb,Renamed\n");
    added_by(&sandbox, "out", command);
    assert_eq!(forms(&sandbox), ["c", "b", "a", "new"]);
    // The command that has just worked still does, and a leaver's paper gains a format too.
    sandbox.run(command).fails(0, &["0 files written", "kept 2 variants"]);
    added_by(&sandbox, "out", &format!("{command} --format md"));
    assert!(
        sandbox.has("out/student/c.md") && !sandbox.read("out/student/b.md").contains("Renamed")
    );
}

#[test]
fn changes_by_hand_are_kept() {
    let sandbox = exam(QUIZ, "--variants 2");
    sandbox.write("out/student/0001.html", "corrected");
    // As a spreadsheet saves it.
    let resaved = sandbox.read(ANSWERS).replace("\n000", "\r\n").replace('\u{feff}', "");
    sandbox.write(ANSWERS, resaved.trim_end());
    for count in [2, 3, 3] {
        added_by(&sandbox, "out", &format!("exam quiz.yaml -o out --variants {count}"));
    }
    assert_eq!(forms(&sandbox), ["1", "2", "0003"]);
    assert_eq!(sandbox.read(ANSWERS).matches("\r\n").count(), 4);

    sandbox.write(ANSWERS, sandbox.read(ANSWERS).replace(',', ";"));
    added_by(&sandbox, "out", "exam quiz.yaml -o out --variants 3");
    assert_refused(&sandbox, "exam quiz.yaml -o out --variants 4", &["answers.csv", "by hand"]);
}
