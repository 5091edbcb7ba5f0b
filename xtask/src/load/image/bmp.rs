//! BMP.

use std::io::Cursor;

use image::codecs::bmp::BmpDecoder;
use image::{DynamicImage, ImageDecoder};

use super::{Fault, Image, Pixels, check_size};
use crate::source::Span;

pub(super) fn decode(span: &Span, bytes: &[u8]) -> Result<Image, Fault> {
    let mut decoder = BmpDecoder::new(Cursor::new(bytes))?;
    let (width, height) = (decoder.dimensions().0 as usize, decoder.dimensions().1 as usize);
    check_size(width, height, 1)?;
    let Some(colors) = decoder.get_palette() else {
        let colors = DynamicImage::from_decoder(decoder)?
            .into_rgba8()
            .pixels()
            .map(|pixel| pixel.0)
            .collect();
        return Ok(Image::still(span, width, height, Pixels::Direct(colors)));
    };
    let palette = colors
        .iter()
        .take(entries(bytes).unwrap_or(0))
        .map(|&[r, g, b]| [r, g, b, u8::MAX])
        .collect();
    decoder.set_indexed_color(true);
    let mut indices = vec![0; width * height];
    decoder.read_image(&mut indices)?;
    Ok(Image::still(span, width, height, Pixels::indexed(palette, indices)?))
}

/// How many entries the file's palette really has. The decoder pads it to 256.
fn entries(bytes: &[u8]) -> Option<usize> {
    const OLD_HEADER_SIZE: usize = 12;
    let word = |at: usize| Some(usize::from(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?)));
    let (bits, listed) =
        if word(14)? == OLD_HEADER_SIZE { (word(24)?, 0) } else { (word(28)?, word(46)?) };
    Some(if listed > 0 { listed } else { 1 << bits.min(8) })
}
