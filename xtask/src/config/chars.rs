//! An item of a font's `chars`.

use std::ops::RangeInclusive;

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::value::Scalar;

const NOT_A_RANGE: &str =
    "a range is written as \"0x20-0x7E\" or \"U+0400-U+04FF\", from low to high";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Chars {
    /// Characters by their code points. One that stands alone is a range of one.
    Ranges(Vec<RangeInclusive<char>>),
    Text(String),
}

impl Chars {
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        if digits(text).is_none_or(str::is_empty) {
            return Ok(Self::Text(text.to_owned()));
        }
        let parts = text.split(',').filter(|part| !part.trim().is_empty());
        parts.map(range).collect::<Option<_>>().map(Self::Ranges).ok_or(NOT_A_RANGE)
    }

    /// The range that this text was probably meant as, if it is such as `a-z` or `32-126`.
    pub fn likely_range(&self) -> Option<RangeInclusive<u32>> {
        let Self::Text(text) = self else { return None };
        let (first, last) = text.split_once('-')?;
        let letter = |text: &str| text.parse().ok().filter(|c: &char| c.is_alphanumeric());
        let end = |text: &str| letter(text).map(u32::from).or_else(|| text.parse().ok());
        Some(end(first)?..=end(last)?).filter(|range| range.start() < range.end())
    }
}

/// What follows the mark of a code point.
fn digits(text: &str) -> Option<&str> {
    ["0x", "0X", "U+", "u+"].iter().find_map(|mark| text.trim().strip_prefix(mark))
}

fn range(text: &str) -> Option<RangeInclusive<char>> {
    // CSS leaves the mark off the second number.
    let character = |text: &str| {
        char::from_u32(u32::from_str_radix(digits(text).unwrap_or(text.trim()), 16).ok()?)
    };
    digits(text)?;
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    Some(character(first)?..=character(last)?).filter(|range| !range.is_empty())
}

impl<'de> Deserialize<'de> for Chars {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Scalar::read(deserializer, "some characters, or a range such as \"0x20-0x7E\"")? {
            Scalar::Text(text) => Self::parse(&text).map_err(Error::custom),
            Scalar::Whole(code) => match u32::try_from(code).ok().and_then(char::from_u32) {
                Some(character) => Ok(Self::Ranges(vec![character..=character])),
                None => Err(Error::custom(format!("no character has the code point {code}"))),
            },
        }
    }
}
