//! The view of why each wrong option is wrong.

use dashu_base::Abs;
use serde::Serialize;

use crate::exact::{Number, Rational};
use crate::explain::{MistakeView, Narrator, Notation, OptionView};
use crate::method::agglomerative::keys::Ask;
use crate::method::agglomerative::question::Answer;
use crate::method::agglomerative::solver::{Coverage, Rule, Run, Step};
use crate::question::{Choices, Offer, Offered, Outcome};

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

impl Notation<'_> {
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

    fn wrong_option(&self, answer: &Answer, offered: &Offered) -> Option<MistakeView> {
        let given =
            if let Ask::Given(given) = &answer.record.asked.ask { Some(given) } else { None };
        let mut view = self.cause(offered, given)?;
        match (&offered.offer, answer.steps()) {
            (Offer::Outcome(Outcome::Merge(pair, _)), _) => {
                let merges =
                    |right: &Outcome| matches!(right, Outcome::Merge(own, _) if own == pair);
                view.other_pair = !answer.accepted().any(merges);
            }
            (Offer::Tree(tree), Some((run, _))) => {
                let right: Vec<Vec<usize>> = run.tree().clusters();
                let foreign = tree.clusters().into_iter().find(|cluster| !right.contains(cluster));
                view.cluster = foreign.map(|members| self.braced(&members));
            }
            (Offer::Method(method), Some((run, _))) => {
                self.contrast(
                    run,
                    Rule::of(*method)?,
                    answer.choices.as_ref()?.drawing.has_labels(),
                    &mut view,
                );
            }
            _ => {}
        }
        Some(view)
    }
}

impl Narrator<'_> {
    pub fn verdict(&self, notation: &Notation<'_>, answer: &Answer) -> Option<VerdictView> {
        let choices = answer.choices.as_ref()?;
        let wrong = |(at, offered)| {
            let mistake = notation.wrong_option(answer, offered)?;
            Some(WrongView { letter: Choices::letter(at), mistake })
        };
        Some(VerdictView {
            right: self.option(notation, choices, choices.right),
            wrong: choices.options.iter().enumerate().filter_map(wrong).collect(),
        })
    }
}
