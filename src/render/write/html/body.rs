//! Blocks and inlines as HTML.

use std::collections::HashMap;
use std::fmt::Write;

use super::math;
use crate::diagnostic::Diagnostic;
use crate::figure::{self, Size};
use crate::page::{Image, ImageKind, Words, digest};
use crate::render::write::beside::{self, Beside};
use crate::render::write::tree::{
    Block, Drawing, Group, GroupKind, Inline, Picture, Style, plain_text,
};
use crate::render::write::{breaks, measure, respell};

/// The width of a question in Moodle or Canvas, in ems.
const LMS_ROOM: f32 = 34.0;
/// The width of a page on a wide screen or in print.
const ROOM: f32 = 45.0;
/// The same for formulas, which a browser sets wider than TeX does.
const FORMULA_ROOM: f32 = 39.0;

pub struct Writer<'a> {
    pub out: String,
    pub files: Vec<(String, Vec<u8>)>,
    /// In a fragment for a learning management system, how the address of each image starts.
    pub lms: Option<&'a str>,
    pub has_math: bool,
    /// An item of the table of contents for each section so far.
    pub sections: Vec<String>,
    /// Controls hold answers and need a script, so an exam has none.
    pub allows_controls: bool,
    /// The files that the controls so far need.
    pub scripts: Vec<&'static str>,
    pub words: &'a Words,
    /// How many headings have had each slug.
    slugs: HashMap<String, usize>,
    /// How many had it on the pages before this one.
    earlier_slugs: HashMap<String, usize>,
}

impl<'a> Writer<'a> {
    pub fn new(words: &'a Words, lms: Option<&'a str>) -> Self {
        Self {
            out: String::new(),
            files: Vec::new(),
            lms,
            has_math: false,
            sections: Vec::new(),
            allows_controls: false,
            scripts: Vec::new(),
            words,
            slugs: HashMap::new(),
            earlier_slugs: HashMap::new(),
        }
    }

    pub fn start_page(&mut self) {
        self.earlier_slugs = self.slugs.clone();
    }

    /// A link to a heading stays on its own page, though an earlier page has the same heading.
    fn target(&self, url: &str) -> String {
        match url.strip_prefix('#').and_then(|slug| self.earlier_slugs.get(slug)) {
            Some(uses) => escaped(&format!("{url}--{}", uses + 1)),
            None => escaped(url),
        }
    }

    pub fn blocks(&mut self, blocks: &[Block]) -> Result<(), Diagnostic> {
        for block in blocks {
            self.block(block)?;
        }
        Ok(())
    }

    fn block(&mut self, block: &Block) -> Result<(), Diagnostic> {
        match block {
            Block::Heading { level, content } => self.heading(*level, content)?,
            Block::Paragraph(content) => self.element("<p>", content, "</p>\n")?,
            Block::Formula(tex) if self.lms.is_some() => {
                let rows = breaks::aligned(tex, LMS_ROOM);
                self.tex(r"<p>\[", rows.as_deref().unwrap_or(tex), "\\]</p>\n");
            }
            Block::Formula(tex) => {
                self.has_math = true;
                math::display(&mut self.out, tex)?;
            }
            Block::Code { language, text } => {
                let _ =
                    write!(self.out, "<pre tabindex=\"0\"><code class=\"language-{language}\">");
                self.text(text);
                self.out.push_str("</code></pre>\n");
            }
            Block::List { first_number, items } => self.list(*first_number, items)?,
            Block::Quote(blocks) => {
                self.out.push_str("<blockquote>\n");
                self.blocks(blocks)?;
                self.out.push_str("</blockquote>\n");
            }
            Block::Divider => self.out.push_str("<hr>\n"),
            Block::Table(table) => self.table(table)?,
            Block::Picture(picture) => self.picture(picture)?,
            Block::Image { image, description, caption } => {
                self.image(image, description, caption)?
            }
            Block::Group(group) => self.group(group)?,
            Block::Space { lines } if self.lms.is_none() => {
                self.out.extend([
                    "<div class=\"space\">",
                    &"<div></div>".repeat(*lines),
                    "</div>\n",
                ]);
            }
            Block::Stepper(stepper) if self.allows_controls => {
                self.stepper(stepper)?;
            }
            Block::AnswerBox(answer, caption) if self.allows_controls => {
                self.answer_box(answer, caption)?;
            }
            Block::Space { .. } | Block::Stepper(_) | Block::AnswerBox(..) => {}
        }
        Ok(())
    }

    fn element(&mut self, open: &str, content: &[Inline], close: &str) -> Result<(), Diagnostic> {
        if !content.is_empty() {
            self.out.push_str(open);
            self.inlines(content)?;
            self.out.push_str(close);
        }
        Ok(())
    }

    pub fn inlines(&mut self, content: &[Inline]) -> Result<(), Diagnostic> {
        // What follows a formula, and has been written with it.
        let mut punctuation = "";
        for (index, inline) in content.iter().enumerate() {
            match inline {
                Inline::Text(text) => {
                    self.running_text(&text[std::mem::take(&mut punctuation).len()..])
                }
                Inline::Code(code) => {
                    self.out.push_str("<code>");
                    self.text(code);
                    self.out.push_str("</code>");
                }
                Inline::Math(tex) if self.lms.is_some() => self.tex(r"\(", tex, r"\)"),
                Inline::Math(tex) => {
                    if let Some(Inline::Text(next)) = content.get(index + 1) {
                        let rest = next.trim_start_matches(['.', ',', ';', ':', '?', '!', ')']);
                        punctuation = &next[..next.len() - rest.len()];
                    }
                    self.has_math = true;
                    math::inline(&mut self.out, tex, punctuation)?;
                }
                Inline::Break => self.out.push_str("<br>"),
                Inline::Open(Style::Emphasis) => self.out.push_str("<em>"),
                Inline::Close(Style::Emphasis) => self.out.push_str("</em>"),
                Inline::Open(Style::Strong) => self.out.push_str("<strong>"),
                Inline::Close(Style::Strong) => self.out.push_str("</strong>"),
                Inline::OpenLink(url) => self.out.extend(["<a href=\"", &self.target(url), "\">"]),
                Inline::CloseLink => self.out.push_str("</a>"),
            }
        }
        Ok(())
    }

    fn running_text(&mut self, mut text: &str) {
        while let Some((before, set, after)) = measure::split_at_short_set(text)
            && self.lms.is_none()
        {
            self.text(before);
            self.out.push_str("<span class=\"unbroken\">");
            self.text(set);
            self.out.push_str("</span>");
            text = after;
        }
        self.text(text);
    }

    fn text(&mut self, text: &str) {
        if self.lms.is_none() {
            return self.out.push_str(&escaped(text));
        }
        // These open maths, a cloze gap or a file's address there.
        for character in escaped(text).chars() {
            match character {
                '\\' | '$' => drop(write!(self.out, "<span>&#{};</span>", u32::from(character))),
                '{' | '}' | '@' => drop(write!(self.out, "&#{};", u32::from(character))),
                _ => self.out.push(character),
            }
        }
    }

    fn tex(&mut self, open: &str, tex: &str, close: &str) {
        // Moodle would take `{1:SA:=x}` for a gap, even in a formula.
        let tex = escaped(&respell::with_paired_braces(tex)).replace(':', "&#58;");
        self.out.extend([open, &tex, close]);
    }

    fn heading(&mut self, level: usize, content: &[Inline]) -> Result<(), Diagnostic> {
        if self.lms.is_some() {
            // The system's own page has the first levels.
            let level = (level + 2).min(6);
            return self.element(&format!("<h{level}>"), content, &format!("</h{level}>\n"));
        }
        let id = self.heading_id(&plain_text(content));
        self.element(&format!("<h{level} id=\"{id}\">"), content, &format!("</h{level}>\n"))?;
        if level == 2 {
            let is_link =
                |inline: &&Inline| matches!(inline, Inline::OpenLink(_) | Inline::CloseLink);
            let label: Vec<Inline> =
                content.iter().filter(|inline| !is_link(inline)).cloned().collect();
            let start = self.out.len();
            self.element(&format!("<li><a href=\"#{id}\">"), &label, "</a></li>\n")?;
            self.sections.push(self.out.split_off(start));
        }
        Ok(())
    }

    fn heading_id(&mut self, heading: &str) -> String {
        let lower = heading.to_lowercase().replace(['\'', '’'], "");
        let words = lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let slug = words.collect::<Vec<_>>().join("-");
        let uses = self.slugs.entry(slug.clone()).or_default();
        *uses += 1;
        // No slug holds two hyphens in a row.
        if *uses == 1 && !slug.is_empty() { slug } else { format!("{slug}--{uses}") }
    }

    fn list(&mut self, first_number: Option<u64>, items: &[Vec<Block>]) -> Result<(), Diagnostic> {
        match first_number {
            None => self.out.push_str("<ul>\n"),
            Some(number) => drop(writeln!(self.out, "<ol start=\"{number}\">")),
        }
        for item in items {
            self.out.push_str("<li>");
            match item.as_slice() {
                [Block::Paragraph(content)] => self.inlines(content)?,
                blocks => self.blocks(blocks)?,
            }
            self.out.push_str("</li>\n");
        }
        self.out.push_str(if first_number.is_some() { "</ol>\n" } else { "</ul>\n" });
        Ok(())
    }

    fn group(&mut self, Group { kind, name, title, blocks }: &Group) -> Result<(), Diagnostic> {
        let (tag, class) = match kind {
            GroupKind::Working if beside::is_paired(blocks, FORMULA_ROOM) => ("div", "paired "),
            GroupKind::Section => ("section", ""),
            GroupKind::Solution if self.lms.is_none() => ("details", ""),
            GroupKind::CallOut => ("div", "call-out "),
            _ => ("div", ""),
        };
        let _ = match (&self.lms, kind) {
            (None, _) => writeln!(self.out, "<{tag} class=\"{class}{}\">", escaped(name)),
            (Some(_), GroupKind::CallOut) => {
                writeln!(self.out, "<{tag} style=\"border-left:3px solid #888;padding-left:1em\">")
            }
            (Some(_), _) => writeln!(self.out, "<{tag}>"),
        };
        match (tag, &self.lms) {
            ("details", _) => self.element("<summary>", title, "</summary>\n")?,
            (_, None) => self.element("<p class=\"title\">", title, "</p>\n")?,
            (_, Some(_)) => self.element("<p><strong>", title, "</strong></p>\n")?,
        }
        let may_part = *kind == GroupKind::Beside && self.lms.is_none();
        match may_part.then(|| Beside::new(blocks, ROOM)).flatten() {
            Some(beside) => self.beside(&beside)?,
            None => self.blocks(blocks)?,
        }
        self.out.extend(["</", tag, ">\n"]);
        Ok(())
    }

    /// The parts keep their order, in which a narrow screen shows them.
    fn beside(&mut self, beside: &Beside) -> Result<(), Diagnostic> {
        self.blocks(beside.above)?;
        self.out.push_str("<div class=\"sides\"><div>\n");
        self.blocks(beside.before)?;
        self.out.push_str("</div><div class=\"aside\">\n");
        self.block(beside.aside)?;
        self.out.push_str("</div><div>\n");
        self.blocks(beside.after)?;
        self.out.push_str("</div></div>\n");
        Ok(())
    }

    fn picture(&mut self, picture: &Picture) -> Result<(), Diagnostic> {
        let description = &picture.description;
        self.out.push_str("<figure>\n");
        match (&self.lms, picture.drawing) {
            (Some(_), _) => {
                let svg = picture.svg_file().into_bytes();
                self.lms_image(digest(&svg) + ".svg", svg, description);
            }
            (None, Drawing::Single(figure)) => {
                self.out.push_str(&figure::svg(figure, Size::Full, description));
            }
            (None, Drawing::Gallery(figures)) => {
                self.out.push_str(&figure::svg_gallery(figures, description));
            }
        }
        self.end_figure(&picture.caption)
    }

    /// An SVG file in an `img` can neither run a script nor load anything.
    fn image(
        &mut self,
        image: &Image,
        description: &str,
        caption: &[Inline],
    ) -> Result<(), Diagnostic> {
        image.check_is_not(ImageKind::Pdf, "a web page")?;
        self.out.push_str("<figure>\n");
        if self.lms.is_some() {
            self.lms_image(image.file_name(""), image.bytes.clone(), description);
        } else {
            let _ = write!(
                self.out,
                "<img src=\"{}\" alt=\"{}\">",
                image.address(),
                escaped(description)
            );
        }
        self.end_figure(caption)
    }

    /// Canvas keeps the images of all imports together, so only equal images may share a `file`.
    fn lms_image(&mut self, file: String, contents: Vec<u8>, description: &str) {
        let url_prefix = self.lms.unwrap_or_default();
        let alt = escaped(description).replace('{', "&#123;").replace('@', "&#64;");
        let _ = write!(
            self.out,
            "<img src=\"{url_prefix}{file}\" alt=\"{alt}\" style=\"max-width:100%\">"
        );
        if !self.files.iter().any(|(known, _)| *known == file) {
            self.files.push((file, contents));
        }
    }

    pub fn end_figure(&mut self, caption: &[Inline]) -> Result<(), Diagnostic> {
        self.element("<figcaption>", caption, "</figcaption>")?;
        self.out.push_str("</figure>\n");
        Ok(())
    }
}

/// Text that is safe in an element or a quoted attribute.
pub fn escaped(text: &str) -> String {
    let mut out = String::new();
    let _ = pulldown_cmark_escape::escape_html(&mut out, text);
    out
}
