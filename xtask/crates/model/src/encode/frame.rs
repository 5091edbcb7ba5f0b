//! Packs one frame's pixels into bytes, as a [`Recipe`] directs.

use std::borrow::Cow;

use embedded_graphics::geometry;
use gridsprite_runtime::layout::{Alpha, Bitmap, Compression, FrameLayout};
use gridsprite_runtime::movie_format::{Delta, ValueFormat};

use super::bits;
use super::decoder_needs::DecoderNeeds;
use super::encoding::{Encoding, PixelFormat};
use super::recipe::Recipe;
use crate::color::{Rgb, Rgba};
use crate::depth::Depth;
use crate::display::Display;
use crate::limits::{OutOfMemory, try_with_capacity};
use crate::pixmap::{Pixmap, Size};
use crate::sprite::Pixels;
use crate::transform::resize::enlarge;

pub(super) const PALETTE_ENTRY_BYTES: usize = 4;

pub struct EncodedFrame {
    pub size: Size,
    /// The palette, the pixels and the alpha, in that order. The palette and the alpha may be
    /// empty.
    pub bytes: Vec<u8>,
    pub(super) parts: Parts,
    pub form: Form,
}

/// What a frame's bytes are.
#[derive(Clone, Copy)]
pub enum Form {
    Plain,
    /// A stream of pixels, and perhaps one of alpha.
    Streams(Compressed),
    /// A signature and a movie of this one frame, for our own decoder in LVGL.
    Movie {
        format: ValueFormat,
        needs: DecoderNeeds,
    },
    /// A JPEG file.
    Jpeg,
}

/// Numbers a method as a movie's flags do, and as the C runtime's `GSRT_METHOD_` constants do.
pub fn method_number(method: Compression) -> u8 {
    Delta::METHODS.iter().take_while(|&&other| other != method).count() as u8
}

/// Where each part of a frame is among its bytes.
#[derive(Clone, Copy)]
pub(super) struct Parts {
    pub pixels_start: usize,
    pub alpha_start: usize,
    pub end: usize,
}

/// How a frame's bytes were compressed.
#[derive(Clone, Copy)]
pub struct Compressed {
    pub(super) method: Compression,
    pub(super) container: Container,
    /// Where the parts are once the frame is decompressed.
    pub(super) plain: Parts,
    pub(super) needs: DecoderNeeds,
}

/// How an output's decoder takes a compressed frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Container {
    /// The pixels and the mask are separate streams.
    Separate,
    /// The two streams are joined. A frame with a mask starts with the length of its pixel stream,
    /// in four big-endian bytes.
    Joined,
    /// LVGL's header, then one stream of palette, pixels and alpha. Its LZ is LZ4.
    Lvgl,
    /// The frame is a [`Form::Movie`].
    LvglDecoder,
}

impl EncodedFrame {
    /// # Panics
    ///
    /// Panics if the recipe's pixel format needs values or coverage, and the pixels have none.
    pub fn new(pixels: &Pixels, recipe: &Recipe<'_>) -> Result<Self, OutOfMemory> {
        match (recipe.encoding.pixel, pixels) {
            (PixelFormat::Color(display), _) => Self::of_colors(pixels, &display, recipe),
            (PixelFormat::Bgra, _) => Self::of_bgra(pixels, recipe),
            (PixelFormat::Rgb565Alpha, _) => Self::of_rgb565_alpha(pixels, recipe),
            (PixelFormat::Index(depth), Pixels::Inks(values)) => {
                Self::of_indices(Vec::new(), values, depth, recipe)
            }
            (PixelFormat::Index(depth), Pixels::SoftInks { values, alpha }) => {
                let frame = Self::of_indices(Vec::new(), values, depth, recipe)?;
                frame.with_alpha(alpha.pixels().iter().copied(), &recipe.encoding)
            }
            (PixelFormat::IndexWithPalette(depth), Pixels::Inks(values)) => {
                Self::of_indices(palette(&recipe.coloring.inks, depth), values, depth, recipe)
            }
            (PixelFormat::Coverage(depth), Pixels::Coverage(alpha)) => {
                let levels = alpha.map(|alpha| alpha / depth.alpha_step())?;
                Self::of_indices(Vec::new(), &levels, depth, recipe)
            }
            _ => panic!("no output asks for this encoding of such pixels"),
        }
    }

    /// Packs values after `bytes`, which holds the palette if there is one.
    fn of_indices(
        mut bytes: Vec<u8>,
        values: &Pixmap<u8>,
        depth: Depth,
        recipe: &Recipe<'_>,
    ) -> Result<Self, OutOfMemory> {
        let mut values = Cow::Borrowed(values);
        if recipe.scale > 1 {
            values = Cow::Owned(enlarge(&values, recipe.scale)?);
        }
        if let Some(table) = &recipe.renumbering {
            values.to_mut().translate(table);
        }
        let size = values.size();
        let pixels_start = bytes.len();
        bytes.try_reserve_exact(pixel_bytes(recipe.encoding, size)).map_err(|_| OutOfMemory)?;
        bits::pack(&values, depth, recipe.encoding.scan, &mut bytes);
        Ok(Self::plain(size, pixels_start, bytes))
    }

    fn of_colors(
        pixels: &Pixels,
        display: &Display,
        recipe: &Recipe<'_>,
    ) -> Result<Self, OutOfMemory> {
        let encoding = &recipe.encoding;
        let size = pixels.size();
        let colors = (0..size.area()).map(|index| pixels.rgba(index, &recipe.coloring.inks));
        let mut bytes: Vec<u8> = try_with_capacity(pixel_bytes(*encoding, size))?;

        let blank = recipe.key.unwrap_or(display.code(recipe.panel.blank()));
        let code =
            |color: Rgba| Rgb::if_drawn(color).map_or(blank, |color| recipe.code(color, display));
        let codes = colors.clone().map(code);
        match encoding.depth() {
            Some(depth) if encoding.planes() == 1 => {
                let levels = Pixmap::collect(size, codes.map(|code| code as u8))?;
                bits::pack(&levels, depth, encoding.scan, &mut bytes);
            }
            Some(depth) => {
                let codes = Pixmap::collect(size, codes.map(|code| code as u8))?;
                for bit in (0..encoding.planes()).rev() {
                    let plane = codes.map(|code| code >> bit & 1)?;
                    bits::pack(&plane, depth, encoding.scan, &mut bytes);
                }
            }
            None if encoding.is_words() => {
                bytes.extend(codes.flat_map(|code| encoding.byte_order.bytes(code as u16)));
            }
            None => bytes.extend(codes.flat_map(|code| encoding.byte_order.three_bytes(code))),
        }
        let frame = Self::plain(size, 0, bytes);
        if recipe.key.is_some() {
            return Ok(frame);
        }
        frame.with_alpha(colors.map(|[.., alpha]| alpha), encoding)
    }

    fn of_bgra(pixels: &Pixels, recipe: &Recipe<'_>) -> Result<Self, OutOfMemory> {
        let size = pixels.size();
        let mut bytes: Vec<u8> = try_with_capacity(pixel_bytes(recipe.encoding, size))?;
        for index in 0..size.area() {
            let color = pixels.rgba(index, &recipe.coloring.inks);
            let Rgb([red, green, blue]) = recipe.panel.nominal(Rgb::without_alpha(color));
            bytes.extend([blue, green, red, color[3]]);
        }
        Ok(Self::plain(size, 0, bytes))
    }

    fn of_rgb565_alpha(pixels: &Pixels, recipe: &Recipe<'_>) -> Result<Self, OutOfMemory> {
        let size = pixels.size();
        let mut bytes: Vec<u8> = try_with_capacity(pixel_bytes(recipe.encoding, size))?;
        for index in 0..size.area() {
            let color = pixels.rgba(index, &recipe.coloring.inks);
            let code = recipe.code(Rgb::without_alpha(color), &Display::RGB565);
            bytes.extend(recipe.encoding.byte_order.bytes(code as u16));
            bytes.push(color[3]);
        }
        Ok(Self::plain(size, 0, bytes))
    }

    /// Appends the alpha, unless every pixel is opaque.
    fn with_alpha(
        mut self,
        alpha: impl Iterator<Item = u8> + Clone,
        encoding: &Encoding,
    ) -> Result<Self, OutOfMemory> {
        if alpha.clone().all(|alpha| alpha == u8::MAX) {
            return Ok(self);
        }
        let step = encoding.alpha.alpha_step();
        let levels = Pixmap::collect(self.size, alpha.map(|alpha| alpha / step))?;
        let length = encoding.alpha_stride(self.size.width) * encoding.scan.lines(self.size.height);
        self.bytes.try_reserve_exact(length).map_err(|_| OutOfMemory)?;
        bits::pack(&levels, encoding.alpha, encoding.scan, &mut self.bytes);
        self.parts.end = self.bytes.len();
        Ok(self)
    }

    fn plain(size: Size, pixels_start: usize, bytes: Vec<u8>) -> Self {
        let parts = Parts { pixels_start, alpha_start: bytes.len(), end: bytes.len() };
        Self { size, bytes, parts, form: Form::Plain }
    }

    /// Makes a frame whose bytes are all one part, in some form that is not plain.
    pub(super) fn whole(size: Size, bytes: Vec<u8>, form: Form) -> Self {
        Self { form, ..Self::plain(size, 0, bytes) }
    }

    pub(super) fn try_clone(&self) -> Result<Self, OutOfMemory> {
        let mut bytes: Vec<u8> = try_with_capacity(self.bytes.len())?;
        bytes.extend_from_slice(&self.bytes);
        Ok(Self { bytes, ..*self })
    }

    pub fn is_plain(&self) -> bool {
        matches!(self.form, Form::Plain)
    }

    /// Returns the method of the frame's streams, or `None` if it is in another form.
    pub fn compression(&self) -> Compression {
        match self.form {
            Form::Streams(compressed) => compressed.method,
            Form::Plain | Form::Movie { .. } | Form::Jpeg => Compression::None,
        }
    }

    /// Names how the frame is stored, as `index.json` does.
    pub fn method_name(&self) -> &'static str {
        if let Form::Jpeg = self.form { "jpeg" } else { self.compression().name() }
    }

    /// Returns which of our decoders the frame needs.
    pub fn needs(&self) -> DecoderNeeds {
        match self.form {
            Form::Streams(Compressed { needs, .. }) | Form::Movie { needs, .. } => needs,
            Form::Plain | Form::Jpeg => DecoderNeeds::default(),
        }
    }

    /// Returns true if the frame has a part for alpha, even if that is compressed along with its
    /// pixels.
    pub fn has_alpha(&self) -> bool {
        let parts =
            if let Form::Streams(compressed) = self.form { compressed.plain } else { self.parts };
        parts.alpha_start < parts.end
    }

    pub fn palette(&self) -> &[u8] {
        &self.bytes[..self.parts.pixels_start]
    }

    pub fn pixels(&self) -> &[u8] {
        &self.bytes[self.parts.pixels_start..self.parts.alpha_start]
    }

    pub fn alpha(&self) -> &[u8] {
        &self.bytes[self.parts.alpha_start..]
    }

    /// Returns the runtime's view of the frame. `encoding` must be one that the runtime reads, as
    /// from [`Encoding::plain_for`]. `has_clear` says whether any pixel value is transparent.
    pub fn bitmap(&self, encoding: Encoding, has_clear: bool) -> Bitmap<'_> {
        let alpha = match encoding.alpha {
            _ if matches!(encoding.pixel, PixelFormat::Coverage(_)) => Alpha::Coverage,
            _ if !self.has_alpha() => Alpha::Cut,
            Depth::One => Alpha::Cut,
            Depth::Two => Alpha::Plane2,
            Depth::Four => Alpha::Plane4,
            Depth::Eight => Alpha::Plane8,
        };
        let is_value_clear = has_clear && !encoding.is_wide();
        // Loading holds both sides to `limits::SIDE`, so they fit.
        let size = geometry::Size::new(self.size.width as u32, self.size.height as u32);
        let is_transparent = is_value_clear || self.has_alpha();
        let layout =
            FrameLayout::new(size, encoding.bits(), is_transparent, alpha, self.compression());
        Bitmap { data: &self.bytes, layout }
    }
}

/// Returns the size of a frame's packed pixels, without a palette or separate alpha.
pub(super) fn pixel_bytes(encoding: Encoding, size: Size) -> usize {
    encoding.stride(size.width) * encoding.scan.lines(size.height) * usize::from(encoding.planes())
}

/// Builds a BGRA palette with an entry for every value that `depth` can hold.
fn palette(inks: &[Option<Rgb>], depth: Depth) -> Vec<u8> {
    let mut entries = vec![[0; PALETTE_ENTRY_BYTES]; depth.values()];
    for (entry, ink) in entries.iter_mut().zip(inks) {
        if let Some(Rgb([red, green, blue])) = *ink {
            *entry = [blue, green, red, u8::MAX];
        }
    }
    entries.into_flattened()
}
