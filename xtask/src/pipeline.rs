//! The stages, in order.

use std::path::Path;

use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::emit::Folder;
use crate::progress::Progress;
use crate::resolve::Project;
use crate::write::Written;
use crate::{check, emit, load, pack, resolve, write};

const FORCE_HELP: &str = "move it away, choose another `path`, or overwrite it with `gen --force`";

/// Loads and resolves.
pub(crate) fn open(
    manifest: &Path,
    progress: &dyn Progress,
    diagnostics: &mut Diagnostics,
) -> Option<Project> {
    let sources = load::project(manifest, progress, diagnostics)?;
    progress.at("Matching", 0, 0);
    Some(resolve::project(sources, diagnostics))
}

/// Checks, packs and emits, all in memory. Gives nothing if the run has met an error.
pub(crate) fn compile(
    project: &Project,
    progress: &dyn Progress,
    diagnostics: &mut Diagnostics,
) -> Option<Vec<Folder>> {
    progress.at("Checking", 0, 0);
    let is_whole = diagnostics.errors() == 0;
    let packed = pack::project(project);
    check::run(&check::Subject { project, themes: &project.themes, packed: &packed }, diagnostics);
    progress.at("Emitting", 0, 0);
    // A failed check does not stop emitting, which has faults of its own to report.
    let folders = is_whole.then(|| emit::project(project, &packed, diagnostics));
    folders.filter(|_| diagnostics.errors() == 0)
}

/// What `gen` does about outputs that are not up to date.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    Write,
    /// Also overwrites files that gridsprite did not write.
    Force,
    /// Reports them as stale.
    Check,
}

pub(crate) fn generate(
    manifest: &Path,
    mode: Mode,
    progress: &dyn Progress,
    diagnostics: &mut Diagnostics,
) -> Option<Vec<Written>> {
    write(&open(manifest, progress, diagnostics)?, mode, progress, diagnostics)
}

/// Compiles, and brings the outputs up to date.
pub(crate) fn write(
    project: &Project,
    mode: Mode,
    progress: &dyn Progress,
    diagnostics: &mut Diagnostics,
) -> Option<Vec<Written>> {
    let folders = compile(project, progress, diagnostics)?;
    if folders.is_empty() {
        let help = "add an `[[outputs]]` table with `format = \"rust\"` and a `path` to a folder";
        diagnostics.push(
            Diagnostic::error(Code::Missing, &project.span, "the manifest has no output")
                .help(help),
        );
    }
    match mode {
        Mode::Check => {
            write::report_stale(&folders, &project.command, diagnostics).map(|()| Vec::new())
        }
        Mode::Write | Mode::Force => {
            progress.at("Writing", 0, 0);
            write::update(&folders, (mode == Mode::Write).then_some(FORCE_HELP), diagnostics)
        }
    }
}
