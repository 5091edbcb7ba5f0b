//! The stages, in order.

use std::collections::BTreeSet;
use std::path::Path;

use gridsprite_model::diagnostic::Diagnostics;
use gridsprite_model::encode::group::EncodedGroup;

use crate::check::subject::Subject;
use crate::emit::output::{self, EncodedOutput, PlannedOutput};
use crate::load::drafts::Drafts;
use crate::measure::Measured;
use crate::output_file::Folder;
use crate::progress::Progress;
use crate::resolve::output::Output;
use crate::resolve::project::Project;
use crate::{check, emit, load};

/// Loads and resolves.
pub fn open(
    manifest: &Path,
    progress: &dyn Progress,
    diagnostics: &mut Diagnostics,
) -> Option<Project> {
    open_draft(manifest, &Drafts::default(), progress, diagnostics)
}

/// Loads and resolves as if these drafts had been written.
pub fn open_draft(
    manifest: &Path,
    drafts: &Drafts,
    progress: &dyn Progress,
    diagnostics: &mut Diagnostics,
) -> Option<Project> {
    let sources = load::project(manifest, drafts, &emit::formats(), progress, diagnostics)?;
    progress.at("Matching", 0, 0);
    Some(Project::resolve(sources, diagnostics))
}

/// Some outputs, encoded and measured.
pub struct Encoded<'a> {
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
    pub fn compressions(&self) -> Vec<&'static str> {
        let frames =
            self.outputs.iter().flat_map(|output| &output.groups).flat_map(EncodedGroup::frames);
        let names: BTreeSet<&str> = frames.map(|frame| frame.data.compression().name()).collect();
        names.into_iter().collect()
    }

    pub fn emit(self, diagnostics: &mut Diagnostics) -> Vec<Folder> {
        output::folders(self.outputs, diagnostics)
    }
}

/// Encodes, checks and emits, all in memory. Gives nothing if the run has met an error.
pub fn compile(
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
