//! Finds the palettes that `--palette` can name: the project's, and the files that were dropped.

use std::path::Path;
use std::sync::Arc;

use gridsprite_compile::config::palette::PaletteFile;
use gridsprite_compile::files::Files;
use gridsprite_compile::load::palette;
use gridsprite_compile::pipeline;
use gridsprite_compile::resolve::palette::Palettes;
use gridsprite_model::diagnostic::Diagnostics;
use gridsprite_model::name::Name;
use gridsprite_model::palette::Palette;

use crate::workspace::Workspace;

/// Lists the names of the project's palettes. A project that cannot be read has none.
pub(super) fn names_in_project(workspace: &Workspace<'_>) -> Vec<String> {
    let files = read_project(workspace, &mut Diagnostics::default()).unwrap_or_default();
    files.into_iter().map(|file| file.name.value).collect()
}

/// Returns the dropped file that a value of `--palette` names. A file comes before a name.
pub(super) fn as_dropped<'a>(workspace: &Workspace<'_>, name: &'a Name) -> Option<&'a Path> {
    let dropped: &dyn Files = &workspace.dropped;
    Some(Path::new(&name.span.source.text)).filter(|path| dropped.is_file(path))
}

/// Finds the palette that a value of `--palette` names.
pub(super) fn find(
    workspace: &Workspace<'_>,
    name: &Name,
    diagnostics: &mut Diagnostics,
) -> Option<Arc<Palette>> {
    if let Some(file) = as_dropped(workspace, name) {
        return read_dropped(workspace, file, diagnostics);
    }
    let files = read_project(workspace, diagnostics)?;
    let palette = Palettes::resolve(&files, diagnostics).find(name, diagnostics)?;
    (diagnostics.errors() == 0).then_some(palette)
}

/// Reads a dropped palette. It may extend one of the project's, or another that came with it.
pub(crate) fn read_dropped(
    workspace: &Workspace<'_>,
    file: &Path,
    diagnostics: &mut Diagnostics,
) -> Option<Arc<Palette>> {
    // Errors in other files matter only if they are why this one cannot be resolved.
    let mut others = Diagnostics::default();
    let manifest = pipeline::read_manifest(&*workspace.files, workspace.manifest, &mut others);
    let display = manifest.map(|manifest| manifest.display()).unwrap_or_default();
    let dropped = &workspace.dropped;
    let mut files = vec![palette::read(dropped, file, display, diagnostics)];
    if files[0].body.as_ref()?.extends.is_some() {
        let beside = palette::find(dropped, Path::new("")).unwrap_or_default();
        let beside = beside.iter().filter(|other| *other != file);
        files.extend(beside.map(|other| palette::read(dropped, other, display, &mut others)));
        for own in read_project(workspace, &mut others).unwrap_or_default() {
            if !files.iter().any(|known| known.name.is(&own.name)) {
                files.push(own);
            }
        }
    }
    let resolved = Palettes::resolve_first(&files, diagnostics);
    if resolved.is_none() && diagnostics.errors() == 0 {
        diagnostics.extend(others.iter().cloned());
    }
    resolved
}

fn read_project(
    workspace: &Workspace<'_>,
    diagnostics: &mut Diagnostics,
) -> Option<Vec<PaletteFile>> {
    let manifest = pipeline::read_manifest(&*workspace.files, workspace.manifest, diagnostics)?;
    palette::read_project(&*workspace.files, &manifest, diagnostics)
}
