//! The bound on a file's total work. Each size has its own limit, but they multiply: observations
//! by rules by examples by the length of labels. So the memory that a page will take is estimated
//! from the exercise alone, before anything is solved, and a page that needs too much is refused.

mod bulk;
mod estimate;
mod tally;

pub use tally::{Output, Work};
