//! The methods, and the one door to them.
//!
//! A method's folder holds its keys, its solver and record, its kinds of question, its named
//! mistakes, its demands on drawn data, and its view. The rest of the crate knows only the names
//! below. Those that a second method must share become closed enums here, as `Task` is.

mod agglomerative;
mod own;
mod task;

pub use agglomerative::demands::{Demand, Demands, REQUIREMENTS, Requirement};
pub use agglomerative::estimate::Estimate;
pub use agglomerative::keys::{
    CUT, ITEM_KEYS, PAGE_KEYS, Plan, SETTING_KEYS, StatedPlan, read_new,
};
pub use agglomerative::question::{Answer, Answered, Records, Script, Solved, offer_choices};
pub use agglomerative::trace::JsonPlan;
pub use agglomerative::view::{
    ConventionsView, LessonView, OPTIONAL_SECTIONS, PIECES, SECTIONS, SolutionView, TaskView,
    conventions,
};
pub use task::{Kind, Task, find, ids, kinds};
