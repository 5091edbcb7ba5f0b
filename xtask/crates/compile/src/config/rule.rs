//! Declares the keys of a `[[contrast]]` table, and checks that they fit together.

use gridsprite_model::contrast::Thresholds;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::name::Name;
use gridsprite_model::palette::ColorRef;
use gridsprite_model::source::{Span, Spanned};
use gridsprite_model::value::key::{KeyTag, KeyValue, ValueKind};
use gridsprite_model::value::table::{KeyTable, keys};
use gridsprite_model::value::{Amount, List, Number, Scalar, expected};
use serde::{Deserialize, Deserializer};

use super::output::is_on;

const DEFAULT_MIN_DISTANCE: f64 = 60.0;

keys! {
    /// A rule that holds some colours apart, in every theme.
    pub struct RuleConfig {
        optional {
            /// Names a group. Each ink that it draws is checked, in each skin.
            pub sprites: Option<Name>,
            /// Lists colours to check, beside or instead of a group.
            pub roles: Option<List<ColorRef>>,
            /// Lists what those are drawn on: colours, a group, a map or one of its layers.
            pub on: Option<List<ColorRef>>,
            /// Checks only these inks of the group.
            #[key(tag = SpriteRules)]
            pub inks: Option<Spanned<List<Spanned<InkName>>>>,
            /// Checks only these skins of the group.
            #[key(tag = SpriteRules)]
            pub skins: Option<Spanned<List<Name>>>,
            /// Checks only the inks on a sprite's edge against `on`.
            #[key(tag = SpriteRules)]
            outline: Option<Spanned<bool>>,
            /// Also checks a skin's inks against each other.
            #[key(default = "true, unless `outline` is", tag = SpriteRules)]
            between_inks: Option<Spanned<bool>>,
            /// Requires any two skins to be apart in at least one ink.
            #[key(tag = SpriteRules)]
            between_skins: Option<Spanned<bool>>,
            /// Sets the least distance in 8-bit RGB.
            #[key(default = format!("{DEFAULT_MIN_DISTANCE}, unless there is a `min_ratio`"))]
            min_distance: Option<Amount>,
            /// Sets the least contrast ratio by WCAG 2, whose level AA asks 4.5 of text.
            min_ratio: Option<Number<1, 21>>,
            /// Sets the least CIEDE2000 difference, in every kind of vision.
            min_delta_e: Option<Amount>,
        }
    }
}

/// An ink's character, or its slot's number.
pub(crate) struct InkName(pub String);

impl RuleConfig {
    pub fn is_outline(&self) -> bool {
        is_on(&self.outline)
    }

    /// Returns true if a skin's inks are checked against each other. `outline` turns that off by
    /// default, since it is for shaded art, whose shades are meant to be close.
    pub fn is_between_inks(&self) -> bool {
        self.between_inks.as_ref().map_or(!self.is_outline(), |flag| flag.value)
    }

    /// Returns where `between_skins = true` is written, if it is.
    pub fn between_skins(&self) -> Option<&Span> {
        self.between_skins.as_ref().filter(|flag| flag.value).map(|flag| &flag.span)
    }

    pub fn thresholds(&self) -> Thresholds {
        let ratio = self.min_ratio.map(|ratio| ratio.0);
        let default_distance = ratio.is_none().then_some(DEFAULT_MIN_DISTANCE);
        Thresholds {
            distance: self.min_distance.map(|amount| amount.0).or(default_distance),
            ratio,
            delta_e: self.min_delta_e.map(|amount| amount.0),
        }
    }

    /// Reports keys that do not fit together. `table` is where the rule starts.
    pub(super) fn validate(&self, table: &Span, diagnostics: &mut Diagnostics) {
        let is_within_group = self.is_between_inks() || self.between_skins().is_some();
        let needs_on = self.roles.is_some() || self.is_outline() || !is_within_group;
        if self.sprites.is_none() && self.roles.is_none() {
            let message = "this rule has nothing to check: it needs `sprites` or `roles`";
            diagnostics.push(Diagnostic::error(Code::Missing, table, message));
        } else if needs_on && self.on.is_none() {
            diagnostics.push(Diagnostic::error(Code::Missing, table, "missing key `on`"));
        }
        if self.sprites.is_some() {
            return;
        }
        for (key, span) in self.keys_tagged(KeyTag::SpriteRules) {
            if let Some(span) = span {
                let message = format!("`{key}` needs `sprites` in its rule");
                diagnostics.push(Diagnostic::error(Code::Value, span, message));
            }
        }
    }
}

impl<'de> Deserialize<'de> for InkName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        const WHAT: &str = "an ink's character, or a slot from 0 to 255";
        match Scalar::read(deserializer, WHAT)? {
            Scalar::Text(character) => Ok(Self(character)),
            Scalar::Integer(slot @ 0..=255) => Ok(Self(slot.to_string())),
            Scalar::Integer(_) => Err(expected(WHAT)),
        }
    }
}

impl KeyValue for InkName {
    fn kind() -> ValueKind {
        ValueKind::AnyOf(vec![ValueKind::Text, ValueKind::BYTE])
    }
}
