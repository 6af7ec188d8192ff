//! What the README and the manual show is run here, and the committed pages are kept current.

use std::fs;
use std::path::Path;
use std::process::Command;

use showwork::Format;

use crate::support::{Run, Sandbox, render, repository};

fn manual() -> Vec<(String, String)> {
    let docs = fs::read_dir(repository("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs
        .chain([repository("README.md")])
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    pages.map(|path| (path.display().to_string(), fs::read_to_string(path).unwrap())).collect()
}

fn blocks(page: &str, language: &str) -> Vec<String> {
    let block = |rest: &str| {
        let text = rest.split_once("```").unwrap().0;
        let indent = text.len() - text.trim_end_matches(' ').len();
        text.lines().map(|line| line.get(indent..).unwrap_or_default().to_owned() + "\n").collect()
    };
    page.split(&format!("```{language}\n")).skip(1).map(block).collect()
}

/// Runs the commands of the manual that do, or do not, need TeX. Each page has a fresh course.
fn run_commands(needing_tex: bool) -> usize {
    let programs = Path::new(env!("CARGO_BIN_EXE_showwork")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let mut count = 0;
    for (name, page) in manual() {
        let course = Sandbox::with(&[]);
        course.run("init").succeeds();
        // A block that starts with `# FILE` is a file that the reader is told to save.
        for file in blocks(&page, "yaml").into_iter().chain(blocks(&page, "csv")) {
            if let Some((name, text)) = file
                .strip_prefix("# ")
                .and_then(|file| file.split_once('\n'))
                .filter(|(name, _)| !name.contains(' '))
            {
                course.write(name, text);
            }
        }
        let ours = blocks(&page, "sh")
            .into_iter()
            .filter(|script| script.contains("showwork ") && !script.contains("cargo "));
        for script in ours.filter(|script| needing_tex || !script.contains("pdf")) {
            let ran = Run::of(
                Command::new("sh")
                    .args(["-ec", &script])
                    .env("PATH", &path)
                    .current_dir(course.path("")),
            );
            assert_eq!(ran.status, Some(0), "{name}:\n{script}\n{}", ran.stderr);
            count += usize::from(script.contains("pdf") == needing_tex);
        }
    }
    count
}

#[test]
#[cfg(unix)]
fn the_commands_in_the_manual_run() {
    assert!(run_commands(false) >= 8);
}

#[test]
#[cfg(unix)]
#[ignore = "needs pdflatex"]
fn the_commands_that_make_a_pdf_run() {
    assert!(run_commands(true) >= 1);
}

#[test]
fn the_exercises_in_the_manual_give_pages() {
    let pages = manual();
    let is_exercise = |block: &String| {
        block.lines().any(|line| {
            ["points:", "distances:", "similarities:", "generate:"]
                .iter()
                .any(|key| line.starts_with(key))
        })
    };
    let exercises: Vec<String> =
        pages.iter().flat_map(|(_, page)| blocks(page, "yaml")).filter(is_exercise).collect();
    assert!(exercises.len() >= 8);
    for exercise in exercises {
        assert!(render(&exercise, Format::Html).contains("<svg"));
    }
}

#[test]
fn the_links_in_the_manual_lead_somewhere() {
    for (name, page) in manual() {
        let prose = page.split("```").step_by(2).flat_map(|text| text.split('`').step_by(2));
        let targets = prose
            .flat_map(|text| text.split("](").skip(1))
            .filter_map(|rest| rest.split([')', '#', ' ']).next());
        for target in targets.filter(|target| !target.contains(':')) {
            assert!(Path::new(&name).with_file_name(target).exists(), "{name} links to {target}");
        }
    }
}

/// `output/` is the snapshot of every page: a change to one shows up as a diff to review.
#[test]
fn the_committed_pages_are_current() {
    for arguments in [&["build", "--check"][..], &["embed", "--check", "README.md"]] {
        Run::of(
            Command::new(env!("CARGO_BIN_EXE_showwork"))
                .args(arguments)
                .current_dir(repository("")),
        )
        .succeeds();
    }
}
