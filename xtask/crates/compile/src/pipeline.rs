//! Runs the stages in order: load, resolve, encode, check and emit.
//!
//! [`open`] reads a project from any [`Files`], and [`compile`] turns it into output files in
//! memory.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics, Level};
use gridsprite_model::encode::group::EncodedGroup;
use gridsprite_model::source::Spanned;

use crate::check::input::CheckInput;
use crate::config::manifest::Manifest;
use crate::emit::output::{self, EncodedOutput, PlannedOutput};
use crate::files::Files;
use crate::files::recorder::{Dependency, Recorder};
use crate::load::Sources;
use crate::measure::Measured;
use crate::output_file::Folder;
use crate::resolve::output::Output;
use crate::resolve::project::Project;
use crate::{check, emit, load};

/// Hears how far a run has come. The stages only report it, and the caller decides what to show.
pub trait Progress: Sync {
    /// Reports the current step, such as "Reading", with `done` of `total` files behind it. A step
    /// that does not count files reports 0 of 0.
    fn at(&self, verb: &'static str, done: usize, total: usize);
}

/// `&()` is for a caller that shows no progress.
impl Progress for () {
    fn at(&self, _: &'static str, _: usize, _: usize) {}
}

/// Loads and resolves a project. The project may have errors, which are then in `diagnostics`.
pub fn open(
    files: &dyn Files,
    manifest: &Path,
    progress: &dyn Progress,
    diagnostics: &mut Diagnostics,
) -> Option<Project> {
    let sources = load(files, manifest, progress, diagnostics)?;
    Some(resolve(sources, progress, diagnostics))
}

/// Opens a project as if it had only this group of sprites. If it has no such group, all of it is
/// opened, so that the caller can say what it does have.
pub fn open_group(
    files: &dyn Files,
    manifest: &Path,
    group: &str,
    progress: &dyn Progress,
    diagnostics: &mut Diagnostics,
) -> Option<Project> {
    let mut manifest = read_manifest(files, manifest, diagnostics)?;
    load::one_group::keep_only(&mut manifest.value, group);
    let sources = load_files(files, manifest, progress, diagnostics)?;
    Some(resolve(sources, progress, diagnostics))
}

/// Does the first half of [`open`], for a caller that changes the manifest before it is resolved.
pub fn load(
    files: &dyn Files,
    manifest: &Path,
    progress: &dyn Progress,
    diagnostics: &mut Diagnostics,
) -> Option<Sources> {
    load_files(files, read_manifest(files, manifest, diagnostics)?, progress, diagnostics)
}

fn load_files(
    files: &dyn Files,
    manifest: Spanned<Manifest>,
    progress: &dyn Progress,
    diagnostics: &mut Diagnostics,
) -> Option<Sources> {
    let report = |verb, done, total| progress.at(verb, done, total);
    load::project(files, manifest, &report, diagnostics)
}

/// Does the second half of [`open`].
pub fn resolve(
    sources: Sources,
    progress: &dyn Progress,
    diagnostics: &mut Diagnostics,
) -> Project {
    progress.at("Matching", 0, 0);
    Project::resolve(sources, diagnostics)
}

/// Reads a manifest, and none of the art or palettes that it names.
pub fn read_manifest(
    files: &dyn Files,
    manifest: &Path,
    diagnostics: &mut Diagnostics,
) -> Option<Spanned<Manifest>> {
    load::manifest::read(files, manifest, &emit::formats(), diagnostics)
}

/// Lists a project's source files, and the files that it names but lacks. It decodes no art, so it
/// is quick, and it works on a project with errors.
pub fn source_paths(files: &dyn Files, manifest: &Path) -> Vec<PathBuf> {
    let recorder = Recorder::new(files);
    load::find_sources(&recorder, manifest, &emit::formats());
    recorder.paths(&[Dependency::Source, Dependency::Missing])
}

/// Some outputs, encoded and measured.
pub struct Encoded<'a> {
    outputs: Vec<EncodedOutput<'a>>,
    pub sizes: Vec<Measured<'a>>,
}

impl<'a> Encoded<'a> {
    /// Encodes these outputs. If the run has met an error, the project is incomplete and none is
    /// encoded.
    pub fn new(project: &'a Project, outputs: &'a [Output], diagnostics: &mut Diagnostics) -> Self {
        let wanted: &[Output] = if diagnostics.errors() == 0 { outputs } else { &[] };
        let planned: Vec<PlannedOutput<'a>> =
            wanted.iter().map(|output| PlannedOutput::new(project, output, diagnostics)).collect();
        let outputs = output::encode_all(planned, diagnostics).unwrap_or_default();
        Self { sizes: outputs.iter().map(EncodedOutput::measure).collect(), outputs }
    }

    pub fn check(&self, project: &Project, diagnostics: &mut Diagnostics) {
        let encoded: Vec<&EncodedGroup<'_>> =
            self.outputs.iter().flat_map(|output| &output.groups).collect();
        let subject =
            CheckInput { project, themes: &project.themes, encoded: &encoded, sizes: &self.sizes };
        check::run(&subject, diagnostics);
    }

    /// Names each compression method that some frame uses.
    pub fn compressions(&self) -> Vec<&'static str> {
        let groups = self.outputs.iter().flat_map(|output| &output.groups);
        let names: BTreeSet<&str> = groups.flat_map(EncodedGroup::method_names).collect();
        names.into_iter().collect()
    }

    pub fn emit(self, diagnostics: &mut Diagnostics) -> Vec<Folder> {
        output::folders(self.outputs, diagnostics)
    }
}

/// Finds all that `check` reports of a project that has been opened, and returns its outputs'
/// sizes. Returns `None` if opening it met an error, since it is then incomplete.
pub fn check<'a>(
    project: &'a Project,
    progress: &dyn Progress,
    diagnostics: &mut Diagnostics,
) -> Option<Vec<Measured<'a>>> {
    let is_complete = diagnostics.errors() == 0;
    progress.at("Encoding", 0, 0);
    let mut encoded = Encoded::new(project, project.outputs_to_measure(), diagnostics);
    progress.at("Checking", 0, 0);
    encoded.check(project, diagnostics);
    if !is_complete {
        return None;
    }
    let sizes = std::mem::take(&mut encoded.sizes);
    if !project.outputs.is_empty() {
        // Emitting has errors of its own to report, such as names that clash.
        progress.at("Emitting", 0, 0);
        encoded.emit(diagnostics);
    }
    diagnostics.extend(unused_palettes(project));
    Some(sizes)
}

fn unused_palettes(project: &Project) -> impl Iterator<Item = Diagnostic> {
    let used = project.palettes_of(&project.themes);
    let unused = project
        .palettes
        .iter()
        .filter(move |palette| !used.iter().any(|used| Arc::ptr_eq(used, palette)));
    unused.map(|palette| {
        let message = format!("no theme uses palette `{}`, so it was not checked", palette.name);
        Diagnostic::error(Code::UnusedPalette, &palette.name.span, message)
            .at_level(Level::Note)
            .help("add it to `themes` in the manifest to check it")
    })
}

/// Encodes, checks and emits, all in memory. Returns `None` if the run has met an error.
pub fn compile(
    project: &Project,
    progress: &dyn Progress,
    diagnostics: &mut Diagnostics,
) -> Option<Vec<Folder>> {
    progress.at("Encoding", 0, 0);
    let encoded = Encoded::new(project, &project.outputs, diagnostics);
    progress.at("Checking", 0, 0);
    encoded.check(project, diagnostics);
    // A failed check does not stop emitting, which has errors of its own to report.
    progress.at("Emitting", 0, 0);
    let folders = encoded.emit(diagnostics);
    (diagnostics.errors() == 0).then_some(folders)
}
