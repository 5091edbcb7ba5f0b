//! A picture in memory, and its PNG.

use std::convert::Infallible;
use std::fmt;
use std::io::Write;

use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

use crate::limits;

/// Starts out transparent.
pub(crate) struct Canvas {
    size: Size,
    pixels: Vec<[u8; 4]>,
}

/// A picture of this width and height would pass the limit.
#[derive(Debug)]
pub(crate) struct TooLarge(u64, u64);

impl TooLarge {
    pub(super) fn check(width: u64, height: u64) -> Result<(), Self> {
        if width.saturating_mul(height) > limits::PIXELS {
            Err(Self(width, height))
        } else {
            Ok(())
        }
    }
}

impl fmt::Display for TooLarge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self(width, height), most) = (self, limits::PIXELS / 1_000_000);
        write!(f, "the picture would be {width} x {height}, and the limit is {most} million pixels")
    }
}

impl Canvas {
    pub fn new(size: Size) -> Result<Self, TooLarge> {
        TooLarge::check(size.width.into(), size.height.into())?;
        Ok(Self { size, pixels: vec![[0; 4]; size.width as usize * size.height as usize] })
    }

    /// Encodes it `scale` times larger, a row at a time, so that enlarging costs no memory.
    pub fn to_png(&self, scale: u32) -> Result<Vec<u8>, TooLarge> {
        let enlarged = |side: u32| u64::from(side) * u64::from(scale);
        TooLarge::check(enlarged(self.size.width), enlarged(self.size.height))?;
        Ok(self.encode(scale).expect("encoding a picture of a valid size into memory cannot fail"))
    }

    fn encode(&self, scale: u32) -> Result<Vec<u8>, png::EncodingError> {
        let mut bytes = Vec::new();
        let mut encoder =
            png::Encoder::new(&mut bytes, self.size.width * scale, self.size.height * scale);
        encoder.set_color(png::ColorType::Rgba);
        // Pixel art repeats exactly, which deflate finds best in unfiltered rows.
        encoder.set_filter(png::Filter::NoFilter);
        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer()?;
        let mut wide: Vec<[u8; 4]> = Vec::new();
        for row in self.pixels.chunks(self.size.width as usize) {
            wide.clear();
            for &pixel in row {
                wide.resize(wide.len() + scale as usize, pixel);
            }
            for _ in 0..scale {
                stream.write_all(wide.as_flattened())?;
            }
        }
        stream.finish()?;
        writer.finish()?;
        Ok(bytes)
    }
}

fn opaque(color: Rgb888) -> [u8; 4] {
    [color.r(), color.g(), color.b(), u8::MAX]
}

impl OriginDimensions for Canvas {
    fn size(&self) -> Size {
        self.size
    }
}

impl DrawTarget for Canvas {
    type Color = Rgb888;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb888>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        let Size { width, height } = self.size;
        for Pixel(Point { x, y }, color) in pixels {
            if (x as u32) < width && (y as u32) < height {
                self.pixels[y as usize * width as usize + x as usize] = opaque(color);
            }
        }
        Ok(())
    }

    fn fill_solid(&mut self, area: &Rectangle, color: Rgb888) -> Result<(), Infallible> {
        let area = area.intersection(&self.bounding_box());
        for y in area.rows().filter(|_| !area.is_zero_sized()) {
            let start = y as usize * self.size.width as usize + area.top_left.x as usize;
            self.pixels[start..][..area.size.width as usize].fill(opaque(color));
        }
        Ok(())
    }
}
