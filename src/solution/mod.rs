//! Everything that solving an exercise finds.

mod marked;
mod posed;
mod solve;

pub use marked::{Marked, marked};
pub use posed::Posed;
pub use solve::{Solution, solve};
