//! `showwork render`, and where an exercise may read from.

use std::process::Stdio;

use super::exercise;
use crate::support::{Run, Sandbox, repository};

const TABLE: &str = "name,x,y\nP,0,0\nQ,3,4\nR,9,4\n";

fn sandbox() -> Sandbox {
    Sandbox::with(&[
        ("a.yaml", &exercise("Alpha", 3)),
        ("b.yaml", &exercise("Beta", 4)),
        ("t.csv", TABLE),
    ])
}

#[test]
fn standard_output_embeds_figures_and_a_file_has_them_beside_it() {
    let sandbox = sandbox();
    assert!(sandbox.run("render a.yaml").succeeds().contains("](data:image/svg+xml"));
    assert_eq!(sandbox.run("render a.yaml -o new/page.md").succeeds(), "");
    let page = sandbox.read("new/page.md");
    let figures: Vec<_> =
        sandbox.files("new").into_keys().filter(|name| name != "page.md").collect();
    assert!(!figures.is_empty() && figures.iter().all(|name| page.contains(name)));
}

#[test]
fn the_extension_picks_the_format_and_never_belies_it() {
    let sandbox = sandbox();
    sandbox.run("render a.yaml -o page.HTML").succeeds();
    assert!(sandbox.read("page.HTML").starts_with("<!DOCTYPE html>"));
    for (arguments, start) in
        [("page.Rmd", "# Alpha"), ("page", "# Alpha"), ("page.tmp -f tex", "%")]
    {
        sandbox.run(&format!("render a.yaml -o {arguments}")).succeeds();
        assert!(sandbox.read(arguments.split(' ').next().unwrap()).starts_with(start));
    }
    let before = sandbox.files("");
    for name in ["x.odt", "x.DOC --format md", "x.svg", "t.csv", "x.xlsx", "b.yaml"] {
        sandbox.run(&format!("render a.yaml -o {name}")).fails(2, &["makes no ."]);
    }
    sandbox.run("render a.yaml -o x.pdf --format tex").fails(2, &["named as pdf", ".tex"]);
    assert!(sandbox.files("") == before);
}

#[test]
fn standard_input_and_tables_are_exercises() {
    let sandbox = sandbox();
    let piped = sandbox.pipe("render - --format json --rules ward,single", "data: t.csv");
    let direct = sandbox.run("render t.csv --format json --rules ward,single");
    for run in [piped, direct] {
        let trace: serde_json::Value = serde_json::from_str(&run.succeeds()).unwrap();
        assert_eq!(trace["runs"][1]["steps"][0]["height"]["text"], "5.0000");
    }
}

#[test]
fn several_files_make_one_handout() {
    let handout = sandbox().run("render b.yaml a.yaml --format tex").succeeds();
    assert_eq!(handout.matches("\\begin{document}").count(), 1);
    assert!(handout.find("Beta").unwrap() < handout.find("Alpha").unwrap());
}

#[test]
fn only_pages_and_their_figures_are_overwritten() {
    let sandbox = sandbox();
    sandbox.write("exercise.json", r#"{"points": [0, 1]}"#);
    sandbox.write("class.txt", "id\ns1\n");
    sandbox.write("page.single.svg", "<svg>my drawing</svg>");
    let before = sandbox.files("");
    sandbox.run("render exercise.json -o ./exercise.json").fails(2, &["is an input"]);
    sandbox.run("render a.yaml -o class.txt").fails(2, &["class.txt is in the way"]);
    sandbox.run("render a.yaml -o page.md").fails(2, &["page.single.svg is in the way"]);
    assert!(sandbox.files("") == before);

    let figures = ["a", "b"].map(|name| {
        sandbox.run(&format!("render {name}.yaml -o other.md")).succeeds();
        sandbox.read("other.single.svg")
    });
    assert_ne!(figures[0], figures[1]);
}

#[test]
fn a_sample_takes_the_course_s_settings_as_the_papers_do() {
    let built_in_paper = std::fs::read_to_string(repository("templates/exam.md")).unwrap();
    let sandbox = Sandbox::with(&[
        ("showwork.yaml", "rules: [ward]\ntemplates: mine\n"),
        ("mine/exam.md", &format!("{built_in_paper}\nGood luck.\n")),
        ("quiz.yaml", "title: Quiz\ngenerate: {points: 4}\nrules: [single]\n"),
    ]);
    sandbox.run("exam quiz.yaml --variants 1 --format md").succeeds();
    for page in [
        sandbox.read("exams/quiz/student/0001.md"),
        sandbox.run("render quiz.yaml --as exam").succeeds(),
    ] {
        assert!(
            page.contains("Ward") && page.contains("Good luck") && !page.contains("single"),
            "{page}"
        );
    }
    let key = sandbox.run("render quiz.yaml --as key --rules complete").succeeds();
    assert!(key.contains("by complete linkage") && !key.contains("Ward"), "{key}");
    assert!(!sandbox.run("render quiz.yaml").succeeds().contains("Ward"));

    // A saved variant keeps the rules that it was issued with.
    sandbox.write("showwork.yaml", "rules: [complete]\n");
    let key = sandbox.run("render exams/quiz/instructor/variants/0001.yaml --as key").succeeds();
    assert!(key.contains("Ward") && !key.contains("by complete linkage"), "{key}");
}

#[test]
fn a_closed_pipe_is_not_a_failure() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let sandbox = sandbox();
    for arguments in ["render a.yaml", "schema", "completions bash"] {
        let mut command = sandbox.command(arguments);
        assert_eq!(Run::of(command.stdout(writer.try_clone().unwrap())).fails(0, &[]), "");
    }
}

#[cfg(unix)]
#[test]
fn endless_input_is_refused() {
    let zeros = Stdio::from(std::fs::File::open("/dev/zero").unwrap());
    Run::of(sandbox().command("render -").stdin(zeros)).fails(2, &["limit"]);
}

#[cfg(unix)]
#[test]
fn saving_keeps_a_files_permissions_and_follows_a_link_to_it() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let sandbox = sandbox();
    sandbox.write("key.html", "old");
    std::fs::set_permissions(sandbox.path("key.html"), PermissionsExt::from_mode(0o640)).unwrap();
    symlink("key.html", sandbox.path("link.html")).unwrap();
    sandbox.run("render a.yaml -o link.html").succeeds();
    assert!(sandbox.read("key.html").contains("Alpha"));
    assert_eq!(sandbox.path("key.html").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn data_must_be_in_the_exercises_folder_or_the_working_directory() {
    let sandbox = sandbox();
    sandbox.write("course/up.yaml", "data: ../t.csv");
    sandbox.write("course/absolute.yaml", format!("data: '{}'", sandbox.path("t.csv").display()));
    sandbox.write("course/linked.yaml", "data: link.csv");
    let mut exercises = vec!["up.yaml", "absolute.yaml"];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../t.csv", sandbox.path("course/link.csv")).unwrap();
        exercises.push("linked.yaml");
    }
    for name in exercises {
        sandbox.run(&format!("render course/{name}")).succeeds();
        let mut within = sandbox.command(&format!("render {name}"));
        Run::of(within.current_dir(sandbox.path("course")))
            .fails(2, &[&format!("{name}:1"), "outside"]);
    }
}
