//! How a cluster is written, and how a run is drawn.

use serde::Serialize;

use crate::explain::{LONGEST_SYMBOL, Notation};
use crate::figure::{Dendrogram, Merge};
use crate::method::agglomerative::solver::{Cluster, Rule, Run};

/// A cluster whose members take more characters than this is named after its step.
const LONGEST_NAME: usize = 24;

#[derive(Serialize)]
pub struct PairView {
    left: String,
    right: String,
}

#[derive(Serialize)]
pub struct NamedView {
    symbol: String,
    members: String,
}

impl Notation<'_> {
    /// G₃ for the cluster that step 3 forms, if its members are too many to spell out. One that no
    /// run forms is named after its first member.
    pub fn short_name(&self, cluster: &Cluster) -> Option<String> {
        let length =
            |member: usize| 2 + self.data.labels[member].chars().count().min(LONGEST_SYMBOL);
        let is_spelt_out = cluster.size() <= LONGEST_NAME
            && cluster.members().into_iter().map(length).sum::<usize>() <= LONGEST_NAME;
        match cluster.id() {
            _ if is_spelt_out => None,
            Cluster::UNFORMED => Some(format!("H_{{{}}}", self.symbol(cluster.first()))),
            id => Some(format!("G_{{{}}}", id + 1 - self.data.size())),
        }
    }

    /// A cluster in prose.
    pub fn name(&self, cluster: &Cluster) -> String {
        match self.short_name(cluster) {
            Some(name) => format!("${name}$"),
            None => self.set(&cluster.members()),
        }
    }

    /// A cluster in a formula.
    pub fn tex(&self, cluster: &Cluster) -> String {
        if cluster.size() == 1 {
            return self.symbol(cluster.first());
        }
        self.short_name(cluster).unwrap_or_else(|| {
            let symbols = Vec::from_iter(cluster.members().into_iter().map(|at| self.symbol(at)));
            [r"\lbrace ", &symbols.join(", "), r"\rbrace"].concat()
        })
    }

    /// `d(G, H)`, or the same under another letter.
    pub fn between(&self, letter: &str, g: &Cluster, h: &Cluster) -> String {
        [letter, "(", &self.tex(g), ", ", &self.tex(h), ")"].concat()
    }

    pub fn pair_view(&self, g: &Cluster, h: &Cluster) -> PairView {
        PairView { left: self.name(g), right: self.name(h) }
    }

    pub fn named(&self, cluster: &Cluster) -> Option<NamedView> {
        Some(NamedView {
            symbol: self.short_name(cluster)?,
            members: self.braced(&cluster.members()),
        })
    }

    /// The tree of a finished run, with its heights printed.
    pub fn dendrogram(&self, run: &Run) -> Dendrogram {
        let linkage = &run.linkage;
        let axis = match linkage.rule {
            _ if linkage.data.is_similarity() => "axis_similarity",
            _ if linkage.reports_delta() => "axis_delta",
            Rule::Ward => "axis_ward_distance",
            _ => "axis_distance",
        };
        let merges = run.steps.iter().zip(run.drawn_heights()).map(|(step, height)| Merge {
            left: step.left.id(),
            right: step.right.id(),
            height,
            text: Some(self.cell(&step.height)),
        });
        Dendrogram {
            labels: self.data.labels.clone(),
            observations: Vec::new(),
            merges: merges.collect(),
            axis_title: self.words.get(axis).to_owned(),
            similarity: linkage.data.is_similarity(),
            cut: None,
            cut_lines: Vec::new(),
            heading: None,
            reach: None,
        }
    }
}
