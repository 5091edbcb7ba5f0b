//! Locks the folders that a run writes to.
//!
//! A run that has a folder to itself knows that any staged files there were left by a run that was
//! killed, and removes them.

use std::fs::{self, DirEntry, File};
use std::path::Path;
use std::time::Duration;

/// The name of every staged file starts with this.
pub(super) const STAGED: &str = ".gridsprite-tmp-";
/// Where a folder cannot be locked, as on Windows, a staged file this old counts as abandoned.
const LONGEST_RUN: Duration = Duration::from_secs(60 * 60);

/// A lock that a run holds while it has files staged in a folder. The operating system releases it
/// if the run is killed.
pub(super) struct FolderLock {
    _folder: Option<File>,
}

impl FolderLock {
    /// Waits until no other run is writing to the folder, and keeps the others out.
    pub fn exclusive(folder: &Path) -> Self {
        let file = File::open(folder).ok().filter(|file| file.lock().is_ok());
        remove_abandoned(folder, file.is_some());
        Self { _folder: file }
    }

    /// Lets other runs write beside this one, as they do under `make -j`.
    pub fn shared(folder: &Path) -> Self {
        let file = File::open(folder).ok();
        match &file {
            Some(file) if file.try_lock().is_ok() => {
                remove_abandoned(folder, true);
                let _ = file.unlock();
            }
            Some(_) => {}
            None => remove_abandoned(folder, false),
        }
        Self { _folder: file.filter(|file| file.lock_shared().is_ok()) }
    }
}

/// Removes the files that killed runs staged. `is_alone` says that no other run is writing here.
/// A file that cannot be removed does no harm.
fn remove_abandoned(folder: &Path, is_alone: bool) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_staged = entry.file_name().as_encoded_bytes().starts_with(STAGED.as_bytes());
        if is_staged && (is_alone || is_old(&entry)) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn is_old(entry: &DirEntry) -> bool {
    let modified = entry.metadata().and_then(|metadata| metadata.modified());
    modified.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > LONGEST_RUN))
}
