//! Agglomerative clustering: the two nearest clusters merge, until one is left.
//!
//! A *rule* says how near two clusters are, and a *linkage* is a rule on some data. A *run* is the
//! record of its *steps*, each a merge at a *height*.

pub mod demands;
pub mod estimate;
pub mod keys;
mod newick;
pub mod question;
pub mod solver;
pub mod trace;
pub mod view;
