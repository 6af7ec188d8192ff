//! `showwork templates`, and reading a folder of them back.

use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;

use super::output::owner::Claims;
use super::{Outcome, files, report};
use crate::render::{Override, Renderer, built_in_templates};

/// Write out the built-in templates, to edit or translate
#[derive(Args)]
#[command(after_help = "\
Files that exist are kept. Delete those that you do not change, and the built-in ones are used.

Examples:
  showwork templates
  showwork build --templates templates")]
pub struct Templates {
    /// Where to write them
    #[arg(value_name = "DIR", default_value = "templates")]
    folder: PathBuf,
    /// The same as DIR
    #[arg(short, long, value_name = "DIR", conflicts_with = "folder")]
    output: Option<PathBuf>,
}

impl Templates {
    pub fn run(self) -> Outcome {
        let folder = self.output.unwrap_or(self.folder);
        Claims::on(&folder)?.refuse_owned()?;
        files::create_missing(&folder, built_in_templates())
    }
}

/// The built-in templates, with the files of `folder` laid over them.
pub fn load(folder: Option<&Path>) -> Outcome<Renderer> {
    let Some(folder) = folder else { return Renderer::new(Vec::new()) };
    if folder.is_file() {
        return Err(files::cannot("read templates from", folder, "it is not a folder"));
    }
    let mut paths = files::walk(folder, |_| false)?;
    // An editor's backup is not a template.
    paths.retain(|path| !path.as_os_str().as_encoded_bytes().ends_with(b"~"));
    let overrides = paths.iter().map(|path| {
        super::source::confine(path, folder)?;
        let text = fs::read_to_string(path).map_err(|cause| files::cannot("read", path, cause))?;
        Ok(Override {
            name: files::slashed(path.strip_prefix(folder).unwrap_or(path)),
            file: path.to_string_lossy().into_owned(),
            text: text.trim_start_matches('\u{feff}').replace("\r\n", "\n"),
        })
    });
    Renderer::new(report::gather(overrides)?)
}
