//! Reads the `display` key: a panel's name, or a table of its inks and codes.

use std::fmt;
use std::sync::LazyLock;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::choices::Choice;
use super::flag::{Argument, FromArgument, Syntax};
use super::key::{KeyValue, ValueKind};
use super::table::keys;
use super::{Bounded, Entries};
use crate::color::Rgb;
use crate::depth::Depth;
use crate::display::Display;
use crate::pigment::{self, Pigment, Pigments};

static NAMES: LazyLock<Vec<&str>> =
    LazyLock::new(|| Display::ALL.iter().map(|display| display.name).collect());

keys! {
    /// A panel with a few fixed inks, such as e-paper.
    struct PanelConfig {
        required {
            /// Lists the panel's 2 to 16 inks, by name.
            inks: Entries<PigmentConfig>,
        }
        optional {
            /// Sets the number of bits in a pixel.
            #[key(default = "the least that holds the codes")]
            bpp: Option<Depth>,
            /// Stores each bit of the codes in a plane of its own.
            #[key(default = false)]
            planes: bool,
        }
    }
}

keys! {
    /// One of a panel's inks.
    struct PigmentConfig {
        required {
            /// Sets the number that the controller is sent for this ink.
            code: Bounded<u8, 0, 255>,
            /// Sets the colour that stands for this ink in art and in drivers.
            color: Rgb,
        }
        optional {
            /// Says how the ink really looks on the panel.
            #[key(default = "its `color`")]
            shows: Option<Rgb>,
        }
    }
}

impl<'de> Deserialize<'de> for Display {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(DisplayVisitor)
    }
}

impl KeyValue for Display {
    fn kind() -> ValueKind {
        ValueKind::AnyOf(vec![ValueKind::words(NAMES.iter().copied()), PanelConfig::kind()])
    }
}

impl FromArgument for Display {
    fn syntax() -> Syntax {
        Syntax::one_of("KIND", Choice::plain(NAMES.iter()))
    }

    fn from_argument(argument: Argument<'_>) -> Result<Self, String> {
        Self::named(argument.text()).ok_or_else(|| format!("expected one of: {}", NAMES.join(", ")))
    }
}

struct DisplayVisitor;

impl<'de> Visitor<'de> for DisplayVisitor {
    type Value = Display;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a display, or a table with its `inks`")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Display, E> {
        Display::named(name).ok_or_else(|| E::unknown_variant(name, &NAMES))
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Display, A::Error> {
        let config = PanelConfig::deserialize(MapAccessDeserializer::new(table))?;
        config.pigments().map(Display::custom).map_err(Error::custom)
    }
}

impl PanelConfig {
    fn pigments(&self) -> Result<Pigments, String> {
        let (count, most) = (self.inks.len(), pigment::MOST);
        if !(2..=most).contains(&count) {
            return Err(format!("a panel has 2 to {most} inks, not {count}"));
        }
        let highest = self.inks.iter().map(|(_, ink)| ink.code.0).fold(0, u8::max);
        let least = Depth::least_for(usize::from(highest) + 1).unwrap_or(Depth::Eight);
        let depth = self.bpp.unwrap_or(least);
        if depth < least {
            let bits = depth.bits();
            return Err(format!("code {highest} does not fit in `bpp = {bits}`"));
        }

        let mut pigments: Vec<Pigment> = Vec::new();
        for (name, PigmentConfig { code, color, shows }) in self.inks.iter() {
            let new = Pigment { nominal: *color, shown: shows.unwrap_or(*color), code: code.0 };
            let mut earlier = self.inks.keys().zip(&pigments);
            if let Some((other, what)) =
                earlier.find_map(|(name, old)| Some((name, clash(old, &new)?)))
            {
                return Err(format!("the inks `{other}` and `{name}` have the same {what}"));
            }
            pigments.push(new);
        }
        Ok(Pigments::new(&pigments, depth, self.planes))
    }
}

/// Names what two inks have in common, if that would keep them from being told apart.
fn clash(one: &Pigment, other: &Pigment) -> Option<&'static str> {
    let theirs = [other.nominal, other.shown];
    if one.code == other.code {
        Some("code")
    } else {
        (theirs.contains(&one.nominal) || theirs.contains(&one.shown)).then_some("colour")
    }
}
