//! Compiles a project, and writes its outputs or compares them with what is on the disk.

use std::collections::BTreeSet;
use std::path::Path;

use gridsprite_compile::emit::formats;
use gridsprite_compile::load;
use gridsprite_compile::load::drafts::Drafts;
use gridsprite_compile::load::file::real_path;
use gridsprite_compile::output_file::{Folder, OutputFile};
use gridsprite_compile::pipeline::{compile, open};
use gridsprite_compile::progress::Progress;
use gridsprite_compile::resolve::project::Project;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};

use crate::write::folder::{Writer, Written};
use crate::write::guard::Guard;
use crate::write::neighbours;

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
    let mut sources =
        load::project(manifest, &Drafts::default(), &formats(), progress, diagnostics)?;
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
