//! `cargo xtask bench`. The benchmark is a target of its own, so that other commands never build it.

use std::process::Command;

use crate::cli::context::Context;
use crate::diagnostic::Diagnostic;

pub(super) fn run(context: &mut Context) -> Option<()> {
    let status = Command::new(env!("CARGO"))
        .args(["bench", "--quiet", "--package", "gridsprite", "--bench", "processes"])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .status();
    let status = status.map_err(|error| Diagnostic::io("run", "cargo".as_ref(), &error));
    context.diagnostics.ok(status)?.success().then_some(())
}
