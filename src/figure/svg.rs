//! Draws scenes as SVG, inline in an HTML page or as files.

use super::scene::{Anchor, GROUP_COLORS, Line, Pen, Scene, Text, push_length};
use super::text::Style;
use super::{Figure, Gallery, Size};

/// The text column of a typical Markdown host.
const FILE_WIDTH: f64 = 720.0;
/// Between a file's figures and the edge of their card.
const CARD_PADDING: f64 = 8.0;

#[derive(Clone, Copy, PartialEq)]
enum Home {
    /// Colours come from the page's style sheet.
    Page,
    /// In a page, with each merge's marks numbered for its script.
    Script,
    File,
}

/// An `<svg>` element for an HTML page, which styles it with `shell/figure.css`.
pub fn svg(figure: &Figure, size: Size, description: &str) -> String {
    let mut svg = Svg::new(Home::Page);
    svg.inline(&figure.scene(size), size, Some(description));
    svg.out
}

/// Like [`svg`], with `data-merge` on the lines and the height of each merge.
pub(super) fn numbered(scene: &Scene, description: &str) -> String {
    let mut svg = Svg::new(Home::Script);
    svg.inline(scene, Size::Full, Some(description));
    svg.out
}

/// A `<div class="gallery">` of small `<svg>` elements that wrap with the page.
pub fn svg_gallery(figures: &[Figure], description: &str) -> String {
    let mut svg = Svg::new(Home::Page);
    svg.raw("<div class=\"gallery\" role=\"img\" aria-label=\"").escaped(description).raw("\">");
    for figure in figures {
        svg.inline(&figure.scene(Size::Small), Size::Small, None);
    }
    svg.raw("</div>");
    svg.out
}

/// How every figure's file begins, which tells it from a drawing of the user's.
pub const SVG_FILE_START: &str =
    r##"<svg xmlns="http://www.w3.org/2000/svg" role="img" color="#1b1f24""##;

/// A whole SVG file that reads on light and dark pages.
pub fn svg_file(figure: &Figure, size: Size, description: &str) -> String {
    let scene = figure.scene(size);
    file(&Gallery { cell_width: scene.width, scenes: vec![scene], columns: 1 }, size, description)
}

/// One SVG file with small figures in rows.
pub fn svg_gallery_file(figures: &[Figure], description: &str) -> String {
    file(&Gallery::new(figures, FILE_WIDTH), Size::Small, description)
}

/// An image cannot see the theme of the page around it, so it brings its own white card.
fn file(gallery: &Gallery, size: Size, description: &str) -> String {
    let row_height =
        |row: &[Scene]| row.iter().map(|scene| scene.height).fold(0.0, f64::max) + CARD_PADDING;
    let width = gallery.cell_width * gallery.columns as f64 + 2.0 * CARD_PADDING;
    let height = gallery.rows().map(row_height).sum::<f64>() + CARD_PADDING;
    let mut svg = Svg::new(Home::File);
    svg.raw(SVG_FILE_START);
    svg.raw(" font-family=\"Helvetica,Arial,sans-serif\"").frame(width, height, size);
    svg.raw("<title>").escaped(description).raw("</title>\n");
    svg.raw("<rect width=\"100%\" height=\"100%\" rx=\"6\" fill=\"#fff\"/>\n");
    let mut top = CARD_PADDING;
    for row in gallery.rows() {
        for (column, scene) in row.iter().enumerate() {
            let left = (width - gallery.cell_width * row.len() as f64) / 2.0
                + gallery.cell_width * (column as f64 + 0.5)
                - scene.width / 2.0;
            svg.raw("<g transform=\"translate(").pair(left, top).raw(")\">");
            svg.scene(scene).raw("</g>\n");
        }
        top += row_height(row);
    }
    svg.raw("</svg>\n");
    svg.out
}

struct Svg {
    out: String,
    home: Home,
}

impl Svg {
    fn new(home: Home) -> Svg {
        Svg { out: String::with_capacity(3072), home }
    }

    fn raw(&mut self, markup: &str) -> &mut Svg {
        self.out.push_str(markup);
        self
    }

    fn length(&mut self, length: f64) -> &mut Svg {
        push_length(&mut self.out, length);
        self
    }

    fn pair(&mut self, x: f64, y: f64) -> &mut Svg {
        self.length(x).raw(" ").length(y)
    }

    fn attribute(&mut self, name: &str, length: f64) -> &mut Svg {
        self.raw(" ").raw(name).raw("=\"").length(length).raw("\"")
    }

    fn number(&mut self, merge: Option<usize>) -> &mut Svg {
        match merge.filter(|_| self.home == Home::Script) {
            Some(merge) => self.attribute("data-merge", merge as f64),
            None => self,
        }
    }

    fn escaped(&mut self, text: &str) -> &mut Svg {
        for letter in text.chars() {
            match letter {
                '&' => self.out.push_str("&amp;"),
                '<' => self.out.push_str("&lt;"),
                '>' => self.out.push_str("&gt;"),
                '"' => self.out.push_str("&quot;"),
                // XML has no way to write most of these.
                '\0'..' ' | '\u{fffe}' | '\u{ffff}' => self.out.push(' '),
                _ => self.out.push(letter),
            }
        }
        self
    }

    /// Ends the opening tag.
    fn frame(&mut self, width: f64, height: f64, size: Size) -> &mut Svg {
        let zoom = if size == Size::Full { 1.2 } else { 1.0 };
        self.attribute("width", width * zoom).attribute("height", height * zoom);
        self.raw(" viewBox=\"0 0 ").pair(width, height).raw("\">")
    }

    fn inline(&mut self, scene: &Scene, size: Size, description: Option<&str>) {
        self.raw("<svg class=\"plot\"");
        match description {
            Some(text) => self.raw(" role=\"img\" aria-label=\"").escaped(text).raw("\""),
            None => self.raw(" aria-hidden=\"true\""),
        };
        self.frame(scene.width, scene.height, size).scene(scene).raw("</svg>");
    }

    fn scene(&mut self, scene: &Scene) -> &mut Svg {
        self.raw("<g fill=\"none\" stroke=\"currentColor\" stroke-linecap=\"square\">");
        let apart = self.home == Home::Script;
        for lines in scene.lines.chunk_by(|a, b| a.pen == b.pen && (!apart || a.merge == b.merge)) {
            self.path(lines);
        }
        if !scene.dots.is_empty() {
            // A dot is a round-ended line of no length, which keeps thousands of them small.
            self.raw("<path stroke-linecap=\"round\"");
            self.attribute("stroke-width", 2.0 * scene.dot_radius).raw(" d=\"");
            for dot in &scene.dots {
                self.raw("M").pair(dot.x, dot.y).raw("h.01");
            }
            self.raw("\"/>");
        }
        self.raw("</g>");
        for texts in scene.texts.chunk_by(|a, b| a.style == b.style) {
            self.texts(texts);
        }
        self
    }

    /// Lines that share a pen.
    fn path(&mut self, lines: &[Line]) {
        let Some(&Line { pen, merge, .. }) = lines.first() else { return };
        self.raw("<path").number(merge).attribute("stroke-width", pen.width());
        match (pen, pen.group(), self.home) {
            (Pen::Grid, ..) => self.raw(" opacity=\".16\""),
            (Pen::Cut, ..) => self.raw(" stroke-dasharray=\"4 5\""),
            (_, Some(group), Home::File) => {
                self.raw(" stroke=\"#").raw(GROUP_COLORS[group]).raw("\"")
            }
            (_, Some(group), _) => self.raw(" class=\"group-").length(group as f64 + 1.0).raw("\""),
            (_, None, _) => self,
        };
        self.raw(" d=\"");
        let mut at = None;
        for &Line { from, to, .. } in lines {
            if at.replace(to) != Some(from) {
                self.raw("M").pair(from.x, from.y);
            }
            if from.x == to.x {
                self.raw("V").length(to.y);
            } else if from.y == to.y {
                self.raw("H").length(to.x);
            } else {
                self.raw("L").pair(to.x, to.y);
            }
        }
        self.raw("\"/>");
    }

    /// Texts that share a style.
    fn texts(&mut self, texts: &[Text]) {
        let Some(&Text { style, .. }) = texts.first() else { return };
        self.raw("<g fill=\"currentColor\"").attribute("font-size", style.size());
        self.raw(if style == Style::Heading { " font-weight=\"bold\">" } else { ">" });
        for text in texts {
            self.raw("<text")
                .number(text.merge)
                .attribute("x", text.at.x)
                .attribute("y", text.baseline());
            self.raw(match text.anchor {
                Anchor::Start => ">",
                Anchor::Middle => " text-anchor=\"middle\">",
                Anchor::End => " text-anchor=\"end\">",
            });
            self.escaped(&text.content).raw("</text>");
        }
        self.raw("</g>");
    }
}
