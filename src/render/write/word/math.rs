//! Formulas as rows that Word and LibreOffice can both set.

use crate::formula::tex;
use crate::render::write::breaks;

#[derive(PartialEq)]
enum Side {
    Left,
    Right,
    Either,
}

/// Each bracket as TeX and as text.
const BRACKETS: [(&str, &str, Side); 11] = [
    ("(", "(", Side::Left),
    (")", ")", Side::Right),
    (r"\lbrace", r"\{", Side::Left),
    (r"\rbrace", r"\}", Side::Right),
    (r"\{", r"\{", Side::Left),
    (r"\}", r"\}", Side::Right),
    (r"\lvert", "|", Side::Left),
    (r"\rvert", "|", Side::Right),
    (r"\lVert", "‖", Side::Left),
    (r"\rVert", "‖", Side::Right),
    ("|", "|", Side::Either),
];

/// A formula cut into rows at most `room` ems wide, since LibreOffice breaks none itself.
pub fn rows(formula: &str, room: f32) -> Vec<String> {
    let (mut rows, mut used): (Vec<String>, f32) = (Vec::new(), 0.0);
    for part in breaks::parts(formula, room) {
        match rows.last_mut() {
            Some(row) if used + part.width <= room => row.push_str(part.tex),
            _ => {
                rows.push(part.tex.to_owned());
                used = 0.0;
            }
        }
        used += part.width;
    }
    rows.iter().map(|row| with_operands(&respelled(row.trim()))).collect()
}

/// LibreOffice marks an operator that has nothing on one side as an error.
fn with_operands(row: &str) -> String {
    let blank = |token: Option<&str>| match token {
        Some(token) if tex::is_relation(token) || matches!(token, "+" | "-") => "\\text{\u{200b}}",
        _ => "",
    };
    [blank(tex::tokens(row).next()), row, blank(tex::tokens(row).last())].concat()
}

/// LibreOffice drops the rest of a formula at a bracket that Word's format does not pair. So each
/// pair becomes `\left` and `\right`, and a bracket whose partner is on another row becomes text.
fn respelled(row: &str) -> String {
    // A pair cannot span the cells of an environment.
    if row.contains(r"\begin") {
        return row.to_owned();
    }
    let mut out: Vec<String> = Vec::new();
    // Each open bracket's place in `out`, its spelling, and how many groups it is within.
    let mut open: Vec<(usize, &str, usize)> = Vec::new();
    let (mut groups, mut text_from, mut previous) = (0_usize, None, "");
    for token in tex::tokens(row).filter(|token| !is_size(token)) {
        let is_free = text_from.is_none() && !matches!(previous, r"\left" | r"\right");
        let mut spelled = token.to_owned();
        match token {
            "{" => {
                if previous.starts_with(r"\text") && previous != r"\textstyle" {
                    text_from = text_from.or(Some(groups));
                }
                groups += 1;
            }
            "}" => {
                open.retain(|(.., within)| *within < groups);
                groups = groups.saturating_sub(1);
                text_from = text_from.filter(|from| *from < groups);
            }
            // It would be shown as an acute accent.
            r"\bar" => spelled = r"\overline".into(),
            _ => {}
        }
        if let Some((_, text, side)) = BRACKETS.iter().find(|(name, ..)| is_free && *name == token)
        {
            spelled = format!(r"\text{{{text}}}");
            let closes = |last: &mut (usize, &str, usize)| {
                last.2 == groups
                    && (*side == Side::Right || *side == Side::Either && last.1 == token)
            };
            if let Some((at, partner, _)) = open.pop_if(closes) {
                out[at] = format!(r"\left{partner}");
                spelled = format!(r"\right{token}");
            } else if *side != Side::Right {
                open.push((out.len(), token, groups));
            }
        }
        out.push(spelled);
        previous = if token == " " { previous } else { token };
    }
    out.concat()
}

/// Whether it is one of `\big`, `\Bigl`, `\biggr` and the like.
fn is_size(token: &str) -> bool {
    matches!(token.trim_end_matches(['l', 'r']), r"\big" | r"\Big" | r"\bigg" | r"\Bigg")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bracket_is_paired_within_its_row_or_else_is_text() {
        for (typed, written) in [
            (r"\bigl((a)^2\bigr)^{1/2}", r"\left(\left(a\right)^2\right)^{1/2}"),
            (r"\lvert a\rvert + |b|", r"\left\lvert a\right\rvert + \left|b\right|"),
            (r"\bigl(a + (b)", r"\text{(}a + \left(b\right)"),
            (r"B\rbrace) \frac{(}{)}", r"B\text{\}}\text{)} \frac{\text{(}}{\text{)}}"),
            (r"\left(\text{a) b}\right)", r"\left(\text{a) b}\right)"),
        ] {
            assert_eq!(respelled(typed), written);
        }
    }

    #[test]
    fn a_long_formula_is_cut_and_no_row_starts_with_a_bare_operator() {
        let rows = rows("a = 111111 + 222222 = 333333", 9.0);
        assert!(rows.len() > 1 && rows.iter().all(|row| !row.starts_with(['=', '+'])), "{rows:?}");
    }
}
