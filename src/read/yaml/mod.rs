//! YAML as a tree of text, in which every value knows its place.

mod fields;
mod node;
mod parse;
mod syntax;

pub use fields::Fields;
pub use node::{Node, Value, split_numerals};
pub use parse::parse;

use std::sync::Arc;

use super::limits::{self, MAX_YAML_BYTES};
use super::place::SourceFile;
use crate::diagnostic::Diagnostic;

pub fn decode(name: &str, bytes: &[u8]) -> Result<Arc<SourceFile>, Diagnostic> {
    limits::check_bytes(
        name,
        bytes,
        MAX_YAML_BYTES,
        "put large data in a CSV file, and name it with `data:`",
    )?;
    let mut file = SourceFile::decode(name, bytes, "save it with the encoding UTF-8")?;
    if file.text.contains('\u{a0}') {
        file.text = with_plain_indentation(&file.text);
    }
    Ok(Arc::new(file))
}

/// Text that was copied from a web page has no-break spaces where YAML needs plain ones.
fn with_plain_indentation(text: &str) -> String {
    let mut previous = '\n';
    let plain = text.chars().map(|next| {
        previous = if next == '\u{a0}' && "\n\r :,-".contains(previous) { ' ' } else { next };
        previous
    });
    plain.collect()
}
