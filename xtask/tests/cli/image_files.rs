//! Builds small image files for tests. Colours are 0xRRGGBBAA.

pub mod ase;
pub mod bitmap;
pub mod metadata;

use std::borrow::Cow;

use self::ase::{Header, INDEXED, LAYER, Layer, Tag, on};
use self::bitmap::Bitmap;

/// Makes a true-colour PNG from its pixels, row by row.
pub fn rgba_png(width: u32, pixels: &[u32]) -> Vec<u8> {
    let data: Vec<u8> = pixels.iter().flat_map(|pixel| pixel.to_be_bytes()).collect();
    png(width, pixels.len() as u32 / width, &data, |encoder| {
        encoder.set_color(png::ColorType::Rgba)
    })
}

pub fn indexed_png(width: u32, palette: &[u32], indices: &[u8]) -> Vec<u8> {
    png(width, indices.len() as u32 / width, indices, |encoder| {
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(rgb(palette));
        encoder.set_trns(palette.iter().map(|color| *color as u8).collect::<Vec<_>>());
    })
}

/// Makes a PNG from raw samples, which are 8-bit grey unless `set_up` says otherwise.
pub fn png(
    width: u32,
    height: u32,
    data: &[u8],
    set_up: impl Fn(&mut png::Encoder<'_, &mut Vec<u8>>),
) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    set_up(&mut encoder);
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    bytes
}

pub fn rgb(colors: &[u32]) -> Vec<u8> {
    colors.iter().flat_map(|color| color.to_be_bytes().into_iter().take(3)).collect()
}

/// Makes a BMP of 4 x 1. `row` holds 8-bit indices if there is a palette, and otherwise 24-bit
/// colours.
pub fn bmp(palette: &[u32], row: &[u8]) -> Vec<u8> {
    packed_bmp(palette, if palette.is_empty() { 24 } else { 8 }, 0, row)
}

/// Makes a BMP of 4 x 1, at this depth and with this compression.
pub fn packed_bmp(palette: &[u32], bits: usize, compression: usize, row: &[u8]) -> Vec<u8> {
    Bitmap { compression, ..Bitmap::row(4, bits, palette, row) }.bytes()
}

/// Makes a GIF of 3 x 1. Each frame is given as its left edge, its indices and its disposal method.
/// Index 1 is transparent, and frame `n` lasts `50 * (n + 1)` ms.
pub fn gif(palette: &[u32], frames: &[(u16, &[u8], gif::DisposalMethod)]) -> Vec<u8> {
    let mut encoder = gif::Encoder::new(Vec::new(), 3, 1, &rgb(palette)).unwrap();
    for (&(left, indices, dispose), nth) in frames.iter().zip(1..) {
        let (width, buffer) = (indices.len() as u16, Cow::Borrowed(indices));
        let frame = gif::Frame {
            left,
            width,
            height: 1,
            buffer,
            dispose,
            delay: 5 * nth,
            transparent: Some(1),
            ..Default::default()
        };
        encoder.write_frame(&frame).unwrap();
    }
    encoder.into_inner().unwrap()
}

/// Makes an indexed Aseprite file of 2 x 1, whose index 2 is transparent. Its four frames are `01`,
/// `12`, a link to the first, and `33`, and last 10, 20, 30 and 40 ms. A hidden layer covers them
/// all. Tag `bounce` plays the first three ping-pong, and `back` the last two in reverse.
pub fn aseprite(palette: &[u32; 4]) -> Vec<u8> {
    let opening = vec![
        ase::palette(palette),
        LAYER.chunk(),
        Layer { flags: 0, ..LAYER }.chunk(),
        ase::tags(&[
            Tag { name: "bounce", first: 0, last: 2, direction: 2, repeat: 0 },
            Tag { name: "back", first: 2, last: 3, direction: 1, repeat: 0 },
        ]),
    ];
    let cels =
        [on(0).indices(&[0, 1]), on(0).indices(&[1, 2]), on(0).link(0), on(0).indices(&[3, 3])];
    let mut frames = cels.map(|cel| vec![cel, on(1).indices(&[3, 0])]);
    frames[0].splice(..0, opening);
    Header { transparent: 2, ..INDEXED }.animation(&frames)
}

/// Lays out one chunk of a RIFF file, such as a WebP.
pub fn riff_chunk(name: &[u8], body: &[u8]) -> Vec<u8> {
    [name, &(body.len() as u32).to_le_bytes(), body].concat()
}

/// Lays out a binary header. Each pair is a little-endian field's length in bytes, up to 16, and its
/// value.
fn fields(numbers: &[(usize, usize)]) -> Vec<u8> {
    numbers
        .iter()
        .flat_map(|&(size, number)| (number as u128).to_le_bytes().into_iter().take(size))
        .collect()
}
