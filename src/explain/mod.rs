//! What the pages of all methods share: notation, the data, their distances, and answers in words.
//!
//! A *view* is what a template sees. A string in one is ready to print: users' text is escaped, and a
//! line of working is TeX. The *narrator* builds the views of one page, and keeps its exhibits.

mod answer_box;
pub mod bulk;
mod data;
mod distances;
mod figures;
mod groups;
mod memory;
mod mistake;
mod narrator;
mod notation;
mod options;
mod outcome;

pub use answer_box::{SlipView, own_box};
pub use data::{DataView, typed_cell};
pub use distances::DistancesView;
pub use groups::GroupsView;
pub use memory::{Cause, Memory, Output};
pub use mistake::MistakeView;
pub use narrator::{Narrator, RuleView};
pub use notation::{LONGEST_SYMBOL, Notation, with_minus};
pub use options::{OptionView, ResultView};
pub use outcome::OutcomeView;
