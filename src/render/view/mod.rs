//! The view of each kind of page: what its template sees.

mod online;
mod paper;
mod question;
mod row;
mod tutorial;

pub use paper::Version;
pub use tutorial::Selection;
