//! What a picture's file holds, which is told from its contents and never from its name.

use memchr::memmem::find;
use roxmltree::{Document, Node, ParsingOptions};

use crate::page::{Image, ImageKind};
use crate::read::limits::{MAX_ALL_PICTURES_BYTES, MAX_PICTURE_BYTES};
use crate::read::names::quoted;

/// A message and its hint.
pub type Fault = (String, String);

const SVG: &str = "http://www.w3.org/2000/svg";
/// A browser runs the elements of these wherever they stand.
const ACTIVE: [&str; 2] = ["http://www.w3.org/1999/xhtml", "http://www.w3.org/1998/Math/MathML"];

/// How each kind of file starts, and what marks its end.
const SIGNATURES: [(ImageKind, &[u8], &[u8]); 3] = [
    (ImageKind::Png, b"\x89PNG\r\n\x1a\n", b"IEND"),
    (ImageKind::Jpeg, b"\xff\xd8\xff", b"\xff\xd9"),
    (ImageKind::Pdf, b"%PDF-", b"%%EOF"),
];

/// `total` is the bytes of all the exercise's pictures so far.
pub fn read(name: String, bytes: Vec<u8>, total: usize) -> Result<Image, Fault> {
    let fault = |cause: &str, hint: &str| {
        Err((format!("the picture {} {cause}", quoted(&name)), hint.to_owned()))
    };
    let smaller = "save it smaller: 1,200 pixels fill the width of a page";
    if bytes.len() > MAX_PICTURE_BYTES {
        return fault(
            &format!("is larger than the limit of {} MiB", MAX_PICTURE_BYTES >> 20),
            smaller,
        );
    }
    if total > MAX_ALL_PICTURES_BYTES {
        let limit = MAX_ALL_PICTURES_BYTES >> 20;
        return fault(
            &format!("takes this exercise past the limit of {limit} MiB of pictures"),
            smaller,
        );
    }
    if let Some(&(kind, _, end)) = SIGNATURES.iter().find(|(_, start, _)| bytes.starts_with(start))
    {
        return match find(&bytes, end) {
            Some(_) => Ok(Image { name, kind, bytes }),
            None => fault("is cut short", "save or copy it again"),
        };
    }
    let text = str::from_utf8(&bytes).map_err(|_| unknown(&name))?;
    let plain = "save it as plain SVG, or as PNG";
    // These could add what the parser does not show.
    if text.contains("<!ENTITY") || text.contains("<!ATTLIST") {
        return fault("declares its own XML entities or attributes", plain);
    }
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let svg = Document::parse_with_options(text, options).map_err(|_| unknown(&name))?;
    if !svg.root_element().has_tag_name((SVG, "svg")) {
        return Err(unknown(&name));
    }
    match svg.descendants().find_map(objection) {
        Some(what) => fault(&format!("holds {what}, and may only draw"), plain),
        None => Ok(Image { name, kind: ImageKind::Svg, bytes }),
    }
}

pub fn unknown(name: &str) -> Fault {
    let message = format!("the picture {} is not valid PNG, JPEG, SVG or PDF", quoted(name));
    (message, "save it as PNG, which every format can show".to_owned())
}

/// What in an SVG file could run, or would load another file. A copy of it may be opened on its own.
fn objection(node: Node<'_, '_>) -> Option<&'static str> {
    let tag = node.tag_name();
    if node.pi().is_some_and(|instruction| instruction.target == "xml-stylesheet") {
        return Some("a link to a style sheet");
    }
    match tag.name() {
        "script" | "handler" => return Some("a script"),
        "set" | "animate" => return Some("an animation"),
        "foreignObject" => return Some("HTML"),
        _ if tag.namespace().is_some_and(|space| ACTIVE.contains(&space)) => return Some("HTML"),
        _ => {}
    }
    let within: &[&str] = match tag.name() {
        "image" | "feImage" => &["#", "data:image/png", "data:image/jp"],
        "a" => &["#", "http://", "https://"],
        _ => &["#"],
    };
    node.attributes().find_map(|attribute| match attribute.name() {
        name if name.starts_with("on") && attribute.namespace().is_none() => Some("a script"),
        "href" if !within.iter().any(|start| attribute.value().starts_with(start)) => {
            Some("a link to something outside it")
        }
        _ => None,
    })
}
