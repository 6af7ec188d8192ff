//! What the fuzz targets share.

use std::collections::HashSet;

use showwork::{DataFile, Diagnostic, Diagnostics, Exercise, Input, RosterOptions};

/// The name of every table and roster.
pub const TABLE: &str = "t.csv";

/// Loads the file `name`. Every `data` path in it leads to `table`.
pub fn load(name: &str, bytes: &[u8], table: &[u8]) -> Option<Exercise> {
    let read_data = &|_: &str| Ok(DataFile { name: TABLE.to_owned(), bytes: table.to_vec() });
    let input = Input { name, bytes, rules: &[], detail: None, read_data };
    showwork::load(&input).map_err(check_refusal).ok()
}

/// Reads a roster. One that is accepted must give each student an id of their own.
pub fn check_roster(bytes: &[u8], options: &RosterOptions) {
    let Ok(roster) = showwork::read_roster(TABLE, bytes, options).map_err(check_refusal) else {
        return;
    };
    let ids: HashSet<String> = roster.students.iter().map(|one| one.id.to_lowercase()).collect();
    assert!(!ids.is_empty() && ids.len() == roster.students.len());
    assert!(ids.iter().all(|id| !id.is_empty() && !id.contains(char::is_control)));
}

/// A refusal must say where the problem is, and it must print.
pub fn check_refusal(problems: Diagnostics) {
    let shown = problems.to_string();
    // A workbook that does not open has no lines, so its name is all there is to give.
    let is_placed =
        |problem: &Diagnostic| problem.location.is_some() || problem.message.contains(TABLE);
    assert!(problems.0.iter().any(is_placed), "{shown}");
}
