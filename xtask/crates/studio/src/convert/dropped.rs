//! Sorts the dropped files into inputs, palettes, and the pictures that other files name.

use std::path::{Path, PathBuf};

use gridsprite_compile::files::memory::MemoryFiles;
use gridsprite_compile::load::palette::is_palette_file;
use gridsprite_import::font::{FontKind, bmfont};
use gridsprite_import::image::atlas::{Atlas, is_atlas};
use gridsprite_import::image::is_image;
use gridsprite_import::kind::extension;
use gridsprite_model::diagnostic::Diagnostics;
use gridsprite_model::source::path_name;
use serde::Serialize;
use serde_json::{Value, json};

use super::palette;
use crate::workspace::Workspace;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Role {
    Image,
    Font,
    Palette,
    /// A picture that an atlas or a BMFont names.
    Part,
    /// Anything else. It may be a font's grid, or text for `--chars-from`.
    Other,
}

/// Lists each file's role. A palette comes with the flags that would put it to use.
pub(super) fn sort(dropped: &MemoryFiles) -> Value {
    let describe = |(path, role): (&Path, Role)| {
        let path = path_name(path);
        let flags = match role {
            Role::Palette => json!({ "palette": [path], "match": ["nearest"] }),
            _ => json!({}),
        };
        json!({ "path": path, "role": role, "flags": flags })
    };
    roles(dropped).into_iter().map(describe).collect()
}

pub(super) fn has_art(workspace: &Workspace<'_>) -> bool {
    let is_palette =
        |path| palette::read_dropped(workspace, path, &mut Diagnostics::default()).is_some();
    roles(&workspace.dropped).into_iter().any(|(path, role)| match role {
        Role::Font | Role::Part => true,
        Role::Image => !is_palette(path),
        Role::Palette | Role::Other => false,
    })
}

pub(super) fn roles(dropped: &MemoryFiles) -> Vec<(&Path, Role)> {
    let parts: Vec<PathBuf> =
        dropped.iter().flat_map(|(path, bytes)| named_by(path, bytes)).collect();
    let role = |path: &Path, bytes: &[u8]| {
        if parts.iter().any(|part| part.file_name() == path.file_name()) {
            Role::Part
        } else if FontKind::from_extension(path).is_some() {
            Role::Font
        } else if is_art(path, bytes) {
            Role::Image
        } else if is_palette_file(dropped, path) {
            Role::Palette
        } else {
            Role::Other
        }
    };
    dropped.iter().map(|(path, bytes)| (path, role(path, bytes))).collect()
}

pub(super) fn is_svg(path: &Path) -> bool {
    matches!(extension(path).as_str(), "svg" | "svgz")
}

fn is_art(path: &Path, bytes: &[u8]) -> bool {
    // Adobe's swatches have the extension of Aseprite's files.
    let is_swatches = bytes.starts_with(b"ASEF");
    (is_image(path, bytes) && !is_swatches) || is_svg(path) || is_atlas(path, bytes)
}

/// Lists the pictures that a file names, if it is an atlas or a BMFont.
fn named_by(path: &Path, bytes: &[u8]) -> Vec<PathBuf> {
    if FontKind::from_extension(path) == Some(FontKind::BmFont) {
        return bmfont::pages(path, bytes);
    }
    let atlas = is_atlas(path, bytes).then(|| Atlas::parse(path, bytes).ok()).flatten();
    let pictures = atlas.iter().flat_map(Atlas::pictures);
    pictures.map(|written| PathBuf::from(written.replace('\\', "/"))).collect()
}
