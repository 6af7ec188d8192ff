//! Formulas as rows that Word and LibreOffice can both set.

use crate::formula::tex;
use crate::render::write::breaks;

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
    rows.iter().map(|row| with_operands(row.trim())).collect()
}

/// LibreOffice marks an operator that has nothing on one side as an error.
fn with_operands(row: &str) -> String {
    let blank = |token: Option<&str>| match token {
        Some(token) if tex::is_relation(token) || matches!(token, "+" | "-") => "\\text{\u{200b}}",
        _ => "",
    };
    // It also takes a bar for an acute accent.
    let spelled = tex::tokens(row).map(|token| if token == r"\bar" { r"\overline" } else { token });
    [blank(tex::tokens(row).next()), &String::from_iter(spelled), blank(tex::tokens(row).last())]
        .concat()
}
