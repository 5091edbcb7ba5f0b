//! An SVG file's bytes in, and its picture out, if this build can draw one.

use std::path::Path;

use crate::diagnostic::Diagnostics;
use crate::import::image;
use crate::import::kind::extension;
use crate::limits::{self, Extent};
use crate::model::pixmap::Area;
use crate::model::raster::Raster;
use crate::model::vector::Vector;
use crate::source::Span;

pub(super) fn is_svg(path: &Path, bytes: &[u8]) -> bool {
    extension(path) == "svg" && !image::is_image(path, bytes)
}

#[cfg(feature = "svg")]
pub(super) fn read(
    path: &Path,
    bytes: &[u8],
    _wants_still: bool,
    diagnostics: &mut Diagnostics,
) -> Option<Box<dyn Vector>> {
    let source = diagnostics.ok(crate::text::decode(path, bytes))?;
    Some(Box::new(crate::import::svg::Svg::parse(&source, diagnostics)?))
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
    let drawn = vector.draw(Area::whole(size), size, Area::whole(size));
    diagnostics.ok(drawn.map(Raster::Rgba).map_err(|_| limits::no_room(&span)))
}
