//! Writes the `pixelroot32` format: a C++17 header for the PixelRoot32 engine.

mod format;
mod maps;
mod plan;
mod skin;
mod sprite;

use askama::Template;
use gridsprite_model::asset::SpriteGroup;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::encode::frame::Container;
use gridsprite_model::encode::group::{EncodedGroup, EncodedSprite, GroupPlan};
use gridsprite_model::encode::map::EncodedMaps;
use gridsprite_model::encode::share::Sharing;
use gridsprite_model::encode::size::{ByteCounts, MapBytes};
use gridsprite_model::font::Font;
use gridsprite_model::map::Maps;

use self::maps::EngineMaps;
use self::plan::SLOTS;
use self::skin::{EngineSkin, palette_stem, slot_in, stored_palettes};
use self::sprite::EngineSprite;
use super::context::OutputContext;
use super::listing::{Listing, inline};
use super::scope::{Scope, Stem};
use super::target::{POINTER_BYTES, Target};
use crate::config::format::Format;
use crate::output_file::OutputFile;
use crate::resolve::theme::Theme;

/// The size of the engine's `Sprite`: a pointer, a width and a height, padded.
const ONE_BIT_SPRITE_BYTES: usize = POINTER_BYTES + 4;
/// The size of the engine's `Sprite2bpp` and `Sprite4bpp`, which also point to a skin.
const SKINNED_SPRITE_BYTES: usize = 2 * POINTER_BYTES + 4;

pub(super) struct PixelRoot32;

impl Target for PixelRoot32 {
    fn format(&self) -> &'static Format {
        &format::FORMAT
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
        maps::bytes(encoded.source, context.skins(group.group).len())
    }

    fn font_bytes(
        &self,
        context: &OutputContext<'_>,
        font: &Font,
    ) -> Result<ByteCounts, Diagnostic> {
        let message =
            format!("the `pixelroot32` format has no fonts, so it cannot take `{}`", font.name);
        Err(Diagnostic::error(Code::Value, &context.config().format.span, message)
            .help("leave the font out with `groups`"))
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
            bytes.extend(encoded.by_sprite().map(|versions| struct_bytes(versions, skins)));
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
            stem: context.stem(),
            default_theme: context.default_theme(),
            palettes: palettes(context, &mut scope),
            themes: themes(context, &mut scope),
            roles: roles(context, &mut scope),
            skins: Vec::new(),
            sprites: Vec::new(),
            maps: Vec::new(),
        };
        let stored = stored_palettes(context);
        for encoded in &groups {
            let mut skins: Vec<EngineSkin<'_>> = Vec::new();
            for &skin in context.skins(encoded.group) {
                skins.push(EngineSkin::new(context, &stored, encoded, skin, &mut scope));
            }
            for versions in encoded.by_sprite() {
                let stem = context.sprite_stem(encoded.group, versions[0].sprite);
                header
                    .sprites
                    .extend(EngineSprite::of_versions(&stem, versions, &skins, &mut scope));
                if let Some(maps) = &encoded.group.maps
                    && let Some((unflipped, tiles)) =
                        maps.unflipped.get().zip(header.sprites.last_mut())
                {
                    // These frames are separate tiles, so they need no timings.
                    tiles.lengths = None;
                    header.maps.push(EngineMaps::new(
                        &context.group_stem(encoded.group),
                        maps,
                        unflipped,
                        tiles,
                        &skins,
                        &mut scope,
                    ));
                }
            }
            header.skins.extend(skins);
        }
        let identifiers = scope.into_identifiers();
        let file = OutputFile::text(format!("{}.h", header.stem.lower()), &header);
        Some(vec![OutputFile { identifiers, ..diagnostics.ok(file)? }])
    }
}

/// Measures a sprite's structs and, for an animation, its frames' lengths.
fn struct_bytes(versions: &[EncodedSprite<'_>], skins: usize) -> usize {
    let frames = versions[0].frames.len();
    let structs = versions.iter().map(|version| match version.recipe.encoding.bits() {
        1 => ONE_BIT_SPRITE_BYTES,
        _ => SKINNED_SPRITE_BYTES * skins,
    });
    let length = if frames > 1 { 2 } else { 0 };
    frames * (structs.sum::<usize>() + length)
}

#[derive(Template)]
#[template(path = "pixelroot32/assets.h.txt")]
struct EngineHeader<'a> {
    banner: String,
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
