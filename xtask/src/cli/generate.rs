//! `gen`.

mod depfile;

use std::path::{Path, PathBuf};

use super::context::Context;
use crate::load;
use crate::pipeline::{self, Mode};
use crate::write::batch::Batch;
use crate::write::guard::Claim;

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
    /// Put each output's path under this folder, and write nothing beside the sources
    #[arg(long, value_name = "DIR")]
    out_dir: Option<PathBuf>,
    /// Write a Make rule that names every file read and every folder searched
    #[arg(long, value_name = "FILE", conflicts_with = "check")]
    depfile: Option<PathBuf>,
    /// Write a list of the output files at every run, and make it the depfile's one target
    #[arg(long, value_name = "FILE", conflicts_with = "check")]
    stamp: Option<PathBuf>,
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
        let manifest = context.manifest()?;
        let generated = pipeline::generate(
            &manifest,
            mode,
            self.out_dir.as_deref(),
            &context.meter,
            &mut context.diagnostics,
        )?;
        if generated.changes.is_empty() {
            context.shell.status("Fresh", "every output is up to date");
        }
        generated.changes.iter().for_each(|file| context.shell.written(file));

        if let Some(path) = &self.depfile {
            let targets = self.stamp.as_ref().map_or(&generated.files[..], std::slice::from_ref);
            let inputs = load::inputs::files_and_folders(&manifest);
            let rule = depfile::rule(targets, &inputs, &mut context.diagnostics)?;
            write_for_build(context, path, &rule)?;
        }
        // The stamp is last, so that a run which fails anywhere is run again.
        if let Some(path) = &self.stamp {
            let lines = generated.files.iter().map(|file| depfile::with_slashes(file) + "\n");
            write_for_build(context, path, &lines.collect::<String>())?;
        }
        Some(())
    }
}

/// A build names files in folders that it has not made yet.
fn write_for_build(context: &mut Context, path: &Path, text: &str) -> Option<()> {
    let guard = context.guard(path);
    let mut batch = Batch::new(&guard);
    context.diagnostics.ok(batch.create_folder(path.parent().unwrap_or(Path::new(""))))?;
    context.diagnostics.ok(batch.replace(path, text.as_bytes(), Claim::Named))?;
    context.diagnostics.ok(batch.commit())
}
