//! A build that is killed, or cannot write, leaves whole pages, and the next one is right.

use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use super::{assert_fresh, built_course, delete, exercise};
use crate::support::{Run, Sandbox};

type Files = BTreeMap<String, Vec<u8>>;

fn write_many(course: &Sandbox, last: u32) {
    for number in 0..40 {
        course.write(&format!("exercises/{number}.yaml"), exercise("Many", last + number));
    }
}

/// Asserts that every old page is still there, and that each page is the old or the new one.
#[track_caller]
fn assert_whole(course: &Sandbox, old: &Files) {
    course.run("build -o new").succeeds();
    let (now, new) = (course.files("output"), course.files("new"));
    assert!(old.keys().all(|name| now.contains_key(name)));
    for (name, bytes) in now.iter().filter(|(name, _)| !name.starts_with('.')) {
        assert!([old, &new].iter().any(|files| files.get(name) == Some(bytes)), "{name}");
    }
}

#[test]
fn a_killed_build_leaves_whole_pages() {
    for sign in [".showwork-drafts", ".showwork-pending.json"] {
        let course = Sandbox::with(&[]);
        write_many(&course, 3);
        course.run("build").succeeds();
        let old = course.files("output");
        // A busy machine may let a build finish before the kill, so try until one is caught.
        let sign = course.path("output").join(sign);
        let was_caught = (1..50).any(|round| {
            old.iter().for_each(|(name, bytes)| course.write(&format!("output/{name}"), bytes));
            write_many(&course, 3 + round);
            let mut build = course.command("build").stderr(Stdio::null()).spawn().unwrap();
            while !sign.exists() && build.try_wait().unwrap().is_none() {}
            build.kill().unwrap();
            build.wait().unwrap();
            sign.exists()
        });
        assert!(was_caught);
        assert_whole(&course, &old);
        write_many(&course, 100);
        course.run("build").succeeds();
        assert_fresh(&course);
    }
}

#[test]
fn a_write_that_runs_out_of_room_changes_nothing() {
    let course = built_course();
    let old = course.files("output");
    course.write("exercises/first.yaml", exercise("Alpha", 9));
    let mut limited = Command::new("sh");
    limited.args([
        "-c",
        "trap '' XFSZ; ulimit -f 8; exec \"$0\" build",
        env!("CARGO_BIN_EXE_showwork"),
    ]);
    Run::of(limited.current_dir(course.path(""))).fails(2, &["cannot write output/first.html"]);
    assert!(course.files("output") == old);
    course.run("build").succeeds();
    assert_fresh(&course);
}

/// Builds while `folder` is read-only. Root ignores that, so it hands the course to another user.
fn build_with_read_only(course: &Sandbox, folder: &str) -> Run {
    const NOBODY: u32 = 65534;
    let mut build = course.command("build");
    if fs::metadata(course.path("exercises")).unwrap().uid() == 0 {
        let script = format!("cp \"$0\" showwork && chown -R {NOBODY} output && chmod -R a+rX .");
        let mut hand_over = Command::new("sh");
        hand_over.args(["-c", &script, env!("CARGO_BIN_EXE_showwork")]);
        Run::of(hand_over.current_dir(course.path(""))).succeeds();
        build = Command::new(course.path("showwork"));
        build.arg("build").current_dir(course.path("")).uid(NOBODY).gid(NOBODY);
    }
    fs::set_permissions(course.path(folder), Permissions::from_mode(0o555)).unwrap();
    let run = Run::of(&mut build);
    fs::set_permissions(course.path(folder), Permissions::from_mode(0o755)).unwrap();
    run
}

#[test]
fn an_unwritable_output_changes_nothing() {
    let course = built_course();
    let old = course.files("output");
    course.write("exercises/first.yaml", exercise("Alpha", 9));
    build_with_read_only(&course, "output").fails(2, &["cannot write", "denied"]);
    assert!(course.files("output") == old);
    course.run("build").succeeds();
    assert_fresh(&course);
}

#[test]
fn pages_placed_before_a_failure_are_known_to_later_builds() {
    let course = built_course();
    let old = course.files("output");
    course.write("exercises/added.yaml", exercise("Added", 3));
    course.write("exercises/brief.yaml", exercise("Brief", 3));
    course.write("exercises/year/zeta.yaml", exercise("Zeta", 3));
    build_with_read_only(&course, "output/week").fails(2, &["cannot write output/week/"]);
    assert!(course.has("output/brief.md") && !course.has("output/year/zeta.md"));
    assert_whole(&course, &old);

    // The next build makes the remaining moves, but not over a file that has appeared since.
    course.write("output/year/zeta.md", "mine");
    course.run("build").fails(2, &["zeta.md", "did not write it"]);
    delete(&course, "output/year/zeta.md");

    delete(&course, "exercises/brief.yaml");
    course.write("exercises/added.yaml", exercise("Added", 9));
    course.write("exercises/week/part2.yaml", exercise("Beta", 9));
    build_with_read_only(&course, "output/week").fails(2, &["cannot write output/week/"]);
    course.run("build").succeeds();
    assert_fresh(&course);
}

#[test]
fn builds_at_the_same_time_take_turns() {
    let course = Sandbox::with(&[]);
    write_many(&course, 3);
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| course.run("build").succeeds());
        }
    });
    assert_fresh(&course);
}
