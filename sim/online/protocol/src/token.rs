//! Defines the secret that proves who owns a seat.

use std::fmt;

use serde::{Deserialize, Serialize};
use subtle::ConstantTimeEq;

/// A secret that gives its holder a seat. It has no `Display`, so that it stays out of logs.
#[derive(Clone, Serialize, Deserialize)]
pub struct Token(String);

impl Token {
    /// Makes a token. The bytes must come from a secure source of randomness.
    pub fn from_bytes(bytes: [u8; 16]) -> Self {
        Self(format!("{:032x}", u128::from_be_bytes(bytes)))
    }
}

impl PartialEq for Token {
    /// Compares in constant time, so that timing does not reveal how near a guess was.
    fn eq(&self, other: &Self) -> bool {
        self.0.as_bytes().ct_eq(other.0.as_bytes()).into()
    }
}

impl Eq for Token {}

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Token(secret)")
    }
}
