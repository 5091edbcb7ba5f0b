//! Encodes a picture for the page.

use embedded_graphics::prelude::*;
use gridsprite_model::color::Rgba;
use gridsprite_review::render::canvas::Canvas;
use serde::Serialize;

use crate::blobs::Bytes;

#[derive(Serialize)]
pub(crate) struct Picture {
    width: u32,
    height: u32,
    png: Bytes,
}

impl From<&Canvas> for Picture {
    fn from(canvas: &Canvas) -> Self {
        let Size { width, height } = canvas.size();
        let png =
            quick_png(canvas).expect("encoding a picture of a valid size into memory cannot fail");
        Self { width, height, png: png.into() }
    }
}

/// Encodes a PNG for speed, since each step of a drag sends several. It is barely compressed. It is
/// indexed where possible, so that the browser decodes one byte for each pixel instead of four.
fn quick_png(canvas: &Canvas) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, canvas.size().width, canvas.size().height);
    encoder.set_compression(png::Compression::Fastest);
    encoder.set_filter(png::Filter::Up);
    match Indexed::of(canvas.pixels()) {
        Some(Indexed { palette, indices }) => {
            encoder.set_color(png::ColorType::Indexed);
            encoder.set_palette(Vec::from_iter(palette.iter().flat_map(|&[r, g, b, _]| [r, g, b])));
            encoder.set_trns(Vec::from_iter(palette.iter().map(|&[.., alpha]| alpha)));
            encoder.write_header()?.write_image_data(&indices)?;
        }
        None => {
            encoder.set_color(png::ColorType::Rgba);
            encoder.write_header()?.write_image_data(canvas.pixels().as_flattened())?;
        }
    }
    Ok(bytes)
}

/// Pixels as indices into a list of their colours. Translucent colours keep their alpha, which
/// [`gridsprite_model::transform::index::index`] would drop.
struct Indexed {
    palette: Vec<Rgba>,
    indices: Vec<u8>,
}

impl Indexed {
    /// Returns `None` if the pixels have more than 256 colours.
    fn of(pixels: &[Rgba]) -> Option<Self> {
        let mut palette: Vec<Rgba> = Vec::new();
        let mut indices: Vec<u8> = Vec::with_capacity(pixels.len());
        for run in pixels.chunk_by(|one, next| one == next) {
            let index = palette.iter().position(|&color| color == run[0]).unwrap_or(palette.len());
            if index == palette.len() {
                palette.push(run[0]);
            }
            indices.resize(indices.len() + run.len(), u8::try_from(index).ok()?);
        }
        Some(Self { palette, indices })
    }
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use gridsprite_model::pixmap::{self, Pixmap};
    use gridsprite_model::raster::Raster;

    use super::*;

    #[test]
    fn a_picture_keeps_its_pixels_with_and_without_a_palette() {
        use png::ColorType::{Indexed, Rgba};
        for (colors, color_type) in [(1, Indexed), (256, Indexed), (257, Rgba)] {
            // Each colour comes in runs of two, and comes back later. The first is transparent.
            let color = |at: usize| {
                let [low, high] = ((at / 2 % colors) as u16).to_le_bytes();
                [low, high, low / 2, low | high]
            };
            let pixels: Vec<[u8; 4]> = (0..35 * 31).map(color).collect();
            let size = pixmap::Size { width: 35, height: 31 };
            let canvas = Canvas::of_raster(&Raster::Rgba(Pixmap::new(size, pixels.clone())));

            let mut decoder = png::Decoder::new(Cursor::new(Picture::from(&canvas).png.0));
            decoder.set_transformations(png::Transformations::EXPAND);
            let mut reader = decoder.read_info().unwrap();
            let mut decoded = vec![0; reader.output_buffer_size().unwrap()];
            reader.next_frame(&mut decoded).unwrap();
            assert_eq!(reader.info().color_type, color_type, "{colors} colours");
            assert_eq!(decoded, pixels.as_flattened(), "{colors} colours");
        }
    }
}
