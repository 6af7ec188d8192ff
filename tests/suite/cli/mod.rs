//! The commands, through the binary.

mod build;
mod check;
mod embed;
mod order;
mod ownership;
mod pdf;
mod pieces;
mod recipes;
#[cfg(unix)]
mod recovery;
mod render;
mod serve;
mod start;
mod word;

use crate::support::Sandbox;

/// A small exercise whose last point is at `last`.
fn exercise(title: &str, last: u32) -> String {
    format!("title: {title}\npoints: {{A: 0, B: 1, C: {last}}}\nrules: [single]\n")
}

/// Three exercises, of which two are in a subfolder.
fn course() -> Sandbox {
    Sandbox::with(&[
        ("exercises/first.yaml", &(exercise("Alpha", 3) + "summary: The opening one.\n")),
        ("exercises/week/part2.yaml", &exercise("Beta", 4)),
        ("exercises/week/part10.yml", &exercise("Gamma", 5)),
    ])
}

fn built_course() -> Sandbox {
    let course = course();
    course.run("build").succeeds();
    course
}

fn delete(sandbox: &Sandbox, path: &str) {
    std::fs::remove_file(sandbox.path(path)).unwrap();
}

/// Asserts that `output` is what a first build would write.
#[track_caller]
fn assert_fresh(course: &Sandbox) {
    course.run("build -o fresh").succeeds();
    let (output, fresh) = (course.files("output"), course.files("fresh"));
    assert_eq!(Vec::from_iter(output.keys()), Vec::from_iter(fresh.keys()));
    assert!(output == fresh, "some file's contents differ");
    std::fs::remove_dir_all(course.path("fresh")).unwrap();
}
