//! `showwork exam`: a paper and a key for each student.
//!
//! A variant is *issued* once it is in the folder, since a student may hold it from then on. The
//! variants that one run issues are a *batch*. Without `--force`, a run only ever adds to a folder:
//! files, and rows at the end of `answers.csv`. With it, the run starts the folder afresh.

mod answers;
mod issued;
mod members;
mod staging;
mod update;

use std::collections::BTreeSet;
use std::path::PathBuf;

use clap::{Args, builder::RangedU64ValueParser};

use super::course::Config;
use super::flags::{Content, Style};
use super::output::{Folder, Manifest, Purpose, SHARED};
use super::printer::Printer;
use super::source::Source;
use super::table_flags::RosterFlags;
use super::{Outcome, files, leak, report};
use crate::exam::layout::SEED;
use crate::exam::{ExamFormat, check_class};
use crate::read::limits::MAX_VARIANTS;
use crate::read::table::read_roster;
use crate::variant::{Class, Variants};
use answers::Answers;
use members::Members;
use update::Update;

/// Draw a different paper for each student, with keys, a table of answers and online quizzes
#[derive(Args)]
#[command(after_help = "\
Hand out only what is under DIR/student. To add students, run it again with more variants or a
longer roster: what was issued stays as it is, and they get print files of their own.

Examples:
  showwork exam exercises/quiz.yaml --variants 30 --format pdf
  showwork exam exercises/quiz.yaml --roster class.csv
  showwork exam exercises/quiz.yaml --variants 50 --format moodle,canvas")]
pub struct Exam {
    /// An exercise, usually one with a `generate` recipe
    #[arg(value_name = "FILE")]
    file: PathBuf,
    #[command(flatten)]
    class: Who,
    /// The same seed always draws the same data [default: the folder's, or else a random one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The folder to write to [default: exams/NAME]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// The kinds of file to write [default: those in the folder, or else tex,html]
    #[arg(short, long, value_name = "LIST", value_delimiter = ',', ignore_case = true)]
    format: Vec<ExamFormat>,
    /// Replace all that earlier runs wrote in the folder, even if it was changed by hand
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    content: Content,
    #[command(flatten)]
    style: Style,
    #[command(flatten)]
    columns: RosterFlags,
}

#[derive(Args)]
#[group(required = true, multiple = false)]
struct Who {
    /// Draw this many variants, numbered from 0001
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_VARIANTS as u64))]
    variants: Option<usize>,
    /// Draw one for each student in a gradebook's export, or in a table with `id` and `name`
    #[arg(long, value_name = "TABLE")]
    roster: Option<PathBuf>,
}

impl Exam {
    pub fn run(self) -> Outcome {
        let config = Config::near(Some(&self.file))?.with(&self.content, &self.style);
        let exercise = Source::new(&self.file).load_paper(&self.content, &config.content)?;
        let class = self.class.read(&self.columns)?;
        check_class(&exercise, &class)?;
        let root = self.output.clone().unwrap_or_else(|| leak::default_folder(&self.file));
        leak::refuse_published(&self.file, &exercise, &root, &config)?;
        let printer = Printer::new(&config.style)?;

        let mut folder = Folder::open(&root, Purpose::Exam)?;
        let mut batches = issued::batches(&mut folder)?;
        if self.force {
            batches.clear();
        }
        let keeps_papers = !batches.is_empty();
        let seed = issued::seed(&folder, self.seed, keeps_papers)?;
        let variants = Variants::draw(&exercise, &class, seed)?;
        let members = Members::compare(&folder, &batches, &variants)?;

        let mut update = Update {
            exercise: &exercise,
            variants: &variants,
            formats: self.formats(&folder),
            printer: &printer,
            folder: &folder,
            answers: Answers::read(&folder, keeps_papers)?,
            staged: Vec::new(),
            notes: Vec::new(),
        };
        update.stage(&members)?;
        let Update { answers, mut staged, notes, .. } = update;
        staged.extend(answers.stage(&folder)?);
        staged.push(folder.stage(SHARED, SEED.into(), format!("{seed}\n").as_bytes())?);
        folder.finish(staged, Manifest::of_exam(members.batches()), |_, _| keeps_papers)?;
        report::notes(&notes);
        Ok(())
    }

    fn formats(&self, folder: &Folder) -> BTreeSet<ExamFormat> {
        if !self.format.is_empty() {
            return self.format.iter().copied().collect();
        }
        let had = issued::formats(folder, folder.manifest.pages.keys());
        if had.is_empty() { [ExamFormat::Latex, ExamFormat::Html].into() } else { had }
    }
}

impl Who {
    fn read(&self, columns: &RosterFlags) -> Outcome<Class> {
        let Some(path) = &self.roster else {
            return Ok(Class::Numbered(self.variants.unwrap_or(1)));
        };
        let bytes = files::read_input(path)?;
        let roster = read_roster(&path.to_string_lossy(), &bytes, &columns.options())?;
        report::notes(&roster.remarks);
        Ok(Class::Roster(roster.students))
    }
}
