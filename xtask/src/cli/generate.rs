//! `gen`.

use super::context::Context;
use crate::pipeline::{self, Mode};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Write nothing, and fail if an output is missing, different or left over
    #[arg(long)]
    check: bool,
    /// Overwrite files that gridsprite did not write
    #[arg(long, conflicts_with = "check")]
    force: bool,
    /// Run again whenever a source file changes
    #[arg(long)]
    watch: bool,
}

impl Arguments {
    pub fn run(self, context: &mut Context) -> Option<()> {
        context.repeat_if(self.watch, |context| self.generate(context))
    }

    fn generate(&self, context: &mut Context) -> Option<()> {
        let mode = match self {
            Self { check: true, .. } => Mode::Check,
            Self { force: true, .. } => Mode::Force,
            _ => Mode::Write,
        };
        let written = pipeline::generate(
            &context.manifest()?,
            mode,
            &context.meter,
            &mut context.diagnostics,
        )?;
        if written.is_empty() {
            context.shell.status("Fresh", "every output is up to date");
        }
        written.iter().for_each(|file| context.shell.written(file));
        Some(())
    }
}
