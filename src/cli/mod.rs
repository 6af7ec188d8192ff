//! The command line. Files, processes and sockets live here only.
//!
//! Each command has a file or a folder. It reads a `source`, has the `printer` make pages of it, and
//! writes those through `output` if showwork owns their folder, or through `files` if the user does.

mod build;
mod completions;
mod course;
mod destination;
mod difference;
mod embed;
mod essence;
mod exam;
mod files;
mod flags;
mod init;
mod leak;
mod output;
mod package;
mod pdf;
mod printer;
mod render;
mod report;
mod serve;
mod source;
mod table_flags;
mod templates;
mod word;

use std::process::ExitCode;

use clap::Parser;

use crate::diagnostic::Diagnostics;

/// How a command, or a step of one, ends.
type Outcome<T = ()> = Result<T, Diagnostics>;

/// Compile hierarchical clustering exercises into exact worked solutions
#[derive(Parser)]
#[command(
    name = "showwork",
    version,
    after_help = "\
Examples:
  showwork init                    start a course in this folder
  showwork serve                   preview it while you write
  showwork build                   write its pages to output/
  showwork build --check           fail if those pages are out of date
  showwork render points.csv       print one worked solution

Exit status: 0 done; 1 a --check or an expect found a difference; 2 bad input or usage."
)]
enum Command {
    Build(build::Build),
    Render(render::Render),
    Exam(exam::Exam),
    Embed(embed::Embed),
    Serve(serve::Serve),
    Init(init::Init),
    /// Print the JSON Schema of exercise files, for an editor to complete and check them
    #[command(after_help = "Example:\n  showwork schema > exercise.schema.json")]
    Schema,
    Templates(templates::Templates),
    Completions(completions::Completions),
}

/// Runs the `showwork` command with the process's arguments.
pub fn run() -> ExitCode {
    let command = Command::parse();
    let stdout_is_free = !matches!(command, Command::Render(_));
    let outcome = match command {
        Command::Build(command) => command.run(),
        Command::Render(command) => command.run(),
        Command::Exam(command) => command.run(),
        Command::Embed(command) => command.run(),
        Command::Serve(command) => command.run(),
        Command::Init(command) => command.run(),
        Command::Schema => report::print(crate::schema().as_bytes()),
        Command::Templates(command) => command.run(),
        Command::Completions(command) => command.run(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(problems) => {
            report::problems(&problems, stdout_is_free);
            ExitCode::from(problems.status())
        }
    }
}
