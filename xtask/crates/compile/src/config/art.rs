//! The values of the keys that cut and shape a group's art, as written.

use std::fmt;

use gridsprite_model::color::Rgb;
use gridsprite_model::source::Spanned;
use gridsprite_model::value::color::RgbVisitor;
use gridsprite_model::value::{Bounded, List};
use serde::Deserialize;
use serde::de::{Deserializer, Error, SeqAccess, Visitor};

/// One length for every frame, or one for each.
pub type FrameLengths = List<Bounded<u16, 1, 65535>>;
pub type CellNumber = Bounded<usize, 0, { u32::MAX as i64 }>;

/// The colour that means transparent.
#[derive(Clone, Copy)]
pub enum Key {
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
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Fit {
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
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Filter {
    /// Colours are mixed
    Smooth,
    /// Each pixel is one of the old ones
    Nearest,
}

/// A sprite that is made of a sheet's cells.
#[derive(Clone, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct AnimationConfig {
    /// The cell of each frame, counted from 0.
    pub cells: List<Spanned<CellNumber>>,
    /// How long each frame shows, or a list with a length for each.
    pub frame_ms: Option<Spanned<FrameLengths>>,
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
