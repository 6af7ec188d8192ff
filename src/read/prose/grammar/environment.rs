//! Rows and columns between `\begin` and `\end`.

use super::{Outcome, Parser, refuse};
use crate::read::names;
use crate::read::prose::vocabulary::ENVIRONMENTS;

/// The most columns that amsmath's matrices have.
const MATRIX_COLUMNS: usize = 10;

impl<'a> Parser<'a> {
    /// Copies `{name}`, and gives the name.
    fn braced(&mut self) -> Option<&'a str> {
        let (name, rest) = self.rest.trim_start().strip_prefix('{')?.split_once('}')?;
        self.rest = rest;
        self.out.extend(["{", name, "}"]);
        Some(name)
    }

    pub(super) fn environment(&mut self) -> Outcome {
        let begin = self.copy();
        let Some(name) = self.braced().filter(|name| ENVIRONMENTS.contains(name)) else {
            return refuse(
                begin,
                "names an environment outside the maths vocabulary",
                &format!("use one of {}", ENVIRONMENTS.join(", ")),
            );
        };
        let columns = match name {
            "cases" => 2,
            "array" => {
                let layout =
                    self.braced().filter(|layout| layout.chars().all(|c| "lcr| ".contains(c)));
                layout.map_or(0, |layout| layout.matches(['l', 'c', 'r']).count())
            }
            _ => MATRIX_COLUMNS,
        };
        let mut column = 1;
        while column <= columns {
            // At the start of a row, TeX would take these for an option of what stands before.
            if column == 1 && self.rest.trim_start().starts_with(['[', '*']) {
                self.row_start();
            }
            match self.sequence(&[r"\end", "&", r"\\"])? {
                "&" => column += 1,
                r"\\" => column = 1,
                _ if self.braced() == Some(name) => return Ok(()),
                end => {
                    return refuse(
                        end,
                        &format!("does not close `{name}`"),
                        &format!("write \\end{{{name}}}"),
                    );
                }
            }
        }
        let hint = "remove an `&`; an array lists its columns, as in \\begin{array}{lcr}";
        refuse(
            begin,
            &format!(
                "opens `{name}` with room for {}, but a row has more",
                names::counted(columns, "column")
            ),
            hint,
        )
    }

    /// Drops the extra space of `\\[2pt]`, which MathML has no use for, and shields anything else.
    fn row_start(&mut self) {
        let is_length = |text: &str| {
            ["pt", "em", "ex", "mm", "cm"].contains(
                &text.trim_start_matches(|c: char| c.is_ascii_digit() || ".-".contains(c)),
            )
        };
        match self.rest.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
            Some((length, rest))
                if is_length(length) && !rest.trim_start().starts_with(['[', '*']) =>
            {
                self.rest = rest
            }
            _ => self.out.push_str("{}"),
        }
    }
}
