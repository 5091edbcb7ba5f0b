//! Runs `cargo xtask bench`. The benchmark is a target of its own, so other commands never build
//! it.

use std::path::PathBuf;
use std::process::Command;

use gridsprite_model::diagnostic::Diagnostic;

use crate::cli::context::Context;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Another build of gridsprite, to time in the same run
    #[arg(long, value_name = "BINARY")]
    against: Option<PathBuf>,
}

impl Arguments {
    pub fn run(self, context: &mut Context) -> Option<()> {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["bench", "--quiet", "--package", "gridsprite", "--bench", "processes"]);
        cargo.current_dir(env!("CARGO_MANIFEST_DIR"));
        if let Some(path) = &self.against {
            let found = path.canonicalize().map_err(|error| Diagnostic::io("find", path, &error));
            cargo.args(["--", "--against"]).arg(context.diagnostics.ok(found)?);
        }
        let status =
            cargo.status().map_err(|error| Diagnostic::io("run", "cargo".as_ref(), &error));
        context.diagnostics.ok(status)?.success().then_some(())
    }
}
