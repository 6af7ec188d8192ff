//! Word files, through the user's pandoc.

use std::io::ErrorKind;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use serde_json::Value;

use super::{Outcome, files, report};
use crate::diagnostic::Diagnostic;
use crate::render::{Rendered, finish_word};

const VERSION: &str = "pandoc-api-version";
const HOW_TO_INSTALL: &str = "install pandoc 2.11 or later from https://pandoc.org/installing.html, \
    or with `apt install pandoc`, `brew install pandoc` or `winget install JohnMacFarlane.Pandoc`";

/// Packs what the Word writer has made. The same source and the same pandoc give the same bytes.
pub fn pack(source: &Rendered) -> Outcome<Vec<u8>> {
    let folder = tempfile::tempdir()
        .map_err(|cause| files::cannot("write to", &std::env::temp_dir(), cause))?;
    let folder = folder.path();
    // Pandoc reads only a tree that names its own version, which it gives for an empty document.
    static EMPTY: OnceLock<Outcome<Vec<u8>>> = OnceLock::new();
    let empty = EMPTY.get_or_init(|| pandoc(folder, "--from=markdown --to=json")).clone()?;
    let version = serde_json::from_slice::<Value>(&empty).unwrap_or_default()[VERSION].take();
    let tree = source.text.replacen('{', &format!("{{\"{VERSION}\":{version},"), 1);

    files::replace(&folder.join("page.json"), tree.as_bytes())?;
    for (name, bytes) in &source.files {
        files::replace(&folder.join(name), bytes)?;
    }
    let packed = pandoc(folder, "--data-dir=. --dpi=104 --to=docx --output=- page.json")?;
    finish_word(&packed, source).map_err(|cause| failure(&cause.to_string()).into())
}

fn pandoc(folder: &Path, arguments: &str) -> Outcome<Vec<u8>> {
    let finished = Command::new("pandoc")
        .args(arguments.split(' '))
        .current_dir(folder)
        .env("SOURCE_DATE_EPOCH", "0")
        .stdin(Stdio::null())
        .output()
        .map_err(|cause| match cause.kind() {
            ErrorKind::NotFound => {
                Diagnostic::error("a Word file needs pandoc, which is not on the PATH")
                    .hint(HOW_TO_INSTALL)
            }
            _ => Diagnostic::error(format!("cannot run pandoc: {cause}")),
        })?;
    let log = String::from_utf8_lossy(&finished.stderr);
    if !finished.status.success() {
        return Err(failure(log.lines().next().unwrap_or("it gave no reason")).into());
    }
    for line in log.lines() {
        if let Some((_, tex)) = line.split_once("Could not convert TeX math ") {
            let tex = tex.trim_end_matches(", rendering as TeX:");
            report::note(format_args!("warning: Word shows this formula as TeX: {tex}"));
        }
    }
    Ok(finished.stdout)
}

fn failure(cause: &str) -> Diagnostic {
    Diagnostic::error(format!("pandoc failed: {cause}")).hint(HOW_TO_INSTALL)
}
