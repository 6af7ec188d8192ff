//! Finding the marked regions of a document.

use std::ops::Range;

use super::syntax::Syntax;
use crate::cli::Outcome;
use crate::diagnostic::{Diagnostic, Diagnostics, Location};
use crate::render::Part;

/// What stands between an opening marker and its closing one.
pub struct Region<'a> {
    /// Whole lines.
    pub inside: Range<usize>,
    pub exercise: &'a str,
    pub part: Part,
    pub location: Location,
    /// What keeps a line within the marker's list item or quotation.
    indent: String,
    line_end: &'static str,
    syntax: Syntax,
}

impl Region<'_> {
    /// `piece` as it should stand here. Blank lines part Markdown from the markers.
    pub fn fill(&self, piece: &str) -> String {
        let blank = (self.syntax == Syntax::Markdown).then_some("");
        let lines = blank.into_iter().chain(piece.trim_matches('\n').lines()).chain(blank);
        let indented = lines.flat_map(|line| {
            let indent = if line.is_empty() { self.indent.trim_end() } else { &self.indent };
            [indent, line, self.line_end]
        });
        indented.collect()
    }
}

pub fn regions<'a>(file: &str, text: &'a str, syntax: Syntax) -> Outcome<Vec<Region<'a>>> {
    let (mut regions, mut problems) = (Vec::new(), Vec::new());
    let mut open: Option<Region> = None;
    let [opening, closing] = ["showwork: exercise.yaml", "/showwork"].map(|it| syntax.comment(it));
    let unclosed = |region: Region| {
        let problem = Diagnostic::error("this marker is never closed").at(region.location);
        problem.hint(format!("add the line `{closing}` where the generated text should end"))
    };
    for start in syntax.comments(text) {
        let line_start = text[..start].rfind('\n').map_or(0, |end| end + 1);
        let rest = text[start..].split_inclusive('\n').next().unwrap_or_default();
        let (comment, after) = syntax.split(rest);
        let request = comment.strip_prefix("showwork:");
        let is_marker = request.is_some() || comment == "/showwork";
        if !is_marker && !is_mistyped(comment) {
            continue;
        }
        let before = text[line_start..start].trim_start_matches('\u{feff}');
        let line = 1 + text[..start].matches('\n').count();
        let location = Location::new(file, text, line, 1 + before.chars().count());
        let fault = |message: String| Diagnostic::error(message).at(location.clone());
        if !is_marker {
            let hint = format!("write `{opening}` and `{closing}`");
            problems.push(fault("this looks like a mistyped marker".into()).hint(hint));
            continue;
        }
        if !after.trim().is_empty() || !before.chars().all(|it| syntax.may_indent(it)) {
            problems.push(fault("a marker must stand alone on one line".into()));
        }
        let Some(request) = request else {
            match open.take() {
                Some(mut region) => {
                    region.inside.end = line_start;
                    regions.push(region);
                }
                None => problems.push(
                    fault("this marker closes nothing".into())
                        .hint(format!("put a line such as `{opening}` before it")),
                ),
            }
            continue;
        };
        let (exercise, part) = parse_request(request).unwrap_or_else(|message| {
            let example = syntax.comment("showwork: exercise.yaml part=steps rule=ward level=3");
            let hint = format!("write it like `{example}`");
            problems.push(fault(message).hint(hint));
            Default::default()
        });
        let region = Region {
            inside: start + rest.len()..text.len(),
            exercise,
            part,
            location,
            indent: before.replace(|c| !matches!(c, '>' | '\t'), " "),
            line_end: if rest.ends_with("\r\n") { "\r\n" } else { "\n" },
            syntax,
        };
        problems.extend(open.replace(region).map(unclosed));
    }
    problems.extend(open.map(unclosed));
    Diagnostics::check(problems).map(|()| regions)
}

/// Whether a comment is nearly a marker. Passing it by would leave stale text that no check sees.
fn is_mistyped(comment: &str) -> bool {
    let comment = comment.to_lowercase();
    let letters: String = comment.chars().filter(char::is_ascii_alphabetic).collect();
    let rest =
        letters.trim_start_matches("end").trim_start_matches("begin").trim_start_matches("start");
    let Some(rest) = ["showwork", "showork"].iter().find_map(|name| rest.strip_prefix(name)) else {
        return false;
    };
    let names_file =
        |word: &str| [".yaml", ".yml", ".csv", ".tsv"].iter().any(|end| word.ends_with(end));
    matches!(rest, "" | "end") || comment.split_whitespace().take(3).any(names_file)
}

/// Options are taken from the end, so that a path may hold spaces.
fn parse_request(request: &str) -> Result<(&str, Part), String> {
    let (mut path, mut part, mut level) = (request.trim(), Part::default(), None);
    while let Some((rest, option)) = path.rsplit_once(char::is_whitespace)
        && let Some((key, value)) = option.split_once('=')
    {
        let slot = match key {
            "part" => &mut part.name,
            "rule" => &mut part.rule,
            "level" => &mut level,
            _ => {
                return Err(format!(
                    "a marker has the options `part`, `rule` and `level`, not `{key}`"
                ));
            }
        };
        if slot.replace(value.trim_matches('"').to_owned()).is_some() {
            return Err(format!("this marker gives `{key}` twice"));
        }
        path = rest.trim_end();
    }
    if let Some(level) = level {
        let number = level.parse().ok().filter(|number| (1..=6).contains(number));
        part.level = Some(number.ok_or(format!("`level` is from 1 to 6, not `{level}`"))?);
    }
    match path.trim_matches('"') {
        "" => Err("this marker names no exercise".into()),
        path => Ok((path, part)),
    }
}
