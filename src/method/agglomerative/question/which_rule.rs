//! Picks the rule that draws a tree, and the rules that plainly could not have.
//!
//! The tree is on the paper for all to see, so it must answer no other question. Where another one
//! depends on merges, the tree has no labels, and only its heights tell the rule.

use dashu_base::Abs;

use super::answer::Answer;
use super::elsewhere::Elsewhere;
use super::mistake::other_rules;
use super::runs::Records;
use super::ties::every_branch;
use crate::data::Tree;
use crate::diagnostic::Diagnostic;
use crate::exact::ratio;
use crate::method::agglomerative::solver::{Coverage, Linkage, Rule, Run};
use crate::question::{Choices, Drawing, Item, Levels, Offer, Offered, Stream, USUAL_CHOICES};

/// Printed heights that differ by no more units of the last digit could differ by rounding.
const ROUNDING_UNITS: usize = 3;

/// A rule that may be offered, with its run under every way of breaking ties.
struct Candidate {
    rule: Rule,
    /// The tie rule's run is first.
    branches: Vec<(Run, Tree, Levels)>,
}

impl Candidate {
    /// Whether this rule's drawn tree rules the other out, however that breaks its ties.
    fn rules_out(&self, other: &Self, drawing: Drawing, places: usize) -> bool {
        let (run, tree, levels) = &self.branches[0];
        other.branches.iter().all(|(other_run, other_tree, other_levels)| match drawing {
            Drawing::Axis => levels.show(tree, (other_tree, other_levels)),
            Drawing::UnlabelledAxis => levels.differ_from(other_levels),
            Drawing::Steps => tree != other_tree,
            Drawing::Printed | Drawing::UnlabelledPrinted => {
                run.steps.iter().zip(&other_run.steps).any(|(own, other)| {
                    let [own, other] = [own, other].map(|step| step.height.round(places).value());
                    (own - other).abs() * ratio(10, 1).pow(places as isize)
                        > ratio(ROUNDING_UNITS, 1)
                })
            }
        })
    }

    /// Whether its tree, drawn so, would answer another question.
    fn exposes(&self, drawing: Drawing, elsewhere: &Elsewhere) -> bool {
        let run = &self.branches[0].0;
        let is_asked = elsewhere.heights.contains(&self.rule);
        // An axis gives round heights exactly, and others well enough to pick them from options.
        let is_readable = elsewhere.picked_heights.contains(&self.rule)
            || run.steps.iter().all(|step| step.height.round(1).is_exact());
        match drawing {
            Drawing::Axis | Drawing::Printed => elsewhere.needs_merges,
            Drawing::UnlabelledAxis => is_asked && is_readable,
            Drawing::UnlabelledPrinted => is_asked,
            Drawing::Steps => elsewhere.trees.contains(&run.tree()),
        }
    }
}

/// The item's rules, and as many others as it takes to make up the options.
fn candidates(item: &Item, own: &[Rule], first: &Linkage, runs: &mut Records) -> Vec<Candidate> {
    let mut rules = own.to_vec();
    if rules.len() < item.choices.unwrap_or(2) {
        let usual = other_rules(first).map(|(_, other)| other.rule);
        let rare = Rule::ALL
            .into_iter()
            .filter(|rule| !Rule::USUAL.contains(rule))
            .filter(|rule| item.choices.is_some() && rule.suits(first.data.is_euclidean()));
        rules.extend(usual.chain(rare).filter(|rule| !own.contains(rule)));
    }
    let candidate = |rule| {
        let branches = every_branch(&runs.get(&first.under(rule), Coverage::Nothing))?;
        let drawn = |run: Run| {
            let (tree, levels) = (run.tree(), Levels::new(&run.heights()));
            (run, tree, levels)
        };
        Some(Candidate { rule, branches: branches.into_iter().map(drawn).collect() })
    };
    rules.into_iter().filter_map(candidate).collect()
}

/// Keeps only the answer of the rule that draws the tree, and gives it the options.
pub fn offer(
    item: &Item,
    rules: &[Rule],
    answers: &mut Vec<Answer>,
    elsewhere: &Elsewhere,
    stream: &mut Stream,
    runs: &mut Records,
) -> Result<(), Diagnostic> {
    let Some(first) = answers.first() else { return Ok(()) };
    let mut all = candidates(item, rules, &first.record.linkage, runs);
    let own = all.iter().filter(|candidate| rules.contains(&candidate.rule)).count();
    stream.shuffle(&mut all[..own]);
    let by_heights = match elsewhere.needs_merges {
        true => [Drawing::UnlabelledAxis, Drawing::UnlabelledPrinted],
        false => [Drawing::Axis, Drawing::Printed],
    };
    let makers = || all[..own].iter();
    let mut ways = Vec::from_iter(makers().flat_map(|maker| by_heights.map(|it| (maker, it))));
    ways.extend(makers().map(|maker| (maker, Drawing::Steps)));
    let most = item.choices.unwrap_or(if rules.len() > 1 { rules.len() } else { USUAL_CHOICES });
    // A tutorial may show what an exam must refuse.
    for exposes in [false, true] {
        for count in (item.choices.unwrap_or(2)..=most).rev() {
            for &(maker, drawing) in &ways {
                let is_rival =
                    |other: &&Candidate| maker.rules_out(other, drawing, item.settings.decimals);
                let rivals = all.iter().filter(is_rival).take(count - 1);
                let wrong = Vec::from_iter(
                    rivals.map(|rival| Offered::method(rival.rule.method(), maker.rule.method())),
                );
                if wrong.len() + 1 == count && maker.exposes(drawing, elsewhere) == exposes {
                    let mixed = Choices::mixed(
                        Offer::Method(maker.rule.method()),
                        wrong,
                        drawing,
                        0,
                        stream,
                    );
                    answers.retain(|answer| answer.record.linkage.rule == maker.rule);
                    answers[0].choices = Some(Choices { exposes, ..mixed });
                    return Ok(());
                }
            }
        }
    }
    let message = format!(
        "too many rules draw the same tree from these data to give {} options of which one is right",
        item.choices.unwrap_or(2)
    );
    Err(item
        .place
        .error(message)
        .hint("lower `choices`, list other `rules`, or add `require: [rules_differ]` to a recipe"))
}
