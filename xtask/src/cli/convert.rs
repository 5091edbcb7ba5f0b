//! Runs `convert`: finds its inputs, its target and its palette. `gridsprite_review::convert` does
//! the converting.

mod flags;
mod run;
mod shares;

use std::path::{Path, PathBuf};

use gridsprite_compile::files::recorder::{Dependency, Recorder};
use gridsprite_compile::load::pattern;
use gridsprite_import::kind::extension;
use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::name::Name;
use gridsprite_review::convert::Conversion;
use gridsprite_review::convert::target::{ConvertTarget, alternatives};

use self::flags::{KeyFlags, target_parser};
use self::run::Run;
use super::context::Context;
use super::palette;
use crate::disk::Disk;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// PNG, GIF, BMP, JPEG, WebP, Netpbm, SVG or Aseprite files or JSON atlases; TTF, OTF, WOFF, BDF or BMFont fonts; or patterns for them
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,
    /// The file to write, or a folder in which each input becomes STEM.EXT
    #[arg(short, long)]
    out: PathBuf,
    /// The kind of file to write [default: from OUT's extension]
    #[arg(long, ignore_case = true, value_parser = target_parser())]
    format: Option<ConvertTarget>,
    /// Overwrite files that gridsprite did not write, or that have been edited since
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    flags: KeyFlags,
}

impl Arguments {
    pub fn run(self, context: &mut Context) -> Option<()> {
        let KeyFlags(options) = &self.flags;
        let inputs = context
            .diagnostics
            .all(self.inputs.iter().map(|input| expand(&context.disk, input)))?
            .concat();
        let is_folder = self.is_folder();
        let Some(target) = self.target(is_folder) else {
            let known = alternatives(&known_extensions());
            let message = format!("`--out` does not end in {known}, so say which with `--format`");
            return context.wrong_usage("--out", &message);
        };
        // `--format` with `--binary` has selected the binary variant, so the extension chose this.
        if options.is_binary() && target.binary_variant().is_some() {
            let message = format!("`--out` ends in .{}, which is source code", target.extension());
            return context.wrong_usage("--binary", &message);
        }
        let are_fonts = options.is_font(&inputs[0]);
        if inputs.iter().any(|input| options.is_font(input) != are_fonts) {
            return context.wrong_usage(
                "INPUT",
                "fonts and images take different flags, so convert them apart",
            );
        }
        let Some(mut conversion) =
            Conversion::new(options, target, are_fonts, &mut context.diagnostics)
        else {
            context.is_wrong_usage = true;
            return None;
        };
        if let Some(message) =
            options.misnamed(target, &self.out).filter(|_| !is_folder && !are_fonts)
        {
            return context.wrong_usage("--out", &message);
        }
        let inputs = conversion.inputs(inputs);
        if inputs.len() > 1 && !is_folder {
            return context.wrong_usage("--out", "with several inputs, `--out` is a folder");
        }
        if let Some(name) = options.palette() {
            let (palette, _) = palette::find(name, context)?;
            conversion.palette = Some(palette);
        }

        let recorder = Recorder::new(&context.disk);
        let reads = || {
            let mut paths = recorder.paths(&[Dependency::Source]);
            paths.extend(conversion.palette.iter().flat_map(|palette| palette.files()));
            paths
        };
        let guard = context.guard(&self.out).reading(reads).making_sources().forced(self.force);

        let run = Run {
            files: &recorder,
            conversion: &conversion,
            out: &self.out,
            is_folder,
            guard: &guard,
            progress: &context.progress,
        };
        let written = run.convert(&inputs, &mut context.diagnostics)?;
        context.shell.status("Wrote", &written);
        Some(())
    }

    fn is_folder(&self) -> bool {
        let may_be_several = self.inputs.len() > 1 || is_pattern(&self.inputs[0]);
        self.out.is_dir()
            || self.out.to_string_lossy().ends_with(std::path::is_separator)
            || (may_be_several && self.out.extension().is_none())
    }

    /// Chooses the target from `--format`, or else from the extension of `--out`.
    fn target(&self, is_folder: bool) -> Option<ConvertTarget> {
        let out_extension = (!is_folder).then(|| extension(&self.out));
        let Some(target) = self.format else {
            return ConvertTarget::for_extension(&out_extension?);
        };
        let KeyFlags(options) = &self.flags;
        let binary = target.binary_variant().filter(|binary| {
            options.is_binary() || out_extension.as_deref() == Some(binary.extension())
        });
        Some(binary.unwrap_or(target))
    }
}

/// Lists the extensions that select a target, each once and with its dot.
fn known_extensions() -> Vec<String> {
    let mut extensions: Vec<String> = Vec::new();
    for target in ConvertTarget::all() {
        let extension = format!(".{}", target.extension());
        if !extensions.contains(&extension) {
            extensions.push(extension);
        }
    }
    extensions
}

/// Returns true for a pattern that the shell has not expanded. cmd and PowerShell never do, and nor
/// does any shell if the pattern is quoted.
fn is_pattern(input: &Path) -> bool {
    input.to_str().is_some_and(|text| text.contains(['*', '?', '['])) && !input.exists()
}

fn expand(disk: &Disk, input: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    if !is_pattern(input) {
        return Ok(vec![input.to_owned()]);
    }
    let mut files =
        pattern::expand(disk, &Name::argument("INPUT", &input.to_string_lossy()), Path::new(""))?;
    files.sort();
    Ok(files)
}
