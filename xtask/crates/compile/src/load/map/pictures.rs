//! Reads pictures that are cut into tiles only once their colours are final. Those are the picture
//! that `convert` takes as a background, and any that are matched to a `tileset`.

use std::path::PathBuf;
use std::slice;

use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics, collect_all, count};
use gridsprite_model::limits::{self, OutOfMemory};
use gridsprite_model::pixmap::{Position, Size};
use gridsprite_model::source::Spanned;
use gridsprite_model::transform::geometry::{Crop, pad};

use crate::config::group::GroupConfig;
use crate::files::Files;
use crate::load::art::{self, ArtFile, Content};
use crate::load::file;
use crate::prepare::plan::{Cuts, SpritePlan};
use crate::prepare::profile::PaletteColors;

/// Whole pictures, each of which is one frame that divides into cells.
pub struct Pictures {
    /// The tileset is the last, if there is one.
    pub art: Vec<ArtFile>,
    pub cell: Size,
    pub has_tileset: bool,
}

/// What some pictures are read with.
#[derive(Clone, Copy)]
pub(super) struct PictureReader<'a> {
    pub files: &'a dyn Files,
    pub group: &'a GroupConfig,
    pub cell: Size,
    pub palette: &'a PaletteColors,
}

impl PictureReader<'_> {
    pub fn read(
        self,
        paths: &[PathBuf],
        tileset: Option<Spanned<PathBuf>>,
        diagnostics: &mut Diagnostics,
    ) -> Option<Pictures> {
        let mut art = collect_all(paths.iter().map(|path| self.picture(path, false, diagnostics)))?;
        if let Some(path) = &tileset {
            diagnostics.ok(file::read_named(self.files, path, "tileset"))?;
            // The keys that crop and resize a picture are not for its tiles.
            let GroupConfig { key, matte, .. } = self.group.clone();
            let group = &GroupConfig { key, matte, skips_tags: true, ..GroupConfig::default() };
            art.push(PictureReader { group, ..self }.picture(path, true, diagnostics)?);
        }
        Some(Pictures { art, cell: self.cell, has_tileset: tileset.is_some() })
    }

    fn picture(
        self,
        path: &PathBuf,
        is_tileset: bool,
        diagnostics: &mut Diagnostics,
    ) -> Option<ArtFile> {
        let read = art::read_files(
            self.files,
            slice::from_ref(path),
            self.group,
            self.palette,
            diagnostics,
        );
        let ArtFile { name, content } = read.into_iter().next()?;
        let error = |message: String| Diagnostic::error(Code::Map, &name.span, message);
        let (Content::Image(mut image), plan) = content? else {
            return diagnostics
                .ok(Err(error(format!("`{name}` is a character grid, and not a picture"))));
        };
        let frames: usize = plan.sprites.iter().map(|sprite| sprite.frames.len()).sum();
        if frames > 1 {
            let error =
                error(format!("`{name}` has {}, and a background is one", count(frames, "frame")));
            let help = "`--frame` takes one of them; with `--cell`, they are sprites";
            let is_converted = self.group.name.span.is_argument() && !is_tileset;
            return diagnostics.ok(Err(if is_converted { error.help(help) } else { error }));
        }

        let cut = plan.sprites[0].frames[0].cut;
        let (sheet, area) = match &plan.cuts {
            Cuts::Pending(cuts) => (cuts[cut].sheet, Some(cuts[cut].area)),
            Cuts::WholeSheets => (cut, None),
        };
        let raster = image.rasters.swap_remove(sheet);
        let size = area.map_or(raster.size(), |area| area.size);
        let whole = size.rounded_up_to(self.cell);
        if is_tileset && whole != size {
            let message =
                format!("`{name}` is {size}, which does not divide into cells of {}", self.cell);
            return diagnostics.ok(Err(error(message)));
        }
        let shaped = || -> Result<_, OutOfMemory> {
            let cropped =
                if let Some(area) = area { raster.rearranged(&Crop(area))? } else { raster };
            if whole == size { Ok(cropped) } else { pad(cropped, Position { x: 0, y: 0 }, whole) }
        };
        image.rasters =
            vec![diagnostics.ok(shaped().map_err(|_| limits::out_of_memory(&name.span)))?];
        image.origins = vec![image.origins[sheet]];
        let content = Some((Content::Image(image), SpritePlan::of_sheets(&name, 1)));
        Some(ArtFile { name, content })
    }
}
