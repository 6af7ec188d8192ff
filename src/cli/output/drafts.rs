//! A hidden folder where new files wait until the whole run has succeeded.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::manifest::PENDING;
use crate::cli::files::folder_of;

pub const DRAFTS: &str = ".showwork-drafts";

/// It is inside the output folder, so that moving a draft into place is one atomic rename.
/// Dropping it leaves no trace, unless some drafts have moved and the next run must move the rest.
pub struct Drafts {
    folder: PathBuf,
    /// The output folder and its parents, as far as they were made for this run.
    made: Vec<PathBuf>,
    _lock: Option<File>,
}

impl Drafts {
    /// Waits for any other run that is writing to `root`.
    pub fn open(root: &Path) -> io::Result<Self> {
        let made = root.ancestors().take_while(|path| !path.exists()).map(Path::to_owned).collect();
        fs::create_dir_all(root)?;
        // Not every system can lock a folder, and a lone run needs no lock.
        let lock = File::open(root).ok().filter(|handle| handle.lock().is_ok());
        Ok(Self { folder: root.join(DRAFTS), made, _lock: lock })
    }

    pub fn clear(&self) -> io::Result<()> {
        match fs::remove_dir_all(&self.folder) {
            Err(cause) if self.folder.symlink_metadata().is_ok() => Err(cause),
            _ => Ok(()),
        }
    }

    /// Drafts are laid out as the output is, so that a new folder can move into place whole.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    pub fn add(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let path = self.path(name);
        // A folder is made on first use, so that a run with nothing to write touches nothing.
        fs::create_dir_all(folder_of(&path))?;
        fs::write(&path, bytes)
    }

    pub fn add_written(
        &self,
        name: &str,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<PathBuf> {
        self.add(name, &[])?;
        let path = self.path(name);
        let mut out = BufWriter::new(File::create(&path)?);
        write(&mut out)?;
        out.flush().map(|()| path)
    }
}

impl Drop for Drafts {
    fn drop(&mut self) {
        if !self.folder.with_file_name(PENDING).exists() {
            let _ = self.clear();
        }
        // Only an empty folder can be removed, so a run that succeeded keeps them.
        for folder in &self.made {
            let _ = fs::remove_dir(folder);
        }
    }
}
