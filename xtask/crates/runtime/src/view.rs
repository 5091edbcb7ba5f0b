//! Clips an image to a target, and maps the pixels that show back to the frame's columns and rows.

use core::ops::Range;

use embedded_graphics::geometry::{Point, Size};
use embedded_graphics::primitives::Rectangle;

use super::image::SpriteImage;

/// The part of an image that a target shows. It is never empty.
#[derive(Clone, Copy)]
pub(super) struct View {
    pub x: Axis,
    pub y: Axis,
}

/// The visible part of an image along one of the target's axes.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    /// The first visible pixel, counted in the image after scaling and mirroring.
    pub start: u32,
    pub end: u32,
    /// Where the image starts on the target.
    origin: i32,
    /// How many pixels the frame has along this axis, before scaling.
    length: u32,
    scale: u32,
    pub flip: bool,
}

/// Where some of a frame's columns, or some of its rows, are on the target.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub start: i32,
    pub count: u32,
    /// Which of the columns or rows comes first on the target. It is the last if they are mirrored.
    pub first: usize,
    /// How many copies of the `first` one show. Scaling makes several, and clipping can remove
    /// some.
    pub first_copies: u32,
}

impl View {
    /// Clips an image whose top left corner is at `origin` to `shown`. Returns `None` if none of it
    /// shows.
    #[inline(always)]
    pub fn new<C>(image: &SpriteImage<'_, C>, origin: Point, shown: Rectangle) -> Option<Self> {
        let pose = image.pose;
        let axis = |origin: i32, shown_start: i32, shown: u32, length: u32, flip: bool| {
            let scale = u32::from(pose.scale);
            let size = length * scale;
            let whole = Axis { start: 0, end: size, origin, length, scale, flip };
            if shows_whole(origin, size, shown_start, shown) {
                return Some(whole);
            }
            // One of `start` and `unused` is 0. An unsigned difference cannot overflow.
            let gap = shown_start.abs_diff(origin);
            let (start, unused) = if origin < shown_start { (gap, 0) } else { (0, gap) };
            let count = size.saturating_sub(start).min(shown.saturating_sub(unused));
            (count > 0).then_some(Axis { start, end: start + count, ..whole })
        };
        let (width, height) = image.sides();
        let x = axis(origin.x, shown.top_left.x, shown.size.width, width, pose.flip_x)?;
        let y = axis(origin.y, shown.top_left.y, shown.size.height, height, pose.flip_y)?;
        Some(Self { x, y })
    }

    #[inline]
    pub fn on_target(&self) -> Rectangle {
        let start = |axis: &Axis| axis.origin.wrapping_add_unsigned(axis.start);
        Rectangle::new(
            Point::new(start(&self.x), start(&self.y)),
            Size::new(self.x.count(), self.y.count()),
        )
    }
}

/// Returns whether `size` pixels from `origin` on all show, and `size` is not 0. Most images do
/// show whole, so this quick test comes before any clipping.
#[inline(always)]
pub(super) fn shows_whole(origin: i32, size: u32, shown_start: i32, shown: u32) -> bool {
    size.wrapping_sub(1) < shown && origin.wrapping_sub(shown_start) as u32 <= shown - size
}

impl Axis {
    /// Returns how many pixels show.
    #[inline]
    pub fn count(&self) -> u32 {
        self.end - self.start
    }

    /// Returns the range of the frame's pixels that show.
    #[inline]
    pub fn source(&self) -> Range<usize> {
        let Range { start, end } =
            self.mirrored(self.start / self.scale..(self.end - 1) / self.scale + 1);
        start as usize..end as usize
    }

    /// Does what [`Self::source`] does with no division, for an image that is not scaled.
    #[inline]
    pub fn unscaled_source(&self) -> Range<usize> {
        let Range { start, end } = self.mirrored(self.start..self.end);
        start as usize..end as usize
    }

    /// Returns where a range of the frame's pixels shows. At least one copy of each must be
    /// visible.
    #[inline]
    pub fn extent(&self, source: Range<usize>) -> Extent {
        let pixels = self.mirrored(source.start as u32..source.end as u32);
        let start = self.start.max(pixels.start * self.scale);
        let end = self.end.min(pixels.end * self.scale);
        Extent {
            start: self.origin.wrapping_add_unsigned(start),
            count: end - start,
            first: if self.flip { source.end - source.start - 1 } else { 0 },
            first_copies: end.min((pixels.start + 1) * self.scale) - start,
        }
    }

    /// Returns only the start of [`Self::extent`], which is quicker, for an image that is not
    /// scaled.
    #[inline]
    pub fn unscaled_start(&self, source: Range<usize>) -> i32 {
        self.origin
            .wrapping_add_unsigned(self.mirrored(source.start as u32..source.end as u32).start)
    }

    #[inline]
    fn mirrored(&self, range: Range<u32>) -> Range<u32> {
        if self.flip { self.length - range.end..self.length - range.start } else { range }
    }
}
