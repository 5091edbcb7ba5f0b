//! Joins one frame with its colours and its pose: how it is flipped, turned and scaled.

use embedded_graphics::geometry::{OriginDimensions, Point, Size};
use embedded_graphics::image::GetPixel;
use embedded_graphics::pixelcolor::{PixelColor, Rgb565};

use super::layout::Bitmap;
use super::marks::{MarksRef, UNMARKED};
use super::needs::{self, FullColor};
use super::reader::FrameReader;
use super::soft::ALPHA_THRESHOLD;

/// One frame of a sprite with its colours: an `ImageDrawable` that skips transparent pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpriteImage<'a, C> {
    pub(super) bitmap: Bitmap<'a>,
    /// The inks from the frame's sub-palette onwards, which its values index.
    pub(super) inks: &'a [C],
    /// All the skin's inks, of which `inks` is the end. It is empty if no frame has a sub-palette.
    pub(super) all_inks: [&'a [C]; needs::SUBPALETTES],
    pub(super) pose: Pose,
    pub(super) pivot: (i16, i16),
    pub(super) marks: MarksRef,
}

/// How a frame is shown: its rows and columns swapped, then mirrored, then enlarged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pose {
    pub transposed: bool,
    pub flip_x: bool,
    pub flip_y: bool,
    pub scale: u16,
}

impl Pose {
    pub const UPRIGHT: Self = Self { transposed: false, flip_x: false, flip_y: false, scale: 1 };

    pub const fn scaled(self, factor: u16) -> Self {
        Self { scale: self.scale.saturating_mul(factor), ..self }
    }

    pub const fn flipped_x(self) -> Self {
        Self { flip_x: !self.flip_x, ..self }
    }

    pub const fn flipped_y(self) -> Self {
        Self { flip_y: !self.flip_y, ..self }
    }

    pub const fn turned(mut self, quarters: i32) -> Self {
        let mut left = quarters.rem_euclid(4);
        while left > 0 {
            let Self { transposed, flip_x, flip_y, scale } = self;
            self = Self { transposed: !transposed, flip_x: !flip_y, flip_y: flip_x, scale };
            left -= 1;
        }
        self
    }

    /// Returns where a pixel of a frame of this size ends up. It may lie outside the frame.
    pub fn pixel(self, point: Point, size: Size) -> Point {
        let (x, y) = self.swap(point.x, point.y);
        let (width, height) = self.swap(size.width as i32, size.height as i32);
        let x = if self.flip_x { width - 1 - x } else { x };
        let y = if self.flip_y { height - 1 - y } else { y };
        let scale = i32::from(self.scale);
        Point::new(x.saturating_mul(scale), y.saturating_mul(scale))
    }

    /// Returns whether each row shows exactly as it is stored, though the rows may be in reverse
    /// order.
    #[inline]
    pub fn keeps_rows(self) -> bool {
        self.scale == 1 && !self.transposed && !self.flip_x
    }

    /// Swaps x and y if the pose is transposed. This maps the frame's axes to the image's, and
    /// back.
    #[inline]
    pub fn swap<T>(self, x: T, y: T) -> (T, T) {
        if self.transposed { (y, x) } else { (x, y) }
    }
}

impl<'a, C: PixelColor + From<Rgb565>> SpriteImage<'a, C> {
    #[inline]
    pub(super) const fn upright(bitmap: Bitmap<'a>, inks: &'a [C], pivot: (i16, i16)) -> Self {
        let all_inks = [inks; needs::SUBPALETTES];
        Self { bitmap, inks, all_inks, pose: Pose::UPRIGHT, pivot, marks: UNMARKED }
    }

    /// Has a new image draw from the sub-palette that starts at this one of its inks.
    #[inline(always)]
    pub(super) const fn starting_at_ink(mut self, first: usize) -> Self {
        self.inks = self.inks.split_at(first).1;
        self
    }

    /// Enlarges the image `factor` times. A factor of 0 leaves nothing to draw.
    #[must_use]
    pub const fn scaled(mut self, factor: u16) -> Self {
        self.pose = self.pose.scaled(factor);
        self
    }

    /// Mirrors the image left to right.
    #[must_use]
    pub const fn flipped_x(mut self) -> Self {
        self.pose = self.pose.flipped_x();
        self
    }

    /// Mirrors the image top to bottom.
    #[must_use]
    pub const fn flipped_y(mut self) -> Self {
        self.pose = self.pose.flipped_y();
        self
    }

    /// Turns the image clockwise by quarter turns, or anticlockwise if `quarters` is negative.
    #[must_use]
    pub const fn turned(mut self, quarters: i32) -> Self {
        self.pose = self.pose.turned(quarters);
        self
    }

    /// Returns the colour of each pixel value. A frame in full colour has none, and a frame of
    /// coverage has one. A tile in a sub-palette has the colours of all its group's sub-palettes.
    pub const fn inks(&self) -> &'a [C] {
        match self.all_inks.first() {
            Some(all) => all,
            None => self.inks,
        }
    }

    /// Replaces the image's colours. `inks` has one for each pixel value.
    ///
    /// # Panics
    ///
    /// If there are fewer than [`Self::inks`] has.
    #[must_use]
    pub const fn with_inks<'b>(self, inks: &'b [C]) -> SpriteImage<'b, C>
    where
        'a: 'b,
    {
        let count = self.inks().len();
        assert!(inks.len() >= count, "too few inks for this sprite's values");
        let inks = inks.split_at(count).0;
        SpriteImage { inks, all_inks: [inks; needs::SUBPALETTES], ..self }
            .starting_at_ink(count - self.inks.len())
    }

    /// Returns where the sprite's pivot is, after flipping, turning and scaling. To put it at
    /// `point`, draw at `point - image.pivot()`.
    pub fn pivot(&self) -> Point {
        self.pose
            .pixel(Point::new(self.pivot.0.into(), self.pivot.1.into()), self.bitmap.layout.size())
    }

    /// Returns whether this pixel is at least half opaque, after flipping, turning and scaling.
    pub fn is_opaque(&self, point: Point) -> bool {
        let Some((x, y)) = self.source(point) else { return false };
        !self.bitmap.layout.transparent
            || FrameReader::with(&self.bitmap, |reader| reader.is_drawn(x, y))
    }
}

impl<C: PixelColor + From<Rgb565> + From<FullColor>> SpriteImage<'_, C> {
    /// Returns a pixel's colour and its alpha, from 1 to 255, or `None` if it is wholly
    /// transparent.
    pub fn pixel_with_alpha(&self, point: Point) -> Option<(C, u8)> {
        let (x, y) = self.source(point)?;
        FrameReader::with(&self.bitmap, |reader| {
            let block = reader.soft_block(x..x + 1, y..y + 1);
            let alpha = block.alpha(0, 0);
            (alpha > 0).then(|| (block.color(0, 0, self.inks), alpha))
        })
    }
}

impl<C> SpriteImage<'_, C> {
    /// Returns the inks, hidden from the optimiser. If LLVM can see which table they are, it
    /// computes the table's address and length again for every pixel.
    #[inline(always)]
    pub(super) fn inks_in_black_box(&self) -> &[C] {
        core::hint::black_box(self.inks)
    }

    /// Returns the width and height after turning, but before scaling.
    #[inline]
    pub(super) fn sides(&self) -> (u32, u32) {
        let layout = self.bitmap.layout;
        self.pose.swap(u32::from(layout.width), u32::from(layout.height))
    }

    /// Returns the column and row of the frame that show at a point, if that is inside the image.
    #[inline]
    pub(super) fn source(&self, point: Point) -> Option<(usize, usize)> {
        let along = |at: i32, length: u32, flip: bool| {
            let index = u32::try_from(at).ok()?.checked_div(u32::from(self.pose.scale))?;
            let from_end = length.checked_sub(index + 1)?;
            Some(if flip { from_end } else { index } as usize)
        };
        let (width, height) = self.sides();
        let x = along(point.x, width, self.pose.flip_x)?;
        let y = along(point.y, height, self.pose.flip_y)?;
        Some(self.pose.swap(x, y))
    }
}

impl<C> OriginDimensions for SpriteImage<'_, C> {
    #[inline]
    fn size(&self) -> Size {
        let (width, height) = self.sides();
        Size::new(width, height) * u32::from(self.pose.scale)
    }
}

impl<C: PixelColor + From<Rgb565> + From<FullColor>> GetPixel for SpriteImage<'_, C> {
    type Color = C;

    fn pixel(&self, point: Point) -> Option<C> {
        if self.bitmap.layout.uses_soft_blocks() {
            let (color, alpha) = self.pixel_with_alpha(point)?;
            return (alpha >= ALPHA_THRESHOLD).then_some(color);
        }
        let (x, y) = self.source(point)?;
        FrameReader::with(&self.bitmap, |reader| {
            let pixel = reader.row(x..x + 1, y);
            pixel.is_drawn(0).then(|| pixel.color(0, self.inks))
        })
    }
}
