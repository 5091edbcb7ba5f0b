//! `--watch`: runs a command again whenever one of the project's files changes.
//!
//! It polls. That sees a save by rename, a new file and a new folder alike, on any file system,
//! and can never be set off by the command's own output.

use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, Instant, SystemTime};

use gridsprite_compile::pipeline;

use super::context::Context;
use crate::disk::Disk;

const POLL: Duration = Duration::from_millis(40);
/// An editor's save is several steps, and the files must have been still for this long.
const SETTLE: Duration = Duration::from_millis(10);

/// Each input, with its length and times if it exists.
type Stamps = Vec<(PathBuf, Option<(u64, [Option<SystemTime>; 2])>)>;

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
        let mut seen = stamps(&self.disk, &manifest);
        loop {
            command(self);
            if self.disk.needs_full_build().is_some() {
                return None;
            }
            self.meter.hide();
            self.shell.flush(&std::mem::take(&mut self.diagnostics));
            self.shell.status("Watching", "for changes; Ctrl-C stops");
            self.shell.flush(&self.diagnostics);
            seen = next_change(&self.disk, &manifest, &seen);
        }
    }
}

fn next_change(disk: &Disk, manifest: &Path, seen: &Stamps) -> Stamps {
    let mut latest: Option<Stamps> = None;
    loop {
        let start = Instant::now();
        let now = stamps(disk, manifest);
        if latest.as_ref() == Some(&now) {
            return now;
        }
        latest = (now != *seen).then_some(now);
        // A huge project is polled less often, so that watching never takes a whole core.
        sleep(if latest.is_some() { SETTLE } else { POLL.max(4 * start.elapsed()) });
    }
}

fn stamps(disk: &Disk, manifest: &Path) -> Stamps {
    let stamped = pipeline::source_paths(disk, manifest).into_iter().map(|path| {
        let stamp = path
            .metadata()
            .ok()
            .map(|file| (file.len(), [file.modified().ok(), file.created().ok()]));
        (path, stamp)
    });
    stamped.collect()
}
