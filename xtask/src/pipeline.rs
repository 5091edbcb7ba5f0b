//! The stages, in order.

use std::path::Path;

use crate::check::subject::Subject;
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::emit::output::{self, EncodedOutput};
use crate::encode::group::EncodedGroup;
use crate::measure::Measured;
use crate::output_file::Folder;
use crate::progress::Progress;
use crate::resolve::output::Output;
use crate::resolve::project::Project;
use crate::write::Written;
use crate::{check, load, write};

const FORCE_HELP: &str = "move it away, choose another `path`, or overwrite it with `gen --force`";

/// Loads and resolves.
pub(crate) fn open(
    manifest: &Path,
    progress: &dyn Progress,
    diagnostics: &mut Diagnostics,
) -> Option<Project> {
    let sources = load::project(manifest, progress, diagnostics)?;
    progress.at("Matching", 0, 0);
    Some(Project::resolve(sources, diagnostics))
}

/// Some outputs, encoded and measured.
pub(crate) struct Encoded<'a> {
    outputs: Vec<EncodedOutput<'a>>,
    pub sizes: Vec<Measured<'a>>,
}

impl<'a> Encoded<'a> {
    /// After an error there is nothing whole to encode, so it is then empty.
    pub fn new(project: &'a Project, outputs: &'a [Output], diagnostics: &mut Diagnostics) -> Self {
        let wanted: &[Output] = if diagnostics.errors() == 0 { outputs } else { &[] };
        let outputs: Vec<EncodedOutput<'a>> =
            wanted.iter().map(|output| EncodedOutput::new(project, output, diagnostics)).collect();
        Self { sizes: outputs.iter().map(EncodedOutput::measure).collect(), outputs }
    }

    pub fn check(&self, project: &Project, diagnostics: &mut Diagnostics) {
        let encoded: Vec<&EncodedGroup<'_>> =
            self.outputs.iter().flat_map(|output| &output.groups).collect();
        let subject =
            Subject { project, themes: &project.themes, encoded: &encoded, sizes: &self.sizes };
        check::run(&subject, diagnostics);
    }

    pub fn emit(self, diagnostics: &mut Diagnostics) -> Vec<Folder> {
        output::folders(self.outputs, diagnostics)
    }
}

/// Encodes, checks and emits, all in memory. Gives nothing if the run has met an error.
pub(crate) fn compile(
    project: &Project,
    progress: &dyn Progress,
    diagnostics: &mut Diagnostics,
) -> Option<Vec<Folder>> {
    progress.at("Encoding", 0, 0);
    let encoded = Encoded::new(project, &project.outputs, diagnostics);
    progress.at("Checking", 0, 0);
    encoded.check(project, diagnostics);
    // A failed check does not stop emitting, which has faults of its own to report.
    progress.at("Emitting", 0, 0);
    let folders = encoded.emit(diagnostics);
    (diagnostics.errors() == 0).then_some(folders)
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
