//! What a palette reader has to say in, and a diagnostic out.

use std::path::Path;

use crate::diagnostic::{Code, Diagnostic, Level};
use crate::source::{Span, path_name};

const FORMATS: &str = "gridsprite reads TOML, GIMP .gpl, Lospec .hex, JASC, RIFF and raw .pal, \
    paint.net .txt, Adobe .act and PNG swatches";

pub(super) fn unsupported(path: &Path, seems: &str) -> Diagnostic {
    let message =
        format!("`{}` is not a palette that can be read: it seems to be {seems}", path_name(path));
    Diagnostic::error(Code::Syntax, &Span::file(path), message).help(FORMATS)
}

/// A place that could mean two things. Its help should say which one was taken.
pub(super) fn warning(span: &Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Code::Value, span, message).at_level(Level::Warning)
}

/// A binary file that could mean two things. It has no line to edit, so the way to settle it is
/// to save it as text. `finding` follows the file's name.
pub(super) fn ambiguous_file(path: &Path, finding: &str, taken: &str) -> Diagnostic {
    let name = path_name(path);
    warning(&Span::file(path), format!("`{name}` {finding}")).help(taken).help(format!(
        "if that is right, replace it with what `gridsprite palette {name} -o NAME.gpl` writes; \
        if not, export it again as .gpl"
    ))
}
