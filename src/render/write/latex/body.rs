//! Blocks and inlines as LaTeX. The commands are defined in `shell/style.tex`.

use std::fmt::Write;

use super::images::Images;
use super::{math, text};
use crate::figure::{self, Size};
use crate::render::write::beside::{self, Beside};
use crate::render::write::measure;
use crate::render::write::tree::{Block, Drawing, Group, GroupKind, Inline, Picture, Style};

/// The width of the text, in ems.
const ROOM: f32 = 46.9;
/// What a list, a quotation or a call-out takes from it.
const INDENT: f32 = 2.5;

pub struct Writer {
    pub out: String,
    pub has_links: bool,
    pub images: Images,
    pub room: f32,
    is_working: bool,
    is_step: bool,
}

impl Writer {
    pub fn new() -> Self {
        Self {
            out: String::new(),
            has_links: false,
            images: Images::default(),
            room: ROOM,
            is_working: false,
            is_step: false,
        }
    }

    pub fn blocks(&mut self, blocks: &[Block]) {
        // Paper cannot fold a solution away, so it waits until the questions have all been asked.
        let is = |at: usize, kind| matches!(blocks.get(at), Some(Block::Group(group)) if group.kind == kind);
        let mut solutions = Vec::new();
        for (index, block) in blocks.iter().enumerate() {
            match block {
                Block::Group(group)
                    if is(index, GroupKind::Solution)
                        && index > 0
                        && is(index - 1, GroupKind::Question) =>
                {
                    solutions.push(group);
                    if !is(index + 1, GroupKind::Question) {
                        for solution in solutions.drain(..) {
                            self.group(solution, None);
                        }
                    }
                }
                Block::Heading { level, content } => self.heading(*level, content),
                Block::Paragraph(content) => {
                    self.inlines(content, self.room);
                    let introduces =
                        blocks.get(index + 1).is_some_and(|next| introduces(content, next));
                    self.out.push_str(if introduces { "\\par\\nobreak\n" } else { "\n\n" });
                }
                Block::Formula(tex) => {
                    math::display(&mut self.out, tex, self.room, self.is_working)
                }
                Block::Code { text, .. } => self.code(text),
                Block::List { first_number, items } => self.list(*first_number, items),
                Block::Quote(blocks) => self.indented("quote", |writer| writer.blocks(blocks)),
                Block::Divider => self.out.push_str("\\divider\n"),
                Block::Table(table) => self.table(table),
                Block::Picture(picture) => self.picture(picture),
                Block::Image { image, caption, .. } => {
                    let drawing = self.images.include(image);
                    self.drawing(&drawing, caption);
                }
                Block::Group(group) => self.group(group, blocks.get(index + 1)),
                Block::Space { lines } => drop(writeln!(self.out, r"\answerlines{{{lines}}}")),
                Block::Stepper(_) | Block::AnswerBox(..) => {}
            }
        }
        for solution in solutions {
            self.group(solution, None);
        }
    }

    fn heading(&mut self, level: usize, content: &[Inline]) {
        self.out.push_str(match level {
            _ if self.is_step => r"\stephead{",
            1 => r"\pagetitle{",
            2 => r"\section*{",
            3 => r"\subsection*{",
            _ => r"\subsubsection*{",
        });
        self.inlines(content, self.room / 2.0);
        self.out.push_str("}\n");
    }

    /// Writes `open`, the content and a closing brace, unless there is no content.
    pub fn command(&mut self, open: &str, content: &[Inline]) {
        if !content.is_empty() {
            self.out.push_str(open);
            self.inlines(content, self.room);
            self.out.push_str("}\n");
        }
    }

    pub fn inlines(&mut self, content: &[Inline], room: f32) {
        for inline in content {
            match inline {
                Inline::Text(words) => text::wrapping(&mut self.out, words, room),
                Inline::Code(code) => {
                    self.out.push_str(r"\texttt{");
                    text::wrapping(&mut self.out, code, room * 0.6);
                    self.out.push('}');
                }
                Inline::Math(tex) => math::inline(&mut self.out, tex, room),
                Inline::Break => self.out.push_str("\\leavevmode\\newline\n"),
                Inline::Open(Style::Emphasis) => self.out.push_str(r"\emph{"),
                Inline::Open(Style::Strong) => self.out.push_str(r"\textbf{"),
                // One pass of TeX cannot find a place in the same document.
                Inline::OpenLink(url) if url.starts_with('#') => self.out.push('{'),
                Inline::OpenLink(url) => {
                    self.has_links = true;
                    let url = url.replace('%', r"\%").replace('#', r"\#").replace('&', r"\&");
                    self.out.extend([r"\href{", &url, "}{"]);
                }
                Inline::Close(_) | Inline::CloseLink => self.out.push('}'),
            }
        }
    }

    fn environment(&mut self, name: &str, write: impl FnOnce(&mut Self)) {
        self.out.extend([r"\begin{", name, "}\n"]);
        write(self);
        self.out.extend([r"\end{", name, "}\n\n"]);
    }

    fn indented(&mut self, name: &str, write: impl FnOnce(&mut Self)) {
        self.room -= INDENT;
        self.environment(name, write);
        self.room += INDENT;
    }

    fn code(&mut self, code: &str) {
        self.environment("code", |writer| {
            for line in code.lines() {
                writer.out.push_str(r"\codeline{");
                text::code_line(&mut writer.out, line);
                writer.out.push_str("}\n");
            }
        });
    }

    fn list(&mut self, first_number: Option<u64>, items: &[Vec<Block>]) {
        self.indented("itemize", |writer| {
            for (item, offset) in items.iter().zip(0..) {
                match first_number {
                    Some(first) => drop(write!(writer.out, r"\item[{}.] ", first + offset)),
                    None => writer.out.push_str(r"\item "),
                }
                // The label needs a line to stand on.
                if !matches!(item.first(), Some(Block::Paragraph(_))) {
                    writer.out.push_str("\\leavevmode\\par\\nobreak\n");
                }
                writer.blocks(item);
            }
        });
    }

    fn group(&mut self, Group { kind, name, title, blocks }: &Group, next: Option<&Block>) {
        let write = |writer: &mut Self| {
            writer.command(r"\blocktitle{", title);
            writer.blocks(blocks);
        };
        match kind {
            GroupKind::CallOut => self.indented(&format!("{name}block"), |writer| {
                writer.command(r"\callouttitle{", title);
                writer.blocks(blocks);
                if matches!(next, Some(Block::Group(next)) if next.kind == GroupKind::CallOut) {
                    writer.out.push_str("\\beforecallout\n");
                }
            }),
            GroupKind::Lead | GroupKind::Byline | GroupKind::Solution | GroupKind::Question => {
                self.environment(name, write);
            }
            GroupKind::Working if beside::is_paired(blocks, self.room) => {
                self.environment(name, |writer| {
                    writer.command(r"\blocktitle{", title);
                    math::paired(&mut writer.out, blocks);
                });
            }
            GroupKind::Working => {
                let was_working = std::mem::replace(&mut self.is_working, true);
                self.environment(name, write);
                self.is_working = was_working;
            }
            GroupKind::Options => self.environment(name, |writer| writer.options(blocks)),
            GroupKind::Fields => {
                for block in blocks {
                    match block {
                        Block::Paragraph(label) => self.command(r"\field{", label),
                        other => self.blocks(std::slice::from_ref(other)),
                    }
                }
            }
            GroupKind::Beside => {
                self.command(r"\blocktitle{", title);
                match Beside::new(blocks, self.room) {
                    Some(beside) => self.beside(&beside),
                    None => self.blocks(blocks),
                }
            }
            GroupKind::Section => {
                let was_step = std::mem::replace(&mut self.is_step, *name == "step");
                write(self);
                self.is_step = was_step;
            }
            GroupKind::Plain => write(self),
        }
    }

    fn beside(&mut self, beside: &Beside) {
        self.blocks(beside.above);
        let room = std::mem::replace(&mut self.room, beside.text_width);
        let _ = writeln!(self.out, r"\begin{{beside}}{{{:.1}em}}", beside.aside_width);
        self.blocks(beside.before);
        self.blocks(beside.after);
        self.out.push_str("\\aside\n");
        // A table keeps the shape in which it was measured.
        self.room = room;
        self.blocks(std::slice::from_ref(beside.aside));
        self.out.push_str("\\end{beside}\n\n");
    }

    /// Each paragraph behind a box to tick, in the fewest even rows that keep each on one line.
    fn options(&mut self, blocks: &[Block]) {
        let texts = Vec::from_iter(blocks.iter().filter_map(|block| {
            if let Block::Paragraph(text) = block { Some(text) } else { None }
        }));
        let width = measure::widest(texts.iter().map(|text| measure::line(text))) + INDENT;
        let rows = texts.len().div_ceil(((self.room / width) as usize).max(1));
        for text in &texts {
            self.command(&format!(r"\option{{{}}}{{", texts.len().div_ceil(rows)), text);
        }
    }

    fn picture(&mut self, picture: &Picture) {
        let drawing = match picture.drawing {
            Drawing::Single(figure) => figure::latex(figure, Size::Full, &text::escaped),
            Drawing::Gallery(figures) => figure::latex_gallery(figures, &text::escaped),
        };
        self.drawing(&drawing, &picture.caption);
    }

    fn drawing(&mut self, drawing: &str, caption: &[Inline]) {
        self.out.extend(["\\begin{drawing}\n", drawing.trim_end(), "\n\\end{drawing}\n"]);
        self.command(r"\exhibitcaption{", caption);
        self.out.push_str("\\afterexhibit\n");
    }
}

/// Whether a paragraph should stay on the same page as the start of the next block.
fn introduces(paragraph: &[Inline], next: &Block) -> bool {
    match next {
        Block::Table(_) | Block::Image { .. } | Block::Space { .. } => true,
        Block::Group(group) if group.kind == GroupKind::Working => true,
        _ => matches!(paragraph.last(), Some(Inline::Text(end)) if end.ends_with(':')),
    }
}
