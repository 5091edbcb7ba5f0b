//! Words the errors that several palette readers share.

use std::path::Path;

use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::source::{Span, path_name};

const FORMATS: &str = "gridsprite reads TOML, GIMP .gpl, Lospec .hex, JASC, RIFF and raw .pal, \
    paint.net .txt, Adobe .act and PNG swatches";

pub(super) fn unsupported(path: &Path, seems: &str) -> Diagnostic {
    let message =
        format!("`{}` is not a palette that can be read: it seems to be {seems}", path_name(path));
    Diagnostic::error(Code::Syntax, &Span::file(path), message).help(FORMATS)
}

/// Refuses a binary file that could mean two things. `finding` follows the file's name.
pub(super) fn ambiguous_file(path: &Path, finding: &str) -> Diagnostic {
    Diagnostic::error(Code::Value, &Span::file(path), format!("`{}` {finding}", path_name(path)))
        .help("export the palette again, as .gpl or .hex")
}
