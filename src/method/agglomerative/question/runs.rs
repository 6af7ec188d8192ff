//! The runs that an exercise needs, each made once.

use std::sync::Arc;

use rayon::prelude::*;

use crate::data::Data;
use crate::method::agglomerative::keys::Setup;
use crate::method::agglomerative::solver::{Coverage, Linkage, Run};
use crate::question::Detail;

#[derive(Clone, Debug, Default)]
pub struct Records(Vec<(Coverage, Arc<Run>)>);

impl Records {
    pub(in crate::method) fn get(&mut self, linkage: &Linkage, coverage: Coverage) -> Arc<Run> {
        let serves = |(held, run): &&(Coverage, Arc<Run>)| {
            run.linkage == *linkage
                && (*held == coverage || *held == Coverage::Every || coverage == Coverage::Nothing)
        };
        if let Some((_, run)) = self.0.iter().find(serves) {
            return Arc::clone(run);
        }
        let run = Arc::new(Run::new(linkage, coverage));
        self.0.push((coverage, Arc::clone(&run)));
        run
    }

    /// The copy of some data that runs have already been made on, so that a page works them once.
    pub fn known_data(&self, data: &Arc<Data>) -> Arc<Data> {
        let mut known = self.0.iter().map(|(_, run)| &run.linkage.data);
        Arc::clone(known.find(|known| *known == data).unwrap_or(data))
    }

    /// One run for each rule.
    pub(in crate::method) fn all(
        &mut self,
        data: &Arc<Data>,
        setup: &Setup,
        detail: Detail,
    ) -> Vec<Arc<Run>> {
        let coverage = coverage(detail);
        let linkages: Vec<Linkage> = setup.linkages(data).collect();
        if data.is_worth_threads() {
            data.prepare();
            let runs = linkages
                .par_iter()
                .with_max_len(1)
                .map(|linkage| (coverage, Arc::new(Run::new(linkage, coverage))));
            self.0.par_extend(runs);
        }
        linkages.iter().map(|linkage| self.get(linkage, coverage)).collect()
    }
}

pub fn coverage(detail: Detail) -> Coverage {
    match detail {
        Detail::Full => Coverage::Every,
        Detail::Brief => Coverage::FirstAndLast,
        Detail::Answers => Coverage::Nothing,
    }
}
