//! Multiple choice: one right option among wrong ones that named mistakes give.
//!
//! Options are drawn by the data, the form ID and the item's position, never by the seed.

mod confusion;
mod judge;
mod pick;
mod stored;
mod which_rule;

use std::sync::Arc;

use super::attempt::Attempt;
use super::kind::Secret;
use super::tree::{Levels, every_branch};
use super::{Answer, Answered, Misreading, Mistake, Offer, Outcome, Runs, Stream, Tree};
use crate::cluster::{Rule, pairs};
use crate::diagnostic::Diagnostic;
use crate::exact::Number;
use crate::spec::{Ask, Drawing, Issued, Item};
use judge::Judge;

/// Options list or draw every observation, and a figure labels no more than this.
pub(super) const MOST_IN_OPTIONS: usize = 40;
/// The number of options where `choices` does not say, if the data can give as many.
const USUAL_CHOICES: usize = 4;

#[derive(Clone, Debug)]
pub struct Choices {
    pub options: Vec<Offered>,
    pub right: usize,
    /// How the question's trees are drawn, if it has any.
    pub drawing: Drawing,
    /// Whether its figure shows the answer to another question.
    pub exposes: bool,
}

/// An option. The right one has no mistake and misreads nothing.
#[derive(Clone, Debug)]
pub struct Offered {
    pub offer: Offer,
    pub mistake: Option<Mistake>,
    pub misread: Vec<Misreading>,
}

impl Offered {
    fn slip(attempt: &Attempt<'_>, (mistake, offer): (Mistake, Offer)) -> Self {
        Self { offer, mistake: Some(mistake), misread: attempt.misread.clone() }
    }

    /// A rule that may have drawn the tree of `maker`.
    fn rule(rule: Rule, maker: Rule) -> Self {
        let mistake = (rule != maker).then_some(Mistake::OtherRule(rule));
        Self { offer: Offer::Rule(rule), mistake, misread: Vec::new() }
    }

    /// The option that some misreadings give, together with a mistake in its stored form.
    fn remade(
        truth: &Attempt<'_>,
        misread: Vec<Misreading>,
        mistake: Option<&str>,
    ) -> Option<Self> {
        let attempt = truth.misreading(misread)?;
        let Some(mistake) = mistake else {
            return Some(Self { offer: attempt.offer()?, mistake: None, misread: attempt.misread });
        };
        let slip = attempt.slips().all().into_iter().find(|(each, _)| each.stored() == mistake)?;
        Some(Self::slip(&attempt, slip))
    }

    /// The name of its conceptual mistake, or else of its first misreading.
    pub fn cause(&self) -> Option<&'static str> {
        self.mistake.as_ref().map(Mistake::name).or(self.misread.first().map(Misreading::name))
    }

    fn is_right(&self) -> bool {
        self.cause().is_none()
    }
}

/// What the other questions on the same data ask.
#[derive(Default)]
struct Elsewhere {
    /// The rules whose heights they ask for, and those of them that are picked from options.
    heights: Vec<Rule>,
    picked_heights: Vec<Rule>,
    /// Whether any of them depends on merges, and the trees that would answer one outright.
    needs_merges: bool,
    trees: Vec<Vec<[usize; 3]>>,
    asks_which_rule: bool,
    /// Their right answers, each with its rule.
    answers: Vec<(Rule, Outcome)>,
}

impl Choices {
    /// Sets the right option among the wrong ones, each position as likely as any other.
    fn mixed(
        right: Offer,
        mut options: Vec<Offered>,
        drawing: Drawing,
        stream: &mut Stream,
    ) -> Self {
        stream.shuffle(&mut options);
        let at = stream.below(options.len() + 1);
        options.insert(at, Offered { offer: right, mistake: None, misread: Vec::new() });
        Self { options, right: at, drawing, exposes: false }
    }

    pub fn letter(option: usize) -> char {
        ('a'..='z').nth(option).unwrap_or('?')
    }
}

/// The usual mistakes on a question whose answer is one number to write down, each with a value of
/// its own that is outside the tolerance.
pub fn usual_mistakes(item: &Item, answer: &Answer) -> Vec<(Mistake, Number)> {
    let is_one_number = matches!(answer.outcome, Outcome::Value(_) | Outcome::Merge(..));
    let truth = answer.attempt(item).filter(|truth| truth.observations() <= MOST_IN_OPTIONS);
    let Some(truth) = truth.filter(|_| is_one_number && answer.choices.is_none()) else {
        return Vec::new();
    };
    let judge = Judge::new(answer, item.settings.decimals, &[]);
    let value = |number: &Number| Offer::Outcome(Outcome::Value(number.clone()));
    let mut seen = Vec::from_iter(answer.accepted().flat_map(Outcome::numbers).map(value));
    let mut usual = Vec::new();
    for (mistake, offer) in truth.slips().usual {
        let [number] = offer.numbers() else { continue };
        if seen.iter().all(|other| judge.are_apart(other, &value(number))) {
            seen.push(value(number));
            usual.push((mistake, number.clone()));
        }
    }
    usual
}

/// Gives options to those of a list's items that need them. `list` names the list and the form.
pub fn offer_choices(
    items: &[Item],
    answered: &mut [Answered],
    list: [&str; 2],
    runs: &mut Runs,
) -> Vec<Diagnostic> {
    let mut problems = Vec::new();
    for (position, item) in items.iter().enumerate() {
        if item.has_options() {
            let elsewhere = elsewhere(items, answered, position);
            let mut stream = stream(&answered[position], list, position);
            let offered = offer(item, &mut answered[position], &elsewhere, &mut stream, runs);
            problems.extend(offered.err());
        }
    }
    problems
}

fn elsewhere(items: &[Item], answered: &[Answered], position: usize) -> Elsewhere {
    let mut found = Elsewhere::default();
    for (at, (item, other)) in items.iter().zip(answered).enumerate() {
        if at == position || !Arc::ptr_eq(&other.data, &answered[position].data) {
            continue;
        }
        for answer in &other.answers {
            // A list of heights that is only picked out is on the paper already.
            let asked = answer.accepted().filter(|right| !matches!(right, Outcome::Heights(_)));
            found.answers.extend(asked.map(|right| (answer.linkage.rule, right.clone())));
        }
        found.asks_which_rule |= matches!(item.ask, Ask::WhichRule);
        found.needs_merges |= item.secret() != Secret::Nothing;
        match item.secret() {
            Secret::Nothing => {}
            Secret::Merges => {
                let runs = other.answers.iter().filter_map(Answer::steps);
                found.trees.extend(runs.map(|(run, _)| run.shape()));
            }
            Secret::MergesAndHeights => {
                found.heights.extend(&item.settings.rules);
                found
                    .picked_heights
                    .extend(item.settings.rules.iter().filter(|_| item.has_options()));
            }
        }
    }
    found
}

fn stream(Answered { data, .. }: &Answered, list: [&str; 2], position: usize) -> Stream {
    let values = pairs(data.size().min(6)).map(|(a, b)| data.between(a, b).round(4).to_string());
    Stream::new(list.map(String::from).into_iter().chain([position.to_string()]).chain(values))
}

fn offer(
    item: &Item,
    answered: &mut Answered,
    elsewhere: &Elsewhere,
    stream: &mut Stream,
    runs: &mut Runs,
) -> Result<(), Diagnostic> {
    if answered.data.size() > MOST_IN_OPTIONS && item.uses_data() {
        let message = format!("multiple choice takes at most {MOST_IN_OPTIONS} observations");
        return Err(item.place.error(message).hint("give this item smaller data of its own"));
    }
    let answers = &mut answered.answers;
    let stored = if let Issued::Stored(stored) = &item.issued { &stored[..] } else { &[] };
    let stored_for = |answer: &Answer| stored.iter().find(|set| set.rule == answer.linkage.rule);
    if matches!(item.ask, Ask::WhichRule) {
        if !answers.iter().any(|answer| stored_for(answer).is_some()) {
            return which_rule::offer(item, answers, elsewhere, stream, runs);
        }
        answers.retain(|answer| stored_for(answer).is_some());
    }
    for answer in answers {
        answer.choices = Some(match stored_for(answer) {
            Some(stored) => stored::restore(item, answer, stored)?,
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
    let truth = answer.attempt(item).filter(|_| answer.searched);
    let (right, truth) =
        truth.and_then(|it| Some((it.offer()?, it))).ok_or_else(|| too_tied(item, answer))?;
    let mut judge = Judge::new(answer, item.settings.decimals, &elsewhere.answers);
    let wanted = item.choices.unwrap_or(USUAL_CHOICES) - 1;
    if let (Offer::Tree(_), Some((run, _))) = (&right, answer.steps()) {
        let branches = every_branch(run).ok_or_else(|| too_tied(item, answer))?;
        judge.accepted = branches.iter().map(|branch| Offer::Tree(Tree::of(branch))).collect();
        // Its heights would answer a question on them, or on which rule drew another tree.
        if !elsewhere.heights.contains(&run.linkage.rule) && !elsewhere.asks_which_rule {
            judge.levels = Some(Levels::of(run));
        }
    }
    let mut wrong = pick::wrong_options(&truth, &judge, wanted, stream);
    if wrong.len() < wanted && judge.levels.take().is_some() {
        wrong = pick::wrong_options(&truth, &judge, wanted, stream);
    }
    let (found, needed) = (wrong.len() + 1, item.choices.unwrap_or(2));
    if found < needed {
        let message = format!(
            "under {} linkage these data give only {found} of the {needed} options needed, once those that are right or look alike are left out",
            answer.linkage.rule.name()
        );
        let hint = "lower `choices`, raise `decimals`, or use more observations with fewer ties";
        return Err(item.place.error(message).hint(hint));
    }
    let is_by_steps = matches!(right, Offer::Tree(_)) && judge.levels.is_none();
    let drawing = if is_by_steps { Drawing::Steps } else { Drawing::Axis };
    Ok(Choices::mixed(right, wrong, drawing, stream))
}

fn too_tied(item: &Item, answer: &Answer) -> Diagnostic {
    let message = format!(
        "{} linkage has too many ties here to be sure that only one option is right",
        answer.linkage.rule.name()
    );
    item.place.error(message).hint("change some values so that fewer pairs tie")
}
