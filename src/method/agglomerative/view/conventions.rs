//! The view of the conventions that a paper's questions need. They show no answer.

use serde::Serialize;

use crate::method::agglomerative::keys::CutAt;
use crate::method::agglomerative::question::Answer;
use crate::method::agglomerative::solver::Rule;
use crate::page::{Words, escape};
use crate::question::Outcome;
use crate::question::{Item, SPARE_PLACES};

#[derive(Default, Serialize)]
pub struct ConventionsView {
    decimals: usize,
    /// The places to keep in the working.
    working_places: usize,
    /// The ids of the rules that the questions name.
    rules: Vec<&'static str>,
    /// What is meant by those whose names are ambiguous.
    meanings: Vec<String>,
    /// Whether any question runs a rule, and whether any cuts at a height.
    merges: bool,
    height_cut: bool,
    /// Whether any answer is written in numbers to `decimals` places, and whether any meets a tie.
    rounding: bool,
    ties: bool,
}

pub fn conventions<'a>(
    words: &Words,
    (decimals, is_online): (usize, bool),
    asked: impl Iterator<Item = (&'a Item, &'a [Answer])>,
) -> ConventionsView {
    let mut view = ConventionsView {
        decimals,
        working_places: decimals + SPARE_PLACES,
        ..ConventionsView::default()
    };
    for (item, answer) in
        asked.flat_map(|(item, answers)| answers.iter().map(move |answer| (item, answer)))
    {
        let rules = answer.rules_named();
        view.rules.extend(rules.iter().map(|rule| rule.name()));
        view.merges |= answer.steps().is_some_and(|(_, merges)| {
            merges > 0 || !matches!(answer.outcome, Outcome::Matrix(..))
        }) || rules.iter().any(|rule| rule.depends_on_history());
        view.height_cut |=
            answer.record.asked.cut().is_some_and(|cut| matches!(cut.at, CutAt::Height(_)));
        view.ties |= answer.tied;
        // Online, a tree is entered as its heights.
        let is_typed = is_online && !answer.printed_tolerances().is_empty();
        if item.settings.decimals == decimals && (is_typed || answer.is_written_in_numbers()) {
            view.rounding = true;
            view.working_places = view.working_places.max(answer.tolerances.working_places);
        }
    }
    let named = Rule::ALL.into_iter().filter(|rule| view.rules.contains(&rule.name()));
    view.meanings = named.filter_map(|rule| words.meaning(rule.name())).map(escape).collect();
    view
}
