//! The Moodle and Canvas packages, read back and graded as those systems grade.

use std::collections::{BTreeMap, HashSet};
use std::io::Read;

use base64::Engine;
use roxmltree::{Document, Node};

use super::{EVERY_KIND, Row, answer_rows, exam};
use crate::support::Sandbox;

const VARIANTS: usize = 6;

pub fn all<'a>(node: Node<'a, 'a>, name: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    node.descendants().filter(move |inner| inner.tag_name().name() == name)
}

pub fn text<'a>(node: Node<'a, 'a>, path: &[&'a str]) -> &'a str {
    let found = path.iter().try_fold(node, |node, name| all(node, name).next());
    found.and_then(|node| node.text()).unwrap_or_default()
}

/// The rows of `answers.csv` in the order of a package: by question and rule, then by variant.
fn pooled(sandbox: &Sandbox) -> Vec<Vec<Row>> {
    let rows = answer_rows(sandbox);
    let parts = rows.len() / VARIANTS;
    (0..parts).map(|part| rows.iter().skip(part).step_by(parts).cloned().collect()).collect()
}

pub fn images<'a>(html: &'a str, prefix: &str) -> Vec<&'a str> {
    let sources = html.split("<img src=\"").skip(1).map(|rest| rest.split('"').next().unwrap());
    sources.map(|source| source.strip_prefix(prefix).unwrap()).collect()
}

#[track_caller]
fn assert_no_leak(question: &str, row: &Row) {
    assert!(question.contains("<table"), "a question stands alone, with its data");
    let numbers = row["answer"].split(' ').filter(|number| number.contains('.'));
    for secret in numbers.chain(["Answer", "suffices", "solution"]) {
        assert!(!question.contains(secret), "{secret} in {question}");
    }
    assert!(row["question"] != "9" || !question.contains(&format!("-{}", row["rule"])));
}

fn choice(row: &Row) -> usize {
    usize::from(row["answer"].as_bytes()[0] - b'a')
}

#[test]
fn moodle_s_questions_agree_with_the_table_of_answers() {
    let sandbox = exam(EVERY_KIND, &format!("--variants {VARIANTS} --format moodle"));
    let xml = sandbox.read("out/instructor/moodle.xml");
    let document = Document::parse(&xml).unwrap();
    let questions: Vec<Node> = all(document.root(), "question").collect();
    assert_eq!(questions.len(), 11 * (VARIANTS + 1));
    let mut kinds = Vec::new();
    for (pool, rows) in questions.chunks(VARIANTS + 1).zip(pooled(&sandbox)) {
        let category: Vec<&str> = text(pool[0], &["category", "text"]).split('/').collect();
        assert_eq!(category[..3], ["$course$", "top", "Every kind"]);
        assert!(category[4].starts_with(&format!("Question {}", rows[0]["question"])));
        assert!(category[4].contains(&format!("({} mark", rows[0]["marks"])), "{category:?}");
        kinds.push(pool[1].attribute("type").unwrap());
        for (&question, row) in pool[1..].iter().zip(&rows) {
            assert!(text(question, &["name", "text"]).ends_with(&row["variant"]));
            assert_eq!(text(question, &["defaultgrade"]), row["marks"]);
            for field in
                ["questiontext", "generalfeedback"].map(|name| all(question, name).next().unwrap())
            {
                let names: Vec<_> =
                    all(field, "file").map(|file| file.attribute("name").unwrap()).collect();
                assert_eq!(images(text(field, &["text"]), "@@PLUGINFILE@@/"), names);
                for file in all(field, "file") {
                    let svg =
                        base64::prelude::BASE64_STANDARD.decode(file.text().unwrap()).unwrap();
                    Document::parse(str::from_utf8(&svg).unwrap()).unwrap();
                }
            }
            let solution = text(question, &["generalfeedback", "text"]);
            assert!(solution.contains(if row["rule"].is_empty() { "suffices" } else { "Answer." }));
            let asked = text(question, &["questiontext", "text"]);
            assert_no_leak(asked.split(":NUMERICAL:").next().unwrap(), row);
            assert_eq!(asked.contains("decimal point"), !row["tolerance"].is_empty());
            let answers: Vec<Node> = all(question, "answer").collect();
            let is_right = |answer: &Node| answer.attribute("fraction") == Some("100");
            assert!(
                answers
                    .iter()
                    .all(|answer| is_right(answer)
                        == text(*answer, &["feedback", "text"]).is_empty())
            );
            let right: Vec<&str> = answers
                .iter()
                .copied()
                .filter(is_right)
                .map(|answer| text(answer, &["text"]))
                .collect();
            match question.attribute("type").unwrap() {
                "cloze" if row["tolerance"].is_empty() => {
                    let groups = row["answer"].split(' ').skip(1);
                    assert_eq!(
                        gaps(asked),
                        Vec::from_iter(groups.map(|group| format!("={group}:0")))
                    );
                }
                "cloze" => {
                    let heights = row["answer"].split(' ').enumerate();
                    let gap = |(at, height)| format!("={height}:{}", trimmed(tolerance(row, at)));
                    assert_eq!(gaps(asked), Vec::from_iter(heights.map(gap)));
                }
                "numerical" => {
                    assert!(is_right(&answers[0]) && right == [&row["answer"]]);
                    assert_eq!(text(answers[0], &["tolerance"]), trimmed(&row["tolerance"]));
                    let [value, tolerance] =
                        ["answer", "tolerance"].map(|name| row[name].parse::<f64>().unwrap());
                    let is_outside = |wrong: &Node| {
                        (text(*wrong, &["text"]).parse::<f64>().unwrap() - value).abs()
                            > tolerance + 1e-9
                    };
                    assert!(answers.len() > 1 || row["question"] == "6");
                    assert!(answers[1..].iter().all(is_outside));
                }
                "multichoice" => {
                    assert!(right.len() == 1 && is_right(&answers[choice(row)]));
                    assert!(right[0].starts_with(&format!("<p>({})", row["answer"])), "{right:?}");
                }
                _ => assert!(answers.is_empty()),
            }
        }
    }
    kinds.dedup();
    assert_eq!(
        kinds,
        ["cloze", "numerical", "multichoice", "cloze", "numerical", "multichoice", "essay"]
    );
}

/// The answers of each gap of a cloze.
fn gaps(question: &str) -> Vec<&str> {
    question.split(":NUMERICAL:").skip(1).map(|gap| gap.split('}').next().unwrap()).collect()
}

/// Each blank's answers, once the question is found to have a place for it.
fn blanks<'a>(item: Node<'a, 'a>) -> Vec<Vec<&'a str>> {
    let question = text(item, &["presentation", "mattext"]);
    let answers = |blank: Node<'a, 'a>| {
        let name = blank.attribute("ident").unwrap().strip_prefix("response_").unwrap();
        assert_eq!(question.matches(&format!("[{name}]")).count(), 1);
        all(blank, "response_label").map(|label| text(label, &["mattext"])).collect()
    };
    all(item, "response_lid").map(answers).collect()
}

fn tolerance(row: &Row, at: usize) -> &str {
    row["tolerance"].split(' ').nth(at).unwrap()
}

fn trimmed(decimal: &str) -> String {
    decimal.parse::<f64>().unwrap().to_string()
}

pub fn unzip(sandbox: &Sandbox, name: &str) -> BTreeMap<String, String> {
    let file = std::fs::File::open(sandbox.path(&format!("out/instructor/{name}"))).unwrap();
    let mut zip = zip::ZipArchive::new(file).unwrap();
    let count = zip.len();
    let read = |at| {
        let (mut entry, mut text) = (zip.by_index(at).unwrap(), String::new());
        entry.read_to_string(&mut text).unwrap();
        (entry.enclosed_name().unwrap().to_str().unwrap().replace('\\', "/"), text)
    };
    (0..count).map(read).collect()
}

/// The items' file, once the manifest is found to list exactly the files in the package.
pub fn assessment(files: &BTreeMap<String, String>) -> &str {
    let manifest = Document::parse(&files["imsmanifest.xml"]).unwrap();
    let listed: Vec<_> =
        all(manifest.root(), "file").map(|file| file.attribute("href").unwrap()).collect();
    assert_eq!(listed.len() + 1, files.len());
    listed.iter().for_each(|name| drop(Document::parse(&files[*name]).unwrap()));
    &files[listed[0]]
}

/// What an item gives full marks for.
fn scored<'a>(item: Node<'a, 'a>) -> Vec<&'a str> {
    let conditions =
        all(item, "respcondition").filter(|condition| text(*condition, &["setvar"]) == "100");
    conditions
        .flat_map(|condition| all(condition, "varequal"))
        .filter_map(|value| value.text())
        .collect()
}

#[test]
fn canvas_s_items_agree_with_the_table_of_answers() {
    let sandbox = exam(EVERY_KIND, &format!("--variants {VARIANTS} --format canvas"));
    let files = unzip(&sandbox, "canvas.zip");
    let document = Document::parse(assessment(&files)).unwrap();
    let ids: HashSet<_> =
        all(document.root(), "item").map(|item| item.attribute("ident")).collect();
    assert_eq!(ids.len(), 19 * VARIANTS);
    let mut pools = all(document.root(), "section").skip(1);
    let mut shown = HashSet::new();
    for rows in pooled(&sandbox) {
        let split = if rows[0]["question"] == "1" { 5 } else { 1 };
        for (height, pool) in pools.by_ref().take(split).enumerate() {
            assert_eq!(text(pool, &["selection_number"]), "1");
            let marks: f64 = rows[0]["marks"].parse().unwrap();
            assert_eq!(text(pool, &["points_per_item"]), (marks / split as f64).to_string());
            for (item, row) in all(pool, "item").zip(&rows) {
                let question = text(item, &["presentation", "mattext"]);
                assert_no_leak(question, row);
                shown.extend(images(question, "%24IMS-CC-FILEBASE%24/"));
                let solution = text(item, &["itemfeedback", "mattext"]);
                assert!(solution.contains(if row["rule"].is_empty() {
                    "suffices"
                } else {
                    "Answer."
                }));
                assert!(solution.len() <= 5_120, "Canvas could not save {solution}");
                let feedback = all(item, "itemfeedback").count();
                assert_eq!(all(item, "displayfeedback").count(), feedback);
                match text(item, &["fieldentry"]) {
                    "numerical_question" => {
                        let value = row["answer"].split(' ').nth(height).unwrap();
                        assert_eq!(scored(item), [value]);
                        let number = |text: &str| (text.parse::<f64>().unwrap() * 1e6).round();
                        let (middle, margin) = (number(value), number(tolerance(row, height)));
                        let ends = ["vargte", "varlte"].map(|end| number(text(item, &[end])));
                        assert_eq!(ends, [middle - margin, middle + margin]);
                        assert!(
                            split == 1
                                || question.contains(&format!("height of merge {}", height + 1))
                        );
                    }
                    "multiple_choice_question" => {
                        let options: Vec<_> = all(item, "response_label")
                            .map(|label| label.attribute("ident").unwrap())
                            .collect();
                        assert_eq!(
                            (scored(item), feedback),
                            (vec![options[choice(row)]], options.len())
                        );
                    }
                    "fill_in_multiple_blanks_question" => {
                        let groups = row["answer"].split(' ').skip(1).map(|group| vec![group]);
                        assert_eq!(blanks(item), Vec::from_iter(groups));
                    }
                    kind => assert_eq!((kind, row["question"].as_str()), ("essay_question", "10")),
                }
            }
        }
    }
    // Students may be able to open any image, so each must be one that a question shows.
    assert_eq!(
        shown,
        files.keys().map(String::as_str).filter(|name| name.ends_with(".svg")).collect()
    );
}

#[test]
fn both_packages_accept_every_answer_that_a_tie_allows() {
    let yaml = "title: \"<R&D> a/b ]]>\"\npoints: {\"{1:SA:=x}\": 0, \"]]>\": 1, C: 2, D: 4}\nrules: [complete]\ndecimals: 1\n\
        questions: [{ask: solve}, {ask: cophenetic, between: [\"]]>\", C]}, {ask: cut, k: 3}]";
    let sandbox = exam(yaml, "--variants 1 --format moodle,canvas");
    let xml = sandbox.read("out/instructor/moodle.xml");
    let moodle = Document::parse(&xml).unwrap();
    let category = text(moodle.root(), &["category", "text"]);
    assert!(category.starts_with("$course$/top/<R&D> a//b ]]>/Version "), "{category}");
    assert!(category.ends_with("/Question 1, complete linkage (1 mark)"), "{category}");
    let asked: Vec<&str> =
        all(moodle.root(), "questiontext").map(|own| text(own, &["text"])).collect();
    assert!(asked.iter().all(|question| !question.contains("{1:SA")));
    assert_eq!(gaps(asked[2]), ["=1:0~=2:0", "=2:0", "=3:0"]);
    let right =
        all(moodle.root(), "answer").filter(|answer| answer.attribute("fraction") == Some("100"));
    let in_moodle: Vec<&str> = right.map(|answer| text(answer, &["text"])).collect();
    let files = unzip(&sandbox, "canvas.zip");
    let canvas = Document::parse(assessment(&files)).unwrap();
    let items: Vec<Node> = all(canvas.root(), "item").collect();
    assert_eq!(in_moodle, scored(items[3]));
    assert_eq!(HashSet::<&str>::from_iter(in_moodle), HashSet::from(["1.0", "2.0", "4.0"]));
    assert_eq!(blanks(items[4]), [vec!["1", "2"], vec!["2"], vec!["3"]]);
}

#[test]
fn a_cloze_is_worth_its_marks_where_whole_weights_allow() {
    let yaml = "points: [0, 1, 3, 7]\nrules: [single]\nquestions: [{ask: solve, marks: 6}, {ask: solve, marks: 4}]";
    let xml = exam(yaml, "--variants 1 --format moodle").read("out/instructor/moodle.xml");
    assert_eq!(["{2:NUMERICAL:", "{1:NUMERICAL:"].map(|gap| xml.matches(gap).count()), [3, 3]);
    super::assert_says(&xml, &["linkage (6 marks)", "linkage (4 marks)"], &[]);
}

#[test]
fn an_online_question_asks_only_for_what_can_be_entered() {
    let sandbox = exam(EVERY_KIND, "--variants 1 --format moodle,md");
    let online = ["Find the heights of the merges", "What is the height of merge 3?"];
    let on_paper = ["Give every merge", "which two clusters merge next"];
    super::assert_says(&sandbox.read("out/instructor/moodle.xml"), &online, &on_paper);
    super::assert_says(&sandbox.read("out/student/0001.md"), &on_paper, &online);
}
