//! Defines a sprite, and finds the frame that it shows at a given time.

use core::marker::PhantomData;
use core::num::NonZeroU32;

use embedded_graphics::geometry::{Point, Size};

use super::image::SpriteImage;
use super::inks::Blend;
use super::layout::FrameLayout;
use super::marks::MarksRef;
use super::reader::FrameReader;
use super::table::{Frame, FrameTable, Header, Place, Strip, ink_offset};

/// One of the ways to colour a group of sprites. Each group has an enum that implements this.
pub trait Skin: Copy {
    /// What the colours depend on.
    type Theme;
    /// The display's colour type.
    type Color: Blend + 'static;

    /// False if the group is in full colour, so that [`Self::inks`] gives none.
    const HAS_INKS: bool = true;

    /// Returns the colour of each pixel value. For tiles in sub-palettes, it returns the colour of
    /// each slot of each sub-palette in turn.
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
    /// All of a table's frames, or only the one with this number. The number counts from 1, so that
    /// this variant takes no more room than a strip.
    Table(&'static FrameTable, Option<NonZeroU32>),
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

    /// Returns each frame's duration, or `None` if they are all equal.
    fn uneven_ms(self) -> Option<&'static [u16]> {
        match self {
            Self::Table(table, None) if !table.ms.is_empty() => Some(table.ms),
            _ => None,
        }
    }
}

impl<S: Skin> Sprite<S> {
    #[allow(dead_code, reason = "only generated assets call it")]
    pub(crate) const fn strip(bytes: &'static [u8], header: &'static Header) -> Self {
        Self { frames: Frames::Strip(Strip(bytes, header)), skin: PhantomData }
    }

    #[allow(dead_code, reason = "only generated assets call it")]
    pub(crate) const fn table(table: &'static FrameTable) -> Self {
        Self { frames: Frames::Table(table, None), skin: PhantomData }
    }

    /// Returns the width and height in pixels.
    pub const fn size(&self) -> Size {
        self.layout().size()
    }

    /// Returns the number of frames, which is at least one.
    pub const fn frame_count(&self) -> usize {
        self.frames.count()
    }

    /// Returns one frame as a still sprite. Frames count from 0 and wrap around.
    #[inline(always)]
    #[must_use]
    pub const fn frame(&self, index: usize) -> Self {
        let count = self.frames.count();
        // Some chips have no instruction that divides.
        let index = if index < count { index } else { index % count };
        Self { frames: self.frames.only(index), skin: PhantomData }
    }

    /// Returns how long one pass through all the frames takes.
    pub fn duration_ms(&self) -> u32 {
        match self.frames.uneven_ms() {
            Some(lengths) => lengths.iter().map(|&ms| u32::from(ms)).fold(0, u32::saturating_add),
            None => u32::from(self.frames.first().ms).saturating_mul(self.frame_count() as u32),
        }
    }

    /// Returns the frame that shows `ms` milliseconds into the animation, which loops.
    #[must_use]
    pub fn frame_at(&self, ms: u32) -> Self {
        self.frame_once_at(ms % self.duration_ms().max(1))
    }

    /// Returns the frame that shows `ms` milliseconds into an animation that plays once. After
    /// [`Self::duration_ms`], the last frame stays.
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

    /// Returns the pixel by which the sprite is placed, relative to its top left one.
    pub const fn pivot(&self) -> Point {
        let (x, y) = self.frames.first().pivot;
        Point::new(x as i32, y as i32)
    }

    /// Returns how the frame's bytes are laid out.
    pub const fn layout(&self) -> FrameLayout {
        self.frames.first().bitmap.layout
    }

    /// Returns the frame's bytes, or `None` if they are compressed. `RowCursor::read_row` can read
    /// any frame.
    pub const fn bytes(&self) -> Option<&'static [u8]> {
        let bitmap = self.frames.first().bitmap;
        if bitmap.layout.is_compressed() { None } else { Some(bitmap.data) }
    }

    /// Returns whether this pixel is at least half opaque. Points outside the sprite are not.
    pub fn is_opaque(&self, point: Point) -> bool {
        let bitmap = self.frames.first().bitmap;
        let size = bitmap.layout.size();
        let is_inside = (point.x as u32) < size.width && (point.y as u32) < size.height;
        if !is_inside || !bitmap.layout.transparent {
            return is_inside;
        }
        FrameReader::with(&bitmap, |reader| reader.is_drawn(point.x as usize, point.y as usize))
    }

    /// Returns the frame as a tile, which has no pivot or marks. `inks` are all its skin's.
    #[inline(always)]
    pub(super) fn tile_image<'a>(&self, inks: &'a [S::Color]) -> SpriteImage<'a, S::Color> {
        let Frame { bitmap, first_ink, .. } = self.frames.first();
        SpriteImage::upright(bitmap, inks, (0, 0)).starting_at_ink(ink_offset(first_ink))
    }

    pub(super) const fn marks(&self) -> MarksRef {
        self.frames.first().marks
    }

    /// Returns the bytes from the start of a frame onwards, and that frame's header. Maps look up
    /// very many frames, so this does less than [`Self::frame`], and works only on a whole sprite.
    #[inline(always)]
    pub(super) fn start_of(&self, index: usize) -> (&'static [u8], &'static Header) {
        let (Strip(bytes, header), offset) = match self.frames {
            Frames::Strip(strip) => (strip, index * strip.1.layout.bytes()),
            Frames::Table(table, _) => {
                let Place(strip, offset) = table.places[index];
                (table.strips[usize::from(strip)], usize::from(offset))
            }
        };
        (&bytes[offset..], header)
    }

    /// Returns the sprite in colour, ready for `embedded_graphics::image::Image`.
    #[inline(always)]
    pub fn image(&self, skin: S, theme: S::Theme) -> SpriteImage<'static, S::Color> {
        let frame = self.frames.first();
        SpriteImage {
            marks: frame.marks,
            ..SpriteImage::upright(frame.bitmap, skin.inks(theme), frame.pivot)
                .starting_at_ink(ink_offset(frame.first_ink))
        }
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
