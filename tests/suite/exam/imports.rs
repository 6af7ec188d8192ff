//! What Moodle, Canvas, GitHub and a spreadsheet need of the files that they are given.

use std::collections::{BTreeMap, BTreeSet};

use roxmltree::Document;

use super::packages::{all, assessment, text, unzip};
use super::{QUIZ, answer_rows, assert_says, exam, paper};
use crate::support::{Run, Sandbox};

fn export(yaml: &str, format: &str) -> Run {
    let arguments = format!("exam quiz.yaml --variants 1 --format {format}");
    Sandbox::with(&[("quiz.yaml", yaml)]).run(&arguments)
}

/// The files of a package, none of which is too large to upload.
#[track_caller]
fn package(sandbox: &Sandbox, stem: &str) -> BTreeMap<String, Vec<u8>> {
    let mut files = sandbox.files("out/instructor");
    files.retain(|name, _| name.starts_with(stem));
    for (name, bytes) in &files {
        assert!(bytes.len() <= 2_000_000, "{name} has {} bytes", bytes.len());
    }
    files
}

/// What importing some files leaves in Moodle's bank: the names of the questions in each category.
fn bank<'a>(files: impl IntoIterator<Item = &'a Vec<u8>>) -> BTreeMap<String, Vec<String>> {
    let mut bank: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for file in files {
        let document = Document::parse(str::from_utf8(file).unwrap()).unwrap();
        let mut category = None;
        for question in all(document.root(), "question") {
            if question.attribute("type") == Some("category") {
                category = Some(text(question, &["text"]));
            } else {
                let name = text(question, &["name", "text"]).to_owned();
                bank.entry(category.unwrap().to_owned()).or_default().push(name);
            }
        }
    }
    bank
}

/// Words that do not compress.
fn noise(seed: u64, words: usize) -> String {
    let mut state = seed;
    let mut text = String::new();
    for _ in 0..words {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        text += &format!("w{:x} ", state >> 8);
    }
    text
}

/// Each variant takes about 70 kB.
fn wordy_quiz() -> String {
    let question = |seed| format!("- {{ask: next_merge, prompt: {}}}\n", noise(seed, 800));
    let questions: String = (1..=5).map(question).collect();
    format!("generate: {{points: 3}}\nrules: [single]\ndetail: answers\nquestions:\n{questions}")
}

#[test]
fn moodle_s_files_are_small_enough_to_upload_and_fill_the_same_pools() {
    let sandbox = Sandbox::with(&[("quiz.yaml", &wordy_quiz())]);
    let run = sandbox.run("exam quiz.yaml -o out --seed 1 --variants 60 --format moodle");
    assert_says(&run.stderr, &["moodle.xml is the first of 3 files", "import them all"], &[]);
    let files = package(&sandbox, "moodle");
    assert_eq!(Vec::from_iter(files.keys()), ["moodle-2.xml", "moodle-3.xml", "moodle.xml"]);
    assert_eq!(bank([&files["moodle.xml"]]).len(), 5, "the first file is a whole quiz");
    let pools = bank(files.values());
    assert_eq!(pools.len(), 5);
    for names in pools.values() {
        assert_eq!((names.len(), BTreeSet::from_iter(names).len()), (60, 60));
    }

    // Late students change no file that may have been imported, and join none of its categories.
    sandbox.run("exam quiz.yaml -o out --variants 62").succeeds();
    let mut grown = package(&sandbox, "moodle");
    assert_eq!(bank(grown.values()).len(), 10);
    grown.remove("moodle-batch2.xml").unwrap();
    assert!(grown == files);

    sandbox.run("exam quiz.yaml -o out --variants 2 --force").succeeds();
    assert_eq!(Vec::from_iter(package(&sandbox, "moodle").keys()), ["moodle.xml"]);
}

#[test]
fn a_large_canvas_package_is_several_whole_quizzes() {
    let question = |seed| format!("- {{prompt: {}, answer: So it is.}}\n", noise(seed, 900));
    let quiz = |count| {
        format!("points: [0, 1]\nquestions:\n{}", String::from_iter((1..=count).map(question)))
    };
    // A pool's entries stand together and compress well, so only many pools make a file large.
    let sandbox = exam(&quiz(170), "--variants 40 --format canvas");
    let (mut forms, mut ids) = (Vec::new(), BTreeSet::new());
    let names: Vec<String> = package(&sandbox, "canvas").into_keys().collect();
    assert!(names.len() > 1 && names.contains(&"canvas-2.zip".to_owned()), "{names:?}");
    for name in &names {
        let files = unzip(&sandbox, name);
        let document = Document::parse(assessment(&files)).unwrap();
        assert_eq!(all(document.root(), "selection_number").count(), 170);
        for item in all(document.root(), "item") {
            assert!(ids.insert(item.attribute("ident").unwrap().to_owned()));
            let title = item.attribute("title").unwrap();
            forms.extend(title.strip_prefix("Question 1: ").map(str::to_owned));
        }
    }
    forms.sort();
    assert_eq!(forms, Vec::from_iter((1..=40).map(|form| format!("{form:04}"))));
    export(&quiz(270), "canvas").fails(2, &["even one variant", "2 MB"]);
}

#[test]
fn two_imports_share_no_category_id_or_image() {
    let names = |yaml: &str, seed: u64| {
        let sandbox = exam(yaml, &format!("--variants 2 --seed {seed} --format moodle,canvas"));
        let files = unzip(&sandbox, "canvas.zip");
        let quiz = Document::parse(assessment(&files)).unwrap();
        let mut names: BTreeSet<String> =
            bank(package(&sandbox, "moodle").values()).into_keys().collect();
        for node in all(quiz.root(), "assessment").chain(all(quiz.root(), "item")) {
            names.insert(node.attribute("ident").unwrap().to_owned());
        }
        names.extend(
            all(quiz.root(), "assessment").map(|quiz| quiz.attribute("title").unwrap().to_owned()),
        );
        let images = files.keys().filter(|name| name.ends_with(".svg")).cloned();
        (names, BTreeSet::from_iter(images))
    };
    let (first, images) = names(QUIZ, 1);
    assert_eq!((first.len(), images.len()), (9, 2));
    assert_eq!(names(QUIZ, 1).0, first);
    let (redrawn, other_images) = names(QUIZ, 2);
    assert!(redrawn.is_disjoint(&first) && other_images.is_disjoint(&images));
    assert!(names(&format!("{QUIZ}\nintro: Corrected."), 1).0.is_disjoint(&first));
}

#[test]
fn a_long_title_leaves_room_for_the_version() {
    let sandbox =
        exam(&format!("{QUIZ}\ntitle: {}", "é".repeat(400)), "--variants 1 --format canvas");
    let files = unzip(&sandbox, "canvas.zip");
    let quiz = Document::parse(assessment(&files)).unwrap();
    let title = all(quiz.root(), "assessment").next().unwrap().attribute("title").unwrap();
    assert!(title.chars().count() <= 255 && title.contains("… (Version "), "{title}");
}

#[test]
fn a_number_that_canvas_would_change_as_it_is_typed_is_refused() {
    let quiz = |far: &str, decimals: usize| {
        format!(
            "points: [0, {far}]\nrules: [single]\ndecimals: {decimals}\nquestions:\n- {{ask: next_merge}}"
        )
    };
    export(&quiz("1/3", 5), "canvas").fails(2, &["quiz.yaml:5:", "0.33333", "`decimals: 4`"]);
    export(&quiz("0.00002", 6), "canvas").fails(2, &["4 places", "0.000020"]);
    export(&quiz("12345678901234.567", 4), "canvas").fails(2, &["15 digits"]);
    export(&quiz("1/3", 4), "canvas").succeeds();
    export(&quiz("1/4", 8), "canvas").succeeds();
    export(&quiz("1/3", 5), "moodle").succeeds();
}

/// Distances between so many observations, with no ties.
fn matrix(size: usize) -> String {
    let rows = (1..size).map(|row| Vec::from_iter((0..row).map(|at| 1000 + row * row + at)));
    format!("distances: {:?}\nrules: [single]\n", Vec::from_iter(rows))
}

#[test]
fn canvas_gets_whole_questions_with_as_much_working_as_it_can_save() {
    let fields = |yaml: &str| {
        let files = unzip(&exam(yaml, "--variants 1 --format canvas"), "canvas.zip");
        let quiz = Document::parse(assessment(&files)).unwrap();
        let [question, feedback] = ["presentation", "itemfeedback"]
            .map(|field| text(quiz.root(), &[field, "mattext"]).to_owned());
        assert!(question.len() <= 16_384 && feedback.len() <= 5_120);
        (question, feedback)
    };
    let solve = "questions:\n- {ask: solve}";
    assert_says(&fields(&(matrix(3) + solve)).1, &["Step 1", "Answer."], &[]);
    assert_says(&fields(&(matrix(12) + solve)).1, &["makes these merges", "Answer."], &["Step 1"]);
    let (question, _) = fields(&(matrix(26) + solve));
    assert!(question.contains("<td>1649</td>"), "the last entry is missing from {question}");
    // Even the list of trees that these ties allow is too long.
    let (question, feedback) = fields("points: [0, 1, 2, 3, 4, 5, 6, 7]\nrules: [single]");
    assert!(question.contains("merge 1") && feedback.is_empty());

    export(&(matrix(41) + solve), "canvas").fails(2, &["quiz.yaml:4:", "16384 characters"]);
    let essay =
        format!("points: [0, 1]\nquestions:\n- {{prompt: Why?, answer: {}}}", noise(1, 400));
    export(&essay, "canvas").fails(2, &["quiz.yaml:3:", "`answer` is too long"]);
    export(&essay, "moodle").succeeds();
}

#[test]
fn moodle_gets_less_working_rather_than_a_file_that_is_too_large() {
    let yaml = matrix(100) + "detail: full\nquestions: [{ask: next_merge, after: 50}]";
    let sandbox = exam(&yaml, "--variants 1 --format moodle");
    assert_eq!(package(&sandbox, "moodle").len(), 1);
    assert_says(&sandbox.read("out/instructor/moodle.xml"), &["Step 51"], &["Step 50"]);
    export(&(matrix(500) + "questions:\n- {ask: next_merge}"), "moodle")
        .fails(2, &["quiz.yaml:4:", "2 MB"]);
    export(&(matrix(42) + "questions: [{ask: cut, k: 2}]"), "moodle").fails(2, &["at most 40"]);
}

#[test]
fn an_author_s_formulas_are_spelt_as_each_host_needs() {
    let yaml = r"
points: [0, 1]
questions:
- prompt: Why is $\operatorname{Var}(x) = \left\{ a \right.$ not $\text{1:SA:=x}$?
  answer: It is.";
    let xml = exam(yaml, "--variants 1 --format moodle").read("out/instructor/moodle.xml");
    assert_says(&xml, &[r"\left\lbrace ", r"\operatorname{Var}"], &[r"\{", "{1:SA"]);
    assert_says(&paper(yaml), &[r"\mathop{\mathrm{Var}}\nolimits (x)"], &["operatorname"]);
}

#[test]
fn the_table_of_answers_says_that_it_is_utf_8_and_keeps_its_ids_bare() {
    let sandbox = exam(QUIZ, "--variants 1 --format md");
    sandbox.run("exam quiz.yaml -o out --variants 2").succeeds();
    let table = sandbox.read("out/instructor/answers.csv");
    assert!(table.starts_with("\u{feff}variant,") && table.matches('\u{feff}').count() == 1);
    assert!(table.contains("\n0001,") && table.contains("\n0002,"));
    assert_eq!(answer_rows(&sandbox)[0]["variant"], "0001");
}
