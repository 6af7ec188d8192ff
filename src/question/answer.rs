//! The right answer to an item under each of its rules, and any others that a tie allows.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::attempt::{Attempt, Ground};
use super::choice::MOST_IN_OPTIONS;
use super::kind::{Basis, Reading};
use super::rounding::Rounding;
use super::ties::follow;
use super::tolerance::Tolerances;
use super::{
    Choices, Cut, Offer, Offered, Outcome, Runs, coverage, linkage, mistakes, refuse_ties,
};
use crate::cluster::{Coverage, Data, Link, Linkage, Road, Rule, Run, Worksheet};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::exact::{Number, Rounded, terminating_places};
use crate::spec::{Ask, Detail, Given, Item};

/// Rounded working is followed for at most this many ways of breaking ties.
const MOST_FOLLOWED: usize = 32;

/// An example or a question with its answers.
#[derive(Clone, Debug)]
pub struct Answered {
    /// The item's own data, or the exercise's.
    pub data: Arc<Data>,
    /// One for each rule; none for a `text` item.
    pub answers: Vec<Answer>,
}

#[derive(Clone, Debug)]
pub struct Answer {
    pub linkage: Linkage,
    /// What the tie rule gives.
    pub outcome: Outcome,
    /// What other ways of breaking ties give.
    pub others: Vec<Outcome>,
    /// Whether `others` is known to be all of them.
    pub searched: bool,
    /// Whether they hold every right number or grouping, even if not every sequence of merges.
    pub values_searched: bool,
    /// Whether a tie comes up on the way.
    pub tied: bool,
    pub tolerances: Tolerances,
    pub work: Work,
    /// For multiple choice.
    pub choices: Option<Choices>,
}

/// How an answer is reached.
#[derive(Clone, Debug)]
pub enum Work {
    /// From the first `merges` steps of a run.
    Steps {
        run: Arc<Run>,
        merges: usize,
    },
    Cut {
        run: Arc<Run>,
        cut: Cut,
    },
    /// The last of these values, which may build on those before it.
    Links(Vec<Link>),
    /// From the figures in the question.
    Given,
}

/// Answers an item, on the exercise's data unless it has its own.
pub fn answer(item: &Item, data: &Arc<Data>, runs: &mut Runs) -> Result<Answered, Diagnostics> {
    let data = item.data.as_ref().map_or_else(|| Arc::clone(data), |own| runs.known_data(own));
    let (mut answers, mut problems) = (Vec::new(), Vec::new());
    for linkage in item.settings.linkages(&data) {
        let answer = match item.basis() {
            Basis::Author => continue,
            Basis::Figures(given) => from_figures(item, given, linkage),
            Basis::Clusters(members) => from_clusters(item, members, linkage, runs),
            Basis::Run(reading) => from_run(item, reading, linkage, runs),
        };
        match answer {
            Ok(answer) => answers.push(answer),
            Err(problem) => problems.push(problem),
        }
    }
    for expectation in &item.expect {
        let of_rule = answers.iter().filter(|answer| answer.linkage.rule == expectation.rule);
        problems.extend(of_rule.flat_map(|answer| answer.outcome.unmet(expectation)));
    }
    Diagnostics::check(problems)?;
    Ok(Answered { data, answers })
}

fn from_figures(item: &Item, given: &Given, linkage: Linkage) -> Result<Answer, Diagnostic> {
    let sheet = Worksheet::new(&linkage, Road::Definition, Some(given));
    let value = sheet.given_value().ok_or_else(|| unanswerable(item))?;
    let rounding = Rounding {
        linkage: linkage.clone(),
        given: Some(given),
        numbers: vec![value.clone()],
        quantities: vec![vec![sheet.between_given()]],
        observations: 0,
    };
    Answer::new(item, linkage, [Outcome::Value(value)], &[rounding], Work::Given)
}

fn from_clusters(
    item: &Item,
    members: &[Vec<usize>; 2],
    linkage: Linkage,
    runs: &mut Runs,
) -> Result<Answer, Diagnostic> {
    let built = linkage::built(item, &linkage, members, runs)?;
    let mut workings = Vec::new();
    for pair in built.ways {
        workings.push(linkage::between(&linkage, pair, &item.place)?);
    }
    let sheet = Worksheet::new(&linkage, Road::Definition, None);
    let (mut outcomes, mut roundings) = (Vec::new(), Vec::new());
    for Link { clusters: [g, h], result, .. } in workings.iter().filter_map(|links| links.last()) {
        outcomes.push(Outcome::Value(result.clone()));
        roundings.push(Rounding {
            linkage: linkage.clone(),
            given: None,
            numbers: vec![result.clone()],
            quantities: vec![vec![sheet.between(g, h)]],
            observations: g.size() + h.size(),
        });
    }
    roundings.truncate(MOST_FOLLOWED);
    let work = Work::Links(workings.into_iter().next().unwrap_or_default());
    let answer = Answer::new(item, linkage, outcomes, &roundings, work)?;
    Ok(Answer {
        searched: built.searched,
        values_searched: built.searched,
        tied: built.tied,
        ..answer
    })
}

fn from_run(
    item: &Item,
    reading: Reading<'_>,
    linkage: Linkage,
    runs: &mut Runs,
) -> Result<Answer, Diagnostic> {
    let settings = &item.settings;
    let run = match (reading, settings.detail) {
        (Reading::NextMerge(after), Detail::Brief) => runs.get(&linkage, Coverage::Only(after)),
        (_, detail) => runs.get(&linkage, coverage(detail)),
    };
    let work = reading.work(&run, settings.decimals)?;
    let needed = work.steps().map_or(0, |(_, merges)| merges);
    refuse_ties(&run, needed, settings)?;
    let tied = run.has_tie_within(needed);
    let reach = if tied && reading.is_open_ended() { run.steps.len() } else { needed };
    let mut branches = follow(reading, &run, reach);
    let searched = branches.complete;
    let mut values_searched = searched || reading.has_fixed_values(linkage.rule);
    // Many trees share their heights, so a search for heights alone gets further.
    if !values_searched && matches!(reading, Reading::Merges) {
        let by_heights = follow(Reading::Heights, &run, reach);
        values_searched = by_heights.complete;
        let known: BTreeSet<_> = by_heights.runs.iter().map(Run::shape).collect();
        branches.runs.retain(|branch| !known.contains(&branch.shape()));
        branches.runs.splice(0..0, by_heights.runs);
    }
    let (mut outcomes, mut roundings) = (Vec::new(), Vec::new());
    for branch in &branches.runs {
        let Some(outcome) = reading.outcome(branch, reach) else { continue };
        if roundings.len() < MOST_FOLLOWED {
            roundings.push(reading.rounding(branch, &outcome));
        }
        outcomes.push(outcome);
    }
    let answer = Answer::new(item, linkage, outcomes, &roundings, work)?;
    Ok(Answer { searched, values_searched, tied, ..answer })
}

fn unanswerable(item: &Item) -> Diagnostic {
    item.place.error("this question has no answer")
}

impl Work {
    fn steps(&self) -> Option<(&Run, usize)> {
        match self {
            Self::Steps { run, merges } => Some((run, *merges)),
            Self::Cut { run, cut } => Some((run, cut.merges)),
            Self::Links(_) | Self::Given => None,
        }
    }
}

impl Answer {
    /// The tie rule's outcome comes first.
    fn new(
        item: &Item,
        linkage: Linkage,
        outcomes: impl IntoIterator<Item = Outcome>,
        roundings: &[Rounding<'_>],
        work: Work,
    ) -> Result<Self, Diagnostic> {
        let mut outcomes = outcomes.into_iter();
        let outcome = outcomes.next().ok_or_else(|| unanswerable(item))?;
        let answer = Self {
            linkage,
            others: outcomes.collect(),
            outcome,
            searched: true,
            values_searched: true,
            tied: false,
            tolerances: Tolerances::default(),
            work,
            choices: None,
        };
        let mistakes = |at| answer.wrong_values(item, at);
        let tolerances = Tolerances::new(roundings, item.settings.decimals, mistakes);
        Ok(Self { tolerances, ..answer })
    }

    /// The attempt that misreads nothing.
    pub(super) fn attempt<'a>(&self, item: &'a Item) -> Option<Attempt<'a>> {
        let ground = match (item.basis(), &self.work) {
            (Basis::Figures(given), _) => Ground::Figures(given.clone()),
            (_, Work::Links(links)) => Ground::Clusters(links.last()?.clusters.clone()),
            (Basis::Run(reading), Work::Steps { run, .. } | Work::Cut { run, .. }) => {
                Ground::Run(reading, Arc::clone(run), self.steps()?.1)
            }
            _ => return None,
        };
        Some(Attempt::new(&self.linkage, ground))
    }

    /// What the named mistakes make of one number of the answer.
    fn wrong_values(&self, item: &Item, at: usize) -> Vec<Number> {
        if let (Ask::Solve, Some((run, _))) = (&item.ask, self.steps()) {
            let wrong = mistakes(&self.linkage, &run.steps[at].left, &run.steps[at].right);
            return wrong.into_iter().map(|(_, value)| value).collect();
        }
        let truth = self.attempt(item).filter(|truth| truth.observations() <= MOST_IN_OPTIONS);
        let slips = truth.into_iter().flat_map(|truth| truth.slips().all());
        slips.flat_map(|(_, offer)| offer.numbers().to_vec()).collect()
    }

    /// Each number's tolerance as a decimal, for an answer that is written in numbers.
    pub fn printed_tolerances(&self) -> Vec<String> {
        let each = self.tolerances.each.iter().filter(|_| self.choices.is_none());
        each.map(|it| Rounded::of(it, terminating_places(it).unwrap_or(0)).to_string()).collect()
    }

    /// The rules that the question names: its own, or else its options in their order.
    pub fn rules_named(&self) -> Vec<Rule> {
        let offers = self.choices.iter().flat_map(|choices| &choices.options);
        let rule = |offered: &Offered| {
            if let Offer::Rule(rule) = offered.offer { Some(rule) } else { None }
        };
        let offered: Vec<Rule> = offers.filter_map(rule).collect();
        if offered.is_empty() { vec![self.linkage.rule] } else { offered }
    }

    /// What the tie rule gives, then every other right answer.
    pub fn accepted(&self) -> impl Iterator<Item = &Outcome> + Clone {
        std::iter::once(&self.outcome).chain(&self.others)
    }

    /// The run that the answer comes from, and how many of its merges it takes.
    pub fn steps(&self) -> Option<(&Run, usize)> {
        self.work.steps()
    }
}
