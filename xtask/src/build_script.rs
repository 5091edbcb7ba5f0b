//! Runs the pipeline inside a cargo build script.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use gridsprite_compile::files::dot_if_empty;
use gridsprite_compile::files::recorder::{Dependency, Recorder};
use gridsprite_compile::pipeline;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::source::Span;

use crate::cache::DiskCache;
use crate::disk::Disk;
use crate::write::folder::Writer;
use crate::write::guard::Guard;

/// Writes every output to `OUT_DIR`, and returns the directives to print for cargo.
pub(crate) fn run(manifest: &Path, diagnostics: &mut Diagnostics) -> Option<String> {
    let folder =
        diagnostics.ok(std::env::var_os("OUT_DIR").map(PathBuf::from).ok_or_else(|| {
            Diagnostic::error(Code::Missing, &Span::file(manifest), "`OUT_DIR` is not set")
                .help("`build` is for a build script; elsewhere, call `generate`")
        }))?;
    // Cargo asks that a build script write nowhere but in `OUT_DIR`, which it keeps between builds.
    let cache = DiskCache::from_variable().or_else(|| DiskCache::inside(&folder));
    let disk = Disk::default().with_cache(cache);
    let recorder = Recorder::new(&disk);
    let mut sources = pipeline::load(&recorder, manifest, &(), diagnostics)?;
    sources.manifest.value.send_outputs_to(Span::file(&folder).with(folder));
    let project = pipeline::resolve(sources, &(), diagnostics);
    let folders = pipeline::compile(&project, &(), diagnostics)?;
    // The folder belongs to cargo, and one script may build several manifests into it. So any file
    // there may be overwritten, and none is removed.
    let guard = Guard::new(&disk).forced(true);
    Writer { guard, written_by_others: &|_, names| names.clone() }.update(&folders, diagnostics)?;

    let mut directives = String::new();
    for path in paths_to_watch(&recorder) {
        directives += &format!("cargo::rerun-if-changed={}\n", on_one_line(&path));
    }
    for line in diagnostics.to_string().lines() {
        directives += &format!("cargo::warning={line}\n");
    }
    Some(directives)
}

/// Returns what the run depended on. Cargo watches everything inside a folder, so the entries of a
/// listed folder are left out.
fn paths_to_watch(recorder: &Recorder<'_>) -> Vec<PathBuf> {
    let folders: HashSet<PathBuf> = recorder.paths(&[Dependency::Folder]).into_iter().collect();
    let mut paths = recorder.paths(&[Dependency::Source, Dependency::Folder, Dependency::Missing]);
    paths.retain(|path| match (path.parent(), path.file_name()) {
        (Some(parent), Some(_)) => !folders.contains(dot_if_empty(parent)),
        _ => true,
    });
    paths
}

/// Spells a path for a directive. A line break would start another directive, so a path that has
/// one, or that is not Unicode, is replaced by the nearest folder above it that can be spelt.
fn on_one_line(path: &Path) -> &str {
    let mut names = path.ancestors().filter_map(|path| dot_if_empty(path).to_str());
    names.find(|name| !name.contains(['\n', '\r'])).unwrap_or(".")
}
