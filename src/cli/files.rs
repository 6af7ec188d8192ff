//! Reading, walking and writing, with failures in the user's terms.

use std::ffi::OsStr;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Component, Path, PathBuf};

use walkdir::WalkDir;

use super::Outcome;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::read::limits::MAX_TABLE_BYTES;

/// "cannot read PATH: no such file", with `verb` in the place of "read".
pub fn cannot(verb: &str, path: &Path, cause: impl Display) -> Diagnostics {
    Diagnostic::error(format!("cannot {verb} {}: {cause}", path.display())).into()
}

/// Stops one byte past the largest size limit, which is enough for the reader to refuse the input.
pub fn read_limited(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MAX_TABLE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn read_input(path: &Path) -> Outcome<Vec<u8>> {
    File::open(path).and_then(read_limited).map_err(|cause| cannot("read", path, cause))
}

/// What is at a path that showwork means to write to, if anything. Links are not followed.
pub fn read_regular(path: &Path) -> Outcome<Option<Vec<u8>>> {
    match path.symlink_metadata() {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
        Ok(found) if found.is_symlink() => Err(cannot("write", path, "it is a symbolic link")),
        Ok(found) if !found.is_file() => Err(cannot("write", path, "it is not a regular file")),
        _ => fs::read(path).map(Some).map_err(|cause| cannot("read", path, cause)),
    }
}

pub fn not_ours(path: &Path) -> Diagnostics {
    let message = format!("{} is in the way, and showwork did not write it", path.display());
    Diagnostic::error(message).hint("move or delete it, then run the command again").into()
}

pub fn remove(path: &Path) -> Outcome {
    fs::remove_file(path).map_err(|cause| cannot("remove", path, cause))
}

/// The absolute path, with every link followed.
pub fn real(path: &Path) -> Outcome<PathBuf> {
    fs::canonicalize(path).map_err(|cause| cannot("read", path, cause))
}

/// As `real`, for a path whose last parts may not exist yet.
pub fn resolve(path: &Path) -> Outcome<PathBuf> {
    let mut resolved = if path.is_absolute() { PathBuf::new() } else { real(Path::new("."))? };
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir => drop(resolved.pop()),
            _ => {
                resolved.push(part);
                resolved = fs::canonicalize(&resolved).unwrap_or(resolved);
            }
        }
    }
    Ok(resolved)
}

/// An absolute path as the user would name it from the working directory.
pub fn shown(path: &Path) -> &Path {
    match std::env::current_dir().ok().and_then(|here| path.strip_prefix(here).ok()) {
        Some(within) if within.as_os_str().is_empty() => Path::new("."),
        within => within.unwrap_or(path),
    }
}

pub fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

/// The folder that holds `path`, which is `.` for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A relative path with `/` between its parts, on every system.
pub fn slashed(path: &Path) -> String {
    let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
    parts.join("/")
}

/// The files under `root`, without hidden ones and those in a folder that `skip` names. A link to
/// a file counts, and a link to a folder is not followed.
pub fn walk(root: &Path, skip: impl Fn(&Path) -> bool) -> Outcome<Vec<PathBuf>> {
    let entries = WalkDir::new(root).sort_by_file_name().into_iter().filter_entry(|entry| {
        let hidden = is_hidden(entry.file_name());
        entry.depth() == 0 || !(hidden || entry.file_type().is_dir() && skip(entry.path()))
    });
    let mut files = Vec::new();
    for entry in entries {
        let entry = entry.map_err(|failure| {
            let cause = failure.io_error().map(io::Error::to_string).unwrap_or_default();
            cannot("read", failure.path().unwrap_or(root), cause)
        })?;
        if entry.file_type().is_file() || entry.path_is_symlink() && !entry.path().is_dir() {
            files.push(entry.into_path());
        }
    }
    Ok(files)
}

/// Writes to a path that the user named, all at once or not at all. A link is followed, and an
/// existing file keeps its permissions.
pub fn replace(path: &Path, bytes: &[u8]) -> Outcome {
    let write = || {
        let permissions = match fs::metadata(path) {
            // Renaming over a device or a pipe would destroy it.
            Ok(existing) if !existing.is_file() => return fs::write(path, bytes),
            Ok(existing) => Some(existing.permissions()),
            Err(_) => None,
        };
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        fs::create_dir_all(folder_of(&path))?;
        let mut draft = tempfile::Builder::new()
            .prefix(".showwork-")
            .make_in(folder_of(&path), |name| File::create_new(name))?;
        draft.write_all(bytes)?;
        if let Some(permissions) = permissions {
            draft.as_file().set_permissions(permissions)?;
        }
        draft.persist(path).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(|cause| cannot("write", path, cause))
}

/// Writes each of `files` that `folder` does not have yet, and says which those were.
pub fn create_missing<'a>(
    folder: &Path,
    files: impl IntoIterator<Item = (&'a str, &'a str)>,
) -> Outcome {
    for (name, text) in files {
        let path = folder.join(name);
        let shown = path.strip_prefix(".").unwrap_or(&path).display();
        if path.symlink_metadata().is_ok() {
            super::report::note(format_args!("kept    {shown}"));
        } else {
            replace(&path, text.as_bytes())?;
            super::report::note(format_args!("created {shown}"));
        }
    }
    Ok(())
}
