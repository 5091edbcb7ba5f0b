//! `convert`.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use clap::ValueEnum;

use super::context::Context;
use super::meter::Meter;
use super::palette;
use super::parallel::in_parallel;
use crate::convert::Conversion;
use crate::convert::flags::Flags;
use crate::convert::target::Target;
use crate::diagnostic::{Code, Diagnostic, Diagnostics, count};
use crate::import::kind::extension;
use crate::name::Name;
use crate::progress::Progress;
use crate::source::{Span, path_name};
use crate::write::atomic::Batch;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// PNG, GIF, BMP or Aseprite files
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,
    /// The file to write, or a folder in which each input becomes STEM.EXT
    #[arg(short, long)]
    out: PathBuf,
    /// [default: from OUT's extension]
    #[arg(long, ignore_case = true)]
    format: Option<Target>,
    #[command(flatten)]
    flags: Flags,
}

impl Arguments {
    pub fn run(self, context: &mut Context) -> Option<()> {
        let is_folder = self.is_folder();
        if self.inputs.len() > 1 && !is_folder {
            return context.wrong_usage("--out", "with several inputs, `--out` is a folder");
        }
        let Some(target) = self.target(is_folder) else {
            let message = "`--out` does not end in .bin, .rs, .h, .c, .png or .txt, so say which with `--format`";
            return context.wrong_usage("--out", message);
        };
        let Some(mut conversion) = Conversion::new(&self.flags, target, &mut context.diagnostics)
        else {
            context.is_wrong_usage = true;
            return None;
        };
        if let Some(name) = &self.flags.palette {
            let (palette, _) = palette::find(&Name::argument("--palette", name), context)?;
            conversion.palette = Some(palette);
        }

        let folder = if is_folder { &self.out } else { self.out.parent().unwrap_or(Path::new("")) };
        let mut batch = Batch::default();
        context.diagnostics.ok(batch.create_folder(folder))?;
        let run = Run {
            arguments: &self,
            conversion,
            target,
            is_folder,
            meter: &context.meter,
            done: AtomicUsize::new(0),
        };
        let (mut written, mut summary) = (Vec::new(), String::new());
        for share in in_parallel(&self.inputs, |inputs| run.stage(inputs)) {
            context.diagnostics.extend(share.diagnostics.iter().cloned());
            batch.append(share.batch);
            written.extend(share.written);
            summary = share.summary;
        }
        context.clean(())?;
        context.diagnostics.ok(self.refuse_losses(&written).and_then(|()| batch.commit()))?;
        let what = if self.inputs.len() == 1 {
            let names: Vec<String> = written.iter().map(|path| path_name(path)).collect();
            format!("{} ({summary})", names.join(", "))
        } else {
            format!("{} in {}", count(written.len(), "file"), path_name(&self.out))
        };
        context.shell.status("Wrote", &what);
        Some(())
    }

    fn is_folder(&self) -> bool {
        self.out.is_dir()
            || self.out.to_string_lossy().ends_with(std::path::is_separator)
            || (self.inputs.len() > 1 && self.out.extension().is_none())
    }

    fn target(&self, is_folder: bool) -> Option<Target> {
        if self.format.is_some() || is_folder {
            return self.format;
        }
        let ending = extension(&self.out);
        let known = Target::value_variants().iter().find(|target| target.extension() == ending);
        known.copied().or_else(|| Target::from_str(&ending, true).ok())
    }

    fn refuse_losses(&self, written: &[PathBuf]) -> Result<(), Diagnostic> {
        let inputs: LazyCell<HashSet<PathBuf>, _> =
            LazyCell::new(|| self.inputs.iter().flat_map(|input| input.canonicalize()).collect());
        let mut names = HashSet::new();
        for path in written {
            let refuse = |why: &str| {
                Diagnostic::error(
                    Code::Overwrite,
                    &Span::file(path),
                    format!("`{}` {why}", path_name(path)),
                )
            };
            if path.exists() && path.canonicalize().is_ok_and(|path| inputs.contains(&path)) {
                return Err(refuse("is an input, and would be lost").help("choose another OUT"));
            }
            // Letter case does not part two names on every file system.
            if !names.insert(path_name(path).to_lowercase()) {
                return Err(
                    refuse("would be written twice").help("rename one of the inputs or tags")
                );
            }
        }
        Ok(())
    }
}

struct Run<'a> {
    arguments: &'a Arguments,
    conversion: Conversion,
    target: Target,
    is_folder: bool,
    meter: &'a Meter,
    done: AtomicUsize,
}

/// What came of some of the inputs. Their files wait on disk, so memory holds one image at a time.
#[derive(Default)]
struct Share {
    diagnostics: Diagnostics,
    batch: Batch,
    written: Vec<PathBuf>,
    /// Of the last input.
    summary: String,
}

impl Run<'_> {
    fn stage(&self, inputs: &[PathBuf]) -> Share {
        let mut share = Share::default();
        for input in inputs {
            self.meter.at(
                "Reading",
                self.done.fetch_add(1, Ordering::Relaxed),
                self.arguments.inputs.len(),
            );
            self.stage_one(input, &mut share);
        }
        share
    }

    fn stage_one(&self, input: &Path, share: &mut Share) -> Option<()> {
        // One input's errors must not keep the next from being looked at.
        let mut diagnostics = Diagnostics::default();
        let converted = self.conversion.run(input, &self.out_path(input), &mut diagnostics);
        share.diagnostics.extend(diagnostics.iter().cloned());
        let converted = converted?;
        share.summary = converted.summary;
        for (path, bytes) in converted.files {
            share.diagnostics.ok(share.batch.replace(&path, &bytes))?;
            share.written.push(path);
        }
        Some(())
    }

    fn out_path(&self, input: &Path) -> PathBuf {
        if !self.is_folder {
            return self.arguments.out.clone();
        }
        let mut name = input.file_stem().unwrap_or_default().to_owned();
        name.push(format!(".{}", self.target.extension()));
        self.arguments.out.join(name)
    }
}
