//! Reads which picture a tileset, a tile or an image layer shows.

use std::path::Path;

use gridsprite_model::diagnostic::Diagnostic;

use super::values;
use crate::element::Element;
use crate::map::Picture;

/// Tiled goes by the picture's file, whatever size and format the map has noted for it.
pub(super) fn read(owner: &Element<'_>, path: &Path) -> Result<Option<Picture>, Diagnostic> {
    let (file, key) = match owner.child("image").filter(Element::is_xml) {
        Some(image) if image.child("data").is_some() => {
            let message = "a picture that is embedded in a map cannot be read";
            return Err(image.error(message).help("save it as a file"));
        }
        Some(image) => {
            image.dismiss("width height format id");
            (image.path("source", path), values::key(&image, "trans")?)
        }
        None => {
            owner.dismiss("imagewidth imageheight");
            (owner.path("image", path), values::key(owner, "transparentcolor")?)
        }
    };
    Ok(file.map(|path| Picture { key, ..Picture::whole(path) }))
}
