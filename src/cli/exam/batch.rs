//! Makes the variants of one batch in parallel, and offers their files to the exam's folder.

use std::io::{self, IsTerminal};

use indicatif::{ProgressBar, ProgressFinish};
use rayon::prelude::*;

use super::job::{Job, Made};
use super::layout::{self, Kind, PackageFile, SIDES, Side};
use crate::cli::flags::FileType;
use crate::cli::output::owner::INSTRUCTOR;
use crate::cli::output::{Folder, Offer};
use crate::cli::{Outcome, files, report};
use crate::diagnostic::Diagnostics;
use crate::render::{LARGEST_VARIANT, Package, Print, Spool};
use crate::spec::{Exercise, Output, Work};

/// Variants are made this many at a time, which keeps memory level and ends a faulty run early.
const ROUND: usize = 256;
/// Fewer, where each holds its part of a print file or a package until the round ends.
const HEAVY_ROUND: usize = 64;

pub struct Batch<'a> {
    /// Counted from 1.
    pub number: usize,
    pub job: Job<'a>,
    pub folder: &'a Folder,
}

#[derive(Default)]
pub struct Offered {
    pub offers: Vec<Offer>,
    /// Each variant's rows of `answers.csv`.
    pub rows: Vec<Vec<u8>>,
}

fn no_scratch(cause: io::Error) -> Diagnostics {
    files::cannot("write to", &std::env::temp_dir(), cause)
}

fn spool() -> Outcome<Spool> {
    tempfile::tempfile().map(Spool::new).map_err(no_scratch)
}

impl Batch<'_> {
    /// `variant` gives the variant at each place below `size`.
    pub fn offer(
        &self,
        size: usize,
        variant: impl Fn(usize) -> Outcome<Exercise> + Sync,
    ) -> Outcome<Offered> {
        let (job, mut offered) = (&self.job, Offered::default());
        let prints = SIDES.iter().filter(|_| job.prints()).map(|_| spool().map(Print::new));
        let mut prints = report::gather(prints)?;
        let package = |lms| Ok(Package::new(lms, &job.exercise.title, spool()?));
        let mut packages = report::gather(job.packages().map(|file| package(file.lms)))?;

        // It shows only on a terminal.
        let progress = ProgressBar::new(size as u64).with_finish(ProgressFinish::AndClear);
        let round = if prints.is_empty() && packages.is_empty() { ROUND } else { HEAVY_ROUND };
        let entries = (packages.len() * LARGEST_VARIANT) as u64;
        let round = round.min(Work::of(job.exercise).at_once(Output::Key, entries));
        for start in (0..size).step_by(round) {
            let places = (start..size.min(start + round)).into_par_iter().with_max_len(1);
            let make = |place| self.offer_own(variant(place)?, place).inspect(|_| progress.inc(1));
            for outcome in places.map(make).collect::<Vec<_>>() {
                let (made, offers) = outcome?;
                offered.offers.extend(offers);
                offered.rows.push(made.rows);
                for (print, sheet) in prints.iter_mut().zip(made.sheets) {
                    print.add(sheet).map_err(no_scratch)?;
                }
                for (package, entries) in packages.iter_mut().zip(made.entries) {
                    package.add(entries).map_err(no_scratch)?;
                }
            }
        }
        drop(progress);

        for (file, package) in job.packages().zip(packages) {
            offered.offers.extend(self.package(file, package)?);
        }
        let printed = SIDES.par_iter().zip(prints).map(|(side, print)| self.print(side, print));
        offered.offers.extend(report::gather(printed.collect::<Vec<_>>())?.into_iter().flatten());
        Ok(offered)
    }

    /// Offers a variant's own files, and hands back the rest.
    fn offer_own(&self, variant: Exercise, place: usize) -> Outcome<(Made, Vec<Offer>)> {
        let (mut made, mut offers) = (self.job.make(variant, place)?, Vec::new());
        for (name, text) in made.files.drain(..) {
            offers.push(self.folder.offer(&made.stem, name, text.as_bytes())?);
        }
        Ok((made, offers))
    }

    /// A package in as many files as it needs: `moodle.xml`, `moodle-2.xml`, and so on.
    fn package(&self, file: &PackageFile, package: Package) -> Outcome<Vec<Offer>> {
        let (page, stem) =
            (layout::shared_page(self.number), layout::shared_stem(file.stem, self.number));
        let mut parts = package.finish(&self.job.press.renderer)?;
        let mut offers = Vec::new();
        for index in 0..parts.count() {
            let number = if index == 0 { String::new() } else { format!("-{}", index + 1) };
            let name = format!("{INSTRUCTOR}/{stem}{number}.{}", file.ending);
            offers.push(self.folder.offer_written(&page, name, |out| parts.write(index, out))?);
        }
        Ok(offers)
    }

    /// All the papers, or all the keys, in one file.
    fn print(&self, side: &Side, mut print: Print) -> Outcome<Vec<Offer>> {
        let Job { exercise, press, .. } = self.job;
        let shell = print.shell(&press.renderer, &self.job.options(side), exercise.paper)?;
        let (page, stem) =
            (layout::shared_page(self.number), layout::shared_stem(side.all, self.number));
        let name = |file_type| side.path(&press.file(&stem, file_type));
        let mut offers = Vec::new();
        if self.job.wants(Kind::Tex) {
            offers.push(
                self.folder
                    .offer_written(&page, name(FileType::Tex), |out| print.write(&shell, out))?,
            );
        }
        if self.job.wants(Kind::Pdf) {
            print.check_typesetting(&stem)?;
            if io::stderr().is_terminal() {
                report::note(format_args!("typesetting {stem}.pdf"));
            }
            let mut latex = Vec::new();
            print.write(&shell, &mut latex).map_err(no_scratch)?;
            let pdf = press.typeset(&String::from_utf8_lossy(&latex))?;
            offers.push(self.folder.offer(&page, name(FileType::Pdf), &pdf)?);
        }
        Ok(offers)
    }
}
