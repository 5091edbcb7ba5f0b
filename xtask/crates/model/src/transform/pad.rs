//! Pads pictures with transparency.

use super::truecolor::truecolor;
use crate::color::TRANSPARENT;
use crate::limits::OutOfMemory;
use crate::pixmap::{Pixmap, Position, Size};
use crate::raster::Raster;

/// Places a picture at `corner` on a transparent canvas of `size`. The picture must fit there.
pub fn pad(raster: Raster, corner: Position, size: Size) -> Result<Raster, OutOfMemory> {
    if raster.size() == size {
        return Ok(raster);
    }
    let colors = truecolor(raster)?;
    let mut padded = Pixmap::filled(size, TRANSPARENT)?;
    let rows = padded.pixels_mut().chunks_mut(size.width).skip(corner.y);
    for (out, row) in rows.zip(colors.rows()) {
        out[corner.x..][..row.len()].copy_from_slice(row);
    }
    Ok(Raster::Rgba(padded))
}
