//! `convert`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::{Context, palette, wrong_usage};
use crate::convert::target::{Files, Target};
use crate::convert::{self, Options, Settings};
use crate::diagnostic::{Code, Diagnostic, count, every};
use crate::limits;
use crate::load::image::DEFAULT_ALPHA_THRESHOLD;
use crate::load::kind::extension;
use crate::load::manifest::FULL_COLOR;
use crate::name::Name;
use crate::source::{Span, path_name};
use crate::write::atomic::Batch;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// PNG, GIF, BMP or Aseprite files
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,
    /// The file to write, or a folder in which each input becomes STEM.EXT
    #[arg(short, long)]
    out: PathBuf,
    /// [default: from OUT's extension]
    #[arg(long, ignore_case = true)]
    format: Option<Target>,
    /// Only this frame, from 0
    #[arg(long, value_name = "N")]
    frame: Option<usize>,
    /// Cut a sheet into frames of this size
    #[arg(long, value_name = "WxH", value_parser = cell)]
    cell: Option<[usize; 2]>,
    /// Match pixels to this palette [default: the image's own colours]
    #[arg(long, value_name = "NAME or FILE")]
    palette: Option<String>,
    /// What to do with a colour that is not in the palette
    #[arg(long = "match", value_name = "HOW", value_parser = ["exact", "nearest"], requires = "palette")]
    matching: Option<String>,
    /// The least alpha that is drawn
    #[arg(long, value_name = "N", default_value_t = DEFAULT_ALPHA_THRESHOLD, value_parser = clap::value_parser!(u8).range(1..))]
    alpha_threshold: u8,
    #[command(flatten)]
    settings: Settings,
}

fn cell(text: &str) -> Result<[usize; 2], &'static str> {
    let (width, height) = text.split_once(['x', 'X', ',']).unwrap_or((text, text));
    let side =
        |side: &str| side.trim().parse().ok().filter(|side| (1..=limits::SIDE).contains(side));
    side(width).zip(side(height)).map(Into::into).ok_or("expected a size such as 16x16")
}

impl Arguments {
    pub fn run(self, context: &mut Context) -> Option<()> {
        let (target, is_folder) = self.destination();
        if let Some(misfit) = self.settings.misfit(target) {
            wrong_usage(&misfit);
        }
        let palette = match &self.palette {
            Some(_) if self.settings.bpp == Some(FULL_COLOR) => {
                wrong_usage("--bpp 16 has no palette, so it cannot take --palette")
            }
            Some(name) => Some(palette::find(name, context)?.0),
            None => None,
        };
        let options = Options {
            bpp: self.settings.bpp,
            display: self.settings.display,
            frame: self.frame,
            cell: self.cell.map(|cell @ [width, height]| {
                Name::argument("--cell", &format!("{width}x{height}")).span.holding(cell)
            }),
            palette: palette.as_deref(),
            takes_nearest: self.matching.as_deref() == Some("nearest"),
            alpha_threshold: self.alpha_threshold,
        };
        let mut summary = String::new();
        let files = every(self.inputs.iter().map(|input| {
            let converted = convert::file(input, &options, &mut context.diagnostics)?;
            let frames = &converted.sprites[0].frames;
            summary = format!(
                "{} x {}, {}, {} bpp",
                frames[0].width,
                frames[0].height,
                count(frames.len(), "frame"),
                converted.bpp
            );
            let mut name = input.file_stem().unwrap_or_default().to_owned();
            name.push(format!(".{}", target.extension()));
            target.files(
                converted,
                &self.settings,
                &if is_folder { self.out.join(name) } else { self.out.clone() },
                &mut context.diagnostics,
            )
        }));
        let files: Files = context.clean(files)??.concat();
        context.diagnostics.ok(self.write(&files))?;
        if self.inputs.len() == 1 {
            let names: Vec<String> = files.iter().map(|(path, _)| path_name(path)).collect();
            context.shell.status("Wrote", &format!("{} ({summary})", names.join(", ")));
        } else {
            context.shell.status(
                "Wrote",
                &format!("{} in {}", count(files.len(), "file"), path_name(&self.out)),
            );
        }
        Some(())
    }

    /// The format, and whether OUT is a folder.
    fn destination(&self) -> (Target, bool) {
        let is_folder = self.out.is_dir()
            || self.out.to_string_lossy().ends_with(std::path::is_separator)
            || (self.inputs.len() > 1 && self.out.extension().is_none());
        if self.inputs.len() > 1 && !is_folder {
            wrong_usage("with several inputs, OUT is a folder");
        }
        let by_extension = || {
            let ending = extension(&self.out);
            let known = Target::value_variants().iter().find(|target| target.extension() == ending);
            known.copied().or_else(|| Target::from_str(&ending, true).ok()).filter(|_| !is_folder)
        };
        let target = self.format.or_else(by_extension);
        (
            target.unwrap_or_else(|| {
                wrong_usage(
                    "OUT does not end in .bin, .rs, .h, .c, .png or .txt, so say which with --format",
                )
            }),
            is_folder,
        )
    }

    fn write(&self, files: &Files) -> Result<(), Diagnostic> {
        let inputs: HashSet<PathBuf> =
            self.inputs.iter().filter_map(|input| input.canonicalize().ok()).collect();
        let (mut batch, mut names) = (Batch::default(), HashSet::new());
        batch.create_folder(files[0].0.parent().unwrap_or(Path::new("")))?;
        for (path, bytes) in files {
            let refuse = |why: &str| {
                Diagnostic::error(
                    Code::Overwrite,
                    &Span::file(path),
                    format!("`{}` {why}", path_name(path)),
                )
            };
            if path.canonicalize().is_ok_and(|path| inputs.contains(&path)) {
                return Err(refuse("is an input, and would be lost").help("choose another OUT"));
            }
            // Letter case does not part two names on every file system.
            if !names.insert(path_name(path).to_lowercase()) {
                return Err(
                    refuse("would be written twice").help("rename one of the inputs or tags")
                );
            }
            batch.replace(path, bytes)?;
        }
        batch.commit()
    }
}
