//! Sprites, once their colours have been chosen.

use super::color::{Rgb, Rgba};
use super::pixmap::{Pixmap, Size};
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

    pub fn values(&self) -> Option<&Pixmap<u8>> {
        match self {
            Self::Inks(values) => Some(values),
            Self::Direct(_) => None,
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
