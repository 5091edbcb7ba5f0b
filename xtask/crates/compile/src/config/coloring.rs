//! The values of the keys that decide a group's alpha and colours, as written.

use gridsprite_model::limits;
use gridsprite_model::value::{Scalar, expected};
use serde::{Deserialize, Deserializer};

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Alpha {
    /// Each pixel is drawn or not
    Cut,
    /// Soft pixels stay soft
    Keep,
    /// Coverage with no colour, to be drawn in any
    Only,
}

/// The colours that a group is reduced to, whatever the theme.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Colors {
    /// The best so many for its art.
    AtMost(usize),
    /// The panel's own.
    Display,
}

impl Colors {
    pub const EXPECTED: &str = "a number from 1 to 256, or \"display\"";

    pub fn parse(text: &str) -> Option<Self> {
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
            Scalar::Whole(most) => most.to_string(),
        };
        Self::parse(&text).ok_or_else(|| expected(Self::EXPECTED))
    }
}
