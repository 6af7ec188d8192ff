//! No other command writes in an exam, and no exam reaches a course's public pages.

use std::fs;

use super::{QUIZ, assert_refused};
use crate::support::Sandbox;

const EXAM: &str = "exam exercises/quiz.yaml --variants 1 --format md,html";
const FIXED: &str = "title: Midterm\npoints: [0, 17, 59]\nrules: [single]\n";

/// A built course, and its quiz in `exams/quiz`.
fn course() -> Sandbox {
    let course = Sandbox::with(&[("exercises/quiz.yaml", QUIZ)]);
    course.run("build").succeeds();
    course.run(EXAM).succeeds();
    course
}

#[test]
fn no_other_command_writes_in_an_exam() {
    let course = course();
    for command in ["build -o", "build --check -o", "init", "templates"] {
        assert_refused(&course, &format!("{command} exams/quiz"), &["holds an exam"]);
    }
    let marked = "<!-- showwork: ../../../exercises/quiz.yaml -->\n<!-- /showwork -->\n";
    course.write("exams/quiz/student/notes.md", marked);
    for arguments in [
        "build -o exams/quiz/student",
        "build -o exams/new/../quiz/instructor/site",
        "init exams/quiz/student/new",
        "templates exams/quiz/instructor",
        "embed exams/quiz/student/notes.md",
        "render exercises/quiz.yaml -o exams/quiz/student/0001.md",
        "render exercises/quiz.yaml --as key -o exams/quiz/student/new.html",
        "render exercises/quiz.yaml -o exams/quiz/.showwork-manifest.json",
        &format!("{EXAM} -o exams/quiz/student --force"),
        &format!("{EXAM} -o exams/quiz/student/late"),
    ] {
        assert_refused(&course, arguments, &["belongs to the exam in exams/quiz"]);
    }
    assert!(!course.has("exams/new") && !course.has("exams/quiz/student/late"));
    course.run("render exercises/quiz.yaml -o exams/quiz/beside.html").succeeds();
}

#[cfg(unix)]
#[test]
fn a_link_is_no_way_round_an_owner() {
    let course = course();
    std::os::unix::fs::symlink("exams/quiz/student/0001.html", course.path("link.html")).unwrap();
    std::os::unix::fs::symlink("output", course.path("www")).unwrap();
    assert_refused(&course, "render exercises/quiz.yaml -o link.html", &["belongs to the exam"]);
    assert_refused(&course, &format!("{EXAM} -o www/quiz1"), &["published"]);
}

#[test]
fn a_site_holds_no_exam_and_no_stray_key_whichever_comes_first() {
    let course = course();
    course.run("build -o www").succeeds();
    for folder in ["output", "output/quiz1", "www", "www/week/quiz1 --force"] {
        assert_refused(&course, &format!("{EXAM} -o {folder}"), &["would be published"]);
    }
    for folder in ["exams", "."] {
        assert_refused(&course, &format!("build -o {folder}"), &["exams/quiz would be published"]);
    }
    let variant = "exams/quiz/instructor/variants/0001.yaml";
    course.write("notes.md", format!("<!-- showwork: {variant} -->\n<!-- /showwork -->\n"));
    for arguments in
        ["build exams/quiz", "embed notes.md", &format!("render {variant} -o www/a.md")]
    {
        assert_refused(&course, arguments, &["is the exam in exams/quiz"]);
    }
    assert_refused(&course, "render exercises/quiz.yaml --as key -o www/key.md", &["published"]);
    assert_refused(&course, "render exercises/quiz.yaml -o www/quiz.html", &["belongs to"]);
    course.run("render exercises/quiz.yaml -o www/extra.html").succeeds();

    fs::remove_dir_all(course.path("output")).unwrap();
    assert_refused(&course, &format!("{EXAM} -o output/quiz1"), &["would be published"]);
    course.run(&format!("{EXAM} -o new/student/late")).succeeds();
    assert_refused(&course, &format!("{EXAM} -o new"), &["would be published"]);
}

#[test]
fn an_exam_on_fixed_data_is_never_also_a_page() {
    let course = course();
    let rename = |from: &str, to: &str| fs::rename(course.path(from), course.path(to)).unwrap();
    for documents in ["documents: [exam]", ""] {
        course.write("exercises/midterm.yaml", format!("{FIXED}{documents}"));
        let arguments = "exam exercises/midterm.yaml --variants 1 --force";
        assert_refused(&course, arguments, &["same on every paper", "move it out of exercises"]);
    }
    course.run("build").succeeds();
    rename("exercises/midterm.yaml", "midterm.yaml");
    assert_refused(&course, "exam midterm.yaml --variants 1", &["pages are in output"]);
    course.run("build").succeeds();
    course.run("exam midterm.yaml --variants 1").succeeds();

    rename("midterm.yaml", "exercises/midterm.yaml");
    assert_refused(&course, "build", &["is the exam in exams/midterm", "another name"]);
    rename("exercises/midterm.yaml", "exercises/midterm-solved.yaml");
    course.write("exercises/midterm.yaml", FIXED.replace("59", "60"));
    course.run("build").succeeds();
}

#[test]
fn a_recipe_s_page_may_not_answer_a_question_that_every_paper_has() {
    for question in ["prompt: Why?, answer: Because.", "ask: solve, points: [0, 1, 5]"] {
        let recipe =
            format!("generate: {{points: 4}}\nquestions: [{{ask: solve}}, {{{question}}}]\n");
        let course = Sandbox::with(&[("exercises/quiz.yaml", &recipe)]);
        assert_refused(&course, EXAM, &["answer to question 2", "documents: [exam]"]);
        course.write("exercises/quiz.yaml", format!("{recipe}documents: [exam]"));
        course.run(EXAM).succeeds();
        course.run("build").succeeds();
        course.write("exercises/quiz.yaml", format!("{recipe}documents: [exam, key]"));
        assert_refused(&course, "build", &["answer to question 2"]);
    }
}
