//! A sentence appears only where it is true: each has a page that says it and one that must not.

mod branches;
mod translation;

use std::collections::BTreeMap;

use showwork::{Document, Format, Options, Override, Part, Renderer};

use crate::solver::Dice;
use crate::support::{Sandbox, render, solve};

fn entries(file: &'static str) -> impl Iterator<Item = &'static str> {
    file.lines().filter(|line| !line.starts_with('#'))
}

fn expand(yaml: &str) -> String {
    let generator =
        ["ROWS(", "MATRIX(", "LINE(", "LABELS("].into_iter().find(|name| yaml.contains(name));
    let Some((name, (before, rest))) =
        generator.and_then(|name| Some((name, yaml.split_once(name)?)))
    else {
        return yaml.to_owned();
    };
    let (sizes, after) = rest.split_once(')').unwrap();
    let sizes: Vec<usize> = sizes.split(", ").map(|size| size.parse().unwrap()).collect();
    let rows = Dice::new(1).rows(sizes[0], sizes[sizes.len() - 1], 1_000_000);
    let data = match name {
        "ROWS(" => format!("{rows:?}"),
        "MATRIX(" => format!("{:?}", Vec::from_iter((1..sizes[0]).map(|at| &rows[at][..at]))),
        "LINE(" => format!("{:?}", Vec::from_iter(0..sizes[0])),
        _ => format!("{:?}", Vec::from_iter((0..sizes[0]).map(|at| format!("#{at}")))),
    };
    expand(&format!("{before}{data}{after}"))
}

/// Each case's page in some formats, one after the other.
fn pages(renderer: &Renderer, formats: &[Format]) -> BTreeMap<&'static str, String> {
    let page = |line: &'static str| {
        let (name, case) = line.split_once(": ").unwrap();
        let (part, yaml) = case.split_at(case.find('{').unwrap());
        let part = part
            .trim()
            .strip_prefix("part=")
            .map(|name| Part { name: Some(name.to_owned()), ..Part::default() });
        let options = Options { part, figure_stem: Some("page".to_owned()), ..Options::default() };
        let rendered = renderer.render(&[&solve(&expand(yaml))], formats, &options);
        let pages = rendered.unwrap_or_else(|problems| panic!("{name}: {problems}"));
        (name, pages.into_iter().map(|page| page.text).collect())
    };
    entries(include_str!("cases.txt")).map(page).collect()
}

/// Every kind of page, after `edit` has had the name and text of each built-in template: the
/// tutorials of `cases.txt`, the papers, keys and online questions of `exams.txt`, and an index.
fn every_page(mut edit: impl FnMut(&str, &str) -> String) -> Vec<String> {
    let course = Sandbox::with(&[
        (
            "exercises/one.yaml",
            "{points: [0, 1, 4], summary: Short, level: 1, documents: [tutorial, exam]}",
        ),
        ("exercises/week/two.yaml", "points: [0, 1, 4]"),
        ("class.csv", "id,name\n1,Kim\n"),
    ]);
    course.run("templates mine").succeeds();
    let mut overrides = Vec::new();
    for (name, text) in course.files("mine") {
        let text = edit(&name, str::from_utf8(&text).unwrap());
        course.write(&format!("mine/{name}"), &text);
        overrides.push(Override { file: name.clone(), name, text });
    }
    let renderer = Renderer::new(overrides).unwrap_or_else(|problems| panic!("{problems}"));
    let mut pages = Vec::from_iter(pages(&renderer, &[Format::Html]).into_values());

    course.run("build --templates mine --format html").succeeds();
    pages.push(course.read("output/index.html"));
    for line in entries(include_str!("exams.txt")) {
        let (name, case) = line.split_once(": ").unwrap();
        let (flags, yaml) = case.split_at(case.find('{').unwrap());
        if flags.is_empty() {
            for document in [Document::Exam, Document::Key] {
                let options = Options { document, ..Options::default() };
                let rendered = renderer.render(&[&solve(&expand(yaml))], &[Format::Html], &options);
                pages.push(rendered.expect(name).remove(0).text);
            }
            continue;
        }
        course.write("quiz.yaml", yaml);
        course
            .run(&format!("exam quiz.yaml --templates mine --seed 1 -o {name} {flags}"))
            .succeeds();
        for (file, bytes) in course.files(name) {
            if file.ends_with(".html") {
                pages.push(String::from_utf8(bytes).unwrap());
            } else if file.ends_with("marksheet.tex") {
                pages.push(latex_text(str::from_utf8(&bytes).unwrap()));
            } else if file.ends_with("moodle.xml") {
                pages.push(moodle_texts(str::from_utf8(&bytes).unwrap()));
            }
        }
    }
    pages
}

/// The body of a LaTeX file, without its commands and the frames of its tables.
fn latex_text(latex: &str) -> String {
    let body = latex.split_once("begin{document}").unwrap().1.lines();
    let lines = body.filter(|line| !line.starts_with(r"\begin") && !line.starts_with(r"\end"));
    let mut text = String::new();
    for line in lines {
        let mut pieces = line.split('\\');
        text.extend(pieces.next());
        for piece in pieces {
            let rest = piece.trim_start_matches(|each: char| each.is_ascii_alphabetic());
            text += rest.strip_prefix(' ').unwrap_or(rest);
        }
    }
    text
}

/// The names, questions, options and feedback of a package, as HTML.
fn moodle_texts(xml: &str) -> String {
    let package = roxmltree::Document::parse(xml).unwrap();
    let texts = package.descendants().filter(|node| node.has_tag_name("text"));
    Vec::from_iter(texts.filter_map(|node| node.text())).join("\n")
}

#[test]
fn each_sentence_appears_only_where_it_is_true() {
    let pages = pages(&Renderer::new(Vec::new()).unwrap(), &[Format::Markdown]);
    let is_wrong = |line: &&str| {
        let [says, lacks, words] = line.splitn(3, " | ").collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        !pages[says].contains(words) || pages[lacks].contains(words)
    };
    let wrong: Vec<&str> = entries(include_str!("table.txt")).filter(is_wrong).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_lesson_says_each_thing_once() {
    let yaml = "{points: [[0, 0], [3, 2], [8, 1], [12, 5], [4, 9]], rules: [single, complete, average, weighted], \
                cuts: [{k: 2}, {k: 3}], questions: [{ask: next_merge, after: 1, points: [0, 1, 4, 9]}]}";
    let page = render(yaml, Format::Markdown);
    for once in
        ["| 2 | **3.6056** |", "The Lance–Williams update", "in italics", "smallest in bold"]
    {
        assert_eq!(page.matches(once).count(), 1, "{once}");
    }
    let page = render(yaml, Format::Html);
    let trees =
        Vec::from_iter(page.split("<figure>").filter(|figure| figure.contains("dendrogram of")));
    assert_eq!(trees.len(), 4);
    assert!(trees.iter().all(|tree| tree.contains(">k = 2<") && tree.contains(">k = 3<")));
}
