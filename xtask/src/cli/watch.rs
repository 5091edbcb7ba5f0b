//! Implements `--watch`, which runs a command again whenever one of the project's files changes.
//!
//! It polls the project's list of sources. That notices a save by rename, a new file and a new
//! folder on any file system, and the command's own output never sets it off.

use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, Instant, SystemTime};

use embedded_graphics::prelude::Size;
use gridsprite_compile::pipeline;

use super::context::Context;
use super::shell::window;
use crate::disk::Disk;

const POLL_INTERVAL: Duration = Duration::from_millis(40);
/// An editor saves in several steps, so a run starts only once nothing has changed for this long.
const SETTLE_TIME: Duration = Duration::from_millis(10);

/// What a poll sees of one source. A file that is missing has only its path.
#[derive(PartialEq, Hash)]
pub(crate) struct FileState {
    pub path: PathBuf,
    length: Option<u64>,
    modified: Option<SystemTime>,
    created: Option<SystemTime>,
}

impl Context {
    /// Runs `command` once or, if `watch`, for ever. A run that fails does not end the watch.
    pub(super) fn repeat_if(
        &mut self,
        watch: bool,
        command: impl Fn(&mut Self) -> Option<()>,
    ) -> Option<()> {
        if !watch {
            return command(self);
        }
        let manifest = self.manifest()?;
        self.manifest = Some(manifest.clone());
        let mut seen = poll(&self.disk, &manifest);
        loop {
            let size = window();
            command(self);
            if self.disk.needs_full_build().is_some() {
                return None;
            }
            self.progress.hide();
            self.shell.flush(&std::mem::take(&mut self.diagnostics));
            self.shell.status("Watching", "for changes; Ctrl-C stops");
            self.shell.flush(&self.diagnostics);
            seen = next_change(
                &self.disk,
                &manifest,
                &seen,
                size.filter(|_| self.shell.fills_screen()),
            );
        }
    }
}

/// Waits until the sources differ from `seen` and have settled, and returns their new state. With a
/// `window_size`, it also returns once the terminal has another size.
fn next_change(
    disk: &Disk,
    manifest: &Path,
    seen: &[FileState],
    window_size: Option<Size>,
) -> Vec<FileState> {
    let mut latest: Option<Vec<FileState>> = None;
    loop {
        let start = Instant::now();
        let now = poll(disk, manifest);
        let is_resized = window_size.is_some() && window() != window_size;
        if is_resized || latest.as_ref() == Some(&now) {
            return now;
        }
        latest = (now != *seen).then_some(now);
        // A huge project is polled less often, so that watching never takes a whole core.
        sleep(if latest.is_some() { SETTLE_TIME } else { POLL_INTERVAL.max(4 * start.elapsed()) });
    }
}

/// Looks at each of the project's sources.
pub(crate) fn poll(disk: &Disk, manifest: &Path) -> Vec<FileState> {
    let state = |path: PathBuf| {
        let metadata = path.metadata().ok();
        FileState {
            length: metadata.as_ref().map(|file| file.len()),
            modified: metadata.as_ref().and_then(|file| file.modified().ok()),
            created: metadata.as_ref().and_then(|file| file.created().ok()),
            path,
        }
    };
    pipeline::source_paths(disk, manifest).into_iter().map(state).collect()
}
