//! Blocks and inlines as nodes of pandoc's tree. The styles are in `shell/word-styles.xml`.

use serde_json::{Value, json};

use super::math;
use crate::diagnostic::Diagnostic;
use crate::page::ImageKind;
use crate::render::write::table::{Column, ColumnBlock};
use crate::render::write::tree::{
    Align, Block, Cell, Group, GroupKind, Inline, Picture, Style, Table,
};

/// The width of the text, in ems. Word's formulas are a little wider than TeX's.
const ROOM: f32 = 36.0;
/// The same in a table, whose text is smaller, and the space between two of its columns.
const TABLE_ROOM: f32 = 39.0;
const GAP: f32 = 1.5;

pub struct Writer {
    /// The figures.
    pub files: Vec<(String, Vec<u8>)>,
    /// About a picture that Word cannot show.
    pub refusal: Option<Diagnostic>,
}

fn node(kind: &str, content: impl Into<Value>) -> Value {
    json!({"t": kind, "c": content.into()})
}

fn bare(kind: &str) -> Value {
    json!({"t": kind})
}

fn no_attributes() -> Value {
    json!(["", [], []])
}

fn styled(style: &str, content: Vec<Value>) -> Value {
    node("Div", json!([["", [], [["custom-style", style]]], [node("Para", content)]]))
}

fn raw(xml: &str) -> Value {
    node("RawInline", json!(["openxml", xml]))
}

pub fn page_break() -> Value {
    node("Para", [raw(r#"<w:r><w:br w:type="page"/></w:r>"#)])
}

/// A label, and a line to write on that runs from it to the margin.
fn answer_line(label: &[Inline]) -> Value {
    let mut content = inlines(label, ROOM);
    content.push(raw("<w:r><w:tab/></w:r>"));
    styled("Answer Line", content)
}

/// An option, behind a box to tick.
fn option(text: &[Inline]) -> Value {
    node("Para", [vec![words("☐ ")], inlines(text, ROOM)].concat())
}

fn heading(level: usize, content: &[Inline]) -> Value {
    node("Header", json!([level, no_attributes(), inlines(content, ROOM)]))
}

fn caption(content: &[Inline]) -> Option<Value> {
    (!content.is_empty()).then(|| styled("caption", inlines(content, ROOM)))
}

/// Whether the paragraph before it stays on its page.
fn needs_lead_in(block: &Block) -> bool {
    matches!(block, Block::Table(_) | Block::Picture(_) | Block::Image { .. } | Block::Space { .. })
}

impl Writer {
    pub fn new() -> Self {
        Self { files: Vec::new(), refusal: None }
    }

    pub fn blocks(&mut self, blocks: &[Block]) -> Vec<Value> {
        let mut out = Vec::new();
        for (index, block) in blocks.iter().enumerate() {
            match block {
                Block::Heading { level, content } => out.push(heading(*level, content)),
                Block::Paragraph(content) if blocks.get(index + 1).is_some_and(needs_lead_in) => {
                    out.push(styled("Lead In", inlines(content, ROOM)));
                }
                Block::Paragraph(content) => out.push(node("Para", inlines(content, ROOM))),
                Block::Formula(tex) => {
                    let rows = math::rows(tex, ROOM - 3.0).into_iter().enumerate();
                    out.extend(rows.map(|(index, row)| formula_row(index, &row)));
                }
                Block::Code { text, .. } => {
                    out.push(node("CodeBlock", json!([no_attributes(), text.trim_end()])));
                }
                Block::List { first_number, items } => out.push(self.list(*first_number, items)),
                Block::Quote(blocks) => out.push(node("BlockQuote", self.blocks(blocks))),
                Block::Divider => out.push(bare("HorizontalRule")),
                Block::Table(own) => out.extend(tables(own)),
                Block::Picture(picture) => {
                    out.push(self.picture(picture));
                    out.extend(caption(&picture.caption));
                }
                Block::Image { image, description, caption: words } => {
                    self.refusal =
                        self.refusal.take().or(image.check_is_not(ImageKind::Pdf, "Word").err());
                    out.push(self.figure(image.file_name(""), image.bytes.clone(), description));
                    out.extend(caption(words));
                }
                Block::Group(group) => out.extend(self.group(group)),
                Block::Space { lines } => out.extend((0..*lines).map(|_| answer_line(&[]))),
                Block::Stepper(_) | Block::AnswerBox(..) => {}
            }
        }
        out
    }

    fn list(&mut self, first_number: Option<u64>, items: &[Vec<Block>]) -> Value {
        let items = Vec::from_iter(items.iter().map(|item| self.blocks(item)));
        match first_number {
            Some(first) => {
                node("OrderedList", json!([[first, bare("Decimal"), bare("Period")], items]))
            }
            None => node("BulletList", items),
        }
    }

    fn group(&mut self, Group { kind, title, blocks, .. }: &Group) -> Vec<Value> {
        let mut out = Vec::new();
        // With no margin to stand in, a question's marks follow its heading.
        if let (GroupKind::Question, [Block::Heading { level, content }, rest @ ..]) =
            (kind, &blocks[..])
        {
            out.push(heading(*level, &[content, &[Inline::Text(" ".into())][..], title].concat()));
            out.extend(self.blocks(rest));
            return out;
        }
        if !title.is_empty() {
            out.push(styled("Block Title", inlines(title, ROOM)));
        }
        match kind {
            GroupKind::CallOut => out.push(node("BlockQuote", self.blocks(blocks))),
            GroupKind::Fields | GroupKind::Options => {
                let line = if *kind == GroupKind::Fields { answer_line } else { option };
                for block in blocks {
                    match block {
                        Block::Paragraph(label) => out.push(line(label)),
                        other => out.extend(self.blocks(std::slice::from_ref(other))),
                    }
                }
            }
            _ => out.extend(self.blocks(blocks)),
        }
        out
    }

    fn picture(&mut self, picture: &Picture) -> Value {
        let file = format!("figure-{}.svg", self.files.len() + 1);
        self.figure(file, picture.svg_file().into(), &picture.description)
    }

    fn figure(&mut self, file: String, contents: Vec<u8>, description: &str) -> Value {
        let description = [words(description)];
        let image = node("Image", json!([no_attributes(), description, [file, ""]]));
        self.files.push((file, contents));
        styled("Figure", vec![image])
    }
}

/// A formula that has a paragraph to itself is centred, so a space stands before it. Later rows hang.
fn formula_row(index: usize, tex: &str) -> Value {
    let space = if index == 0 { "\u{200b}" } else { "\u{2003}\u{2003}" };
    styled("Working", vec![words(space), formula(tex)])
}

fn formula(tex: &str) -> Value {
    node("Math", json!([bare("InlineMath"), tex]))
}

fn words(text: &str) -> Value {
    node("Str", text.replace(char::is_control, " "))
}

fn inlines(content: &[Inline], room: f32) -> Vec<Value> {
    // What came before each style or link that is open.
    let (mut out, mut outer) = (Vec::new(), Vec::new());
    let mut target = "";
    for inline in content {
        match inline {
            Inline::Text(text) => out.push(words(text)),
            Inline::Code(code) => out.push(node("Code", json!([no_attributes(), code]))),
            Inline::Math(tex) => {
                for (index, row) in math::rows(tex, room).iter().enumerate() {
                    out.extend((index > 0).then(|| bare("Space")));
                    out.push(formula(row));
                }
            }
            Inline::Break => out.push(bare("LineBreak")),
            Inline::Open(_) => outer.push(std::mem::take(&mut out)),
            Inline::OpenLink(url) => {
                target = url;
                outer.push(std::mem::take(&mut out));
            }
            Inline::Close(_) | Inline::CloseLink => {
                let inside = std::mem::replace(&mut out, outer.pop().unwrap_or_default());
                out.push(match inline {
                    Inline::Close(Style::Emphasis) => node("Emph", inside),
                    Inline::Close(Style::Strong) => node("Strong", inside),
                    // Headings have no bookmarks to lead to.
                    _ if target.starts_with('#') => node("Span", json!([no_attributes(), inside])),
                    _ => node("Link", json!([no_attributes(), inside, [target, ""]])),
                });
            }
        }
    }
    out
}

fn tables(table: &Table) -> Vec<Value> {
    let mut out = Vec::from_iter(table.blocks(TABLE_ROOM).iter().map(grid));
    out.extend(caption(&table.caption));
    out
}

fn grid(block: &ColumnBlock) -> Value {
    let columns = block.columns.iter().map(|column| {
        let align = match column.align {
            Align::Left => "AlignLeft",
            Align::Centre => "AlignCenter",
            Align::Right => "AlignRight",
        };
        json!([bare(align), node("ColWidth", (column.width + GAP) / (TABLE_ROOM + GAP))])
    });
    let mut rows = block.rows.iter().enumerate().map(|(index, row)| {
        let cells = block.cells(row).map(|(column, own)| cell(own, column, index == 0));
        json!([no_attributes(), Vec::from_iter(cells)])
    });
    let head = json!([no_attributes(), Vec::from_iter(rows.next())]);
    let body = json!([[no_attributes(), 0, [], Vec::from_iter(rows)]]);
    let (columns, foot) = (Vec::from_iter(columns), json!([no_attributes(), []]));
    node("Table", json!([no_attributes(), [null, []], columns, head, body, foot]))
}

fn cell(cell: &Cell, column: &Column, in_head: bool) -> Value {
    let mut content = inlines(cell.with_minus().as_deref().unwrap_or(&cell.content), column.width);
    if !in_head && let Some(padding) = column.padding(cell) {
        // Spaces as wide as a point and as a digit.
        let point = if padding.point { "\u{202f}" } else { "" };
        content.push(words(&[point, &"\u{2007}".repeat(padding.digits)].concat()));
    }
    if matches!(cell.content[..], [Inline::Math(_)]) {
        content.insert(0, words("\u{200b}"));
    }
    for (style, applies) in [("Emph", cell.is_new()), ("Strong", cell.is_best())] {
        if applies {
            content = vec![node(style, content)];
        }
    }
    json!([no_attributes(), bare("AlignDefault"), 1, 1, [styled("Table Text", content)]])
}
