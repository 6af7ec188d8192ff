//! The options of a saved variant, so that its key is always that of the printed paper.
//!
//! Each option is stored as what it shows and the mistakes that give it. Opening the variant works
//! those mistakes again, and refuses the file if they no longer give what was printed.

use super::{Choices, Offered};
use crate::cluster::Rule;
use crate::diagnostic::Diagnostic;
use crate::question::{Answer, Misreading, Mistake, Offer};
use crate::spec::{Ask, Item, Place, StoredChoices, StoredOption};

impl Answer {
    pub fn stored_choices(&self, places: usize) -> Option<StoredChoices> {
        let choices = self.choices.as_ref()?;
        let option = |offered: &Offered| StoredOption {
            shows: offered.offer.stored(places),
            mistake: offered.mistake.as_ref().map(Mistake::stored),
            misread: offered.misread.iter().map(Misreading::stored).collect(),
        };
        Some(StoredChoices {
            rule: self.linkage.rule,
            drawing: choices.drawing,
            options: choices.options.iter().map(option).collect(),
            place: Place::default(),
        })
    }
}

pub fn restore(
    item: &Item,
    answer: &Answer,
    stored: &StoredChoices,
) -> Result<Choices, Diagnostic> {
    let places = item.settings.decimals;
    let remade = |option: &StoredOption| {
        if matches!(item.ask, Ask::WhichRule) {
            let rule = Rule::ALL.into_iter().find(|rule| rule.name() == option.shows)?;
            let suits = rule.suits(answer.linkage.data.is_euclidean());
            return suits.then(|| Offered::rule(rule, stored.rule));
        }
        let misread = option.misread.iter().map(|text| Misreading::from_stored(text));
        let misread = misread.collect::<Option<_>>()?;
        Offered::remade(&answer.attempt(item)?, misread, option.mistake.as_deref())
            .filter(|offered| Offer::stored(&offered.offer, places) == option.shows)
    };
    let options: Vec<Offered> = stored.options.iter().map_while(remade).collect();
    let right = Vec::from_iter((0..options.len()).filter(|&at| options[at].is_right()));
    if let ([right], true) = (&right[..], options.len() == stored.options.len()) {
        return Ok(Choices { options, right: *right, drawing: stored.drawing, exposes: false });
    }
    let message = "these options were printed for other data or settings than this file now has";
    let hint = "undo the change, or remove `offered` to draw new options for a new paper";
    Err(stored.place.error(message).hint(hint))
}
