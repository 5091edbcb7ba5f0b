//! Converts one picture as a map of tiles: to a console's files, or to a picture of the result.

use std::path::Path;
use std::sync::Arc;

use gridsprite_compile::config::manifest::Manifest;
use gridsprite_compile::config::map::MapConfig;
use gridsprite_compile::files::Files;
use gridsprite_compile::load::{self, Contents};
use gridsprite_compile::pipeline::Encoded;
use gridsprite_compile::resolve::palette::Palettes;
use gridsprite_compile::resolve::project::Project;
use gridsprite_model::console::tile_bytes;
use gridsprite_model::depth::Depth;
use gridsprite_model::diagnostic::{Diagnostics, count};
use gridsprite_model::encode::size::GroupSize;
use gridsprite_model::palette::Palette;
use gridsprite_model::source::Span;

use super::converted::Converted;
use super::target::ConvertTarget;
use crate::render::figure::View;
use crate::render::map::MapFigure;

pub(super) struct Background<'a> {
    pub map: &'a MapConfig,
    pub target: ConvertTarget,
    /// The palette that pixels are matched to, if any.
    pub palette: Option<&'a Arc<Palette>>,
}

impl Background<'_> {
    /// `manifest` has the output that writes `out`, if the target is one.
    pub fn run(
        &self,
        files: &dyn Files,
        input: &Path,
        out: &Path,
        manifest: Manifest,
        diagnostics: &mut Diagnostics,
    ) -> Option<Converted> {
        let maps = vec![load::map::read_alone(
            files,
            input,
            self.map,
            self.palette.map(Arc::as_ref),
            diagnostics,
        )];
        if diagnostics.errors() > 0 {
            return None;
        }
        let manifest = Manifest { sprites: Vec::new(), maps: vec![self.map.clone()], ..manifest };
        let project = Project::with_palettes(
            Span::file(input).with(manifest),
            Palettes::of(self.palette.cloned()),
            Contents { maps, ..Contents::default() },
            files.host().clone(),
            diagnostics,
        );
        // A picture has no output, but its tiles must fit their sub-palettes all the same.
        let encoded = Encoded::new(&project, project.outputs_to_measure(), diagnostics);
        if diagnostics.errors() > 0 {
            return None;
        }
        encoded.check(&project, diagnostics);

        let view = View { theme: &project.themes[0], display: project.display };
        let figure = MapFigure::all(&project.groups[0], view).next()?;
        let size = &encoded.sizes.first()?.size;
        let mut summary = format!("a background of {}", figure.caption());
        if let Some(counts) = self.tiles_and_palettes(size.groups.first()?) {
            summary += &format!(", {counts}");
        }
        if self.target.draws(out) {
            let png = figure.to_canvas().and_then(|canvas| canvas.to_png(1));
            let files =
                vec![(out.to_owned(), diagnostics.ok(png.map_err(|error| error.in_file(out)))?)];
            return Some(Converted {
                files,
                identifiers: Vec::new(),
                summary,
                flash: None,
                project,
            });
        }
        let flash = Some(size.bytes());
        let files = encoded.emit(diagnostics).pop()?.files;
        let identifiers = files.first()?.identifiers.clone();
        Some(Converted {
            files: self.target.with_paths(out, files),
            identifiers,
            summary,
            flash,
            project,
        })
    }

    /// Counts what a console stores. Returns `None` if the target is not for one.
    fn tiles_and_palettes(&self, size: &GroupSize<'_>) -> Option<String> {
        let depth = Depth::from_bits(size.bits_per_pixel)?;
        let palette_bytes = if self.map.console?.has_shades { 1 } else { 2 * depth.values() };
        let (tiles, palettes) =
            (size.skins.pixels / tile_bytes(depth), size.skins.palettes / palette_bytes);
        Some(format!("{}, {}", count(tiles, "tile"), count(palettes, "palette")))
    }
}
