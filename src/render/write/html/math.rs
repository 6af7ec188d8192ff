//! TeX to MathML, in parts that wrap: browsers break no line inside a `<math>` element.

use std::cell::RefCell;

use math_core::{LatexToMathML, MathDisplay};
use rustc_hash::FxHashMap;

use crate::diagnostic::Diagnostic;
use crate::render::write::breaks::{self, Joint, Part};

/// What fits on a phone inside an indented block, in ems.
pub const PHONE: f32 = 14.0;

/// A name narrower than this is not left on a line of its own.
const SHORT_NAME: f32 = 3.5;

/// Each thread keeps the MathML of this many parts.
const MOST_KEPT: usize = 4096;

thread_local! {
    static CONVERTER: LatexToMathML = LatexToMathML::default();
    /// By TeX, and whether it is displayed. Most parts recur, on a page and between pages.
    static CONVERTED: RefCell<FxHashMap<(String, bool), String>> = RefCell::default();
}

/// `punctuation` follows the formula, and is kept on its last line.
pub fn inline(out: &mut String, tex: &str, punctuation: &str) -> Result<(), Diagnostic> {
    for part in breaks::parts(tex, PHONE * 0.7) {
        let punctuation = if part.end() == tex.len() { punctuation } else { "" };
        let (open, close) = match (part.width > PHONE, punctuation.is_empty()) {
            (true, _) => ("<span class=\"wide\" tabindex=\"0\">", "</span>"),
            (false, false) => ("<span class=\"unbroken\">", "</span>"),
            (false, true) => ("", ""),
        };
        out.extend([if part.start > 0 { "<wbr>" } else { "" }, open]);
        write_part(out, &part, false, tex)?;
        out.extend([punctuation, close]);
    }
    Ok(())
}

pub fn display(out: &mut String, tex: &str) -> Result<(), Diagnostic> {
    let parts = breaks::parts(tex, PHONE);
    let may_scroll = parts.iter().any(|part| part.width > PHONE);
    out.extend(["<div class=\"formula\"", if may_scroll { " tabindex=\"0\">" } else { ">" }]);
    // A side in several parts is boxed, so that the line breaks before it rather than within it.
    let is_short_name = |part: &Part| part.start == 0 && part.width < SHORT_NAME;
    for side in parts.chunk_by(|part, next| next.joint != Joint::Side || is_short_name(part)) {
        out.push_str(if side.len() > 1 { "<span>" } else { "" });
        for part in side {
            write_part(out, part, true, tex)?;
        }
        out.push_str(if side.len() > 1 { "</span>" } else { "" });
    }
    out.push_str("</div>\n");
    Ok(())
}

fn write_part(
    out: &mut String,
    part: &Part,
    is_displayed: bool,
    whole: &str,
) -> Result<(), Diagnostic> {
    // Empty groups keep the space around an operator or a comma at the edge.
    let before = if part.starts_with_operator() { "{}" } else { "" };
    let after = if part.tex.ends_with(',') && part.end() < whole.len() { "{}" } else { "" };
    let key = ([before, part.tex.trim_ascii_start(), after].concat(), is_displayed);
    CONVERTED.with_borrow_mut(|converted| {
        if !converted.contains_key(&key) {
            if converted.len() == MOST_KEPT {
                converted.clear();
            }
            converted.insert(key.clone(), mathml(&key.0, is_displayed, whole)?);
        }
        out.push_str(&converted[&key]);
        Ok(())
    })
}

fn mathml(tex: &str, is_displayed: bool, whole: &str) -> Result<String, Diagnostic> {
    let style = if is_displayed { MathDisplay::Block } else { MathDisplay::Inline };
    let result = CONVERTER.with(|converter| converter.convert_with_local_state(tex, style));
    let converted = result.map_err(|cause| {
        Diagnostic::error(format!("cannot typeset `{whole}`: {}", cause.error_message()))
            .hint("correct the formula in the template that writes it")
    })?;
    // A displayed part has the style of a block, but stands in a line with the others.
    let mathml =
        converted.mathml.replacen("<math display=\"block\"", "<math displaystyle=\"true\"", 1);
    Ok(with_level_brackets(&mathml))
}

/// Chromium centres a large bracket on the line only within a row, so one that carries a power gets
/// a row of its own.
fn with_level_brackets(mathml: &str) -> String {
    const BASE: &str = "<msup><mo minsize";
    let mut pieces = mathml.split(BASE);
    let mut out = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        out.extend([
            "<msup><mrow><mo minsize",
            &piece.replacen("</mo>", "</mo><mspace></mspace></mrow>", 1),
        ]);
    }
    out
}
