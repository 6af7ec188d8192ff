//! An author's pictures, in every kind of page and package.

use std::process::Command;

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::support::{Run, Sandbox};

/// Two pixels in red, and two in blue.
const MAP: &str = "iVBORw0KGgoAAAANSUhEUgAAAAIAAAABCAIAAAB7QOjdAAAADUlEQVR4nGP4z8AARAAI/gH/xp559wAAAABJRU5ErkJggg==";
const SECRET: &str = "iVBORw0KGgoAAAANSUhEUgAAAAIAAAABCAIAAAB7QOjdAAAADUlEQVR4nGNgYPgPRAAFAgH/wSuWnwAAAABJRU5ErkJggg==";
const PDF: &str = "%PDF-1.4\n%%EOF\n";

const QUIZ: &str = r#"
generate: {points: 4}
rules: [single]
questions:
  - prompt: Look at ![A map](<figures/the map.png> "Five $5 farms") and say why.
    answer: |
      Because of ![the river][]

      [the river]: river.png
"#;

fn bytes(encoded: &str) -> Vec<u8> {
    BASE64_STANDARD.decode(encoded).unwrap()
}

fn svg(inside: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">{inside}</svg>"#)
}

fn quiz(folder: &str) -> Sandbox {
    let sandbox = Sandbox::with(&[(&format!("{folder}/quiz.yaml"), QUIZ)]);
    sandbox.write(&format!("{folder}/figures/the map.png"), bytes(MAP));
    sandbox.write(&format!("{folder}/river.png"), bytes(SECRET));
    sandbox
}

/// The files under `folder` that are this picture, or that hold it.
fn holding(sandbox: &Sandbox, folder: &str, picture: &str) -> Vec<String> {
    let mut files = sandbox.files(folder);
    files.retain(|_, held| {
        *held == bytes(picture) || String::from_utf8_lossy(held).contains(picture)
    });
    files.into_keys().collect()
}

fn showing(name: &str, contents: impl AsRef<[u8]>) -> Sandbox {
    let sandbox = Sandbox::with(&[("a.yaml", &format!("points: [0, 1]\nintro: '![]({name})'"))]);
    sandbox.write(name, contents);
    sandbox
}

#[test]
fn a_course_shows_a_picture_in_every_format_and_follows_its_changes() {
    let sandbox = quiz("exercises");
    sandbox.run("build --format md,html,tex").succeeds();
    let [html, file] = &holding(&sandbox, "output", MAP)[..] else { panic!() };
    assert_eq!(html, "quiz.html");
    let page = sandbox.read("output/quiz.html");
    assert!(page.contains(r#"alt="A map""#) && page.contains("<figcaption>Five $5 farms<"));
    assert!(!page.contains("river.png") && !page.contains("<p>[]"));
    assert!(sandbox.read("output/quiz.md").contains(&format!("![A map]({file})")));
    assert!(sandbox.read("output/quiz.tex").contains(file.strip_prefix("quiz.").unwrap()));
    sandbox.write("exercises/figures/the map.png", bytes(SECRET));
    sandbox.run("build --format md,html,tex").succeeds();
    assert_eq!(holding(&sandbox, "output", MAP), [""; 0]);
}

#[test]
fn a_picture_in_an_answer_never_reaches_students() {
    let sandbox = quiz("private");
    sandbox
        .run("exam private/quiz.yaml --variants 1 --format md,html,tex,moodle,canvas")
        .succeeds();
    assert_eq!(holding(&sandbox, "exams/quiz/student", MAP).len(), 3);
    assert_eq!(holding(&sandbox, "exams/quiz/student", SECRET), [""; 0]);
    let keys = holding(&sandbox, "exams/quiz/instructor", SECRET);
    for start in ["0001.key.html", "0001.key.picture-", "keys.picture-", "moodle.xml"] {
        assert!(keys.iter().any(|name| name.starts_with(start)), "{start} {keys:?}");
    }
    // Canvas keeps a quiz's pictures among the course's files.
    let file = std::fs::File::open(sandbox.path("exams/quiz/instructor/canvas.zip")).unwrap();
    zip::ZipArchive::new(file).unwrap().extract(sandbox.path("canvas")).unwrap();
    assert_eq!(holding(&sandbox, "canvas", MAP).len(), 1);
    assert_eq!(holding(&sandbox, "canvas", SECRET), [""; 0]);
}

#[test]
fn a_saved_variant_keeps_its_pictures() {
    let sandbox = quiz("private");
    let large = [bytes(MAP), vec![0; 300_000]].concat();
    sandbox.write("private/figures/the map.png", large);
    sandbox.run("exam private/quiz.yaml --variants 1 --format html,tex").succeeds();
    sandbox.run("exam private/quiz.yaml --variants 2 --format html,tex").succeeds();
    sandbox.write("private/figures/the map.png", bytes(MAP));
    let refusal = sandbox.run("exam private/quiz.yaml --variants 3").fails(2, &["# pictures"]);
    assert!(refusal.len() < 2_000);
    std::fs::remove_dir_all(sandbox.path("private")).unwrap();
    let again = sandbox.run("render exams/quiz/instructor/variants/0001.yaml --as exam -f html");
    assert!(again.succeeds() == sandbox.read("exams/quiz/student/0001.html"));
}

#[test]
fn a_picture_that_cannot_be_shown_is_a_link_and_the_cause_is_told() {
    let sandbox = Sandbox::with(&[("a.yaml", "{points: [0, 1], intro: '![Map](m.png)'}")]);
    let run = sandbox.run("render a.yaml");
    assert!(run.stderr.contains("not shown: cannot read"), "{}", run.stderr);
    assert!(run.succeeds().contains("\n[Map](m.png)"));
}

#[test]
fn a_script_in_a_picture_s_own_address_reaches_no_page() {
    let file = BASE64_STANDARD.encode(svg("<script>1</script>"));
    let yaml = format!("{{points: [0, 1], intro: '![Map](data:image/svg+xml;base64,{file})'}}");
    let page = Sandbox::with(&[("a.yaml", &yaml)]).run("render a.yaml -f html").succeeds();
    assert!(page.contains("<p>Map</p>") && !page.contains(&file));
}

#[test]
fn a_format_refuses_what_it_cannot_show() {
    let drawing = showing("a.svg", format!("<?xml version=\"1.0\"?>\n{}", svg("<g/>")));
    assert!(
        drawing.run("render a.yaml -f html").succeeds().contains("<img src=\"data:image/svg+xml;")
    );
    drawing.run("render a.yaml -o a.tex").fails(2, &["LaTeX cannot show `a.svg`", "PNG"]);
    let document = showing("b.pdf", PDF);
    document.run("render a.yaml -o a.tex").succeeds();
    document.run("render a.yaml -f tex").fails(2, &["-o"]);
    for format in ["md", "html"] {
        document.run(&format!("render a.yaml -f {format}")).fails(2, &["cannot show `b.pdf`"]);
    }
}

#[test]
fn no_exam_is_drawn_with_a_bad_picture() {
    let huge = [bytes(MAP), vec![0; 1 << 20]].concat();
    for (contents, words) in [
        (&b"GIF89a"[..], "not valid PNG"),
        (&bytes(MAP)[..40], "cut short"),
        (&huge, "limit of 1 MiB"),
        (svg("<script>1</script>").as_bytes(), "a script"),
        (svg("<g onclick='1'/>").as_bytes(), "a script"),
        (svg("<a href='javascript:1'/>").as_bytes(), "outside it"),
        (svg("<image href='b.png'/>").as_bytes(), "outside it"),
        (svg("<a><set attributeName='href' to='x'/></a>").as_bytes(), "an animation"),
        (svg("<foreignObject/>").as_bytes(), "HTML"),
    ] {
        showing("p.png", contents)
            .run("exam a.yaml --variants 1")
            .fails(2, &["a.yaml:2:13", words]);
    }
    let sandbox = showing("p.png", [bytes(MAP), vec![0; 800_000]].concat());
    let elsewhere = showing("p.png", bytes(MAP));
    for (intro, words) in [
        ("![](gone.png)", "cannot read"),
        (&format!("![]({})", elsewhere.path("p.png").display()), "outside"),
        ("![](p.png) ![](p.png) ![](p.png)", "2 MiB of pictures"),
        ("# ![](p.png)", "a paragraph of its own"),
        ("![](the map.png)", "<the map.png>"),
    ] {
        sandbox.write("a.yaml", format!("points: [0, 1]\nintro: '{intro}'"));
        sandbox.run("exam a.yaml --variants 1").fails(2, &["a.yaml:2", words]);
    }
}

#[test]
fn embed_keeps_a_picture_beside_its_document_while_it_is_shown() {
    let sandbox = quiz(".");
    sandbox.write(
        "notes/n.md",
        "<!-- showwork: ../quiz.yaml part=questions -->\n<!-- /showwork -->\n",
    );
    sandbox.run("embed notes/n.md").succeeds();
    let [file] = &holding(&sandbox, "notes", MAP)[..] else { panic!() };
    assert!(sandbox.read("notes/n.md").contains(file));
    sandbox.write("figures/the map.png", bytes(SECRET));
    sandbox.run("embed notes/n.md").succeeds();
    assert_eq!(holding(&sandbox, "notes", MAP), [""; 0]);
}

#[test]
#[ignore = "needs pdflatex and pdfimages"]
fn a_pdf_holds_the_pictures_of_its_own_side() {
    let sandbox = quiz("private");
    sandbox.run("exam private/quiz.yaml --variants 1 --format pdf -o out").succeeds();
    sandbox.run("render private/quiz.yaml -o out/ä_1%.tex").succeeds();
    let run = |program, arguments: &[&str]| {
        Run::of(Command::new(program).args(arguments).current_dir(sandbox.path("out"))).succeeds()
    };
    std::fs::rename(sandbox.path("out/ä_1%.tex"), sandbox.path("out/page.tex")).unwrap();
    run("pdflatex", &["-halt-on-error", "page.tex"]);
    for (file, count) in [("student/papers.pdf", 1), ("instructor/keys.pdf", 2), ("page.pdf", 2)] {
        assert_eq!(run("pdfimages", &["-list", file]).lines().skip(2).count(), count, "{file}");
    }
    assert_eq!(holding(&sandbox, "out/student", MAP), [""; 0]);
}
