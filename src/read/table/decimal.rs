//! Which mark a table uses for decimals. The other one may separate thousands.

use super::cell::looks_numeric;
use super::options::Table;
use crate::read::data::Row;
use crate::read::names::quoted;
use crate::read::notation::{Notation, is_grouped};
use crate::read::reader::{Cell, Reader};

/// The reader for the numerals in `rows`. `name` says which row and column a cell is in.
pub fn reader<'a>(
    table: &Table<'a>,
    rows: &[Row<'_>],
    name: impl Fn(usize, usize) -> String,
) -> Option<Reader<'a>> {
    let find = |mark: char, test: &dyn Fn(&str) -> bool| {
        rows.iter().enumerate().find_map(|(row, Row { cells, .. })| {
            let fits = |text: &str| text.contains(mark) && test(text) && looks_numeric(text);
            let column = cells.iter().position(|cell| fits(cell.text))?;
            let Cell { text, at } = cells[column];
            Some((format!("{} is {}", name(row, column), quoted(text)), at))
        })
    };
    // `1.5` shows that the point marks decimals, and `1,234.5` also that the comma groups.
    let marks_decimals = |mark| find(mark, &|text| is_decimal(text, mark)).is_some();
    let groups = |mark| {
        let has_more_marks = |text: &str| text.matches([',', '.']).count() > 1;
        find(mark, &|text| is_grouped(text, mark) && has_more_marks(text)).is_some()
    };
    let has_commas = find(',', &|_| true).is_some();
    // Where semicolons separate cells, a point is as likely to separate thousands.
    if !has_commas && table.delimiter != b';' && table.decimal_comma.is_none() {
        return Some(Reader { notation: Notation::DecimalPoint, ..table.reader });
    }
    let is_comma = table.decimal_comma.unwrap_or_else(|| marks_decimals(',') || groups('.'));
    let (decimal, other) = if is_comma { (',', '.') } else { ('.', ',') };
    if is_comma && let Some((found, at)) = find('.', &|text| !is_grouped(text, '.')) {
        let message = format!("{found}, with a point, but this table has decimal commas");
        return table.reader.fail(at, message, "use one decimal mark throughout");
    }
    if table.decimal_comma.is_none() && !groups(other) {
        let is_proven = marks_decimals(decimal);
        let mark = if is_proven || has_commas { other } else { decimal };
        if let Some((found, at)) = find(mark, &|text| is_grouped(text, mark)) {
            let [name, other_name] =
                if mark == ',' { ["comma", "point"] } else { ["point", "comma"] };
            let way = |purpose, name| table.options.way(purpose, &[("decimal", name)]);
            let mut ways = vec![way("if it separates thousands", other_name)];
            ways.extend((!is_proven).then(|| way("if it marks decimals", name)));
            let question =
                format!("{found}, which is ambiguous: its {name} may mark decimals or thousands");
            return table.ask(at, question, &ways);
        }
    }
    let notation = if is_comma { Notation::DecimalComma } else { Notation::DecimalPoint };
    Some(Reader { notation, ..table.reader })
}

/// Whether `mark` is the last mark of a numeral, and cannot separate thousands there.
fn is_decimal(text: &str, mark: char) -> bool {
    text.rfind([',', '.']) == text.find(mark) && !is_grouped(text, mark)
}
