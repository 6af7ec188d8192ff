//! Word files, through pandoc.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::read_to_string;

use super::exercise;
use crate::support::{Run, Sandbox, repository};

const QUIZ: &str = "title: A <b> & *c*\ngenerate: {points: 5}\nrules: [single]\nquestions: [{ask: solve, marks: 7}, {ask: cut, k: 2, choices: 3}]";

/// The parts of a Word file, each of which must be well-formed.
fn parts(sandbox: &Sandbox, name: &str) -> BTreeMap<String, String> {
    let mut archive = zip::ZipArchive::new(File::open(sandbox.path(name)).unwrap()).unwrap();
    let parts = (0..archive.len()).map(|index| {
        let file = archive.by_index(index).unwrap();
        (String::from_utf8_lossy(file.name_raw()).into_owned(), read_to_string(file))
    });
    let parts: BTreeMap<_, _> = parts.filter_map(|(name, text)| Some((name, text.ok()?))).collect();
    for (name, text) in &parts {
        roxmltree::Document::parse(text).expect(name);
    }
    parts
}

fn words(xml: &str) -> String {
    let document = roxmltree::Document::parse(xml).unwrap();
    document.descendants().filter(|node| node.has_tag_name("t")).flat_map(|it| it.text()).collect()
}

#[test]
fn without_pandoc_it_says_what_to_install_and_writes_nothing() {
    let sandbox = Sandbox::with(&[("a.yaml", &exercise("Alpha", 3)), ("quiz.yaml", QUIZ)]);
    let before = sandbox.files("");
    for arguments in ["render a.yaml -o a.docx", "exam quiz.yaml --variants 2 --format docx"] {
        let run = Run::of(sandbox.command(arguments).env("PATH", sandbox.path("none")));
        run.fails(2, &["needs pandoc", "apt install pandoc"]);
    }
    assert!(sandbox.files("") == before);
}

#[test]
#[ignore = "needs pandoc"]
fn every_shipped_lesson_has_native_formulas_and_its_figures() {
    let sandbox = Sandbox::with(&[]);
    let run = Run::of(sandbox.command("build --format docx -o out").arg(repository("exercises")));
    assert!(!run.fails(0, &[]).contains("warning"));
    for name in ["first-example", "four-profiles", "standardizing"] {
        let parts = parts(&sandbox, &format!("out/{name}.docx"));
        let document = &parts["word/document.xml"];
        assert!(document.contains("<m:oMath>") && !words(document).contains("\\frac"), "{name}");
        let figures = parts.keys().filter(|part| part.ends_with(".svg")).count();
        assert!(figures > 1 && document.matches("<a:blip r:embed=\"rId").count() == figures);
        for style in document.split("Style w:val=\"").skip(1).flat_map(|it| it.split('"').next()) {
            assert!(parts["word/styles.xml"].contains(&format!("styleId=\"{style}\"")), "{style}");
        }
    }
}

#[test]
#[ignore = "needs pandoc"]
fn a_word_file_is_replaced_only_until_someone_saves_it() {
    let sandbox =
        Sandbox::with(&[("a.yaml", &exercise("Alpha", 3)), ("b.yaml", &exercise("Beta", 3))]);
    for name in ["a", "b"] {
        sandbox.run(&format!("render {name}.yaml -o page.docx")).succeeds();
    }
    assert!(words(&parts(&sandbox, "page.docx")["word/document.xml"]).starts_with("Beta"));
    let mut archive = zip::ZipArchive::new(File::open(sandbox.path("page.docx")).unwrap()).unwrap();
    let mut edited = zip::ZipWriter::new(File::create(sandbox.path("edited.docx")).unwrap());
    for index in 0..archive.len() {
        edited.raw_copy_file(archive.by_index(index).unwrap()).unwrap();
    }
    edited.finish().unwrap();
    sandbox.run("render a.yaml -o edited.docx").fails(2, &["edited.docx is in the way"]);
}

#[test]
#[ignore = "needs pandoc"]
fn an_exam_has_a_paper_and_a_key_for_each_student_that_come_out_the_same_again() {
    let sandbox = Sandbox::with(&[("quiz.yaml", QUIZ)]);
    sandbox.run("exam quiz.yaml --variants 2 --format docx -o out").succeeds();
    for id in ["0001", "0002"] {
        let paper = parts(&sandbox, &format!("out/student/{id}.docx"));
        let key = parts(&sandbox, &format!("out/instructor/{id}.key.docx"));
        let head = words(&paper["word/header.xml"]);
        assert!(head.contains("A <b> & *c*") && head.contains(id), "{head}");
        assert!(words(&key["word/document.xml"]).contains("Key: A <b> & *c*"));
        let paper = words(&paper["word/document.xml"]);
        assert!(paper.contains("Question 1 [7]") && paper.matches('☐').count() == 3, "{paper}");
        assert!(!paper.contains("Key"));
    }
    let issued = sandbox.files("out");
    fs::remove_file(sandbox.path("out/student/0002.docx")).unwrap();
    sandbox.run("exam quiz.yaml --variants 2 -o out").succeeds();
    assert!(sandbox.files("out") == issued);
}
