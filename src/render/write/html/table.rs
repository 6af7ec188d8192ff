//! Tables and matrices as HTML. A page styles its cells by class; a *bare* table, in a learning
//! management system, has only tags and attributes to do it with.

use std::fmt::Write;

use super::body::Writer;
use super::math::PHONE;
use crate::diagnostic::Diagnostic;
use crate::render::write::table::{Column, ColumnBlock, Padding};
use crate::render::write::tree::{Align, Cell, Inline, Table};

/// The width of the text column, in a table's ems. A wider table would be cut off in print.
const ROOM: f32 = 48.0;

/// Without a style sheet, the table carries the style for its cells. Moodle and Canvas limit a
/// question's size, and a style on each cell would be most of it.
const BARE_TABLE: &str = "<div style=\"overflow-x:auto\"><table border=\"1\" cellpadding=\"6\" \
    style=\"border-collapse:collapse;margin:1em 0;text-align:right\">";

impl Writer<'_> {
    pub fn table(&mut self, table: &Table) -> Result<(), Diagnostic> {
        if table.caption.is_empty() {
            return self.table_within(table, ROOM);
        }
        self.out.push_str("<figure>\n");
        self.table_within(table, ROOM)?;
        self.end_figure(&table.caption)
    }

    pub fn table_within(&mut self, table: &Table, room: f32) -> Result<(), Diagnostic> {
        for block in table.blocks(room) {
            let focus = if block.width() > PHONE { " tabindex=\"0\"" } else { "" };
            let class = if table.is_matrix { " class=\"matrix\"" } else { "" };
            let frame = if block.is_small() { "scroll" } else { "scroll tall" };
            match self.lms {
                Some(_) => self.out.push_str(BARE_TABLE),
                None => {
                    self.out.extend(["<div class=\"", frame, "\"", focus, "><table", class, ">"])
                }
            }
            self.rows(&block)?;
            self.out.push_str("</tbody></table></div>\n");
        }
        Ok(())
    }

    fn rows(&mut self, block: &ColumnBlock) -> Result<(), Diagnostic> {
        for (index, row) in block.rows.iter().enumerate() {
            self.out.push_str(if index == 0 { "<thead><tr>" } else { "<tr>" });
            for (column, cell) in block.cells(row) {
                self.cell(cell, column, index == 0)?;
            }
            self.out.push_str(if index == 0 { "</tr></thead><tbody>\n" } else { "</tr>\n" });
        }
        Ok(())
    }

    fn cell(&mut self, cell: &Cell, column: &Column, in_head: bool) -> Result<(), Diagnostic> {
        let (open, close) = match (in_head, cell.content.is_empty(), cell.members.is_empty()) {
            (true, false, _) => ("<th scope=\"col\"", "</th>"),
            (false, false, false) => ("<th scope=\"row\"", "</th>"),
            _ => ("<td", "</td>"),
        };
        let padding = if in_head { None } else { column.padding(cell) };
        self.out.push_str(open);
        let marks = if self.lms.is_some() {
            self.out.push_str(bare_alignment(cell, column));
            bare_marks(cell)
        } else {
            attributes(&mut self.out, cell, column, padding);
            ["", ""]
        };
        self.out.extend([">", marks[0]]);
        let signed =
            if column.align == Align::Right && !in_head { cell.with_minus() } else { None };
        let start = self.out.len();
        self.inlines(signed.as_deref().unwrap_or(&cell.content))?;
        if close == "</th>" && matches!(cell.content[..], [Inline::Math(_)]) {
            name_formula(&mut self.out, start);
        }
        self.out.extend([marks[1], close]);
        Ok(())
    }
}

/// MathML lends no text to the name of a heading, so the formula at `start` gets its symbols as one.
fn name_formula(out: &mut String, start: usize) {
    let symbols: String = out[start..].split(['<', '>']).step_by(2).collect();
    if let Some(at) = out[start..].find("<math") {
        let label = format!(" aria-label=\"{}\"", symbols.replace('"', "&quot;"));
        out.insert_str(start + at + "<math".len(), &label);
    }
}

fn attributes(out: &mut String, cell: &Cell, column: &Column, padding: Option<Padding>) {
    let is_filled = !cell.content.is_empty();
    let classes = [
        ("right", is_filled && column.align == Align::Right),
        ("centre", is_filled && column.align == Align::Centre),
        ("long", is_filled && column.may_wrap()),
        ("new", cell.is_new()),
        ("best", cell.is_best()),
    ];
    let classes = classes.iter().filter(|(_, applies)| *applies).map(|(class, _)| class);
    list_attribute(out, "class", classes);
    list_attribute(out, "data-members", cell.members.iter());
    let operands = cell.entry.iter().flat_map(|entry| &entry.operands);
    list_attribute(out, "data-operands", operands.map(|[a, b]| format!("{a}-{b}")));
    if let Some(Padding { digits, point }) = padding {
        // In widths of a digit. A point is about half of one.
        let _ = write!(out, " style=\"--pad:{digits}{}ch\"", if point { ".5" } else { "" });
    }
}

/// Appends an attribute whose values are parted by spaces, if there are any.
fn list_attribute(out: &mut String, name: &str, values: impl Iterator<Item: ToString>) {
    let values: Vec<String> = values.map(|value| value.to_string()).collect();
    if !values.is_empty() {
        let _ = write!(out, " {name}=\"{}\"", values.join(" "));
    }
}

fn bare_alignment(cell: &Cell, column: &Column) -> &'static str {
    match column.align {
        _ if cell.content.is_empty() => "",
        Align::Left => " align=\"left\"",
        Align::Centre => " align=\"center\"",
        Align::Right => "",
    }
}

/// The tags around a matrix's entry that is new, or that merges.
fn bare_marks(cell: &Cell) -> [&'static str; 2] {
    match (cell.is_new(), cell.is_best()) {
        (true, true) => ["<b><i>", "</i></b>"],
        (true, false) => ["<i>", "</i>"],
        (false, true) => ["<b>", "</b>"],
        (false, false) => ["", ""],
    }
}
