//! Builds the errors that the palette readers share.

use std::path::Path;
use std::sync::Arc;

use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::limits;
use gridsprite_model::palette::SlotEntry;
use gridsprite_model::source::{Source, Span, path_name};

const FORMATS_HELP: &str = "gridsprite reads TOML, GIMP .gpl, Lospec .hex, JASC, RIFF and raw .pal, \
    paint.net .txt, Adobe .act, .ase and .aco, PNG swatches, and design tokens in JSON, CSS or \
    base16 YAML";

/// Reports a file in a format that has no reader. `seems` names what it appears to be.
pub(super) fn unsupported(path: &Path, seems: &str) -> Diagnostic {
    let message =
        format!("`{}` is not a palette that can be read: it seems to be {seems}", path_name(path));
    Diagnostic::error(Code::Syntax, &Span::file(path), message).help(FORMATS_HELP)
}

/// Reports a binary file that could be read in two ways. `finding` follows the file's name in the
/// message.
pub(super) fn ambiguous_file(path: &Path, finding: &str) -> Diagnostic {
    Diagnostic::error(Code::Value, &Span::file(path), format!("`{}` {finding}", path_name(path)))
        .help("export the palette again, as .gpl or .hex")
}

/// Reports that `part` of a text file is not the thing that `what` names.
pub(super) fn expected(source: &Arc<Source>, part: &str, what: &str) -> Diagnostic {
    Diagnostic::error(Code::Value, &source.span_of(part), format!("expected {what}"))
}

pub(super) fn empty_palette(path: &Path) -> Diagnostic {
    let message = format!("`{}` is an empty palette: it has no colours", path_name(path));
    Diagnostic::error(Code::Missing, &Span::file(path), message)
}

/// Refuses a palette that has no slots, or too many.
pub(super) fn check_count(
    path: &Path,
    slots: Vec<SlotEntry>,
) -> Result<Vec<SlotEntry>, Diagnostic> {
    if let Some(extra) = slots.get(limits::SLOTS) {
        let message =
            format!("the palette has more than {} colours, which is the limit", limits::SLOTS);
        return Err(Diagnostic::error(Code::Limit, &extra.color.span, message));
    }
    if slots.is_empty() {
        return Err(empty_palette(path));
    }
    Ok(slots)
}
