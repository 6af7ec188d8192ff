//! One sheet of a workbook, written as CSV so that it is read like any other table.
//!
//! Each row of the sheet is one line of the text, so a message's line is the sheet's row.

use std::fmt::Display;
use std::io::Cursor;

use calamine::{Data, Range, Reader, SheetType, SheetVisible};

use super::options::{Options, can_be_pasted, parse_range};
use crate::diagnostic::Diagnostic;
use crate::read::limits::{MAX_CELLS, MAX_UNPACKED_BYTES};
use crate::read::names::{folded, quoted, some_of};
use crate::read::yaml::Fields;

/// Whether bytes start as a zip archive (`.xlsx`, `.ods`) or a compound file (`.xls`) does.
pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0")
}

/// The name and the text of the sheet that the options name, or else of the one with a table.
pub fn read(
    name: &str,
    bytes: &[u8],
    options: &Options<'_>,
) -> Result<(String, String), Diagnostic> {
    let unreadable = |cause: &dyn Display| {
        Diagnostic::error(format!("{name} cannot be read as a workbook: {cause}"))
            .hint("open it in a spreadsheet, and save it without a password as .xlsx or CSV")
    };
    let archive = zip::ZipArchive::new(Cursor::new(bytes)).ok();
    if archive.and_then(|archive| archive.decompressed_size()) > Some(MAX_UNPACKED_BYTES as u128) {
        let limit = MAX_UNPACKED_BYTES >> 20;
        let message = format!("{name} unpacks to more than the limit of {limit} MiB");
        return Err(Diagnostic::error(message).hint("save the one sheet as CSV"));
    }
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes))
        .map_err(|_| unreadable(&"it is damaged, locked or of another kind"))?;
    let sheets = workbook.sheets_metadata().to_vec();
    let names: Vec<&str> = sheets.iter().map(|sheet| sheet.name.as_str()).collect();
    let stated = stated_sheet(name, &names, &options.keys)?;
    let mut filled = Vec::new();
    for (index, sheet) in sheets.iter().enumerate() {
        let is_shown = sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible;
        if !stated.map_or(is_shown, |stated| stated == index) {
            continue;
        }
        let cells = workbook.worksheet_range(&sheet.name).map_err(|cause| unreadable(&cause))?;
        if cells.width() * cells.height() > MAX_CELLS {
            let sheet = quoted(&sheet.name);
            let message = format!("sheet {sheet} of {name} is past the limit of {MAX_CELLS} cells");
            return Err(Diagnostic::error(message).hint("delete what stands far from the table"));
        }
        if !cells.is_empty() {
            filled.push((index, cells));
        }
    }
    // A sheet of notes is one column of text.
    let is_number = |cell: &Data| matches!(cell, Data::Int(_) | Data::Float(_));
    let is_table =
        |cells: &Range<Data>| cells.width() > 1 || cells.used_cells().any(|(.., c)| is_number(c));
    if filled.iter().any(|(_, cells)| is_table(cells)) {
        filled.retain(|(_, cells)| is_table(cells));
    }
    let way = |&(index, _): &(usize, _)| {
        let (name, number) = (names[index], (index + 1).to_string());
        let key = if can_be_pasted(name) { name } else { &number };
        options.way(format!("to read {}", quoted(name)), &[("sheet", key)])
    };
    match &filled[..] {
        [] => Ok((names.get(stated.unwrap_or(0)).unwrap_or(&"").to_string(), String::new())),
        [(index, cells)] => Ok((names[*index].to_owned(), as_csv(cells))),
        several => Err(Diagnostic::error(format!("{name} has tables on several sheets"))
            .hint(several.iter().take(12).map(way).collect::<Vec<_>>().join("\n"))),
    }
}

fn stated_sheet(
    file: &str,
    names: &[&str],
    keys: &Fields<'_>,
) -> Result<Option<usize>, Diagnostic> {
    let Some(typed) = keys.cell("sheet") else { return Ok(None) };
    let named = names.iter().position(|name| folded(name.trim()) == folded(typed.text.trim()));
    named.or_else(|| Some(parse_range(typed.text, names.len())?.start)).map(Some).ok_or_else(|| {
        let message = format!("{file} has no sheet {}", quoted(typed.text));
        let hint = format!("use one of {}", some_of(names.iter().copied()));
        keys.reader.place(typed.at).error(message).hint(hint)
    })
}

fn as_csv(cells: &Range<Data>) -> String {
    let rows_above = cells.start().map_or(0, |(row, _)| row as usize);
    let mut csv = csv::Writer::from_writer(vec![b'\n'; rows_above.min(1 << 20)]);
    for row in cells.rows() {
        csv.write_record(row.iter().map(text_of)).expect("rows of one length fit in memory");
    }
    String::from_utf8_lossy(&csv.into_inner().unwrap_or_default()).into_owned()
}

/// A number is its shortest decimal. A date is stored as a count of days, but is never a number.
fn text_of(cell: &Data) -> String {
    match cell {
        Data::Float(value) if *value != 0.0 && !(1e-6..1e21).contains(&value.abs()) => {
            format!("{value:e}")
        }
        Data::Bool(value) => value.to_string().to_uppercase(),
        Data::DateTime(moment) if moment.is_duration() || moment.as_f64() < 1.0 => {
            let seconds = (moment.as_f64() * 86_400.0).round() as u64;
            format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
        }
        Data::DateTime(moment) => match moment.to_ymd_hms_milli() {
            (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, second, _) => {
                format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
            }
        },
        other => other.to_string().replace("\r\n", " ").replace(['\r', '\n'], " "),
    }
}
