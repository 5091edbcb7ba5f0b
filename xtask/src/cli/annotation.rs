//! A diagnostic as a GitHub Actions workflow command.

use std::path::{Path, PathBuf};

use gridsprite_model::diagnostic::{Diagnostic, Level};
use gridsprite_model::source::path_name;

pub(super) fn annotation(diagnostic: &Diagnostic) -> String {
    let level = match diagnostic.level() {
        Level::Error => "error",
        Level::Warning => "warning",
        Level::Note => "notice",
    };
    let file = from_workspace(diagnostic.file())
        .map_or(diagnostic.file().to_owned(), |path| path_name(&path));
    let file = escape(&file).replace(':', "%3A").replace(',', "%2C");
    let help: String = diagnostic.helps().iter().flat_map(|help| ["\nhelp: ", help]).collect();
    let (line, column, code) = (diagnostic.line(), diagnostic.column(), diagnostic.code());
    format!(
        "::{level} file={file},line={line},col={column},title={code}::{}",
        escape(&(diagnostic.message().to_owned() + &help))
    )
}

/// GitHub finds a file from the top of the checkout, wherever the step runs.
fn from_workspace(file: &str) -> Option<PathBuf> {
    let workspace = Path::new(&std::env::var_os("GITHUB_WORKSPACE")?).canonicalize().ok()?;
    Some(Path::new(file).canonicalize().ok()?.strip_prefix(workspace).ok()?.to_owned())
}

/// Keeps text on its line, where it cannot start a command of its own.
fn escape(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}
