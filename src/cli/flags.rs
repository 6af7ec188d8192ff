//! The flags that several commands share, and the names of their values.

use std::path::{Path, PathBuf};

use clap::builder::PossibleValue;
use clap::{Args, ValueEnum};

use super::pdf::Engine;
use crate::exam::ExamFormat;
use crate::exercise::Document;
use crate::question::Detail;
use crate::render::{Format, Host};

/// A kind of file that a page can be saved as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FileType {
    Md,
    Html,
    Tex,
    Json,
    Pdf,
    Docx,
    Svg,
}

impl FileType {
    /// The type that a path's extension names.
    pub fn of(path: &Path) -> Option<Self> {
        Self::from_str(path.extension()?.to_str()?, true).ok()
    }

    pub fn name(self) -> &'static str {
        Self::NAMES.iter().find(|(_, kind)| *kind == self).map_or("", |(names, _)| names[0])
    }

    /// The format that it is made from.
    pub fn format(self) -> Format {
        match self {
            Self::Md => Format::Markdown,
            Self::Html => Format::Html,
            Self::Tex | Self::Pdf => Format::Latex,
            Self::Json => Format::Json,
            Self::Docx => Format::Word,
            Self::Svg => Format::Svg,
        }
    }
}

/// What replaces an exercise's own settings.
#[derive(Args, Clone, Debug, Default, PartialEq)]
pub struct Content {
    /// Use these linkage rules instead of the exercise's
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pub rules: Vec<String>,
    /// Show this much working instead of what the exercise asks for
    #[arg(long, value_name = "LEVEL", ignore_case = true)]
    pub detail: Option<Detail>,
}

/// How pages are written.
#[derive(Args, Clone, Debug, Default)]
pub struct Style {
    /// Where the Markdown will be shown [default: github]
    #[arg(long, ignore_case = true)]
    pub host: Option<Host>,
    /// A folder whose files replace the built-in templates of the same names
    #[arg(long, value_name = "DIR")]
    pub templates: Option<PathBuf>,
    /// The TeX engine for PDF [default: pdflatex, or lualatex where the text needs it]
    #[arg(long, ignore_case = true)]
    pub engine: Option<Engine>,
}

/// Values as a flag and `showwork.yaml` name them: each one's own name, then its other names.
pub trait Named: Sized + 'static {
    const NAMES: &[(&[&str], Self)];
}

macro_rules! names {
    ($type:ty: $($variant:ident $name:literal $($other:literal)*),+) => {
        impl Named for $type {
            const NAMES: &[(&[&str], Self)] = &[$((&[$name $(, $other)*], Self::$variant)),+];
        }

        impl ValueEnum for $type {
            fn value_variants<'a>() -> &'a [Self] {
                &[$(Self::$variant),+]
            }

            fn to_possible_value(&self) -> Option<PossibleValue> {
                Some(match self {
                    $(Self::$variant => PossibleValue::new($name)$(.alias($other))*),+
                })
            }
        }
    };
}

names!(FileType:
    Md "md" "markdown", Html "html" "htm", Tex "tex" "latex", Json "json", Pdf "pdf",
    Docx "docx" "word", Svg "svg"
);
names!(ExamFormat:
    Latex "tex" "latex", Pdf "pdf", Html "html", Markdown "md" "markdown", Moodle "moodle",
    Canvas "canvas" "qti", Docx "docx" "word"
);
names!(Detail: Full "full", Brief "brief", Answers "answers");
names!(Document: Tutorial "tutorial", Exam "exam", Key "key");
names!(Engine: Pdflatex "pdflatex", Lualatex "lualatex", Xelatex "xelatex");
names!(Host:
    Github "github" "gitlab", Pandoc "pandoc" "quarto", Mkdocs "mkdocs", Mdbook "mdbook",
    Hugo "hugo", Jekyll "jekyll"
);
