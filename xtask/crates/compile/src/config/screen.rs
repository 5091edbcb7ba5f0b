//! Declares the keys of a `[[screens]]` table and of its items, and checks that they fit together.

use std::fmt;

use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::name::Name;
use gridsprite_model::palette::AnyColor;
use gridsprite_model::pixmap::{Area, Size};
use gridsprite_model::source::{Span, Spanned};
use gridsprite_model::value::choices::choices;
use gridsprite_model::value::geometry::Coordinates;
use gridsprite_model::value::key::{KeyValue, ValueKind};
use gridsprite_model::value::table::{KeyTable, keys};
use gridsprite_model::value::{Bounded, List, Side};
use serde::Deserialize;
use serde::de::{Deserializer, Error, Visitor};

/// Each kind of item: the key that selects the kind, and the other keys that it takes.
const KINDS: [(&str, &[&str]); 4] = [
    ("rect", &["color"]),
    ("sprite", &["at", "skin", "frame", "scale"]),
    ("map", &["at", "skin"]),
    ("text", &["at", "font", "color", "width", "align"]),
];

keys! {
    /// A mock-up of what a program draws. It adds nothing to an output.
    pub struct ScreenConfig {
        required {
            /// Names the screen, for `preview --screen`.
            pub name: Name,
            /// Gives the screen's width and height, in pixels.
            pub size: Spanned<Size>,
        }
        optional {
            /// Sets the colour behind the items.
            #[key(default = "a blank panel")]
            pub background: Option<Spanned<AnyColor>>,
            /// Lists what is drawn, in order.
            pub items: Vec<Spanned<ItemConfig>>,
        }
    }
}

keys! {
    /// A rectangle, a sprite, a map or some text.
    pub struct ItemConfig {
        optional {
            /// Fills this rectangle with `color`.
            pub rect: Option<Spanned<Area>>,
            /// Draws this sprite, given as `GROUP/NAME`.
            pub sprite: Option<Name>,
            /// Draws this map, given as `GROUP/NAME`.
            pub map: Option<Name>,
            /// Draws this text. A list has one item for each translation.
            pub text: Option<Spanned<List<Spanned<ScreenText>>>>,
            /// Places the item's top left corner.
            pub at: Option<Spanned<Coordinates>>,
            /// Sets the colour of a rectangle or of text.
            pub color: Option<Spanned<AnyColor>>,
            /// Chooses the skin of a sprite or a map.
            pub skin: Option<Name>,
            /// Chooses the frame of a sprite, counted from 0.
            pub frame: Option<Spanned<Bounded<usize, 0, { u32::MAX as i64 }>>>,
            /// Enlarges a sprite this many times.
            pub scale: Option<Spanned<Bounded<u16, 1, 64>>>,
            /// Chooses the font of text.
            pub font: Option<Name>,
            /// Limits the width of a line of text, in pixels.
            pub width: Option<Spanned<Side>>,
            /// Chooses where a line of text stands within its `width`.
            #[key(default = Align::default())]
            pub align: Option<Spanned<Align>>,
        }
    }
}

/// Text to draw. Unlike a name, it keeps its spaces and may have several lines.
pub(crate) struct ScreenText(pub String);

choices! {
    /// Where a line of text stands within its `width`.
    #[derive(Default)]
    pub enum Align {
        /// Starts the line at the left edge.
        #[default]
        Left = "left",
        /// Centres the line.
        #[serde(alias = "centre")]
        Center = "center",
        /// Ends the line at the right edge.
        Right = "right",
    }
}

impl ScreenConfig {
    /// Returns true if any of the screen's colours is a role or a slot.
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
        let keys: Vec<(&str, &Span)> = self.written_keys().collect();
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
}

impl KeyValue for ScreenText {
    fn kind() -> ValueKind {
        ValueKind::Text
    }
}

impl<'de> Deserialize<'de> for ScreenText {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct WordsVisitor;

        impl Visitor<'_> for WordsVisitor {
            type Value = ScreenText;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("text in quotes")
            }

            fn visit_str<E: Error>(self, text: &str) -> Result<ScreenText, E> {
                Ok(ScreenText(text.to_owned()))
            }
        }

        deserializer.deserialize_any(WordsVisitor)
    }
}
