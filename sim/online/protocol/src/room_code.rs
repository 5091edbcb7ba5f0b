//! Defines a room's code: the four letters that one player reads to the other.

use std::fmt::{self, Write};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A room's name. It is read in any letter case, and written in capitals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct RoomCode([u8; Self::LENGTH]);

impl RoomCode {
    /// The number of letters in a code.
    pub const LENGTH: usize = 4;
}

impl FromStr for RoomCode {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let letters = text.trim().to_ascii_uppercase().into_bytes();
        match <[u8; Self::LENGTH]>::try_from(letters) {
            Ok(letters) if letters.iter().all(u8::is_ascii_uppercase) => Ok(Self(letters)),
            _ => Err("a room's code is four letters".to_owned()),
        }
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|&letter| f.write_char(letter.into()))
    }
}

impl TryFrom<String> for RoomCode {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<RoomCode> for String {
    fn from(code: RoomCode) -> Self {
        code.to_string()
    }
}
