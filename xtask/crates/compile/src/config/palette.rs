//! Reads a palette file in TOML, and declares its keys. `resolve` follows `extends` later.

use std::fmt;
use std::sync::Arc;

use gridsprite_model::adjust::Adjust;
use gridsprite_model::color::Rgb;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::limits;
use gridsprite_model::name::{Name, refuse_duplicates};
use gridsprite_model::palette::{AnyColor, ColorName, ColorRef, Slot, SlotEntry, check_name};
use gridsprite_model::source::{Source, Spanned};
use gridsprite_model::value::color::{RgbVisitor, check_role_names};
use gridsprite_model::value::key::{KeyValue, ValueKind};
use gridsprite_model::value::table::keys;
use gridsprite_model::value::{Bounded, Entries, List, Number};
use serde::Deserialize;
use serde::de::value::MapAccessDeserializer;
use serde::de::{Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::document::Document;

#[derive(Clone)]
pub struct PaletteFile {
    pub name: Name,
    /// This is `None` if the file has an error, which was reported.
    pub body: Option<PaletteBody>,
}

#[derive(Clone, Default)]
pub struct PaletteBody {
    pub extends: Option<Name>,
    /// How the inherited slots are changed.
    pub adjust: Option<Adjust>,
    /// The file that the palette was adopted from, which then is not loaded as a palette.
    pub replaces: Option<Name>,
    /// The slots, each under its number or under a name that it inherits.
    pub slots: Vec<(ColorRef, SlotEntry)>,
    pub roles: Vec<(Name, Spanned<AnyColor>)>,
    pub locked: Vec<ColorRef>,
}

impl PaletteBody {
    /// Makes a palette that is just these slots, in order.
    pub fn of_slots(slots: impl IntoIterator<Item = SlotEntry>) -> Self {
        let numbered = (0..=u8::MAX).zip(slots);
        let keyed = numbered
            .map(|(slot, entry)| (entry.color.span.with(ColorName::Slot(Slot(slot))), entry));
        Self { slots: keyed.collect(), ..Self::default() }
    }
}

/// Makes a slot of each role that is a colour, under the role's name. These are the slots of a
/// palette that lists none.
pub fn slots_of_roles<'a>(
    roles: impl IntoIterator<Item = &'a (Name, Spanned<AnyColor>)>,
) -> Vec<SlotEntry> {
    let slots = roles.into_iter().filter_map(|(name, color)| {
        let AnyColor::Literal(literal) = color.value else { return None };
        Some(SlotEntry { name: Some(name.clone()), ..SlotEntry::unnamed(color.span.with(literal)) })
    });
    slots.take(limits::SLOTS).collect()
}

keys! {
    /// A table of up to 256 colours, which makes a theme.
    pub(super) struct PaletteConfig {
        optional {
            /// Names the theme.
            #[key(default = "the file's name")]
            name: Option<Name>,
            /// Names the palette whose slots and roles this one starts from.
            extends: Option<Name>,
            /// Names the file beside this one that it was adopted from. That file then is not
            /// loaded as a palette.
            replaces: Option<Name>,
            /// Changes all the inherited slots.
            adjust: Option<Spanned<AdjustConfig>>,
            /// Gives each colour, under its number from 0 or under an inherited name.
            slots: Entries<Spanned<SlotConfig>>,
            /// Gives roles another slot, or a colour, under this palette.
            roles: Entries<Spanned<AnyColor>>,
            /// Lists the slots and roles that no fix may change.
            locked: Option<List<ColorRef>>,
        }
    }
}

keys! {
    /// Changes to colours, in Oklab.
    struct AdjustConfig {
        optional {
            /// Steepens lightness about its middle. 1 changes nothing.
            contrast: Option<Factor>,
            /// Multiplies lightness.
            lightness: Option<Factor>,
            /// Multiplies chroma, so 0 makes every colour grey.
            chroma: Option<Factor>,
            /// Turns the hue by this many degrees.
            hue: Option<Number<-360, 360>>,
            /// Moves each colour straight toward another.
            mix: Option<MixConfig>,
        }
    }
}

type Factor = Number<0, 10>;

keys! {
    /// A step toward one colour.
    struct MixConfig {
        required {
            /// Gives the colour to move toward.
            color: Rgb,
            /// Says how far to move: 0 is not at all, and 1 is all the way.
            amount: Number<0, 1>,
        }
    }
}

enum SlotConfig {
    Color(Rgb),
    Table(SlotTable),
}

keys! {
    /// A colour with a name or a pin.
    struct SlotTable {
        required {
            /// Gives the slot's colour.
            color: Spanned<Rgb>,
        }
        optional {
            /// Names the slot, for roles and skins to refer to.
            name: Option<Name>,
            /// Pins the RGB565 value that the colour must pack to, where an outside table says so.
            rgb565: Option<Spanned<Bounded<u16, 0, 0xFFFF>>>,
        }
    }
}

/// Reads a palette in gridsprite's own format. A file with errors still gives its name.
pub fn parse(
    source: &Arc<Source>,
    default_name: &str,
    diagnostics: &mut Diagnostics,
) -> PaletteFile {
    let errors = diagnostics.errors();
    let default_name = source.span(0..0).with(default_name.to_owned());
    let document = diagnostics.ok(Document::parse(source));
    let Some(config) = document.and_then(|document| document.read::<PaletteConfig>(diagnostics))
    else {
        return PaletteFile { name: default_name, body: None };
    };
    check_role_names(&config.roles, diagnostics);
    refuse_duplicates("role", config.roles.keys(), diagnostics);

    let mut slots: Vec<(ColorRef, SlotEntry)> = Vec::new();
    for (key, slot) in config.slots.0 {
        let key = diagnostics.ok(slot_key(&key));
        let entry = diagnostics.ok(slot_entry(slot));
        slots.extend(key.zip(entry));
    }
    if let (Some(adjust), None) = (&config.adjust, &config.extends) {
        let message = "`[adjust]` changes inherited slots, and this palette inherits none";
        let help = "name the palette to start from in `extends`";
        diagnostics.push(Diagnostic::error(Code::Missing, &adjust.span, message).help(help));
    }
    let body = PaletteBody {
        extends: config.extends,
        adjust: config.adjust.map(|adjust| adjust.value.into()),
        replaces: config.replaces,
        slots,
        roles: config.roles.0,
        locked: config.locked.map(|locked| locked.0).unwrap_or_default(),
    };
    PaletteFile {
        name: config.name.unwrap_or(default_name),
        body: (diagnostics.errors() == errors).then_some(body),
    }
}

fn slot_key(key: &Name) -> Result<ColorRef, Diagnostic> {
    let name = ColorName::parse(key).ok_or_else(|| {
        let message = format!("there is no slot {key}: a palette has at most 256, from 0");
        Diagnostic::error(Code::Limit, &key.span, message)
    })?;
    Ok(key.span.with(name))
}

fn slot_entry(slot: Spanned<SlotConfig>) -> Result<SlotEntry, Diagnostic> {
    match slot.value {
        SlotConfig::Color(color) => Ok(SlotEntry::unnamed(slot.span.with(color))),
        SlotConfig::Table(SlotTable { name, color, rgb565 }) => {
            name.iter().try_for_each(check_name)?;
            let pin = rgb565.map(|pin| pin.map(|pin| pin.0));
            Ok(SlotEntry { name, pin, ..SlotEntry::unnamed(color) })
        }
    }
}

impl From<AdjustConfig> for Adjust {
    fn from(config: AdjustConfig) -> Self {
        let factor = |factor: Option<Factor>| factor.map_or(1.0, |factor| factor.0);
        Self {
            contrast: factor(config.contrast),
            lightness: factor(config.lightness),
            chroma: factor(config.chroma),
            hue: config.hue.map_or(0.0, |degrees| degrees.0),
            mix: config.mix.map(|mix| (mix.color, mix.amount.0)),
        }
    }
}

impl KeyValue for SlotConfig {
    fn kind() -> ValueKind {
        ValueKind::AnyOf(vec![ValueKind::Color, SlotTable::kind()])
    }
}

impl<'de> Deserialize<'de> for SlotConfig {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct SlotVisitor;

        impl<'de> Visitor<'de> for SlotVisitor {
            type Value = SlotConfig;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                RgbVisitor.expecting(f)
            }

            fn visit_str<E: Error>(self, text: &str) -> Result<SlotConfig, E> {
                RgbVisitor.visit_str(text).map(SlotConfig::Color)
            }

            fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<SlotConfig, A::Error> {
                RgbVisitor.visit_seq(items).map(SlotConfig::Color)
            }

            fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<SlotConfig, A::Error> {
                SlotTable::deserialize(MapAccessDeserializer::new(table)).map(SlotConfig::Table)
            }
        }

        deserializer.deserialize_any(SlotVisitor)
    }
}
