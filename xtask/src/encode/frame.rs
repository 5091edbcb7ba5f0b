//! One frame's pixels and a recipe in, and its bytes out.

use std::borrow::Cow;

use super::bits;
use super::encoding::{AlphaFormat, Encoding, PixelFormat};
use super::recipe::Recipe;
use crate::limits::{OutOfMemory, try_with_capacity};
use crate::model::color::Rgb;
use crate::model::depth::Depth;
use crate::model::display::Display;
use crate::model::pixmap::{Pixmap, Size};
use crate::model::sprite::Pixels;
use crate::runtime::layout::{Bitmap, Compression, FrameLayout};
use crate::transform::enlarge::enlarge;

pub(super) const PALETTE_ENTRY_BYTES: usize = 4;

pub(crate) struct EncodedFrame {
    pub size: Size,
    /// Its palette, its pixels and its alpha, one after another. Only the pixels are never empty.
    pub bytes: Vec<u8>,
    pub(super) parts: Parts,
    pub compressed: Option<Compressed>,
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
pub(crate) struct Compressed {
    pub(super) method: Compression,
    pub(super) container: Container,
    /// Those of what they decode to.
    pub(super) plain: Parts,
}

/// How an output's decoder takes a compressed frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Container {
    /// The pixels and the mask are a stream each.
    Planes,
    /// The same, but that a frame with both starts with the length of the first, in four bytes.
    Joined,
    /// LVGL's header, then one stream of palette, pixels and alpha. Its LZ is LZ4.
    Lvgl,
}

impl EncodedFrame {
    /// # Panics
    ///
    /// If the recipe asks for the indices of pixels in full colour, which have none.
    pub fn new(pixels: &Pixels, recipe: &Recipe<'_>) -> Result<Self, OutOfMemory> {
        match (recipe.encoding.pixel, pixels) {
            (PixelFormat::Color(display), _) => Self::of_colors(pixels, display, recipe),
            (PixelFormat::Index(depth), Pixels::Inks(values)) => {
                Self::of_indices(Vec::new(), values, depth, recipe)
            }
            (PixelFormat::IndexWithPalette(depth), Pixels::Inks(values)) => {
                Self::of_indices(palette(&recipe.coloring.inks, depth), values, depth, recipe)
            }
            (_, Pixels::Direct(_)) => panic!("no output takes full colour at a lower depth"),
        }
    }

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
        Ok(Self::plain(size, pixels_start, bytes.len(), bytes))
    }

    fn of_colors(
        pixels: &Pixels,
        display: Display,
        recipe: &Recipe<'_>,
    ) -> Result<Self, OutOfMemory> {
        let encoding = recipe.encoding;
        let size = pixels.size();
        let colors = (0..size.area()).map(|index| pixels.color(index, &recipe.coloring.inks));
        let has_alpha = colors.clone().any(|color| color.is_none());
        let alpha_bytes = encoding.alpha_stride(size.width) * encoding.scan.lines(size.height);
        let length = pixel_bytes(encoding, size) + if has_alpha { alpha_bytes } else { 0 };
        let mut bytes: Vec<u8> = try_with_capacity(length)?;

        let codes =
            colors.clone().map(|color| color.map_or(0, |color| recipe.code(color, display)));
        match encoding.depth() {
            Some(depth) => {
                let levels = Pixmap::collect(size, codes.map(|code| code as u8))?;
                bits::pack(&levels, depth, encoding.scan, &mut bytes);
            }
            None => bytes.extend(codes.flat_map(|code| encoding.byte_order.bytes(code))),
        }

        let alpha_start = bytes.len();
        if has_alpha {
            let drawn = colors.map(|color| u8::from(color.is_some()));
            match encoding.alpha {
                AlphaFormat::Mask => {
                    bits::pack(
                        &Pixmap::collect(size, drawn)?,
                        Depth::One,
                        encoding.scan,
                        &mut bytes,
                    );
                }
                AlphaFormat::Bytes => bytes.extend(drawn.map(|bit| bit * u8::MAX)),
            }
        }
        Ok(Self::plain(size, 0, alpha_start, bytes))
    }

    fn plain(size: Size, pixels_start: usize, alpha_start: usize, bytes: Vec<u8>) -> Self {
        let parts = Parts { pixels_start, alpha_start, end: bytes.len() };
        Self { size, bytes, parts, compressed: None }
    }

    pub(super) fn try_clone(&self) -> Result<Self, OutOfMemory> {
        let mut bytes: Vec<u8> = try_with_capacity(self.bytes.len())?;
        bytes.extend_from_slice(&self.bytes);
        Ok(Self { bytes, ..*self })
    }

    pub fn compression(&self) -> Compression {
        self.compressed.map_or(Compression::None, |compressed| compressed.method)
    }

    /// Whether it has alpha, even if that is compressed along with its pixels.
    pub fn has_alpha(&self) -> bool {
        let parts = self.compressed.map_or(self.parts, |compressed| compressed.plain);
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

    /// As the runtime takes it, if `encoding` is a plain one. `has_clear` says whether any of its
    /// pixel values is left undrawn.
    pub fn bitmap(&self, encoding: Encoding, has_clear: bool) -> Bitmap<'_> {
        let layout = FrameLayout {
            // Loading holds both sides to `limits::SIDE`, so they fit.
            width: self.size.width as u16,
            height: self.size.height as u16,
            bpp: encoding.bits(),
            transparent: if encoding.is_wide() { self.has_alpha() } else { has_clear },
            compression: self.compression(),
        };
        Bitmap { data: &self.bytes, layout }
    }
}

pub(super) fn pixel_bytes(encoding: Encoding, size: Size) -> usize {
    encoding.stride(size.width) * encoding.scan.lines(size.height)
}

fn palette(inks: &[Option<Rgb>], depth: Depth) -> Vec<u8> {
    let mut entries = vec![[0; PALETTE_ENTRY_BYTES]; depth.values()];
    for (entry, ink) in entries.iter_mut().zip(inks) {
        if let Some(Rgb([red, green, blue])) = *ink {
            *entry = [blue, green, red, u8::MAX];
        }
    }
    entries.into_flattened()
}
