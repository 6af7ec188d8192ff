//! An author's pictures in LaTeX, which must be files beside it.
//!
//! A body is written before its file has a name, so it starts each picture's name with `\picturestem`.

use std::collections::BTreeMap;
use std::fmt::Write;

use crate::diagnostic::Diagnostic;
use crate::page::{Image, ImageKind};
use crate::render::Options;

/// By the end of each one's file name.
#[derive(Default)]
pub struct Images(BTreeMap<String, Image>);

impl Images {
    /// The LaTeX that sets a picture at its own size, or smaller if it would crowd the page.
    pub fn include(&mut self, image: &Image) -> String {
        let name = image.file_name("");
        let latex = [
            r"\sbox0{\includegraphics{\picturestem ",
            &name,
            "}}%\n",
            r"\edef\picturewidth{\the\ifdim\wd0<\linewidth\wd0 \else\linewidth\fi}%",
            "\n",
            r"\includegraphics[width=\picturewidth,height=70mm,keepaspectratio]{\picturestem ",
            &name,
            "}",
        ];
        let latex = latex.concat();
        self.0.entry(name).or_insert_with(|| image.clone());
        latex
    }

    pub fn add(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    /// What must come before a body with these pictures.
    pub fn preface(&self, options: &Options) -> Result<String, Diagnostic> {
        for image in self.0.values() {
            image.check_is_not(ImageKind::Svg, "LaTeX")?;
        }
        let definition = format!("\\def\\picturestem{{{}}}\n", stem(options));
        Ok(if self.0.is_empty() { String::new() } else { definition })
    }

    pub fn files(&self, options: &Options) -> Vec<(String, Vec<u8>)> {
        let stem = stem(options);
        self.0.iter().map(|(name, image)| (format!("{stem}{name}"), image.bytes.clone())).collect()
    }
}

/// The page's own, with a code for each character that TeX might not take in a file's name.
fn stem(options: &Options) -> String {
    let Some(typed) = &options.figure_stem else { return String::new() };
    let mut stem = String::new();
    for character in typed.chars() {
        match character {
            'a'..='z' | 'A'..='Z' | '0'..='9' | '-' | '.' => stem.push(character),
            _ => drop(write!(stem, "_{:x}", u32::from(character))),
        }
    }
    stem + "."
}
