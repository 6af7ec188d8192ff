//! Checks that one formula can be set both as MathML and by pdflatex, and does nothing else.

use math_core::{LatexToMathML, MathDisplay};

use super::grammar::{self, Fault, fault};
use super::vocabulary;
use crate::formula::tex::first_token;
use crate::read::limits::MAX_FORMULA;
use crate::read::names::quoted;

/// Whether double quotes have made `\theta` a tab and `heta`, or `\nu` a new line and `u`.
pub fn has_lost_backslash(typed: &str) -> bool {
    typed.match_indices(['\t', '\n']).any(|(at, control)| {
        let restored = [if control == "\t" { r"\t" } else { r"\n" }, &typed[at + 1..]].concat();
        vocabulary::role(&first_token(&restored)[1..]).is_some()
    })
}

/// The formula on one line, with symbols that were typed as Unicode spelt as commands.
pub fn check(typed: &str, display: bool) -> Result<String, Fault> {
    if typed.len() > MAX_FORMULA {
        return fault(
            None,
            format!("this formula is longer than the limit of {MAX_FORMULA} characters"),
            "split it into several",
        );
    }
    let mut line = typed.split_whitespace().collect::<Vec<_>>().join(" ");
    if (line.len() - line.trim_end_matches('\\').len()) % 2 == 1 {
        line.push_str(" {}");
    }
    let tex = grammar::rewrite(&line)?;
    let style = if display { MathDisplay::Block } else { MathDisplay::Inline };
    match LatexToMathML::default().convert_with_local_state(&tex, style) {
        Ok(_) => Ok(tex),
        Err(error) => {
            let message =
                format!("the formula {} cannot be set: {}", quoted(&line), error.error_message());
            fault(
                None,
                message,
                "correct the formula; for a dollar sign that is only text, write \\$",
            )
        }
    }
}
