//! The way in: a file's bytes to a validated exercise.

use std::sync::Arc;

use super::keys::EXERCISE;
use super::model::{Exercise, Input, Observations};
use super::read_exercise;
use crate::diagnostic::Diagnostics;
use crate::explain::Output;
use crate::read::reader::{Findings, Reader};
use crate::read::schema::schema_of;
use crate::read::table::{self, TableOptions};
use crate::read::yaml;

/// Reads and validates an exercise, or a table that stands for one.
pub fn load(input: &Input<'_>) -> Result<Exercise, Diagnostics> {
    if table::is_table(input.name, input.bytes, EXERCISE) {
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
    let findings = Findings::default();
    let read = table::read_bare(input.name, input.bytes, options, &findings);
    let exercise = read.and_then(|(data, file)| {
        let no_keys = yaml::Fields::none(Reader::new(&file, &findings), 0);
        read_exercise::around(&no_keys, Some(Observations::Fixed(Arc::new(data))), input)
    });
    within_limit(findings.finish(exercise)?, input)
}

fn within_limit(exercise: Exercise, input: &Input<'_>) -> Result<Exercise, Diagnostics> {
    exercise.memory().check(Output::Tutorial, input.name)?;
    Ok(exercise)
}

/// A JSON Schema with which editors complete and check exercise files.
pub fn schema() -> String {
    schema_of(EXERCISE)
}
