//! Everything that solving an exercise finds.

mod posed;
mod solve;

pub use posed::Posed;
pub use solve::{Solution, solve};
