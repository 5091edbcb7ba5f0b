//! Holds a picture in memory, blends into it, and encodes it as a PNG.

use std::convert::Infallible;
use std::io::Write;
use std::path::Path;

use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use gridsprite_compile::output_file::seal;
use gridsprite_model::color::{Rgb, Rgba, TRANSPARENT};
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::display::Display;
use gridsprite_model::limits;
use gridsprite_model::raster::Raster;
use gridsprite_model::source::Span;
use gridsprite_model::vision::Vision;
use gridsprite_runtime::inks::blend_colors;

/// An RGBA picture, which starts out transparent.
#[derive(PartialEq)]
pub struct Canvas {
    size: Size,
    pixels: Vec<[u8; 4]>,
}

/// The error for a picture of this width and height, which exceeds the pixel limit or the memory.
#[derive(Debug)]
pub struct TooLarge(u64, u64);

impl TooLarge {
    pub(super) fn check(width: u64, height: u64) -> Result<(), Self> {
        if width.saturating_mul(height) > limits::PIXELS {
            Err(Self(width, height))
        } else {
            Ok(())
        }
    }

    /// Makes the error for a picture that is within the limit, but for which memory ran out.
    pub fn for_memory(size: Size) -> Self {
        Self(size.width.into(), size.height.into())
    }

    /// Fails if the picture is over the limit, or there is no memory for `bytes` bytes per pixel.
    pub(super) fn check_room(size: Size, bytes: u64) -> Result<(), Self> {
        let (width, height) = (u64::from(size.width), u64::from(size.height));
        Self::check(width, height)?;
        if limits::can_allocate(width * height * bytes) { Ok(()) } else { Err(Self(width, height)) }
    }

    /// Makes the diagnostic for a picture that was to be written to `path`.
    pub fn in_file(&self, path: &Path) -> Diagnostic {
        if Self::check(self.0, self.1).is_ok() {
            return limits::out_of_memory(&Span::file(path));
        }
        let (Self(width, height), most) = (self, limits::PIXELS / 1_000_000);
        let message = format!(
            "the picture would be {width} x {height}, and the limit is {most} million pixels"
        );
        Diagnostic::error(Code::Limit, &Span::file(path), message)
    }
}

impl Canvas {
    pub fn new(size: Size) -> Result<Self, TooLarge> {
        TooLarge::check_room(size, 5)?;
        Ok(Self { size, pixels: vec![[0; 4]; size.width as usize * size.height as usize] })
    }

    /// Makes a canvas that is one opaque colour all over.
    pub fn filled(size: Size, color: Rgb) -> Result<Self, TooLarge> {
        let mut canvas = Self::new(size)?;
        canvas.pixels.fill(color.opaque());
        Ok(canvas)
    }

    pub fn of_raster(raster: &Raster) -> Self {
        let size = Size::new(raster.size().width as u32, raster.size().height as u32);
        let drawn = |pixel: Rgba| if pixel[3] == 0 { TRANSPARENT } else { pixel };
        Self { size, pixels: raster.colors().map(drawn).collect() }
    }

    /// Makes a canvas by asking for each pixel, by its column and its row.
    pub(super) fn from_fn(size: Size, pixel: impl Fn(u32, u32) -> Rgba) -> Result<Self, TooLarge> {
        let mut canvas = Self::new(size)?;
        for (y, row) in (0..).zip(canvas.pixels.chunks_mut(size.width.max(1) as usize)) {
            for (x, place) in (0..).zip(row) {
                *place = pixel(x, y);
            }
        }
        Ok(canvas)
    }

    /// Returns a pixel's colour as a terminal shows it, or `None` if it is transparent or outside.
    pub fn get(&self, x: u32, y: u32) -> Option<Rgb> {
        let pixel = self.rgba(x, y);
        let (color, alpha) = (Rgb::without_alpha(pixel), pixel[3]);
        // A terminal's own background is unknown, so a translucent pixel is mixed with black.
        (alpha > 0).then(|| blend_colors(Rgb888::BLACK, color.into(), alpha).into())
    }

    pub fn rgba(&self, x: u32, y: u32) -> Rgba {
        self.index(x, y).map_or(TRANSPARENT, |index| self.pixels[index])
    }

    /// Returns every pixel, row by row.
    pub fn pixels(&self) -> &[Rgba] {
        &self.pixels
    }

    fn index(&self, x: u32, y: u32) -> Option<usize> {
        let is_inside = x < self.size.width && y < self.size.height;
        is_inside.then(|| y as usize * self.size.width as usize + x as usize)
    }

    /// Blends a colour over a pixel ("source over"), as a program would in a frame buffer. Over a
    /// transparent pixel, the colour keeps its alpha.
    pub(super) fn blend(&mut self, at: Point, color: Rgb, alpha: u8, display: &Display) {
        let Some(index) = self.index(at.x as u32, at.y as u32) else { return };
        let below = self.pixels[index];
        let color = display.show(color);
        let through = u32::from(below[3]) * u32::from(u8::MAX - alpha);
        let total = 255 * u32::from(alpha) + through;
        let share = ((255 * 255 * u32::from(alpha) + total / 2) / total) as u8;
        let mixed: Rgb888 = blend_colors(Rgb::without_alpha(below).into(), color.into(), share);
        self.pixels[index] = Rgb::from(mixed).with_alpha(((total + 127) / 255) as u8);
    }

    /// Draws one RGBA pixel over the canvas, blending it if it is translucent.
    pub(super) fn put(&mut self, at: Point, pixel: Rgba, display: &Display) {
        match (pixel[3], self.index(at.x as u32, at.y as u32)) {
            (0, _) | (_, None) => {}
            (u8::MAX, Some(index)) => self.pixels[index] = pixel,
            (alpha, _) => self.blend(at, Rgb::without_alpha(pixel), alpha, display),
        }
    }

    /// Draws another canvas over this one, `scale` times larger. Its colours are kept as they are.
    pub fn overlay(&mut self, picture: &Self, top_left: Point, scale: u32) {
        for at in Rectangle::new(Point::zero(), picture.size * scale).points() {
            let pixel = picture.rgba(at.x as u32 / scale, at.y as u32 / scale);
            self.put(top_left + at, pixel, &Display::RGB888);
        }
    }

    /// Recolours the canvas as someone with this kind of colour vision sees it.
    pub fn simulate(&mut self, vision: Vision) {
        // Neighbouring pixels are usually equal, so remember the last conversion.
        let (mut input, mut output) = (TRANSPARENT, TRANSPARENT);
        for pixel in self.pixels.iter_mut().filter(|pixel| pixel[3] != 0) {
            let [r, g, b, alpha] = *pixel;
            if *pixel != input {
                input = *pixel;
                output = vision.simulate(Rgb([r, g, b])).with_alpha(alpha);
            }
            *pixel = output;
        }
    }

    /// Draws magenta wherever two pictures differ, over a faint grey copy of what they share.
    pub fn difference(&self, other: &Self) -> Result<Self, TooLarge> {
        let mut difference = Self::new(self.size.component_max(other.size))?;
        for (Point { x, y }, pixel) in
            difference.bounding_box().points().zip(&mut difference.pixels)
        {
            *pixel = match [self, other].map(|canvas| canvas.rgba(x as u32, y as u32)) {
                [before, after] if before != after => opaque(Rgb888::MAGENTA),
                [TRANSPARENT, _] => continue,
                [same, _] => Rgb([48 + Rgb::without_alpha(same).luma() / 4; 3]).with_alpha(same[3]),
            };
        }
        Ok(difference)
    }

    /// Sums up the pixels, so that a picture can be known again without being kept.
    pub fn checksum(&self) -> u32 {
        let mut checksum = crc32fast::Hasher::new_with_initial(self.size.width);
        checksum.update(self.pixels.as_flattened());
        checksum.finalize()
    }

    pub fn scaled_size(&self, scale: u32) -> Result<Size, TooLarge> {
        let enlarged = |side: u32| u64::from(side) * u64::from(scale);
        TooLarge::check(enlarged(self.size.width), enlarged(self.size.height))?;
        Ok(self.size * scale)
    }

    /// Encodes a PNG file, `scale` times larger, sealed as generated.
    pub fn to_png(&self, scale: u32) -> Result<Vec<u8>, TooLarge> {
        self.to_unsealed_png(scale).map(seal::png)
    }

    /// Encodes a PNG to embed in another file. It works row by row, so enlarging costs no memory.
    pub fn to_unsealed_png(&self, scale: u32) -> Result<Vec<u8>, TooLarge> {
        self.scaled_size(scale)?;
        Ok(self.encode(scale).expect("encoding a picture of a valid size into memory cannot fail"))
    }

    fn encode(&self, scale: u32) -> Result<Vec<u8>, png::EncodingError> {
        let mut bytes = Vec::new();
        let mut encoder =
            png::Encoder::new(&mut bytes, self.size.width * scale, self.size.height * scale);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Balanced);
        // Pixel art repeats exactly, which deflate finds best in unfiltered rows.
        encoder.set_filter(png::Filter::NoFilter);
        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer()?;
        let mut wide: Vec<[u8; 4]> = Vec::new();
        for row in self.pixels.chunks(self.size.width as usize) {
            if scale == 1 {
                stream.write_all(row.as_flattened())?;
                continue;
            }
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
