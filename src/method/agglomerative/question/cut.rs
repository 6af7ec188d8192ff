//! A tree cut into groups.

use crate::diagnostic::Diagnostic;
use crate::exact::{Rational, total};
use crate::method::agglomerative::keys::{CutAt, CutRequest};
use crate::method::agglomerative::solver::{Cluster, Linkage, Run};

#[derive(Clone, Debug)]
pub struct Cut {
    pub at: CutAt,
    /// How many of the first merges it keeps.
    pub merges: usize,
    pub groups: Vec<usize>,
}

impl Cut {
    /// How many merges a cut keeps, or the step of the inversion that it falls inside.
    pub(super) fn merges(run: &Run, at: &CutAt) -> Result<usize, usize> {
        match at {
            CutAt::Groups(count) => Ok(run.size() - count),
            CutAt::Height(height) => run.merges_up_to(&height.clone().into()),
        }
    }

    /// Fails where an inversion makes a height ambiguous.
    pub fn new(run: &Run, request: &CutRequest, decimals: usize) -> Result<Self, Diagnostic> {
        let merges = Self::merges(run, &request.at).map_err(|step| {
                let (earlier, later) = (&run.steps[step - 1].height, &run.steps[step].height);
                let places = earlier.places_to_part(later, decimals);
                let message = format!(
                    "this height falls inside an inversion of {} linkage: step {step} merges at {}, and step {} builds on it at {}",
                    run.linkage.rule.name(),
                    earlier.round(places).natural(),
                    step + 1,
                    later.round(places).natural(),
                );
                request.place.error(message).hint("cut by a number of groups, such as `k: 2`, or at a height outside that range")
            })?;
        Ok(Self { at: request.at.clone(), merges, groups: run.groups(merges) })
    }
}

/// The total within-cluster sum of squares of some groups.
pub(super) fn within(linkage: &Linkage, groups: &[Cluster]) -> Rational {
    total(groups.iter().map(|group| linkage.sum_of_squares(&group.members())))
}
