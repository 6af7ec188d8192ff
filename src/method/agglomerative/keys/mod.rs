//! What a file says about agglomerative clustering: its rules, its cuts and its kinds of question.

mod ask;
mod cuts;
mod given;
mod parameter;
mod setup;
mod tables;
mod task;

pub use ask::{Ask, KINDS, Kind};
pub use cuts::{CutAt, CutRequest};
pub use parameter::Parameter;
pub use setup::{Setup, StatedPlan, find_rule, read_new};
pub use tables::{CUT, ITEM_KEYS, PAGE_KEYS, SETTING_KEYS};
pub use task::{Asked, Plan};
