//! What a file holds beside numbers and names: prose, and the files that it refers to.

/// Reads the file that an exercise names in `data`, or as a picture in its prose. An error is the
/// cause, in the user's terms.
pub type ReadData<'a> = &'a dyn Fn(&str) -> Result<DataFile, String>;

/// A table or a picture that an exercise refers to.
pub struct DataFile {
    /// Its name in diagnostics.
    pub name: String,
    /// Its contents.
    pub bytes: Vec<u8>,
}

/// An author's Markdown. Its maths is between dollars, display maths on one line, and every
/// formula has passed the maths vocabulary. It holds the contents of its pictures.
#[derive(Clone, Debug)]
pub struct Prose(pub String);
