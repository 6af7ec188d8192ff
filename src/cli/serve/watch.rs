//! A version that moves on whenever a file that matters is saved.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use notify::{Event, RecommendedWatcher, RecursiveMode, WatchedPath, Watcher};

use crate::cli::{Outcome, files};
use crate::diagnostic::Diagnostic;

/// Shorter than a browser's patience with a silent request.
const LONGEST_WAIT: Duration = Duration::from_secs(25);
/// An editor empties a file and then fills it, and the empty one should not be shown.
const SETTLE: Duration = Duration::from_millis(10);

/// Which files in a folder matter.
pub type Filter = fn(&Path) -> bool;

pub struct Watch {
    watcher: Mutex<RecommendedWatcher>,
    shared: Arc<(Mutex<State>, Condvar)>,
}

struct State {
    version: u128,
    files: HashSet<PathBuf>,
    trees: Vec<(PathBuf, Filter)>,
}

impl State {
    fn is_moved_by(&self, event: &Event) -> bool {
        let matters = |path: &PathBuf| {
            let in_tree = |(root, filter): &(PathBuf, Filter)| {
                // What has vanished may have been a folder of exercises.
                path.strip_prefix(root).is_ok_and(|within| !within.iter().any(files::is_hidden))
                    && (filter(path) || !path.is_file())
            };
            self.files.contains(path) || self.trees.iter().any(in_tree)
        };
        event.need_rescan() || !event.kind.is_access() && event.paths.iter().any(matters)
    }
}

impl Watch {
    pub fn new() -> Outcome<Self> {
        // Starting from the time makes open pages reload after a restart.
        let version = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_micros();
        let state = State { version, files: HashSet::new(), trees: Vec::new() };
        let shared = Arc::new((Mutex::new(state), Condvar::new()));
        let handler = Arc::clone(&shared);
        let watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let mut state = lock(&handler.0);
            if event.is_ok_and(|event| state.is_moved_by(&event)) {
                state.version += 1;
                handler.1.notify_all();
            }
        });
        let watcher =
            watcher.map_err(|cause| Diagnostic::error(format!("cannot watch: {cause}")))?;
        Ok(Self { watcher: Mutex::new(watcher), shared })
    }

    pub fn tree(&self, root: &Path, filter: Filter) -> Outcome {
        let root = files::real(root)?;
        let mut state = lock(&self.shared.0);
        if !state.trees.iter().any(|(known, _)| *known == root) {
            state.trees.push((root.clone(), filter));
        }
        drop(state);
        self.folder(&root, RecursiveMode::Recursive)
    }

    /// The file need not exist yet. Its folder is watched, since editors save by replacing it.
    pub fn file(&self, path: &Path) -> Outcome {
        let named = files::real(files::folder_of(path)).ok().zip(path.file_name());
        let named = named.map(|(folder, name)| folder.join(name));
        for path in named.into_iter().chain(files::real(path)) {
            lock(&self.shared.0).files.insert(path.clone());
            self.folder(files::folder_of(&path), RecursiveMode::NonRecursive)?;
        }
        Ok(())
    }

    /// A folder that is removed loses its watch, so the watcher is asked each time what it has.
    fn folder(&self, folder: &Path, mode: RecursiveMode) -> Outcome {
        let mut watcher = lock(&self.watcher);
        let covers = |known: &WatchedPath| match known.recursive_mode {
            RecursiveMode::Recursive => folder.starts_with(&known.path),
            RecursiveMode::NonRecursive => known.path == folder && known.recursive_mode == mode,
        };
        if watcher.watched_paths().is_ok_and(|watched| watched.iter().any(covers)) {
            return Ok(());
        }
        watcher.watch(folder, mode).map_err(|cause| files::cannot("watch", folder, cause))
    }

    pub fn version(&self) -> String {
        lock(&self.shared.0).version.to_string()
    }

    /// The version, once it is no longer `seen` or the wait has been long.
    pub fn wait_past(&self, seen: &str) -> String {
        let (state, changed) = &*self.shared;
        let is_seen = |state: &mut State| state.version.to_string() == seen;
        drop(changed.wait_timeout_while(lock(state), LONGEST_WAIT, is_seen));
        std::thread::sleep(SETTLE);
        self.version()
    }
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
