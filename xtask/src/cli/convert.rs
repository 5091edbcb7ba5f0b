//! `convert`.

mod run;

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use gridsprite_compile::load::pattern;
use gridsprite_import::kind::extension;
use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::name::Name;

use self::run::Run;
use super::context::Context;
use super::palette;
use crate::convert::Conversion;
use crate::convert::flags::Flags;
use crate::convert::target::Target;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// PNG, GIF, BMP, JPEG, WebP, SVG or Aseprite files or JSON atlases; TTF, OTF, WOFF, BDF or BMFont fonts; or patterns for them
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,
    /// The file to write, or a folder in which each input becomes STEM.EXT
    #[arg(short, long)]
    out: PathBuf,
    /// [default: from OUT's extension]
    #[arg(long, ignore_case = true)]
    format: Option<Target>,
    /// Overwrite files that gridsprite did not write, or that have been edited since
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    flags: Flags,
}

impl Arguments {
    pub fn run(self, context: &mut Context) -> Option<()> {
        let inputs =
            context.diagnostics.all(self.inputs.iter().map(|input| expand(input)))?.concat();
        let is_folder = self.is_folder();
        if inputs.len() > 1 && !is_folder {
            return context.wrong_usage("--out", "with several inputs, `--out` is a folder");
        }
        let Some(target) = self.target(is_folder) else {
            let message = "`--out` does not end in .bin, .rs, .h, .c, .py, .png or .txt, so say which with `--format`";
            return context.wrong_usage("--out", message);
        };
        if target == Target::Lvgl && self.flags.binary {
            return context.wrong_usage("--binary", "`--out` ends in .c, which is source code");
        }
        let are_fonts = self.flags.is_font(&inputs[0]);
        if inputs.iter().any(|input| self.flags.is_font(input) != are_fonts) {
            return context.wrong_usage(
                "INPUT",
                "fonts and images take different flags, so convert them apart",
            );
        }
        let Some(mut conversion) =
            Conversion::new(&self.flags, target, are_fonts, &mut context.diagnostics)
        else {
            context.is_wrong_usage = true;
            return None;
        };
        if let Some(name) = &self.flags.palette {
            let (palette, _) = palette::find(&Name::argument("--palette", name), context)?;
            conversion.palette = Some(palette);
        }

        let mut reads = inputs.clone();
        reads.extend(inputs.iter().flat_map(|input| conversion.reads(input)));
        reads.extend(conversion.palette.iter().flat_map(|palette| palette.files()));
        let guard = context.guard(&self.out).reading(reads).making_sources().forced(self.force);

        let run = Run {
            conversion: &conversion,
            out: &self.out,
            is_folder,
            guard: &guard,
            meter: &context.meter,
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

    fn target(&self, is_folder: bool) -> Option<Target> {
        let ending = extension(&self.out);
        let is_bin = !is_folder && ending == "bin";
        if self.format == Some(Target::Lvgl) && (self.flags.binary || is_bin) {
            return Some(Target::LvglBin);
        }
        if self.format.is_some() || is_folder {
            return self.format;
        }
        let known = Target::value_variants().iter().find(|target| target.extension() == ending);
        known.copied().or_else(|| Target::from_str(&ending, true).ok())
    }
}

/// cmd and PowerShell pass a pattern on as it was typed, and so does any shell if it is quoted.
fn is_pattern(input: &Path) -> bool {
    input.to_str().is_some_and(|text| text.contains(['*', '?', '['])) && !input.exists()
}

fn expand(input: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    if !is_pattern(input) {
        return Ok(vec![input.to_owned()]);
    }
    let mut files =
        pattern::expand(&Name::argument("INPUT", &input.to_string_lossy()), Path::new(""))?;
    files.sort();
    Ok(files)
}
