//! From an exercise and a class to the files of an exam. Nothing here touches a disk.
//!
//! Each student gets a *variant*: the exercise with data of their own. It has *own* files, which
//! are its paper, its key and its saved exercise. Variants that are made together are a *batch*,
//! which also has *shared* files: a *print file* of all its papers, one of all its keys, a *mark
//! sheet* of only their answers, and a *package* for each online system. Each file goes to a *store*
//! as soon as it is whole. The store here is memory, and the command line's is a folder.

mod batch;
pub mod layout;
mod memory;
mod variant;

#[cfg(feature = "cli")]
pub use batch::{Batch, Store, check_class};
pub use layout::ExamFormat;
pub use variant::Exam;
