//! Reads a JSON atlas, and the pictures that it names.

use std::path::{Path, PathBuf};

use gridsprite_import::image::atlas::Atlas;
use gridsprite_import::image::{self, Image};
use gridsprite_import::kind::extension;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::source::path_name;

use crate::config::manifest::with_forward_slashes;
use crate::files::{Files, Notice};

pub(super) fn read(
    files: &dyn Files,
    path: &Path,
    bytes: &[u8],
    diagnostics: &mut Diagnostics,
) -> Option<Image> {
    let atlas = diagnostics.ok(Atlas::parse(path, bytes))?;
    diagnostics.ok(atlas.unpack(|written| {
        let picture = picture_path(path, written);
        if !files.exists(&picture) {
            let message = format!("the atlas's picture, `{}`, is not there", path_name(&picture));
            return Err(Diagnostic::error(Code::Missing, &atlas.place_of(written), message)
                .help("its path counts from the atlas's own folder"));
        }
        image::read_first_frame(&picture, &files.read(&picture)?)
    }))
}

/// Lists the pictures that a file names. There are none unless it is a valid atlas.
pub(super) fn pictures(files: &dyn Files, path: &Path) -> Vec<PathBuf> {
    if extension(path) != "json" {
        return Vec::new();
    }
    let Ok(atlas) = files.read(path).and_then(|bytes| Atlas::parse(path, &bytes)) else {
        return Vec::new();
    };
    let pictures = atlas.pictures().map(|written| picture_path(path, written));
    pictures.inspect(|picture| files.notify(Notice::Source(picture))).collect()
}

/// Finds a picture from the path that an atlas has for it.
///
/// Older exporters write the absolute path on the artist's computer, which is of no use on another.
/// Only the file's name is taken from such a path.
fn picture_path(atlas: &Path, written: &str) -> PathBuf {
    let written = with_forward_slashes(written);
    let is_absolute = written.starts_with('/') || written.get(1..3) == Some(":/");
    let relative =
        if is_absolute { written.rsplit('/').next().unwrap_or_default() } else { &written };
    atlas.parent().unwrap_or(Path::new("")).join(relative)
}
