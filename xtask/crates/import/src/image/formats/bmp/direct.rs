//! Decodes the pixels of a BMP that has no palette.

use gridsprite_model::color::{Rgba, TRANSPARENT};
use gridsprite_model::pixmap::Pixmap;

use crate::image::error::DecodeError;
use crate::image::formats::bmp::header::{BmpHeader, read_number};

/// Reads pixels whose channels are whole bytes.
pub(super) fn read_bytes(
    header: &BmpHeader<'_>,
    has_alpha: bool,
) -> Result<Pixmap<Rgba>, DecodeError> {
    let stored_rows = header.rows()?;
    let mut colors: Pixmap<Rgba> = Pixmap::filled(header.size, TRANSPARENT)?;
    for (row, stored) in colors.pixels_mut().chunks_mut(header.size.width).zip(stored_rows) {
        for (color, bytes) in row.iter_mut().zip(stored.chunks_exact(header.bits / 8)) {
            *color = [bytes[2], bytes[1], bytes[0], bytes.get(3).copied().unwrap_or(u8::MAX)];
        }
    }
    if has_alpha {
        ignore_blank_alpha(&mut colors);
    } else if header.bits == 32 {
        ignore_spare_byte(&mut colors)?;
    }
    Ok(colors)
}

/// Reads pixels of 16 or 32 bits, whose red, green, blue and alpha are given by bit masks.
pub(super) fn read_masked(
    header: &BmpHeader<'_>,
    masks: [u32; 4],
) -> Result<Pixmap<Rgba>, DecodeError> {
    let [red, green, blue, alpha] = masks;
    if [red, green, blue].contains(&0)
        || !masks.iter().all(|&mask| is_valid_mask(mask, header.bits))
    {
        return Err(DecodeError::Damaged("its bit masks are malformed".to_owned()));
    }
    let stored_rows = header.rows()?;
    let mut colors: Pixmap<Rgba> = Pixmap::filled(header.size, TRANSPARENT)?;
    for (row, stored) in colors.pixels_mut().chunks_mut(header.size.width).zip(stored_rows) {
        for (color, bytes) in row.iter_mut().zip(stored.chunks_exact(header.bits / 8)) {
            let pixel = read_number(bytes, 0, bytes.len())?;
            let opacity = if alpha == 0 { u8::MAX } else { level(pixel, alpha) };
            *color = [level(pixel, red), level(pixel, green), level(pixel, blue), opacity];
        }
    }
    ignore_blank_alpha(&mut colors);
    Ok(colors)
}

/// Checks that a mask's set bits are contiguous, and within a pixel of `bits` bits.
fn is_valid_mask(mask: u32, bits: usize) -> bool {
    let is_contiguous =
        mask.unbounded_shr(mask.trailing_zeros()).trailing_ones() == mask.count_ones();
    is_contiguous && u64::from(mask) >> bits == 0
}

/// Extracts a channel as a level from 0 to 255. A narrower channel is scaled up with rounding, and
/// a wider one keeps its top 8 bits. `mask` must not be 0.
fn level(pixel: u32, mask: u32) -> u8 {
    let shift = mask.trailing_zeros() + mask.count_ones().saturating_sub(8);
    let value = (pixel & mask) >> shift;
    let highest = mask >> shift;
    ((value * 255 + highest / 2) / highest) as u8
}

/// Makes a picture opaque if all its alpha is 0, as browsers do. Many programs declare alpha and
/// never fill it in.
fn ignore_blank_alpha(colors: &mut Pixmap<Rgba>) {
    if colors.pixels().iter().all(|color| color[3] == 0) {
        make_opaque(colors);
    }
}

/// Makes a 32-bit picture opaque if its unused fourth byte is all 0 or all 255, and refuses it
/// otherwise. Some programs keep alpha in that byte, and only some viewers show it.
fn ignore_spare_byte(colors: &mut Pixmap<Rgba>) -> Result<(), DecodeError> {
    let first = colors.pixels()[0][3];
    let is_filler = matches!(first, 0 | u8::MAX);
    if !is_filler || colors.pixels().iter().any(|color| color[3] != first) {
        return Err(DecodeError::Unsupported {
            cause: "it seems to hold alpha that its header does not declare".to_owned(),
            help: "export it as a PNG to keep the alpha, or as a 24-bit BMP to drop it",
        });
    }
    make_opaque(colors);
    Ok(())
}

fn make_opaque(colors: &mut Pixmap<Rgba>) {
    for color in colors.pixels_mut() {
        color[3] = u8::MAX;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_channel_of_any_width_becomes_eight_bits() {
        for (pixel, mask, expected) in [
            (0x8000, 0x8000, 255),
            (3 << 10, 0x7C00, 25),
            (11 << 5, 0x07E0, 45),
            (0x0040, 0x007F, 129),
            (0x1234_5678, 0xFF00_0000, 0x12),
            (0x0000_02FF, 0x0000_03FF, 0xBF),
            (0xFEFF_FFFF, u32::MAX, 0xFE),
        ] {
            assert_eq!(level(pixel, mask), expected, "{pixel:#X} & {mask:#X}");
        }
    }

    #[test]
    fn a_mask_must_be_contiguous_and_within_the_pixel() {
        assert!(is_valid_mask(0, 16) && is_valid_mask(0xF800, 16) && is_valid_mask(u32::MAX, 32));
        assert!(!is_valid_mask(0xF500, 16));
        assert!(!is_valid_mask(0x1_F000, 16));
    }
}
