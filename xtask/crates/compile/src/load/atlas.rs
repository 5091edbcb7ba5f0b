//! Reads an atlas's file, and the pictures that it names.

use std::path::{Path, PathBuf};

use gridsprite_import::image::atlas::Atlas;
use gridsprite_import::image::{self, Image};
use gridsprite_import::kind::extension;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::source::path_name;

use super::file;
use crate::config::manifest::with_forward_slashes;

pub(super) fn read(path: &Path, bytes: &[u8], diagnostics: &mut Diagnostics) -> Option<Image> {
    let atlas = diagnostics.ok(Atlas::parse(path, bytes))?;
    diagnostics.ok(atlas.unpack(|written| {
        let picture = picture_of(path, written);
        if !picture.exists() {
            let message = format!("the atlas's picture, `{}`, is not there", path_name(&picture));
            return Err(Diagnostic::error(Code::Missing, &atlas.place_of(written), message)
                .help("its path counts from the atlas's own folder"));
        }
        image::still(&picture, &file::read_bytes(&picture)?)
    }))
}

/// Lists the pictures of those of these files that are sound atlases.
pub fn pictures(paths: &[PathBuf]) -> Vec<PathBuf> {
    let of_atlas = |path: &PathBuf| -> Option<Vec<PathBuf>> {
        let atlas = Atlas::parse(path, &file::read_bytes(path).ok()?).ok()?;
        Some(atlas.pictures().map(|written| picture_of(path, written)).collect())
    };
    paths.iter().filter(|path| extension(path) == "json").filter_map(of_atlas).flatten().collect()
}

/// Older exporters write the picture's whole path on the artist's computer, which is of no use on
/// another. Only its name is taken then.
fn picture_of(atlas: &Path, written: &str) -> PathBuf {
    let written = with_forward_slashes(written);
    let is_absolute = written.starts_with('/') || written.get(1..3) == Some(":/");
    let relative =
        if is_absolute { written.rsplit('/').next().unwrap_or_default() } else { &written };
    atlas.parent().unwrap_or(Path::new("")).join(relative)
}
