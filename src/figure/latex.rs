//! Draws scenes in LaTeX's picture mode, mostly with bare rules and boxes, which TeX sets fastest.

use super::font::{ELLIPSIS, MINUS, Style};
use super::layout::Gallery;
use super::scene::{Anchor, GROUP_COLORS, Length, Line, Pen, Rect, Scene, Text, point};
use super::{Figure, Size};

/// The packages that LaTeX figures use.
pub const LATEX_PACKAGES: &str = "\\usepackage{xcolor,pict2e}\n";
pub const LATEX_MACROS: &str = r"% Figures: a frame, rules, dots, slanted lines, and text set from its left, centre or right.
\newenvironment{swfigure}[2]{\unitlength=0.7pt\normalfont\sffamily\begin{picture}(#1,#2)}{\end{picture}}
\def\swput#1,#2;#3{\raise#2\unitlength\hbox to0pt{\kern#1\unitlength#3\hss}}
\def\swrule#1,#2,#3,#4;{\swput#1,#2;{\vrule width#3\unitlength height#4\unitlength}}
\def\swdot#1,#2,#3;{\swput#1,#2;{\circle*{#3}}}
\def\swline#1,#2,#3,#4;{\Line(#1,#2)(#3,#4)}
\def\swleft#1,#2;#3{\swput#1,#2;{\rlap{#3}}}
\def\swcenter#1,#2;#3{\swput#1,#2;{\hbox to0pt{\hss#3\hss}}}
\def\swright#1,#2;#3{\swput#1,#2;{\llap{#3}}}
\def\swnote{\fontsize{8}{8}\selectfont}
\def\swlabel{\fontsize{9}{9}\selectfont}
\def\swheading{\swlabel\bfseries}
";

/// The 165 mm of a line of text, in the figures' units of 0.7 pt.
const LINE_WIDTH: f64 = 670.0;

type Escape<'a> = &'a dyn Fn(&str) -> String;

/// One box, never wider than the line. `escape` turns plain text into LaTeX.
pub fn latex(figure: &Figure, size: Size, escape: Escape) -> String {
    let (scene, mut out) = (figure.scene(size), String::new());
    Picture { out: &mut out, scene: &scene, escape }.draw(scene.width, scene.height);
    out
}

/// Small figures in rows, as the lines of one paragraph, to be set under `\centering`.
pub fn latex_gallery(figures: &[Figure], escape: Escape) -> String {
    let (gallery, mut out) = (Gallery::new(figures, LINE_WIDTH), String::new());
    for (index, row) in gallery.rows().enumerate() {
        if index > 0 {
            out.push_str("\\\\[8pt]\n");
        }
        let height = row.iter().map(|scene| scene.height).fold(0.0, f64::max);
        for scene in row {
            Picture { out: &mut out, scene, escape }.draw(gallery.cell_width, height);
        }
    }
    out
}

struct Picture<'a> {
    out: &'a mut String,
    scene: &'a Scene<'a>,
    escape: Escape<'a>,
}

impl Picture<'_> {
    /// Sets the scene at the top centre of a box.
    fn draw(&mut self, width: f64, height: f64) {
        let scene = self.scene;
        *self.out += &format!("\\begin{{swfigure}}{{{}}}{{{}}}%\n", Length(width), Length(height));
        self.command("\\swput", &[(width - scene.width) / 2.0, height - scene.height]);
        self.out.push_str("{%\n");
        for lines in scene.lines.chunk_by(|a, b| a.pen == b.pen) {
            self.lines(lines);
        }
        for dot in &scene.dots {
            // Too small to tell from a disc, and thousands of discs would fill TeX's memory.
            if scene.dot_radius < 1.5 {
                self.rule(Rect::spanning(*dot, *dot).grown(0.9 * scene.dot_radius));
            } else {
                self.command("\\swdot", &[dot.x, scene.height - dot.y, 2.0 * scene.dot_radius]);
            }
            self.out.push_str("%\n");
        }
        for texts in scene.texts.chunk_by(|a, b| a.style == b.style) {
            self.texts(texts);
        }
        self.out.push_str("}\\end{swfigure}");
    }

    fn command(&mut self, name: &str, lengths: &[f64]) {
        let lengths = Vec::from_iter(lengths.iter().map(|&length| Length(length).to_string()));
        self.out.extend([name, &lengths.join(","), ";"]);
    }

    fn rule(&mut self, Rect { left, top, right, bottom }: Rect) {
        self.command("\\swrule", &[left, self.scene.height - bottom, right - left, bottom - top]);
    }

    /// Lines that share a pen.
    fn lines(&mut self, lines: &[Line]) {
        let Some(&Line { pen, .. }) = lines.first() else { return };
        let color =
            if pen == Pen::Grid { Some("DADADA") } else { pen.group().map(|g| GROUP_COLORS[g]) };
        self.out.push('{');
        if let Some(color) = color {
            self.out.extend(["\\color[HTML]{", color, "}"]);
        }
        for line @ &Line { from, to, .. } in lines {
            if pen == Pen::Cut {
                self.dashes(line);
            } else if from.x == to.x || from.y == to.y {
                self.rule(line.bounds());
            } else {
                let height = self.scene.height;
                self.command("\\swline", &[from.x, height - from.y, to.x, height - to.y]);
            }
            self.out.push_str("%\n");
        }
        self.out.push('}');
    }

    fn dashes(&mut self, line: &Line) {
        let (dx, dy) = (line.to.x - line.from.x, line.to.y - line.from.y);
        let length = dx.abs().max(dy.abs());
        let along = |distance: f64| {
            let share = (distance / length).min(1.0);
            point(line.from.x + share * dx, line.from.y + share * dy)
        };
        for start in (0..length as u32).step_by(9).map(f64::from) {
            self.rule(Line { from: along(start), to: along(start + 4.0), ..*line }.bounds());
        }
    }

    /// Texts that share a style.
    fn texts(&mut self, texts: &[Text]) {
        let Some(first) = texts.first() else { return };
        self.out.push_str(match first.style {
            Style::Note => "{\\swnote",
            Style::Label => "{\\swlabel",
            Style::Heading => "{\\swheading",
        });
        for text in texts {
            let name = match text.anchor {
                Anchor::Start => "\\swleft",
                Anchor::Middle => "\\swcenter",
                Anchor::End => "\\swright",
            };
            self.command(name, &[text.at.x, self.scene.height - text.baseline()]);
            let content = (self.escape)(&text.content).replace(MINUS, "\\textminus{}");
            self.out.extend(["{", &content.replace(ELLIPSIS, "\\textellipsis{}"), "}%\n"]);
        }
        self.out.push('}');
    }
}
