//! Any bytes as the cells of a workbook. They are packed here, since a mutated archive would only
//! fail its checksum. An `.xls` file has none, so the target `table` reaches those.
#![no_main]

use std::io::{Cursor, Write};

use showwork::RosterOptions;
use showwork_fuzz::{TABLE, check_roster, load};
use zip::write::SimpleFileOptions;

const XLSX: [(&str, &str); 4] = [
    (
        "_rels/.rels",
        r#"<Relationships><Relationship Id="b" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument" Target="xl/workbook.xml"/></Relationships>"#,
    ),
    (
        "xl/workbook.xml",
        r#"<workbook xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"><sheets><sheet name="S" r:id="s"/></sheets></workbook>"#,
    ),
    (
        "xl/_rels/workbook.xml.rels",
        r#"<Relationships><Relationship Id="s" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet" Target="worksheets/s.xml"/></Relationships>"#,
    ),
    (
        "xl/styles.xml",
        r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="46"/></cellXfs></styleSheet>"#,
    ),
];
const ODS: [(&str, &str); 2] = [
    ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
    ("META-INF/manifest.xml", "<manifest:manifest/>"),
];

fn pack(parts: &[(&str, &str)], sheet: (&str, &[u8])) -> zip::result::ZipResult<Vec<u8>> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in parts.iter().map(|(name, text)| (*name, text.as_bytes())).chain([sheet]) {
        let stored =
            SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        archive.start_file(name, stored)?;
        archive.write_all(bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}

libfuzzer_sys::fuzz_target!(|cells: &[u8]| {
    let workbook = match cells.starts_with(b"<office") {
        true => pack(&ODS, ("content.xml", cells)),
        false => pack(&XLSX, ("xl/worksheets/s.xml", cells)),
    };
    let workbook = workbook.expect("an archive in memory can be written");
    load(TABLE, &workbook, b"");
    check_roster(&workbook, &RosterOptions::default());
});
