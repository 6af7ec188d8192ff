//! Tables and matrices as LaTeX.

use std::fmt::Write;

use super::body::Writer;
use crate::render::write::measure;
use crate::render::write::table::{Column, ColumnBlock};
use crate::render::write::tree::{Align, Cell, Inline, Table};

/// Even a table of few rows may break across pages if they wrap to more lines than this.
const MAX_UNBROKEN_LINES: f32 = 36.0;

impl Writer {
    pub fn table(&mut self, table: &Table) {
        let blocks = table.blocks(self.room);
        for (index, block) in blocks.iter().enumerate() {
            let is_long = !block.is_small() || lines(block) > MAX_UNBROKEN_LINES;
            self.out.push_str(if is_long { r"\begin{longgrid}" } else { r"\begin{grid}" });
            self.out.push_str(if has_tall_maths(table) { "[1.4]{" } else { "{" });
            for column in &block.columns {
                column_type(&mut self.out, column, is_long);
            }
            self.out.push_str("}\n");
            for (index, row) in block.rows.iter().enumerate() {
                self.row(block, row, index == 0);
                // No page starts or ends with fewer than three rows.
                let is_near_an_end = matches!(index, 1 | 2) || index + 3 >= block.rows.len();
                self.out.push_str(if is_long && is_near_an_end { "*\n" } else { "\n" });
                if index == 0 {
                    self.out.push_str(if is_long { "\\midrule\\endhead\n" } else { "\\midrule\n" });
                }
            }
            self.out.push_str(if is_long { "\\end{longgrid}\n" } else { "\\end{grid}\n" });
            if index + 1 == blocks.len() {
                self.command(r"\exhibitcaption{", &table.caption);
            }
            self.out.push_str("\\afterexhibit\n");
        }
    }

    fn row<'t, 'a>(&mut self, block: &ColumnBlock<'t, 'a>, row: &'t [Cell<'a>], is_head: bool) {
        for (index, (column, cell)) in block.cells(row).enumerate() {
            self.out.push_str(if index > 0 { " & " } else { "" });
            if !cell.content.is_empty() {
                self.cell(cell, column, is_head);
            }
        }
        self.out.push_str(r" \tabularnewline");
    }

    fn cell(&mut self, cell: &Cell, column: &Column, in_head: bool) {
        let commands = [
            (r"\columnhead{", in_head && cell.members.is_empty()),
            (r"\clusterhead{", in_head && !cell.members.is_empty() && !column.wraps),
            (r"\clustername{", !cell.members.is_empty()),
            (r"\newentry{", cell.is_new()),
            (r"\bestentry{", cell.is_best()),
        ];
        let commands = commands.iter().filter(|(_, applies)| *applies);
        self.out.extend(commands.clone().map(|(command, _)| *command));
        let signed =
            if column.align == Align::Right && !in_head { cell.with_minus() } else { None };
        let room = if column.wraps { column.width } else { f32::INFINITY };
        self.inlines(signed.as_deref().unwrap_or(&cell.content), room);
        if !in_head && let Some(padding) = column.padding(cell) {
            let ems = padding.digits as f32 / 2.0 + if padding.point { 0.278 } else { 0.0 };
            let _ = write!(self.out, r"\pad{{{ems}}}");
        }
        self.out.extend(commands.map(|_| '}'));
    }
}

fn has_tall_maths(table: &Table) -> bool {
    let mut content = table.rows.iter().flatten().flat_map(|cell| &cell.content);
    content.any(|inline| matches!(inline, Inline::Math(tex) if tex.contains(r"\sqrt") || tex.contains(r"\frac")))
}

fn lines(block: &ColumnBlock) -> f32 {
    let heights = block.rows.iter().map(|row| {
        let cells = block.cells(row).filter(|(column, _)| column.wraps);
        let lines = cells.map(|(column, cell)| 1.3 * measure::line(&cell.content) / column.width);
        measure::widest(lines).ceil().max(1.0)
    });
    heights.sum()
}

/// A table that breaks across pages needs every width given, to come out right in one pass.
fn column_type(out: &mut String, column: &Column, is_long: bool) {
    let (natural, wrapping) = match column.align {
        Align::Left => ('l', 'L'),
        Align::Centre => ('c', 'C'),
        Align::Right => ('r', 'R'),
    };
    let _ = match (column.wraps, is_long) {
        (true, _) => write!(out, "{wrapping}{{{:.1}em}}", column.width),
        (false, true) => write!(out, "w{{{natural}}}{{{:.1}em}}", column.width),
        (false, false) => write!(out, "{natural}"),
    };
}
