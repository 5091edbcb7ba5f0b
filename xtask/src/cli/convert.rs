//! `convert`.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use clap::ValueEnum;

use super::meter::Meter;
use super::parallel::in_parallel;
use super::{Context, palette, wrong_usage};
use crate::convert::target::Target;
use crate::convert::{self, Options, Settings};
use crate::diagnostic::{Code, Diagnostic, Diagnostics, count};
use crate::import::kind::extension;
use crate::limits;
use crate::load::image::DEFAULT_ALPHA_THRESHOLD;
use crate::load::manifest::FULL_COLOR;
use crate::name::Name;
use crate::progress::Progress;
use crate::resolve::Matcher;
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
            palette: palette.map(|palette| {
                Matcher::for_slots(&palette, self.matching.as_deref() == Some("nearest"))
            }),
            alpha_threshold: self.alpha_threshold,
        };
        let folder = if is_folder { &self.out } else { self.out.parent().unwrap_or(Path::new("")) };
        let mut batch = Batch::default();
        context.diagnostics.ok(batch.create_folder(folder))?;
        let run = Run {
            arguments: &self,
            options,
            target,
            is_folder,
            meter: &context.meter,
            done: AtomicUsize::new(0),
        };
        let (mut written, mut summary) = (Vec::new(), String::new());
        for share in in_parallel(&self.inputs, |inputs| run.stage(inputs)) {
            share.diagnostics.iter().for_each(|finding| context.diagnostics.push(finding.clone()));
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
    options: Options,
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
        let Arguments { out, settings, .. } = self.arguments;
        let converted = convert::file(input, &self.options, &mut share.diagnostics)?;
        let (frames, bpp) = (&converted.sprites[0].frames, converted.bpp);
        let (width, height) = (frames[0].width, frames[0].height);
        share.summary = format!("{width} x {height}, {}, {bpp} bpp", count(frames.len(), "frame"));
        let mut name = input.file_stem().unwrap_or_default().to_owned();
        name.push(format!(".{}", self.target.extension()));
        let out = if self.is_folder { out.join(name) } else { out.clone() };
        for (path, bytes) in self.target.files(converted, settings, &out, &mut share.diagnostics)? {
            share.diagnostics.ok(share.batch.replace(&path, &bytes))?;
            share.written.push(path);
        }
        Some(())
    }
}
