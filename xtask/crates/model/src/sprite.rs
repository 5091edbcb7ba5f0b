//! Defines sprites and their frames, after their pixels have been converted for their group.

use std::hash::{Hash, Hasher};
use std::{fmt, mem};

use super::color::{Rgb, Rgba, TRANSPARENT};
use super::pixmap::{Pixmap, Size};
use super::raster::Rearrange;
use super::slices::{BoxArea, HitBox, Insets, NineSliced};
use super::source_art::SourceArt;
use crate::diagnostic::{Code, Diagnostic};
use crate::limits::OutOfMemory;
use crate::name::Name;
use crate::source::Spanned;

/// The pixels of one frame. Alpha always runs from 0 to 255, rounded to the steps that the group's
/// alpha depth can hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pixels {
    /// A value for each pixel, which a skin maps to an ink.
    Inks(Pixmap<u8>),
    /// A value and an alpha for each pixel.
    SoftInks { values: Pixmap<u8>, alpha: Pixmap<u8> },
    /// A colour for each pixel, which no theme changes.
    Direct(Pixmap<Rgba>),
    /// An alpha for each pixel. All are drawn in the skin's one ink.
    Coverage(Pixmap<u8>),
}

/// Hashes colours as one run of bytes, which is far quicker than a pixel at a time.
impl Hash for Pixels {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let planes: [&[u8]; 2] = match self {
            Self::Inks(bytes) | Self::Coverage(bytes) => [bytes.pixels(), &[]],
            Self::SoftInks { values, alpha } => [values.pixels(), alpha.pixels()],
            Self::Direct(colors) => [colors.pixels().as_flattened(), &[]],
        };
        (mem::discriminant(self), self.size(), planes).hash(state);
    }
}

impl Pixels {
    pub fn size(&self) -> Size {
        match self {
            Self::Inks(values) | Self::SoftInks { values, .. } => values.size(),
            Self::Direct(colors) => colors.size(),
            Self::Coverage(alpha) => alpha.size(),
        }
    }

    pub fn rearranged(&self, change: &impl Rearrange) -> Result<Self, OutOfMemory> {
        Ok(match self {
            Self::Inks(values) => Self::Inks(change.apply(values)?),
            Self::SoftInks { values, alpha } => {
                Self::SoftInks { values: change.apply(values)?, alpha: change.apply(alpha)? }
            }
            Self::Direct(colors) => Self::Direct(change.apply(colors)?),
            Self::Coverage(alpha) => Self::Coverage(change.apply(alpha)?),
        })
    }

    pub fn values(&self) -> Option<&Pixmap<u8>> {
        match self {
            Self::Inks(values) | Self::SoftInks { values, .. } => Some(values),
            Self::Direct(_) | Self::Coverage(_) => None,
        }
    }

    /// Returns true if any pixel is transparent or translucent. `is_zero_clear` says whether value
    /// 0 is transparent.
    pub fn has_clear(&self, is_zero_clear: bool) -> bool {
        match self {
            Self::Inks(values) => is_zero_clear && values.pixels().contains(&0),
            Self::SoftInks { alpha, .. } | Self::Coverage(alpha) => {
                alpha.find(|alpha| alpha < u8::MAX).is_some()
            }
            Self::Direct(colors) => colors.find(|[.., alpha]| alpha < u8::MAX).is_some(),
        }
    }

    /// Returns the colour of the pixel with this index. `inks` holds the colour of each value, or
    /// `None` for a transparent one.
    #[inline]
    pub fn rgba(&self, index: usize, inks: &[Option<Rgb>]) -> Rgba {
        let ink = |values: &Pixmap<u8>| inks[usize::from(values.pixels()[index])];
        let (color, alpha) = match self {
            Self::Inks(values) => (ink(values), u8::MAX),
            Self::SoftInks { values, alpha } => (ink(values), alpha.pixels()[index]),
            Self::Coverage(alpha) => (inks[0], alpha.pixels()[index]),
            Self::Direct(colors) => {
                let color = colors.pixels()[index];
                (Some(Rgb::without_alpha(color)), color[3])
            }
        };
        color.filter(|_| alpha > 0).map_or(TRANSPARENT, |color| color.with_alpha(alpha))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    pub pixels: Pixels,
    /// How long the frame is shown, in milliseconds.
    pub ms: u16,
    pub pivot: Option<Pivot>,
    /// No two have the same name.
    pub boxes: Vec<HitBox>,
    /// How the frame is cut to be drawn at any size, if it can be. The middle is never empty.
    pub nine_slice: Option<Insets>,
    /// What the frame's image showed before conversion. `None` for a grid or an empty image.
    pub source: Option<SourceArt>,
    /// The JPEG file that `pixels` were decoded from, if the group is stored as those.
    pub jpeg: Option<Vec<u8>>,
}

/// The pixel by which a frame is positioned, relative to its top left. It may lie outside the
/// frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pivot {
    pub x: i16,
    pub y: i16,
}

impl fmt::Display for Pivot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

impl Frame {
    /// Copies the frame for use as a tile, whose timing its map keeps.
    pub fn as_tile(&self) -> Self {
        Self { source: self.source, ..Self::plain(self.pixels.clone()) }
    }

    /// Makes a frame that has only its pixels.
    pub fn plain(pixels: Pixels) -> Self {
        Self {
            pixels,
            ms: 100,
            pivot: None,
            boxes: Vec::new(),
            nine_slice: None,
            source: None,
            jpeg: None,
        }
    }

    /// Returns the change that brings a nine-slice to a size. `called` is how the user named its
    /// sprite.
    pub fn resizing(&self, size: &Spanned<Size>, called: &str) -> Result<NineSliced, Diagnostic> {
        let Some(insets) = self.nine_slice else {
            let message = format!("`{called}` is not a nine-slice, so it has only its own size");
            let help = "give it `nine_slice = [left, top, right, bottom]`";
            return Err(Diagnostic::error(Code::Value, &size.span, message).help(help));
        };
        Ok(NineSliced { insets, size: size.value })
    }

    pub fn hit_box(&self, name: &Name) -> Option<BoxArea> {
        self.boxes.iter().find(|each| each.name.is(name)).map(|each| each.area)
    }

    pub fn size(&self) -> Size {
        self.pixels.size()
    }
}

#[derive(Clone)]
pub struct Sprite {
    pub name: Name,
    /// Empty only if the sprite's file has an error, which has been reported.
    pub frames: Vec<Frame>,
}

impl Sprite {
    /// Returns the pixel values of each frame. A full-colour or coverage sprite has none.
    pub fn values(&self) -> impl Iterator<Item = &Pixmap<u8>> {
        self.frames.iter().filter_map(|frame| frame.pixels.values())
    }

    /// Returns the least size that holds each frame. Frames may differ in size, as those of a
    /// sequence or an atlas often do.
    pub fn largest_size(&self) -> Size {
        Size::enclosing(self.frames.iter().map(Frame::size))
    }

    /// Returns true if a frame is stored just as the one before it, as where an animation holds still.
    pub fn repeats_at(&self, index: usize) -> bool {
        let [.., before, frame] = &self.frames[..=index] else { return false };
        frame.pixels == before.pixels && frame.jpeg == before.jpeg
    }

    pub fn has_uneven_frames(&self) -> bool {
        self.frames.windows(2).any(|pair| pair[0].size() != pair[1].size())
    }

    pub fn has_pivot(&self) -> bool {
        self.frames.iter().any(|frame| frame.pivot.is_some())
    }

    pub fn has_boxes(&self) -> bool {
        self.frames.iter().any(|frame| !frame.boxes.is_empty())
    }

    pub fn is_nine_slice(&self) -> bool {
        self.frames.iter().any(|frame| frame.nine_slice.is_some())
    }

    pub fn frame_ms(&self) -> impl Iterator<Item = u16> {
        self.frames.iter().map(|frame| frame.ms)
    }

    /// Returns how long one pass through the frames takes.
    pub fn duration_ms(&self) -> u64 {
        self.frame_ms().map(u64::from).sum()
    }
}
