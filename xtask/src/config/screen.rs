//! A `[[screens]]` table, as written.

use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, Error, Visitor};

use super::color::AnyColor;
use super::value::{Bounded, Coordinates, List, Side, tables};
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::model::pixmap::{Area, Size};
use crate::name::Name;
use crate::source::{Span, Spanned};

/// The key that makes an item what it is, and the others that it then takes.
const KINDS: [(&str, &[&str]); 4] = [
    ("rect", &["color"]),
    ("sprite", &["at", "skin", "frame", "scale"]),
    ("map", &["at", "skin"]),
    ("text", &["at", "font", "color", "width", "align"]),
];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ScreenConfig {
    pub name: Name,
    pub size: Spanned<Size>,
    pub background: Option<Spanned<AnyColor>>,
    #[serde(default, deserialize_with = "tables")]
    pub items: Vec<Spanned<ItemConfig>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ItemConfig {
    pub rect: Option<Spanned<Area>>,
    pub sprite: Option<Name>,
    pub map: Option<Name>,
    /// One for each translation.
    pub text: Option<Spanned<List<Spanned<Words>>>>,
    pub at: Option<Spanned<Coordinates>>,
    pub color: Option<Spanned<AnyColor>>,
    pub skin: Option<Name>,
    pub frame: Option<Spanned<Bounded<usize, 0, { u32::MAX as i64 }>>>,
    pub scale: Option<Spanned<Bounded<u16, 1, 64>>>,
    pub font: Option<Name>,
    pub width: Option<Spanned<Side>>,
    pub align: Option<Spanned<Align>>,
}

/// Text to draw. Unlike a name, it keeps its spaces and may have several lines.
pub(crate) struct Words(pub String);

/// Where a line stands within its `width`.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Align {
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
