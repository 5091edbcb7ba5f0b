//! Other programs: running one, and saying why it failed.

use std::path::Path;
use std::process::Command;

use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::source::Span;

/// Runs a program on this terminal. `install` is the command that installs it.
pub(super) fn run(command: &mut Command, install: &str) -> Result<(), Diagnostic> {
    let status = command.status().map_err(|error| not_started(command, &error, install))?;
    if status.success() {
        Ok(())
    } else {
        Err(tool_error(command, format_args!("failed ({status})")))
    }
}

pub(super) fn not_started(command: &Command, error: &std::io::Error, install: &str) -> Diagnostic {
    tool_error(command, format_args!("cannot be started: {error}"))
        .help(format!("install it with `{install}`"))
}

pub(super) fn tool_error(command: &Command, what: std::fmt::Arguments<'_>) -> Diagnostic {
    let program = Path::new(Path::new(command.get_program()).file_name().unwrap_or_default());
    Diagnostic::error(Code::Tool, &Span::file(program), format!("`{}` {what}", program.display()))
}
