//! `tests/released` is a course with two exams, as version 0.1.0 wrote it. Never regenerate it.

use super::{added_by, assert_refused, rows};
use crate::support::{Sandbox, repository};

const EXAM: &str = "exam exercises/quiz.yaml";

fn released() -> Sandbox {
    let (sandbox, root) = (Sandbox::with(&[]), repository("tests/released"));
    for entry in walkdir::WalkDir::new(&root).into_iter().map(Result::unwrap) {
        if entry.file_type().is_file() {
            let name = entry.path().strip_prefix(&root).unwrap().to_str().unwrap();
            sandbox.write(name, std::fs::read(entry.path()).unwrap());
        }
    }
    sandbox
}

fn data(sandbox: &Sandbox, folder: &str, form: &str) -> Vec<Vec<f64>> {
    let points = rows(&sandbox.read(&format!("{folder}/instructor/variants/{form}.yaml")));
    assert_eq!(points.len(), 4);
    points
}

#[test]
fn the_course_builds_again_and_still_owns_its_pages() {
    let course = released();
    std::fs::remove_file(course.path("exercises/three.yaml")).unwrap();
    for arguments in ["build", "build -o fresh"] {
        course.run(arguments).succeeds();
    }
    assert!(course.files("output") == course.files("fresh"));
}

#[test]
fn its_folders_are_protected() {
    let course = released();
    assert_refused(&course, "build -o exams/quiz", &["holds an exam"]);
    assert_refused(&course, &format!("{EXAM} --variants 1 -o output/quiz"), &["published"]);
}

#[test]
fn every_seed_gives_the_data_that_it_gave_and_every_variant_opens() {
    let course = released();
    for (name, arguments, forms) in [
        ("quiz", "--variants 2 --seed 1", ["0001", "0002"]),
        ("resit", "--roster class.csv --seed 2718", ["s1", "s2"]),
    ] {
        course.run(&format!("{EXAM} {arguments} -o {name}")).succeeds();
        for form in forms {
            assert_eq!(data(&course, name, form), data(&course, &format!("exams/{name}"), form));
            let saved = format!("exams/{name}/instructor/variants/{form}.yaml");
            let key = course.run(&format!("render {saved} --as key")).succeeds();
            assert!(key.contains("The letters may differ from those issued"));
        }
    }
}

#[test]
fn a_folder_without_a_saved_seed_had_seed_1_and_takes_more_students() {
    let course = released();
    let added = added_by(&course, "exams/quiz", &format!("{EXAM} --variants 2"));
    assert_eq!(added, ["instructor/seed.txt"]);

    let course = released();
    let added = added_by(&course, "exams/quiz", &format!("{EXAM} --variants 3"));
    assert!(
        added.contains(&"student/papers-batch2.tex".into())
            && course.has("exams/quiz/student/0003.md")
    );
    assert_eq!(course.read("exams/quiz/instructor/answers.csv").matches("\n0003,").count(), 2);
    course.run(&format!("{EXAM} --variants 3 --seed 1 -o fresh")).succeeds();
    assert_eq!(data(&course, "exams/quiz", "0003"), data(&course, "fresh", "0003"));
}

#[test]
fn a_saved_variant_is_compared_by_what_it_says() {
    let (course, saved) = (released(), "exams/quiz/instructor/variants/0001.yaml");
    course.write(saved, course.read(saved).replace("ties: first\n", "# Checked.\n"));
    added_by(&course, "exams/quiz", &format!("{EXAM} --variants 3"));
    course.write(saved, course.read(saved).replace("choices: 4", "choices: 3"));
    assert_refused(&course, &format!("{EXAM} --variants 4"), &["`choices: 3` would become"]);
}

#[test]
fn a_folder_with_a_seed_of_its_own_needs_it_once() {
    let (course, resit) = (released(), format!("{EXAM} --roster class.csv -o exams/resit"));
    course.write("class.csv", course.read("class.csv") + "s3,Third Student\n");
    assert_refused(&course, &resit, &["whose data would differ", "`--seed` that issued"]);
    added_by(&course, "exams/resit", &format!("{resit} --seed 2718"));
    course.write("class.csv", course.read("class.csv") + "s0,Fourth Student\n");
    assert!(added_by(&course, "exams/resit", &resit).contains(&"student/s0.md".into()));
}
