//! Files that are not YAML, or that would keep its parser busy, explained in the user's terms.

use crate::exact::MAX_DIGITS;
use crate::read::limits::{MAX_NESTING, MAX_YAML_VALUES};
use crate::read::reader::{Cell, Reader};

// What our own visitors put into the parser's errors.
pub const TOO_DEEP: &str = "nested too deeply";
pub const TOO_MANY: &str = "too many values";
pub const UNTAGGED: &str = "a value without a tag";

pub const SECOND_DOCUMENT: &str = "more than one document";

const QUOTE_IT: &str = "put the whole text in single quotes";

/// The parser reads all before it gives anything, in time that grows as the square of the nesting,
/// so brackets and values are counted first.
pub fn check_size(reader: Reader<'_>) -> Option<()> {
    let bytes = reader.file.text.as_bytes();
    let (mut depth, mut dashes, mut values) = (0usize, 0, 0);
    let (mut at, mut previous) = (0, b'\n');
    while let Some(&byte) = bytes.get(at) {
        let rest = &bytes[at + 1..];
        let to_end = |end: u8| rest.iter().position(|&next| next == end || next == b'\n');
        match byte {
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth = depth.saturating_sub(1),
            b',' => values += 1,
            b'-' | b'?' if rest.first() == Some(&b' ') && b"\n-?".contains(&previous) => {
                dashes = if previous == b'\n' { 1 } else { dashes + 1 };
                values += 1;
            }
            b'\'' | b'"' if b"[{,:-\n".contains(&previous) => {
                at += to_end(byte).map_or(0, |end| end + 1)
            }
            b'#' if at == 0 || bytes[at - 1].is_ascii_whitespace() => {
                at += to_end(b'\n').unwrap_or(rest.len())
            }
            _ => {}
        }
        // Prose may leave brackets open, as in [0, 1), so the exact depth is tested later.
        if depth.max(dashes) > 2 * MAX_NESTING || values > MAX_YAML_VALUES {
            explain(reader, if values > MAX_YAML_VALUES { TOO_MANY } else { TOO_DEEP }, Some(at));
            return None;
        }
        if byte != b' ' {
            previous = if byte == b'\r' { b'\n' } else { byte };
        }
        at += 1;
    }
    check_aliased_numerals(reader)
}

/// The parser reads a numeral again for each alias of it, and never says how long it was.
fn check_aliased_numerals(reader: Reader<'_>) -> Option<()> {
    let text = reader.file.text.as_str();
    if !text.contains('&') || !text.contains('*') {
        return Some(());
    }
    let whole = Cell { text, at: 0 };
    let Some(long) =
        text.split(|c: char| !c.is_ascii_hexdigit()).find(|run| run.len() > 3 * MAX_DIGITS)
    else {
        return Some(());
    };
    let message = format!("this numeral has more digits than the limit of {MAX_DIGITS}");
    reader.fail(whole.part(long).at, message, "round it")
}

/// Reports the parser's `error`, which it found at byte `at`.
pub fn explain(reader: Reader<'_>, error: &str, at: Option<usize>) {
    let text = reader.file.text.as_str();
    let has = |words: &str| error.contains(words);
    if has(TOO_DEEP) {
        let message = format!("lists and maps are nested past the limit of {MAX_NESTING} levels");
        return reader.report(at.unwrap_or(0), message, "look for brackets that are never closed");
    }
    if has(TOO_MANY) || has("repetition limit") {
        let message = format!(
            "the file is too large: with its aliases expanded, it may hold {MAX_YAML_VALUES} values"
        );
        let hint = "use fewer aliases, and put large data in a CSV file named by `data:`";
        return reader.report(at.unwrap_or(0), message, hint);
    }
    if has(SECOND_DOCUMENT) {
        let at = text.rfind("\n---").map_or(0, |at| at + 1);
        let hint = "remove this `---`, or give each exercise a file of its own";
        return reader.report(at, "a second YAML document starts here", hint);
    }
    if has("control characters") {
        let at = text.find(|c: char| c.is_control() && !c.is_ascii_whitespace()).or(at);
        return reader.report(at.unwrap_or(0), "the file holds a control character", "delete it");
    }
    let at = text.floor_char_boundary(at.unwrap_or(0));
    let line = text[text[..at].rfind('\n').map_or(0, |end| end + 1)..].lines().next().unwrap_or("");
    let indentation = &line[..line.len() - line.trim_start().len()];
    let (message, hint) = if has("escape") || has("hexdecimal") {
        (
            "between double quotes, a backslash starts an escape",
            "use single quotes, as in '$\\sqrt{2}$', or a block after `|`",
        )
    } else if indentation.contains('\t') || text[at..].starts_with('\t') {
        ("YAML does not allow a tab here", "use spaces instead")
    } else if line.starts_with("```") {
        ("this code fence is Markdown, not YAML", "delete the lines of backticks")
    } else if has("quoted scalar") {
        ("this quote is never closed", "close it; inside single quotes, write an apostrophe twice")
    } else if has("flow sequence") {
        (
            "this list lacks a comma or its closing `]`",
            "write a list as [1, 2, 3], and put text that holds brackets or colons in single quotes",
        )
    } else if has("flow mapping") {
        (
            "this map lacks a comma or its closing `}`",
            "write a map as {A: 1, B: 2}, and put text that holds brackets or colons in single quotes",
        )
    } else if has("mapping values are not allowed") {
        (
            "a colon here would start a key inside another key's value",
            "put text that holds `: ` in single quotes; if this is a key, line it up with its neighbours and check that the key above has a colon and a space",
        )
    } else if has("could not find expected ':'") {
        (
            "this line is not of the form `key: value`",
            "put a colon and a space after the key, or indent the line if it continues a text",
        )
    } else if has("anchor") || has("alias") {
        (
            "YAML reads `*` and `&` at the start of a value as an alias and its anchor",
            "put text in single quotes, or define the anchor with `&name` further up",
        )
    } else if has(UNTAGGED) || has("tag") {
        ("YAML reads `!` at the start of a value as a tag, and exercises have none", QUOTE_IT)
    } else if has("cannot start any token") || has("block scalar") || has("directive") {
        ("YAML does not allow a value to start with this character", QUOTE_IT)
    } else {
        (
            "this does not fit the lines above it",
            "line up the indentation with its neighbours; put text that starts with a bracket, a dash or a quote in single quotes, and write an apostrophe in it twice",
        )
    };
    // What is never closed is noticed much later, so the place where it opened is shown.
    let unclosed =
        ["quoted scalar", "flow sequence", "flow mapping", "simple key"].into_iter().any(has);
    let opened = opening(text, error).filter(|_| unclosed && !has("escape") && !has("hexdecimal"));
    reader.report(opened.unwrap_or(at), message, hint);
}

/// The byte of the last `at line L column C` in the parser's message.
fn opening(text: &str, error: &str) -> Option<usize> {
    let (line, column) = error.rsplit_once(" at line ")?.1.split_once(" column ")?;
    let (line, column) = (line.parse::<usize>().ok()?, column.parse::<usize>().ok()?);
    let start: usize = text.split_inclusive('\n').take(line.checked_sub(1)?).map(str::len).sum();
    Some(start + text[start..].char_indices().nth(column.checked_sub(1)?)?.0)
}
