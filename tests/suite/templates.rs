//! The author's control: templates, words and handouts.

use std::fs;

use showwork::{Document, Format, Options, Override, Renderer};

use crate::reading::{Typeset, without_spaces};
use crate::support::{render, repository, solve};

const EXERCISE: &str = "points: [[0, 0], [1, 1], [4, 5]]\nrules: [single, complete]\n";

/// The keys of `words.txt` that a user's file may hold, since they have been released.
const RELEASED_KEYS: &str = "\
language contents page_links page_previous page_index page_next index_title stepper_name
stepper_previous stepper_next stepper_cut stepper_start stepper_merge stepper_groups stepper_plot
stepper_tree stepper_cut_line stepper_matrix stepper_distances stepper_similarities
stepper_start_hint stepper_cut_hint stepper_operands_hint stepper_working answer_number
answer_numbers answer_groups answer_choice answer_check answer_right answer_wrong answer_blank
answer_unread about and and_more rule_single rule_complete rule_average rule_centroid rule_ward
rule_weighted rule_median short_single short_complete short_average short_centroid short_ward
short_weighted short_median meaning_average meaning_weighted meaning_centroid meaning_median
axis_distance axis_similarity axis_delta axis_ward_distance axis_standardized axis_height
axis_step form key_title lms_pool lms_height meaning_single meaning_complete meaning_ward";

fn with_override(name: &str, text: &str) -> Result<String, String> {
    rendered(name, text, EXERCISE, Format::Markdown, Document::Tutorial)
}

fn rendered(
    name: &str,
    text: &str,
    yaml: &str,
    format: Format,
    document: Document,
) -> Result<String, String> {
    let user =
        Override { name: name.to_owned(), file: format!("mine/{name}"), text: text.to_owned() };
    let pages = Renderer::new(vec![user]).and_then(|renderer| {
        renderer.render(&[&solve(yaml)], &[format], &Options { document, ..Options::default() })
    });
    pages.map(|mut pages| pages.remove(0).text).map_err(|problems| problems.to_string())
}

#[test]
fn one_template_is_replaced_and_the_rest_are_kept() {
    let page =
        with_override("tutorial/summary.md", "## Résumé\n\n{{ runs | length }} règles.").unwrap();
    assert!(
        page.contains("## Résumé\n\n2 règles.")
            && !page.contains("## Summary")
            && page.contains("## The data")
    );
}

#[test]
fn some_words_are_translated_and_the_rest_are_kept() {
    let page = with_override("words.txt", "about = environ\nrule_single = saut minimal\nand = et")
        .unwrap();
    for words in ["environ 1.4142", "## Saut minimal", "saut minimal et complete linkage"] {
        assert!(page.contains(words), "{words}");
    }
}

#[test]
fn a_template_error_names_its_file_and_line() {
    for slip in [
        "{% if %}",
        "{{ no_such_value }}",
        "{{ decimals | no_such_filter }}",
        "{{ <no_such_component /> }}",
    ] {
        let message =
            with_override("tutorial/summary.md", &format!("Fine.\n\n{slip}\n")).unwrap_err();
        assert!(message.contains("mine/tutorial/summary.md:3:"), "{message}");
    }
}

#[test]
fn a_misnamed_template_is_refused() {
    let message = with_override("tutorial/sumary.md", "").unwrap_err();
    assert!(message.contains("the nearest name is tutorial/summary.md"), "{message}");
}

#[test]
fn a_slip_in_the_words_is_reported_with_its_place() {
    let message =
        with_override("words.txt", "  # Deutsch\n\nrule_singel = x\nand: und").unwrap_err();
    for words in ["mine/words.txt:3:1", "`rule_singel`", "`rule_single`", "mine/words.txt:4:1"] {
        assert!(message.contains(words), "{words}: {message}");
    }
    assert_eq!(message.matches("error").count(), 2, "{message}");
}

#[test]
fn every_released_key_is_accepted() {
    let lines = RELEASED_KEYS.split_whitespace().map(|key| format!("{key} = x\n"));
    assert!(with_override("words.txt", &String::from_iter(lines)).unwrap().contains("\n## X\n"));
}

#[test]
fn the_words_say_how_a_list_of_rules_is_shortened() {
    let yaml = "points: [0, 1, 4]\nrules: [single, complete, ward]";
    let names = "and = y\nrule_single = enlace simple\nrule_complete = enlace completo\n\
                 rule_ward = método completo\n";
    for (more, list) in [
        ("", "enlace simple, enlace completo y método completo"),
        ("rules_together = enlace {}", "enlace simple y completo, y método completo"),
        ("rules_together = enlace {}\nrules_comma =", "enlace simple y completo y método completo"),
    ] {
        let words = [names, more].concat();
        let page = rendered("words.txt", &words, yaml, Format::Markdown, Document::Tutorial);
        assert!(page.unwrap().contains(list), "{list}");
    }
}

#[test]
fn the_abbreviations_in_lines_of_working_are_words_too() {
    let yaml = "{points: [0, 1, 4], rules: [ward], hide: [derivation], questions: [{ask: within_ss, k: 2}]}";
    let words = "tex_ss = \\mathrm{QS}\ntex_tss = \\mathrm{GQS}";
    let page = rendered("words.txt", words, yaml, Format::Latex, Document::Tutorial).unwrap();
    assert!(page.contains(r"\mathrm{QS}(") && page.contains(r"\mathrm{GQS}"));
    assert!(!page.contains("SS}"));
}

#[test]
fn a_key_has_the_same_words_in_its_heading_as_at_the_head_of_its_pages() {
    let yaml = "{title: A*B*, form: x7, points: [0, 1, 4]}";
    let words = "key_title = <{}>: *Lösung*\nform = Gruppe {}";
    let page = rendered("words.txt", words, yaml, Format::Html, Document::Key).unwrap();
    let (head, body) = page.split_once("<body>").unwrap();
    let title = "&lt;A*B*&gt;: *Lösung*";
    assert!(head.contains(&format!("<title>{title}</title>")), "{head}");
    assert!(body.contains(&format!("{title}</h1>")) && body.contains("Gruppe x7"), "{body}");
}

#[test]
fn an_english_page_loads_no_language() {
    for words in ["language = en-GB", "language = EN"] {
        let latex = rendered("words.txt", words, EXERCISE, Format::Latex, Document::Tutorial);
        assert!(latex.unwrap() == render(EXERCISE, Format::Latex), "{words}");
    }
}

#[test]
#[ignore = "needs pdflatex, lualatex, pdftotext and German hyphenation"]
fn a_pdf_is_hyphenated_in_its_language_or_not_at_all() {
    const NARROW: &str = r"\parbox{1pt}{\hskip0pt Beobachtungen}\end{document}";
    let yaml = "{points: [0, 1], rules: [single]}";
    for (engine, language, broken) in [
        ("pdflatex", "de", "Be-ob-ach-tun-gen"),
        ("lualatex", "de", "Be-ob-ach-tun-gen"),
        ("pdflatex", "de_LU", "Be-ob-ach-tun-gen"),
        // Babel knows Yoruba, for which TeX has no patterns.
        ("pdflatex", "yo", "Beobachtungen"),
        ("lualatex", "yo", "Beobachtungen"),
        ("pdflatex", "no such {language", "Beobachtungen"),
    ] {
        let words = format!("language = {language}");
        let latex = rendered("words.txt", &words, yaml, Format::Latex, Document::Exam).unwrap();
        let pdf = Typeset::by(engine, &latex.replace(r"\end{document}", NARROW));
        assert!(pdf.succeeded, "{engine}, {language}: {}", pdf.log);
        assert!(without_spaces(&pdf.text()).contains(broken), "{engine}, {language}");
        assert_eq!(pdf.log.contains("No hyphenation is installed"), !broken.contains('-'));
    }
}

/// The fields of each serialized struct in `source` whose name ends in `View`, or of them all.
fn view_fields(source: &str, only_named_views: bool) -> Vec<&str> {
    let mut fields = Vec::new();
    for item in source.split("Serialize)]").skip(1) {
        let (head, body) = item.split("\n}").next().unwrap().split_once('{').unwrap_or_default();
        if only_named_views && !head.contains("View") {
            continue;
        }
        let mut is_hidden = false;
        for line in body.lines().map(str::trim).filter(|line| !line.starts_with("//")) {
            if let Some((field, _)) = line.split_once(": ")
                && !is_hidden
            {
                fields.extend(field.split(' ').next_back());
            }
            is_hidden = ["#[serde(skip)]", "#[serde(flatten)]"].contains(&line);
        }
    }
    fields
}

#[test]
fn the_manual_describes_every_name_in_the_views() {
    let manual = fs::read_to_string(repository("docs/templates.md")).unwrap();
    let (mut count, mut missing) = (0, Vec::new());
    for entry in walkdir::WalkDir::new(repository("src")) {
        let path = entry.unwrap().into_path();
        if path.extension().is_none_or(|extension| extension != "rs") {
            continue;
        }
        let mut folders = path.strip_prefix(repository("src")).unwrap().iter();
        let is_among_views = folders.any(|folder| folder == "explain" || folder == "view");
        for field in view_fields(&fs::read_to_string(&path).unwrap(), !is_among_views) {
            count += 1;
            if !["`", "[]`"].iter().any(|end| manual.contains(&format!("`{field}{end}"))) {
                missing.push(format!("{}: {field}", path.display()));
            }
        }
    }
    assert!(count > 300 && missing.is_empty(), "of {count}: {missing:#?}");
}
