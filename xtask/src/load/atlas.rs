//! An atlas's file in, and the frames of the picture beside it out.

use std::path::{Path, PathBuf};

use super::file;
use crate::config::manifest::with_forward_slashes;
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::import::image::atlas::Atlas;
use crate::import::image::{self, Image};
use crate::import::kind::extension;
use crate::source::path_name;

pub(super) fn read(path: &Path, bytes: &[u8], diagnostics: &mut Diagnostics) -> Option<Image> {
    let atlas = diagnostics.ok(Atlas::parse(path, bytes))?;
    let picture = picture_of(path, &atlas);
    if !picture.exists() {
        let message = format!("the atlas's picture, `{}`, is not there", path_name(&picture));
        diagnostics.push(
            Diagnostic::error(Code::Missing, &atlas.picture().span, message)
                .help("its path counts from the atlas's own folder"),
        );
        return None;
    }
    let bytes = diagnostics.ok(file::read_bytes(&picture))?;
    let sheet = image::read(&picture, &bytes, &[], diagnostics)?.frames.swap_remove(0);
    diagnostics.ok(atlas.unpack(sheet))
}

/// The pictures of those of these files that are sound atlases.
pub(crate) fn pictures(paths: &[PathBuf]) -> Vec<PathBuf> {
    let picture = |path: &PathBuf| {
        let atlas = Atlas::parse(path, &file::read_bytes(path).ok()?).ok()?;
        Some(picture_of(path, &atlas))
    };
    paths.iter().filter(|path| extension(path) == "json").filter_map(picture).collect()
}

/// Older exporters write the picture's whole path on the artist's computer, which is of no use on
/// another. Only its name is taken then.
fn picture_of(path: &Path, atlas: &Atlas) -> PathBuf {
    let written = with_forward_slashes(&atlas.picture());
    let is_absolute = written.starts_with('/') || written.get(1..3) == Some(":/");
    let relative =
        if is_absolute { written.rsplit('/').next().unwrap_or_default() } else { &written };
    path.parent().unwrap_or(Path::new("")).join(relative)
}
