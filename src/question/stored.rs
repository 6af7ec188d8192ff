//! The options of a saved variant, so that its key is always that of the printed paper.
//!
//! Each option is stored as what it shows and the mistakes that give it. Opening the variant works
//! those mistakes again, and refuses the file if they no longer give what was printed.

use super::answer::RightAnswer;
use super::attempt::Attempt;
use super::choices::{Choices, Offered};
use super::issued::{StoredChoices, StoredOption};
use super::method::Method;
use super::misread::Misreading;
use super::mistake::Mistake;
use super::outcome::Offer;
use crate::diagnostic::Diagnostic;
use crate::read::place::Place;

impl<R> RightAnswer<R> {
    pub fn stored_choices(&self, places: usize) -> Option<StoredChoices> {
        let choices = self.choices.as_ref()?;
        let option = |offered: &Offered| StoredOption {
            shows: offered.offer.stored(places),
            mistake: offered.mistake.as_ref().map(Mistake::stored),
            misread: offered.misread.iter().map(Misreading::stored).collect(),
        };
        Some(StoredChoices {
            method: self.method,
            drawing: choices.drawing,
            options: choices.options.iter().map(option).collect(),
            place: Place::default(),
        })
    }
}

/// `methods` are those that may be options, if the question asks which method it is.
pub fn restore(
    stored: &StoredChoices,
    truth: Option<&impl Attempt>,
    methods: &[Method],
    places: usize,
) -> Result<Choices, Diagnostic> {
    let remade = |option: &StoredOption| {
        if !methods.is_empty() {
            let method = methods.iter().find(|method| method.id == option.shows)?;
            return Some(Offered::method(*method, stored.method));
        }
        let misread = option.misread.iter().map(|text| Misreading::from_stored(text));
        let misread = misread.collect::<Option<_>>()?;
        Offered::remade(truth?, misread, option.mistake.as_deref())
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
