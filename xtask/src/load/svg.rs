//! Loads an SVG file, if this build can draw one.

use std::path::Path;

use crate::diagnostic::Diagnostics;
use crate::import::image;
use crate::import::kind::extension;
use crate::limits::Extent;
use crate::model::raster::Raster;
use crate::model::vector::{Placement, Vector};
use crate::source::Span;

pub(super) fn is_svg(path: &Path, bytes: &[u8]) -> bool {
    extension(path) == "svg" && !image::is_image(path, bytes)
}

#[cfg(feature = "svg")]
pub(super) fn read(
    path: &Path,
    bytes: &[u8],
    wants_still: bool,
    diagnostics: &mut Diagnostics,
) -> Option<Box<dyn Vector>> {
    let source = diagnostics.ok(crate::text::decode_as(path, bytes, declared_encoding(bytes)))?;
    Some(Box::new(crate::import::svg::Svg::parse(&source, wants_still, diagnostics)?))
}

/// Gives the encoding that the XML declaration names, as Illustrator's names ISO-8859-1.
#[cfg(feature = "svg")]
fn declared_encoding(bytes: &[u8]) -> &'static encoding_rs::Encoding {
    let declaration =
        bytes.strip_prefix(b"<?xml ").and_then(|rest| rest.split(|&it| it == b'>').next());
    let mut parts = declaration.unwrap_or_default().split(|it| b"\"'".contains(it));
    let label =
        parts.find(|part| part.trim_ascii_start().starts_with(b"encoding")).and(parts.next());
    // A declaration that can be read as ASCII is not in UTF-16, whatever it says.
    label
        .and_then(encoding_rs::Encoding::for_label)
        .map_or(encoding_rs::UTF_8, |it| it.output_encoding())
}

#[cfg(not(feature = "svg"))]
pub(super) fn read(
    path: &Path,
    _: &[u8],
    _: bool,
    diagnostics: &mut Diagnostics,
) -> Option<Box<dyn Vector>> {
    use crate::diagnostic::{Code, Diagnostic};

    let message = "this gridsprite was built without its `svg` feature, so it cannot draw an SVG";
    diagnostics.push(Diagnostic::error(Code::Image, &Span::file(path), message));
    None
}

/// Draws it at the size that it asks for.
pub(super) fn draw(path: &Path, bytes: &[u8], diagnostics: &mut Diagnostics) -> Option<Raster> {
    let vector = read(path, bytes, false, diagnostics)?;
    let size = vector.size();
    let span = Span::file(path);
    let extent = Extent { pixels: size.area() as u64, ..Extent::default() };
    diagnostics.ok(extent.check("this picture", &span))?;
    let placement = Placement { scale: [1.0; 2], offset: [0.0; 2], margin: [0.0; 2] };
    let drawn = vector.draw(placement, size).map(Raster::Rgba);
    diagnostics.ok(drawn.map_err(|error| error.located(&span)))
}
