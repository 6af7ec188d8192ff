//! The parts of a tutorial that are one exhibit of the data, and so need no template.

use crate::data::LARGEST_TABLE;
use crate::diagnostic::Diagnostic;
use crate::explain::{Narrator, Notation};
use crate::figure::Figure;
use crate::page::{Exhibit, escape};
use crate::question::Detail;
use crate::solution::Solution;

pub const EXHIBITS: &[&str] = &["matrix", "plot"];

impl Narrator<'_> {
    /// The narrative of the one of `EXHIBITS` that has this `name`.
    pub(super) fn lone_exhibit(
        &mut self,
        solution: &Solution,
        name: &str,
    ) -> Result<String, Diagnostic> {
        let (data, settings) = (&solution.data, &solution.exercise.settings);
        let (notation, size) = (Notation::new(data, settings.decimals, self.words), data.size());
        if name == "plot" {
            let plot = notation.scatter().ok_or_else(|| {
                Diagnostic::error("these data have no plot")
                    .hint("a plot needs points with one or two features")
            })?;
            let description = self.words.get("piece_plot").replace("{}", &size.to_string());
            let plot = self.figure("points".into(), Figure::Scatter(plot));
            return Ok(format!("![]({plot} \"{}\")", escape(&description)));
        }
        if size > LARGEST_TABLE && settings.detail != Detail::Full {
            let message = format!("the matrix of {size} observations is shown only in full detail");
            return Err(Diagnostic::error(message).hint("add `--detail full`"));
        }
        let matrix = notation.pair_matrix(|a, b| data.between(a, b));
        Ok(format!("![]({})", self.exhibit(Exhibit::Matrix(matrix))))
    }
}
