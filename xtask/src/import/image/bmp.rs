//! BMP.

use std::io::Cursor;

use image::codecs::bmp::BmpDecoder;
use image::{DynamicImage, ImageDecoder};

use super::{Fault, Image, Pixels, Rgba, check_size, reserve};
use crate::limits::Extent;

const FILE_HEADER: usize = 14;
/// The size of the header that OS/2 wrote, whose fields are narrower.
const OLD_HEADER: usize = 12;

pub(super) fn measure(bytes: &[u8]) -> Result<Extent, Fault> {
    let (width, height) = BmpDecoder::new(Cursor::new(bytes))?.dimensions();
    check_size(width as usize, height as usize, 1)
}

pub(super) fn decode(bytes: &[u8]) -> Result<Image, Fault> {
    let mut bytes = bytes.to_vec();
    let palette = take_palette(&mut bytes);
    let padding = widen_run_length_rows(&mut bytes).unwrap_or(0);
    let decoder = BmpDecoder::new(Cursor::new(bytes))?;
    let (width, height) =
        (decoder.dimensions().0 as usize - padding, decoder.dimensions().1 as usize);
    reserve(check_size(width, height, 1)?, 12)?;
    let decoded = DynamicImage::from_decoder(decoder)?.into_rgba8();
    let colors = decoded.rows().flat_map(|row| row.take(width)).map(|color| color.0);
    let pixels = match palette {
        Some(palette) => Pixels::indexed(palette, colors.map(|[grey, ..]| grey).collect())?,
        None => Pixels::Direct(colors.collect()),
    };
    Ok(Image::untimed(width, height, pixels))
}

/// Swaps an indexed file's palette for one in which entry `n` is grey `n`, so that the decoded
/// colours are the indices. The decoder's own indexed mode works only for plain 8-bit files.
fn take_palette(bytes: &mut [u8]) -> Option<Vec<Rgba>> {
    let word = |at: usize| Some(usize::from(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?)));
    let header = word(FILE_HEADER)?;
    let (bits, listed, entry_size) =
        if header == OLD_HEADER { (word(24)?, 0, 3) } else { (word(28)?, word(46)?, 4) };
    let entries = (1..=8).contains(&bits).then(|| if listed > 0 { listed } else { 1 << bits })?;
    let table = bytes.get_mut(FILE_HEADER + header..)?.chunks_exact_mut(entry_size).take(entries);
    let palette = table.zip(0..=u8::MAX).map(|(entry, index)| {
        let color = [entry[2], entry[1], entry[0], u8::MAX];
        entry[..3].fill(index);
        color
    });
    Some(palette.collect())
}

/// ImageMagick encodes a row's padding too, which the decoder refuses. This declares room for
/// it, and says how many pixels that added.
fn widen_run_length_rows(bytes: &mut [u8]) -> Option<usize> {
    const WIDTH: usize = 18;
    const COMPRESSION: usize = 30;
    let field = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?));
    let is_run_length =
        field(FILE_HEADER)? as usize != OLD_HEADER && matches!(field(COMPRESSION)?, 1 | 2);
    let width = field(WIDTH).filter(|_| is_run_length)?;
    let padded = width.checked_next_multiple_of(8)?;
    bytes[WIDTH..WIDTH + 4].copy_from_slice(&padded.to_le_bytes());
    Some((padded - width) as usize)
}
