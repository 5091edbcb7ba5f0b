//! Runs `gen`, which writes or checks a project's outputs, and the files that a build system needs.

mod depfile;
mod stamp;

use std::path::{Path, PathBuf};

use gridsprite_compile::files::recorder::{Dependency, Recorder};
use gridsprite_compile::output_file::Folder;

use super::context::Context;
use crate::generate::{Mode, compile_outputs};
use crate::write::batch::Batch;
use crate::write::guard::Claim;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Write nothing, and fail if an output is missing, different or left over
    #[arg(long)]
    check: bool,
    /// Overwrite files that gridsprite did not write, or that have been edited since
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
        let disk = context.disk.clone();
        let recorder = Recorder::new(&disk);
        let outputs = compile_outputs(
            &recorder,
            &manifest,
            self.out_dir.as_deref(),
            &context.progress,
            &mut context.diagnostics,
        )?;
        let files: Vec<PathBuf> = outputs.folders.iter().flat_map(Folder::paths).collect();

        // The depfile and the stamp are checked first, so that a refusal leaves the outputs alone.
        let is_our_depfile = |path: &Path| depfile::is_ours(path, &manifest);
        let is_our_stamp = |path: &Path| stamp::is_ours(path, &outputs.folders);
        if let Some(path) = &self.depfile {
            self.check_build_file(context, path, is_our_depfile);
        }
        let mut stamp = String::new();
        if let Some(path) = &self.stamp {
            self.check_build_file(context, path, is_our_stamp);
            stamp = context.diagnostics.ok(stamp::text(&files))?;
        }
        context.if_no_errors(())?;

        let changes = outputs.apply(&disk, mode, &context.progress, &mut context.diagnostics)?;
        if changes.is_empty() {
            context.shell.status("Fresh", "every output is up to date");
        }
        changes.iter().for_each(|file| context.shell.written(file));

        if let Some(path) = &self.depfile {
            let targets = self.stamp.as_ref().map_or(&files[..], std::slice::from_ref);
            let inputs = recorder.paths(&[Dependency::Source, Dependency::Folder]);
            let rule = depfile::rule(targets, &inputs, &mut context.diagnostics)?;
            self.write_build_file(context, path, &rule, is_our_depfile)?;
        }
        // The stamp is last, so that a run which fails anywhere is run again.
        if let Some(path) = &self.stamp {
            self.write_build_file(context, path, &stamp, is_our_stamp)?;
        }
        Some(())
    }

    /// Reports a depfile or a stamp that may not be replaced.
    fn check_build_file(
        &self,
        context: &mut Context,
        path: &Path,
        is_ours: impl Fn(&Path) -> bool,
    ) {
        let guard = context.guard(path).forced(self.force);
        context.diagnostics.ok(guard.allow_replacing(path, Claim::ours_if(is_ours(path))));
    }

    fn write_build_file(
        &self,
        context: &mut Context,
        path: &Path,
        text: &str,
        is_ours: impl Fn(&Path) -> bool,
    ) -> Option<()> {
        let guard = context.guard(path).forced(self.force);
        let mut batch = Batch::new(&guard);
        // A build names files in folders that it has not made yet.
        context.diagnostics.ok(batch.create_folder(path.parent().unwrap_or(Path::new(""))))?;
        let claim = Claim::ours_if(is_ours(path));
        context.diagnostics.ok(batch.replace(path, text.as_bytes(), claim))?;
        context.diagnostics.ok(batch.commit())
    }
}
