//! A `[[contrast]]` table, as written.

use gridsprite_model::contrast::Thresholds;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::name::Name;
use gridsprite_model::palette::ColorRef;
use gridsprite_model::source::{Span, Spanned};
use gridsprite_model::value::{Amount, List, Number, Scalar, expected};
use serde::{Deserialize, Deserializer};

use super::output::is_on;

const DEFAULT_MIN_DISTANCE: f64 = 60.0;

/// Holds some colours apart, in every theme.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct RuleConfig {
    /// A group: each ink that it draws is checked, in each skin.
    pub sprites: Option<Name>,
    /// Colours to check, beside or instead of a group.
    pub roles: Option<List<ColorRef>>,
    /// What they are drawn on: colours, a group, a map or one of its layers.
    pub on: Option<List<ColorRef>>,
    /// Only these inks of the group.
    pub inks: Option<Spanned<List<Spanned<InkName>>>>,
    /// Only these skins of the group.
    pub skins: Option<Spanned<List<Name>>>,
    /// Holds only the inks on a sprite's edge against `on`.
    outline: Option<Spanned<bool>>,
    /// Also checks a skin's inks against each other. It is on by default, unless `outline` is.
    between_inks: Option<Spanned<bool>>,
    /// Any two skins must be apart in at least one ink.
    between_skins: Option<Spanned<bool>>,
    /// The least distance in 8-bit RGB. By default 60, unless there is a `min_ratio`.
    min_distance: Option<Amount>,
    /// The least contrast ratio by WCAG 2, whose level AA asks 4.5 of text.
    min_ratio: Option<Number<1, 21>>,
    /// The least CIEDE2000 difference, in every kind of vision.
    min_delta_e: Option<Amount>,
}

/// An ink's character, or its slot's number.
pub struct InkName(pub String);

impl RuleConfig {
    pub fn is_outline(&self) -> bool {
        is_on(&self.outline)
    }

    /// The shades of shaded art are meant to be close to each other.
    pub fn is_between_inks(&self) -> bool {
        self.between_inks.as_ref().map_or(!self.is_outline(), |flag| flag.value)
    }

    /// Where it is asked for, if it is.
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
        let about_sprites = [
            ("inks", Spanned::place(&self.inks)),
            ("skins", Spanned::place(&self.skins)),
            ("outline", Spanned::place(&self.outline)),
            ("between_inks", Spanned::place(&self.between_inks)),
            ("between_skins", Spanned::place(&self.between_skins)),
        ];
        for (key, place) in about_sprites {
            if let Some(span) = place {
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
            Scalar::Whole(slot @ 0..=255) => Ok(Self(slot.to_string())),
            Scalar::Whole(_) => Err(expected(WHAT)),
        }
    }
}
