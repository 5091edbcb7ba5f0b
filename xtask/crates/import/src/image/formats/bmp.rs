//! Reads a BMP, with any version of the header.
//!
//! The `image` crate is not used, because it gives indices only for plain 8-bit files, drops the
//! fourth byte of a 32-bit pixel, and refuses OS/2's second header and the padded 4-bit runs that
//! some editors write.

mod color_space;
mod direct;
mod header;
mod run_length;

use gridsprite_model::limits::ArtTotals;
use gridsprite_model::pixmap::Pixmap;
use gridsprite_model::raster::Raster;

use self::header::{BmpHeader, BmpStorage};
use crate::image::error::{DecodeError, checked_extent};
use crate::image::pixels::{indexed_raster, unpack_row};
use crate::image::profile::Profile;
use crate::image::reader::{Image, ImageFormat, has_bytes_at};

pub(super) const FORMAT: ImageFormat = ImageFormat {
    name: "a BMP image",
    extensions: &["bmp"],
    extensions_hold_any_format: false,
    // Text could start with `BM` too, so the high bytes of the header's length must be 0.
    has_signature: |bytes| bytes.starts_with(b"BM") && has_bytes_at(bytes, 15, &[0; 3]),
    measure,
    decode: |bytes, _| decode(bytes),
    profile,
};

fn measure(bytes: &[u8]) -> Result<ArtTotals, DecodeError> {
    checked_extent(BmpHeader::read(bytes)?.size, 1)
}

fn decode(bytes: &[u8]) -> Result<Image, DecodeError> {
    let header = BmpHeader::read(bytes)?;
    checked_extent(header.size, 1)?;
    let raster = match header.storage {
        BmpStorage::Indices => indexed_raster(header.palette(), read_indices(&header)?)?,
        BmpStorage::Runs => indexed_raster(header.palette(), run_length::read(&header)?)?,
        BmpStorage::Bytes { has_alpha } => Raster::Rgba(direct::read_bytes(&header, has_alpha)?),
        BmpStorage::Masks(masks) => Raster::Rgba(direct::read_masked(&header, masks)?),
    };
    Ok(Image::still(raster))
}

fn profile(bytes: &[u8]) -> Result<Option<Profile>, DecodeError> {
    match BmpHeader::read(bytes)?.storage {
        BmpStorage::Indices | BmpStorage::Runs => Ok(None),
        BmpStorage::Bytes { .. } | BmpStorage::Masks(_) => color_space::profile(bytes),
    }
}

fn read_indices(header: &BmpHeader<'_>) -> Result<Pixmap<u8>, DecodeError> {
    let stored_rows = header.rows()?;
    let mut indices: Pixmap<u8> = Pixmap::filled(header.size, 0)?;
    for (row, packed) in indices.pixels_mut().chunks_mut(header.size.width).zip(stored_rows) {
        unpack_row(packed, header.bits, row);
    }
    Ok(indices)
}
