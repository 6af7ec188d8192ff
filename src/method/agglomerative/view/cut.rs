//! The view of a cut: its groups, and the line that gives them.

use serde::Serialize;

use crate::exact::Number;
use crate::explain::{GroupsView, Narrator, Notation, typed_cell};
use crate::figure::{self, Figure};
use crate::method::agglomerative::keys::CutAt;
use crate::method::agglomerative::question::Cut;
use crate::method::agglomerative::solver::Run;

#[derive(Serialize)]
pub struct CutView {
    /// The height as typed; absent for a cut by a number of groups.
    height: Option<String>,
    kept: usize,
    undone: usize,
    groups: GroupsView,
    /// The farthest merge that is kept and the nearest that is undone.
    last_kept: Option<String>,
    first_undone: Option<String>,
    /// Those two as a list.
    gap: Vec<String>,
    /// The height is exactly that of a merge.
    on_merge: bool,
    /// `tie` or `inversion`, where no straight line gives these groups.
    obstacle: Option<&'static str>,
    figure: String,
}

impl Narrator<'_> {
    /// `figure` names the file of the cut dendrogram.
    pub fn cut(
        &mut self,
        notation: &Notation<'_>,
        run: &Run,
        cut: &Cut,
        figure: String,
    ) -> CutView {
        let (kept, undone) = run.gap_after(cut.merges);
        let has_line = run.has_line_after(cut.merges);
        let height = match &cut.at {
            CutAt::Height(height) => Some(height),
            CutAt::Groups(_) => None,
        };
        let line_height = height.map(|height| Number::from(height.clone()));
        let sides = [kept, line_height.as_ref(), undone].into_iter().flatten().collect::<Vec<_>>();
        let places = sides.windows(2).fold(notation.formatter.decimals, |places, pair| {
            pair[0].places_to_part(pair[1], places)
        });
        let [last_kept, first_undone] =
            [kept, undone].map(|side| side.map(|side| notation.say(&side.round(places))));
        let dendrogram = notation.cut_dendrogram(run, std::slice::from_ref(cut));
        CutView {
            height: height.map(typed_cell),
            kept: cut.merges,
            undone: run.steps.len() - cut.merges,
            groups: notation.groups(&cut.groups),
            last_kept,
            first_undone,
            gap: notation.said_together(kept.into_iter().chain(undone), places),
            on_merge: kept.is_some() && kept == line_height.as_ref(),
            obstacle: (!has_line).then_some(if kept == undone { "tie" } else { "inversion" }),
            figure: self.figure(figure, Figure::Dendrogram(dendrogram)),
        }
    }
}

impl Notation<'_> {
    /// One tree with the line of each cut, coloured by the finest of them.
    pub fn cut_dendrogram(&self, run: &Run, cuts: &[Cut]) -> figure::Dendrogram {
        let mut tree = self.dendrogram(run);
        tree.cut = finest(cuts).map(|cut| self.drawn_cut(run, cut));
        if cuts.len() > 1 {
            let drawn = cuts.iter().map(|cut| self.drawn_cut(run, cut));
            tree.cut_lines = drawn.filter_map(|cut| Some((cut.line?, cut.text))).collect();
            tree.cut = tree.cut.map(|cut| figure::Cut { line: None, text: String::new(), ..cut });
        }
        tree
    }

    fn drawn_cut(&self, run: &Run, cut: &Cut) -> figure::Cut {
        let (line, text) = match &cut.at {
            CutAt::Height(height) => {
                let number = Number::from(height.clone());
                let rounded = number.round(self.formatter.decimals);
                let sign = if rounded.is_exact() { '=' } else { '≈' };
                (Some(number.to_float()), format!("h {sign} {}", rounded.natural()))
            }
            CutAt::Groups(count) => {
                let (kept, undone) = run.gap_after(cut.merges);
                let midway = kept.zip(undone).map(|(a, b)| a.to_float().midpoint(b.to_float()));
                (midway.filter(|_| run.has_line_after(cut.merges)), format!("k = {count}"))
            }
        };
        figure::Cut { groups: cut.groups.clone(), line, text }
    }
}

/// The cut with the most groups. Those of any other are unions of its own.
pub fn finest(cuts: &[Cut]) -> Option<&Cut> {
    cuts.iter().min_by_key(|cut| cut.merges)
}
