//! Runs `extract`, which makes a palette of the colours in some images.

use std::path::PathBuf;

use gridsprite_compile::files::Files;
use gridsprite_compile::load::art;
use gridsprite_model::color::{Rgb, Rgba};
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics, count};
use gridsprite_model::display::Display;
use gridsprite_model::limits::{self, ArtTotals, OutOfMemory};
use gridsprite_model::palette::{Palette, SlotEntry};
use gridsprite_model::pixmap::Pixmap;
use gridsprite_model::raster::{Raster, truecolor};
use gridsprite_model::source::{Span, path_name};
use gridsprite_model::text;
use gridsprite_model::transform::index::distinct_colors;
use gridsprite_model::transform::quantize::quantize;

use super::context::Context;
use super::out_file::{palette_file, write_palette};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The art, in any format that a group of sprites takes but a grid
    #[arg(value_name = "IMAGE", required = true)]
    images: Vec<PathBuf>,
    /// The most colours that it may have. Art with more is quantised
    #[arg(long, value_name = "N", default_value_t = 256, value_parser = clap::value_parser!(u16).range(1..=256))]
    colors: u16,
    /// The palette to write: .toml, .gpl, .hex, .pal, .png, .css or .tokens.json
    #[arg(short, long, value_name = "FILE", value_parser = palette_file())]
    out: PathBuf,
    /// Overwrite files that gridsprite did not write, or that have been edited since
    #[arg(long)]
    force: bool,
}

impl Arguments {
    pub fn run(self, context: &mut Context) -> Option<()> {
        let place = Span::file(&self.out);
        let rasters = self.read(&context.disk, &mut context.diagnostics)?;
        let exact = distinct_colors(&rasters, self.colors.into());
        let how = if exact.is_some() { "as drawn" } else { "quantised" };
        let colors = exact.map_or_else(|| quantized(rasters, self.colors.into()), Ok);
        let mut colors =
            context.diagnostics.ok(colors.map_err(|_| limits::out_of_memory(&place)))?;
        if colors.is_empty() {
            let message = "every pixel is transparent, so there is no colour to take";
            context.diagnostics.push(Diagnostic::error(
                Code::Color,
                &Span::file(&self.images[0]),
                message,
            ));
            return None;
        }
        colors.sort_by_key(|&color| (color.luma(), color));

        let palette =
            Palette::new(place.with(text::stem(&self.out)), SlotEntry::unnamed_in(&place, colors));
        let guard = context.guard(&self.out).reading(|| self.images.clone()).forced(self.force);
        context.diagnostics.ok(write_palette(&palette, &self.out, guard))?;
        let what =
            format!("{} ({}, {how})", path_name(&self.out), count(palette.slots.len(), "colour"));
        context.shell.status("Wrote", &what);
        Some(())
    }

    /// Reads every frame of every image.
    fn read(&self, files: &dyn Files, diagnostics: &mut Diagnostics) -> Option<Vec<Raster>> {
        let mut rasters: Vec<Raster> = Vec::new();
        let mut total = ArtTotals::default();
        for path in &self.images {
            let Some((frames, extent)) = art::read_frames(files, path, diagnostics) else {
                continue;
            };
            total.add(extent);
            diagnostics.ok(total.check("the art", &Span::file(path)))?;
            rasters.extend(frames);
        }
        (diagnostics.errors() == 0).then_some(rasters)
    }
}

fn quantized(rasters: Vec<Raster>, most: usize) -> Result<Vec<Rgb>, OutOfMemory> {
    let pictures: Vec<Pixmap<Rgba>> =
        rasters.into_iter().map(truecolor).collect::<Result<_, _>>()?;
    Ok(quantize(&pictures, most, &Display::RGB888))
}
