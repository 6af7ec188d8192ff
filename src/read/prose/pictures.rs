//! The pictures in prose: finds each `![description](file)`, and puts the file's contents in its place.

use percent_encoding::percent_decode_str;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::picture_file::{self, Fault};
use crate::page::Image;
use crate::read::file::Prose;
use crate::read::limits::MAX_PROBLEMS;
use crate::read::reader::{Cell, Reader};

/// `cell` is the prose as it was typed. A picture on the web stays a link, as does one that cannot be
/// shown.
pub fn embed(reader: Reader<'_>, cell: Cell<'_>, Prose(text): Prose) -> Prose {
    if !text.contains("![") {
        return Prose(text);
    }
    let (mut out, mut done) = (String::new(), 0);
    let refuse = |near: &str, (message, hint): Fault| {
        if reader.findings.unshown.borrow().len() >= MAX_PROBLEMS {
            return;
        }
        let offset = reader.source_from(cell.at).find(near).unwrap_or(0);
        reader.findings.remark(format!("a picture is not shown: {message}; {hint}"));
        let problem = reader.place(cell.at + offset).error(message).hint(hint);
        reader.findings.unshown.borrow_mut().push(problem);
    };
    // How many of the open tags hold only a line, and the words since the last tag.
    let (mut lines_open, mut words) = (0, String::new());
    let mut events =
        Parser::new_ext(&text, Options::ENABLE_MATH | Options::ENABLE_TABLES).into_offset_iter();
    while let Some((event, range)) = events.next() {
        if let Event::Text(more) = &event {
            words.push_str(more);
            continue;
        }
        if let Some(name) = spaced_name(&words).filter(|_| event != Event::End(TagEnd::CodeBlock)) {
            let hint = format!("put it in angle brackets, as in `![](<{name}>)`");
            refuse(name, ("Markdown ends a picture's file name at a space".to_owned(), hint));
        }
        words.clear();
        match event {
            Event::Start(Tag::Image { dest_url, title, .. }) => {
                let description = description(events.by_ref().map(|(event, _)| event));
                match image(reader, &dest_url, lines_open > 0) {
                    Ok(Some(image)) => {
                        let caption = match title.is_empty() {
                            true => String::new(),
                            false => format!(" \"{}\"", inert(&title)),
                        };
                        let (description, address) = (inert(&description), image.named_address());
                        out += &text[done..range.start];
                        out += &format!("![{description}]({address}{caption})");
                        // The range of `![name][]` stops before its last brackets.
                        done = range.end + if text[range.end..].starts_with("[]") { 2 } else { 0 };
                    }
                    Ok(None) => {}
                    Err(fault) => {
                        refuse(&dest_url, fault);
                        // Such an address holds the file itself, which a page would show unchecked.
                        if Image::from_address(&dest_url).is_some() {
                            out += &text[done..range.start];
                            out += &inert(&description);
                            done = range.end;
                        }
                    }
                }
            }
            Event::Start(tag) => lines_open += usize::from(holds_a_line(tag.to_end())),
            Event::End(tag) => lines_open -= usize::from(holds_a_line(tag)),
            _ => {}
        }
    }
    Prose(out + &text[done..])
}

fn holds_a_line(tag: TagEnd) -> bool {
    use TagEnd::{Emphasis, Heading, Link, Strong, TableCell};
    matches!(tag, Heading(_) | TableCell | Link | Emphasis | Strong)
}

/// The file in words such as `![](my map.png)`, which Markdown does not take for a picture.
fn spaced_name(words: &str) -> Option<&str> {
    let target = words.split_once("![")?.1.split_once("](")?.1;
    let lower = target.to_ascii_lowercase();
    let end = |ending: &str| Some(lower.find(&format!(".{ending})"))? + ending.len() + 1);
    let end = ["png", "jpg", "jpeg", "svg", "pdf"].into_iter().filter_map(end).min()?;
    Some(&target[..end]).filter(|name| name.contains(' '))
}

/// Reads to the end of a picture, and gives its words.
fn description<'a>(events: impl Iterator<Item = Event<'a>>) -> String {
    let (mut words, mut depth) = (String::new(), 0);
    for event in events {
        match event {
            Event::Start(_) => depth += 1,
            Event::End(_) if depth == 0 => break,
            Event::End(_) => depth -= 1,
            Event::Text(more) | Event::Code(more) | Event::InlineMath(more) => words += &more,
            _ => words.push(' '),
        }
    }
    words
}

/// Plain text that can end neither a description nor a caption.
fn inert(text: &str) -> String {
    let mut out = String::new();
    for character in text.chars() {
        out.extend(character.is_ascii_punctuation().then_some('\\'));
        out.push(if character.is_control() { ' ' } else { character });
    }
    out
}

/// `None` if it stays a link.
fn image(reader: Reader<'_>, address: &str, is_in_line: bool) -> Result<Option<Image>, Fault> {
    let start = address.get(..8).unwrap_or(address).to_ascii_lowercase();
    let is_on_web = ["http://", "https://", "//"].iter().any(|web| start.starts_with(web));
    let Some(read) = reader.pictures.filter(|_| !is_on_web) else { return Ok(None) };
    let (name, bytes) = if start.starts_with("data:") {
        let image = Image::from_address(address).ok_or_else(|| picture_file::unknown("data"))?;
        (image.name, image.bytes)
    } else {
        let name = percent_decode_str(address).decode_utf8_lossy().into_owned();
        let hint = "put the picture beside the exercise; for a link to it, leave out the `!`";
        let file = read(&name).map_err(|cause| (cause, hint.to_owned()))?;
        (name, file.bytes)
    };
    if is_in_line {
        let message = "a picture cannot stand in a table, a heading, a link or emphasis";
        return Err((message.to_owned(), "give it a paragraph of its own".to_owned()));
    }
    let total = reader.findings.add_picture(bytes.len());
    picture_file::read(name, bytes, total).map(Some)
}
