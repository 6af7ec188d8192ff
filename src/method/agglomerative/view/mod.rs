//! From the record of a run to the view that templates see.

mod answer;
mod check;
mod code;
mod compare;
mod conventions;
mod cut;
mod lesson;
mod lines;
mod matrix;
mod names;
mod options;
mod provided;
mod run;
mod step;
mod stepper;
mod task;
mod ties;
mod traps;
mod verdict;

pub use answer::SolutionView;
pub use conventions::{ConventionsView, conventions};
pub use lesson::{LessonView, OPTIONAL_SECTIONS, PIECES, SECTIONS};
pub use task::TaskView;
