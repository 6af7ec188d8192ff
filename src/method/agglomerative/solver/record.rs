//! Records the merge loop and records the working of the steps that a page shows.

use std::sync::Arc;

use super::cluster::Cluster;
use super::computation::Recorder;
use super::engine::{Choice, Engine};
use super::linkage::Linkage;
use super::run::Run;
use super::step::{Entry, Step, Working};
use crate::data::{LARGEST_TABLE, WIDEST_WORKED, pair_index, pairs};
use crate::exact::Number;

/// A brief record works this many of the first merges, and the last.
const FIRST_STEPS: usize = 2;
/// A step names at most this many of the pairs that tie with the one that merges.
const NAMED_TIES: usize = 5;

/// Which steps have their working recorded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    Every,
    FirstAndLast,
    /// This step alone, counted from 0.
    Only(usize),
    Nothing,
}

impl Run {
    pub fn new(linkage: &Linkage, coverage: Coverage) -> Self {
        let merges = linkage.data.size() - 1;
        let complete = coverage == Coverage::Every;
        let mut recorder =
            Recorder::new(linkage, if complete { usize::MAX } else { WIDEST_WORKED });
        let mut engine = Engine::new(linkage);
        let mut steps: Vec<Step> = Vec::with_capacity(merges);
        while let Some(choice) = engine.choose() {
            let index = steps.len();
            let worked = match coverage {
                Coverage::Every => true,
                Coverage::FirstAndLast => index < FIRST_STEPS || index + 1 == merges,
                Coverage::Only(step) => index == step,
                Coverage::Nothing => false,
            };
            if !worked {
                steps.push(engine.step(choice));
                continue;
            }
            let previous = steps.last().and_then(|step| step.working.as_deref());
            let tabled = complete || engine.clusters().len() <= LARGEST_TABLE;
            let (working, height) = work(&mut engine, &mut recorder, previous, choice, tabled);
            let mut step = engine.step_at(choice, height);
            step.working = Some(Arc::new(working));
            steps.push(step);
        }
        Self { linkage: linkage.clone(), steps }
    }
}

/// The working of the merge about to be made, and its height.
fn work(
    engine: &mut Engine,
    recorder: &mut Recorder<'_>,
    previous: Option<&Working>,
    choice: Choice,
    tabled: bool,
) -> (Working, Number) {
    let ranking = engine
        .ranked(|count, last| count == 1 || (choice.tied && last.tied && count <= NAMED_TIES));
    let rivals = ranking.get(1..).unwrap_or_default();
    let mut working = Working {
        clusters: if tabled { engine.clusters().cloned().collect() } else { Vec::new() },
        table: Vec::new(),
        links: Vec::new(),
        ties: rivals
            .iter()
            .filter(|_| choice.tied)
            .map(|rival| engine.clusters_at(rival.pair))
            .collect(),
        more_ties: choice.tied && rivals.last().is_some_and(|last| last.tied),
        runner_up: None,
    };
    let mut value = |pair| {
        let clusters = engine.clusters_at(pair);
        if let Some(kept) =
            previous.filter(|_| tabled).and_then(|previous| previous.find(&clusters))
        {
            return kept.clone();
        }
        let link = recorder.link(clusters, || engine.value(pair));
        let result = link.result.clone();
        working.links.push(link);
        result
    };
    let slots: Vec<usize> = working.clusters.iter().map(Cluster::first).collect();
    let table: Vec<Number> = pairs(slots.len()).map(|(a, b)| value((slots[a], slots[b]))).collect();
    let mut look_up = |(i, j)| match (slots.binary_search(&i), slots.binary_search(&j)) {
        (Ok(a), Ok(b)) => table[pair_index(slots.len(), a, b)].clone(),
        _ => value((i, j)),
    };
    let height = look_up(choice.pair);
    let runner_up = rivals.first().map(|rival| Entry {
        clusters: engine.clusters_at(rival.pair),
        value: look_up(rival.pair),
        tied: rival.tied,
    });
    (Working { table, runner_up: runner_up.filter(|_| !choice.tied), ..working }, height)
}
