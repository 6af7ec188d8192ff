//! Workbooks, packed here from the least that their formats ask for.

use std::io::{Cursor, Write};

use super::advice::asks;
use super::{POINTS, render};
use crate::support::{Sandbox, trace};
use crate::typed::merges;

const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const FOUR: &str = "name,x,y\nA,0,0\nB,1.5,0\nC,4,-1\nD,5,3";

fn pack(parts: &[(String, String)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Each sheet is a name and lines of cells. A cell such as `@46000` is that day, as a date.
pub fn xlsx(sheets: &[(&str, &str)]) -> Vec<u8> {
    let cell = |text: &str| match text.strip_prefix('@') {
        Some(day) => format!("<c s='1'><v>{day}</v></c>"),
        None if text.parse::<f64>().is_ok() => format!("<c><v>{text}</v></c>"),
        None => format!("<c t='inlineStr'><is><t>{text}</t></is></c>"),
    };
    let row = |line: &str| format!("<row>{}</row>", line.split(',').map(cell).collect::<String>());
    let relation = |id: &str, kind: &str, target: &str| {
        format!("<Relationship Id='{id}' Type='{RELATIONS}/{kind}' Target='{target}'/>")
    };
    let (mut parts, mut list, mut relations) = (Vec::new(), String::new(), String::new());
    for (index, (name, lines)) in sheets.iter().enumerate() {
        let (rows, path) =
            (lines.lines().map(row).collect::<String>(), format!("worksheets/{index}.xml"));
        list += &format!("<sheet name='{name}' r:id='s{index}'/>");
        relations += &relation(&format!("s{index}"), "worksheet", &path);
        parts.push((
            format!("xl/{path}"),
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        ));
    }
    let root = relation("b", "officeDocument", "xl/workbook.xml");
    let styles =
        "<styleSheet><cellXfs><xf numFmtId='0'/><xf numFmtId='14'/></cellXfs></styleSheet>";
    parts.extend(
        [
            ("_rels/.rels", format!("<Relationships>{root}</Relationships>")),
            (
                "xl/workbook.xml",
                format!("<workbook xmlns:r='{RELATIONS}'><sheets>{list}</sheets></workbook>"),
            ),
            ("xl/_rels/workbook.xml.rels", format!("<Relationships>{relations}</Relationships>")),
            ("xl/styles.xml", styles.to_owned()),
        ]
        .map(|(name, text)| (name.to_owned(), text)),
    );
    pack(&parts)
}

fn ods(lines: &str) -> Vec<u8> {
    let cell = |text: &str| match text.parse::<f64>() {
        Ok(_) => format!("<table:table-cell office:value-type='float' office:value='{text}'/>"),
        Err(_) => format!(
            "<table:table-cell office:value-type='string'><text:p>{text}</text:p></table:table-cell>"
        ),
    };
    let row = |line: &str| {
        format!(
            "<table:table-row>{}</table:table-row>",
            line.split(',').map(cell).collect::<String>()
        )
    };
    let rows: String = lines.lines().map(row).collect();
    pack(
        &[
            ("mimetype", "application/vnd.oasis.opendocument.spreadsheet".to_owned()),
            ("META-INF/manifest.xml", "<manifest:manifest/>".to_owned()),
            ("content.xml", format!("<table:table table:name='S'>{rows}</table:table>")),
        ]
        .map(|(name, text)| (name.to_owned(), text)),
    )
}

#[test]
fn a_workbook_reads_as_its_table_does() {
    let with_notes = xlsx(&[("Read me", "Four points\nMade up"), ("Data", FOUR), ("Empty", "")]);
    for (name, bytes) in [("t.xlsx", with_notes), ("t.ods", ods(FOUR))] {
        let sandbox = Sandbox::with(&[]);
        sandbox.write(name, bytes);
        let read = sandbox.run(&format!("render {name} --format json")).succeeds();
        assert_eq!(merges(&read.parse().unwrap()), merges(&trace(POINTS)), "{name}");
    }
}

#[test]
fn a_number_is_its_shortest_decimal_and_a_date_is_no_number() {
    let book = xlsx(&[("S", "day,x\n@46388,0.10000000000000001\n@46389,0.29999999999999999")]);
    let read = render(book, "").succeeds().parse().unwrap();
    assert_eq!(merges(&read), merges(&trace("points: {2027-01-01: 0.1, 2027-01-02: 0.3}")));
}

#[test]
fn of_several_tables_one_must_be_chosen() {
    let book = xlsx(&[("Week 1", FOUR), ("50%, rounded", "x\n1\n4")]);
    asks(&book, "several sheets", &[POINTS, "points: [1, 4]"]);
    render(&book, "sheet: Week 3").fails(2, &["no sheet `Week 3`", "`Week 1`"]);
    render(FOUR, "sheet: 1").fails(2, &["`sheet` does not apply"]);
}

#[test]
fn a_fault_is_found_by_its_row() {
    render(xlsx(&[("S", "Title\n\nname,x\nA,1\nB,2\nC,#DIV/0!")]), "")
        .fails(2, &["t.csv:6:", "`#DIV/0!`"]);
    render(&xlsx(&[("S", FOUR)])[..200], "").fails(2, &["t.csv cannot be read as a workbook"]);
}
