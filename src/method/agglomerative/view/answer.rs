//! The view of the answer to an example or a question, and of its working under each rule.

use serde::Serialize;

use super::cut::CutView;
use super::names::NamedView;
use super::run::{DendrogramView, MergesView};
use super::step::StepView;
use super::verdict::VerdictView;
use crate::explain::{DistancesView, Narrator, Notation, OutcomeView, RuleView, SlipView, own_box};
use crate::method::agglomerative::keys::{Ask, CutAt};
use crate::method::agglomerative::question::{Answer, Work};
use crate::method::agglomerative::solver::{How, Link, Run};
use crate::page::Exhibit;
use crate::question::Own;
use crate::question::{Detail, Item, Outcome};

/// The other trees that ties allow are written out until they come to this many merges.
const MOST_OTHER_MERGES: usize = 200;

#[derive(Serialize)]
pub struct SolutionView {
    /// The distances that the working needs and the page does not have yet.
    distances: Option<DistancesView>,
    answers: Vec<AnswerView>,
    /// The author's own answer, or explanation.
    text: Option<String>,
    /// The right letters of the author's own multiple choice.
    right: Vec<char>,
    answer_box: Option<String>,
}

#[derive(Serialize)]
pub struct AnswerView {
    rule: RuleView,
    outcome: OutcomeView,
    /// What other ways of breaking ties give, and whether those are known to be all.
    others: Vec<OutcomeView>,
    searched: bool,
    /// How many more trees were found than `others` lists.
    unlisted: usize,
    /// Whether a tie comes up on the way.
    tied: bool,
    answer_box: Option<String>,
    /// The mistakes that the box can name, unless they are those of the verdict.
    slips: Vec<SlipView>,
    /// For multiple choice.
    verdict: Option<VerdictView>,
    working: WorkingView,
}

#[derive(Default, Serialize)]
struct WorkingView {
    /// Merges that are given without working, and whether the page has worked them already.
    merges: Option<MergesView>,
    worked_before: bool,
    steps: Vec<StepView>,
    /// The steps past a cut, up to the nearest merge that it undoes.
    undone_steps: Vec<StepView>,
    /// All the merges, after the steps that work them.
    result: Option<MergesView>,
    dendrogram: Option<DendrogramView>,
    cut: Option<CutView>,
    /// The step at which two observations first share a cluster.
    joined_at: Option<usize>,
    named: Vec<NamedView>,
    lines: Vec<String>,
    /// Whether a line finds the gap between centroids from squared distances alone.
    from_squares: bool,
    /// Ward's costs so far, which add up to the sum of squares within the groups.
    costs: Option<String>,
    /// The matrix that is the answer.
    matrix: Option<String>,
}

impl Narrator<'_> {
    /// Where an answer `is_marked` merge by merge, none of its merges is left out.
    pub fn solution(
        &mut self,
        notation: &Notation<'_>,
        (item, own): (&Item, Option<&Own>),
        answers: &[Answer],
        figures: &str,
        is_marked: impl Fn(&Answer) -> bool,
    ) -> SolutionView {
        let detail = item.settings.detail;
        let distances = match answers.first().map(|answer| &answer.record.asked.ask) {
            None | Some(Ask::Given(_)) => None,
            _ if answers.iter().all(|answer| answer.record.is_read_off) => None,
            Some(Ask::Linkage { .. }) if detail != Detail::Answers => {
                self.distances_across(notation, answers)
            }
            // Ward's Δ is worked from the coordinates.
            _ if answers.iter().all(|answer| answer.record.linkage.reports_delta())
                && !self.needs_scaling(notation) =>
            {
                None
            }
            _ => self.distances(notation, detail, false),
        };
        let answer = |answer: &Answer| {
            let boxed = self.interactive.then(|| notation.answer_box(answer, || answer.slips()));
            let (answer_box, slips) = boxed.flatten().unzip();
            AnswerView {
                rule: self.rule(answer.method),
                outcome: notation.outcome(&answer.outcome),
                others: listed_others(answer).iter().map(|other| notation.other(other)).collect(),
                searched: answer.searched,
                unlisted: answer.others.len() - listed_others(answer).len(),
                tied: answer.tied,
                answer_box: answer_box.map(|it| self.exhibit(Exhibit::AnswerBox(it))),
                slips: slips.unwrap_or_default(),
                verdict: self.verdict(notation, answer),
                working: self.working(
                    notation,
                    item,
                    answer,
                    format!("{figures}-{}", answer.record.linkage.rule.name()),
                    is_marked(answer),
                ),
            }
        };
        let answers = answers.iter().map(answer).collect();
        let text = own.and_then(|own| own.answer.as_ref()).map(|answer| self.prose(answer));
        let right = own.map(Own::letters).unwrap_or_default();
        let answer_box = own.filter(|_| self.interactive).and_then(own_box);
        let answer_box = answer_box.map(|it| self.exhibit(Exhibit::AnswerBox(it)));
        SolutionView { distances, answers, text, right, answer_box }
    }

    fn needs_scaling(&self, notation: &Notation<'_>) -> bool {
        notation.data.points().is_some_and(|points| points.scaling.is_some())
            && !self.has_measured(&notation.data)
    }

    /// The distances that are operands of some answers' lines.
    fn distances_across(
        &self,
        notation: &Notation<'_>,
        answers: &[Answer],
    ) -> Option<DistancesView> {
        let links = answers.iter().flat_map(|answer| {
            if let Work::Links(links) = &answer.record.work { &links[..] } else { &[] }
        });
        let listed = links
            .filter(|link| matches!(link.how, How::Extreme(..) | How::Mean(_) | How::Halves(_)));
        let across = |Link { clusters: [g, h], .. }: &Link| {
            let right = h.members();
            g.members()
                .into_iter()
                .flat_map(move |a| right.clone().into_iter().map(move |b| (a.min(b), a.max(b))))
        };
        let mut pairs: Vec<(usize, usize)> = listed.flat_map(across).collect();
        pairs.sort_unstable();
        pairs.dedup();
        let needed = (!pairs.is_empty() && !self.has_measured(&notation.data))
            || self.needs_scaling(notation);
        needed.then(|| notation.some_distances(&pairs))?
    }

    fn working(
        &mut self,
        notation: &Notation<'_>,
        item: &Item,
        answer: &Answer,
        figure: String,
        is_marked: bool,
    ) -> WorkingView {
        let mut view = WorkingView::default();
        let table = |run: &Run, count: usize| {
            let rows = if is_marked { Notation::every_merge } else { Notation::merges };
            (count > 0).then(|| rows(notation, run, count))
        };
        if let (Outcome::Matrix(_, values), Some((run, merges))) = (&answer.outcome, answer.steps())
        {
            view.matrix =
                Some(self.exhibit(Exhibit::Matrix(notation.matrix_after(run, merges, values))));
        }
        if item.settings.detail == Detail::Answers {
            let marked = answer.steps().filter(|_| is_marked);
            view.merges = marked.and_then(|(run, merges)| table(run, merges));
            return view;
        }
        if let Some((run, merges)) = answer.steps().filter(|_| !answer.record.is_read_off) {
            let (full, shown) = (item.settings.detail == Detail::Full, quoted_steps(answer));
            let before = self.mark_worked(
                &run.linkage.data,
                run.linkage.name(),
                if full { shown } else { 0 },
            );
            let most_given =
                shown - usize::from(matches!(answer.record.asked.ask, Ask::NextMerge { .. }));
            let given = if full { before.min(most_given) } else { most_given };
            view.merges = table(run, given);
            view.worked_before = full;
            view.steps = self.steps(notation, run, given..shown);
            let undone = shown - given.max(merges);
            view.undone_steps = view.steps.split_off(view.steps.len().saturating_sub(undone));
        }
        match (&answer.record.work, &answer.record.asked.ask, &answer.outcome) {
            (Work::Links(links), ..) => {
                view.named = links
                    .last()
                    .iter()
                    .flat_map(|link| &link.clusters)
                    .filter_map(|cluster| notation.named(cluster))
                    .collect();
                view.lines = notation.working(&answer.record.linkage, links, &mut Vec::new());
                view.from_squares = links
                    .iter()
                    .any(|link| matches!(&link.how, How::Squares(across) if across.len() > 1));
            }
            (Work::Given, Ask::Given(given), _) => {
                view.lines = notation.given_lines(&answer.record.linkage, given)
            }
            (Work::Cut { run, cut }, ask, outcome) => {
                view.cut = Some(self.cut(notation, run, cut, figure));
                if let (Ask::WithinSs(_), Outcome::Value(total)) = (ask, outcome) {
                    view.lines = notation.within_lines(run, cut.merges);
                    view.costs = notation.costs_line(run, cut.merges, total);
                }
            }
            (Work::Steps { run, merges }, Ask::Matrix { .. }, _) => {
                view.lines = notation.new_entries(run, *merges);
            }
            (Work::Steps { merges, .. }, Ask::Cophenetic { .. }, _) => {
                view.joined_at = Some(*merges)
            }
            (Work::Steps { run, .. }, _, Outcome::Merges(..) | Outcome::Heights(_)) => {
                view.result = table(run, if view.steps.is_empty() { 0 } else { run.steps.len() });
                view.dendrogram = Some(self.dendrogram(notation, run, figure));
            }
            _ => {}
        }
        view
    }
}

fn listed_others(answer: &Answer) -> &[Outcome] {
    let most = match &answer.outcome {
        Outcome::Merges(heights, _) => MOST_OTHER_MERGES.div_ceil(heights.len()),
        _ => usize::MAX,
    };
    &answer.others[..answer.others.len().min(most)]
}

/// How many steps the working takes. The words on a cut quote the nearest merge that it undoes.
fn quoted_steps(answer: &Answer) -> usize {
    let merges = answer.steps().map_or(0, |(_, merges)| merges);
    let Work::Cut { run, cut } = &answer.record.work else { return merges };
    let is_quoted = merges > 0 || matches!(cut.at, CutAt::Height(_));
    let nearest = run.gap_after(merges).1.filter(|_| is_quoted);
    let at = run.steps[merges..].iter().position(|step| Some(&step.height) == nearest);
    merges + at.map_or(0, |at| at + 1)
}
