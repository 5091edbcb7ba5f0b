// The one unpacker. Generated Rust holds this file as it stands, and previews draw through it,
// so it may use only `core` and embedded-graphics.

use core::marker::PhantomData;
use core::ops::Range;

use embedded_graphics::draw_target::DrawTarget;
use embedded_graphics::geometry::{Dimensions, OriginDimensions, Point, Size};
use embedded_graphics::image::{GetPixel, ImageDrawable};
use embedded_graphics::pixelcolor::raw::RawU16;
use embedded_graphics::pixelcolor::{PixelColor, Rgb565};
use embedded_graphics::primitives::Rectangle;

/// One of the ways to colour a group of sprites. Each group has an enum that implements this.
pub trait Skin: Copy {
    /// What the colours depend on.
    type Theme;
    /// The display's colour type.
    type Color: PixelColor + From<Rgb565> + 'static;

    /// The colour of each pixel value.
    #[doc(hidden)]
    fn inks(self, theme: Self::Theme) -> &'static [Self::Color];
}

/// Packed pixel values: rows padded to whole bytes, the leftmost pixel in the high bits.
///
/// At 16 bits a pixel is big-endian RGB565, and if `transparent`, a 1-bit mask follows them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bitmap<'a> {
    pub(super) data: &'a [u8],
    pub(super) width: u16,
    pub(super) height: u16,
    pub(super) bpp: u8,
    /// Whether value 0 is left undrawn.
    pub(super) transparent: bool,
}

impl<'a> Bitmap<'a> {
    pub(super) const fn size(&self) -> Size {
        Size::new(self.width as u32, self.height as u32)
    }

    #[inline]
    fn row(&self, y: u32) -> Row<'a> {
        let (width, y) = (usize::from(self.width), y as usize);
        let (colors, values, bpp) = if self.bpp == 16 {
            let (colors, mask) = self.data.split_at(2 * width * usize::from(self.height));
            (&colors[2 * width * y..], mask, 1)
        } else {
            (&[][..], self.data, u32::from(self.bpp))
        };
        let stride = (width * bpp as usize).div_ceil(8);
        Row {
            values: values.get(y * stride..).unwrap_or(&[]),
            colors,
            bpp,
            transparent: self.transparent,
        }
    }

    /// Whether a pixel is inside the bitmap, and drawn.
    fn is_opaque(&self, x: u32, y: u32) -> bool {
        x < u32::from(self.width) && y < u32::from(self.height) && self.row(y).is_opaque(x)
    }
}

#[derive(Clone, Copy)]
struct Row<'a> {
    /// Pixel values or, at 16 bits, the mask.
    values: &'a [u8],
    /// Empty, except at 16 bits.
    colors: &'a [u8],
    bpp: u32,
    transparent: bool,
}

impl Row<'_> {
    #[inline]
    fn value(self, x: u32) -> u8 {
        let bit = x * self.bpp;
        (self.values[(bit / 8) as usize] << (bit % 8)) >> (8 - self.bpp)
    }

    #[inline]
    fn is_opaque(self, x: u32) -> bool {
        !self.transparent || self.value(x) != 0
    }

    #[inline]
    fn color<C: Copy + From<Rgb565>>(self, x: u32, inks: &[C]) -> C {
        if self.colors.is_empty() {
            return inks[usize::from(self.value(x))];
        }
        let bytes = [self.colors[2 * x as usize], self.colors[2 * x as usize + 1]];
        Rgb565::from(RawU16::new(u16::from_be_bytes(bytes))).into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Frame {
    pub(super) bitmap: Bitmap<'static>,
    pub(super) ms: u16,
}

/// A still picture or an animation, without colours. `S` is its group's skin type.
///
/// Methods that concern one picture use the first frame; [`Sprite::frame`] picks another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sprite<S> {
    frames: &'static [Frame],
    skin: PhantomData<S>,
}

impl<S: Skin> Sprite<S> {
    pub(super) const fn new(frames: &'static [Frame]) -> Self {
        Self { frames, skin: PhantomData }
    }

    /// Width and height in pixels.
    pub const fn size(&self) -> Size {
        self.frames[0].bitmap.size()
    }

    /// How many frames it has; at least one.
    pub const fn frame_count(&self) -> usize {
        self.frames.len()
    }

    /// One frame, as a still sprite. Frames count from 0 and wrap around.
    #[must_use]
    pub const fn frame(&self, index: usize) -> Self {
        Self::new(core::slice::from_ref(&self.frames[index % self.frames.len()]))
    }

    /// How long one pass through all its frames takes.
    pub fn duration_ms(&self) -> u32 {
        let lengths = self.frames.iter().map(|frame| u32::from(frame.ms));
        lengths.fold(0, u32::saturating_add)
    }

    /// The frame that shows `ms` milliseconds into the animation, which loops.
    #[must_use]
    pub fn frame_at(&self, ms: u32) -> Self {
        let mut left = ms % self.duration_ms().max(1);
        let mut index = 0;
        while index + 1 < self.frames.len() && left >= u32::from(self.frames[index].ms) {
            left -= u32::from(self.frames[index].ms);
            index += 1;
        }
        self.frame(index)
    }

    /// Whether this pixel is drawn. Points outside the sprite are not.
    pub fn is_opaque(&self, point: Point) -> bool {
        self.frames[0].bitmap.is_opaque(point.x as u32, point.y as u32)
    }

    /// The sprite in colour, ready for `embedded_graphics::image::Image`.
    pub fn image(&self, skin: S, theme: S::Theme) -> SpriteImage<'static, S::Color> {
        SpriteImage::new(self.frames[0].bitmap, skin.inks(theme))
    }
}

/// One frame of a sprite with its colours: an `ImageDrawable` that skips transparent pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpriteImage<'a, C> {
    bitmap: Bitmap<'a>,
    inks: &'a [C],
    scale: u16,
    flip_x: bool,
    flip_y: bool,
}

impl<'a, C: PixelColor + From<Rgb565>> SpriteImage<'a, C> {
    pub(super) const fn new(bitmap: Bitmap<'a>, inks: &'a [C]) -> Self {
        Self { bitmap, inks, scale: 1, flip_x: false, flip_y: false }
    }

    /// Enlarged `factor` times. A factor of 0 leaves nothing to draw.
    #[must_use]
    pub const fn scaled(mut self, factor: u16) -> Self {
        self.scale = self.scale.saturating_mul(factor);
        self
    }

    /// Mirrored left to right.
    #[must_use]
    pub const fn flipped_x(mut self) -> Self {
        self.flip_x = !self.flip_x;
        self
    }

    /// Mirrored top to bottom.
    #[must_use]
    pub const fn flipped_y(mut self) -> Self {
        self.flip_y = !self.flip_y;
        self
    }

    /// Whether this pixel is drawn, after scaling and flipping.
    pub fn is_opaque(&self, point: Point) -> bool {
        self.pixel(point).is_some()
    }

    #[inline]
    fn source_x(&self, column: u32) -> u32 {
        mirror(column, self.bitmap.width, self.flip_x)
    }

    #[inline]
    fn source_y(&self, row: u32) -> u32 {
        mirror(row, self.bitmap.height, self.flip_y)
    }
}

#[inline]
fn mirror(index: u32, length: u16, flip: bool) -> u32 {
    if flip { (u32::from(length) - 1).wrapping_sub(index) } else { index }
}

impl<C> OriginDimensions for SpriteImage<'_, C> {
    fn size(&self) -> Size {
        self.bitmap.size() * u32::from(self.scale)
    }
}

impl<C: PixelColor + From<Rgb565>> GetPixel for SpriteImage<'_, C> {
    type Color = C;

    fn pixel(&self, point: Point) -> Option<C> {
        let unscale = |at: i32| u32::try_from(at).ok()?.checked_div(u32::from(self.scale));
        let x = self.source_x(unscale(point.x)?);
        let y = self.source_y(unscale(point.y)?);
        self.bitmap.is_opaque(x, y).then(|| self.bitmap.row(y).color(x, self.inks))
    }
}

impl<C: PixelColor + From<Rgb565>> ImageDrawable for SpriteImage<'_, C> {
    type Color = C;

    fn draw<D: DrawTarget<Color = C>>(&self, target: &mut D) -> Result<(), D::Error> {
        self.draw_sub_image(target, &self.bounding_box())
    }

    // Each opaque run is one `fill_contiguous`, which costs a panel one address window. Only
    // the part that the target shows is decoded, so drawing into a narrow strip is cheap.
    fn draw_sub_image<D: DrawTarget<Color = C>>(
        &self,
        target: &mut D,
        area: &Rectangle,
    ) -> Result<(), D::Error> {
        let (shown, size) = (target.bounding_box(), self.size());
        let xs = visible(
            area.top_left.x,
            area.size.width,
            shown.top_left.x,
            shown.size.width,
            size.width,
        );
        let ys = visible(
            area.top_left.y,
            area.size.height,
            shown.top_left.y,
            shown.size.height,
            size.height,
        );
        if xs.is_empty() || ys.is_empty() {
            return Ok(());
        }
        let scale = u32::from(self.scale);
        let columns = xs.start / scale..xs.end.div_ceil(scale);

        for row in ys.start / scale..ys.end.div_ceil(scale) {
            let pixels = self.bitmap.row(self.source_y(row));
            let (top, bottom) = (ys.start.max(row * scale), ys.end.min((row + 1) * scale));
            let mut column = columns.start;
            while column < columns.end {
                let start = column;
                while column < columns.end && pixels.is_opaque(self.source_x(column)) {
                    column += 1;
                }
                if column > start {
                    let (left, right) = (xs.start.max(start * scale), xs.end.min(column * scale));
                    let corner = Point::new(left as i32, top as i32) - area.top_left;
                    let size = Size::new(right - left, bottom - top);
                    let ink = |column: u32| pixels.color(self.source_x(column), self.inks);
                    let colors = enlarged(left..right, size.height, scale, ink);
                    target.fill_contiguous(&Rectangle::new(corner, size), colors)?;
                }
                column += 1;
            }
        }
        Ok(())
    }
}

/// Along one axis of an image of this `length`: what is left of it after taking the part from
/// `start`, moving that to 0, and keeping what the target shows.
#[inline]
fn visible(start: i32, taken: u32, shown_start: i32, shown: u32, length: u32) -> Range<u32> {
    let shown_start = start.saturating_add(shown_start);
    let end = start.saturating_add_unsigned(taken).min(shown_start.saturating_add_unsigned(shown));
    start.max(shown_start).max(0) as u32..length.min(end.max(0) as u32)
}

/// The colours of the enlarged pixels `xs` of one row, `times` over. It counts rather than
/// divides, and asks for each source pixel's `ink` once a pass.
#[inline]
fn enlarged<C: Copy>(
    xs: Range<u32>,
    mut times: u32,
    scale: u32,
    ink: impl Fn(u32) -> C,
) -> impl Iterator<Item = C> {
    let first = xs.start / scale;
    let (mut x, mut column, mut color) = (xs.start, first, ink(first));
    let mut next_change = xs.end.min((first + 1) * scale);
    core::iter::from_fn(move || {
        if x == next_change {
            if x < xs.end {
                column += 1;
            } else if times > 1 {
                (x, column, times) = (xs.start, first, times - 1);
            } else {
                return None;
            }
            (color, next_change) = (ink(column), xs.end.min((column + 1) * scale));
        }
        x += 1;
        Some(color)
    })
}

/// Whether two names are equal but for the case of ASCII letters.
pub(super) const fn same_name(a: &str, b: &str) -> bool {
    let (a, b) = (a.as_bytes(), b.as_bytes());
    let mut at = 0;
    while at < a.len() && at < b.len() && a[at].eq_ignore_ascii_case(&b[at]) {
        at += 1;
    }
    at == a.len() && at == b.len()
}
