//! Converts the crate `chess`'s types to and from JSON, for `#[serde(with = "json_repr")]`. That
//! crate goes into the firmware, so it does not depend on serde.

use chess::{Move, Position, Side};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A type that is represented in JSON by another type.
pub(crate) trait Spelt: Sized {
    type Spelling: Serialize + for<'de> Deserialize<'de>;

    fn spell(&self) -> Self::Spelling;

    fn read(spelling: Self::Spelling) -> Result<Self, String>;
}

pub(crate) fn serialize<T: Spelt, S: Serializer>(value: &T, to: S) -> Result<S::Ok, S::Error> {
    value.spell().serialize(to)
}

pub(crate) fn deserialize<'de, T: Spelt, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    T::read(T::Spelling::deserialize(from)?).map_err(D::Error::custom)
}

impl Spelt for Side {
    type Spelling = String;

    fn spell(&self) -> String {
        self.name().to_ascii_lowercase()
    }

    fn read(spelling: String) -> Result<Self, String> {
        let side = Self::ALL.into_iter().find(|side| side.spell() == spelling);
        side.ok_or_else(|| "a side is white or black".to_owned())
    }
}

impl Spelt for Move {
    type Spelling = String;

    fn spell(&self) -> String {
        self.to_string()
    }

    fn read(spelling: String) -> Result<Self, String> {
        spelling.parse::<Self>().map_err(|error| error.to_string())
    }
}

impl Spelt for Position {
    type Spelling = String;

    fn spell(&self) -> String {
        self.to_string()
    }

    fn read(spelling: String) -> Result<Self, String> {
        spelling.parse::<Self>().map_err(|error| error.to_string())
    }
}

impl<T: Spelt> Spelt for Option<T> {
    type Spelling = Option<T::Spelling>;

    fn spell(&self) -> Self::Spelling {
        self.as_ref().map(T::spell)
    }

    fn read(spelling: Self::Spelling) -> Result<Self, String> {
        spelling.map(T::read).transpose()
    }
}

impl<T: Spelt> Spelt for Vec<T> {
    type Spelling = Vec<T::Spelling>;

    fn spell(&self) -> Self::Spelling {
        self.iter().map(T::spell).collect()
    }

    fn read(spelling: Self::Spelling) -> Result<Self, String> {
        spelling.into_iter().map(T::read).collect()
    }
}
