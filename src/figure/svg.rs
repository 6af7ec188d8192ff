//! Draws scenes as SVG, inline in an HTML page or as files.

use super::font::Style;
use super::layout::Gallery;
use super::scene::{Anchor, GROUP_COLORS, Length, Line, Pen, Point, Scene, Text, point};
use super::{Figure, Size};

/// The text column of a typical Markdown host.
const FILE_WIDTH: f64 = 720.0;
/// Between a file's figures and the edge of their card.
const CARD_PADDING: f64 = 8.0;

/// How every figure's file begins, which tells it from a drawing of the user's.
pub const SVG_FILE_START: &str =
    r##"<svg xmlns="http://www.w3.org/2000/svg" role="img" color="#1b1f24""##;

/// Where the SVG will stand.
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
    inline(&figure.scene(size), size, &labelled(description), Home::Page)
}

/// Like [`svg`], with `data-merge` on the lines and the height of each merge.
pub(super) fn numbered(scene: &Scene, description: &str) -> String {
    inline(scene, Size::Full, &labelled(description), Home::Script)
}

/// A `<div class="gallery">` of small `<svg>` elements that wrap with the page.
pub fn svg_gallery(figures: &[Figure], description: &str) -> String {
    let mut out = format!(r#"<div class="gallery" {}>"#, labelled(description));
    for figure in figures {
        out += &inline(&figure.scene(Size::Small), Size::Small, "aria-hidden=\"true\"", Home::Page);
    }
    out + "</div>"
}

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
    let frame = frame(width, height, size);
    let mut out = format!(r#"{SVG_FILE_START} font-family="Helvetica,Arial,sans-serif" {frame}>"#);
    out += &format!("<title>{}</title>\n", escaped(description));
    out += "<rect width=\"100%\" height=\"100%\" rx=\"6\" fill=\"#fff\"/>\n";
    let mut top = CARD_PADDING;
    for row in gallery.rows() {
        for (column, scene) in row.iter().enumerate() {
            let left = (width - gallery.cell_width * row.len() as f64) / 2.0
                + gallery.cell_width * (column as f64 + 0.5)
                - scene.width / 2.0;
            let (corner, drawing) = (pair(point(left, top)), drawing(scene, Home::File));
            out += &format!("<g transform=\"translate({corner})\">{drawing}</g>\n");
        }
        top += row_height(row);
    }
    out + "</svg>\n"
}

fn inline(scene: &Scene, size: Size, attributes: &str, home: Home) -> String {
    let frame = frame(scene.width, scene.height, size);
    format!(r#"<svg class="plot" {attributes} {frame}>{}</svg>"#, drawing(scene, home))
}

fn labelled(description: &str) -> String {
    format!(r#"role="img" aria-label="{}""#, escaped(description))
}

fn frame(width: f64, height: f64, size: Size) -> String {
    let zoom = if size == Size::Full { 1.2 } else { 1.0 };
    let corner = pair(point(width, height));
    let (width, height) = (Length(width * zoom), Length(height * zoom));
    format!(r#"width="{width}" height="{height}" viewBox="0 0 {corner}""#)
}

fn drawing(scene: &Scene, home: Home) -> String {
    let mut out = String::from(r#"<g fill="none" stroke="currentColor" stroke-linecap="square">"#);
    let apart = home == Home::Script;
    for lines in scene.lines.chunk_by(|a, b| a.pen == b.pen && (!apart || a.merge == b.merge)) {
        out += &path(lines, home);
    }
    if !scene.dots.is_empty() {
        // A dot is a round-ended line of no length, which keeps thousands of them small.
        let dots: String = scene.dots.iter().map(|&dot| format!("M{}h.01", pair(dot))).collect();
        let width = Length(2.0 * scene.dot_radius);
        out += &format!(r#"<path stroke-linecap="round" stroke-width="{width}" d="{dots}"/>"#);
    }
    out += "</g>";
    for texts in scene.texts.chunk_by(|a, b| a.style == b.style) {
        out += &text_group(texts, home);
    }
    out
}

/// One or more lines that share a pen.
fn path(lines: &[Line], home: Home) -> String {
    let Line { pen, merge, .. } = lines[0];
    let look = match (pen, pen.group(), home) {
        (Pen::Grid, ..) => r#" opacity=".16""#,
        (Pen::Cut, ..) => r#" stroke-dasharray="4 5""#,
        (_, Some(group), Home::File) => &format!(" stroke=\"#{}\"", GROUP_COLORS[group]),
        (_, Some(group), _) => &format!(r#" class="group-{}""#, group + 1),
        (_, None, _) => "",
    };
    let mut moves = String::new();
    let mut at = None;
    for &Line { from, to, .. } in lines {
        if at != Some(from) {
            moves += &format!("M{}", pair(from));
        }
        if from.x == to.x {
            moves += &format!("V{}", Length(to.y));
        } else if from.y == to.y {
            moves += &format!("H{}", Length(to.x));
        } else {
            moves += &format!("L{}", pair(to));
        }
        at = Some(to);
    }
    let (number, width) = (merge_number(merge, home), Length(pen.width()));
    format!(r#"<path{number} stroke-width="{width}"{look} d="{moves}"/>"#)
}

/// One or more texts that share a style.
fn text_group(texts: &[Text], home: Home) -> String {
    let style = texts[0].style;
    let weight = if style == Style::Heading { r#" font-weight="bold""# } else { "" };
    let mut out = format!(r#"<g fill="currentColor" font-size="{}"{weight}>"#, style.size());
    for text in texts {
        let anchor = match text.anchor {
            Anchor::Start => "",
            Anchor::Middle => r#" text-anchor="middle""#,
            Anchor::End => r#" text-anchor="end""#,
        };
        let (number, content) = (merge_number(text.merge, home), escaped(&text.content));
        let (x, y) = (Length(text.at.x), Length(text.baseline()));
        out += &format!(r#"<text{number} x="{x}" y="{y}"{anchor}>{content}</text>"#);
    }
    out + "</g>"
}

fn merge_number(merge: Option<usize>, home: Home) -> String {
    match merge {
        Some(merge) if home == Home::Script => format!(r#" data-merge="{merge}""#),
        _ => String::new(),
    }
}

fn pair(at: Point) -> String {
    format!("{} {}", Length(at.x), Length(at.y))
}

/// Text that is safe in an element or a double-quoted attribute.
fn escaped(text: &str) -> String {
    // XML has no way to write most of these.
    let text = text.replace(|letter| matches!(letter, '\0'..' ' | '\u{fffe}' | '\u{ffff}'), " ");
    let mut out = String::new();
    let _ = pulldown_cmark_escape::escape_html_body_text(&mut out, &text);
    out.replace('"', "&quot;")
}
