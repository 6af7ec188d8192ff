//! One LaTeX file that compiles in one pass.
//!
//! The *body* is written first, and its *needs* say what the preamble must then provide. An exam
//! writes its papers' bodies apart, and joins them under one preamble.

mod body;
mod characters;
mod images;
mod math;
mod piece;
mod table;
mod text;

use std::collections::BTreeSet;

use super::input::{Parsed, Setup};
use crate::diagnostic::Diagnostic;
use crate::exercise::Paper;
use crate::figure;
use crate::page::Page;
use crate::render::Rendered;
use body::Writer;
use characters::Characters;
use images::Images;
pub use piece::package;

/// Pages in LaTeX, without their preamble.
pub struct Body {
    pub text: String,
    pub needs: Needs,
}

impl From<Writer> for Body {
    fn from(Writer { out, has_links, images, .. }: Writer) -> Self {
        Self {
            needs: Needs { has_links, images, characters: characters::unusual(&out) },
            text: out,
        }
    }
}

/// What the preamble must provide for.
#[derive(Default)]
pub struct Needs {
    has_links: bool,
    characters: BTreeSet<char>,
    pub images: Images,
}

impl Needs {
    pub fn add(&mut self, other: Self) {
        self.has_links |= other.has_links;
        self.characters.extend(other.characters);
        self.images.add(other.images);
    }
}

pub fn document(first: &Page, pages: &[Parsed], setup: &Setup) -> Result<Rendered, Diagnostic> {
    let cropped = match &setup.options.part {
        Some(part) if !part.is_whole_file => {
            return piece::fragment(pages, part.level.unwrap_or(2), setup.options);
        }
        Some(_) => piece::cropped(pages, setup).map(Body::from),
        None => None,
    };
    let body = cropped.unwrap_or_else(|| body(pages.iter().enumerate(), setup.separate_sheets));
    let text = shell(first, &body.needs, body.text.trim_end(), setup)?;
    Ok(Rendered { text, files: body.needs.images.files(setup.options) })
}

/// Each page comes with its place in the document.
pub fn body<'a>(
    pages: impl IntoIterator<Item = (usize, &'a Parsed<'a>)>,
    separate_sheets: bool,
) -> Body {
    let mut writer = Writer::new();
    for (index, Parsed { page, blocks }) in pages {
        if index > 0 {
            writer.out.push_str(if separate_sheets { "\\newsheet\n" } else { "\\nextpart\n" });
        }
        let head = page.running_head.as_ref().unwrap_or(&page.title);
        writer.out.extend([r"\runninghead{", &text::escaped(head), "}\n"]);
        // Above the title, the title again would say nothing.
        if page.running_head.is_none() && (index == 0 || separate_sheets) {
            writer.out.push_str("\\thispagestyle{plain}\n");
        }
        writer.blocks(blocks);
    }
    writer.into()
}

pub fn shell(first: &Page, needs: &Needs, body: &str, setup: &Setup) -> Result<String, Diagnostic> {
    let author = first.metadata.iter().find(|(key, _)| *key == "author");
    let mut context = tera::Context::new();
    context.insert("paper", if setup.paper == Paper::Letter { "letterpaper" } else { "a4paper" });
    context.insert("title_hex", &characters::utf16_hex(&first.title));
    context.insert("author_hex", &characters::utf16_hex(author.map_or("", |(_, name)| name)));
    context.insert("language", &setup.words.language());
    context.insert("has_links", &needs.has_links);
    context.insert("characters", &Characters::of(&needs.characters));
    context
        .insert("engine_setup", &["shell/engines.tex", "shell/text.tex"].map(setup.asset).concat());
    context.insert("style", &setup.style("tex"));
    context.insert("figure_preamble", &[figure::LATEX_PACKAGES, figure::LATEX_MACROS].concat());
    context.insert("body", &(needs.images.preface(setup.options)? + body));
    (setup.shell)("shell/page.tex", &context)
}
