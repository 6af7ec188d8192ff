//! One student's way through a question: the data as they were read, and what they give.
//!
//! The right answer is the attempt that misreads nothing. Every wrong option is an attempt, or a
//! slip made in one.

use std::sync::Arc;

use super::kind::Reading;
use super::misread::{Misreading, misread_data, misread_figures};
use super::mistake::{between_named, on_figures, rarer_between};
use super::slips::Slips;
use super::{Offer, Outcome, Tree};
use crate::cluster::{Cluster, Coverage, Given, Linkage, Road, Run, Worksheet};

#[derive(Clone)]
pub struct Attempt<'a> {
    pub linkage: Linkage,
    pub ground: Ground<'a>,
    pub misread: Vec<Misreading>,
}

/// What an answer is worked from.
#[derive(Clone)]
pub enum Ground<'a> {
    Figures(Given),
    Clusters([Cluster; 2]),
    /// A whole run, and how many of its merges the answer takes.
    Run(Reading<'a>, Arc<Run>, usize),
}

impl<'a> Attempt<'a> {
    pub fn new(linkage: &Linkage, ground: Ground<'a>) -> Self {
        Self { linkage: linkage.clone(), ground, misread: Vec::new() }
    }

    /// The same question worked rightly from misread data. `None` if those have no answer.
    pub fn misreading(&self, misread: Vec<Misreading>) -> Option<Self> {
        let mut linkage = self.linkage.clone();
        if self.given().is_none() {
            linkage.data = misread_data(&linkage.data, &misread)?;
        }
        let ground = match &self.ground {
            Ground::Figures(given) => Ground::Figures(misread_figures(given, &misread)?),
            Ground::Clusters(_) => self.ground.clone(),
            Ground::Run(reading, ..) => {
                let run = Run::new(&linkage, Coverage::Nothing);
                let merges = reading.merges(&run)?;
                Ground::Run(*reading, Arc::new(run), merges)
            }
        };
        Some(Self { linkage, ground, misread })
    }

    pub fn given(&self) -> Option<&Given> {
        if let Ground::Figures(given) = &self.ground { Some(given) } else { None }
    }

    pub fn meets_tie(&self) -> bool {
        matches!(&self.ground, Ground::Run(_, run, merges) if run.has_tie_within(*merges))
    }

    pub fn offer(&self) -> Option<Offer> {
        let linkage = &self.linkage;
        Some(Offer::Outcome(match &self.ground {
            Ground::Figures(given) => Outcome::Value(
                Worksheet::new(linkage, Road::Definition, Some(given)).given_value()?,
            ),
            Ground::Clusters([g, h]) => Outcome::Value(linkage.value(g, h).into()),
            Ground::Run(Reading::Tree, run, _) => return Some(Offer::Tree(Tree::of(run))),
            Ground::Run(reading, run, _) => reading.outcome(run, run.steps.len())?,
        }))
    }

    pub fn slips(&self) -> Slips {
        let linkage = &self.linkage;
        match &self.ground {
            Ground::Figures(given) => Slips::of_values(on_figures(linkage, given)),
            Ground::Clusters([g, h]) => {
                Slips::of_values([between_named(linkage, g, h), rarer_between(linkage, g, h)])
            }
            Ground::Run(reading, run, merges) => Slips::of_run(*reading, run, *merges),
        }
    }

    /// How many observations its slips work through.
    pub fn observations(&self) -> usize {
        if self.given().is_some() { 0 } else { self.linkage.data.size() }
    }
}
