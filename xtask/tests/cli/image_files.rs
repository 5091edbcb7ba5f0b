//! Small image files, made to order. Colours are 0xRRGGBBAA.

use std::borrow::Cow;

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

/// Numbers as little-endian fields of the given sizes.
fn fields(numbers: &[(usize, usize)]) -> Vec<u8> {
    numbers
        .iter()
        .flat_map(|&(size, number)| (number as u128).to_le_bytes().into_iter().take(size))
        .collect()
}

/// One row of four pixels: 8-bit indices if there is a palette, and otherwise 24-bit colours.
pub fn bmp(palette: &[u32], row: &[u8]) -> Vec<u8> {
    packed_bmp(palette, if palette.is_empty() { 24 } else { 8 }, 0, row)
}

/// One row of four pixels, at this depth and with this compression.
pub fn packed_bmp(palette: &[u32], bits: usize, compression: usize, row: &[u8]) -> Vec<u8> {
    let start = 54 + 4 * palette.len();
    let header = [
        (4, start + row.len()),
        (4, 0),
        (4, start),
        (4, 40),
        (4, 4),
        (4, 1),
        (2, 1),
        (2, bits),
        (16, compression),
        (8, palette.len()),
    ];
    let table = palette.iter().flat_map(|color| (color >> 8).to_le_bytes());
    b"BM".iter().copied().chain(fields(&header)).chain(table).chain(row.iter().copied()).collect()
}

/// One row of three pixels. Each frame is a left edge, indices and what happens to it afterwards;
/// index 1 is transparent, and frame `n` lasts `50 * (n + 1)` ms.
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

/// An indexed sprite of 2 x 1, whose index 2 is transparent. Its four frames are `01`, `12`, a link
/// to the first, and `33`, and last 10, 20, 30 and 40 ms. A hidden layer covers them all. Tag
/// `bounce` plays the first three ping-pong, and `back` the last two in reverse.
pub fn aseprite(palette: &[u32; 4]) -> Vec<u8> {
    let chunk = |kind, body: Vec<u8>| [fields(&[(4, 6 + body.len()), (2, kind)]), body].concat();
    let named = |head: &[(usize, usize)], name: &str| {
        [fields(head), fields(&[(2, name.len())]), name.into()].concat()
    };
    let layer = |flags| chunk(0x2004, named(&[(2, flags), (10, 0), (4, 255)], "layer"));
    let cel = |layer, kind, rest: &[u8]| {
        chunk(0x2005, [&fields(&[(2, layer), (4, 0), (1, 255), (2, kind), (7, 0)]), rest].concat())
    };
    let drawn = |layer, [left, right]: [u8; 2]| cel(layer, 0, &[2, 0, 1, 0, left, right]);
    let tag =
        |from, to, direction, name| named(&[(2, from), (2, to), (1, direction), (12, 0)], name);
    let entries =
        palette.iter().flat_map(|color| [&[0, 0][..], &color.to_be_bytes()].concat()).collect();
    let opening = vec![
        chunk(0x2019, [fields(&[(4, 4), (4, 0), (4, 3), (8, 0)]), entries].concat()),
        layer(1),
        layer(0),
        chunk(0x2018, [fields(&[(10, 2)]), tag(0, 2, 2, "bounce"), tag(2, 3, 1, "back")].concat()),
    ];
    let cels = [drawn(0, [0, 1]), drawn(0, [1, 2]), cel(0, 1, &[0, 0]), drawn(0, [3, 3])];
    let frames = cels.into_iter().zip(1..).flat_map(|(cel, nth)| {
        let chunks =
            [if nth == 1 { opening.clone() } else { Vec::new() }, vec![cel, drawn(1, [3, 0])]]
                .concat();
        let (count, body) = (chunks.len(), chunks.concat());
        [fields(&[(4, 16 + body.len()), (2, 0xF1FA), (2, count), (4, 10 * nth), (4, count)]), body]
            .concat()
    });
    let frames: Vec<u8> = frames.collect();
    let mut header = fields(&[
        (4, 128 + frames.len()),
        (2, 0xA5E0),
        (2, 4),
        (2, 2),
        (2, 1),
        (2, 8),
        (14, 1),
        (4, 2),
        (2, 4),
        (2, 0x0101),
    ]);
    header.resize(128, 0);
    [header, frames].concat()
}
