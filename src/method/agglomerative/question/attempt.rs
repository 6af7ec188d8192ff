//! An attempt at a question on linkage.

use std::sync::Arc;

use super::kind::Reading;
use super::mistake::{between_named, on_figures, rarer_between};
use super::slips::slips_of_run;
use crate::data::{Given, union};
use crate::method::agglomerative::solver::{Cluster, Coverage, Linkage, Road, Run, Worksheet};
use crate::question::{
    Attempt, Misreadable, Misreading, Offer, Outcome, Slips, misread_data, misread_figures,
};

#[derive(Clone)]
pub struct Try<'a> {
    pub linkage: Linkage,
    pub ground: Ground<'a>,
}

/// What an answer is worked from.
#[derive(Clone)]
pub enum Ground<'a> {
    Figures(Given),
    Clusters([Cluster; 2]),
    /// A whole run, and how many of its merges the answer takes.
    Run(Reading<'a>, Arc<Run>, usize),
}

impl<'a> Try<'a> {
    pub fn new(linkage: &Linkage, ground: Ground<'a>) -> Self {
        Self { linkage: linkage.clone(), ground }
    }

    pub fn given(&self) -> Option<&Given> {
        if let Ground::Figures(given) = &self.ground { Some(given) } else { None }
    }

    /// How many observations its slips work through.
    pub fn observations(&self) -> usize {
        if self.given().is_some() { 0 } else { self.linkage.data.size() }
    }
}

impl Attempt for Try<'_> {
    fn source(&self) -> Misreadable<'_> {
        let data = &self.linkage.data;
        match &self.ground {
            Ground::Figures(given) => Misreadable::Given(given),
            Ground::Clusters(both) => {
                Misreadable::Figures(data, union(&both.each_ref().map(Cluster::members)))
            }
            Ground::Run(Reading::Tree | Reading::Groups(_), ..) => Misreadable::Labels(data),
            Ground::Run(..) => Misreadable::Figures(data, Vec::from_iter(0..data.size())),
        }
    }

    fn misreading(&self, misread: &[Misreading]) -> Option<Self> {
        let mut linkage = self.linkage.clone();
        if self.given().is_none() {
            linkage.data = misread_data(&linkage.data, misread)?;
        }
        let ground = match &self.ground {
            Ground::Figures(given) => Ground::Figures(misread_figures(given, misread)?),
            Ground::Clusters(_) => self.ground.clone(),
            Ground::Run(reading, ..) => {
                let run = Run::new(&linkage, Coverage::Nothing);
                let merges = reading.merges(&run)?;
                Ground::Run(*reading, Arc::new(run), merges)
            }
        };
        Some(Self { linkage, ground })
    }

    fn meets_tie(&self) -> bool {
        matches!(&self.ground, Ground::Run(_, run, merges) if run.has_tie_within(*merges))
    }

    fn offer(&self) -> Option<Offer> {
        let linkage = &self.linkage;
        Some(Offer::Outcome(match &self.ground {
            Ground::Figures(given) => Outcome::Value(
                Worksheet::new(linkage, Road::Definition, Some(given)).given_value()?,
            ),
            Ground::Clusters([g, h]) => Outcome::Value(linkage.value(g, h).into()),
            Ground::Run(Reading::Tree, run, _) => return Some(Offer::Tree(run.tree())),
            Ground::Run(reading, run, _) => reading.outcome(run, run.steps.len())?,
        }))
    }

    fn slips(&self) -> Slips {
        let linkage = &self.linkage;
        match &self.ground {
            Ground::Figures(given) => Slips::of_values(on_figures(linkage, given)),
            Ground::Clusters([g, h]) => {
                Slips::of_values([between_named(linkage, g, h), rarer_between(linkage, g, h)])
            }
            Ground::Run(reading, run, merges) => slips_of_run(*reading, run, *merges),
        }
    }
}
