//! Sprites: their frames, and which one shows when.

use core::marker::PhantomData;
use core::num::NonZeroU32;

use embedded_graphics::geometry::{Point, Size};

use super::image::SpriteImage;
use super::inks::Blend;
use super::layout::{Bitmap, FrameLayout};
use super::reader::Reader;
use super::table::{Frame, Header, Place, Strip, Table};

/// One of the ways to colour a group of sprites. Each group has an enum that implements this.
pub trait Skin: Copy {
    /// What the colours depend on.
    type Theme;
    /// The display's colour type.
    type Color: Blend + 'static;

    /// The colour of each pixel value.
    fn inks(self, theme: Self::Theme) -> &'static [Self::Color];
}

/// A still picture or an animation, without colours. `S` is its group's skin type.
///
/// Methods that concern one picture use the first frame; [`Sprite::frame`] picks another.
#[derive(Clone, Copy, Debug)]
pub struct Sprite<S> {
    frames: Frames,
    skin: PhantomData<S>,
}

#[derive(Clone, Copy, Debug)]
enum Frames {
    Strip(Strip),
    /// All of a table's frames, or only one. That is counted from 1, so that a sprite takes no
    /// more room than a strip.
    Table(&'static Table, Option<NonZeroU32>),
}

impl Frames {
    #[inline(always)]
    const fn count(self) -> usize {
        match self {
            Self::Strip(strip) => strip.count(),
            Self::Table(table, None) => table.places.len(),
            Self::Table(_, Some(_)) => 1,
        }
    }

    #[inline(always)]
    const fn only(self, index: usize) -> Self {
        match self {
            Self::Strip(strip) => Self::Strip(strip.only(index)),
            Self::Table(table, None) => Self::Table(table, NonZeroU32::new(index as u32 + 1)),
            Self::Table(_, Some(_)) => self,
        }
    }

    #[inline(always)]
    const fn first(self) -> Frame {
        match self {
            Self::Strip(strip) => strip.first(),
            Self::Table(table, None) => table.frame(0),
            Self::Table(table, Some(number)) => table.frame(number.get() as usize - 1),
        }
    }

    /// The length of each, if they are not all as long as the first.
    fn uneven_ms(self) -> Option<&'static [u16]> {
        match self {
            Self::Table(table, None) if !table.ms.is_empty() => Some(table.ms),
            _ => None,
        }
    }
}

impl<S: Skin> Sprite<S> {
    pub const fn strip(bytes: &'static [u8], header: &'static Header) -> Self {
        Self { frames: Frames::Strip(Strip(bytes, header)), skin: PhantomData }
    }

    pub const fn table(table: &'static Table) -> Self {
        Self { frames: Frames::Table(table, None), skin: PhantomData }
    }

    /// Width and height in pixels.
    pub const fn size(&self) -> Size {
        self.layout().size()
    }

    /// How many frames it has; at least one.
    pub const fn frame_count(&self) -> usize {
        self.frames.count()
    }

    /// One frame, as a still sprite. Frames count from 0 and wrap around.
    #[inline(always)]
    #[must_use]
    pub const fn frame(&self, index: usize) -> Self {
        let count = self.frames.count();
        // Some chips have no instruction that divides.
        let index = if index < count { index } else { index % count };
        Self { frames: self.frames.only(index), skin: PhantomData }
    }

    /// How long one pass through all its frames takes.
    pub fn duration_ms(&self) -> u32 {
        match self.frames.uneven_ms() {
            Some(lengths) => lengths.iter().map(|&ms| u32::from(ms)).fold(0, u32::saturating_add),
            None => u32::from(self.frames.first().ms).saturating_mul(self.frame_count() as u32),
        }
    }

    /// The frame that shows `ms` milliseconds into the animation, which loops.
    #[must_use]
    pub fn frame_at(&self, ms: u32) -> Self {
        self.frame_once_at(ms % self.duration_ms().max(1))
    }

    /// The same for an animation that plays once. After [`Self::duration_ms`], its last frame stays.
    #[must_use]
    pub fn frame_once_at(&self, ms: u32) -> Self {
        let last = self.frame_count() - 1;
        let Some(lengths) = self.frames.uneven_ms() else {
            let passed = ms / u32::from(self.frames.first().ms).max(1);
            return self.frame(passed.min(last as u32) as usize);
        };
        let mut left = ms;
        let mut index = 0;
        while index < last && left >= u32::from(lengths[index]) {
            left -= u32::from(lengths[index]);
            index += 1;
        }
        self.frame(index)
    }

    /// The pixel by which it is placed, from its top left one.
    pub const fn pivot(&self) -> Point {
        let (x, y) = self.frames.first().pivot;
        Point::new(x as i32, y as i32)
    }

    /// How its bytes are laid out.
    pub const fn layout(&self) -> FrameLayout {
        self.frames.first().bitmap.layout
    }

    /// Its bytes, unless they are compressed. `RowCursor::read_row` reads any frame's.
    pub const fn bytes(&self) -> Option<&'static [u8]> {
        let bitmap = self.frames.first().bitmap;
        if bitmap.layout.is_compressed() { None } else { Some(bitmap.data) }
    }

    /// Whether this pixel is at least half opaque. Points outside the sprite are not.
    pub fn is_opaque(&self, point: Point) -> bool {
        let bitmap = self.frames.first().bitmap;
        let size = bitmap.layout.size();
        let is_inside = (point.x as u32) < size.width && (point.y as u32) < size.height;
        if !is_inside || !bitmap.layout.transparent {
            return is_inside;
        }
        Reader::with(&bitmap, |reader| reader.is_drawn(point.x as usize, point.y as usize))
    }

    #[inline(always)]
    pub(super) const fn bitmap(&self) -> Bitmap<'static> {
        self.frames.first().bitmap
    }

    /// The bytes from one of a whole sprite's frames on, and that frame's layout. A map looks up so
    /// many frames that it cannot wait for more.
    #[inline(always)]
    pub(super) fn start_of(&self, index: usize) -> (&'static [u8], &'static FrameLayout) {
        let (Strip(bytes, header), offset) = match self.frames {
            Frames::Strip(strip) => (strip, index * strip.1.layout.bytes()),
            Frames::Table(table, _) => {
                let Place(strip, offset) = table.places[index];
                (table.strips[usize::from(strip)], usize::from(offset))
            }
        };
        (&bytes[offset..], &header.layout)
    }

    /// The sprite in colour, ready for `embedded_graphics::image::Image`.
    #[inline(always)]
    pub fn image(&self, skin: S, theme: S::Theme) -> SpriteImage<'static, S::Color> {
        let frame = self.frames.first();
        SpriteImage::new(frame.bitmap, skin.inks(theme), frame.pivot)
    }
}

/// Two sprites are equal if their frames are, wherever those are stored.
impl<S> PartialEq for Sprite<S> {
    fn eq(&self, other: &Self) -> bool {
        let count = self.frames.count();
        let is_alike =
            |index: usize| self.frames.only(index).first() == other.frames.only(index).first();
        count == other.frames.count() && (0..count).all(is_alike)
    }
}

impl<S> Eq for Sprite<S> {}
