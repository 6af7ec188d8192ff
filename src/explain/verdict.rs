//! The view of why each wrong option is wrong.

use dashu_base::Abs;
use serde::Serialize;

use super::data::typed_cell;
use super::narrator::Narrator;
use super::notation::Notation;
use super::options::OptionView;
use crate::cluster::{Coverage, Given, Rule, Run, Step};
use crate::exact::{Number, Rational};
use crate::page::escape;
use crate::question::{
    Answer, Choices, Figure, Misreading, Mistake, Offer, Offered, Outcome, Tree,
};
use crate::spec::{Ask, Item};

#[derive(Serialize)]
pub struct VerdictView {
    right: OptionView,
    wrong: Vec<WrongView>,
}

#[derive(Serialize)]
struct WrongView {
    letter: char,
    mistake: MistakeView,
}

#[derive(Default, Serialize)]
pub struct MistakeView {
    /// The conceptual mistake, or else the first misreading.
    kind: &'static str,
    /// The rule, the metric or the observations that the mistake is about.
    names: Vec<String>,
    /// A step, counted from 1, or a number of groups.
    counts: Vec<usize>,
    misreadings: Vec<MisreadingView>,
    /// Whether the option names a pair that does not merge.
    other_pair: bool,
    /// A cluster that tells the wrong tree from the right one.
    cluster: Option<String>,
    /// Where both trees have that cluster or step: its wrong height and its right one.
    heights: Vec<String>,
}

#[derive(Default, Serialize)]
struct MisreadingView {
    kind: &'static str,
    names: Vec<String>,
    /// Counted from 1.
    column: Option<usize>,
    /// What is printed, and what it is misread as.
    figure: Option<String>,
    reading: Option<String>,
}

impl Notation<'_> {
    fn labels(&self, members: &[usize]) -> Vec<String> {
        members.iter().map(|&member| self.label(member)).collect()
    }

    pub fn mistake(&self, mistake: &Mistake) -> MistakeView {
        let mut view = MistakeView { kind: mistake.name(), ..MistakeView::default() };
        match mistake {
            Mistake::OtherRule(rule) => view.names.push(escape(self.words.rule(rule.name()))),
            Mistake::OtherMetric(metric) => view.names.push(metric.name().to_owned()),
            Mistake::OnePair(pair) | Mistake::PairLeftOut(pair) => view.names = self.labels(pair),
            Mistake::GroupLeftOut(first) => view.names.push(self.label(*first)),
            Mistake::Stale(pair) => {
                view.names.extend(pair.iter().map(|it| self.set(&it.members())))
            }
            Mistake::RunnerUp(step) | Mistake::OtherStep(step) => view.counts.push(step + 1),
            Mistake::GroupCount(count) => view.counts.push(*count),
            _ => {}
        }
        view
    }

    fn misreading(&self, misreading: &Misreading, given: Option<&Given>) -> MisreadingView {
        let mut view = MisreadingView { kind: misreading.name(), ..MisreadingView::default() };
        match misreading {
            Misreading::Swapped(pair) | Misreading::Read(Figure::Entry(pair), _) => {
                view.names = self.labels(pair);
            }
            Misreading::Read(Figure::Point([row, column]), _) => {
                (view.names, view.column) = (self.labels(&[*row]), Some(column + 1));
            }
            Misreading::Read(Figure::Centroid(column), _) => view.column = Some(column + 1),
            Misreading::Read(Figure::Distance(_), _) => {}
        }
        if let Misreading::Read(figure, reading) = misreading {
            view.figure = figure.value(&self.data, given).as_ref().map(typed_cell);
            view.reading = Some(typed_cell(reading));
        }
        view
    }

    fn printed_gap(&self, a: &Number, b: &Number) -> Rational {
        let [a, b] = [a, b].map(|height| height.round(self.formatter.decimals).value());
        (a - b).abs()
    }

    /// What tells another rule's tree from that of `run`: a cluster that it lacks, or else the
    /// height that differs most.
    fn contrast(&self, run: &Run, rule: Rule, has_labels: bool, view: &mut MistakeView) {
        let other = Run::new(&run.linkage.under(rule), Coverage::Nothing);
        let counterpart = |at: usize, step: &Step| match has_labels {
            true => run.steps.iter().find(|own| own.merged.members() == step.merged.members()),
            false => run.steps.get(at),
        };
        let steps = other.steps.iter().enumerate().rev();
        let pairs = steps.map(|(at, step)| (at, step, counterpart(at, step)));
        let starkest = pairs.max_by_key(|(_, step, own)| {
            (own.is_none(), own.map(|own| self.printed_gap(&own.height, &step.height)))
        });
        let Some((at, step, own)) = starkest else { return };
        match has_labels {
            true => view.cluster = Some(self.braced(&step.merged.members())),
            false => view.counts.push(at + 1),
        }
        view.heights
            .extend(own.into_iter().flat_map(|own| self.said_apart(&step.height, &own.height)));
    }

    fn wrong_option(&self, item: &Item, answer: &Answer, offered: &Offered) -> Option<MistakeView> {
        let given = if let Ask::Given(given) = &item.ask { Some(given) } else { None };
        let mut view = MistakeView {
            kind: offered.cause()?,
            misreadings: offered.misread.iter().map(|each| self.misreading(each, given)).collect(),
            ..offered.mistake.as_ref().map(|mistake| self.mistake(mistake)).unwrap_or_default()
        };
        match (&offered.offer, answer.steps()) {
            (Offer::Outcome(Outcome::Merge(pair, _)), _) => {
                let merges =
                    |right: &Outcome| matches!(right, Outcome::Merge(own, _) if own == pair);
                view.other_pair = !answer.accepted().any(merges);
            }
            (Offer::Tree(tree), Some((run, _))) => {
                let right: Vec<Vec<usize>> = Tree::of(run).clusters().collect();
                let foreign = tree.clusters().find(|cluster| !right.contains(cluster));
                view.cluster = foreign.map(|members| self.braced(&members));
            }
            (Offer::Rule(rule), Some((run, _))) => {
                self.contrast(run, *rule, answer.choices.as_ref()?.drawing.has_labels(), &mut view);
            }
            _ => {}
        }
        Some(view)
    }
}

impl Narrator<'_> {
    pub fn verdict(
        &self,
        notation: &Notation<'_>,
        item: &Item,
        answer: &Answer,
    ) -> Option<VerdictView> {
        let choices = answer.choices.as_ref()?;
        let wrong = |(at, offered)| {
            let mistake = notation.wrong_option(item, answer, offered)?;
            Some(WrongView { letter: Choices::letter(at), mistake })
        };
        Some(VerdictView {
            right: self.option(notation, choices, choices.right),
            wrong: choices.options.iter().enumerate().filter_map(wrong).collect(),
        })
    }
}
