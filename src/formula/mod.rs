//! Lines of working, typed until they are written.
//!
//! A *quantity* is anything that a line can name, such as one distance or one coordinate of a
//! centroid. Its *formula* is an expression in other quantities. The same formula is written as
//! TeX for a page, worked exactly for a named mistake, and worked on ranges for a tolerance.

mod expr;
mod line;
mod numeral;
mod pencil;
mod piece;
pub mod tex;

pub use expr::{Expr, Formulas};
pub use line::Formatter;
pub use numeral::{exact_tex, typed_decimal, typed_tex};
pub use pencil::{Pencil, Range};
