//! A `[[contrast]]` table, as written.

use serde::{Deserialize, Deserializer};

use super::fault::expected;
use super::value::{Amount, List, Scalar};
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::model::palette::ColorRef;
use crate::name::Name;
use crate::source::{Span, Spanned};

const DEFAULT_MIN_DISTANCE: f64 = 60.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RuleConfig {
    pub sprites: Option<Name>,
    pub roles: Option<List<ColorRef>>,
    pub on: Option<List<ColorRef>>,
    pub inks: Option<Spanned<List<Spanned<InkName>>>>,
    pub skins: Option<Spanned<List<Name>>>,
    between_inks: Option<Spanned<bool>>,
    min_distance: Option<Amount>,
    min_delta_e: Option<Amount>,
}

/// An ink's character, or its slot's number.
pub(crate) struct InkName(pub String);

/// How far apart a rule holds its colours.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Thresholds {
    /// Euclidean, in 8-bit RGB.
    pub distance: f64,
    /// CIEDE2000, in every kind of vision.
    pub delta_e: Option<f64>,
}

impl RuleConfig {
    pub fn is_between_inks(&self) -> bool {
        self.between_inks.as_ref().is_none_or(|flag| flag.value)
    }

    pub fn thresholds(&self) -> Thresholds {
        Thresholds {
            distance: self.min_distance.map_or(DEFAULT_MIN_DISTANCE, |amount| amount.0),
            delta_e: self.min_delta_e.map(|amount| amount.0),
        }
    }

    /// Reports keys that do not fit together. `table` is where the rule starts.
    pub(super) fn validate(&self, table: &Span, diagnostics: &mut Diagnostics) {
        let needs_on = self.roles.is_some() || !self.is_between_inks();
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
            ("between_inks", Spanned::place(&self.between_inks)),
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
