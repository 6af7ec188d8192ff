//! YAML and tables to a validated exercise.

mod ask;
#[cfg(feature = "cli")]
mod config;
mod data;
mod exercise;
mod expect;
mod given;
mod issued;
mod item;
mod keys;
pub mod limits;
mod names;
mod notation;
mod parameter;
mod place;
mod prose;
mod read_exercise;
mod read_item;
mod reader;
mod recipe;
mod schema;
mod settings;
mod table;
#[cfg(test)]
mod tests;
mod work;
mod write;
mod yaml;

pub use ask::Ask;
#[cfg(feature = "cli")]
pub use config::read_config;
pub use exercise::*;
pub use issued::{Drawing, Issued, StoredChoices, StoredOption};
pub use item::*;
pub use parameter::Parameter;
pub use place::Place;
pub use schema::schema;
pub use settings::find_rule;
#[cfg(feature = "cli")]
pub use table::is_yaml;
pub use table::{Roster, RosterOptions, Student, TableOptions, read_roster};
pub use work::{Output, Work};
pub use write::typed_real;

use std::sync::Arc;

use crate::diagnostic::Diagnostics;
use reader::{Findings, Reader};

/// Reads the file that an exercise's `data` key names. An error is the cause, in the user's terms.
pub type ReadData<'a> = &'a dyn Fn(&str) -> Result<DataFile, String>;

/// A table that an exercise refers to.
pub struct DataFile {
    /// Its name in diagnostics.
    pub name: String,
    /// Its contents.
    pub bytes: Vec<u8>,
}

/// An exercise as it was saved.
pub struct Input<'a> {
    /// The file's name in diagnostics. Its stem is the default title, and an ending such as
    /// `.csv` or `.xlsx` makes it a table.
    pub name: &'a str,
    /// The file's contents.
    pub bytes: &'a [u8],
    /// Rules, by any of their names, that replace those in the file.
    pub rules: &'a [String],
    /// A level of detail that replaces the one in the file.
    pub detail: Option<Detail>,
    /// Where `data` files come from.
    pub read_data: ReadData<'a>,
}

impl<'a> Input<'a> {
    /// An exercise to be read as it stands, with no `data` files to hand.
    pub fn new(name: &'a str, bytes: &'a [u8]) -> Self {
        let read_data = &|name: &str| Err(format!("there is no {name}"));
        Self { name, bytes, rules: &[], detail: None, read_data }
    }
}

/// Reads and validates an exercise, or a table that stands for one.
pub fn load(input: &Input<'_>) -> Result<Exercise, Diagnostics> {
    if table::is_table(input.name, input.bytes) {
        return load_table(input, &TableOptions::default());
    }
    let file = yaml::decode(input.name, input.bytes)?;
    let findings = Findings::default();
    let reader = Reader::new(&file, &findings);
    let exercise = yaml::parse(reader).and_then(|root| read_exercise::read(reader, &root, input));
    within_limit(findings.finish(exercise)?, input)
}

/// Reads a table, whatever its name, as an exercise with the usual settings.
pub fn load_table(input: &Input<'_>, options: &TableOptions) -> Result<Exercise, Diagnostics> {
    let options = table::Options::of_flags(options);
    let saved = table::Saved::open(input.name, input.bytes, &options)?;
    let findings = Findings::default();
    let no_keys = yaml::Fields::none(Reader::new(&saved.file, &findings), 0);
    let data = table::read(&saved, &options, &no_keys);
    let observations = data.map(Arc::new).map(Observations::Fixed);
    let exercise = read_exercise::around(&no_keys, observations, input);
    within_limit(findings.finish(exercise)?, input)
}

fn within_limit(exercise: Exercise, input: &Input<'_>) -> Result<Exercise, Diagnostics> {
    Work::of(&exercise).check(Output::Tutorial, input.name)?;
    Ok(exercise)
}
