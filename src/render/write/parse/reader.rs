//! Markdown, through pulldown-cmark's events, to blocks and inlines.
//!
//! An image whose address is `exhibit:3` sets that exhibit of the page, and one at `data:` is an
//! author's picture. Raw HTML is read as text, and any other image as a link.

use std::borrow::Cow;
use std::mem::take;

use pulldown_cmark::{Alignment, CodeBlockKind, Event, LinkType, Options, Parser, Tag, TagEnd};

use crate::diagnostic::Diagnostic;
use crate::page::{Exhibit, Image, Matrix};
use crate::render::write::tree::{
    Align, Block, Cell, Drawing, Inline, Picture, Style, Table, fit_headings, plain_text,
};
use crate::render::write::url;

pub const EXTENSIONS: Options = Options::ENABLE_TABLES.union(Options::ENABLE_MATH);

/// LaTeX nests six lists at most, and the page's own blocks use some. Deeper ones are flattened.
const MAX_DEPTH: usize = 3;

pub struct Reader<'a, Events> {
    events: Events,
    /// Absent in an author's prose, which may not set them.
    exhibits: Option<&'a [Exhibit]>,
    /// The level of the last heading.
    pub heading_level: usize,
    /// For each link or image that is open, whether it kept its target.
    links: Vec<bool>,
}

impl<'a, Events: Iterator<Item = Event<'a>>> Reader<'a, Events> {
    pub fn new(events: Events, exhibits: Option<&'a [Exhibit]>) -> Self {
        Self { events, exhibits, heading_level: 0, links: Vec::new() }
    }

    /// Reads to the end of the enclosing item or quotation.
    pub fn blocks(&mut self, blocks: &mut Vec<Block<'a>>, depth: usize) -> Result<(), Diagnostic> {
        let mut line = Vec::new();
        let mut flattened = 0;
        while let Some(event) = self.events.next() {
            if let Event::Start(Tag::Image { dest_url, title, .. }) = &event
                && let Some((exhibits, index)) =
                    self.exhibits.zip(dest_url.strip_prefix("exhibit:"))
            {
                end_paragraph(&mut line, blocks);
                self.exhibit(find(exhibits, index)?, title.replace('\n', " ").into(), blocks)?;
                continue;
            }
            if let Event::Start(Tag::Image { dest_url, title, .. }) = &event
                && let Some(image) = Image::from_address(dest_url)
            {
                end_paragraph(&mut line, blocks);
                let caption = (!title.is_empty()).then(|| Inline::Text(title.clone().into()));
                let (description, caption) = (plain_text(&self.line()), Vec::from_iter(caption));
                blocks.push(Block::Image { image, description, caption });
                continue;
            }
            let event = match event {
                Event::DisplayMath(_) => Some(event),
                _ => self.inline(event, &mut line),
            };
            let Some(event) = event else { continue };
            // A style that is open around a display goes on after it.
            let open_marks = end_paragraph(&mut line, blocks);
            match event {
                Event::DisplayMath(tex) => {
                    blocks.push(Block::Formula(tex.trim_ascii().to_owned()));
                    line = open_marks;
                }
                Event::Start(Tag::Heading { level, .. }) => {
                    self.heading_level = level as usize;
                    blocks.push(Block::Heading { level: level as usize, content: self.line() });
                }
                Event::Start(Tag::CodeBlock(kind)) => blocks.push(self.code(&kind)),
                Event::Start(Tag::Table(columns)) => blocks.push(self.table(&columns)),
                Event::Start(Tag::List(first_number)) if depth < MAX_DEPTH => {
                    let mut items = Vec::new();
                    while let Some(Event::Start(Tag::Item)) = self.events.next() {
                        items.push(self.nested(depth)?);
                    }
                    blocks.push(Block::List { first_number, items });
                }
                Event::Start(Tag::BlockQuote(_)) if depth < MAX_DEPTH => {
                    blocks.push(Block::Quote(self.nested(depth)?));
                }
                Event::Start(Tag::Item | Tag::BlockQuote(_)) => flattened += 1,
                Event::End(TagEnd::Item | TagEnd::BlockQuote(_)) if flattened == 0 => break,
                Event::End(TagEnd::Item | TagEnd::BlockQuote(_)) => flattened -= 1,
                Event::Start(_) | Event::End(_) => {}
                // With our extensions, all that is left is a thematic break.
                _ => blocks.push(Block::Divider),
            }
        }
        Ok(())
    }

    fn exhibit(
        &mut self,
        exhibit: &'a Exhibit,
        description: Cow<'a, str>,
        blocks: &mut Vec<Block<'a>>,
    ) -> Result<(), Diagnostic> {
        let caption = self.line();
        blocks.push(match exhibit {
            Exhibit::Figure { name, figure } => {
                let drawing = Drawing::Single(figure);
                Block::Picture(Picture { name, drawing, caption, description })
            }
            Exhibit::Gallery { name, figures } => {
                let drawing = Drawing::Gallery(figures);
                Block::Picture(Picture { name, drawing, caption, description })
            }
            Exhibit::Matrix(matrix) => Block::Table(Table { caption, ..matrix_table(matrix) }),
            Exhibit::Stepper(stepper) => Block::Stepper(stepper),
            Exhibit::AnswerBox(answer) => Block::AnswerBox(answer, caption),
            Exhibit::Space { lines } => Block::Space { lines: *lines },
            // Its formulas were checked when the exercise was read.
            Exhibit::Prose(text) => {
                let mut own = Reader::new(Parser::new_ext(text, EXTENSIONS), None).nested(0)?;
                fit_headings(&mut own, self.heading_level);
                blocks.append(&mut own);
                return Ok(());
            }
        });
        Ok(())
    }

    fn nested(&mut self, depth: usize) -> Result<Vec<Block<'a>>, Diagnostic> {
        let mut blocks = Vec::new();
        self.blocks(&mut blocks, depth + 1)?;
        Ok(blocks)
    }

    /// Reads to the end of the enclosing heading, cell, caption or paragraph.
    fn line(&mut self) -> Vec<Inline<'a>> {
        let mut line = Vec::new();
        while let Some(event) = self.events.next() {
            if let Some(Event::End(_)) = self.inline(event, &mut line) {
                break;
            }
        }
        line
    }

    /// Adds an inline event to `line`, or gives back one that is not inline.
    fn inline(&mut self, event: Event<'a>, line: &mut Vec<Inline<'a>>) -> Option<Event<'a>> {
        match event {
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                push_text(line, text.into());
            }
            Event::SoftBreak => push_text(line, " ".into()),
            Event::HardBreak => line.push(Inline::Break),
            Event::Code(code) => line.push(Inline::Code(code.into())),
            Event::InlineMath(tex) | Event::DisplayMath(tex) => {
                line.push(Inline::Math(tex.into()));
            }
            Event::Start(Tag::Emphasis) => line.push(Inline::Open(Style::Emphasis)),
            Event::End(TagEnd::Emphasis) => line.push(Inline::Close(Style::Emphasis)),
            Event::Start(Tag::Strong) => line.push(Inline::Open(Style::Strong)),
            Event::End(TagEnd::Strong) => line.push(Inline::Close(Style::Strong)),
            Event::Start(Tag::Image { dest_url, .. })
                if let Some(Exhibit::Prose(text)) = self.named(&dest_url) =>
            {
                self.line();
                run_in(text, line);
            }
            Event::Start(
                Tag::Link { link_type, dest_url, .. } | Tag::Image { link_type, dest_url, .. },
            ) => {
                let scheme = if link_type == LinkType::Email { "mailto:" } else { "" };
                let is_in_link = self.links.contains(&true);
                let target =
                    if is_in_link { None } else { url::allowed(&format!("{scheme}{dest_url}")) };
                self.links.push(target.is_some());
                line.extend(target.map(Inline::OpenLink));
            }
            Event::End(TagEnd::Link | TagEnd::Image) if !self.links.is_empty() => {
                if self.links.pop() == Some(true) {
                    // An image with no description would leave nothing to click.
                    if let Some(Inline::OpenLink(target)) = line.last() {
                        line.push(Inline::Text(target.clone().into()));
                    }
                    line.push(Inline::CloseLink);
                }
            }
            _ => return Some(event),
        }
        None
    }

    fn named(&self, address: &str) -> Option<&'a Exhibit> {
        find(self.exhibits?, address.strip_prefix("exhibit:")?).ok()
    }

    fn code(&mut self, kind: &CodeBlockKind) -> Block<'a> {
        let info = if let CodeBlockKind::Fenced(info) = kind { info.as_ref() } else { "" };
        let language = info.chars().take_while(char::is_ascii_alphanumeric).collect();
        let mut text = String::new();
        while let Some(Event::Text(more)) = self.events.next() {
            text.push_str(&more);
        }
        Block::Code { language, text }
    }

    fn table(&mut self, columns: &[Alignment]) -> Block<'a> {
        let mut rows = Vec::new();
        while let Some(Event::Start(_)) = self.events.next() {
            let mut row = Vec::with_capacity(columns.len());
            while let Some(Event::Start(_)) = self.events.next() {
                row.push(Cell::of(self.line()));
            }
            rows.push(row);
        }
        let columns = columns.iter().map(|column| match column {
            Alignment::None | Alignment::Left => Align::Left,
            Alignment::Center => Align::Centre,
            Alignment::Right => Align::Right,
        });
        let columns = columns.collect();
        Block::Table(Table { columns, rows, caption: Vec::new(), is_matrix: false })
    }
}

/// Adds an author's prose to a line, as in a table's cell, with a space wherever a block ends.
fn run_in<'a>(prose: &'a str, line: &mut Vec<Inline<'a>>) {
    let mut reader = Reader::new(Parser::new_ext(prose, EXTENSIONS), None);
    let mut has_ended = false;
    while let Some(event) = reader.events.next() {
        if take(&mut has_ended) {
            push_text(line, " ".into());
        }
        has_ended = match event {
            Event::HardBreak => true,
            _ => matches!(reader.inline(event, line), Some(Event::End(_))),
        };
    }
}

/// Parses a title or a name. With no inline markup it stands as it is, even if it starts like a list.
pub fn inlines(text: &str) -> Vec<Inline<'_>> {
    if text.is_empty() || text.contains(|c: char| r"\`*_[<&$#".contains(c) || c.is_ascii_control())
    {
        Reader::new(Parser::new_ext(text, EXTENSIONS), None).line()
    } else {
        vec![Inline::Text(text.into())]
    }
}

/// The lower triangle, with the names of the clusters above it and beside it.
pub fn matrix_table(matrix: &Matrix) -> Table<'_> {
    let mut names = Vec::new();
    for cluster in &matrix.clusters {
        names.push(Cell { members: &cluster.members, ..Cell::of(inlines(&cluster.name)) });
    }
    let width = names.len();
    let head = std::iter::once(Cell::default()).chain(names.iter().cloned());
    let mut rows = vec![head.take(width).collect()];
    for (name, entries) in names.into_iter().skip(1).zip(&matrix.rows) {
        let mut row = vec![name];
        for entry in entries {
            let content = vec![Inline::Text(entry.text.as_str().into())];
            row.push(Cell { entry: Some(entry), ..Cell::of(content) });
        }
        row.resize(width, Cell::default());
        rows.push(row);
    }
    let columns = (0..width).map(|at| if at == 0 { Align::Left } else { Align::Right });
    Table { columns: columns.collect(), rows, caption: Vec::new(), is_matrix: true }
}

fn find<'a>(exhibits: &'a [Exhibit], index: &str) -> Result<&'a Exhibit, Diagnostic> {
    index.parse().ok().and_then(|index: usize| exhibits.get(index)).ok_or_else(|| {
        Diagnostic::error(format!("a template sets `exhibit:{index}`, which this page lacks"))
            .hint("take the number from the view, as the built-in templates do")
    })
}

fn push_text<'a>(line: &mut Vec<Inline<'a>>, mut text: Cow<'a, str>) {
    if text.contains(|character: char| character.is_ascii_control()) {
        text = text.replace(char::is_control, " ").into();
    }
    match line.last_mut() {
        Some(Inline::Text(before)) => before.to_mut().push_str(&text),
        _ => line.push(Inline::Text(text)),
    }
}

/// Makes a paragraph of `line`, closing the styles and link that are still open. Returns their
/// opening marks.
fn end_paragraph<'a>(line: &mut Vec<Inline<'a>>, blocks: &mut Vec<Block<'a>>) -> Vec<Inline<'a>> {
    let mut open = Vec::new();
    let mut has_content = false;
    for inline in line.iter() {
        match inline {
            Inline::Open(_) | Inline::OpenLink(_) => open.push(inline.clone()),
            Inline::Close(_) | Inline::CloseLink => drop(open.pop()),
            Inline::Text(text) => has_content |= !text.trim_ascii_start().is_empty(),
            Inline::Code(_) | Inline::Math(_) => has_content = true,
            Inline::Break => {}
        }
    }
    let mut content = take(line);
    if has_content {
        content.extend(open.iter().rev().map(|mark| match mark {
            Inline::Open(style) => Inline::Close(*style),
            _ => Inline::CloseLink,
        }));
        blocks.push(Block::Paragraph(content));
    }
    open
}
