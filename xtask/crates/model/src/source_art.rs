//! Sums up what a frame showed before its alpha and colours were chosen, so that a check can tell
//! whether anything is left of it.

use super::color::Rgb;
use super::pixmap::Area;
use super::raster::Raster;

/// A pixel with less alpha than this cannot be seen, like the traces that an eraser leaves.
pub const FAINTEST_ALPHA: u8 = 8;
/// Colours whose channels are all closer than this look alike.
const LEAST_DIFFERENCE: u8 = 16;

/// What a frame's image showed before conversion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SourceArt {
    /// A shape or a fill, with no detail inside it.
    OneColor(Rgb),
    Detailed,
}

impl SourceArt {
    /// Sums up an area of a raster. Returns `None` if nothing in it is visible.
    pub fn of(raster: &Raster, area: Area) -> Option<Self> {
        let visible = raster.colors_in(area).filter(|&[.., alpha]| alpha >= FAINTEST_ALPHA);
        let mut seen = visible.map(Rgb::without_alpha);
        let first = seen.next()?;
        let has_detail = seen.any(|color| !look_alike(color, first));
        Some(if has_detail { Self::Detailed } else { Self::OneColor(first) })
    }

    /// Returns true if the art would be visible on a background of this colour.
    pub fn shows_on(self, ground: Rgb) -> bool {
        match self {
            Self::OneColor(color) => !look_alike(color, ground),
            Self::Detailed => true,
        }
    }
}

fn look_alike(one: Rgb, other: Rgb) -> bool {
    one.widest_difference(other) < LEAST_DIFFERENCE
}
