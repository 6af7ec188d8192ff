//! `showwork init`: a small course to start from.

use std::fs::OpenOptions;
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;

use super::output::owner::Claims;
use super::{Outcome, files, report};

macro_rules! starter {
    ($($name:literal),+) => {
        [$(($name, include_str!(concat!("starter/", $name)))),+]
    };
}

const STARTER: [(&str, &str); 3] =
    starter!("showwork.yaml", "exercises/towns.yaml", "exercises/quiz.yaml");

/// Start a course with a tutorial and a quiz
#[derive(Args)]
#[command(after_help = "\
Files that exist are kept. The line exams/ is added to .gitignore, since that folder holds keys.

Examples:
  showwork init
  showwork init clustering-course")]
pub struct Init {
    /// Where to start it
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
}

impl Init {
    pub fn run(self) -> Outcome {
        Claims::on(&self.folder)?.refuse_owned()?;
        files::create_missing(&self.folder, STARTER)?;
        ignore_exams(&self.folder.join(".gitignore"))?;
        report::note(
            "In that folder, `showwork serve` previews the course and `showwork build` writes it.",
        );
        Ok(())
    }
}

fn ignore_exams(path: &Path) -> Outcome {
    let saved = files::read_regular(path)?.unwrap_or_default();
    let saved = String::from_utf8_lossy(&saved);
    if saved.lines().any(|line| line.trim().trim_matches('/') == "exams") {
        return Ok(());
    }
    let end = if saved.contains("\r\n") { "\r\n" } else { "\n" };
    let start = if saved.is_empty() || saved.ends_with('\n') { "" } else { end };
    let file = OpenOptions::new().create(true).append(true).open(path);
    file.and_then(|mut file| file.write_all(format!("{start}exams/{end}").as_bytes()))
        .map_err(|cause| files::cannot("write", path, cause))?;
    report::note("added   exams/ to .gitignore");
    Ok(())
}
