//! The view of what a question hands to the student. A page shows each such thing once.

use serde::Serialize;

use crate::explain::{Narrator, Notation};
use crate::figure::Figure;
use crate::method::agglomerative::keys::Setup;
use crate::method::agglomerative::question::Answer;
use crate::method::agglomerative::solver::{Coverage, Linkage, Run};
use crate::page::Exhibit;
use crate::question::{Item, Provided};

#[derive(Default, Serialize)]
pub struct ProvidedView {
    plot: Option<String>,
    distances: Option<String>,
    trees: Vec<ProvidedTreeView>,
}

#[derive(Serialize)]
struct ProvidedTreeView {
    rule: String,
    figure: String,
    clusters: Vec<String>,
    heights: Vec<String>,
}

impl Narrator<'_> {
    fn is_first(&mut self, notation: &Notation<'_>, what: &str) -> bool {
        self.mark_worked(&notation.data, format!("provided {what}"), 1) == 0
    }

    pub(in crate::method) fn provided(
        &mut self,
        notation: &Notation<'_>,
        (item, setup): (&Item, Option<&Setup>),
        answers: &[Answer],
        figures: &str,
    ) -> ProvidedView {
        let (data, mut view) = (&notation.data, ProvidedView::default());
        let has = |provided| item.provide.contains(&provided);
        if has(Provided::Plot) && self.is_first(notation, "plot") {
            let name = format!("{figures}-plot");
            view.plot = notation.scatter().map(|plot| self.figure(name, Figure::Scatter(plot)));
        }
        if has(Provided::Distances) && data.points().is_some() {
            // Whoever works from these distances must land within the tolerances.
            let strict =
                answers.iter().map(|it| &it.tolerances).filter(|it| !it.admit_coarse_working);
            let places = strict.map(|it| it.working_places).max().unwrap_or(item.settings.decimals);
            if self.is_first(notation, &format!("distances to {places}")) {
                let matrix =
                    Notation::new(data, places, self.words).pair_matrix(|a, b| data.between(a, b));
                view.distances = Some(self.exhibit(Exhibit::Matrix(matrix)));
                self.measured.push(data.clone());
            }
        }
        let is_asked = |linkage: &Linkage| {
            answers.is_empty() || answers.iter().any(|it| it.method == linkage.rule.method())
        };
        let linkages = setup
            .filter(|_| has(Provided::Dendrogram))
            .into_iter()
            .flat_map(|it| it.linkages(data));
        for linkage in linkages.filter(is_asked) {
            if self.is_first(notation, &linkage.name()) {
                let run = Run::new(&linkage, Coverage::Nothing);
                let name = format!("{figures}-{}-provided", linkage.rule.name());
                view.trees.push(ProvidedTreeView {
                    rule: self.rule(linkage.rule.method()).name,
                    figure: self.figure(name, Figure::Dendrogram(notation.dendrogram(&run))),
                    clusters: notation.formed(&run.tree()),
                    heights: run.heights().iter().map(|height| notation.fixed(height)).collect(),
                });
            }
        }
        view
    }
}
