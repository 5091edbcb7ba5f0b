//! Reads a text file as editors save it: UTF-8, or UTF-16 with a byte-order mark.

use std::io::Read;

use anyhow::{Result, ensure};

/// Reads all of `input`. Returns `None` if it has more than `most_bytes`.
pub fn read(input: impl Read, most_bytes: u64) -> Result<Option<String>> {
    let mut bytes = Vec::new();
    input.take(most_bytes + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > most_bytes {
        return Ok(None);
    }
    let (text, encoding, has_errors) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(!has_errors, "it is not valid {}", encoding.name());
    Ok(Some(text.into_owned()))
}
