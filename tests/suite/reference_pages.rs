//! Every number of the two pages that showwork sets out to surpass.

use std::fs;

use showwork::Format;

use crate::support::{render, repository};

/// The page with its formulas on one line each, and braces for `\lbrace` and `\rbrace`.
fn page(name: &str) -> String {
    let yaml = fs::read_to_string(repository(&format!("exercises/{name}.yaml"))).unwrap();
    let plain = render(&yaml, Format::Markdown).replace(r"\lbrace ", "{").replace(r"\rbrace", "}");
    [r"\\ &\qquad ", r"\\ &", "&", r"\displaystyle "]
        .iter()
        .fold(plain, |page, layout| page.replace(layout, ""))
}

/// Asserts that the pieces stand on the page in this order.
fn holds_in_order(page: &str, pieces: &str) {
    let mut rest = page;
    for piece in pieces.lines().map(str::trim).filter(|piece| !piece.is_empty()) {
        rest =
            rest.split_once(piece).unwrap_or_else(|| panic!("missing or out of order: {piece}")).1;
    }
}

#[test]
fn four_profiles() {
    holds_in_order(
        &page("four-profiles"),
        r"
        Exam SRM · Hierarchical clustering · Introductory · About
        d(A, B) = \sqrt{(1 - 0)^2 + (0 - 0)^2} = 1
        d(A, C) = \sqrt{(4 - 0)^2 + (0 - 0)^2} = 4
        d(A, D) = \sqrt{(5 - 0)^2 + (3 - 0)^2} = \sqrt{34} \approx 5.8310
        d(B, C) = \sqrt{(4 - 1)^2 + (0 - 0)^2} = 3
        d(B, D) = \sqrt{(5 - 1)^2 + (3 - 0)^2} = 5
        d(C, D) = \sqrt{(5 - 4)^2 + (3 - 0)^2} = \sqrt{10} \approx 3.1623
        ## Single linkage
        d({A, B}, C) = \min(4, 3) = 3
        d({A, B}, D) = \min(\sqrt{34}, 5) = 5
        The smallest entry is 3, between {A, B} and C, so they merge. The runner-up is C with D, at about 3.1623.
        d({A, B, C}, D) = \min(\sqrt{34}, 5, \sqrt{10}) = \sqrt{10} \approx 3.1623
        ## Complete linkage
        d({A, B}, C) = \max(4, 3) = 4
        d({A, B}, D) = \max(\sqrt{34}, 5) = \sqrt{34} \approx 5.8310
        d({A, B}, {C, D}) = \max(4, \sqrt{34}, 3, 5) = \sqrt{34} \approx 5.8310
        ## Average linkage
        d({A, B}, C) = \frac{4 + 3}{2} = 3.5
        d({A, B}, D) = \frac{\sqrt{34} + 5}{2} \approx 5.4155
        d({A, B}, {C, D}) = \frac{4 + \sqrt{34} + 3 + 5}{4} = \frac{12 + \sqrt{34}}{4} \approx 4.4577
        ## Centroid linkage
        \bar{x}_{{A, B}} = \left(\frac{0 + 1}{2}, \frac{0 + 0}{2}\right) = (0.5, 0)
        d({A, B}, C) = \sqrt{(4 - 0.5)^2 + (0 - 0)^2} = 3.5
        d({A, B}, D) = \sqrt{(5 - 0.5)^2 + (3 - 0)^2} = \sqrt{29.25} \approx 5.4083
        \bar{x}_{{C, D}} = \left(\frac{4 + 5}{2}, \frac{0 + 3}{2}\right) = (4.5, 1.5)
        d({A, B}, {C, D}) = \sqrt{(4.5 - 0.5)^2 + (1.5 - 0)^2} = \sqrt{18.25} \approx 4.2720
        ## Ward’s method
        | B | **0.5** |
        | C | 8 | 4.5 |
        | D | 17 | 12.5 | 5 |
        \Delta({A, B}, C) = \frac{2 \cdot 1}{2 + 1} \bigl((4 - 0.5)^2 + (0 - 0)^2\bigr) = \frac{49}{6} \approx 8.1667
        \Delta({A, B}, D) = \frac{2 \cdot 1}{2 + 1} \bigl((5 - 0.5)^2 + (3 - 0)^2\bigr) = 19.5
        \Delta({A, B}, {C, D}) = \frac{2 \cdot 2}{2 + 2} \bigl((4.5 - 0.5)^2 + (1.5 - 0)^2\bigr) = 18.25
        \Sigma\Delta = 0.5 + 5 + 18.25 = 23.75
        | 3 | 3.1623 | 5.8310 | 4.4577 | 4.2720 | 18.25 |
        | Single | **3** | 3.1623 |
        | Ward | 8.1667 | **5** |
        is about 5.4155, and the distance between the centroids is about 5.4083. On these data the difference changes no merge.
        ## Where Ward’s formula comes from
        \Delta({P, Q}, R) = \frac{2 \cdot 1}{2 + 1} \cdot (8 - 1.5)^2 = \frac{169}{6} \approx 28.1667
        \Sigma\Delta = 4.5 + \frac{169}{6} = \frac{98}{3} \approx 32.6667
        is at 18.25 on this page’s scale and at about 6.0415 on the other
        Under single linkage, {A, B} and C merge, at 3.
        Under complete linkage, C and D merge, at 3.5.
        Under Ward’s method, the cost is 30.
        Under average linkage, the distance is 4.5.
        Under centroid linkage, the distance is 3.
        Under Ward’s method, X and Y merge, at 8.
        ",
    );
}

#[test]
fn on_paper_the_solutions_follow_all_the_questions() {
    let yaml = fs::read_to_string(repository("exercises/four-profiles.yaml")).unwrap();
    let order = "{Question 1}\n{Question 5}\n{Solution to question 1}\n{Solution to question 5}";
    holds_in_order(&render(&yaml, Format::Latex), order);
}

#[test]
fn eight_people() {
    holds_in_order(
        &page("eight-people"),
        r"
        | Observation | Weight (kg) | Height (cm) |
        d(1, 2) = \sqrt{(49 - 15)^2 + (156 - 95)^2} = \sqrt{4877} \approx 69.84
        The smallest entry is 2, between 1 and 3
        The smallest entry is about 5.10, between {1, 3} and 7
        The smallest entry is about 5.66, between 2 and 4
        The smallest entry is about 12.17, between {1, 3, 7} and 8
        The smallest entry is about 19.10, between 5 and 6
        The smallest entry is about 26.25, between {2, 4} and {5, 6}
        The last merge joins {1, 3, 7, 8} and {2, 4, 5, 6} at about 69.84.
        2 groups: {1, 3, 7, 8} and {2, 4, 5, 6}.
        3 groups: {1, 3, 7, 8}, {2, 4} and {5, 6}.
        hclust(d,
        | 1 | 2 | 2.000000 |
        | 2 | 5.10 | 5.099020 |
        | 3 | 5.66 | 5.656854 |
        | 4 | 12.17 | 12.165525 |
        | 5 | 19.10 | 19.104973 |
        | 6 | 26.25 | 26.248809 |
        | 7 | 69.84 | 69.835521 |
        prone to chaining
        ",
    );
}

/// The original left stale cells in its matrices, so each of ours is worked out afresh here.
#[test]
fn eight_people_has_no_stale_cell() {
    let people =
        [(15, 95), (49, 156), (13, 95), (45, 160), (85, 178), (66, 176), (12, 90), (10, 78)];
    let members = |name: &str| -> Vec<(i32, i32)> {
        name.trim_matches(['{', '}'])
            .split(", ")
            .map(|label| people[label.parse::<usize>().unwrap() - 1])
            .collect()
    };
    let cells = |row: &str| {
        row.split('|')
            .map(|cell| cell.trim_matches([' ', '*']).to_owned())
            .filter(|cell| !cell.is_empty())
            .collect::<Vec<_>>()
    };
    let mut checked = 0;
    for table in page("eight-people").split("\n\n").filter(|block| block.starts_with("|  |")) {
        let rows: Vec<Vec<String>> = table.lines().map(cells).collect();
        for row in &rows[2..] {
            for (column, cell) in rows[0].iter().zip(&row[1..]) {
                let across = members(column).into_iter().flat_map(|p| {
                    members(&row[0])
                        .into_iter()
                        .map(move |q| f64::from(p.0 - q.0).hypot(f64::from(p.1 - q.1)))
                });
                assert_eq!(
                    format!("{:.2}", cell.parse::<f64>().unwrap()),
                    format!("{:.2}", across.fold(f64::MAX, f64::min))
                );
                checked += 1;
            }
        }
    }
    assert_eq!(checked, 28 + 21 + 15 + 10 + 6 + 3);
}
