//! Checks that reach a run's numbers by a second road, and so can fail.

use super::cluster::Cluster;
use super::computation::{How, Link, Recorder};
use super::rule::Rule;
use super::run::Run;
use crate::data::{SMALL, WIDEST_WORKED};
use crate::exact::{Number, Real};

#[derive(Clone, Debug)]
pub enum Check {
    /// Ward's costs add up to the total sum of squares.
    SumOfSquares { total: Number },
    /// Single-linkage heights are the edges of a minimum spanning tree, here in order of value.
    SpanningTree { edges: Vec<([usize; 2], Number)> },
    /// The last height comes out the same from the definition and from the update.
    Update { definition: Box<Link>, update: Box<Link> },
}

/// The checks that apply to a run. Large and wide data have none, as no reader could follow them.
pub fn checks(run: &Run) -> Vec<Check> {
    let linkage = &run.linkage;
    if run.size() < 3 || run.size() > SMALL || !linkage.data.is_narrow() {
        return Vec::new();
    }
    let own = match linkage.rule {
        Rule::Single => return vec![spanning_tree(run)],
        Rule::Ward => Some(Check::SumOfSquares {
            total: linkage.sum_of_squares(&(0..run.size()).collect::<Vec<_>>()).into(),
        }),
        _ => None,
    };
    own.into_iter().chain(last_update(run)).collect()
}

impl Check {
    pub fn holds(&self, run: &Run) -> bool {
        match self {
            Self::SumOfSquares { total } => {
                let costs =
                    run.steps.iter().map(|step| run.linkage.cost(&step.height).exact().clone());
                costs.sum::<Real>() == *total.exact()
            }
            Self::SpanningTree { edges } => {
                edges.iter().map(|(_, value)| value).eq(run.steps.iter().map(|step| &step.height))
            }
            Self::Update { definition, update } => {
                definition.result == update.result
                    && run.steps.last().is_some_and(|last| last.height == update.result)
            }
        }
    }
}

/// Prim's algorithm, which never forms a cluster.
fn spanning_tree(run: &Run) -> Check {
    let data = &run.linkage.data;
    let order = |a: &Number, b: &Number| data.nearer_first(a.cmp(b));
    let mut outside: Vec<_> =
        (1..run.size()).map(|other| ([0, other], data.between(0, other))).collect();
    let mut edges = Vec::new();
    while let Some(nearest) =
        (0..outside.len()).min_by(|&a, &b| order(&outside[a].1, &outside[b].1))
    {
        let ([from, added], value) = outside.remove(nearest);
        edges.push(([from.min(added), from.max(added)], value));
        for ([inside, other], value) in &mut outside {
            let rival = data.between(added, *other);
            if order(&rival, value).is_lt() {
                (*inside, *value) = (added, rival);
            }
        }
    }
    edges.sort_by(|a, b| order(&a.1, &b.1));
    Check::SpanningTree { edges }
}

fn last_update(run: &Run) -> Option<Check> {
    let last = run.steps.last()?;
    let clusters = [last.left.clone(), last.right.clone()];
    let mut recorder = Recorder::new(&run.linkage, WIDEST_WORKED);
    let definition = recorder.by_definition(clusters.clone())?;
    let how = recorder.update(&last.left, &last.right);
    let operands = match &how {
        How::Update([ik, jk, ij]) => [ik, jk, ij],
        // The value within the newer cluster plays no part in a minimum or a maximum.
        How::Kept(_, [ik, jk]) => [ik, jk, ik],
        _ => return None,
    };
    let sizes = Cluster::split_newer(&last.left, &last.right)?.map(Cluster::size);
    let result = run.linkage.updated(operands.map(Number::exact), sizes).into();
    Some(Check::Update {
        definition: Box::new(definition),
        update: Box::new(Link { clusters, how, result }),
    })
}
