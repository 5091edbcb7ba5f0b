//! Writes the `pixelroot32` format: a C++17 header for the PixelRoot32 engine.

mod art;
mod features;
mod fonts;
mod format;
mod map_tables;
mod maps;
mod plan;
mod runtime;
mod skin;
mod sprite;
mod table;

use askama::Template;
use gridsprite_model::asset::SpriteGroup;
use gridsprite_model::diagnostic::{Diagnostic, Diagnostics};
use gridsprite_model::encode::frame::Container;
use gridsprite_model::encode::group::{EncodedGroup, GroupPlan};
use gridsprite_model::encode::map::EncodedMaps;
use gridsprite_model::encode::share::Sharing;
use gridsprite_model::encode::size::{ByteCounts, MapBytes};
use gridsprite_model::font::Font;
use gridsprite_model::map::Maps;
use gridsprite_model::palette::Palette;

use self::art::ArtBuilder;
use self::fonts::EngineFont;
use self::map_tables::MapTables;
use self::maps::EngineMaps;
use self::plan::SLOTS;
use self::skin::{EngineSkin, palette_stem, slot_in, stored_palettes};
use self::sprite::{EngineSprite, struct_bytes};
use self::table::Table;
use super::context::OutputContext;
use super::features::Features;
use super::listing::{Listing, inline};
use super::scope::{Scope, Stem};
use super::target::{POINTER_BYTES, Target};
use crate::config::format::Format;
use crate::output_file::OutputFile;
use crate::resolve::theme::Theme;

pub(super) struct PixelRoot32;

impl Target for PixelRoot32 {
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
        plan::plan(context, group, diagnostics)
    }

    fn plan_maps<'a>(
        &self,
        context: &OutputContext<'a>,
        group: &'a SpriteGroup,
        maps: &'a Maps,
        diagnostics: &mut Diagnostics,
    ) -> Result<GroupPlan<'a>, Diagnostic> {
        plan::plan_maps(context, group, maps, diagnostics)
    }

    fn map_bytes(
        &self,
        context: &OutputContext<'_>,
        group: &EncodedGroup<'_>,
        encoded: &EncodedMaps<'_>,
    ) -> MapBytes {
        let skins = context.skins(group.group).len();
        let cells = maps::bytes(encoded.source, skins);
        let tables = map_tables::bytes(encoded.source, skins);
        let each = cells.each.iter().zip(tables.each).map(|(cells, tables)| cells + tables);
        MapBytes { shared: cells.shared + tables.shared, each: each.collect() }
    }

    fn font_bytes(&self, _: &OutputContext<'_>, font: &Font) -> Result<ByteCounts, Diagnostic> {
        fonts::bytes(font)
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
        let mut bytes: Vec<usize> = Vec::new();
        for encoded in groups {
            let skins = context.skins(encoded.group).len();
            for versions in encoded.by_sprite() {
                let is_tiles = encoded.group.maps.is_some();
                let art = if is_tiles { 0 } else { art::bytes(versions, skins) };
                bytes.push(struct_bytes(versions, skins) + art);
            }
        }
        bytes
    }

    /// Counts a slot for each value under each theme, and one more for the theme in use.
    fn skin_bytes(&self, context: &OutputContext<'_>, encoded: &EncodedGroup<'_>) -> ByteCounts {
        let values = plan::value_count(encoded);
        ByteCounts::of_palettes(
            context.skins(encoded.group).len() * values * (context.themes.len() + 1),
        )
    }

    fn theme_bytes(&self, context: &OutputContext<'_>) -> ByteCounts {
        let roles = context.project.roles.len() * (context.themes.len() + 1);
        ByteCounts::of_palettes(stored_palettes(context).len() * 2 * SLOTS + roles)
            + ByteCounts::of_tables(context.themes.len() * 2 * POINTER_BYTES)
    }

    fn files<'a>(
        &self,
        context: &OutputContext<'a>,
        groups: Vec<EncodedGroup<'a>>,
        diagnostics: &mut Diagnostics,
    ) -> Option<Vec<OutputFile>> {
        let mut scope = Scope::new(diagnostics);
        let mut header = EngineHeader {
            banner: context.banner(),
            runtime: runtime::text(groups.iter().any(|each| each.group.maps.is_some())),
            stem: context.stem(),
            default_theme: context.default_theme(),
            palettes: palettes(context, &mut scope),
            themes: themes(context, &mut scope),
            roles: roles(context, &mut scope),
            skins: Vec::new(),
            sprites: Vec::new(),
            maps: Vec::new(),
            tables: Vec::new(),
            fonts: Vec::new(),
        };
        let stored = stored_palettes(context);
        for encoded in &groups {
            header.add_group(context, &stored, encoded, &mut scope);
        }
        for font in context.fonts() {
            header.fonts.push(EngineFont::new(context, font, &mut scope)?);
        }
        let identifiers = scope.into_identifiers();
        let file = OutputFile::text(format!("{}.h", header.stem.lower()), &header);
        Some(vec![OutputFile { identifiers, ..diagnostics.ok(file)? }])
    }
}

#[derive(Template)]
#[template(path = "pixelroot32/assets.h.txt")]
struct EngineHeader<'a> {
    banner: String,
    runtime: String,
    stem: Stem<'a>,
    default_theme: usize,
    themes: Vec<EngineTheme>,
    palettes: Vec<(String, Listing<'a>)>,
    /// Each role's name, and its slot under each theme. The slots are `None` if the engine's
    /// palette lacks any of them.
    roles: Vec<(String, Option<Vec<u8>>)>,
    skins: Vec<EngineSkin<'a>>,
    sprites: Vec<EngineSprite<'a>>,
    maps: Vec<EngineMaps>,
    /// For each group, the definitions that the runtime reads.
    tables: Vec<Vec<Table>>,
    fonts: Vec<EngineFont>,
}

impl<'a> EngineHeader<'a> {
    /// `stored` is the output's [`stored_palettes`].
    fn add_group(
        &mut self,
        context: &OutputContext<'a>,
        stored: &[&Palette],
        encoded: &'a EncodedGroup<'a>,
        scope: &mut Scope<'a, '_>,
    ) {
        let mut skins: Vec<EngineSkin<'a>> = Vec::new();
        for &skin in context.skins(encoded.group) {
            skins.push(EngineSkin::new(context, stored, encoded, skin, scope));
        }
        let mut art = ArtBuilder::new(context, encoded, &skins, scope);
        for versions in encoded.by_sprite() {
            let stem = context.sprite_stem(encoded.group, versions[0].sprite);
            let mut scales = EngineSprite::of_versions(&stem, versions, &skins, scope);
            if let Some(maps) = &encoded.group.maps {
                // These frames are separate tiles, so they need no timings.
                scales[0].lengths = None;
                self.add_maps(&context.group_stem(encoded.group), maps, &scales[0], &skins, scope);
            } else {
                art.add(&stem, versions, &scales, scope);
            }
            self.sprites.extend(scales);
        }
        self.tables.push(art.finish(scope));
        self.skins.extend(skins);
    }

    fn add_maps(
        &mut self,
        stem: &Stem<'a>,
        maps: &'a Maps,
        tiles: &EngineSprite<'a>,
        skins: &[EngineSkin<'a>],
        scope: &mut Scope<'a, '_>,
    ) {
        let Some(pictures) = maps.unflipped.get() else { return };
        let engine_maps = EngineMaps::new(stem, maps, pictures, tiles, skins, scope);
        let tables = MapTables { stem, maps, pictures, tiles, skins, engine_maps: &engine_maps };
        self.tables.push(tables.build(scope));
        self.maps.push(engine_maps);
    }
}

struct EngineTheme {
    identifier: String,
    palettes: String,
}

fn palettes<'a>(
    context: &OutputContext<'a>,
    scope: &mut Scope<'a, '_>,
) -> Vec<(String, Listing<'a>)> {
    let mut tables = Vec::new();
    for palette in stored_palettes(context) {
        let shown = palette.colors().map(|color| context.project.display.show(color).to_rgb565());
        let listing = Listing::of_words(shown.chain([0; SLOTS]).take(SLOTS), SLOTS / 2);
        tables.push((scope.upper(&palette_stem(context, palette), ""), listing));
    }
    tables
}

fn themes<'a>(context: &OutputContext<'a>, scope: &mut Scope<'a, '_>) -> Vec<EngineTheme> {
    let items = context.themes.iter().map(|theme| EngineTheme {
        identifier: scope.upper(&context.stem().word("theme").name(&theme.name), ""),
        palettes: inline(
            theme.palettes.both().map(|palette| palette_stem(context, palette).upper()),
        ),
    });
    items.collect()
}

fn roles<'a>(
    context: &OutputContext<'a>,
    scope: &mut Scope<'a, '_>,
) -> Vec<(String, Option<Vec<u8>>)> {
    let items = context.project.roles.iter().enumerate().map(|(index, role)| {
        let identifier = scope.upper(&context.stem().word("role").name(&role.name), "");
        let slot = |theme: &&Theme| slot_in(theme.palettes.layer(role.layer), &theme.roles[index]);
        (identifier, context.themes.iter().map(slot).collect())
    });
    items.collect()
}
