//! An exercise: read from a file, validated, and written back as a saved variant.
//!
//! Reading goes on past a problem, so that one run reports them all.

mod columns;
mod expect;
mod issued;
mod keys;
mod load;
mod memory;
mod model;
mod read_exercise;
mod read_item;
mod recipe;
mod settings;
#[cfg(test)]
mod tests;
mod write;

pub use load::{load, load_table, schema};
#[cfg(feature = "cli")]
pub use model::FrontMatter;
pub use model::{
    Column, Document, Exercise, Input, Observations, Omitted, Paper, Question, Recipe, Shape,
};
