//! A tree in Newick notation. A branch is as long as the difference between the heights at its
//! ends, so the path from a merge down to any of its leaves is the merge's height. Programs for
//! phylogenies often halve this, to make the path between two leaves their cophenetic distance.

use std::fmt::Write;

use super::solver::{Cluster, Run};
use crate::exact::{Rational, Rounded};

enum Next<'a> {
    /// A subtree, and the height of its parent.
    Open(&'a Cluster, Option<&'a Rational>),
    Text(&'static str),
    Length(Rational),
}

/// Heights are rounded before they are subtracted, so that every path adds up to a printed height.
/// Leaves are at 0, or for similarities at the first merge's height.
pub fn newick(run: &Run, decimals: usize) -> String {
    let data = &run.linkage.data;
    let heights: Vec<Rational> =
        run.steps.iter().map(|step| step.height.round(decimals).value()).collect();
    let ground = if data.is_similarity() { heights[0].clone() } else { Rational::ZERO };
    let mut text = String::new();
    let mut pending: Vec<Next<'_>> =
        run.steps.last().map(|root| Next::Open(&root.merged, None)).into_iter().collect();
    while let Some(next) = pending.pop() {
        match next {
            Next::Text(punctuation) => text.push_str(punctuation),
            Next::Length(length) => {
                let _ = write!(text, ":{}", Rounded::of(&length, decimals).natural());
            }
            Next::Open(cluster, parent) => {
                let step = cluster.id().checked_sub(run.size());
                let height = step.map_or(&ground, |step| &heights[step]);
                if let Some(parent) = parent {
                    let rise = parent - height;
                    pending.push(Next::Length(if data.is_similarity() { -rise } else { rise }));
                }
                match cluster.parts() {
                    Some([left, right]) => {
                        text.push('(');
                        pending.extend([
                            Next::Text(")"),
                            Next::Open(right, Some(height)),
                            Next::Text(","),
                            Next::Open(left, Some(height)),
                        ]);
                    }
                    None => push_label(&mut text, &data.labels[cluster.first()]),
                }
            }
        }
    }
    text + ";"
}

fn push_label(text: &mut String, label: &str) {
    if label.chars().all(char::is_alphanumeric) {
        text.push_str(label);
    } else {
        text.extend(["'", &label.replace('\'', "''"), "'"]);
    }
}
