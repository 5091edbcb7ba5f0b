//! Reads a pivot, which is the pixel by which a sprite is placed.

use std::fmt;

use gridsprite_model::pixmap::Size;
use gridsprite_model::sprite::Pivot;
use gridsprite_model::value::flag::{Argument, FromArgument, Syntax, comma_separated};
use gridsprite_model::value::geometry::Coordinates;
use gridsprite_model::value::key::{KeyValue, ValueKind};
use gridsprite_model::value::{Coordinate, Tuple, expected};
use serde::de::{Deserialize, Deserializer, Error, SeqAccess, Visitor};

const SHAPE: &str = "`[x, y]`, \"center\" or \"bottom\"";

#[derive(Clone, Copy)]
pub(crate) enum PivotConfig {
    At(Pivot),
    Center,
    /// The middle of the last row.
    Bottom,
}

impl PivotConfig {
    fn named(word: &str) -> Option<Self> {
        match word {
            "center" | "centre" => Some(Self::Center),
            "bottom" => Some(Self::Bottom),
            _ => None,
        }
    }

    pub fn in_frame(self, size: Size) -> Pivot {
        // Both sides are at most `limits::SIDE`, so they fit in an `i16`.
        let width = size.width as i16;
        let height = size.height as i16;
        match self {
            Self::At(pivot) => pivot,
            Self::Center => Pivot { x: width / 2, y: height / 2 },
            Self::Bottom => Pivot { x: width / 2, y: height - 1 },
        }
    }
}

impl KeyValue for PivotConfig {
    fn kind() -> ValueKind {
        ValueKind::AnyOf(vec![ValueKind::words(["center", "bottom"]), Coordinates::kind()])
    }
}

impl FromArgument for PivotConfig {
    fn syntax() -> Syntax {
        Syntax::named("X,Y").allowing_hyphen()
    }

    fn from_argument(argument: Argument<'_>) -> Result<Self, String> {
        if let Some(&[x, y]) = comma_separated(argument.text()).as_deref() {
            return Ok(Self::At(Pivot { x, y }));
        }
        Self::named(argument.text())
            .ok_or_else(|| "expected a pixel such as 8,15, or center, or bottom".to_owned())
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
