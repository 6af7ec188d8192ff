//! A YAML file of settings, read with the same tolerance and messages as an exercise.

use super::keys::{Key, Takes};
use super::reader::{Findings, Reader};
use super::yaml::{self, Fields};
use crate::diagnostic::Diagnostics;

/// Hands the map in `bytes` to `read`. Each of `keys` is a key's own name and then its other names.
/// A file of nothing but comments gives `None`.
pub fn read_config<T>(
    name: &str,
    bytes: &[u8],
    keys: &[&'static [&'static str]],
    read: impl FnOnce(&Fields<'_>) -> T,
) -> Result<Option<T>, Diagnostics> {
    let file = yaml::decode(name, bytes)?;
    if file.text.lines().map(str::trim).all(|line| line.is_empty() || line.starts_with('#')) {
        return Ok(None);
    }
    let keys: Vec<Key> =
        keys.iter().map(|&names| Key { names, takes: Takes::Text, about: "" }).collect();
    let findings = Findings::default();
    let reader = Reader::new(&file, &findings);
    let value = yaml::parse(reader).and_then(|root| {
        Fields::read(reader, &root, &[&keys], (name, "title: Clustering")).map(|map| read(&map))
    });
    findings.finish(value).map(Some)
}
