//! Writes the `micropython` format: one module of pixels, palettes, maps, fonts and strings, drawn
//! with `framebuf`.
//!
//! The module starts with a copy of the parts of the Python runtime that it needs, so that it is the
//! only file to put on a board. Sizes count the data, but not MicroPython's own objects.

mod features;
mod format;
mod inks;
mod module;
mod pictures;
mod plan;

use gridsprite_model::asset::SpriteGroup;
use gridsprite_model::diagnostic::{Diagnostic, Diagnostics};
use gridsprite_model::encode::font::framebuf::FramebufFont;
use gridsprite_model::encode::frame::Container;
use gridsprite_model::encode::group::{EncodedGroup, EncodedSprite, GroupPlan};
use gridsprite_model::encode::map::EncodedMaps;
use gridsprite_model::encode::share::Sharing;
use gridsprite_model::encode::size::{ByteCounts, MapBytes};
use gridsprite_model::encode::strings::Fallback;
use gridsprite_model::encode::tile_pictures::TilePictures;
use gridsprite_model::font::Font;
use gridsprite_model::map::Maps;
use gridsprite_model::strings::typeset::Strings;

use self::pictures::Pictures;
use super::context::OutputContext;
use super::features::Features;
use super::python::literal::Literal;
use super::python::maps::MapLiterals;
use super::python::sprites;
use super::string_tables::PackedTable;
use super::target::Target;
use crate::config::format::Format;
use crate::output_file::OutputFile;

const COLOR_BYTES: usize = 2;

pub(super) struct MicroPython;

impl Target for MicroPython {
    fn format(&self) -> &'static Format {
        &format::FORMAT
    }

    fn features(&self) -> Features {
        features::FEATURES
    }

    fn plan<'a>(
        &self,
        context: &OutputContext<'a>,
        group: &'a SpriteGroup,
        _: &mut Diagnostics,
    ) -> Result<GroupPlan<'a>, Diagnostic> {
        plan::group(context, group)
    }

    fn plan_maps<'a>(
        &self,
        context: &OutputContext<'a>,
        group: &'a SpriteGroup,
        _: &'a Maps,
        _: &mut Diagnostics,
    ) -> Result<GroupPlan<'a>, Diagnostic> {
        plan::group(context, group)
    }

    fn font_bytes(
        &self,
        context: &OutputContext<'_>,
        font: &Font,
    ) -> Result<ByteCounts, Diagnostic> {
        plan::check_display(context)?;
        FramebufFont::new(font).map(|encoded| encoded.bytes())
    }

    fn string_bytes(
        &self,
        _: &OutputContext<'_>,
        strings: &Strings,
    ) -> Result<ByteCounts, Diagnostic> {
        Ok(PackedTable::new(strings, Fallback::Shared)?.bytes(0))
    }

    fn sharing(&self, _: &OutputContext<'_>) -> Sharing {
        Sharing::Frames
    }

    fn container(&self, _: &OutputContext<'_>) -> Option<Container> {
        None
    }

    fn sprite_table_bytes(&self, _: &OutputContext<'_>, groups: &[EncodedGroup<'_>]) -> Vec<usize> {
        let mut pictures = Pictures::default();
        let mut all: Vec<usize> = Vec::new();
        for encoded in groups {
            for (version, tables) in encoded.sprites.iter().zip(sprites::table_bytes(encoded.group))
            {
                all.push(tables + bytes_stored_again(&mut pictures, version));
            }
        }
        all
    }

    fn map_bytes(
        &self,
        context: &OutputContext<'_>,
        group: &EncodedGroup<'_>,
        maps: &EncodedMaps<'_>,
    ) -> MapBytes {
        // If memory runs out here, it does so again when the file is written, which reports it.
        let Ok(tiles) = TilePictures::new(maps.source, &group.sprites[0]) else {
            return MapBytes { shared: 0, each: Vec::new() };
        };
        let literals =
            MapLiterals::new(context, inks::color, maps, &tiles, Literal::none(), |number| number);
        literals.bytes(tiles.flipped.iter().map(|picture| picture.pixels().len()).sum())
    }

    fn skin_bytes(&self, context: &OutputContext<'_>, encoded: &EncodedGroup<'_>) -> ByteCounts {
        ByteCounts::of_palettes(inks::stored_colors(context, encoded) * COLOR_BYTES)
    }

    fn theme_bytes(&self, context: &OutputContext<'_>) -> ByteCounts {
        ByteCounts::of_palettes(context.project.roles.len() * context.themes.len() * COLOR_BYTES)
    }

    fn files<'a>(
        &self,
        context: &OutputContext<'a>,
        groups: Vec<EncodedGroup<'a>>,
        diagnostics: &mut Diagnostics,
    ) -> Option<Vec<OutputFile>> {
        Some(vec![module::write(context, &groups, diagnostics)?])
    }
}

/// Counts the frames that share a block with an earlier one, but are stored again because they
/// differ from it in size or in depth.
fn bytes_stored_again<'a>(pictures: &mut Pictures<'a>, sprite: &'a EncodedSprite<'a>) -> usize {
    let mut bytes = 0;
    for frame in &sprite.frames {
        let next = pictures.count();
        if pictures.add_frame(frame, sprite.recipe.encoding) == next && frame.block.is_repeat {
            bytes += frame.data.pixels().len();
        }
    }
    bytes
}
