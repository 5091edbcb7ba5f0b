//! Unpacks indices and checks them against their palette. PNG and BMP pack them alike.

use gridsprite_model::color::Rgba;
use gridsprite_model::pixmap::Pixmap;
use gridsprite_model::raster::{IndexedRaster, Raster};

use crate::image::fault::Fault;

/// Fills `row` from indices of 1, 2, 4 or 8 bits, of which the first is in a byte's high bits.
pub(super) fn unpack_row(packed: &[u8], bits: usize, row: &mut [u8]) {
    match bits {
        1 => unpack::<8>(packed, row),
        2 => unpack::<4>(packed, row),
        4 => unpack::<2>(packed, row),
        _ => row.copy_from_slice(&packed[..row.len()]),
    }
}

/// The count is a constant so that the loop becomes vector instructions.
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

/// Refuses an index that is past the end of the palette.
pub(super) fn indexed_raster(palette: Vec<Rgba>, indices: Pixmap<u8>) -> Result<Raster, Fault> {
    let highest = indices.highest();
    if usize::from(highest) >= palette.len() {
        return Err(missing_entry(highest));
    }
    Ok(Raster::Indexed(IndexedRaster { palette: palette.into(), indices }))
}

pub(super) fn missing_entry(index: u8) -> Fault {
    Fault::Damaged(format!("it has pixels of index {index}, which is past the end of its palette"))
}
