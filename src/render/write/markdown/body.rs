//! Blocks and inlines as Markdown.

use std::fmt::Write;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::text::{self, Place};
use crate::diagnostic::Diagnostic;
use crate::page::{Image, ImageKind};
use crate::render::write::tree::{
    Align, Block, Cell, Group, GroupKind, Inline, Picture, Style, Table, plain_text,
};
use crate::render::write::{breaks, url};
use crate::render::{Host, Options};

/// The width of a host's column, in ems.
const ROOM: f32 = 40.0;
/// Hosts scroll a table sideways, so only one with many columns is worth splitting.
const MAX_WHOLE_COLUMNS: usize = 8;

const IN_LINE: Place = Place { starts_line: false, in_heading: false };
const NEW_LINE: Place = Place { starts_line: true, in_heading: false };

pub struct Writer<'a> {
    pub out: String,
    pub files: Vec<(String, Vec<u8>)>,
    /// About a picture that Markdown cannot show.
    pub refusal: Option<Diagnostic>,
    /// Keeps the figures of several pages apart.
    pub page_number: Option<usize>,
    options: &'a Options,
    host: Host,
    /// GitHub shows a `math` fence inside `<details>` as code. In a quotation, one would need a
    /// mark on each line.
    avoids_fences: bool,
}

impl<'a> Writer<'a> {
    pub fn new(options: &'a Options) -> Self {
        let (out, host) = (String::new(), options.host);
        Self {
            out,
            files: Vec::new(),
            refusal: None,
            page_number: None,
            options,
            host,
            avoids_fences: false,
        }
    }

    /// Every block ends with a blank line.
    pub fn blocks(&mut self, blocks: &[Block]) {
        for block in blocks {
            match block {
                Block::Heading { level, content } => {
                    self.out.extend([&"#".repeat(*level), " "]);
                    self.inlines(content, Place { starts_line: false, in_heading: true });
                }
                Block::Paragraph(content) => self.inlines(content, NEW_LINE),
                Block::Formula(tex) => self.display(tex),
                Block::Code { language, text } => self.code(language, text),
                Block::List { first_number, items } => self.list(*first_number, items),
                Block::Quote(blocks) => self.quote(&[], blocks),
                Block::Divider => self.out.push_str("* * *"),
                Block::Table(table) => self.table(table),
                Block::Picture(picture) => self.picture(picture),
                Block::Image { image, description, caption } => {
                    self.image(image, description, caption)
                }
                Block::Group(group) => self.group(group),
                Block::Space { lines } => {
                    self.out.push_str(&"&nbsp;\n\n".repeat(lines.div_ceil(2)))
                }
                Block::Stepper(_) | Block::AnswerBox(..) => {}
            }
            self.end_block();
        }
    }

    fn blocks_without_fences(&mut self, blocks: &[Block]) {
        let outside = std::mem::replace(&mut self.avoids_fences, true);
        self.blocks(blocks);
        self.avoids_fences = outside;
    }

    fn end_block(&mut self) {
        if !self.out.is_empty() && !self.out.ends_with("\n\n") {
            self.out.truncate(self.out.trim_ascii_end().len());
            self.out.push_str("\n\n");
        }
    }

    fn inlines(&mut self, content: &[Inline], mut place: Place) {
        let mut target = "";
        for inline in content {
            match inline {
                Inline::Text(words) => {
                    let mut words =
                        if place.starts_line { words.trim_ascii_start() } else { words };
                    // Pandoc takes a dollar before a digit for money.
                    if self.out.ends_with('$')
                        && let [digit @ b'0'..=b'9', ..] = words.as_bytes()
                    {
                        let _ = write!(self.out, "&#{digit};");
                        words = &words[1..];
                    }
                    text::text(&mut self.out, words, self.host, place);
                }
                Inline::Code(code) => self.code_span(code),
                Inline::Math(tex) => self.math(tex),
                Inline::Break => self.out.push_str("  \n"),
                Inline::Open(Style::Emphasis) | Inline::Close(Style::Emphasis) => {
                    self.out.push('*')
                }
                Inline::Open(Style::Strong) | Inline::Close(Style::Strong) => {
                    self.out.push_str("**")
                }
                Inline::OpenLink(url) => {
                    target = url;
                    self.out.push('[');
                }
                Inline::CloseLink => drop(write!(self.out, "]({})", target.replace('&', "&amp;"))),
            }
            place.starts_line = *inline == Inline::Break;
        }
    }

    fn code_span(&mut self, code: &str) {
        // Hosts disagree on a bar inside a span inside a cell, and some read a tag in one.
        if code.contains(['|', '`', '\n']) {
            return text::text(&mut self.out, &code.replace('\n', " "), self.host, IN_LINE);
        }
        let _ = write!(self.out, "`{}`", text::code(code, "", self.host));
    }

    fn delimited(&mut self, (open, close): (&str, &str), tex: &str) {
        self.out.push_str(open);
        text::tex(&mut self.out, tex.trim_ascii(), self.host);
        self.out.truncate(self.out.trim_ascii_end().len());
        self.out.push_str(close);
    }

    fn math(&mut self, tex: &str) {
        let marks = match self.host {
            Host::Github => ("$`", "`$"),
            Host::Pandoc | Host::Mkdocs => ("$", "$"),
            Host::Mdbook => (r"\\(", r"\\)"),
            Host::Hugo => (r"\(", r"\)"),
            Host::Jekyll => ("$$", "$$"),
        };
        self.delimited(marks, tex);
    }

    fn display(&mut self, tex: &str) {
        let marks = match self.host {
            Host::Github if self.avoids_fences => (r"$`\displaystyle ", "`$"),
            Host::Github => ("```math\n", "\n```"),
            Host::Pandoc | Host::Mkdocs | Host::Jekyll => ("$$", "$$"),
            Host::Mdbook => (r"\\[", r"\\]"),
            Host::Hugo => (r"\[", r"\]"),
        };
        self.delimited(marks, breaks::aligned(tex, ROOM).as_deref().unwrap_or(tex));
    }

    fn code(&mut self, language: &str, code: &str) {
        let longest_run = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
        let fence = "`".repeat(3.max(longest_run + 1));
        let code = text::code(code.trim_end_matches('\n'), language, self.host);
        let _ = write!(self.out, "{fence}{language}\n{code}\n{fence}");
    }

    /// Puts `first` before the first line that `write` adds, and `rest` before the others.
    fn indented(&mut self, first: &str, rest: &str, write: impl FnOnce(&mut Self)) {
        let outside = std::mem::take(&mut self.out);
        write(self);
        let inside = std::mem::replace(&mut self.out, outside);
        for (index, line) in inside.trim_ascii_end().split('\n').enumerate() {
            let prefix = if index == 0 { first } else { rest };
            self.out.extend([if line.is_empty() { prefix.trim_end() } else { prefix }, line, "\n"]);
        }
    }

    fn list(&mut self, first_number: Option<u64>, items: &[Vec<Block>]) {
        let is_loose = items.iter().any(|item| item.len() > 1);
        for (item, offset) in items.iter().zip(0..) {
            let marker =
                first_number.map_or("- ".to_owned(), |first| format!("{}. ", first + offset));
            // Python-Markdown wants what follows an item's first line indented by four.
            let marker = if is_loose { format!("{marker:4}") } else { marker };
            self.indented(&marker, &" ".repeat(marker.len()), |writer| writer.blocks(item));
            if is_loose {
                self.end_block();
            }
        }
    }

    fn quote(&mut self, title: &[Inline], blocks: &[Block]) {
        // Python-Markdown joins quotations that only a blank line parts.
        let last_line = || self.out.trim_ascii_end().rsplit('\n').next().unwrap_or_default();
        if self.host == Host::Mkdocs && last_line().starts_with('>') {
            self.out.push_str("<!-- -->\n\n");
        }
        self.indented("> ", "> ", |writer| {
            writer.styled("**", title);
            writer.blocks_without_fences(blocks);
        });
    }

    /// A paragraph wholly in one style, which replaces those inside it.
    fn styled(&mut self, mark: &str, content: &[Inline]) {
        if !content.is_empty() {
            self.out.push_str(mark);
            for run in content.split(|inline| matches!(inline, Inline::Open(_) | Inline::Close(_)))
            {
                self.inlines(run, IN_LINE);
            }
            self.out.push_str(mark);
            self.end_block();
        }
    }

    fn group(&mut self, Group { kind, title, blocks, .. }: &Group) {
        match kind {
            GroupKind::CallOut => self.quote(title, blocks),
            GroupKind::Solution => self.folded(title, blocks),
            // With no margin to stand in, the marks follow the question's heading.
            GroupKind::Question if !title.is_empty() && !blocks.is_empty() => {
                self.blocks(&blocks[..1]);
                self.out.truncate(self.out.trim_ascii_end().len());
                self.out.push(' ');
                self.inlines(title, IN_LINE);
                self.end_block();
                self.blocks(&blocks[1..]);
            }
            GroupKind::Options => {
                for block in blocks {
                    self.out.push_str("☐ ");
                    self.blocks(std::slice::from_ref(block));
                }
            }
            GroupKind::Fields => {
                for block in blocks {
                    self.blocks(std::slice::from_ref(block));
                    self.out.truncate(self.out.trim_ascii_end().len());
                    self.out.extend([" ", &r"\_".repeat(24), "\n\n"]);
                }
            }
            _ => {
                self.styled("**", title);
                self.blocks(blocks);
            }
        }
    }

    fn folded(&mut self, title: &[Inline], blocks: &[Block]) {
        let (open, after_title, close) = match self.host {
            // Hugo drops raw HTML, but has a shortcode for this.
            Host::Hugo => ("{{< details summary=\"", "\" >}}\n\n", "{{< /details >}}"),
            Host::Mkdocs | Host::Jekyll => {
                ("<details markdown=\"1\">\n<summary>", "</summary>\n\n", "</details>")
            }
            _ => ("<details>\n<summary>", "</summary>\n\n", "</details>"),
        };
        self.out.push_str(open);
        text::entities(&mut self.out, &plain_text(title));
        self.out.push_str(after_title);
        self.blocks_without_fences(blocks);
        self.out.push_str(close);
    }

    fn table(&mut self, table: &Table) {
        if table.columns.len() <= MAX_WHOLE_COLUMNS {
            let columns: Vec<usize> = (0..table.columns.len()).collect();
            self.grid(table, &columns, table.rows.iter().map(Vec::as_slice));
        } else {
            for block in table.blocks(1.5 * ROOM) {
                let columns: Vec<usize> = block.columns.iter().map(|column| column.index).collect();
                self.grid(table, &columns, block.rows.into_iter());
            }
        }
        self.styled("*", &table.caption);
    }

    fn grid<'t>(
        &mut self,
        table: &Table,
        columns: &[usize],
        rows: impl Iterator<Item = &'t [Cell<'t>]>,
    ) {
        for (index, row) in rows.enumerate() {
            for cell in columns.iter().filter_map(|column| row.get(*column)) {
                let mark = match (cell.is_new(), cell.is_best()) {
                    (true, true) => "***",
                    (false, true) => "**",
                    (true, false) => "*",
                    (false, false) => "",
                };
                self.out.extend(["| ", mark]);
                self.inlines(&cell.content, IN_LINE);
                self.out.extend([mark, " "]);
            }
            self.out.push_str("|\n");
            if index == 0 {
                self.out.extend(columns.iter().map(|column| match table.columns[*column] {
                    Align::Left => "| :-- ",
                    Align::Centre => "| :-: ",
                    Align::Right => "| --: ",
                }));
                self.out.push_str("|\n");
            }
        }
        self.out.push('\n');
    }

    fn picture(&mut self, picture: &Picture) {
        let address = match &self.options.figure_stem {
            Some(stem) => {
                let page = self.page_number.map(|number| format!("{number}.")).unwrap_or_default();
                self.file(
                    stem,
                    format!("{stem}.{page}{}.svg", picture.name),
                    picture.svg_file().into(),
                )
            }
            None => {
                format!("data:image/svg+xml;base64,{}", BASE64_STANDARD.encode(picture.svg_file()))
            }
        };
        self.figure(&picture.description, &address, &picture.caption);
    }

    fn image(&mut self, image: &Image, description: &str, caption: &[Inline]) {
        self.refusal = self.refusal.take().or(image.check_is_not(ImageKind::Pdf, "Markdown").err());
        let address = match &self.options.figure_stem {
            Some(stem) => self.file(stem, image.file_name(stem), image.bytes.clone()),
            None => image.address(),
        };
        self.figure(description, &address, caption);
    }

    /// Puts a file beside the page, and returns its address.
    fn file(&mut self, stem: &str, name: String, contents: Vec<u8>) -> String {
        // Hugo serves `a.md` as `a/`, one folder below the files beside it.
        let is_below =
            self.host == Host::Hugo && !matches!(stem.split('.').next(), Some("index" | "_index"));
        let address = [if is_below { "../" } else { "" }, &url::of_path(&name)].concat();
        if !self.files.iter().any(|(known, _)| *known == name) {
            self.files.push((name, contents));
        }
        address
    }

    fn figure(&mut self, description: &str, address: &str, caption: &[Inline]) {
        self.out.push_str("![");
        // An image's description can hold no tag, and is never searched for maths or links.
        for character in description.chars() {
            match character {
                '.' | ',' | '(' | ')' | ';' | '=' if !self.out.ends_with(character) => {
                    self.out.push(character);
                }
                _ if character.is_control() => self.out.push(' '),
                _ => text::entities(&mut self.out, character.encode_utf8(&mut [0; 4])),
            }
        }
        self.out.extend(["](", address]);
        // Pandoc would print the description of an image that stands alone as its caption.
        self.out.push_str(if self.host == Host::Pandoc { ")&nbsp;\n\n" } else { ")\n\n" });
        self.styled("*", caption);
    }
}
