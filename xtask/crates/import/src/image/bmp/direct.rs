//! Decodes the colours of a BMP that has no palette.

use std::io::Cursor;

use gridsprite_model::color::{Rgba, TRANSPARENT};
use gridsprite_model::pixmap::Pixmap;
use image::codecs::bmp::BmpDecoder;
use image::{ImageDecoder, Limits};

use crate::image::bmp::header::Header;
use crate::image::fault::Fault;

/// Reads pixels whose channels are whole bytes.
pub(super) fn read_bytes(header: &Header<'_>, has_alpha: bool) -> Result<Pixmap<Rgba>, Fault> {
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

/// Reads pixels whose channels are given by bit masks.
pub(super) fn read_masked(file: &[u8], header: &Header<'_>) -> Result<Pixmap<Rgba>, Fault> {
    let mut decoder = BmpDecoder::new(Cursor::new(file))?;
    // The buffer is sized by our reading of the header, so the decoder is held to that.
    let mut limits = Limits::default();
    limits.max_image_width = Some(header.size.width as u32);
    limits.max_image_height = Some(header.size.height as u32);
    decoder.set_limits(limits)?;

    let has_alpha = decoder.color_type().has_alpha();
    let length = decoder.total_bytes() as usize;
    let mut colors: Pixmap<Rgba> = Pixmap::filled(header.size, TRANSPARENT)?;
    let buffer = colors.pixels_mut();
    decoder.read_image(&mut buffer.as_flattened_mut()[..length])?;
    if has_alpha {
        ignore_blank_alpha(&mut colors);
        return Ok(colors);
    }
    // Three bytes a pixel fill only the front of the buffer, so they are spread from its end.
    for at in (0..buffer.len()).rev() {
        let [r, g, b] = buffer.as_flattened().as_chunks().0[at];
        buffer[at] = [r, g, b, u8::MAX];
    }
    Ok(colors)
}

/// Many programs declare alpha and never fill it in, so browsers show such a file opaque.
fn ignore_blank_alpha(colors: &mut Pixmap<Rgba>) {
    if colors.pixels().iter().all(|color| color[3] == 0) {
        make_opaque(colors);
    }
}

/// The format leaves the fourth byte unused, yet some programs keep alpha in it, and some viewers
/// show that.
fn ignore_spare_byte(colors: &mut Pixmap<Rgba>) -> Result<(), Fault> {
    let first = colors.pixels()[0][3];
    let is_filler = matches!(first, 0 | u8::MAX);
    if !is_filler || colors.pixels().iter().any(|color| color[3] != first) {
        return Err(Fault::Unsupported {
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
