//! Compiles a project, and writes its outputs or compares them with what is on the disk.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use gridsprite_compile::config::output::OutputConfig;
use gridsprite_compile::files::Files;
use gridsprite_compile::output_file::{Folder, OutputFile};
use gridsprite_compile::pipeline;
use gridsprite_compile::pipeline::Progress;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};

use crate::disk::{Disk, real_path};
use crate::write::folder::{Writer, Written};
use crate::write::guard::Guard;
use crate::write::neighbours;

/// What `gen` does about outputs that are not up to date.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    /// Writes them.
    Write,
    /// Writes them, even over files that gridsprite did not write or that have been edited since.
    Force,
    /// Reports them as stale.
    Check,
}

/// Compiles a project, and writes or checks its outputs.
pub(crate) fn generate(
    disk: &Disk,
    manifest: &Path,
    mode: Mode,
    diagnostics: &mut Diagnostics,
) -> Option<Vec<Written>> {
    let outputs = compile_outputs(disk, manifest, None, &(), diagnostics)?;
    outputs.apply(disk, mode, &(), diagnostics)
}

/// A project's outputs, in memory.
pub(crate) struct Outputs<'a> {
    manifest: &'a Path,
    /// The command that users are told to run when an output is stale.
    command: String,
    pub folders: Vec<Folder>,
}

/// Compiles a project's outputs. Their paths are relative to `out_dir` if it is given, and to the
/// manifest's folder otherwise.
pub(crate) fn compile_outputs<'a>(
    files: &dyn Files,
    manifest: &'a Path,
    out_dir: Option<&Path>,
    progress: &dyn Progress,
    diagnostics: &mut Diagnostics,
) -> Option<Outputs<'a>> {
    let mut sources = pipeline::load(files, manifest, progress, diagnostics)?;
    if let Some(folder) = out_dir {
        sources.manifest.value.put_outputs_under(folder);
    }
    unify_linked_folders(files.unrecorded(), &mut sources.manifest.value.outputs);
    let project = pipeline::resolve(sources, progress, diagnostics);
    let folders = pipeline::compile(&project, progress, diagnostics)?;
    if folders.is_empty() {
        let help = "add an `[[outputs]]` table with `format = \"rust\"` and a `path` to a folder";
        diagnostics.push(
            Diagnostic::error(Code::Missing, &project.span, "the manifest has no output")
                .help(help),
        );
    }
    Some(Outputs { manifest, command: project.command.clone(), folders })
}

/// Gives one path to outputs that reach the same folder through links. Otherwise each would take
/// the other's files for leftovers, and remove them.
fn unify_linked_folders(files: &dyn Files, outputs: &mut [OutputConfig]) {
    let mut first_paths: HashMap<PathBuf, PathBuf> = HashMap::new();
    for output in outputs {
        let Ok(real) = files.real_path(&output.path) else { continue };
        let first = first_paths.entry(real).or_insert_with(|| output.path.value.clone());
        output.path.value.clone_from(first);
    }
}

impl Outputs<'_> {
    /// Writes or checks the folders, and returns what that changed on the disk.
    pub fn apply(
        &self,
        disk: &Disk,
        mode: Mode,
        progress: &dyn Progress,
        diagnostics: &mut Diagnostics,
    ) -> Option<Vec<Written>> {
        let writer = Writer {
            guard: Guard::new(disk)
                .for_projects([self.manifest.to_owned()])
                .forced(mode == Mode::Force),
            written_by_others: &|folder, names| {
                written_by_others(disk, self.manifest, folder, names)
            },
        };
        if mode == Mode::Check {
            writer.report_stale(&self.folders, &self.command, diagnostics)?;
            return Some(Vec::new());
        }
        progress.at("Writing", 0, 0);
        writer.update(&self.folders, diagnostics)
    }
}

/// Picks from `names` the files that `diff`, `snapshot` or a manifest other than `own` writes to
/// the folder.
fn written_by_others(
    disk: &Disk,
    own: &Path,
    folder: &Path,
    names: &BTreeSet<String>,
) -> BTreeSet<String> {
    let (mut theirs, outputs): (BTreeSet<String>, BTreeSet<String>) =
        names.iter().cloned().partition(|name| OutputFile::is_for_review(name));
    if outputs.is_empty() {
        return theirs;
    }
    for manifest in neighbours::writing_to(disk, folder, own) {
        let mut ignored = Diagnostics::default();
        let compiled = pipeline::open(disk, &manifest, &(), &mut ignored)
            .and_then(|other| pipeline::compile(&other, &(), &mut ignored));
        // There is no telling what a faulty project writes, so everything stays.
        let Some(compiled) = compiled else { return names.clone() };
        let here = compiled
            .into_iter()
            .filter(|other| real_path(&other.path).ok() == real_path(folder).ok());
        theirs.extend(here.flat_map(|other| other.files).map(|file| file.name));
    }
    theirs
}
