//! Formats diagnostics for programs to read.

use std::path::{Path, PathBuf};

use gridsprite_model::diagnostic::{Diagnostic, Level};
use gridsprite_model::source::path_name;
use serde_json::json;

/// Formats a diagnostic as a JSON object.
pub(super) fn json(diagnostic: &Diagnostic) -> serde_json::Value {
    let level = match diagnostic.level() {
        Level::Error => "error",
        Level::Warning => "warning",
        Level::Note => "note",
    };
    let help = diagnostic.helps().join("\n");
    json!({
        "code": diagnostic.code(),
        "column": diagnostic.column(),
        "file": diagnostic.file(),
        "help": (!help.is_empty()).then_some(help),
        "level": level,
        "line": diagnostic.line(),
        "message": diagnostic.message(),
        "notes": diagnostic.notes(),
        "rendered": diagnostic.to_string(),
    })
}

/// Formats a diagnostic as a GitHub Actions workflow command.
pub(super) fn annotation(diagnostic: &Diagnostic) -> String {
    let level = match diagnostic.level() {
        Level::Error => "error",
        Level::Warning => "warning",
        Level::Note => "notice",
    };
    let file = from_workspace(diagnostic.file())
        .map_or(diagnostic.file().to_owned(), |path| path_name(&path));
    let file = escape(&file).replace(':', "%3A").replace(',', "%2C");
    let notes: String =
        diagnostic.abridged_notes().iter().flat_map(|note| ["\nnote: ", note]).collect();
    let help: String = diagnostic.helps().iter().flat_map(|help| ["\nhelp: ", help]).collect();
    let (line, column, code) = (diagnostic.line(), diagnostic.column(), diagnostic.code());
    format!(
        "::{level} file={file},line={line},col={column},title={code}::{}",
        escape(&(diagnostic.message().to_owned() + &notes + &help))
    )
}

/// Makes a path relative to the top of the checkout, where GitHub looks wherever the step runs.
fn from_workspace(file: &str) -> Option<PathBuf> {
    let workspace = Path::new(&std::env::var_os("GITHUB_WORKSPACE")?).canonicalize().ok()?;
    Some(Path::new(file).canonicalize().ok()?.strip_prefix(workspace).ok()?.to_owned())
}

/// Escapes line breaks, so that text cannot start a command of its own.
fn escape(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}
