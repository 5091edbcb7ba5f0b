//! The path of a map from Tiled or LDtk in, and what it and the files that it names hold out.

use std::path::{Path, PathBuf};

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::import::map::Document;
use crate::limits::CellCount;
#[cfg(feature = "map-editors")]
use crate::load::file;
use crate::source::Span;

/// Adds to `named` each file that it tries to read besides the map. `root` is the manifest's folder.
#[cfg(feature = "map-editors")]
pub(super) fn read(
    path: &Path,
    root: &Path,
    named: &mut Vec<PathBuf>,
    cells: &mut CellCount,
    warnings: &mut Diagnostics,
) -> Result<Document, Diagnostic> {
    use crate::import::{kind::extension, ldtk, tiled};
    use crate::source::Spanned;

    let source = file::read_text(path)?;
    let mut open = |other: &Spanned<PathBuf>, what: &str| {
        named.push(other.value.clone());
        crate::text::decode(other, &file::read_named(other, what)?)
    };
    if extension(path) == "ldtk" || ldtk::is_project(&source) {
        return ldtk::read(path, &source, &mut open, cells, warnings);
    }
    let project = tiled_project(path, root).map(|project| Span::file(&project).with(project));
    tiled::read(path, &source, project.as_ref(), &mut open, cells, warnings)
}

#[cfg(not(feature = "map-editors"))]
pub(super) fn read(
    path: &Path,
    _: &Path,
    _: &mut Vec<PathBuf>,
    _: &mut CellCount,
    _: &mut Diagnostics,
) -> Result<Document, Diagnostic> {
    let message = "this gridsprite was built without its `map-editors` feature, so it cannot read Tiled or LDtk";
    Err(Diagnostic::error(crate::diagnostic::Code::Map, &Span::file(path), message))
}

/// No map names its project. It is the nearest one, from the map's folder up to the manifest's.
#[cfg(feature = "map-editors")]
fn tiled_project(map: &Path, root: &Path) -> Option<PathBuf> {
    let own = map.parent()?;
    let folders = own.ancestors().take_while(|folder| *folder == own || folder.starts_with(root));
    let is_project = |path: &PathBuf| {
        crate::import::kind::extension(path) == "tiled-project" && !file::is_clutter(path)
    };
    folders.into_iter().find_map(|folder| {
        let entries = Path::new(".").join(folder).read_dir().ok()?.flatten();
        entries.map(|entry| folder.join(entry.file_name())).filter(is_project).min()
    })
}
