//! The stages, in order.

use std::path::Path;

use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::emit::Folder;
use crate::resolve::Project;
use crate::write::{Plan, Written};
use crate::{check, emit, load, pack, resolve, write};

const FORCE_HELP: &str = "move it away, choose another `path`, or overwrite it with `gen --force`";

/// Loads and resolves.
pub(crate) fn open(manifest: &Path, diagnostics: &mut Diagnostics) -> Option<Project> {
    Some(resolve::project(load::project(manifest, diagnostics)?, diagnostics))
}

/// Checks, packs and emits, all in memory. Gives nothing if the run has met an error.
pub(crate) fn compile(project: &Project, diagnostics: &mut Diagnostics) -> Option<Vec<Folder>> {
    let is_whole = diagnostics.errors() == 0;
    let packed = pack::project(project);
    check::run(&check::Subject { project, themes: &project.themes, packed: &packed }, diagnostics);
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
    diagnostics: &mut Diagnostics,
) -> Option<Vec<Written>> {
    write(&open(manifest, diagnostics)?, mode, diagnostics)
}

/// Compiles, and brings the outputs up to date.
pub(crate) fn write(
    project: &Project,
    mode: Mode,
    diagnostics: &mut Diagnostics,
) -> Option<Vec<Written>> {
    let folders = compile(project, diagnostics)?;
    if folders.is_empty() {
        let help = "add an `[[outputs]]` table with `format = \"rust\"` and a `path` to a folder";
        diagnostics.push(
            Diagnostic::error(Code::Missing, &project.span, "the manifest has no output")
                .help(help),
        );
    }
    let plans = diagnostics.all(folders.iter().map(Plan::new))?;
    for plan in &plans {
        match mode {
            Mode::Write => plan.refuse_foreign(FORCE_HELP, diagnostics),
            Mode::Force => {}
            Mode::Check => plan.report_stale(&project.command, diagnostics),
        }
    }
    match (diagnostics.errors(), mode) {
        (1.., _) => None,
        (0, Mode::Check) => Some(Vec::new()),
        (0, Mode::Write | Mode::Force) => diagnostics.ok(write::apply(&plans)),
    }
}
