//! Keeps the cache's folder within its limit, by removing the entries that were used longest ago.
//!
//! A file's modification time says when it was last used, since many systems keep no access times.

use std::ffi::OsStr;
use std::fs::{self, File, Metadata};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// Only files with this extension, and with a key for their stem, are ever removed.
pub(super) const EXTENSION: &str = "gridsprite";

const MOST_BYTES: u64 = 512 << 20;
/// A smaller file counts as this large. That limits the number of files, and so the time that
/// listing them takes.
const LEAST_FILE_BYTES: u64 = 64 << 10;
/// Each look at the folder makes room for this many bytes.
const BYTES_BETWEEN_LOOKS: u64 = 64 << 20;
/// An entry that was used more lately than this is not marked again, so most hits write nothing.
const MARK_INTERVAL: Duration = Duration::from_secs(600);

/// The bytes that this process may write before it has to look at the folder again.
#[derive(Default)]
pub(super) struct Room(u64);

impl Room {
    /// Makes room for a file of this many bytes.
    pub fn make_for(&mut self, bytes: u64, folder: &Path) {
        let bytes = bytes.max(LEAST_FILE_BYTES);
        if bytes > self.0 {
            shrink(folder, MOST_BYTES - BYTES_BETWEEN_LOOKS);
            self.0 = BYTES_BETWEEN_LOOKS;
        }
        self.0 = self.0.saturating_sub(bytes);
    }
}

/// Puts an entry at the back of the queue for eviction, unless the cache is read-only.
pub(super) fn mark_as_used(path: &Path, metadata: &Metadata) {
    let age: Option<Duration> = metadata.modified().ok().and_then(|time| time.elapsed().ok());
    if age.is_none_or(|age| age > MARK_INTERVAL)
        && let Ok(file) = File::options().write(true).open(path)
    {
        let _ = file.set_modified(SystemTime::now());
    }
}

/// Removes the oldest entries, until the rest take at most this many bytes.
fn shrink(folder: &Path, most_bytes: u64) {
    let mut entries: Vec<(SystemTime, u64, PathBuf)> = Vec::new();
    for file in fs::read_dir(folder).into_iter().flatten().flatten() {
        let path = file.path();
        if has_name_of_entry(&path)
            && let Ok(metadata) = file.metadata()
            && let Ok(used) = metadata.modified()
            && metadata.is_file()
        {
            entries.push((used, metadata.len().max(LEAST_FILE_BYTES), path));
        }
    }
    entries.sort_unstable_by_key(|&(used, ..)| std::cmp::Reverse(used));
    let mut total: u64 = 0;
    for (_, bytes, path) in entries {
        total = total.saturating_add(bytes);
        if total > most_bytes {
            // Another process may have removed it already.
            let _ = fs::remove_file(path);
        }
    }
}

fn has_name_of_entry(path: &Path) -> bool {
    let stem: &[u8] = path.file_stem().unwrap_or_default().as_encoded_bytes();
    let is_key = stem.len() == 32 && stem.iter().all(u8::is_ascii_hexdigit);
    is_key && path.extension() == Some(OsStr::new(EXTENSION))
}
