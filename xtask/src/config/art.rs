//! The values of the keys that cut and shape a group's art, as written.

use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, Error, SeqAccess, Visitor};

use super::color::RgbVisitor;
use super::fault::expected;
use super::value::{Bounded, List, Tuple, whole};
use crate::limits;
use crate::model::color::Rgb;
use crate::model::pixmap::{Area, Position, Size};
use crate::source::Spanned;
use crate::transform::orient::Orient;

/// A number of pixels that may be none.
pub(crate) type Gap = Bounded<usize, 0, { limits::SIDE as i64 }>;
/// One length for every frame, or one for each.
pub(crate) type FrameLengths = List<Bounded<u16, 1, 65535>>;
pub(crate) type CellNumber = Bounded<usize, 0, { u32::MAX as i64 }>;

/// The colour that means transparent.
#[derive(Clone, Copy)]
pub(crate) enum Key {
    Color(Rgb),
    /// That of the top left pixel.
    Corner,
}

impl Key {
    pub fn parse(text: &str) -> Option<Self> {
        if text == "corner" { Some(Self::Corner) } else { Rgb::parse(text).map(Self::Color) }
    }
}

/// How a picture of another shape is brought to a size.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Fit {
    /// All of it shows, centred on transparency
    #[default]
    Contain,
    /// It fills the size, and its edges are cut off
    Cover,
    /// It fills the size, out of proportion
    Stretch,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Filter {
    /// Colours are mixed
    Smooth,
    /// Each pixel is one of the old ones
    Nearest,
}

/// A sprite that is made of a sheet's cells.
#[derive(Clone, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct AnimationConfig {
    /// The cell of each frame, counted from 0.
    pub cells: List<Spanned<CellNumber>>,
    /// How long each frame shows, or a list with a length for each.
    pub frame_ms: Option<Spanned<FrameLengths>>,
}

/// A turn by so many degrees, clockwise.
pub(crate) fn turn(degrees: i64) -> Option<Orient> {
    match degrees {
        90 => Some(Orient::CLOCKWISE),
        180 => Some(Orient::HALF_TURN),
        270 => Some(Orient::ANTICLOCKWISE),
        _ => None,
    }
}

/// Gives nothing for one with no pixels.
pub(crate) fn area([x, y, width, height]: [usize; 4]) -> Option<Area> {
    (width > 0 && height > 0)
        .then_some(Area { corner: Position { x, y }, size: Size { width, height } })
}

impl<'de> Deserialize<'de> for Orient {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        whole(deserializer, "90, 180 or 270", turn)
    }
}

impl<'de> Deserialize<'de> for Area {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let numbers: [Bounded<usize, 0, { limits::PIXELS as i64 }>; 4] =
            deserializer.deserialize_any(Tuple::shaped("`[x, y, width, height]`"))?;
        area(numbers.map(|number| number.0)).ok_or_else(|| {
            expected("`[x, y, width, height]`, with a width and a height of 1 or more")
        })
    }
}

impl<'de> Deserialize<'de> for Key {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(KeyVisitor)
    }
}

struct KeyVisitor;

impl<'de> Visitor<'de> for KeyVisitor {
    type Value = Key;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r##"a colour such as "#FF00FF", or "corner""##)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Key, E> {
        Key::parse(text).ok_or_else(|| E::invalid_value(serde::de::Unexpected::Str(text), &self))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Key, A::Error> {
        RgbVisitor.visit_seq(items).map(Key::Color)
    }
}
