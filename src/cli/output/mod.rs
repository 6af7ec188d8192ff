//! A folder of generated files, which changes only when a whole run succeeds.
//!
//! A run opens the folder, *stages* its files, and finishes. A staged file that differs from the
//! one in its place waits as a *draft*. Finishing saves the next manifest as *pending*, moves the
//! drafts and makes that the manifest; if it is cut short, the next run to open the folder
//! completes it. Only files that the manifest lists are replaced or removed.

mod drafts;
mod manifest;
pub mod owner;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use drafts::{DRAFTS, Drafts};
pub use manifest::{Listing, MANIFEST, Manifest, SHARED};
use manifest::{PENDING, checksum, checksum_of_file, is_plain};

use super::difference::{self, Difference, is_same};
use super::{Outcome, files, report};
use crate::diagnostic::Diagnostic;

/// What a folder is opened for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Build,
    /// As `Build`, but nothing is ever written.
    Check,
    Exam,
}

pub struct Folder {
    pub root: PathBuf,
    /// What earlier runs wrote.
    pub manifest: Manifest,
    /// Each file that they wrote, with its checksum then.
    owned: HashMap<String, u32>,
    /// Absent when only checking.
    drafts: Option<Drafts>,
}

/// A file that the run has produced. Its bytes are on disk, so memory does not grow with them.
pub struct Staged {
    pub page: String,
    pub name: String,
    checksum: u32,
    change: Change,
}

enum Change {
    None,
    Drafted,
    Found(Box<Difference>),
}

impl Folder {
    /// Refuses a folder that has another owner.
    pub fn open(root: &Path, purpose: Purpose) -> Outcome<Self> {
        let unwritable = |cause| files::cannot("write to", root, cause);
        let drafts = match purpose {
            Purpose::Check => None,
            _ => Some(Drafts::open(root).map_err(unwritable)?),
        };
        match purpose {
            Purpose::Build | Purpose::Check => owner::admit_site(root)?,
            Purpose::Exam => owner::admit_exam(root)?,
        }
        let (manifest, owned) = Default::default();
        let mut folder = Self { root: root.to_owned(), manifest, owned, drafts };
        folder.read_manifest()?;
        if let Some(drafts) = &folder.drafts {
            match Manifest::read(&root.join(PENDING))? {
                Some(pending) => {
                    folder.complete(drafts, &pending)?;
                    folder.read_manifest()?;
                }
                None => drafts.clear().map_err(unwritable)?,
            }
        }
        Ok(folder)
    }

    fn read_manifest(&mut self) -> Outcome {
        self.manifest = Manifest::read(&self.root.join(MANIFEST))?.unwrap_or_default();
        self.owned = self.manifest.files().map(|(_, name, sum)| (name.to_owned(), sum)).collect();
        Ok(())
    }

    /// Makes the moves that an interrupted run did not get to, except over what has changed since.
    fn complete(&self, drafts: &Drafts, pending: &Manifest) -> Outcome {
        let mut next = Manifest { pages: Default::default(), ..pending.clone() };
        for (page, name, sum) in pending.files() {
            let (found, earlier) =
                (self.read(name)?.as_deref().map(checksum), self.owned.get(name));
            let is_free = found.is_none() || found.as_ref() == earlier;
            if is_free && self.holds(&format!("{DRAFTS}/{name}"), sum) {
                self.place(&drafts.path(name), name)?;
            }
            if is_free || earlier.is_some() || found == Some(sum) {
                next.add(page, name, sum);
            }
        }
        let staying: HashSet<&str> = pending.files().map(|(_, name, _)| name).collect();
        for (name, &sum) in &self.owned {
            if !staying.contains(name.as_str()) && self.holds(name, sum) {
                self.remove(name)?;
            }
        }
        drafts.clear().map_err(|cause| files::cannot("write to", &self.root, cause))?;
        self.save_pending(drafts, &next.to_bytes())?;
        self.place(&self.root.join(PENDING), MANIFEST)
    }

    /// Takes a file that is there as one that an earlier run wrote for `page`.
    pub fn adopt(&mut self, page: &str, name: &str) -> Outcome {
        if let Some(sum) = self.read(name)?.as_deref().map(checksum) {
            self.manifest.add(page, name, sum);
            self.owned.insert(name.to_owned(), sum);
        }
        Ok(())
    }

    pub fn has(&self, name: &str) -> bool {
        self.root.join(name).exists()
    }

    /// Whether a staged file is what an earlier run wrote under its name, if one wrote anything.
    pub fn repeats(&self, file: &Staged) -> Option<bool> {
        self.owned.get(&file.name).map(|&sum| sum == file.checksum)
    }

    /// Takes a staged file back, so that the one in its place stays as it is.
    pub fn unstage(&self, file: Staged) -> Outcome {
        match (&self.drafts, file.change) {
            (Some(drafts), Change::Drafted) => files::remove(&drafts.path(&file.name)),
            _ => Ok(()),
        }
    }

    /// Proposes `bytes` as the file `name`, one of those that make up `page`.
    pub fn stage(&self, page: &str, name: String, bytes: &[u8]) -> Outcome<Staged> {
        let path = self.root.join(&name);
        if !is_plain(&name) {
            return Err(files::cannot("write", &path, "no part of its name may start with a dot"));
        }
        let change = match (self.read(&name)?, &self.drafts) {
            (saved, None) => Difference::between(&path, saved.as_deref(), bytes)
                .map_or(Change::None, |found| Change::Found(found.into())),
            (Some(saved), _) if is_same(&saved, bytes) => Change::None,
            (Some(_), Some(_)) if !self.owned.contains_key(&name) => {
                return Err(files::not_ours(&path));
            }
            (_, Some(drafts)) => {
                drafts.add(&name, bytes).map_err(|cause| files::cannot("write", &path, cause))?;
                Change::Drafted
            }
        };
        Ok(Staged { page: page.to_owned(), name, checksum: checksum(bytes), change })
    }

    /// As `stage`, for a large file without CRLF that `write` streams out. It is read into memory
    /// only to be compared with an earlier one.
    pub fn stage_written(
        &self,
        page: &str,
        name: String,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Outcome<Staged> {
        let failed = |cause| files::cannot("write", &self.root.join(&name), cause);
        let drafts = self.drafts.as_ref().ok_or(io::ErrorKind::ReadOnlyFilesystem.into());
        let draft = drafts.and_then(|drafts| drafts.add_written(&name, write)).map_err(failed)?;
        if self.read(&name)?.is_some() {
            return self.stage(page, name.clone(), &fs::read(draft).map_err(failed)?);
        }
        let checksum = checksum_of_file(&draft).map_err(failed)?;
        Ok(Staged { page: page.to_owned(), name, checksum, change: Change::Drafted })
    }

    /// Moves the staged files into place, or reports how the folder differs from them. An earlier file
    /// that was not staged again is an orphan, unless `keep` says otherwise of its page and name.
    /// `next` is the manifest to come, without its files.
    pub fn finish(
        self,
        staged: Vec<Staged>,
        mut next: Manifest,
        keep: impl Fn(&str, &str) -> bool,
    ) -> Outcome {
        let names: HashSet<&str> = staged.iter().map(|file| file.name.as_str()).collect();
        let mut orphans = Vec::new();
        for (page, name, sum) in self.manifest.files().filter(|file| !names.contains(file.1)) {
            if keep(page, name) {
                next.add(page, name, sum);
            } else if self.holds(name, sum) {
                orphans.push(name);
            } else if self.drafts.is_some() && self.has(name) {
                let path = self.root.join(name);
                report::note(format_args!("kept {}, which was changed by hand", path.display()));
            }
        }
        self.refuse_clashes(&next, &staged)?;
        for file in &staged {
            next.add(&file.page, &file.name, file.checksum);
        }
        match &self.drafts {
            Some(drafts) => self.commit(drafts, &staged, &orphans, &next),
            None => self.compare(staged, &orphans, &next.to_bytes()),
        }
    }

    fn commit(
        &self,
        drafts: &Drafts,
        staged: &[Staged],
        orphans: &[&str],
        next: &Manifest,
    ) -> Outcome {
        let drafted = staged.iter().filter(|file| matches!(file.change, Change::Drafted));
        let (written, removed, record) = (drafted.clone().count(), orphans.len(), next.to_bytes());
        let is_recorded = self.read(MANIFEST)?.is_some_and(|saved| is_same(&saved, &record));
        if written + removed > 0 || !is_recorded {
            self.save_pending(drafts, &record)?;
            for name in BTreeSet::from_iter(drafted.map(|file| self.unit_to_move(&file.name))) {
                self.place(&drafts.path(name), name)?;
            }
            for name in orphans {
                self.remove(name)?;
            }
            self.place(&self.root.join(PENDING), MANIFEST)?;
        }
        let (root, unchanged) = (self.root.display(), next.files().count() - written);
        let written = report::count(written, "file");
        report::note(format_args!(
            "{root}: {written} written, {unchanged} unchanged, {removed} removed"
        ));
        Ok(())
    }

    fn save_pending(&self, drafts: &Drafts, record: &[u8]) -> Outcome {
        drafts
            .add(PENDING, record)
            .map_err(|cause| files::cannot("write to", &self.root, cause))?;
        self.place(&drafts.path(PENDING), PENDING)
    }

    /// What to move for a file: its top folder if that is new, which spares a rename for each file.
    fn unit_to_move<'a>(&self, name: &'a str) -> &'a str {
        match name.split_once('/') {
            Some((top, _)) if !self.has(top) => top,
            _ => name,
        }
    }

    fn compare(&self, staged: Vec<Staged>, orphans: &[&str], next: &[u8]) -> Outcome {
        let found = staged.into_iter().filter_map(|file| match file.change {
            Change::Found(difference) => Some(*difference),
            _ => None,
        });
        let orphans = orphans.iter().map(|name| Difference::orphaned(&self.root.join(name)));
        let mut differences: Vec<Difference> = orphans.chain(found).collect();
        // The manifest follows the pages, so it is news only when they are all right.
        if differences.is_empty() {
            let path = self.root.join(MANIFEST);
            differences.extend(Difference::between(&path, self.read(MANIFEST)?.as_deref(), next));
        }
        difference::conclude(differences, "build")
    }

    /// Names that differ only in case are one file on many disks.
    fn refuse_clashes(&self, kept: &Manifest, staged: &[Staged]) -> Outcome {
        let mut seen = HashSet::new();
        let names = staged.iter().map(|file| file.name.as_str());
        for name in kept.files().map(|(_, name, _)| name).chain(names) {
            if !seen.insert(name.to_lowercase()) {
                let path = self.root.join(name);
                let message = format!("two pages would be written as {}", path.display());
                return Err(Diagnostic::error(message).hint("rename one of them").into());
            }
        }
        Ok(())
    }

    /// A link within the folder is an error, since it could lead anywhere.
    pub fn read(&self, name: &str) -> Outcome<Option<Vec<u8>>> {
        let mut folders = folders_above(name).map(|folder| self.root.join(folder));
        match folders.find(|folder| folder.is_symlink()) {
            Some(link) => Err(files::cannot("write to", &link, "it is a symbolic link")),
            None => files::read_regular(&self.root.join(name)),
        }
    }

    fn holds(&self, name: &str, sum: u32) -> bool {
        matches!(self.read(name), Ok(Some(bytes)) if checksum(&bytes) == sum)
    }

    fn place(&self, draft: &Path, name: &str) -> Outcome {
        let path = self.root.join(name);
        let moved =
            fs::create_dir_all(files::folder_of(&path)).and_then(|()| fs::rename(draft, &path));
        moved.map_err(|cause| files::cannot("write", &path, cause))
    }

    fn remove(&self, name: &str) -> Outcome {
        files::remove(&self.root.join(name))?;
        for folder in folders_above(name) {
            // Only an empty folder can be removed.
            let _ = fs::remove_dir(self.root.join(folder));
        }
        Ok(())
    }
}

/// The folders that a relative name passes through, innermost first.
fn folders_above(name: &str) -> impl Iterator<Item = &Path> {
    Path::new(name).ancestors().skip(1).filter(|folder| !folder.as_os_str().is_empty())
}
