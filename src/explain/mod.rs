//! From the trace to formulas, exhibits and the view that templates see.
//!
//! A string in a view is ready to print: users' text is escaped, and a line of working is TeX.

mod answer;
mod check;
mod code;
mod compare;
mod conventions;
mod cut;
mod data;
mod distances;
mod figures;
mod item;
mod lines;
mod narrator;
mod notation;
mod options;
mod paper;
mod run;
mod step;
mod ties;
mod traps;
mod tutorial;
mod verdict;

pub use narrator::Narrator;
pub use tutorial::Selection;
