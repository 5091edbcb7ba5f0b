//! Checks the name of a file that a command is told to write, and writes a palette in the format
//! that its name asks for.

use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use gridsprite_compile::emit::palette_file::WRITERS;
use gridsprite_import::kind::extension;
use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::palette::Palette;

use crate::write::guard::Guard;
use crate::write::named;

/// Parses a path to write to, which must have one of these extensions. That also catches a
/// forgotten argument, before some other file is overwritten.
pub(super) fn named_with(
    extensions: &'static [&str],
    error: &'static str,
) -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(move |path| {
        let ending = path.extension().unwrap_or(path.as_os_str());
        if extensions.iter().any(|known| ending.eq_ignore_ascii_case(known)) {
            Ok(path)
        } else {
            Err(error)
        }
    })
}

pub(super) fn palette_file() -> impl TypedValueParser<Value = PathBuf> {
    named_with(
        &["toml", "gpl", "hex", "pal", "png", "css", "json", "tokens"],
        "the file's name ends in .toml, .gpl, .hex, .pal, .png, .css or .tokens.json",
    )
}

/// Writes a palette to the file that `palette -o` or `extract -o` names.
pub(super) fn write_palette(
    palette: &Palette,
    out: &Path,
    guard: Guard<'_>,
) -> Result<(), Diagnostic> {
    let ending = extension(out);
    let (_, write) = WRITERS.iter().find(|(known, _)| *known == ending).unwrap_or(&WRITERS[0]);
    named::write(&guard.making_sources(), out, &write(palette))
}
