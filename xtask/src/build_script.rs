//! The pipeline inside a cargo build script.

use std::path::{Path, PathBuf};

use gridsprite_compile::emit::formats;
use gridsprite_compile::load::drafts::Drafts;
use gridsprite_compile::resolve::project::Project;
use gridsprite_compile::{load, pipeline};
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::source::Span;

use crate::write::folder::Writer;
use crate::write::guard::Guard;

/// Writes every output to `OUT_DIR`, and gives the lines that cargo is to read.
pub(crate) fn run(manifest: &Path, diagnostics: &mut Diagnostics) -> Option<String> {
    let folder =
        diagnostics.ok(std::env::var_os("OUT_DIR").map(PathBuf::from).ok_or_else(|| {
            Diagnostic::error(Code::Missing, &Span::file(manifest), "`OUT_DIR` is not set")
                .help("`build` is for a build script; elsewhere, call `generate`")
        }))?;
    let mut sources = load::project(manifest, &Drafts::default(), &formats(), &(), diagnostics)?;
    let watched = load::inputs::watched(manifest, &sources.manifest);
    sources.manifest.value.send_outputs_to(Span::file(&folder).with(folder));
    let folders = pipeline::compile(&Project::resolve(sources, diagnostics), &(), diagnostics)?;
    // The folder is cargo's, and one script may build several manifests into it. So nothing there
    // is a user's, and nothing is left over.
    let writer = Writer { guard: Guard::default().forced(true), others: &|_, names| names.clone() };
    writer.update(&folders, diagnostics)?;

    // A line break would start another directive. Watching the folder above covers such a path.
    let one_line = |path: &PathBuf| {
        path.ancestors()
            .find_map(|path| path.to_str().filter(|text| !text.contains(['\n', '\r'])))
            .map(|text| if text.is_empty() { "." } else { text }.to_owned())
    };
    let watches =
        watched.iter().filter_map(one_line).map(|path| format!("cargo::rerun-if-changed={path}\n"));
    let warnings = diagnostics.to_string();
    Some(watches.chain(warnings.lines().map(|line| format!("cargo::warning={line}\n"))).collect())
}
