//! What a student is handed.

use std::process::Command;

use showwork::{Document, Format};

use super::{EVERY_KIND, answer_rows, exam};
use crate::reading::Typeset;
use crate::support::{Run, Sandbox, render_as, repository};

const LESSON: &str = "summary: SECRET\ngoals: [SECRET]\nnotes: {data: SECRET, questions: SECRET}\n\
    intro: Calculators are allowed.\nexamples: [{ask: solve, title: SECRET}]\n";

#[test]
fn nothing_under_student_holds_an_answer() {
    // Four places set the answers apart from the coordinates in a figure.
    let yaml = format!(
        "{LESSON}{}",
        EVERY_KIND.replace("decimals: 2", "decimals: 4").replace(", decimals: 3", "")
    );
    let sandbox = exam(&yaml, "--variants 8 --format md,html,tex");
    let (files, rows) = (sandbox.files("out/student"), answer_rows(&sandbox));
    let mut searched = 0;
    for (name, bytes) in files {
        let text = String::from_utf8(bytes).unwrap();
        for word in [
            "SECRET",
            "suffices",
            "<script",
            "<!--",
            "data-accepted",
            "data-merge",
            "Tolerance",
            "runner-up",
            "misread",
        ] {
            assert!(!text.contains(word), "{name} holds {word}");
        }
        assert_eq!(text.contains("Calculators are allowed."), !name.ends_with(".svg"), "{name}");
        for row in rows.iter().filter(|row| name.starts_with(&row["variant"])) {
            // A round number may be a coordinate, or an option of another question.
            for number in
                row["answer"].split(' ').filter(|number| number.len() > 5 && !number.ends_with('0'))
            {
                let is_option = text.contains(&format!(") {number}"));
                assert!(is_option || !text.contains(number), "{name} holds {number}");
                searched += 1;
            }
            if row["question"] == "9" && name.contains("question-9") {
                assert!(!format!("{name}{text}").to_lowercase().contains(&row["rule"]), "{name}");
            }
        }
    }
    assert!(searched > 200);
}

#[test]
fn a_paper_states_the_conventions_that_its_questions_need() {
    let yaml = "points: [0, 1, 5, 12]\nmetric: euclidean\nward_scale: distance\ndecimals: 1\nquestions:\n\
        - {ask: cut, height: 3, rules: [ward], marks: 1.5}\n- {ask: solve, rules: [average], decimals: 0}\n\
        - {ask: next_merge, rules: [single], points: [0, 1, 2]}";
    let paper = render_as(yaml, Format::Markdown, Document::Exam);
    for words in [
        "3.5 marks",
        "Name",
        "Euclidean distance",
        "to 1 decimal place.",
        "If pairs tie",
        "exactly at its height",
        "UPGMA",
        r"\sqrt{2\Delta}",
        "round each answer to a whole number",
    ] {
        assert!(paper.contains(words), "no {words:?} in:\n{paper}");
    }
    assert!(!paper.contains("WPGMA"));
}

#[test]
fn a_paper_prints_all_its_data_and_without_questions_asks_for_every_merge() {
    let points: Vec<usize> = (1..=250).map(|at| at * at).collect();
    let paper = render_as(
        &format!("points: {points:?}\nrules: [single]"),
        Format::Markdown,
        Document::Exam,
    );
    assert!(points.iter().all(|point| paper.contains(&format!("| {point} |"))));
    assert!(paper.contains("Give every merge and its height."));
}

#[test]
fn fixed_data_give_each_student_the_options_in_another_order() {
    let yaml = "points: [0, 1, 5, 12, 30]\nquestions: [{ask: dendrogram, rules: [single]}]";
    let rows = answer_rows(&exam(yaml, "--variants 24 --format tex"));
    assert!(
        ["a", "b", "c", "d"].iter().all(|letter| rows.iter().any(|row| row["answer"] == *letter))
    );
}

#[test]
#[ignore = "needs pdflatex, pdfinfo and pdftotext"]
fn print_files_fit_the_page_start_each_form_on_a_sheet_and_repeat_exactly() {
    let quiz = std::fs::read_to_string(repository("exercises/quiz.yaml")).unwrap();
    for (yaml, size) in [(quiz, "(A4)"), (format!("paper: letter\n{EVERY_KIND}"), "(letter)")] {
        let sandbox = exam(&yaml, "--variants 3 --format tex,pdf");
        sandbox.run("exam quiz.yaml -o again --seed 1 --variants 3 --format tex,pdf").succeeds();
        assert!(sandbox.files("out") == sandbox.files("again"));
        for file in ["out/student/papers", "out/instructor/keys"] {
            let latex = sandbox.read(&format!("{file}.tex"));
            let text = Typeset::by("pdflatex", &latex).assert_clean(file).text();
            let pdf = sandbox.path(&format!("{file}.pdf"));
            assert!(Run::of(Command::new("pdfinfo").arg(pdf)).succeeds().contains(size));
            for form in ["Form 0001", "Form 0002", "Form 0003"] {
                assert_eq!(
                    text.split('\u{c}').position(|page| page.contains(form)).unwrap() % 2,
                    0
                );
            }
        }
    }
}

#[test]
fn the_print_file_declares_a_character_that_only_one_sheet_has() {
    let roster = "id,name\n1,First\n2,Δ Second\n3,Third\n";
    let sandbox =
        Sandbox::with(&[("quiz.yaml", "generate: {distances: 4}"), ("class.csv", roster)]);
    sandbox.run("exam quiz.yaml --roster class.csv -o out --format tex").succeeds();
    let latex = sandbox.read("out/student/papers.tex");
    let (preamble, body) = latex.split_once(r"\begin{document}").unwrap();
    assert!(preamble.contains(r"\standin{0394}"));
    assert_eq!(body.matches(r"\newsheet").count(), 2);
    assert!(body.trim_end().ends_with(r"\end{document}"));
}

#[test]
#[ignore = "needs pdflatex and pdftotext"]
fn the_words_that_lead_to_a_list_never_end_a_page() {
    let yaml = "points: [0, 1, 5]\nrules: [average]\nquestions: [{ask: next_merge, after: 1}]";
    let latex = render_as(yaml, Format::Latex, Document::Key);
    let (before, rest) = latex.split_at(latex.find("Wrong values to expect").unwrap());
    let (listed, _) = rest.split_once(r"\end{document}").unwrap();
    let at_the_foot = |room| {
        format!("\\clearpage\\noindent\\rule{{1pt}}{{\\dimexpr\\textheight-{room}pt}}\n\n{listed}")
    };
    let pages: String = (10..60).step_by(5).map(at_the_foot).collect();
    let text = Typeset::by("pdflatex", &format!("{before}{pages}\\end{{document}}")).text();
    let led = text.split('\u{c}').filter_map(|page| page.split_once("Wrong values to expect"));
    assert_eq!(led.filter(|(_, after)| after.contains("This ")).count(), 10);
}
