//! Puts our own parts into the Word file that pandoc has packed.

use std::io::{self, Cursor, Read, Write};

use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipArchive, ZipWriter};

use crate::render::Rendered;

/// How a Word file of ours ends. It is the archive's comment, which an editor does not save again.
pub const WORD_STAMP: &str = "Made by showwork";

const HEADER_TYPE: &str = r#"<Override PartName="/word/header.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.header+xml"/></Types>"#;
const HEADER_LINK: &str = r#"<Relationship Id="head" Target="header.xml" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/header"/></Relationships>"#;

/// `packed` is what pandoc made of `source`.
pub fn finish_word(packed: &[u8], source: &Rendered) -> io::Result<Vec<u8>> {
    let part = |name: &str| {
        let found = source.files.iter().find(|(own, _)| own == name);
        found.and_then(|(_, text)| str::from_utf8(text).ok()).unwrap_or_default()
    };
    let mut archive = ZipArchive::new(Cursor::new(packed))?;
    let mut out = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().last_modified_time(DateTime::default());
    for index in 0..archive.len() {
        let (mut file, mut bytes) = (archive.by_index(index)?, Vec::new());
        file.read_to_end(&mut bytes)?;
        let (name, text) =
            (String::from_utf8_lossy(file.name_raw()), String::from_utf8_lossy(&bytes));
        let changed = match name.as_ref() {
            "[Content_Types].xml" => Some(text.replace("</Types>", HEADER_TYPE)),
            "word/_rels/document.xml.rels" => Some(text.replace("</Relationships>", HEADER_LINK)),
            "word/styles.xml" => Some(part("styles.xml").to_owned()),
            "word/document.xml" => Some(with_section(&with_figures(&text), part("section.xml"))),
            _ => None,
        };
        out.start_file(name, options)?;
        out.write_all(changed.as_ref().map_or(&bytes, |text| text.as_bytes()))?;
    }
    out.start_file("word/header.xml", options)?;
    out.write_all(part("header.xml").as_bytes())?;
    out.set_comment(WORD_STAMP)?;
    Ok(out.finish()?.into_inner())
}

fn with_section(document: &str, section: &str) -> String {
    let end = document.rfind("<w:sectPr").or(document.rfind("</w:body>"));
    [&document[..end.unwrap_or(0)], section, "</w:body></w:document>"].concat()
}

/// A figure is an SVG and a stand-in for readers that look no further, as LibreOffice. Pandoc has
/// a stand-in only if rsvg-convert is installed, and otherwise the SVG itself will do.
fn with_figures(document: &str) -> String {
    let mut stretches = document.split("<a:blip>");
    let mut out = stretches.next().unwrap_or_default().to_owned();
    for stretch in stretches {
        let id = stretch.split("r:embed=\"").nth(1).and_then(|rest| rest.split('"').next());
        out.extend(["<a:blip r:embed=\"", id.unwrap_or_default(), "\">", stretch]);
    }
    out
}
