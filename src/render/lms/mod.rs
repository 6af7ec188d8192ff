//! Packages for the learning management systems Moodle and Canvas.
//!
//! Each question under each rule is a *pool*, with one *entry* from each variant. A quiz draws from
//! every pool separately, so an entry stands alone with its data. A template makes the *pieces* of
//! a question in HTML, a *response* says what counts as right, and a *shell* puts them into XML.

mod canvas;
mod moodle;
mod package;
mod pieces;
mod pools;
mod question;
mod response;
mod shell;

pub use package::Package;
pub use pools::{Entry, LARGEST_VARIANT};
pub use question::Lms;
