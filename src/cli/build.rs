//! `showwork build`: a whole course.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use clap::Args;

use super::course::{Config, Contents, INDEX, Member, Selection, in_parallel};
use super::flags::{Content, FileType, Style};
use super::output::{Folder, Listing, Manifest, Offer, Purpose};
use super::press::Press;
use super::{Outcome, leak, report};
use crate::diagnostic::Diagnostic;
use crate::spec::{Document, Output, Work};

/// Write the pages of a course, with an index
#[derive(Args)]
#[command(after_help = "\
Defaults come from showwork.yaml, if there is one. A build that fails changes nothing.

Examples:
  showwork build
  showwork build --check
  showwork build exercises/towns.yaml --format pdf
  showwork build lessons -o docs/clustering --format md --host mkdocs")]
pub struct Build {
    /// Exercises, or folders of them [default: exercises]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The folder to write to [default: output]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// The kinds of file to write [default: md,html,tex]
    #[arg(short, long, value_name = "LIST", value_delimiter = ',', ignore_case = true)]
    format: Vec<FileType>,
    /// Write nothing, and exit with 1 if a file is stale, missing or orphaned
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    content: Content,
    #[command(flatten)]
    style: Style,
}

/// What the pages of one build share.
struct Site<'a> {
    config: &'a Config,
    press: &'a Press,
    folder: &'a Folder,
    contents: Contents<'a>,
}

impl Build {
    pub fn run(self) -> Outcome {
        let mut config = Config::near(self.paths.first())?.with(&self.content, &self.style);
        if !self.format.is_empty() {
            config.formats = self.format;
        }
        config.formats.sort();
        config.formats.dedup();
        let output = self.output.as_ref().unwrap_or(&config.output);
        let folder =
            Folder::open(output, if self.check { Purpose::Check } else { Purpose::Build })?;
        let selection = Selection::find(&self.paths, &config, &folder.manifest)?;
        if selection.members.is_empty() && folder.manifest.exercises.is_empty() {
            let problem = Diagnostic::error("found no exercises");
            return Err(problem.hint("the name of an exercise ends in .yaml or .yml").into());
        }
        let press = Press::new(&config.style)?;

        // Pages name their neighbours, so titles are read first. Each file is read again for its
        // pages, which keeps one exercise a thread in memory and reports any fault then.
        let (read, at_once) = read_listings(&selection.members, &config.content);
        let is_sound = read.iter().all(Result::is_ok);
        // Building some other folder into the course's own output does not remove the course.
        let is_in_course =
            |name: &str| *output == config.output && config.exercises.join(name).is_file();
        let is_gone = |name: &str| selection.covers(name) && !is_in_course(name);
        let (listings, mut rebuilt) =
            merge(&folder.manifest.exercises, is_gone, &selection.members, read);
        let contents = Contents::new(&config, &press, &listings);
        let site = Site { config: &config, press: &press, folder: &folder, contents };
        let clashes = selection.refuse_clashes().map(|()| Vec::new());
        let is_sound = is_sound && clashes.is_ok();
        let mut pages = Vec::new();
        for round in selection.members.chunks(at_once) {
            pages.extend(in_parallel(round, |member| site.pages(member, is_sound)));
        }
        let mut offers: Vec<Offer> =
            report::gather(pages.into_iter().chain([clashes]))?.into_iter().flatten().collect();
        offers.extend(site.indexes(&rebuilt)?);
        rebuilt.insert(INDEX.to_owned());

        let listed = listings.values().flat_map(|listing| listing.pages.iter().cloned());
        let listed: HashSet<String> = listed.chain([INDEX.to_owned()]).collect();
        folder.finish(offers, Manifest::of_course(listings), |page, name| {
            let kind = FileType::of(Path::new(name)).unwrap_or(FileType::Md);
            listed.contains(page) && !(rebuilt.contains(page) && config.formats.contains(&kind))
        })
    }
}

/// Each exercise's listing, and how many of the largest fit in memory together.
fn read_listings(members: &[Member], content: &Content) -> (Vec<Outcome<Listing>>, usize) {
    let read = in_parallel(members, |member| -> Outcome<_> {
        let exercise = member.source()?.load(content)?;
        Ok((member.listing(&exercise), Work::of(&exercise).at_once(Output::Key, 0)))
    });
    let at_once = read.iter().flatten().map(|(_, at_once)| *at_once).min().unwrap_or(1);
    (read.into_iter().map(|read| Ok(read?.0)).collect(), at_once)
}

/// The course's exercises after this build, and the pages that it makes anew.
fn merge(
    earlier: &BTreeMap<String, Listing>,
    is_gone: impl Fn(&str) -> bool,
    members: &[Member],
    read: Vec<Outcome<Listing>>,
) -> (BTreeMap<String, Listing>, HashSet<String>) {
    let rebuilt: HashSet<String> =
        read.iter().flatten().flat_map(|new| new.pages.clone()).collect();
    let mut listings = earlier.clone();
    listings
        .retain(|name, old| !is_gone(name) && !old.pages.iter().any(|page| rebuilt.contains(page)));
    let read = members.iter().zip(read);
    listings.extend(read.filter_map(|(member, new)| Some((member.name.clone(), new.ok()?))));
    (listings, rebuilt)
}

impl Site<'_> {
    /// Once the build is known to fail, an exercise is only solved, to find its faults.
    fn pages(&self, member: &Member, is_sound: bool) -> Outcome<Vec<Offer>> {
        let solution = member.source()?.solve(&self.config.content)?;
        let documents = &solution.exercise.documents;
        leak::refuse_issued(&member.path, &solution.exercise, documents, self.config)?;
        let mut offers = Vec::new();
        for &document in documents.iter().filter(|_| is_sound) {
            let mut types = self.config.formats.clone();
            // The trace holds the answers.
            types.retain(|kind| (document, *kind) != (Document::Exam, FileType::Json));
            let options = self.contents.options(self.press, member, document);
            let page = member.page(document);
            let parent = &page[..page.rfind('/').map_or(0, |slash| slash + 1)];
            for (kind, printed) in
                types.iter().zip(self.press.print(&[&solution], &types, &options)?)
            {
                offers.push(self.folder.offer(&page, self.press.file(&page, *kind), &printed.page));
                for (name, text) in printed.figures {
                    offers.push(self.folder.offer(
                        &page,
                        format!("{parent}{name}"),
                        text.as_bytes(),
                    ));
                }
            }
        }
        report::gather(offers)
    }

    fn indexes(&self, rebuilt: &HashSet<String>) -> Outcome<Vec<Offer>> {
        let kinds = [FileType::Md, FileType::Html].into_iter();
        report::gather(kinds.filter(|kind| self.config.formats.contains(kind)).map(|kind| {
            let index = self.contents.index(self.press, kind, |page| {
                let earlier = self.folder.manifest.pages.get(page);
                rebuilt.contains(page)
                    || earlier.is_some_and(|f| f.contains_key(&self.press.file(page, kind)))
            })?;
            self.folder.offer(INDEX, self.press.file(INDEX, kind), index.text.as_bytes())
        }))
    }
}
