//! A course in a browser: getting around it, and its preview. The checks are in `tests/browser`.

use crate::browser::{check, check_in_both};
use crate::support::{Run, Sandbox, repository};

#[test]
#[ignore = "needs chromium, node and `npm ci` in tests/browser"]
fn the_contents_and_the_course_are_in_reach_all_down_a_page() {
    let sandbox = Sandbox::with(&[]);
    let mut build = sandbox.command("build --format html -o pages");
    Run::of(build.arg(repository("exercises"))).succeeds();
    check("navigation.js", &sandbox);
}

#[test]
#[ignore = "needs chromium, firefox-esr, node and `npm ci` in tests/browser"]
fn the_preview_keeps_the_page_and_the_reader_s_place() {
    // The checks start and stop the server themselves.
    check_in_both(
        "preview.js",
        &Sandbox::with(&[("pages/program.txt", env!("CARGO_BIN_EXE_showwork"))]),
    );
}
