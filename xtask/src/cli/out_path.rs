//! The argument that names a file to write.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};

/// Parses a path to write to, which must have one of these extensions. That also catches a
/// forgotten argument, before some other file is overwritten.
pub(super) fn named_with(
    extensions: &'static [&str],
    otherwise: &'static str,
) -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(move |path| {
        let ending = path.extension().unwrap_or(path.as_os_str());
        if extensions.iter().any(|known| ending.eq_ignore_ascii_case(known)) {
            Ok(path)
        } else {
            Err(otherwise)
        }
    })
}

pub(super) fn palette_file() -> impl TypedValueParser<Value = PathBuf> {
    named_with(&["toml", "gpl", "hex"], "the file's name ends in .toml, .gpl or .hex")
}
