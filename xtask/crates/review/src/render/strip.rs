//! Draws a sprite's frames side by side, on a canvas or as an indexed PNG.
//!
//! Skins and themes change only an indexed PNG's palette, so its pixels are compressed just once.

use std::io::Write;
use std::ops::Range;

use embedded_graphics::prelude::*;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use gridsprite_compile::output_file::seal;
use gridsprite_model::asset::{SpriteGroup, Values};
use gridsprite_model::color::Rgb;
use gridsprite_model::pixmap::{self, Pixmap};
use gridsprite_model::sprite::{Frame, Pixels};

use super::canvas::{Canvas, TooLarge};
use super::figure::{FrameFigure, View};

/// Frames side by side in equal cells, as compressed ink values that can take any palette.
pub(crate) struct IndexedStrip {
    pub size: pixmap::Size,
    /// The palette index of transparent pixels, if there are any.
    clear: Option<u8>,
    compressed: Vec<u8>,
}

impl IndexedStrip {
    /// Returns `None` if the frames hold more than ink values, or if they differ in size and no
    /// index is free for the gaps.
    pub fn new<'a>(
        frames: impl IntoIterator<Item = &'a Frame>,
        values: &Values,
    ) -> Result<Option<Self>, TooLarge> {
        let frames = frames.into_iter().map(|frame| match &frame.pixels {
            Pixels::Inks(values) => Some(values),
            Pixels::SoftInks { .. } | Pixels::Direct(_) | Pixels::Coverage(_) => None,
        });
        let Some(frames) = frames.collect::<Option<Vec<&Pixmap<u8>>>>() else { return Ok(None) };
        let has_gaps = frames.iter().any(|frame| frame.size() != frames[0].size());
        let clear: Option<u8> = match u8::try_from(values.characters.len()) {
            _ if values.transparent => Some(0),
            _ if !has_gaps => None,
            Ok(spare) => Some(spare),
            Err(_) => return Ok(None),
        };

        let cell_width = frames.iter().map(|frame| frame.size().width).fold(0, usize::max);
        let height = frames.iter().map(|frame| frame.size().height).fold(0, usize::max);
        let size = pixmap::Size { width: cell_width * frames.len(), height };
        TooLarge::check(size.width as u64, size.height as u64)?;

        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
        let mut line: Vec<u8> = Vec::new();
        for y in 0..height {
            // Each line of a PNG starts with its filter, and 0 is none.
            line.clear();
            line.push(0);
            for frame in &frames {
                let end = line.len() + cell_width;
                line.extend_from_slice(frame.rows().nth(y).unwrap_or_default());
                line.resize(end, clear.unwrap_or(0));
            }
            encoder.write_all(&line).expect("writing to memory cannot fail");
        }
        let compressed = encoder.finish().expect("writing to memory cannot fail");
        Ok(Some(Self { size, clear, compressed }))
    }

    /// Encodes a PNG file, sealed as generated. `inks` has the colour of each value that is drawn.
    pub fn to_png(&self, inks: &[Option<Rgb>]) -> Vec<u8> {
        seal::png(self.to_unsealed_png(inks))
    }

    /// Encodes a PNG to embed in another file.
    pub fn to_unsealed_png(&self, inks: &[Option<Rgb>]) -> Vec<u8> {
        self.encode(inks).expect("encoding a picture of a valid size into memory cannot fail")
    }

    fn encode(&self, inks: &[Option<Rgb>]) -> Result<Vec<u8>, png::EncodingError> {
        let entries = self.clear.map_or(0, |clear| usize::from(clear) + 1);
        let mut palette: Vec<u8> = inks.iter().flat_map(|ink| ink.unwrap_or_default().0).collect();
        palette.resize(palette.len().max(3 * entries), 0);

        let mut bytes = Vec::new();
        let mut encoder =
            png::Encoder::new(&mut bytes, self.size.width as u32, self.size.height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette);
        if entries > 0 {
            encoder.set_trns([vec![u8::MAX; entries - 1], vec![0]].concat());
        }
        let mut writer = encoder.write_header()?;
        writer.write_chunk(png::chunk::IDAT, &self.compressed)?;
        writer.finish()?;
        Ok(bytes)
    }
}

/// Draws the frames side by side in equal cells, with a row for each of these skins.
pub(crate) fn strip<'a>(
    frames: impl IntoIterator<Item = &'a Frame, IntoIter: Clone>,
    group: &SpriteGroup,
    skins: Range<usize>,
    view: View<'_>,
) -> Result<Canvas, TooLarge> {
    let frames = frames.into_iter();
    let figures =
        |skin: usize| frames.clone().map(move |frame| FrameFigure { frame, group, skin, view });
    let cell = figures(0).map(|figure| figure.size()).fold(Size::zero(), Size::component_max);
    let columns = frames.clone().count() as u32;
    let rows = skins.len() as u32;
    TooLarge::check(
        u64::from(columns) * u64::from(cell.width),
        u64::from(rows) * u64::from(cell.height),
    )?;

    let mut canvas = Canvas::new(cell.component_mul(Size::new(columns, rows)))?;
    for (row, skin) in (0..).zip(skins) {
        for (column, figure) in (0..).zip(figures(skin)) {
            let corner = Point::zero() + cell.component_mul(Size::new(column, row));
            figure.draw(1, corner, &mut canvas)?;
        }
    }
    Ok(canvas)
}
