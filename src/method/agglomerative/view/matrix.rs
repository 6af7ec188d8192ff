//! The matrix that a question asks for: worked, filled in, or left empty for a paper.

use crate::data::{Data, WIDEST_WORKED, pairs};
use crate::exact::{Number, Real, ratio};
use crate::explain::{Narrator, Notation};
use crate::figure::{Dendrogram, Figure, Merge};
use crate::method::agglomerative::keys::Ask;
use crate::method::agglomerative::question::Answer;
use crate::method::agglomerative::solver::{Cluster, Recorder, Rule, Run};
use crate::page::{Matrix, MatrixHeading};
use crate::question::triangle;

impl Notation<'_> {
    /// `values` are the lower triangle after some merges.
    pub fn matrix_after(&self, run: &Run, merges: usize, values: &[Number]) -> Matrix {
        let heading = |cluster: &Cluster| {
            let members = cluster.members();
            MatrixHeading { name: self.set(&members), members }
        };
        let headings = run.clusters(merges).iter().map(heading).collect();
        self.matrix(headings, |column, row| values[row * (row - 1) / 2 + column].clone())
    }

    /// The lines for the entries that the last of some merges brings.
    pub fn new_entries(&self, run: &Run, merges: usize) -> Vec<String> {
        let (linkage, clusters) = (&run.linkage, run.clusters(merges));
        let newest = run.steps[..merges].last().map(|step| &step.merged);
        let (mut recorder, mut links) = (Recorder::new(linkage, WIDEST_WORKED), Vec::new());
        for (row, column) in triangle(clusters.len()) {
            let (g, h) = (&clusters[column], &clusters[row]);
            // Before any merge, only Ward's costs differ from the distances.
            if newest.map_or(linkage.reports_delta(), |newest| newest == g || newest == h) {
                links.push(recorder.link([g.clone(), h.clone()], || linkage.number(g, h)));
            }
        }
        self.working(linkage, &links, &mut Vec::new())
    }
}

impl Narrator<'_> {
    /// An empty grid or axis for an answer. It follows from the data alone, so that it is no clue.
    pub fn blank(
        &mut self,
        notation: &Notation<'_>,
        answer: &Answer,
        figures: &str,
    ) -> Option<String> {
        let (data, (run, merges)) = (&notation.data, answer.steps()?);
        let figure = match answer.record.asked.ask {
            Ask::Distances | Ask::Matrix { after: 0 } => Figure::EmptyGrid(data.labels.clone()),
            Ask::Matrix { .. } => Figure::EmptyGrid(vec![String::new(); data.size() - merges]),
            Ask::Draw => {
                let end = |height: f64| Merge { left: 0, right: 0, height, text: None };
                let merges =
                    possible_heights(data, run).map(|height| end(height.to_float())).into();
                Figure::EmptyAxis(Dendrogram { merges, ..notation.dendrogram(run) })
            }
            _ => return None,
        };
        Some(
            self.figure(
                format!("{figures}-{}-blank", answer.method.named().unwrap_or("any")),
                figure,
            ),
        )
    }
}

/// The least and the greatest height that any tree on some data could have under a run's rule.
fn possible_heights(data: &std::sync::Arc<Data>, run: &Run) -> [Number; 2] {
    let values = Vec::from_iter(pairs(data.size()).map(|(a, b)| data.between(a, b)));
    let [least, mut greatest] =
        [values.iter().min(), values.iter().max()].map(|end| end.unwrap_or(&values[0]).clone());
    if run.linkage.rule == Rule::Ward {
        let total = run.linkage.sum_of_squares(&Vec::from_iter(0..data.size()));
        greatest = if run.linkage.reports_delta() {
            total.into()
        } else {
            Real::sqrt(total * ratio(2, 1)).into()
        };
    }
    [least, greatest]
}
