//! The marking scheme, as a key's first table and the mark sheet give it.

use showwork::{Document, Format};

use super::{EVERY_KIND, added_by, answer_rows, assert_says, exam, key, paper};
use crate::reading::Typeset;
use crate::support::render_as;

const FIVE: &str = "points: {A: [0, 0], B: [3, 4], C: [10, 4], D: [10, 10], E: [19, 10]}\n\
    decimals: 2\nrules: [complete]\nquestions:";

/// The first table of a key: each row's question, answer and marks.
pub fn first_table(key: &str) -> Vec<(String, String, f64)> {
    let lines = key.lines().skip_while(|line| !line.starts_with('|'));
    let (mut rows, mut question) = (Vec::new(), String::new());
    for line in lines.take_while(|line| line.starts_with('|')).skip(2) {
        let cells = Vec::from_iter(line.split('|').map(str::trim));
        if let Some((number, rest)) = cells[1].trim_start_matches('[').split_once("](") {
            question = format!("{number}{}", rest.split_once(')').unwrap().1);
        }
        let marks = if cells[3].is_empty() { 0.0 } else { cells[3].parse().expect(line) };
        rows.push((question.clone(), cells[2].replace('\u{a0}', " "), marks));
    }
    rows
}

/// Each row as its question, its first word and its marks.
fn scheme(questions: &str) -> String {
    let rows = first_table(&key(&format!("{FIVE} {questions}")));
    let brief = |(question, answer, marks): &(String, String, f64)| {
        let start = answer.split([':', ',']).next().unwrap().split(". ").next().unwrap();
        format!("{} {start}={marks}", question.split(' ').next().unwrap())
    };
    Vec::from_iter(rows.iter().map(brief)).join("; ")
}

#[test]
fn distances_earn_marks_and_work_is_paid_for_once() {
    let (solve, cut) = ("{ask: solve, marks: 4}", "{ask: cut, k: 3, marks: 2}");
    let merges = |number, marks| {
        Vec::from_iter((1..=4).map(|step| format!("{number} Merge {step}={marks}"))).join("; ")
    };
    assert_eq!(
        scheme(&format!("[{solve}, {cut}]")),
        format!("1 Distances=1; {}; 2 {{A=2", merges("1", 0.75))
    );
    assert_eq!(
        scheme(&format!("[{cut}, {solve}]")),
        format!("1 {{A=2; 2 Distances=1; {}", merges("2", 0.75))
    );
    assert_eq!(
        scheme(&format!("[{{parts: [{{ask: distances}}, {solve}]}}]")),
        format!("1a Distances=1; {}", merges("1b", 1.0))
    );
    assert_eq!(scheme("[{ask: solve, marks: 4, provide: [distances]}]"), merges("1", 1.0));
    assert_eq!(
        scheme(&format!("[{cut}, {{ask: cut, k: 2}}]")),
        "1 Distances=0.5; 1 Merge 1=0.5; 1 Merge 2=0.5; 1 {A=0.5; 2 Merge 3=0.5; 2 {A=0.5"
    );
    assert_eq!(scheme("[{ask: cut, k: 3, provide: [dendrogram]}]"), "1 {A=1");
}

#[test]
fn the_paper_asks_for_work_only_where_it_earns_marks() {
    let both = format!("{FIVE} [{{ask: solve}}, {{ask: cut, k: 2}}]");
    assert_says(&paper(&both), &["Show the distances too."], &["each merge on the way"]);
    assert_says(&key(&both), &["earns its marks in Question 1,", "A slip costs marks once"], &[]);
    let alone = format!("{FIVE} [{{ask: cut, k: 2}}]");
    assert_says(&paper(&alone), &["Show the distances, and each merge"], &["decimal place"]);
    assert_says(&key(&alone), &["any sensible rounding"], &["builds on", "within its ±"]);
}

#[test]
fn a_paper_is_the_same_whichever_merge_gives_the_answer() {
    let joining = |pair| paper(&format!("{FIVE} [{{ask: cophenetic, between: [A, {pair}]}}]"));
    assert_eq!(joining("B").replace("A and B", "A and E"), joining("E"));
}

#[test]
fn a_key_says_what_each_wrong_method_gives_and_earns() {
    // Single linkage merges at 5, 6, 7 and 9. Only its first two merges are those of complete.
    assert_says(
        &key(&format!("{FIVE} [{{ask: solve, marks: 4}}]")),
        &[
            "| Single linkage | A and B at 5.00; C and D at 6.00; {A, B} and {C, D} at 7.00; \
             {A, B, C, D} and E at 9.00 | 2.5 |",
            "| Taking no root | The same merges, at 25.00, 36.00, 117.00, 461.00 | 3 |",
        ],
        &[],
    );
    let cut = key(&format!("{FIVE} [{{ask: solve}}, {{ask: cut, k: 2}}]"));
    assert_says(&cut, &["| Single linkage | {A, B, C, D}, {E} | 1 |"], &[]);
}

#[test]
fn marks_are_decimals_that_add_up_in_the_key_and_in_the_table_of_answers() {
    for (marks, sum) in [("10", 10.0), ("1", 1.0), ("0.1", 0.1), ("0", 0.0), ("10/3", 3.33)] {
        for ask in ["solve", "cut, k: 2", "matrix, after: 1", "draw", "linkage, between: [A, B]"] {
            let rules = "rules: [single, average, ward]";
            let yaml = format!("{FIVE} [{{ask: {ask}, {rules}, marks: {marks}}}]");
            let sandbox = exam(&yaml, "--variants 1 --format md");
            let table = first_table(&sandbox.read("out/instructor/0001.key.md"));
            let mut left: f64 = sum;
            for row in answer_rows(&sandbox) {
                let share: f64 = row["marks"].parse().unwrap();
                let own = table.iter().filter(|it| it.0.to_lowercase().ends_with(&row["rule"]));
                assert!((own.map(|it| it.2).sum::<f64>() - share).abs() < 1e-9, "{yaml}");
                left -= share;
            }
            assert!(left.abs() < 1e-9, "{yaml}");
        }
    }
    let thirds = format!("{FIVE} [{{ask: solve, rules: [single, average, ward], marks: 10}}]");
    assert_says(&paper(&thirds), &["earn 3.5, 3.25 and 3.25 marks"], &["equally"]);
}

#[test]
fn ward_s_scale_is_named_wherever_its_heights_earn_marks() {
    let cut = "points: [0, 1, 5, 12]\nrules: [ward]\nquestions: [{ask: cut, k: 2";
    assert_says(&paper(&format!("{cut}}}]\nomit: [conventions]")), &["Measure by Ward’s"], &[]);
    assert_says(&paper(&format!("{cut}, choices: 2}}]")), &[], &["Measure by Ward’s"]);
}

#[test]
fn a_key_says_what_another_choice_at_a_tie_earns() {
    let tied = "points: [0, 1, 2]\nrules: [complete]\n";
    assert_says(&paper(tied), &["If pairs tie"], &[]);
    assert_says(&key(tied), &["follows the paper’s rule", "earns full marks too"], &["as valid"]);
    let unruled = key(&format!("{tied}omit: [conventions]"));
    assert_says(&unruled, &["no rule for ties"], &["follows the paper’s rule"]);
    assert_says(&paper("points: [0, 1, 3]"), &[], &["tie"]);
}

#[test]
fn the_first_table_has_the_author_s_answer_and_links_to_every_question() {
    let yaml = format!("{FIVE} [{{prompt: Why, answer: \"It *chains*.\\n\\n- a | b\\n- $x$\"}}]");
    assert_says(&key(&yaml), &[r"| It *chains*. a \| b $`x`$"], &[]);
    let titled = "[{title: Own, parts: [{ask: solve, title: All}]}, {ask: draw, title: Tree}]";
    let html = render_as(&format!("{FIVE} {titled}"), Format::Html, Document::Key);
    for id in ["question-1a", "question-2"] {
        assert_says(&html, &[&format!("href=\"#{id}\""), &format!("id=\"{id}\"")], &[]);
    }
}

#[test]
fn every_batch_has_a_mark_sheet_of_only_answers() {
    let sandbox = exam(EVERY_KIND, "--variants 3 --format tex");
    let added = added_by(&sandbox, "out", "exam quiz.yaml -o out --variants 4");
    assert!(added.contains(&"instructor/marksheet-batch2.tex".to_owned()));
    let sheets =
        ["", "-batch2"].map(|it| sandbox.read(&format!("out/instructor/marksheet{it}.tex")));
    for sheet in &sheets {
        assert_eq!(sheet.matches("One close pair suffices.").count(), 1);
        assert_says(sheet.split_once("begin{document}").unwrap().1, &[], &["newsheet", "Step 1"]);
    }
    for row in answer_rows(&sandbox).iter().filter(|row| !row["tolerance"].is_empty()) {
        let sheet = &sheets[usize::from(row["variant"] == "0004")];
        let own = sheet.split("Form ").find(|own| own.starts_with(&row["variant"])).unwrap();
        assert_says(own, &Vec::from_iter(row["answer"].split(' ')), &[]);
    }
}

#[test]
#[ignore = "needs pdflatex and pdftotext"]
fn a_short_exam_takes_two_sides_and_its_mark_sheet_holds_several_to_a_page() {
    let yaml = "generate: {points: 5}\nrules: [complete]\ndecimals: 2\nquestions:\n\
        - parts: [{ask: distances}, {ask: solve}, {ask: draw}, {ask: cut, k: 2}]\n\
        - {ask: next_merge, after: 1, rules: [ward]}\n- {prompt: Why, answer: Because}";
    let sandbox = exam(yaml, "--variants 4 --format tex");
    for (file, most) in
        [("student/papers", 8), ("instructor/keys", 16), ("instructor/marksheet", 1)]
    {
        let latex = sandbox.read(&format!("out/{file}.tex"));
        let text = Typeset::by("pdflatex", &latex).assert_clean(file).text();
        assert!(text.matches('\u{c}').count() <= most, "{file}");
        assert!(text.split('\u{c}').next().unwrap().contains("1a"), "{file}");
    }
}
