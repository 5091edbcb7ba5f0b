//! Writes the `c` format: a C99 header of arrays, for Adafruit GFX, TFT_eSPI and plain drivers.
//!
//! The header holds data, types and thin wrappers. The code that draws and decodes is in
//! [`runtime`].

mod arduboy;
mod colors;
pub(super) mod data;
mod features;
mod font_tables;
mod fonts;
mod format;
mod group;
pub(super) mod linkage;
mod map_rows;
pub(super) mod map_size;
pub(super) mod maps;
mod movies;
mod properties;
pub(super) mod runtime;
mod sprite_tables;
mod sprites;
pub(super) mod strings;

use askama::Template;
use gridsprite_model::asset::SpriteGroup;
use gridsprite_model::compress::Compress;
use gridsprite_model::diagnostic::{Diagnostic, Diagnostics};
use gridsprite_model::encode::decoder_needs::DecoderNeeds;
use gridsprite_model::encode::frame::Container;
use gridsprite_model::encode::group::{EncodedGroup, GroupPlan, SpriteMovie};
use gridsprite_model::encode::map::EncodedMaps;
use gridsprite_model::encode::share::Sharing;
use gridsprite_model::encode::size::{ByteCounts, MapBytes};
use gridsprite_model::font::Font;
use gridsprite_model::strings::typeset::Strings;

use gridsprite_model::map::Maps;

use self::data::Data;
use self::group::CGroup;
use self::linkage::Linkage;
use self::maps::MapFunctions;
use self::runtime::Drawing;
use self::sprite_tables::SpriteTables;
use self::sprites::SharedArrays;
use self::strings::{Storage, StringsHeader};
use super::context::OutputContext;
use super::decoder_ram;
use super::features::Features;
use super::options;
use super::scope::{Scope, Stem};
use super::target::Target;
use super::tile_plan;
use crate::config::format::Format;
use crate::output_file::{C_RUNTIME, OutputFile};

pub(super) struct C;

impl Target for C {
    fn format(&self) -> &'static Format {
        &format::FORMAT
    }

    fn features(&self) -> Features {
        features::FEATURES
    }

    fn variants(&self) -> &'static [&'static dyn Target] {
        &[&arduboy::Arduboy]
    }

    fn plan<'a>(
        &self,
        context: &OutputContext<'a>,
        group: &'a SpriteGroup,
        _: &mut Diagnostics,
    ) -> Result<GroupPlan<'a>, Diagnostic> {
        let encoding = options::encoding(context.config(), group, context.project.display)?;
        movies::check_depth(context, group, encoding)?;
        Ok(context.plan(group, encoding))
    }

    fn plan_maps<'a>(
        &self,
        context: &OutputContext<'a>,
        group: &'a SpriteGroup,
        maps: &'a Maps,
        diagnostics: &mut Diagnostics,
    ) -> Result<GroupPlan<'a>, Diagnostic> {
        tile_plan::by_options(context, group, maps, diagnostics)
    }

    fn font_bytes(
        &self,
        context: &OutputContext<'_>,
        font: &Font,
    ) -> Result<ByteCounts, Diagnostic> {
        fonts::encode(context, font).map(|encoded| encoded.bytes())
    }

    fn string_bytes(
        &self,
        _: &OutputContext<'_>,
        strings: &Strings,
    ) -> Result<ByteCounts, Diagnostic> {
        strings::bytes(strings)
    }

    fn sharing(&self, _: &OutputContext<'_>) -> Sharing {
        Sharing::PixelsAndMasks
    }

    fn container(&self, _: &OutputContext<'_>) -> Option<Container> {
        Some(Container::Separate)
    }

    fn sprite_table_bytes(
        &self,
        context: &OutputContext<'_>,
        groups: &[EncodedGroup<'_>],
    ) -> Vec<usize> {
        let mut sizes: Vec<usize> = Vec::new();
        for encoded in groups {
            let tables = SpriteTables::of(context, encoded);
            for versions in encoded.by_sprite() {
                let frames: usize =
                    versions.iter().map(|it| sprites::table_bytes(encoded, it)).sum();
                sizes.push(frames + tables.as_ref().map_or(0, |tables| tables.bytes(versions)));
            }
        }
        sizes
    }

    fn movie_table_bytes(&self, version: &SpriteMovie<'_>) -> usize {
        movies::table_bytes(version)
    }

    fn decoder_ram(
        &self,
        _: &OutputContext<'_>,
        group: &EncodedGroup<'_>,
        needs: DecoderNeeds,
    ) -> usize {
        decoder_ram::of_c_group(group, needs)
    }

    fn map_bytes(
        &self,
        _: &OutputContext<'_>,
        group: &EncodedGroup<'_>,
        encoded: &EncodedMaps<'_>,
    ) -> MapBytes {
        map_size::bytes(group, encoded)
    }

    fn skin_bytes(&self, context: &OutputContext<'_>, encoded: &EncodedGroup<'_>) -> ByteCounts {
        let inks = context.skins(encoded.group).len()
            * context.themes.len()
            * colors::inks_per_theme(encoded);
        ByteCounts::of_palettes(inks * colors::bytes_per_color(context))
    }

    fn theme_bytes(&self, context: &OutputContext<'_>) -> ByteCounts {
        let roles = context.project.roles.len() * context.themes.len();
        let slots: usize = context.palettes().iter().map(|palette| palette.slots.len()).sum();
        ByteCounts::of_palettes((roles + slots) * colors::bytes_per_color(context))
    }

    fn files<'a>(
        &self,
        context: &OutputContext<'a>,
        groups: Vec<EncodedGroup<'a>>,
        diagnostics: &mut Diagnostics,
    ) -> Option<Vec<OutputFile>> {
        let mut scope = Scope::new(diagnostics);
        let stem = context.stem();
        let theme_stem = stem.word("theme");
        let themes =
            context.themes.iter().map(|theme| scope.upper(&theme_stem.name(&theme.name), ""));
        let themes: Vec<String> = themes.collect();
        let colors = colors::roles_and_palettes(context, &mut scope);
        let mut arrays = SharedArrays::default();
        let c_groups: Vec<CGroup<'_>> = groups
            .iter()
            .map(|group| CGroup::new(context, group, &mut arrays, &mut scope))
            .collect();
        let runtime_headers: Vec<&str> =
            c_groups.iter().flat_map(CGroup::runtime_headers).collect();
        let header = CHeader {
            banner: context.banner(),
            function_stem: stem.for_functions(),
            runtime: runtime::import(context, &runtime_headers),
            options_macro: format!("{}_Options", stem.for_functions()),
            options: runtime::options(context.config(), &groups),
            has_soft_alpha: groups.iter().any(|group| group.encoding.soft_plane().is_some()),
            needs: groups.iter().map(EncodedGroup::needs).sum(),
            has_streams: groups.iter().any(EncodedGroup::has_streams),
            has_compressed_shapes: runtime_headers.contains(&"stream_pixels.h"),
            has_movies: groups.iter().any(EncodedGroup::has_movies),
            has_jpeg: groups.iter().any(|group| group.compress == Compress::Jpeg),
            has_effects: runtime_headers.contains(&"effects.h"),
            has_subpalettes: groups.iter().any(|group| group.packed.is_some()),
            has_maps: groups.iter().any(|group| group.maps.is_some()),
            linkage: Linkage::new(context, "C"),
            default_theme: context.default_theme(),
            themes,
            colors,
            groups: c_groups,
            stem,
        };
        let storage = if header.linkage.is_split { Storage::Source } else { Storage::Header };
        let strings = StringsHeader::new(context, storage, &mut scope);
        let mut files = fonts::output_files(context, &header, header.runtime.is_some(), scope)?;
        files.extend(diagnostics.all(strings.iter().map(StringsHeader::file))?);
        files.extend(diagnostics.all(header.sources())?);
        files.extend(diagnostics.all(strings.iter().flat_map(StringsHeader::sources))?);
        Some(files)
    }

    fn shared_file(&self) -> Option<&'static str> {
        Some(C_RUNTIME)
    }
}

#[derive(Template)]
#[template(path = "c/assets.h.txt")]
struct CHeader<'a> {
    banner: String,
    stem: Stem<'a>,
    /// What the names of the output's functions start with.
    function_stem: String,
    /// The text that brings in the runtime, if any group needs it.
    runtime: Option<String>,
    /// The name of the macro that every wrapper passes to the runtime. Its value is `options`.
    options_macro: String,
    options: String,
    has_soft_alpha: bool,
    needs: DecoderNeeds,
    has_streams: bool,
    has_compressed_shapes: bool,
    has_movies: bool,
    has_jpeg: bool,
    has_effects: bool,
    has_maps: bool,
    has_subpalettes: bool,
    linkage: Linkage,
    default_theme: usize,
    themes: Vec<String>,
    colors: Vec<Data<'a>>,
    groups: Vec<CGroup<'a>>,
}

impl CHeader<'_> {
    fn has_indexed_movies(&self) -> bool {
        self.groups.iter().any(|group| group.movie_inks.is_some_and(|inks| inks > 0))
    }

    fn map_functions(&self) -> MapFunctions<'_> {
        MapFunctions { function_stem: &self.function_stem, options: &self.options_macro }
    }

    /// Writes a source file for the themes' colours and one for each group, if the output is split.
    fn sources(&self) -> Vec<Result<OutputFile, Diagnostic>> {
        let header = format!("{}.h", self.stem.lower());
        let colors = self.linkage.source(&self.stem, &header, &self.colors);
        let groups = self.groups.iter().map(|it| self.linkage.source(&it.stem, &header, it.data()));
        colors.into_iter().chain(groups.flatten()).collect()
    }
}
