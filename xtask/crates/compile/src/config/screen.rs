//! A `[[screens]]` table, as written.

use std::fmt;

use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::name::Name;
use gridsprite_model::pixmap::{Area, Size};
use gridsprite_model::source::{Span, Spanned};
use gridsprite_model::value::color::AnyColor;
use gridsprite_model::value::{Bounded, Coordinates, List, Side, tables};
use serde::Deserialize;
use serde::de::{Deserializer, Error, Visitor};

/// The key that makes an item what it is, and the others that it then takes.
const KINDS: [(&str, &[&str]); 4] = [
    ("rect", &["color"]),
    ("sprite", &["at", "skin", "frame", "scale"]),
    ("map", &["at", "skin"]),
    ("text", &["at", "font", "color", "width", "align"]),
];

/// A mock-up of what a program draws. It adds nothing to an output.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct ScreenConfig {
    /// What `preview --screen` calls it.
    pub name: Name,
    /// Its width and height, in pixels.
    pub size: Spanned<Size>,
    /// The colour behind its items. By default a blank panel.
    pub background: Option<Spanned<AnyColor>>,
    /// What it draws, in order.
    #[serde(default, deserialize_with = "tables")]
    pub items: Vec<Spanned<ItemConfig>>,
}

/// A rectangle, a sprite, a map or some text.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct ItemConfig {
    /// Fills this rectangle with `color`.
    pub rect: Option<Spanned<Area>>,
    /// Draws this sprite, as `GROUP/NAME`.
    pub sprite: Option<Name>,
    /// Draws this map, as `GROUP/NAME`.
    pub map: Option<Name>,
    /// Draws this text. A list has one for each translation.
    pub text: Option<Spanned<List<Spanned<Words>>>>,
    /// Where its top left corner is.
    pub at: Option<Spanned<Coordinates>>,
    /// The colour of a rectangle or of text.
    pub color: Option<Spanned<AnyColor>>,
    /// The skin of a sprite or a map.
    pub skin: Option<Name>,
    /// The frame of a sprite, from 0.
    pub frame: Option<Spanned<Bounded<usize, 0, { u32::MAX as i64 }>>>,
    /// How many times a sprite is enlarged.
    pub scale: Option<Spanned<Bounded<u16, 1, 64>>>,
    /// The font of text.
    pub font: Option<Name>,
    /// The most that a line of text may take, in pixels.
    pub width: Option<Spanned<Side>>,
    /// Where a line of text stands within its `width`.
    pub align: Option<Spanned<Align>>,
}

/// Text to draw. Unlike a name, it keeps its spaces and may have several lines.
pub struct Words(pub String);

/// Where a line stands within its `width`.
#[derive(Clone, Copy, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Align {
    #[default]
    Left,
    #[serde(alias = "centre")]
    Center,
    Right,
}

impl ScreenConfig {
    /// Whether any of its colours is a palette's.
    pub(super) fn names_a_color(&self) -> bool {
        let mut colors =
            self.items.iter().map(|item| &item.color).chain([&self.background]).flatten();
        colors.any(|color| matches!(color.value, AnyColor::Named(_)))
    }

    pub(super) fn validate(&self, diagnostics: &mut Diagnostics) {
        for item in &self.items {
            item.validate(&item.span, diagnostics);
        }
    }
}

impl ItemConfig {
    /// Reports keys that do not fit together. `table` is where the item starts.
    fn validate(&self, table: &Span, diagnostics: &mut Diagnostics) {
        let keys = self.keys();
        let has = |key: &str| keys.iter().any(|(written, _)| *written == key);
        let Some((kind, others)) = KINDS.into_iter().find(|(kind, _)| has(kind)) else {
            let message = "this item draws nothing: it needs `rect`, `sprite`, `map` or `text`";
            return diagnostics.push(Diagnostic::error(Code::Missing, table, message));
        };
        for (key, span) in keys.iter().filter(|(key, _)| *key != kind && !others.contains(key)) {
            let message = format!("an item with `{kind}` takes no `{key}`");
            let help = format!("it takes: {}", others.join(", "));
            diagnostics.push(Diagnostic::error(Code::Value, span, message).help(help));
        }
        for (key, needed) in [("rect", "color"), ("text", "font"), ("align", "width")] {
            if has(key) && !has(needed) {
                let message = format!("missing key `{needed}`, which an item with `{key}` needs");
                diagnostics.push(Diagnostic::error(Code::Missing, table, message));
            }
        }
    }

    /// Those that are written, each with the place of its value.
    fn keys(&self) -> Vec<(&'static str, &Span)> {
        let all = [
            ("rect", Spanned::place(&self.rect)),
            ("sprite", Spanned::place(&self.sprite)),
            ("map", Spanned::place(&self.map)),
            ("text", Spanned::place(&self.text)),
            ("at", Spanned::place(&self.at)),
            ("color", Spanned::place(&self.color)),
            ("skin", Spanned::place(&self.skin)),
            ("frame", Spanned::place(&self.frame)),
            ("scale", Spanned::place(&self.scale)),
            ("font", Spanned::place(&self.font)),
            ("width", Spanned::place(&self.width)),
            ("align", Spanned::place(&self.align)),
        ];
        all.into_iter().filter_map(|(key, place)| Some((key, place?))).collect()
    }
}

impl<'de> Deserialize<'de> for Words {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct WordsVisitor;

        impl Visitor<'_> for WordsVisitor {
            type Value = Words;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("text in quotes")
            }

            fn visit_str<E: Error>(self, text: &str) -> Result<Words, E> {
                Ok(Words(text.to_owned()))
            }
        }

        deserializer.deserialize_any(WordsVisitor)
    }
}
