//! Where a value stands in its file, for problems that only show once it is solved.

use std::fmt;
use std::sync::{Arc, LazyLock};

use crate::diagnostic::{Diagnostic, Location};

/// Where the values of flags stand.
pub(super) static NO_FILE: LazyLock<Arc<SourceFile>> = LazyLock::new(Arc::default);

/// A file's name and text.
#[derive(Default)]
pub struct SourceFile {
    pub name: String,
    pub text: String,
}

impl SourceFile {
    /// Decodes UTF-8, or UTF-16 that begins with a byte order mark.
    pub fn decode(name: &str, bytes: &[u8], how_to_save: &str) -> Result<Self, Diagnostic> {
        let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        let Some(at) = text.find(if malformed { '\u{fffd}' } else { '\0' }) else {
            return Ok(Self { name: name.to_owned(), text: text.into_owned() });
        };
        let fault = if malformed {
            "is not Unicode text"
        } else {
            "holds a NUL byte, so it is not plain text"
        };
        let error = Diagnostic::error(format!("this file {fault}"));
        Err(error.at(Location::of_byte(name, &text, at)).hint(how_to_save))
    }
}

/// A byte in a file. The default is no place at all.
#[derive(Clone, Default)]
pub struct Place {
    file: Option<Arc<SourceFile>>,
    at: usize,
}

impl Place {
    pub(super) fn new(file: &Arc<SourceFile>, at: usize) -> Self {
        Self { file: (!Arc::ptr_eq(file, &NO_FILE)).then(|| Arc::clone(file)), at }
    }

    /// The file and the line, as in `quiz.yaml:3`.
    pub fn line(&self) -> String {
        let Some(file) = &self.file else { return String::new() };
        format!("{}:{}", file.name, Location::of_byte(&file.name, &file.text, self.at).line)
    }

    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        let error = Diagnostic::error(message);
        match &self.file {
            Some(file) => error.at(Location::of_byte(&file.name, &file.text, self.at)),
            None => error,
        }
    }
}

impl fmt::Debug for Place {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("Place")
    }
}
