//! Sprites, once their colours have been chosen.

use std::fmt;

use super::color::{Rgb, Rgba};
use super::pixmap::{Pixmap, Size};
use super::raster::Rearrange;
use crate::limits::OutOfMemory;
use crate::name::Name;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Pixels {
    /// Values, each of which a skin gives an ink.
    Inks(Pixmap<u8>),
    /// Colours of their own, whatever the theme. Each is wholly opaque or wholly transparent.
    Direct(Pixmap<Rgba>),
}

impl Pixels {
    pub fn size(&self) -> Size {
        match self {
            Self::Inks(values) => values.size(),
            Self::Direct(colors) => colors.size(),
        }
    }

    pub fn rearranged(&self, change: &impl Rearrange) -> Result<Self, OutOfMemory> {
        Ok(match self {
            Self::Inks(values) => Self::Inks(change.apply(values)?),
            Self::Direct(colors) => Self::Direct(change.apply(colors)?),
        })
    }

    pub fn values(&self) -> Option<&Pixmap<u8>> {
        match self {
            Self::Inks(values) => Some(values),
            Self::Direct(_) => None,
        }
    }

    /// Whether any pixel is left undrawn. `is_zero_clear` says whether those of value 0 are.
    pub fn has_clear(&self, is_zero_clear: bool) -> bool {
        match self {
            Self::Inks(values) => is_zero_clear && values.pixels().contains(&0),
            Self::Direct(colors) => colors.find(|color| Rgb::if_drawn(color).is_none()).is_some(),
        }
    }

    /// The colour of the pixel with this number, if it is drawn. `inks` has each value's.
    pub fn color(&self, index: usize, inks: &[Option<Rgb>]) -> Option<Rgb> {
        match self {
            Self::Inks(values) => inks[usize::from(values.pixels()[index])],
            Self::Direct(colors) => Rgb::if_drawn(colors.pixels()[index]),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Frame {
    pub pixels: Pixels,
    /// How long it shows.
    pub ms: u16,
    pub pivot: Option<Pivot>,
}

/// The pixel by which a frame is placed, from its top left one. It may lie outside the frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pivot {
    pub x: i16,
    pub y: i16,
}

impl fmt::Display for Pivot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

impl Frame {
    pub fn size(&self) -> Size {
        self.pixels.size()
    }
}

pub(crate) struct Sprite {
    pub name: Name,
    /// Empty only if its file has a fault, which was reported.
    pub frames: Vec<Frame>,
}

impl Sprite {
    /// The values of each frame. A sprite in full colour has none.
    pub fn values(&self) -> impl Iterator<Item = &Pixmap<u8>> {
        self.frames.iter().filter_map(|frame| frame.pixels.values())
    }

    pub fn frame_ms(&self) -> impl Iterator<Item = u16> {
        self.frames.iter().map(|frame| frame.ms)
    }

    /// How long one pass through its frames takes.
    pub fn duration_ms(&self) -> u64 {
        self.frame_ms().map(u64::from).sum()
    }
}
