//! Refuses the files of map editors, in a build without their readers.

use std::path::{Path, PathBuf};

use gridsprite_import::map::Document;
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::limits::CellCount;
use gridsprite_model::source::Span;

pub(super) fn read(
    path: &Path,
    _: &Path,
    _: &mut Vec<PathBuf>,
    _: &mut CellCount,
) -> Result<Vec<Document>, Diagnostic> {
    let message = "this gridsprite was built without its `map-editors` feature, so it cannot read Tiled or LDtk";
    Err(Diagnostic::error(Code::Map, &Span::file(path), message))
}

pub(super) fn maps_of_world(_: &Path) -> Vec<PathBuf> {
    Vec::new()
}
