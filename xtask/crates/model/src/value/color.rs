//! Reads colours, and the names by which a manifest refers to the colours of a palette.

use std::fmt;

use serde::de::{Deserialize, Deserializer, Error, SeqAccess, Visitor};

use super::flag::{Argument, FromArgument, Syntax};
use super::key::{KeyValue, ValueKind};
use super::{Bounded, Entries, Scalar, Tuple, expected};
use crate::color::Rgb;
use crate::diagnostic::Diagnostics;
use crate::palette::{AnyColor, ColorName, Slot, check_name};

/// Reads a colour that is written in hexadecimal, or as `[r, g, b]`.
pub struct RgbVisitor;

impl<'de> Visitor<'de> for RgbVisitor {
    type Value = Rgb;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let help = "write \"#RRGGBB\", \"#RGB\", \"RRGGBB\", \"0xRRGGBB\" or an opaque CSS colour such as \
                    \"oklch(60% 0.1 250)\" in quotes, or [r, g, b]";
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

impl KeyValue for Rgb {
    fn kind() -> ValueKind {
        ValueKind::Color
    }
}

impl FromArgument for Rgb {
    fn syntax() -> Syntax {
        Syntax::named("COLOUR")
    }

    fn from_argument(argument: Argument<'_>) -> Result<Self, String> {
        Self::parse(argument.text()).ok_or_else(|| "expected a colour such as '#FFFFFF'".to_owned())
    }
}

impl<'de> Deserialize<'de> for ColorName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match AnyColor::deserialize(deserializer)? {
            AnyColor::Named(name) => Ok(name),
            AnyColor::Literal(_) => Err(expected(&format!("{NO_LITERAL}\n{USE_A_SLOT}"))),
        }
    }
}

impl KeyValue for ColorName {
    fn kind() -> ValueKind {
        ValueKind::AnyOf(vec![ValueKind::Pattern("^[^#]"), ValueKind::BYTE])
    }
}

pub const NO_LITERAL: &str = "a role, a slot name or a slot number";
pub const USE_A_SLOT: &str = "put this colour in a role or a slot, and name that";

impl<'de> Deserialize<'de> for AnyColor {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        const WHAT: &str = "a name, or a slot from 0 to 255";
        let word = match Scalar::read(deserializer, WHAT)? {
            Scalar::Integer(slot) => {
                let slot = u8::try_from(slot).map_err(|_| expected::<D::Error>(WHAT))?;
                return Ok(Self::Named(ColorName::Slot(Slot(slot))));
            }
            Scalar::Text(word) => word,
        };
        if word.trim().is_empty() || word.contains(char::is_control) {
            return Err(expected("a name on one line"));
        }
        let word = word.trim();
        match Rgb::parse(word).filter(|_| AnyColor::looks_literal(word)) {
            Some(color) => Ok(Self::Literal(color)),
            None => ColorName::parse(word).map(Self::Named).ok_or_else(|| expected(WHAT)),
        }
    }
}

impl KeyValue for AnyColor {
    fn kind() -> ValueKind {
        ValueKind::AnyOf(vec![ValueKind::Text, ValueKind::BYTE])
    }
}

/// `convert` has no roles, so a flag always spells its colour out.
impl FromArgument for AnyColor {
    fn syntax() -> Syntax {
        Rgb::syntax()
    }

    fn from_argument(argument: Argument<'_>) -> Result<Self, String> {
        Rgb::from_argument(argument).map(Self::Literal)
    }
}

/// Reports the keys of a table of roles that could never be looked up.
pub fn check_role_names<T>(roles: &Entries<T>, diagnostics: &mut Diagnostics) {
    diagnostics.all(roles.keys().map(check_name));
}
