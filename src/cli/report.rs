//! Standard output and standard error.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use super::Outcome;
pub use crate::diagnostic::gather;
use crate::diagnostic::{Diagnostic, Diagnostics};

/// Writes a command's product. A reader that stops early, such as `head`, is not a failure.
pub fn print(bytes: &[u8]) -> Outcome {
    let mut out = io::stdout().lock();
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => {
            Err(Diagnostic::error(format!("cannot write to standard output: {cause}")).into())
        }
        _ => Ok(()),
    }
}

/// Tells the user something. Unlike `eprintln!`, it survives a closed pipe.
pub fn note(message: impl Display) {
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

pub fn notes(messages: &[String]) {
    for message in messages {
        note(message);
    }
}

/// Annotations go to standard output, unless that is where a page was expected.
pub fn problems(problems: &Diagnostics, stdout_is_free: bool) {
    note(problems);
    if std::env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true") {
        for annotation in problems.0.iter().map(annotation) {
            if stdout_is_free {
                let _ = print(format!("{annotation}\n").as_bytes());
            } else {
                note(annotation);
            }
        }
    }
}

/// "1 file" or "2 files".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The workflow command that makes GitHub Actions show a problem beside its line.
fn annotation(problem: &Diagnostic) -> String {
    let escape = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let place = problem.location.as_deref().map_or_else(String::new, |at| {
        let file = escape(&at.file).replace(':', "%3A").replace(',', "%2C");
        format!(" file={file},line={},col={}", at.line, at.column)
    });
    let hint = problem.hint.as_ref().map_or_else(String::new, |hint| format!("\n{hint}"));
    format!("::error{place}::{}{}", escape(&problem.message), escape(&hint))
}
