//! Bytes to located values: YAML, tables, prose and data.
//!
//! A `Reader` knows where each value stands in its file, and gathers the problems that are found. A
//! function that gives `None` has reported why.

#[cfg(feature = "cli")]
pub mod config;
pub mod data;
pub mod file;
pub mod keys;
pub mod limits;
pub mod names;
pub mod notation;
pub mod place;
pub mod prose;
pub mod reader;
pub mod schema;
pub mod subject;
pub mod table;
pub mod write;
pub mod yaml;
