//! Sprites, once their colours have been chosen.

use std::fmt;

use super::color::{Rgb, Rgba, TRANSPARENT};
use super::pixmap::{Pixmap, Size};
use super::raster::Rearrange;
use super::source_art::SourceArt;
use crate::limits::OutOfMemory;
use crate::name::Name;

/// Alpha runs from 0 to 255 in all of these, in steps that their group's depth for it can hold.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Pixels {
    /// Values, each of which a skin gives an ink.
    Inks(Pixmap<u8>),
    /// The same, with an alpha for each.
    SoftInks { values: Pixmap<u8>, alpha: Pixmap<u8> },
    /// Colours of their own, whatever the theme.
    Direct(Pixmap<Rgba>),
    /// An alpha for each pixel, all of which take the skin's one ink.
    Coverage(Pixmap<u8>),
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

    /// Whether anything shows through any pixel. `is_zero_clear` says whether it does at value 0.
    pub fn has_clear(&self, is_zero_clear: bool) -> bool {
        match self {
            Self::Inks(values) => is_zero_clear && values.pixels().contains(&0),
            Self::SoftInks { alpha, .. } | Self::Coverage(alpha) => {
                alpha.find(|alpha| alpha < u8::MAX).is_some()
            }
            Self::Direct(colors) => colors.find(|[.., alpha]| alpha < u8::MAX).is_some(),
        }
    }

    /// The pixel with this number. `inks` has the colour of each value that is drawn.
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
    /// How long it shows.
    pub ms: u16,
    pub pivot: Option<Pivot>,
    /// What its image showed. A grid's frame and an empty one have `None`.
    pub source: Option<SourceArt>,
}

/// The pixel by which a frame is placed, from its top left one. It may lie outside the frame.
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
        Self { ms: 100, pivot: None, ..self.clone() }
    }

    pub fn size(&self) -> Size {
        self.pixels.size()
    }
}

#[derive(Clone)]
pub struct Sprite {
    pub name: Name,
    /// Empty only if its file has a fault, which was reported.
    pub frames: Vec<Frame>,
}

impl Sprite {
    /// The values of each frame. A sprite in full colour, or of coverage, has none.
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
