//! What the answers of all methods share.
//!
//! An *item* is an example or a question. Its *outcome* is what it comes to, each number of which has
//! a tolerance. An *offer* is what one option of a multiple choice shows.

mod answer;
mod attempt;
mod choices;
mod confusion;
mod effort;
mod expect;
mod issued;
mod item;
mod judge;
mod levels;
mod marks;
mod method;
mod misread;
mod mistake;
mod outcome;
mod own;
mod pick;
mod scheme;
mod stored;
mod stream;
mod tolerance;
mod trace;

pub use answer::RightAnswer;
pub use attempt::{Attempt, Misreadable, Slips, offers};
pub use choices::{Choices, MOST_IN_OPTIONS, Offered, USUAL_CHOICES, options_stream};
pub use effort::{Effort, Goal, Handed, MOST_BY_HAND};
pub use expect::{Expectation, Expected, Expects};
pub use issued::{Drawing, Issued, StoredChoices, StoredOption};
pub use item::check_provided;
pub use item::{Detail, Item, ItemNumber, Provided, Settings, Story};
pub use judge::Judge;
pub use levels::Levels;
pub use marks::{penalty, shares};
pub use method::Method;
pub use misread::{Figure, Misreading, misread_data, misread_figures};
pub use mistake::{About, Mistake, Slip, Wrong};
pub use outcome::triangle;
pub use outcome::{Offer, Outcome};
pub use own::Own;
pub use pick::wrong_options;
pub use scheme::{Scheme, schemes};
pub use stored::restore;
pub use stream::Stream;
pub use tolerance::{SPARE_PLACES, Tolerances, Worked};
pub use trace::{JsonNumber, Numbers};
