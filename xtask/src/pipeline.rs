//! The stages, in order.

use std::collections::BTreeSet;
use std::path::Path;

use crate::check::subject::Subject;
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::emit::output::{self, EncodedOutput, PlannedOutput};
#[cfg(feature = "cli")]
use crate::encode::compress;
use crate::encode::group::EncodedGroup;
use crate::load::drafts::Drafts;
use crate::load::file::real_path;
use crate::load::neighbours;
use crate::measure::Measured;
use crate::output_file::{Folder, OutputFile};
use crate::progress::Progress;
use crate::resolve::output::Output;
use crate::resolve::project::Project;
use crate::write::folder::{Writer, Written};
use crate::write::guard::Guard;
use crate::{check, load};

/// Loads and resolves.
pub(crate) fn open(
    manifest: &Path,
    progress: &dyn Progress,
    diagnostics: &mut Diagnostics,
) -> Option<Project> {
    open_draft(manifest, &Drafts::default(), progress, diagnostics)
}

/// Loads and resolves as if these drafts had been written.
pub(crate) fn open_draft(
    manifest: &Path,
    drafts: &Drafts,
    progress: &dyn Progress,
    diagnostics: &mut Diagnostics,
) -> Option<Project> {
    let sources = load::project(manifest, drafts, progress, diagnostics)?;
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
        let mut planned: Vec<PlannedOutput<'a>> =
            wanted.iter().map(|output| PlannedOutput::new(project, output, diagnostics)).collect();
        if diagnostics.ok(output::check_limit(&planned)).is_none() {
            planned.clear();
        }
        let outputs: Vec<EncodedOutput<'a>> =
            planned.into_iter().map(|plan| plan.encode(diagnostics)).collect();
        Self { sizes: outputs.iter().map(EncodedOutput::measure).collect(), outputs }
    }

    pub fn check(&self, project: &Project, diagnostics: &mut Diagnostics) {
        let encoded: Vec<&EncodedGroup<'_>> =
            self.outputs.iter().flat_map(|output| &output.groups).collect();
        let subject =
            Subject { project, themes: &project.themes, encoded: &encoded, sizes: &self.sizes };
        check::run(&subject, diagnostics);
    }

    /// The name of each way in which some frame is stored.
    #[cfg(feature = "cli")]
    pub fn compressions(&self) -> Vec<&'static str> {
        let frames =
            self.outputs.iter().flat_map(|output| &output.groups).flat_map(EncodedGroup::frames);
        let names: BTreeSet<&str> =
            frames.map(|frame| compress::name(frame.data.compression())).collect();
        names.into_iter().collect()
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
    /// Also overwrites files that gridsprite did not write, or that have been edited since.
    Force,
    /// Reports them as stale.
    Check,
}

/// Compiles a project, and writes or checks its outputs.
pub(crate) fn generate(
    manifest: &Path,
    mode: Mode,
    out_dir: Option<&Path>,
    progress: &dyn Progress,
    diagnostics: &mut Diagnostics,
) -> Option<Vec<Written>> {
    let outputs = compile_outputs(manifest, out_dir, progress, diagnostics)?;
    outputs.apply(mode, progress, diagnostics)
}

/// A project's outputs, in memory.
pub(crate) struct Outputs<'a> {
    manifest: &'a Path,
    /// What people are told to run when an output is stale.
    command: String,
    pub folders: Vec<Folder>,
}

/// With `out_dir`, the outputs' paths start there, and not at the manifest.
pub(crate) fn compile_outputs<'a>(
    manifest: &'a Path,
    out_dir: Option<&Path>,
    progress: &dyn Progress,
    diagnostics: &mut Diagnostics,
) -> Option<Outputs<'a>> {
    let mut sources = load::project(manifest, &Drafts::default(), progress, diagnostics)?;
    if let Some(folder) = out_dir {
        sources.manifest.value.put_outputs_under(folder);
    }
    progress.at("Matching", 0, 0);
    let project = Project::resolve(sources, diagnostics);
    let folders = compile(&project, progress, diagnostics)?;
    if folders.is_empty() {
        let help = "add an `[[outputs]]` table with `format = \"rust\"` and a `path` to a folder";
        diagnostics.push(
            Diagnostic::error(Code::Missing, &project.span, "the manifest has no output")
                .help(help),
        );
    }
    Some(Outputs { manifest, command: project.command.clone(), folders })
}

impl Outputs<'_> {
    /// Writes or checks the folders, and gives what that changed on the disk.
    pub fn apply(
        &self,
        mode: Mode,
        progress: &dyn Progress,
        diagnostics: &mut Diagnostics,
    ) -> Option<Vec<Written>> {
        let writer = Writer {
            guard: Guard::for_projects([self.manifest.to_owned()]).forced(mode == Mode::Force),
            others: &|folder, names| written_by_others(self.manifest, folder, names),
        };
        if mode == Mode::Check {
            writer.report_stale(&self.folders, &self.command, diagnostics)?;
            return Some(Vec::new());
        }
        progress.at("Writing", 0, 0);
        writer.update(&self.folders, diagnostics)
    }
}

/// Picks the files of a folder that `diff`, or a manifest other than `own`, puts there.
fn written_by_others(own: &Path, folder: &Path, names: &BTreeSet<String>) -> BTreeSet<String> {
    let (mut theirs, outputs): (BTreeSet<String>, BTreeSet<String>) =
        names.iter().cloned().partition(|name| OutputFile::is_for_review(name));
    if outputs.is_empty() {
        return theirs;
    }
    for manifest in neighbours::writing_to(folder, own) {
        let mut faults = Diagnostics::default();
        let compiled =
            open(&manifest, &(), &mut faults).and_then(|other| compile(&other, &(), &mut faults));
        // There is no telling what a faulty project writes, so everything stays.
        let Some(compiled) = compiled else { return names.clone() };
        let here = compiled
            .into_iter()
            .filter(|other| real_path(&other.path).ok() == real_path(folder).ok());
        theirs.extend(here.flat_map(|other| other.files).map(|file| file.name));
    }
    theirs
}
