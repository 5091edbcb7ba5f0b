//! Reads the colours of a palette file, each of which may be a design token.

use std::fmt;

use gridsprite_import::tokens::alias;
use gridsprite_model::color::Rgb;
use gridsprite_model::name::Name;
use gridsprite_model::source::Spanned;
use gridsprite_model::value::Bounded;
use gridsprite_model::value::color::RgbVisitor;
use gridsprite_model::value::key::{KeyValue, ValueKind};
use gridsprite_model::value::table::keys;
use serde::Deserialize;
use serde::de::value::MapAccessDeserializer;
use serde::de::{Deserializer, Error, MapAccess, SeqAccess, Visitor};

/// A colour that is spelt out, or the name of a token, which is written `"{name}"`.
#[derive(Clone)]
pub enum ColorSource {
    Literal(Rgb),
    Token(String),
}

keys! {
    /// A colour with a name or a pin.
    #[derive(Clone)]
    pub struct SlotTable {
        required {
            /// Gives the slot's colour.
            pub color: Spanned<ColorSource>,
        }
        optional {
            /// Names the slot, for roles and skins to refer to.
            pub name: Option<Name>,
            /// Pins the RGB565 value that the colour must pack to, where an outside table says so.
            pub rgb565: Option<Spanned<Bounded<u16, 0, 0xFFFF>>>,
        }
    }
}

/// A value of `[slots]`.
pub(super) enum SlotConfig {
    Color(ColorSource),
    Table(SlotTable),
}

impl SlotConfig {
    pub fn into_table(slot: Spanned<Self>) -> SlotTable {
        match slot.value {
            Self::Color(color) => {
                SlotTable { color: slot.span.with(color), name: None, rgb565: None }
            }
            Self::Table(table) => table,
        }
    }
}

impl KeyValue for ColorSource {
    fn kind() -> ValueKind {
        ValueKind::AnyOf(vec![ValueKind::Color, ValueKind::Pattern(r"^\{.+\}$")])
    }
}

impl KeyValue for SlotConfig {
    fn kind() -> ValueKind {
        ValueKind::AnyOf(vec![ColorSource::kind(), SlotTable::kind()])
    }
}

struct SourceVisitor;

impl<'de> Visitor<'de> for SourceVisitor {
    type Value = ColorSource;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        RgbVisitor.expecting(f)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<ColorSource, E> {
        match alias(text) {
            Some(token) => Ok(ColorSource::Token(token.to_owned())),
            None => RgbVisitor.visit_str(text).map(ColorSource::Literal),
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<ColorSource, A::Error> {
        RgbVisitor.visit_seq(items).map(ColorSource::Literal)
    }
}

impl<'de> Deserialize<'de> for ColorSource {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(SourceVisitor)
    }
}

struct SlotVisitor;

impl<'de> Visitor<'de> for SlotVisitor {
    type Value = SlotConfig;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        SourceVisitor.expecting(f)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<SlotConfig, E> {
        SourceVisitor.visit_str(text).map(SlotConfig::Color)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<SlotConfig, A::Error> {
        SourceVisitor.visit_seq(items).map(SlotConfig::Color)
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<SlotConfig, A::Error> {
        SlotTable::deserialize(MapAccessDeserializer::new(table)).map(SlotConfig::Table)
    }
}

impl<'de> Deserialize<'de> for SlotConfig {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(SlotVisitor)
    }
}
