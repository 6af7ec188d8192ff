//! Compiles hierarchical clustering exercises into exact worked solutions.
//!
//! There are three phases: [`load`] reads and validates an exercise, [`solve`] runs its rules and
//! records the working, and a [`Renderer`] writes that record out.
//!
//! ```
//! use showwork::{Format, Input, Options, Renderer};
//!
//! let yaml = "points: {A: [0, 0], B: [1, 0], C: [5, 3]}\nrules: [complete]";
//! let exercise = showwork::load(&Input::new("three.yaml", yaml.as_bytes()))?;
//! let solution = showwork::solve(exercise)?;
//!
//! let renderer = Renderer::new(Vec::new())?;
//! let pages = renderer.render(&[&solution], &[Format::Markdown], &Options::default())?;
//! assert!(pages[0].text.contains(r"\max(\sqrt{34}, 5) = \sqrt{34} \approx 5.8310"));
//! # Ok::<(), showwork::Diagnostics>(())
//! ```
//!
//! [`Exam::draw`] runs them for a whole class. The default feature `cli` adds only the command line.
//!
//! No phase touches a file. Each fails with [`Diagnostics`], which print with their place and a fix:
//!
//! ```
//! let yaml = "points: [0, 1, 4]\nrules: [complte]";
//! let problems = showwork::load(&showwork::Input::new("typo.yaml", yaml.as_bytes())).unwrap_err();
//!
//! assert!(problems.to_string().contains("typo.yaml:2:9"));
//! assert!(problems.0[0].hint.as_ref().is_some_and(|hint| hint.contains("complete")));
//! ```

#![forbid(unsafe_code)]
#![warn(missing_docs)]

#[cfg(feature = "cli")]
mod cli;
mod data;
mod diagnostic;
mod exact;
mod exam;
mod exercise;
mod explain;
mod figure;
mod formula;
mod method;
mod page;
mod question;
mod read;
mod render;
mod solution;
mod variant;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run;
pub use diagnostic::{Diagnostic, Diagnostics, Location, Severity};
pub use exam::{Exam, ExamFormat};
pub use exercise::{Document, Exercise, Input, load, load_table, schema};
pub use question::Detail;
pub use read::file::{DataFile, ReadData};
pub use read::table::{Roster, RosterOptions, Student, TableOptions, read_roster};
pub use render::{Format, Host, Link, Navigation, Options, Override, Part, Rendered, Renderer};
pub use solution::{Solution, solve};
pub use variant::Class;
