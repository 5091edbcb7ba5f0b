//! How a file writes a colour, refers to one, and names a display.

use std::fmt;
use std::sync::LazyLock;

use serde::de::{Deserialize, Deserializer, EnumAccess, Error, SeqAccess, Visitor};

use super::fault::expected;
use super::value::{Bounded, Entries, Scalar, Tuple};
use crate::diagnostic::Diagnostics;
use crate::model::color::Rgb;
use crate::model::display::Display;
use crate::model::palette::{ColorName, ColorRef, Slot, check_name};

pub(super) struct RgbVisitor;

impl<'de> Visitor<'de> for RgbVisitor {
    type Value = Rgb;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let help = r##"write "#RRGGBB", "#RGB", "RRGGBB" or "0xRRGGBB" in quotes, or [r, g, b]"##;
        write!(f, "a colour\n{help}")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Rgb, E> {
        Rgb::parse(text).ok_or_else(|| E::invalid_value(serde::de::Unexpected::Str(text), &self))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Rgb, A::Error> {
        let channels: [Bounded<u8, 0, 255>; 3] = Tuple::shaped("`[r, g, b]`").visit_seq(items)?;
        Ok(Rgb(channels.map(|channel| channel.0)))
    }
}

impl<'de> Deserialize<'de> for Rgb {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(RgbVisitor)
    }
}

impl<'de> Deserialize<'de> for ColorName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        const WHAT: &str = "a name, or a slot from 0 to 255";
        let word = match Scalar::read(deserializer, WHAT)? {
            Scalar::Whole(slot) => {
                let slot = u8::try_from(slot).map_err(|_| expected::<D::Error>(WHAT))?;
                return Ok(Self::Slot(Slot(slot)));
            }
            Scalar::Text(word) => word,
        };
        if word.trim().is_empty() || word.contains(char::is_control) {
            return Err(expected("a name on one line"));
        }
        let word = word.trim();
        if word.starts_with('#') && Rgb::parse(word).is_some() {
            return Err(expected(
                "a role, a slot name or a slot number\n\
                 colours are defined in palettes; put this one in a slot",
            ));
        }
        Self::parse(word).ok_or_else(|| expected(WHAT))
    }
}

/// Reports the keys of a table of roles that could never be looked up.
pub(super) fn check_role_names(roles: &Entries<ColorRef>, diagnostics: &mut Diagnostics) {
    diagnostics.all(roles.keys().map(check_name));
}

impl<'de> Deserialize<'de> for Display {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        static NAMES: LazyLock<Vec<&str>> =
            LazyLock::new(|| Display::ALL.iter().map(|display| display.name).collect());

        struct DisplayVisitor;

        impl<'de> Visitor<'de> for DisplayVisitor {
            type Value = Display;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("the name of a display")
            }

            fn visit_enum<A: EnumAccess<'de>>(self, word: A) -> Result<Display, A::Error> {
                let (name, _): (String, _) = word.variant()?;
                Display::named(&name).ok_or_else(|| Error::unknown_variant(&name, &NAMES))
            }
        }

        deserializer.deserialize_enum("Display", &NAMES, DisplayVisitor)
    }
}
