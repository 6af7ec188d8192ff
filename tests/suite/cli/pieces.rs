//! Pieces of a tutorial, from `render --part` and from `embed` in LaTeX.

use std::process::Command;

use crate::support::{Run, Sandbox, repository};

const EXERCISE: &str = "title: Alpha
points: {A: [0, 0], B: [3, 4], α<|\"%: [9, 12]}
rules: [single, ward]
intro: See [this](https://example.org).
";
const TREE: &str = "render a.yaml --part dendrogram --rule single";

fn sandbox() -> Sandbox {
    Sandbox::with(&[("a.yaml", EXERCISE), ("m.yaml", "distances: [[1], [2, 3]]")])
}

#[test]
fn a_piece_holds_only_what_was_asked_for() {
    let sandbox = sandbox();
    let matrix = sandbox.run("render a.yaml --part matrix").succeeds();
    assert!(matrix.lines().all(|line| line.starts_with('|')) && matrix.contains("| 15 | 10 |"));
    for (part, name) in [("plot", "p.svg"), ("dendrogram --rule ward", "t.svg")] {
        sandbox.run(&format!("render a.yaml --part {part} -o {name}")).succeeds();
        let svg = sandbox.read(name);
        let svg = roxmltree::Document::parse(&svg).unwrap();
        assert!(svg.descendants().any(|node| node.text() == Some("α<|\"%")), "{part}");
    }
    let html = sandbox.run(&format!("{TREE} --format html")).succeeds();
    assert!(html.matches("<svg").count() == 1 && !html.contains("<h1") && !html.contains("<nav"));
    let latex = sandbox.run(&format!("{TREE} --format tex")).succeeds();
    assert!(latex.starts_with("\\begin{showwork}") && !sandbox.has("showwork.sty"));
}

#[test]
fn a_piece_that_cannot_be_made_says_why() {
    let sandbox = sandbox();
    let before = sandbox.files("");
    for (arguments, words) in [
        ("a.yaml --part dendrogram -o x.svg", "--rule"),
        ("a.yaml --part matrix -o x.svg", "has none"),
        ("m.yaml --part plot -o x.tex", "no plot"),
        ("m.yaml --part examples -o x.tex", "nothing in it"),
        ("a.yaml --part tree -o x.md", "matrix, plot"),
        ("a.yaml --part merges --rule median -o x.md", "single, ward"),
        ("a.yaml --part merges --as key -o x.md", "tutorial"),
        ("a.yaml --part merges -o x.json", "JSON"),
        ("a.yaml --part steps --level 7 -o x.md", "1..=6"),
    ] {
        sandbox.run(&format!("render {arguments}")).fails(2, &[words]);
    }
    assert!(sandbox.files("") == before);
}

#[test]
fn level_moves_every_heading_together() {
    let sandbox = sandbox();
    let levels = |options: &str| -> Vec<usize> {
        sandbox.write("d.md", format!("<!-- showwork: a.yaml {options} -->\n<!-- /showwork -->\n"));
        sandbox.run("embed d.md").succeeds();
        let text = sandbox.read("d.md");
        text.lines().filter(|line| line.starts_with('#')).map(|it| it.find(' ').unwrap()).collect()
    };
    let usual = levels("part=steps");
    assert!(usual[0] == 2 && usual.contains(&3));
    for top in [1, 3, 6] {
        let moved = Vec::from_iter(usual.iter().map(|level| (level + top - 2).min(6)));
        assert_eq!(levels(&format!("part=steps level={top}")), moved);
    }
    for (level, command) in [(1, "\\section*"), (2, "\\subsection*"), (3, "\\subsubsection*")] {
        let piece = sandbox.run(&format!("render a.yaml --part data -f tex --level {level}"));
        assert!(piece.succeeds().lines().nth(1).unwrap().starts_with(command));
    }
    sandbox.write("d.md", "<!-- showwork: a.yaml level=0 -->\n<!-- /showwork -->\n");
    sandbox.run("embed d.md").fails(2, &["from 1 to 6", "d.md:1:1"]);
}

#[test]
fn only_a_drawing_or_a_package_that_showwork_left_is_replaced() {
    let sandbox = sandbox();
    sandbox.write("mine.svg", "<svg>my drawing</svg>");
    sandbox.run(&format!("{TREE} -o mine.svg")).fails(2, &["mine.svg is in the way"]);
    sandbox.run("render a.yaml --part plot -o ours.svg").succeeds();
    sandbox.run(&format!("{TREE} -o ours.svg")).succeeds();

    sandbox.write("look/shell/style.tex", "% another look\n");
    sandbox.run(&format!("{TREE} -o tree.tex --templates look")).succeeds();
    assert!(sandbox.read("showwork.sty").contains("another look"));
    sandbox.run(&format!("{TREE} -o tree.tex")).succeeds();
    assert!(!sandbox.read("showwork.sty").contains("another look"));

    sandbox.write("showwork.sty", "% mine\n".to_owned() + &sandbox.read("showwork.sty"));
    sandbox.write("notes.tex", "% showwork: a.yaml part=plot\n% /showwork\n");
    let before = sandbox.files("");
    sandbox.run(&format!("{TREE} -o new.tex")).fails(2, &["showwork.sty is in the way"]);
    sandbox.run("embed notes.tex").fails(2, &["showwork.sty is in the way"]);
    assert!(sandbox.files("") == before);
}

#[test]
fn a_piece_gives_no_exam_away_and_stays_out_of_its_folder() {
    let sandbox = sandbox();
    sandbox.run("exam a.yaml --variants 1 --format md").succeeds();
    sandbox.run(&format!("{TREE} -o exams/a/student/t.tex")).fails(2, &["belongs to the exam"]);
    sandbox.write("notes.tex", "% showwork: a.yaml part=merges\n% /showwork\n");
    sandbox.run("embed notes.tex").fails(2, &["is the exam in"]);
}

#[test]
fn embed_reads_latex_comments_and_passes_over_verbatim_text() {
    let sandbox = sandbox();
    let head = "\\documentclass{article}\r\n\\begin{document}\r\n5\\% showwork: no.yaml \\verb|% /showwork|\r\n\
                \\begin{verbatim}\r\n% showwork: no.yaml\r\n\\end{verbatim}\r\n  %% showwork: ../a.yaml part=matrix\r\n";
    let tail = "  % /showwork\r\n\\end{document}";
    sandbox.write("doc/n.tex", format!("{head}old\r\n{tail}"));
    sandbox.run("embed --check doc/n.tex").fails(1, &["n.tex is stale", "showwork.sty is missing"]);
    sandbox.run("embed doc/n.tex").fails(0, &["add \\usepackage{showwork}"]);
    let text = sandbox.read("doc/n.tex");
    let piece = text.strip_prefix(head).unwrap().strip_suffix(tail).unwrap();
    assert!(piece.starts_with("  \\begin{showwork}\r\n") && !piece.contains("old"), "{piece}");
    sandbox.run("embed --check doc/n.tex").succeeds();

    for (text, words) in [
        ("% showwork: a.yaml\n", "add the line `% /showwork`"),
        ("% showwork a.yaml\n% /showwork\n", "mistyped"),
        ("Text % showwork: a.yaml\n% /showwork\n", "stand alone"),
    ] {
        sandbox.write("bad.tex", text);
        sandbox.run("embed bad.tex").fails(2, &[words, "bad.tex:1:"]);
    }
}

/// Typesets `name.tex`, and returns the log and the text.
fn typeset(sandbox: &Sandbox, engine: &str, name: &str) -> (String, String) {
    let mut command = Command::new(engine);
    command.args(["-interaction=nonstopmode", name]).env("max_print_line", "1000");
    let log = Run::of(command.current_dir(sandbox.path(""))).succeeds();
    let is_fault =
        |line: &&str| line.starts_with("Overfull \\hbox") || line.contains("Font Warning");
    assert_eq!(Vec::from_iter(log.lines().filter(is_fault)), [""; 0], "{engine}");
    let mut command = Command::new("pdftotext");
    let text = Run::of(command.arg("-raw").arg(sandbox.path(&format!("{name}.pdf"))).arg("-"));
    (log, text.succeeds())
}

#[test]
#[ignore = "needs pdflatex, lualatex and pdftotext"]
fn pieces_compile_in_a_plain_article() {
    let sandbox = sandbox();
    sandbox.run(&format!("{TREE} -o tree.tex")).succeeds();
    let lesson = std::fs::read(repository("exercises/four-profiles.yaml")).unwrap();
    sandbox.write("lesson.yaml", lesson);
    let markers = ["a.yaml part=matrix", "a.yaml part=plot", "a.yaml", "lesson.yaml"];
    let regions = markers.map(|marker| format!("% showwork: {marker}\n% /showwork\n")).concat();
    sandbox.write("n.tex", format!(
        "\\documentclass{{article}}\\usepackage{{showwork}}\\begin{{document}}\n\
         \\begin{{figure}}\\input{{tree}}\\caption{{Mine}}\\end{{figure}}\n{regions}\\end{{document}}"
    ));
    sandbox.run("embed n.tex").succeeds();
    for engine in ["pdflatex", "lualatex"] {
        let (_, text) = typeset(&sandbox, engine, "n");
        assert!(
            text.contains("Figure 1: Mine") && text.contains("<|\"%") && text.contains("5.8310"),
            "{text}"
        );
    }
}

#[test]
#[ignore = "needs pdflatex and pdftotext"]
fn the_package_leaves_the_document_s_layout_and_commands_alone() {
    const DOCUMENT: &str = r"\documentclass[12pt]{article}
PACKAGE
\usepackage[fleqn]{amsmath}\usepackage[draft]{graphicx}\usepackage[dvipsnames]{xcolor}
\usepackage{array,hyperref}
\newcommand\field{my field}\newcommand\formula{my formula}\newcolumntype{L}{l}
\newenvironment{solution}{my solution}{}\newtheorem{question}{Question}
\pagestyle{myheadings}\markright{My head}
\begin{document}\makeatletter\section{First}
% showwork: a.yaml
% /showwork
\typeout{LAYOUT \the\textwidth \the\textheight \the\topskip \the\parindent \the\parskip
  \the\baselineskip \the\tabcolsep \the\tolerance \f@encoding \f@family \thesection
  \meaning\section \meaning\@listi \meaning\@oddfoot \meaning\@textbottom}
\field, \formula, \begin{solution}\end{solution}\begin{question}Why?\end{question}
\end{document}";
    let sandbox = sandbox();
    sandbox.write("without.tex", DOCUMENT.replace("PACKAGE", ""));
    sandbox.write("with.tex", DOCUMENT.replace("PACKAGE", r"\usepackage{showwork}"));
    sandbox.run("embed with.tex").succeeds();
    let [(plain_log, _), (log, text)] =
        ["without", "with"].map(|it| typeset(&sandbox, "pdflatex", it));
    let layout =
        |log: &str| log.lines().find(|line| line.starts_with("LAYOUT")).unwrap().to_owned();
    assert_eq!(layout(&log), layout(&plain_log));
    assert!(
        text.contains("my field, my formula, my solution") && text.contains("Question 1"),
        "{text}"
    );
    // Pages that end within the piece are the document's too.
    let pages = Vec::from_iter(text.split_terminator('\u{c}'));
    assert!(pages.len() > 2 && pages.iter().all(|page| page.starts_with("My head")), "{text}");
}

#[test]
#[ignore = "needs pdflatex and pdfinfo"]
fn a_figure_or_a_table_as_a_pdf_is_cropped() {
    let sandbox = sandbox();
    for part in ["dendrogram --rule ward", "plot", "matrix", "merges --rule single"] {
        sandbox.run(&format!("render a.yaml --part {part} -o piece.pdf")).succeeds();
        let info = Run::of(Command::new("pdfinfo").arg(sandbox.path("piece.pdf"))).succeeds();
        let numbers = |key: &str| -> Vec<f32> {
            let line = info.lines().find(|line| line.starts_with(key)).unwrap();
            line.split(' ').flat_map(str::parse).collect()
        };
        assert_eq!(numbers("Pages:"), [1.0], "{part}");
        assert!(numbers("Page size:").iter().all(|side| (40.0..400.0).contains(side)), "{info}");
    }
}
