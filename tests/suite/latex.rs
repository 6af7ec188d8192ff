//! LaTeX through real engines.

use std::fs;

use serde_json::json;
use showwork::{Document, Format};

use crate::reading::{Typeset, without_spaces};
use crate::solver::{Dice, RULES};
use crate::support::{Run, Sandbox, render, render_as, repository};

const SMALL: &str = "title: Three\npoints: {A: [0, 0], B: [1, 0], C: [4, 2]}\nrules: [ward]";

fn pdflatex(yaml: &str) -> Typeset {
    Typeset::by("pdflatex", &render(yaml, Format::Latex))
}

/// Points whose distances are unlike roots, so that no sum of them gets shorter.
fn scattered(count: usize) -> Vec<[usize; 2]> {
    (0..count).map(|at| [at * at * 37 % 1009, at * 211 % 997]).collect()
}

#[test]
#[ignore = "needs pdflatex"]
fn every_exercise_compiles_with_nothing_over_the_margin() {
    let sandbox = Sandbox::with(&[]);
    Run::of(sandbox.command("build --format tex -o out").arg(repository("exercises"))).succeeds();
    let mut pages = sandbox.files("out");
    pages.retain(|name, _| name.ends_with(".tex"));
    assert!(pages.len() >= fs::read_dir(repository("exercises")).unwrap().count() / 2);
    for (name, latex) in pages {
        Typeset::by("pdflatex", &String::from_utf8(latex).unwrap()).assert_clean(&name);
    }
}

#[test]
#[ignore = "needs pdflatex and pdftotext"]
fn lessons_keep_to_their_lengths() {
    let five = "{points: [[1, 1], [4, 3], [9, 2], [11, 8], [3, 10]], rules: [single, complete, average], cuts: [{k: 2}]}";
    let four = fs::read_to_string(repository("exercises/four-profiles.yaml")).unwrap();
    for (yaml, most) in [(five, 7), (&four, 13)] {
        let pages = pdflatex(yaml).assert_clean("lesson").text().matches('\u{c}').count();
        assert!((2..=most).contains(&pages), "{pages} pages, not {most}");
    }
}

#[test]
#[ignore = "needs pdflatex"]
fn long_sums_and_wide_matrices_stay_on_the_page() {
    let rules = ["complete", "average", "ward"];
    let yaml = json!({"points": scattered(14), "rules": rules, "detail": "full", "decimals": 12});
    pdflatex(&yaml.to_string()).assert_clean("14 points");
}

#[test]
#[ignore = "needs pdflatex"]
fn long_titles_labels_and_feature_lists_stay_on_the_page() {
    let labels = ["W".repeat(80), "wide words ".repeat(9) + "end", "m".repeat(19), "@".repeat(30)];
    let features: Vec<String> = (0..16).map(|at| format!("Measurement_number_{at}")).collect();
    let points: Vec<Vec<usize>> =
        (1..5).map(|row| (0..16).map(|at| row * row * at).collect()).collect();
    let title = "M".repeat(200);
    let yaml = json!({
        "title": title, "labels": labels, "features": features, "points": points,
        "cuts": [{"k": 2}], "questions": [{"ask": "solve", "rules": ["average"]}],
    });
    for document in [Document::Tutorial, Document::Exam, Document::Key] {
        Typeset::by("pdflatex", &render_as(&yaml.to_string(), Format::Latex, document))
            .assert_clean(&format!("{document:?}"));
    }
}

#[test]
#[ignore = "needs pdflatex"]
fn tall_trees_stay_on_the_page() {
    let labels: Vec<String> = (0..50).map(|at| format!("Region {at}")).collect();
    let points = Dice::new(1).rows(50, 3, 1000);
    pdflatex(&json!({"labels": labels, "points": points, "rules": RULES}).to_string())
        .assert_clean("trees");
}

#[test]
#[ignore = "needs pdflatex and pdftotext"]
fn a_long_table_breaks_across_pages_and_repeats_its_head() {
    let rows: String = (0..120).map(|at| format!("| row {at} | {at}.5 |\n")).collect();
    let intro = format!("| Heading | Value |\n|---|--:|\n{rows}");
    let text = pdflatex(&json!({"points": [0, 1], "intro": intro}).to_string())
        .assert_clean("table")
        .text();
    let pages: Vec<&str> = text.split('\u{c}').filter(|page| page.contains(".5\nrow ")).collect();
    assert!(pages.len() >= 3 && pages.iter().all(|page| page.contains("Heading Value")), "{text}");
    assert!((0..120).all(|at| text.contains(&format!("row {at} {at}.5"))), "{text}");
}

#[test]
#[ignore = "needs pdflatex and pdftotext"]
fn an_author_s_markdown_compiles() {
    let intro = "# Own heading\n\n[A link](https://example.org/a_b%20c?d=1&e=~2#f), `co_de` and **$x$**  \n\
                 [broken]\n\n> - 1. > - deep\n\n-\n- $$\\begin{aligned} a &= 1 \\\\ b &= 2 \\end{aligned}$$\n\n\
                 ---\n\n```\n\\end{code} %\n\n\tend\n```\n\n![picture](https://example.org/picture.png)";
    let text = pdflatex(&json!({"points": [0, 1], "intro": intro}).to_string())
        .assert_clean("prose")
        .text();
    for words in ["Own heading", "A link", "co_de", "[broken]", "deep", "\\end{code} %", "picture"]
    {
        assert!(text.contains(words), "no {words} in {text}");
    }
}

#[test]
#[ignore = "needs pdflatex and lualatex"]
fn the_same_source_gives_the_same_pdf() {
    let latex = render(SMALL, Format::Latex);
    for engine in ["pdflatex", "lualatex"] {
        let [first, second] =
            [(); 2].map(|()| Typeset::by(engine, &latex).assert_clean(engine).pdf().unwrap());
        assert!(first == second, "{engine} gave two different files");
    }
}

#[test]
#[ignore = "needs pdflatex, lualatex, pdftotext and the Noto fonts"]
fn another_script_stops_pdflatex_by_name_and_is_set_by_lualatex() {
    let latex = render("points: {Москва: 0, 東京: 1, القاهرة: 5}\nrules: [single]", Format::Latex);
    let stopped = Typeset::by("pdflatex", &latex);
    assert!(!stopped.succeeded && stopped.pdf().is_none());
    assert!(stopped.log.contains("cannot set М (U+041C): use LuaLaTeX"), "{}", stopped.log);
    let text = without_spaces(&Typeset::by("lualatex", &latex).assert_clean("lualatex").text());
    assert!(text.contains("Москва") && text.contains("東京"), "{text}");
}

#[test]
#[ignore = "needs lualatex"]
fn a_character_in_no_font_is_an_error_in_lualatex() {
    let typeset = Typeset::by("lualatex", &render("points: {a\u{10fffd}: 0, b: 1}", Format::Latex));
    assert!(!typeset.succeeded && typeset.log.contains("U+10FFFD"), "{}", typeset.log);
}

#[test]
#[ignore = "needs pdflatex and pdftotext"]
fn each_paper_starts_a_sheet_with_its_own_head_and_page_numbers() {
    // Papers of different lengths, so that some end on the front of a sheet.
    let mut blank_backs = 0;
    for count in [1, 4, 7] {
        let questions = vec![json!({"ask": "next_merge", "after": 1}); count];
        let quiz = json!({"generate": {"points": 5}, "rules": ["single"], "questions": questions});
        let sandbox = Sandbox::with(&[("quiz.yaml", &quiz.to_string())]);
        sandbox.run("exam quiz.yaml --seed 1 --variants 2 --format tex -o out").succeeds();
        let latex = sandbox.read("out/student/papers.tex");
        let text = Typeset::by("pdflatex", &latex).assert_clean("papers").text();
        let pages: Vec<&str> = text.split_terminator('\u{c}').map(str::trim).collect();
        let start = pages.iter().position(|page| page.contains("0002")).unwrap();
        assert_eq!(start % 2, 0, "the second paper starts on the back of the first");
        blank_backs += usize::from(pages[start - 1].is_empty());
        for (paper, form) in [(&pages[..start], "0001"), (&pages[start..], "0002")] {
            for (page, number) in paper.iter().filter(|page| !page.is_empty()).zip(1..) {
                assert!(page.lines().next().unwrap().contains(form), "{page}");
                assert_eq!(page.lines().last(), Some(number.to_string().as_str()));
            }
        }
    }
    assert!(blank_backs > 0);
}
