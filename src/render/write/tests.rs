use super::*;
use crate::exercise::{Document, Paper};
use crate::page::{
    AnswerBox, Cell, Exhibit, Fields, Marking, Matrix, MatrixHeading, Page, Words, escape,
};
use crate::render::{Host, Link, Navigation, Options, Part};

const SAMPLE: &str = r#"# Trees & \$5

::: lead

Two rules, *one* table.

:::

::: byline

Statistics · 5 minutes

:::

## Distances

| Pair | Distance | Calculation |
| :-- | --: | :-- |
| A, B | -1 | $\sqrt{1^2 + 0^2} = 1$ |
| A, R\&D | ≈ 5.8310 | $\sqrt{34} \approx 5.8310$ |

::: step

::: working

$$d(A, D) = \min(\sqrt{34}, 5) = 5$$

$$d(\lbrace A, B\rbrace, D) = \sqrt{1001} + \sqrt{1002} + \sqrt{1003} + \sqrt{1005} + \sqrt{1006} + \sqrt{1007} + \sqrt{1009} + \sqrt{1010} + \sqrt{1011} \approx 285.4583$$

:::

![After $1$ merge.](exhibit:0)

:::

::: trap Squares

Do not compare Δ with:

- a distance
- a square

:::

::: solution Answer

$$x = 1$$

```r
x <- c("a", 1)
```

:::
"#;

fn matrix(size: usize) -> Exhibit {
    let heading = |at: usize| MatrixHeading { name: format!("{{P{at}, Q}}"), members: vec![at, 9] };
    let cell = |row: usize, column: usize| Cell {
        text: format!("{row}.{column:04}"),
        new: column == 0,
        best: row == 2,
        operands: if column == 0 { vec![[0, row], [9, row]] } else { Vec::new() },
    };
    let rows = (1..size).map(|row| (0..row).map(|column| cell(row, column)).collect()).collect();
    Exhibit::Matrix(Matrix { clusters: (0..size).map(heading).collect(), rows })
}

fn page(narrative: &str, exhibits: Vec<Exhibit>) -> Page {
    Page { title: "Trees & $5".into(), narrative: narrative.into(), exhibits, ..Page::default() }
}

fn prose(text: &str) -> Page {
    page("# T\n\n## S\n\n![](exhibit:0)\n", vec![Exhibit::Prose(text.into())])
}

/// Writes with a shell that holds only the script and the body.
fn try_written(pages: &[Page], format: Format, options: &Options) -> Result<String, Diagnostics> {
    let shell = |_: &str, context: &tera::Context| {
        let parts = ["script", "body"].map(|key| context.get(key).and_then(tera::Value::as_str));
        Ok(parts.into_iter().flatten().collect())
    };
    let (words, asset) = (&Words::built_in(), &|_: &str| "ASSET");
    let setup =
        Setup { options, words, paper: Paper::A4, separate_sheets: true, shell: &shell, asset };
    write(&Parsed::all(pages)?, format, &setup).map(|rendered| rendered.text)
}

fn written(page: Page, format: Format) -> String {
    try_written(&[page], format, &Options::default()).unwrap()
}

fn for_host(page: Page, host: Host) -> String {
    try_written(&[page], Format::Markdown, &Options { host, ..Options::default() }).unwrap()
}

#[test]
fn a_sample_in_every_format() {
    let sample = || page(SAMPLE, vec![matrix(3)]);
    for host in [Host::Github, Host::Pandoc, Host::Mkdocs, Host::Mdbook, Host::Hugo, Host::Jekyll] {
        insta::assert_snapshot!(format!("{host:?}").to_lowercase(), for_host(sample(), host));
    }
    insta::assert_snapshot!("html", written(sample(), Format::Html));
    insta::assert_snapshot!("latex", written(sample(), Format::Latex));
    insta::assert_snapshot!("lms", lms_fragment(&sample(), &Words::built_in(), "").unwrap().text);
}

#[test]
fn escaped_text_parses_back_wherever_it_stands() {
    use tree::{Block, Inline};
    let awkward = ["1.", "1) a", "::: note", "$$x$$", "a|b", "- a", "===", "\\", "a #", "![a](b)"];
    let more = ["<b>", "&amp;", "    a", "a  ", "\"a\"", "~~~", "*a*", "_", "`", "[a]: b", "+"];
    for text in awkward.into_iter().chain(more) {
        let narrative =
            "T\n\n# T\n\n| T |\n|-|\n\n![T](exhibit:0 \"T\")\n".replace('T', &escape(text));
        let page = page(&narrative, vec![Exhibit::Gallery { name: "g".into(), figures: vec![] }]);
        let blocks = parse::page(&page).unwrap();
        let [
            Block::Paragraph(a),
            Block::Heading { content: b, .. },
            Block::Table(table),
            Block::Picture(picture),
        ] = blocks.as_slice()
        else {
            panic!("{text} changed the blocks");
        };
        for content in [a, b, &table.rows[0][0].content, &picture.caption] {
            assert_eq!(content, &[Inline::Text(text.into())]);
        }
        assert_eq!(picture.description, text);
    }
}

#[test]
fn a_reference_link_finds_its_definition_anywhere_on_the_page() {
    for between in ["A plain line.", "## Heading", "$$x$$", "::: note\n\nInside\n\n:::"] {
        let narrative = format!("See [this][Book].\n\n{between}\n\n[book]: https://example.org\n");
        let html = written(page(&narrative, Vec::new()), Format::Html);
        assert!(html.contains(r#"See <a href="https://example.org">this</a>."#), "{html}");
    }
}

#[test]
fn a_mark_inside_code_is_code() {
    let narrative = "````\n```\n::: note\n````\n";
    assert_eq!(written(page(narrative, Vec::new()), Format::Markdown), narrative);
}

#[test]
fn prose_has_no_html_script_link_image_exhibit_or_block() {
    let text = "<b onclick=x>a</b> [b](javascript:f) ![c](https://example.org/c.png) ![d](exhibit:0)\n\n\
                ::: solution e\n\n<script>\nf\n</script>";
    let html = written(prose(text), Format::Html);
    let expected = "<p>&lt;b onclick=x&gt;a&lt;/b&gt; b <a href=\"https://example.org/c.png\">c</a> d</p>\n\
                    <p>::: solution e</p>\n<p>&lt;script&gt; f &lt;/script&gt;</p>\n</article>\n";
    assert!(html.ends_with(expected), "{html}");
}

#[test]
fn prose_headings_go_below_the_section_in_their_own_order() {
    let markdown = written(prose("# a\n\n#### b\n\n# c"), Format::Markdown);
    assert_eq!(markdown, "# T\n\n## S\n\n### a\n\n#### b\n\n### c\n");
}

#[test]
fn a_style_around_a_display_is_closed_and_opened_again() {
    let html = written(prose("*a $$1$$ b*"), Format::Html);
    assert!(html.contains("<p><em>a </em></p>") && html.contains("<p><em> b</em></p>"), "{html}");
}

#[test]
fn deep_nesting_is_flattened() {
    let html = written(prose(&format!("{} a\n\nb", ">".repeat(20_000))), Format::Html);
    assert_eq!(html.matches("<blockquote>").count(), 2);
    assert!(html.ends_with("</blockquote>\n<p>b</p>\n</article>\n"), "{html}");
}

#[test]
fn a_wide_matrix_keeps_each_entry_once_across_its_blocks() {
    for (format, table) in
        [(Format::Markdown, "| :-- "), (Format::Html, "<table"), (Format::Latex, "\\midrule")]
    {
        let text = written(page("![](exhibit:0)", vec![matrix(20)]), format);
        assert!(text.matches(table).count() > 1, "{format:?} is not split");
        for column in 0..19 {
            assert_eq!(text.matches(&format!("19.{column:04}")).count(), 1);
        }
    }
}

#[test]
fn an_exam_has_no_script() {
    let fields = Fields::Options { count: 3, several: false };
    let answer = Exhibit::AnswerBox(AnswerBox { fields, marking: Marking::default() });
    let html = |document| {
        let options = Options { document, ..Options::default() };
        try_written(&[page("![](exhibit:0)", vec![answer.clone()])], Format::Html, &options)
            .unwrap()
    };
    assert!(html(Document::Tutorial).starts_with("\"use strict\";\n{\nASSET"));
    assert_eq!(html(Document::Exam), "<article class=\"sheet\" id=\"page--top-1\">\n</article>\n");
}

#[test]
fn pages_of_one_document_share_no_id_or_file_name() {
    let gallery = Exhibit::Gallery { name: "g".into(), figures: Vec::new() };
    let pages = vec![page("# T\n\n![](exhibit:0)", vec![gallery]); 2];
    let options = Options { figure_stem: Some("a b".into()), ..Options::default() };
    let html = try_written(&pages, Format::Html, &options).unwrap();
    assert!(html.contains("id=\"t\"") && html.contains("id=\"t--2\""), "{html}");
    let markdown = try_written(&pages, Format::Markdown, &options).unwrap();
    assert_eq!(markdown, "# T\n\n![](a%20b.1.g.svg)\n\n# T\n\n![](a%20b.2.g.svg)\n");
}

#[test]
fn a_fragment_keeps_its_top_heading_and_has_no_front_matter_or_links() {
    let next = Some(Link { title: "N".into(), path: "../n 1".into() });
    let navigation = Navigation { next, ..Navigation::default() };
    let markdown = |part| {
        let options = Options {
            host: Host::Jekyll,
            navigation: navigation.clone(),
            part,
            ..Options::default()
        };
        try_written(&[page("# T\n\na", Vec::new())], Format::Markdown, &options).unwrap()
    };
    let whole = "---\ntitle: \"Trees & $5\"\n---\n\na\n\n* * *\n\nNext: [N](../n%201.html)\n";
    assert_eq!(markdown(None), whole);
    assert_eq!(markdown(Some(Part::default())), "# T\n\na\n");
}

#[test]
fn a_template_s_bad_exhibit_or_formula_is_an_error() {
    for (narrative, cause) in [("![](exhibit:7)", "exhibit:7"), (r"$$\nosuch$$", r"\nosuch")] {
        let result = try_written(&[page(narrative, Vec::new())], Format::Html, &Options::default());
        assert!(result.unwrap_err().to_string().contains(cause));
    }
}
