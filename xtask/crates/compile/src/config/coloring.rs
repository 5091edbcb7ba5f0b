//! Defines the values of the keys that decide a group's alpha and colours.

use gridsprite_model::limits;
use gridsprite_model::value::choices::choices;
use gridsprite_model::value::flag::{Argument, FromArgument, Syntax};
use gridsprite_model::value::key::{KeyValue, ValueKind};
use gridsprite_model::value::{Scalar, expected};
use serde::{Deserialize, Deserializer};

choices! {
    /// What becomes of pixels that are partly transparent.
    pub enum Alpha {
        /// Makes each pixel either opaque or transparent.
        Cut = "cut",
        /// Keeps soft pixels soft.
        Keep = "keep",
        /// Stores coverage with no colour, to be drawn in any colour.
        Only = "only",
    }
}

/// The colours that a group is reduced to, whatever the theme.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Colors {
    /// At most this many colours, chosen to suit the art.
    AtMost(usize),
    /// The colours that the panel can show.
    Display,
}

impl Colors {
    const EXPECTED: &str = "a number from 1 to 256, or \"display\"";

    fn parse(text: &str) -> Option<Self> {
        if text.eq_ignore_ascii_case("display") {
            return Some(Self::Display);
        }
        text.parse().ok().filter(|most| (1..=limits::SLOTS).contains(most)).map(Self::AtMost)
    }
}

impl<'de> Deserialize<'de> for Colors {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = match Scalar::read(deserializer, Self::EXPECTED)? {
            Scalar::Text(text) => text,
            Scalar::Integer(most) => most.to_string(),
        };
        Self::parse(&text).ok_or_else(|| expected(Self::EXPECTED))
    }
}

impl KeyValue for Colors {
    fn kind() -> ValueKind {
        let count = ValueKind::Integer { min: 1, max: Some(limits::SLOTS as i64) };
        ValueKind::AnyOf(vec![ValueKind::words(["display"]), count])
    }
}

impl FromArgument for Colors {
    fn syntax() -> Syntax {
        Syntax::named("N or display")
    }

    fn from_argument(argument: Argument<'_>) -> Result<Self, String> {
        Self::parse(argument.text())
            .ok_or_else(|| "expected a number from 1 to 256, or display".to_owned())
    }
}
