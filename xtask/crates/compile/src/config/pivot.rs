//! A pivot, as written.

use std::fmt;

use gridsprite_model::pixmap::Size;
use gridsprite_model::sprite::Pivot;
use gridsprite_model::value::{Coordinate, Tuple, expected};
use serde::de::{Deserialize, Deserializer, Error, SeqAccess, Visitor};

const SHAPE: &str = "`[x, y]`, \"center\" or \"bottom\"";

#[derive(Clone, Copy)]
pub enum PivotConfig {
    At(Pivot),
    Center,
    /// The middle of the last row.
    Bottom,
}

impl PivotConfig {
    pub fn named(word: &str) -> Option<Self> {
        match word {
            "center" | "centre" => Some(Self::Center),
            "bottom" => Some(Self::Bottom),
            _ => None,
        }
    }

    pub fn in_frame(self, size: Size) -> Pivot {
        // Loading holds both sides to `limits::SIDE`, so they fit.
        let width = size.width as i16;
        let height = size.height as i16;
        match self {
            Self::At(pivot) => pivot,
            Self::Center => Pivot { x: width / 2, y: height / 2 },
            Self::Bottom => Pivot { x: width / 2, y: height - 1 },
        }
    }
}

impl<'de> Deserialize<'de> for PivotConfig {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(PivotVisitor)
    }
}

struct PivotVisitor;

impl<'de> Visitor<'de> for PivotVisitor {
    type Value = PivotConfig;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(SHAPE)
    }

    fn visit_str<E: Error>(self, word: &str) -> Result<PivotConfig, E> {
        PivotConfig::named(word).ok_or_else(|| expected(SHAPE))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<PivotConfig, A::Error> {
        let [x, y]: [Coordinate; 2] = Tuple::shaped(SHAPE).visit_seq(items)?;
        Ok(PivotConfig::At(Pivot { x: x.0, y: y.0 }))
    }
}
