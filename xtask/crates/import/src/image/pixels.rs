//! Turns decoded bytes into pixels: packed palette indices, as PNG and BMP store them, and the RGB
//! or RGBA samples that a library decodes.

use gridsprite_model::color::{Rgba, TRANSPARENT};
use gridsprite_model::pixmap::{Pixmap, Size};
use gridsprite_model::raster::{IndexedRaster, Raster};

use crate::image::error::DecodeError;

/// Unpacks indices of 1, 2, 4 or 8 bits into `row`. The first index is in a byte's high bits.
pub(super) fn unpack_row(packed: &[u8], bits: usize, row: &mut [u8]) {
    match bits {
        1 => unpack::<8>(packed, row),
        2 => unpack::<4>(packed, row),
        4 => unpack::<2>(packed, row),
        _ => row.copy_from_slice(&packed[..row.len()]),
    }
}

/// Unpacks `PER_BYTE` indices from each byte. That is a constant so that the loop is vectorised.
fn unpack<const PER_BYTE: usize>(packed: &[u8], row: &mut [u8]) {
    let bits = 8 / PER_BYTE;
    let split = |byte: u8| -> [u8; PER_BYTE] {
        std::array::from_fn(|nth| byte << (nth * bits) >> (8 - bits))
    };
    let (whole_bytes, rest) = row.as_chunks_mut::<PER_BYTE>();
    for (indices, &byte) in whole_bytes.iter_mut().zip(packed) {
        *indices = split(byte);
    }
    if !rest.is_empty() {
        let last = split(packed[whole_bytes.len()]);
        rest.copy_from_slice(&last[..rest.len()]);
    }
}

/// Makes an indexed raster, and refuses an index that is past the end of the palette.
pub(super) fn indexed_raster(
    palette: Vec<Rgba>,
    indices: Pixmap<u8>,
) -> Result<Raster, DecodeError> {
    let highest = indices.highest();
    if usize::from(highest) >= palette.len() {
        return Err(missing_entry(highest));
    }
    Ok(Raster::Indexed(IndexedRaster { palette: palette.into(), indices }))
}

pub(super) fn missing_entry(index: u8) -> DecodeError {
    DecodeError::Damaged(format!(
        "it has pixels of index {index}, which is past the end of its palette"
    ))
}

/// Collects the samples that `decode` writes to a buffer, which are RGBA if `has_alpha` and
/// otherwise RGB. RGB is expanded in place, from the end, so that no second buffer is needed.
pub(super) fn read_samples(
    size: Size,
    has_alpha: bool,
    decode: impl FnOnce(&mut [u8]) -> Result<(), DecodeError>,
) -> Result<Pixmap<Rgba>, DecodeError> {
    let mut colors: Pixmap<Rgba> = Pixmap::filled(size, TRANSPARENT)?;
    let buffer = colors.pixels_mut();
    let channels = if has_alpha { 4 } else { 3 };
    decode(&mut buffer.as_flattened_mut()[..channels * size.area()])?;
    if !has_alpha {
        for at in (0..buffer.len()).rev() {
            let [red, green, blue] = buffer.as_flattened().as_chunks().0[at];
            buffer[at] = [red, green, blue, u8::MAX];
        }
    }
    Ok(colors)
}
