//! Models the panel as a frame buffer, which feeds the window, screenshots and tests.

use std::convert::Infallible;

use anyhow::Result;
use assets::Color;
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use game::SCREEN;

/// A display that counts what it is sent. The default is the game's, of 240 x 320.
pub struct Panel {
    size: Size,
    pixels: Vec<Color>,
    bytes_sent: u64,
}

impl Default for Panel {
    fn default() -> Self {
        Self::new(SCREEN.size)
    }
}

impl Panel {
    /// Creates a black panel.
    pub fn new(size: Size) -> Self {
        let pixels = vec![Color::BLACK; (size.width * size.height) as usize];
        Self { size, pixels, bytes_sent: 0 }
    }

    /// Every pixel, row by row.
    pub fn pixels(&self) -> &[Color] {
        &self.pixels
    }

    /// The bytes of pixel data that it has been sent, at two a pixel.
    pub fn bytes_sent(&self) -> u64 {
        self.bytes_sent
    }

    /// Returns the pixels, each converted from 8-bit RGB by `convert` and repeated `scale` times
    /// each way.
    pub fn enlarged<T: Copy>(&self, scale: usize, convert: impl Fn([u8; 3]) -> T) -> Vec<T> {
        let width = self.size.width as usize;
        let mut large = Vec::with_capacity(self.pixels.len() * scale * scale);
        for row in self.pixels.chunks(width) {
            for color in row.iter().copied().map(Rgb888::from) {
                large
                    .extend(std::iter::repeat_n(convert([color.r(), color.g(), color.b()]), scale));
            }
            for _ in 1..scale {
                large.extend_from_within(large.len() - width * scale..);
            }
        }
        large
    }

    /// The screen as a PNG file's bytes.
    pub fn to_png(&self, scale: usize) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let Size { width, height } = self.size * scale as u32;
        let mut encoder = png::Encoder::new(&mut bytes, width, height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_filter(png::Filter::NoFilter);
        encoder.write_header()?.write_image_data(self.enlarged(scale, |rgb| rgb).as_flattened())?;
        Ok(bytes)
    }
}

impl OriginDimensions for Panel {
    fn size(&self) -> Size {
        self.size
    }
}

impl DrawTarget for Panel {
    type Color = Color;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Color>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        let (width, height) = (self.size.width as usize, self.size.height as usize);
        for Pixel(Point { x, y }, color) in pixels {
            self.bytes_sent += 2;
            if (x as usize) < width && (y as usize) < height {
                self.pixels[y as usize * width + x as usize] = color;
            }
        }
        Ok(())
    }
}
