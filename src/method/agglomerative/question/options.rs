//! Gives a question on linkage its options.

use super::answer::{Answer, Answered};
use super::elsewhere::Elsewhere;
use super::runs::Records;
use super::ties::every_branch;
use super::which_rule;
use crate::diagnostic::Diagnostic;
use crate::method::agglomerative::keys::Ask;
use crate::method::agglomerative::solver::Rule;
use crate::question::{
    Attempt, Choices, Drawing, Issued, Item, Judge, Levels, MOST_IN_OPTIONS, Offer, Stream,
    USUAL_CHOICES, options_stream, restore, wrong_options,
};

/// Gives options to those of a list's items that need them. `list` names the list and the form.
pub fn offer_choices(
    items: &[&Item],
    answered: &mut [Answered],
    list: [&str; 2],
    runs: &mut Records,
) -> Vec<Diagnostic> {
    let mut problems = Vec::new();
    for (position, item) in items.iter().enumerate() {
        let Answered { data, answers } = &answered[position];
        if answers.first().is_some_and(|answer| answer.record.asked.has_options()) {
            let elsewhere = Elsewhere::of(answered, position);
            let mut stream = options_stream(data, list, position);
            let offered = offer(item, &mut answered[position], &elsewhere, &mut stream, runs);
            problems.extend(offered.err());
        }
    }
    problems
}

fn offer(
    item: &Item,
    answered: &mut Answered,
    elsewhere: &Elsewhere,
    stream: &mut Stream,
    runs: &mut Records,
) -> Result<(), Diagnostic> {
    let asked = std::sync::Arc::clone(&answered.answers[0].record.asked);
    if answered.data.size() > MOST_IN_OPTIONS && asked.uses_data() {
        let message = format!("multiple choice takes at most {MOST_IN_OPTIONS} observations");
        return Err(item.place.error(message).hint("give this item smaller data of its own"));
    }
    let answers = &mut answered.answers;
    let stored = if let Issued::Stored(stored) = &item.issued { &stored[..] } else { &[] };
    let stored_for = |answer: &Answer| stored.iter().find(|set| set.method == answer.method);
    if matches!(asked.ask, Ask::WhichRule) {
        if !answers.iter().any(|answer| stored_for(answer).is_some()) {
            return which_rule::offer(item, &asked.setup.rules, answers, elsewhere, stream, runs);
        }
        answers.retain(|answer| stored_for(answer).is_some());
    }
    for answer in answers {
        answer.choices = Some(match stored_for(answer) {
            Some(stored) => {
                let suits = |rule: &Rule| rule.suits(answer.data.is_euclidean());
                let methods = Vec::from_iter(Rule::ALL.into_iter().filter(suits).map(Rule::method));
                let offered = if matches!(asked.ask, Ask::WhichRule) { &methods[..] } else { &[] };
                restore(stored, answer.attempt().as_ref(), offered, item.settings.decimals)?
            }
            None => drawn(item, answer, elsewhere, stream)?,
        });
    }
    Ok(())
}

fn drawn(
    item: &Item,
    answer: &Answer,
    elsewhere: &Elsewhere,
    stream: &mut Stream,
) -> Result<Choices, Diagnostic> {
    let truth = answer.attempt().filter(|_| answer.searched);
    let (right, truth) =
        truth.and_then(|it| Some((it.offer()?, it))).ok_or_else(|| too_tied(item, answer))?;
    let mut judge = Judge::new(answer, item.settings.decimals, &elsewhere.answers);
    let wanted = item.choices.unwrap_or(USUAL_CHOICES) - 1;
    if let (Offer::Tree(_), Some((run, _))) = (&right, answer.steps()) {
        let branches = every_branch(run).ok_or_else(|| too_tied(item, answer))?;
        judge.accepted = branches.iter().map(|branch| Offer::Tree(branch.tree())).collect();
        // Its heights would answer a question on them, or on which rule drew another tree.
        if !elsewhere.heights.contains(&run.linkage.rule) && !elsewhere.asks_which_rule {
            judge.levels = Some(Levels::new(&run.heights()));
        }
    }
    let mut wrong = wrong_options(&truth, &judge, wanted, stream);
    if wrong.len() < wanted && judge.levels.take().is_some() {
        wrong = wrong_options(&truth, &judge, wanted, stream);
    }
    let (found, needed) = (wrong.len() + 1, item.choices.unwrap_or(2));
    if found < needed {
        let message = format!(
            "under {} these data give only {found} of the {needed} options needed, once those that are right or look alike are left out",
            answer.method
        );
        let hint = "lower `choices`, raise `decimals`, or use more observations with fewer ties";
        return Err(item.place.error(message).hint(hint));
    }
    let is_by_steps = matches!(right, Offer::Tree(_)) && judge.levels.is_none();
    let drawing = if is_by_steps { Drawing::Steps } else { Drawing::Axis };
    Ok(Choices::mixed(right, wrong, drawing, item.settings.decimals, stream))
}

fn too_tied(item: &Item, answer: &Answer) -> Diagnostic {
    let message = format!(
        "{} has too many ties here to be sure that only one option is right",
        answer.method
    );
    item.place.error(message).hint("change some values so that fewer pairs tie")
}
