//! The answers to examples and questions, and the mistakes that students make on them.

mod answer;
mod attempt;
mod choice;
mod cut;
mod expect;
mod kind;
mod linkage;
mod misread;
mod mistake;
mod outcome;
mod rounding;
mod runs;
mod slips;
mod stream;
mod ties;
mod tolerance;
mod tree;

pub use answer::{Answer, Answered, Work, answer};
pub use choice::{Choices, Offered, offer_choices, usual_mistakes};
pub use cut::Cut;
pub use expect::unmet_heights;
pub use misread::{Figure, Misreading};
pub use mistake::{Mistake, mistakes};
pub use outcome::{Offer, Outcome, Sequence};
pub use runs::{Runs, coverage};
pub use stream::Stream;
pub use ties::refuse_ties;
pub use tolerance::SPARE_PLACES;
pub use tree::Tree;
