//! Quotes users' text, for the TOML files and the advice that gridsprite writes.

use toml_writer::{ToTomlKey, ToTomlValue, TomlKeyBuilder, TomlStringBuilder};

pub fn toml_string(text: &str) -> String {
    TomlStringBuilder::new(text).as_basic().to_toml_value()
}

pub fn toml_key(name: &str) -> String {
    let key = TomlKeyBuilder::new(name);
    key.as_unquoted().unwrap_or_else(|| key.as_basic()).to_toml_key()
}

/// Returns the pattern for `files` that matches just this name, even if it has `*` or `[` in it.
pub fn literal_pattern(file_name: &str) -> String {
    glob::Pattern::escape(file_name)
}
