//! The answers to questions on linkage, and the mistakes that students make on them.
//!
//! Most questions are a *reading* of a run, such as its next merge or its groups after a cut. A
//! *branch* is the run that another way of breaking ties gives.

mod answer;
mod attempt;
mod cut;
mod elsewhere;
mod kind;
mod linkage;
mod marking;
mod mistake;
mod options;
mod practice;
mod rounding;
mod runs;
mod slips;
mod solved;
mod ties;
mod which_rule;
mod work;

pub use answer::Record;
pub use answer::{Answer, Answered, answers};
pub use cut::Cut;
pub use marking::Script;
pub use mistake::mistakes;
pub use options::offer_choices;
pub use runs::Records;
pub use solved::Solved;
pub use work::Work;
