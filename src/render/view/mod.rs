//! The view of each kind of page: what its template sees.

mod paper;
mod question;
mod tutorial;

pub use tutorial::Selection;
