//! LaTeX to PDF, through the user's TeX engine.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;
use std::process::{Command, Stdio};

use super::{Outcome, files};
use crate::diagnostic::Diagnostic;
use crate::render::Rendered;

/// The built-in templates need one pass. A user's may have cross-references.
const MAX_PASSES: usize = 3;
const MISSING: &str = "Missing character";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    Pdflatex,
    Lualatex,
    Xelatex,
}

/// How one pass of TeX ended.
enum Pass {
    Done,
    Again,
    Failed(String),
}

/// Typesets a whole LaTeX document. The same text gives the same bytes. Unless an engine is
/// chosen, the quick pdflatex is tried first, and lualatex takes over what it cannot spell.
pub fn compile(latex: &Rendered, chosen: Option<Engine>) -> Outcome<Vec<u8>> {
    let engine = chosen.unwrap_or(Engine::Pdflatex);
    let folder = tempfile::tempdir()
        .map_err(|cause| files::cannot("write to", &std::env::temp_dir(), cause))?;
    files::replace(&folder.path().join("page.tex"), latex.text.as_bytes())?;
    for (name, picture) in &latex.files {
        files::replace(&folder.path().join(name), picture)?;
    }
    for _ in 0..MAX_PASSES {
        match engine.run(folder.path())? {
            Pass::Done => break,
            Pass::Again => {}
            Pass::Failed(cause) if chosen.is_none() && is_about_a_character(&cause) => {
                return compile(latex, Some(Engine::Lualatex));
            }
            Pass::Failed(cause) => return Err(engine.failure(&cause).into()),
        }
    }
    let pdf = folder.path().join("page.pdf");
    fs::read(&pdf).map_err(|cause| files::cannot("read", &pdf, cause))
}

fn is_about_a_character(cause: &str) -> bool {
    cause.contains("(U+") || cause.starts_with(MISSING)
}

/// The character that a failure of TeX is about, if it names one.
pub fn unset_character(cause: &str) -> Option<char> {
    let (code, _) = cause.split_once("(U+")?.1.split_once(')')?;
    char::from_u32(u32::from_str_radix(code, 16).ok()?)
}

impl Engine {
    /// The program, and its Debian package.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Pdflatex => ("pdflatex", "texlive-latex-base"),
            Self::Lualatex => ("lualatex", "texlive-luatex"),
            Self::Xelatex => ("xelatex", "texlive-xetex"),
        }
    }

    /// Typesets `page.tex` in `folder` once.
    fn run(self, folder: &Path) -> Result<Pass, Diagnostic> {
        let (program, _) = self.names();
        let finished = Command::new(program)
            .args(["-no-shell-escape", "-halt-on-error", "-interaction=batchmode", "page.tex"])
            .current_dir(folder)
            .envs([("SOURCE_DATE_EPOCH", "0"), ("FORCE_SOURCE_DATE", "1"), ("TZ", "UTC")])
            .envs([("openout_any", "p"), ("max_print_line", "1000")])
            .stdin(Stdio::null())
            .output()
            .map_err(|cause| match cause.kind() {
                ErrorKind::NotFound => {
                    Diagnostic::error(format!("this PDF needs {program}, which is not on the PATH"))
                        .hint(self.how_to_install())
                }
                _ => Diagnostic::error(format!("cannot run {program}: {cause}")),
            })?;
        let log = fs::read(folder.join("page.log")).unwrap_or(finished.stderr);
        let log = String::from_utf8_lossy(&log);
        Ok(if !finished.status.success() {
            // LuaTeX reports a missing character without the mark of an error.
            let missing = log.find(MISSING).and_then(|at| log[at..].lines().next());
            let error = missing.or(log.lines().find_map(|line| line.strip_prefix("! ")));
            Pass::Failed(error.or(log.lines().next_back()).unwrap_or("it gave no reason").into())
        } else if log.contains("Rerun to get cross-references") {
            Pass::Again
        } else {
            Pass::Done
        })
    }

    fn failure(self, cause: &str) -> Diagnostic {
        let (program, _) = self.names();
        let hint = if cause.contains("not found") || cause.contains("not loadable") {
            self.how_to_install()
        } else if !is_about_a_character(cause) {
            format!("use `--format tex` and run {program} on the file to see its whole log")
        } else if self == Self::Lualatex {
            "install a font that has this character, such as Noto, or use `--format html`".into()
        } else {
            "use `--engine lualatex`, which can borrow from every installed font".into()
        };
        let message = match unset_character(cause) {
            Some(character) => {
                format!("{program} cannot set `{character}` (U+{:04X})", u32::from(character))
            }
            None => format!("{program} failed: {cause}"),
        };
        Diagnostic::error(message).hint(hint)
    }

    fn how_to_install(self) -> String {
        format!(
            "install TeX Live, MacTeX or MiKTeX, or use `--format tex`; on Debian and Ubuntu:\n\
             apt install {} texlive-latex-recommended texlive-pictures texlive-fonts-recommended \
             lmodern",
            self.names().1
        )
    }
}
