//! Converts the crate `chess`'s types to and from JSON, for `#[serde(with = "json_repr")]`. That
//! crate goes into the firmware, so it does not depend on serde.

use std::fmt::Display;
use std::str::FromStr;

use chess::{Move, Position, Side, Square};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A type that is represented in JSON by another type.
pub(crate) trait JsonRepr: Sized {
    type Repr: Serialize + for<'de> Deserialize<'de>;

    fn to_repr(&self) -> Self::Repr;

    fn from_repr(repr: Self::Repr) -> Result<Self, String>;
}

pub(crate) fn serialize<T: JsonRepr, S: Serializer>(value: &T, to: S) -> Result<S::Ok, S::Error> {
    value.to_repr().serialize(to)
}

pub(crate) fn deserialize<'de, T: JsonRepr, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    T::from_repr(T::Repr::deserialize(from)?).map_err(D::Error::custom)
}

impl JsonRepr for Side {
    type Repr = String;

    fn to_repr(&self) -> String {
        self.name().to_ascii_lowercase()
    }

    fn from_repr(repr: String) -> Result<Self, String> {
        let side = Self::ALL.into_iter().find(|side| side.to_repr() == repr);
        side.ok_or_else(|| "a side is white or black".to_owned())
    }
}

/// Marks a type that is represented by its own notation: UCI, a square's name, or FEN.
trait Notation: Display + FromStr<Err: Display> {}

impl Notation for Move {}
impl Notation for Square {}
impl Notation for Position {}

impl<T: Notation> JsonRepr for T {
    type Repr = String;

    fn to_repr(&self) -> String {
        self.to_string()
    }

    fn from_repr(repr: String) -> Result<Self, String> {
        repr.parse::<Self>().map_err(|error| error.to_string())
    }
}

impl<T: JsonRepr> JsonRepr for Option<T> {
    type Repr = Option<T::Repr>;

    fn to_repr(&self) -> Self::Repr {
        self.as_ref().map(T::to_repr)
    }

    fn from_repr(repr: Self::Repr) -> Result<Self, String> {
        repr.map(T::from_repr).transpose()
    }
}

impl<T: JsonRepr> JsonRepr for Vec<T> {
    type Repr = Vec<T::Repr>;

    fn to_repr(&self) -> Self::Repr {
        self.iter().map(T::to_repr).collect()
    }

    fn from_repr(repr: Self::Repr) -> Result<Self, String> {
        repr.into_iter().map(T::from_repr).collect()
    }
}
