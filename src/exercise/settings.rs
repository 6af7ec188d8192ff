//! The settings that every method shares, as a file states them.

use super::keys::{DETAILS, TIES};
use crate::question::{Detail, Settings};
use crate::read::limits::{MAX_DECIMALS, MAX_FULL_DETAIL, MAX_LINES, USUAL_FULL_DETAIL};
use crate::read::place::Place;
use crate::read::reader::Reader;
use crate::read::yaml::Fields;

const USUAL_DECIMALS: usize = 4;

/// An item inherits them.
#[derive(Clone, Default)]
pub struct Stated {
    decimals: Option<usize>,
    pub detail: Option<(Detail, Place)>,
    refuse_ties: Option<Place>,
    lines: Option<usize>,
}

impl Stated {
    /// These settings, with those of `fields` in their place.
    pub fn with(&self, fields: &Fields<'_>) -> Self {
        let place = |key| fields.reader.place(fields.key_at(key));
        let mut stated = self.clone();
        let causes =
            ["it counts the places after the point", &format!("the limit is {MAX_DECIMALS}")];
        let decimals = fields.count_because("decimals", 0..=MAX_DECIMALS, causes);
        stated.decimals = decimals.or(self.decimals);
        if let Some(detail) = fields.choice("detail", &DETAILS) {
            stated.detail = Some((detail, place("detail")));
        }
        if let Some(refuse) = fields.choice("ties", &TIES) {
            stated.refuse_ties = refuse.then(|| place("ties"));
        }
        stated.lines = fields.count("lines", 0..=MAX_LINES).or(self.lines);
        stated
    }

    /// The settings for so many observations.
    pub fn settle(&self, size: usize, reader: Reader<'_>) -> Settings {
        let usual = if size <= USUAL_FULL_DETAIL { Detail::Full } else { Detail::Brief };
        if let Some((Detail::Full, place)) = &self.detail
            && size > MAX_FULL_DETAIL
        {
            let message = format!(
                "`detail: full` has a limit of {MAX_FULL_DETAIL} observations, and here are {size}"
            );
            let hint = "use `detail: brief`; the JSON format still lists every merge";
            reader.findings.add(place.error(message).hint(hint));
        }
        Settings {
            decimals: self.decimals.unwrap_or(USUAL_DECIMALS),
            detail: self.detail.as_ref().map_or(usual, |&(detail, _)| detail),
            refuse_ties: self.refuse_ties.clone(),
            lines: self.lines,
        }
    }
}
