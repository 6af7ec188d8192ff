//! What a file holds beside numbers and names: prose, and the tables that it refers to.

/// Reads the file that an exercise's `data` key names. An error is the cause, in the user's terms.
pub type ReadData<'a> = &'a dyn Fn(&str) -> Result<DataFile, String>;

/// A table that an exercise refers to.
pub struct DataFile {
    /// Its name in diagnostics.
    pub name: String,
    /// Its contents.
    pub bytes: Vec<u8>,
}

/// An author's Markdown. Its maths is between dollars, display maths on one line, and every
/// formula has passed the maths vocabulary.
#[derive(Clone, Debug)]
pub struct Prose(pub String);
