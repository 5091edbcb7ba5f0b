//! Writes the `circuitpython` format: a BMP for each sprite and each sheet of tiles, a BDF for each
//! font, and a module that makes `displayio` objects of them.
//!
//! Sizes count the whole of each BMP and BDF, and the module's data, but not CircuitPython's own
//! objects. `convert` writes the BMP alone.

mod features;
mod format;
mod inks;
mod module;
mod plan;
mod sheets;

use gridsprite_model::asset::SpriteGroup;
use gridsprite_model::diagnostic::{Diagnostic, Diagnostics};
use gridsprite_model::encode::font::bdf;
use gridsprite_model::encode::frame::Container;
use gridsprite_model::encode::group::{EncodedGroup, GroupPlan};
use gridsprite_model::encode::map::EncodedMaps;
use gridsprite_model::encode::share::Sharing;
use gridsprite_model::encode::size::{ByteCounts, MapBytes};
use gridsprite_model::encode::strings::Fallback;
use gridsprite_model::font::Font;
use gridsprite_model::map::Maps;
use gridsprite_model::strings::typeset::Strings;

use self::inks::GroupInks;
use self::sheets::TileSheets;
use super::context::OutputContext;
use super::features::Features;
use super::python::sprites;
use super::string_tables::PackedTable;
use super::target::Target;
use crate::config::format::Format;
use crate::output_file::OutputFile;

/// A colour is a small integer, which takes a word in its tuple.
const COLOR_BYTES: usize = 4;

pub(super) struct CircuitPython;

impl Target for CircuitPython {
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
        diagnostics: &mut Diagnostics,
    ) -> Result<GroupPlan<'a>, Diagnostic> {
        let plan = plan::group(context, group)?;
        diagnostics
            .all(group.sprites.iter().map(|sprite| plan::check_sprite(context, sprite, &plan)));
        Ok(plan)
    }

    fn plan_maps<'a>(
        &self,
        context: &OutputContext<'a>,
        group: &'a SpriteGroup,
        _: &'a Maps,
        _: &mut Diagnostics,
    ) -> Result<GroupPlan<'a>, Diagnostic> {
        plan::check_tiles(group)?;
        plan::group(context, group)
    }

    fn font_bytes(
        &self,
        context: &OutputContext<'_>,
        font: &Font,
    ) -> Result<ByteCounts, Diagnostic> {
        let text = bdf::encode_one_bit(font, &[&context.banner()])?;
        Ok(ByteCounts { pixels: text.len(), ..ByteCounts::default() })
    }

    fn string_bytes(
        &self,
        _: &OutputContext<'_>,
        strings: &Strings,
    ) -> Result<ByteCounts, Diagnostic> {
        Ok(PackedTable::new(strings, Fallback::Shared)?.bytes(0))
    }

    fn sharing(&self, _: &OutputContext<'_>) -> Sharing {
        Sharing::Nothing
    }

    fn container(&self, _: &OutputContext<'_>) -> Option<Container> {
        None
    }

    fn sprite_table_bytes(
        &self,
        context: &OutputContext<'_>,
        groups: &[EncodedGroup<'_>],
    ) -> Vec<usize> {
        let mut all: Vec<usize> = Vec::new();
        for encoded in groups {
            if encoded.maps.is_some() {
                // `map_bytes` counts the sheets of tiles.
                all.push(0);
                continue;
            }
            let inks = GroupInks::new(context, encoded);
            for (version, tables) in encoded.sprites.iter().zip(sprites::table_bytes(encoded.group))
            {
                let file = sheets::of_sprite(version, &inks).file_bytes();
                let tables = if context.writes_support_files() { tables } else { 0 };
                all.push(tables + file - ByteCounts::of_frames(version).total());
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
        let inks = GroupInks::new(context, group);
        // If memory runs out here, it does so again when the files are written, which reports it.
        let Ok(sheets) = TileSheets::new(context, group, maps, &inks) else {
            return MapBytes { shared: 0, each: Vec::new() };
        };
        let files: usize = sheets.files(&inks).map(|(_, bmp)| bmp.file_bytes()).sum();
        let frames = ByteCounts::of_frames(&group.sprites[0]).total();
        sheets.literals(context, maps).bytes(files - frames)
    }

    fn skin_bytes(&self, context: &OutputContext<'_>, encoded: &EncodedGroup<'_>) -> ByteCounts {
        if !context.writes_support_files() {
            return ByteCounts::default();
        }
        ByteCounts::of_palettes(GroupInks::new(context, encoded).stored_colors() * COLOR_BYTES)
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
        module::write(context, &groups, diagnostics)
    }
}
