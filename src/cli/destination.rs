//! The file that `render -o` names: what its ending means, and what may be written over.
//!
//! A file named as a page, such as `old.html`, is replaced on the user's word. Nothing else is,
//! nor a drawing or a Word file, which people edit, unless it is as showwork left it.

use std::ffi::OsStr;
use std::fs;
use std::path::Path;

use super::flags::FileType;
use super::output::owner::Claims;
use super::printer::Printed;
use super::source::Source;
use super::{Outcome, files, package};
use crate::diagnostic::Diagnostic;
use crate::figure::SVG_FILE_START;
use crate::render::WORD_STAMP;

/// Endings that other tools give to our kinds of page.
const ALIASES: [(&str, FileType); 3] = [
    ("qmd rmd mdx mkd mdown", FileType::Md),
    ("ltx", FileType::Tex),
    ("jsonl ndjson", FileType::Json),
];

/// Endings that name a kind of file which is not a page of ours.
const FOREIGN: &str = "\
    doc docm dot dotx odt rtf pages wpd epub mobi ppt pptx odp key xps ps eps dvi \
    csv tsv tab xls xlsx xlsm xlsb ods numbers parquet sav dta rds rdata db sqlite \
    svgz png jpg jpeg gif bmp tif tiff webp avif heic emf wmf ico mp3 mp4 \
    yaml yml toml ini xml xhtml mht mhtml qti gift nwk newick bib sty cls \
    typ rst adoc asciidoc org ipynb rnw r py jl m js ts css rs c sh exe \
    zip gz tgz tar bz2 xz 7z rar";

fn ends_in(path: &Path, endings: &str) -> bool {
    let own = path.extension().unwrap_or_default();
    endings.split(' ').any(|ending| own.eq_ignore_ascii_case(ending))
}

pub fn named_kind(path: &Path) -> Option<FileType> {
    let alias = ALIASES.iter().find(|(endings, _)| ends_in(path, endings));
    FileType::of(path).or(alias.map(|(_, kind)| *kind))
}

/// The kind of page to write to `path`, which its ending must not belie.
pub fn kind(path: &Path, asked: Option<FileType>) -> Outcome<FileType> {
    let (file, ending) = (path.display(), path.extension().map(OsStr::display));
    let problem = match (named_kind(path), asked, ending) {
        (_, _, Some(ending)) if ends_in(path, FOREIGN) => {
            Diagnostic::error(format!("cannot write {file}: showwork makes no .{ending} page"))
                .hint("give `-o` a name that ends in .md, .html, .tex, .pdf, .docx or .json")
        }
        (Some(named), Some(asked), _) if named != asked => {
            let (named, asked) = (named.name(), asked.name());
            Diagnostic::error(format!("{file} is named as {named}, but `--format` is {asked}"))
                .hint(format!("end the name in .{asked}, or leave out `--format`"))
        }
        (named, asked, _) => return Ok(asked.or(named).unwrap_or(FileType::Md)),
    };
    Err(problem.into())
}

/// Writes a page and its figures, or none of them if one would replace what it must not.
pub fn save(printed: &Printed, path: &Path, sources: &[Source]) -> Outcome {
    let figures = printed.figures.iter();
    let figures = figures.map(|(name, bytes)| (path.with_file_name(name), bytes.as_slice()));
    let outputs: Vec<_> = figures.chain([(path.to_owned(), printed.page.as_slice())]).collect();
    let inputs: Vec<_> =
        sources.iter().flat_map(Source::files).flat_map(fs::canonicalize).collect();
    // The page comes first here, since that is the name which the user knows.
    for (output, bytes) in outputs.iter().rev() {
        Claims::on(output)?.refuse_owned()?;
        let Some(real) = fs::canonicalize(output).ok().filter(|real| real.is_file()) else {
            continue;
        };
        if inputs.contains(&real) {
            let message = format!("{} is an input of this page", output.display());
            let hint = "give `-o` another name, so that it is not overwritten";
            return Err(Diagnostic::error(message).hint(hint).into());
        }
        let saved = files::read_input(output)?;
        let is_replaceable = match named_kind(&real) {
            Some(FileType::Svg) => saved.starts_with(SVG_FILE_START.as_bytes()),
            Some(FileType::Docx) => saved.ends_with(WORD_STAMP.as_bytes()),
            Some(_) => output == path,
            None => output != path && package::is_ours(&saved),
        };
        if !(is_replaceable || saved.is_empty() || saved == *bytes) {
            let message = format!("{} is in the way, and may be a file of yours", output.display());
            let hint = "move or delete it, or give `-o` another name";
            return Err(Diagnostic::error(message).hint(hint).into());
        }
    }
    for (path, bytes) in &outputs {
        files::replace(path, bytes)?;
    }
    Ok(())
}
