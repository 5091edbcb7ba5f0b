//! Replaces files so that each is always whole, old or new.

use std::collections::{BTreeSet, VecDeque};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::diagnostic::Diagnostic;

const STAGED: &str = ".gridsprite-tmp-";
/// Staged under a lock, so whoever holds that lock next knows that any such file is abandoned.
const STAGED_WHILE_HELD: &str = ".gridsprite-tmp-held-";

/// Replaces one file.
#[cfg(feature = "cli")]
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    let mut batch = Batch::default();
    batch.replace(path, bytes)?;
    batch.commit()
}

/// Changes that take effect, in order, on [`Batch::commit`]. Dropping it first undoes its traces.
#[derive(Default)]
pub(crate) struct Batch {
    /// Each path, with the file that holds its new content, or `None` to remove it.
    steps: VecDeque<(PathBuf, Option<PathBuf>)>,
    /// Outermost first.
    created: Vec<PathBuf>,
    locks: Vec<File>,
}

impl Batch {
    pub fn create_folder(&mut self, path: &Path) -> Result<(), Diagnostic> {
        let is_missing = |folder: &&Path| !Path::new(".").join(folder).exists();
        let missing: Vec<&Path> = path.ancestors().take_while(is_missing).collect();
        self.created.extend(missing.into_iter().rev().map(Path::to_owned));
        fs::create_dir_all(path).map_err(|error| Diagnostic::io("create", path, &error))
    }

    /// Waits until no other run is writing to these folders, keeps them until the batch ends, and
    /// clears away what a killed run staged there. Where a folder cannot be locked, as on Windows,
    /// files are still replaced whole.
    pub fn hold<'a>(&mut self, folders: impl IntoIterator<Item = &'a Path>) {
        // Every run takes them in one order, and each once, so that none waits for ever.
        let folders: BTreeSet<PathBuf> = folders
            .into_iter()
            .flat_map(|folder| Path::new(".").join(folder).canonicalize())
            .collect();
        for folder in folders {
            let Some(lock) = File::open(&folder).ok().filter(|file| file.lock().is_ok()) else {
                continue;
            };
            self.locks.push(lock);
            for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
                if entry.file_name().as_encoded_bytes().starts_with(STAGED_WHILE_HELD.as_bytes()) {
                    let _ = fs::remove_file(entry.path());
                }
            }
        }
    }

    pub fn replace(&mut self, path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
        let written = self.stage(path).and_then(|mut file| file.write_all(bytes));
        written.map_err(|error| Diagnostic::io("write", path, &error))
    }

    fn stage(&mut self, path: &Path) -> io::Result<File> {
        static SERIAL: AtomicUsize = AtomicUsize::new(0);
        let prefix = if self.locks.is_empty() { STAGED } else { STAGED_WHILE_HELD };
        loop {
            let serial = SERIAL.fetch_add(1, Ordering::Relaxed);
            let staged = path.with_file_name(format!("{prefix}{}-{serial}", std::process::id()));
            match File::create_new(&staged) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                created => {
                    return created
                        .inspect(|_| self.steps.push_back((path.to_owned(), Some(staged))));
                }
            }
        }
    }

    pub fn remove(&mut self, path: &Path) {
        self.steps.push_back((path.to_owned(), None));
    }

    /// Takes over another batch's changes, after its own.
    #[cfg(feature = "cli")]
    pub fn append(&mut self, mut other: Self) {
        self.steps.append(&mut other.steps);
        self.created.append(&mut other.created);
    }

    pub fn commit(mut self) -> Result<(), Diagnostic> {
        while let Some((path, staged)) = self.steps.front() {
            let (verb, done) = match staged {
                Some(staged) => ("write", fs::rename(staged, path)),
                None => ("remove", fs::remove_file(path)),
            };
            done.map_err(|error| Diagnostic::io(verb, path, &error))?;
            self.steps.pop_front();
        }
        self.created.clear();
        Ok(())
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        for staged in self.steps.iter().filter_map(|(_, staged)| staged.as_ref()) {
            let _ = fs::remove_file(staged);
        }
        for folder in self.created.iter().rev() {
            // This fails, as it should, if anything else has been put there.
            let _ = fs::remove_dir(folder);
        }
    }
}
