//! Gives the tiles of a group of maps their final pixels, whatever kind of file they come from.

use std::sync::Arc;

use gridsprite_model::asset::{Softness, SpriteGroup};
use gridsprite_model::diagnostic::Diagnostics;
use gridsprite_model::host::Host;
use gridsprite_model::palette::Palette;
use gridsprite_model::subpalette::ColorSet;

use super::picture::PictureCutter;
use super::{grid, reduce};
use crate::config::group::GroupConfig;
use crate::config::map::MapConfig;
use crate::config::output::is_on;
use crate::load::art::{ArtFile, is_coverage};
use crate::load::map::{MapFiles, Pictures};
use crate::prepare::map::CutMaps;
use crate::resolve::color_resolver::ColorContext;
use crate::resolve::{group, own_colors, theme};

#[derive(Clone, Copy)]
pub(super) struct Painter<'a> {
    /// The group's position among the project's groups.
    pub index: usize,
    pub config: &'a MapConfig,
    pub context: ColorContext<'a>,
    pub default_palette: Option<&'a Arc<Palette>>,
    pub host: &'a Host,
}

pub(super) struct Painted {
    /// Has a sprite for each picture that `cut` refers to, with a frame for each fragment.
    pub group: SpriteGroup,
    /// `None` after an error.
    pub cut: Option<CutMaps>,
    /// The values of the sub-palettes that the tiles were repainted to fit, if they were.
    pub reduced_to: Vec<ColorSet>,
}

impl Painter<'_> {
    pub fn paint(
        self,
        files: MapFiles,
        earlier: &[SpriteGroup],
        diagnostics: &mut Diagnostics,
    ) -> Painted {
        let reduces = is_on(&self.config.reduce);
        let chooses_colors = reduces && self.has_own_colors(&files);
        let keys = self.config.tile_group();
        let keys = if chooses_colors {
            reduce::before_repainting(keys, &self.context.display)
        } else {
            keys
        };
        let (mut group, mut cut) = self.read(files, &keys, earlier, diagnostics);
        let mut reduced_to: Vec<ColorSet> = Vec::new();
        // Other pixels have no values to share out, which is reported when they are packed.
        let has_values =
            !group.depth.is_full_color() && !matches!(group.softness, Softness::Coverage(_));
        if let Some(maps) = cut.as_mut().filter(|_| chooses_colors || (reduces && has_values)) {
            match self.repaint(&mut group, maps, chooses_colors, diagnostics) {
                Some(palettes) => reduced_to = palettes,
                None => cut = None,
            }
        }
        Painted { group, cut, reduced_to }
    }

    /// Returns true if nothing ties the art to particular colours: no palette, and no skin.
    fn has_own_colors(self, files: &MapFiles) -> bool {
        let (MapFiles::Cut(_, art) | MapFiles::Pictures(Pictures { art, .. })) = files else {
            return false;
        };
        let keys = self.config.tile_group();
        let is_matched = keys.has_own_colors && self.default_palette.is_some();
        let is_tied = is_matched || keys.recolors_images() || is_coverage(&keys, art);
        own_colors::needs_own_color_table(&keys, art) && !is_tied
    }

    fn read(
        self,
        files: MapFiles,
        keys: &GroupConfig,
        earlier: &[SpriteGroup],
        diagnostics: &mut Diagnostics,
    ) -> (SpriteGroup, Option<CutMaps>) {
        let faulty = || (self.color(keys, Vec::new(), &mut Diagnostics::default()), None);
        let (group, cut) = match files {
            MapFiles::Cut(cut, art) => (self.color(keys, art, diagnostics), Some(*cut)),
            MapFiles::Pictures(Pictures { art, cell, has_tileset }) => {
                let mut group = self.color(keys, art, diagnostics);
                let cutter = PictureCutter {
                    cell,
                    has_tileset,
                    merges_mirrors: !self.config.keeps_mirrors(),
                };
                let cut =
                    if is_whole(&group) { diagnostics.ok(cutter.cut(&mut group)) } else { None };
                (group, cut)
            }
            MapFiles::Grids(grids) => match grid::maps(self.config, grids, earlier, diagnostics) {
                Some((group, cut)) => (group, Some(cut)),
                None => faulty(),
            },
            MapFiles::Faulty => faulty(),
        };
        let cut = cut.filter(|_| is_whole(&group));
        (group, cut)
    }

    fn color(
        self,
        keys: &GroupConfig,
        art: Vec<ArtFile>,
        diagnostics: &mut Diagnostics,
    ) -> SpriteGroup {
        let Self { index, context, default_palette, host, .. } = self;
        group::resolve(index, keys, art, context, default_palette, host, diagnostics)
    }

    /// Makes the tiles fit their sub-palettes, and returns the values of each.
    fn repaint(
        self,
        group: &mut SpriteGroup,
        cut: &mut CutMaps,
        chooses_colors: bool,
        diagnostics: &mut Diagnostics,
    ) -> Option<Vec<ColorSet>> {
        let Self { config, context, default_palette, host, .. } = self;
        let looks =
            |group: &SpriteGroup| theme::looks_in_any_palette(group, context, default_palette);
        let palettes: Vec<usize> = if chooses_colors {
            let (art, palettes) =
                diagnostics.ok(reduce::in_own_colors(group, cut, config, context.display, host))?;
            *group =
                self.color(&reduce::after_repainting(config.tile_group()), vec![art], diagnostics);
            palettes
        } else {
            // If no palette has the group's colours, each theme reports that.
            let looks = looks(group)?;
            diagnostics.ok(reduce::in_values(group, cut, config, &looks))?
        };
        let looks = looks(group).filter(|_| is_whole(group))?;
        Some(reduce::values_of_palettes(&group.sprites[0].frames, &palettes, &looks))
    }
}

fn is_whole(group: &SpriteGroup) -> bool {
    group.sprites.iter().all(|sprite| !sprite.frames.is_empty())
}
