//! Decodes a BMP, with any version of the header.
//!
//! `image` reads the pixels that have bit masks. The rest are read here, because it gives indices
//! only for plain 8-bit files, drops the fourth byte of a 32-bit pixel, and refuses OS/2's second
//! header and the padded 4-bit runs that some editors write.

mod color_space;
mod direct;
mod header;
mod run_length;

use gridsprite_model::limits::Extent;
use gridsprite_model::pixmap::Pixmap;
use gridsprite_model::raster::Raster;

use self::header::{Header, Storage};
use crate::image::decoded::Image;
use crate::image::extent::checked_extent;
use crate::image::fault::Fault;
use crate::image::indices::{indexed_raster, unpack_row};
use crate::image::profile::Profile;

pub(super) fn measure(bytes: &[u8]) -> Result<Extent, Fault> {
    checked_extent(Header::read(bytes)?.size, 1)
}

pub(super) fn decode(bytes: &[u8]) -> Result<Image, Fault> {
    let header = Header::read(bytes)?;
    checked_extent(header.size, 1)?;
    let raster = match header.storage {
        Storage::Indices => indexed_raster(header.palette(), read_indices(&header)?)?,
        Storage::Runs => indexed_raster(header.palette(), run_length::read(&header)?)?,
        Storage::Bytes { has_alpha } => Raster::Rgba(direct::read_bytes(&header, has_alpha)?),
        Storage::Masks => Raster::Rgba(direct::read_masked(bytes, &header)?),
    };
    Ok(Image::still(raster))
}

pub(super) fn profile(bytes: &[u8]) -> Result<Option<Profile>, Fault> {
    match Header::read(bytes)?.storage {
        Storage::Indices | Storage::Runs => Ok(None),
        Storage::Bytes { .. } | Storage::Masks => color_space::profile(bytes),
    }
}

fn read_indices(header: &Header<'_>) -> Result<Pixmap<u8>, Fault> {
    let stored_rows = header.rows()?;
    let mut indices: Pixmap<u8> = Pixmap::filled(header.size, 0)?;
    for (row, packed) in indices.pixels_mut().chunks_mut(header.size.width).zip(stored_rows) {
        unpack_row(packed, header.bits, row);
    }
    Ok(indices)
}
