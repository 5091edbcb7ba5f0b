//! Writes the `lvgl` format: images, maps, fonts, strings and themes for LVGL 8 or 9, as C or as LVGL's `.bin`
//! files.

mod color_format;
mod config_checks;
mod decoding;
mod derived;
mod external;
mod features;
mod files;
mod fonts;
mod format;
mod images;
mod maps;
mod runtime;
mod sprite_tables;
mod themes;

use gridsprite_model::asset::SpriteGroup;
use gridsprite_model::diagnostic::{Diagnostic, Diagnostics};
use gridsprite_model::encode::decoder_needs::DecoderNeeds;
use gridsprite_model::encode::frame::Container;
use gridsprite_model::encode::group::{EncodedGroup, GroupPlan, StoredFrame};
use gridsprite_model::encode::map::EncodedMaps;
use gridsprite_model::encode::recipe::Coloring;
use gridsprite_model::encode::share::Sharing;
use gridsprite_model::encode::size::{ByteCounts, MapBytes};
use gridsprite_model::font::Font;
use gridsprite_model::map::Maps;
use gridsprite_model::strings::typeset::Strings;

use self::config_checks::ConfigChecks;
use self::derived::DerivedImage;
use self::external::ExternalFontSource;
use self::files::{LvglAssets, LvglHeader, LvglSource};
use self::fonts::LvglFontSource;
use self::images::LvglSprite;
use self::maps::LvglMaps;
use self::sprite_tables::SpriteTables;
use self::themes::ThemeTables;
use super::c::strings::{self, Storage, StringsHeader};
use super::context::OutputContext;
use super::features::Features;
use super::scope::Scope;
use super::target::Target;
use crate::config::format::Format;
use crate::config::output::{LvglVersion, is_on};
use crate::output_file::OutputFile;
use crate::resolve::output::Output;

pub(super) struct Lvgl;

impl Target for Lvgl {
    fn format(&self) -> &'static Format {
        &format::FORMAT
    }

    fn features(&self) -> Features {
        features::FEATURES
    }

    fn consumer(&self, output: &Output) -> String {
        match output.config.lvgl_version() {
            LvglVersion::Eight => "LVGL 8".to_owned(),
            LvglVersion::Nine => "LVGL".to_owned(),
        }
    }

    fn plan<'a>(
        &self,
        context: &OutputContext<'a>,
        group: &'a SpriteGroup,
        _: &mut Diagnostics,
    ) -> Result<GroupPlan<'a>, Diagnostic> {
        let encoding = color_format::encoding(context, group)?;
        if !color_format::is_tinted(context, group) {
            return Ok(context.plan(group, encoding));
        }
        // Where coverage is stored in full colour, it has the default tint until it is recoloured.
        let display = context.project.display;
        let tint = themes::tint(context.themes[context.default_theme()], group, 0);
        let coloring = Coloring { inks: vec![Some(display.nominal(tint))], ..Coloring::default() };
        Ok(GroupPlan::uniform(group, encoding, display, vec![coloring]))
    }

    fn plan_maps<'a>(
        &self,
        context: &OutputContext<'a>,
        group: &'a SpriteGroup,
        _: &'a Maps,
        diagnostics: &mut Diagnostics,
    ) -> Result<GroupPlan<'a>, Diagnostic> {
        self.plan(context, group, diagnostics)
    }

    fn font_bytes(
        &self,
        context: &OutputContext<'_>,
        font: &Font,
    ) -> Result<ByteCounts, Diagnostic> {
        fonts::bytes(context, font)
    }

    fn string_bytes(
        &self,
        _: &OutputContext<'_>,
        strings: &Strings,
    ) -> Result<ByteCounts, Diagnostic> {
        strings::bytes(strings)
    }

    fn sharing(&self, _: &OutputContext<'_>) -> Sharing {
        Sharing::Nothing
    }

    fn container(&self, context: &OutputContext<'_>) -> Option<Container> {
        decoding::container(context)
    }

    fn decoder_ram(
        &self,
        context: &OutputContext<'_>,
        group: &EncodedGroup<'_>,
        _: DecoderNeeds,
    ) -> usize {
        let ram = |frame: &StoredFrame| decoding::ram(context, &frame.data, group.encoding);
        group.frames().map(ram).max().unwrap_or(0)
    }

    fn sprite_table_bytes(
        &self,
        context: &OutputContext<'_>,
        groups: &[EncodedGroup<'_>],
    ) -> Vec<usize> {
        let mut all: Vec<usize> = Vec::new();
        for encoded in groups {
            let box_count = encoded.group.box_names().len();
            for versions in encoded.by_sprite() {
                let mut bytes = images::table_bytes(context, encoded.group, versions);
                if encoded.maps.is_none() && context.writes_support_files() {
                    bytes += themes::sprite_bytes(versions);
                    // For `.bin` files, a sprite's size is that of its files.
                    if !context.is_binary() {
                        bytes += sprite_tables::bytes(versions, box_count);
                    }
                }
                all.push(bytes);
            }
        }
        all
    }

    fn map_bytes(
        &self,
        _: &OutputContext<'_>,
        group: &EncodedGroup<'_>,
        encoded: &EncodedMaps<'_>,
    ) -> MapBytes {
        maps::bytes(group, encoded)
    }

    /// Measures the tints of coverage, since each image holds its own colours, and the images that
    /// are derived from the group's frames.
    fn skin_bytes(&self, context: &OutputContext<'_>, group: &EncodedGroup<'_>) -> ByteCounts {
        // A failure is reported when the files are written.
        let derived = derived::images(context, group).unwrap_or_default();
        let images = derived.iter().map(|images| images::derived_bytes(context, images));
        themes::tint_bytes(context, group) + images.sum()
    }

    fn theme_bytes(&self, context: &OutputContext<'_>) -> ByteCounts {
        themes::role_bytes(context)
    }

    fn files<'a>(
        &self,
        context: &OutputContext<'a>,
        groups: Vec<EncodedGroup<'a>>,
        diagnostics: &mut Diagnostics,
    ) -> Option<Vec<OutputFile>> {
        let config = context.config();
        let derived: Vec<Vec<Vec<DerivedImage>>> =
            diagnostics.all(groups.iter().map(|encoded| derived::images(context, encoded)))?;
        let mut scope = Scope::new(diagnostics);
        let mut sprites: Vec<LvglSprite<'_>> = Vec::new();
        let mut sprite_tables: Vec<SpriteTables> = Vec::new();
        let mut maps: Vec<LvglMaps<'_>> = Vec::new();
        for (encoded, derived) in groups.iter().zip(&derived) {
            let first = sprites.len();
            for (version, derived) in encoded.sprites.iter().zip(derived) {
                sprites.push(LvglSprite::new(context, encoded.group, version, derived, &mut scope));
            }
            let versions = &sprites[first..];
            if let Some(encoded_maps) = &encoded.maps {
                maps.push(LvglMaps::new(context, encoded, encoded_maps, versions, &mut scope));
            } else if context.writes_support_files() && !versions.is_empty() {
                sprite_tables.push(SpriteTables::new(context, encoded.group, versions, &mut scope));
            }
        }
        let mut fonts: Vec<LvglFontSource<'_>> = Vec::new();
        let mut external_fonts: Vec<ExternalFontSource<'_>> = Vec::new();
        for font in context.fonts() {
            scope.diagnostics.ok(fonts::check_colors(context, font))?;
            if font.external.is_some() {
                external_fonts.push(ExternalFontSource::new(context, font, &mut scope));
            } else {
                fonts.extend(LvglFontSource::new(context, font, &mut scope));
            }
        }
        scope.diagnostics.extend(decoding::idle_decoder(context, &groups));
        let assets = &LvglAssets {
            decoder_init: is_on(&config.decoder)
                .then(|| scope.lower(&context.stem(), "lv_decoder_init")),
            banner: context.banner(),
            stem: context.stem(),
            version: config.lvgl_version(),
            is_binary: context.is_binary(),
            config_checks: ConfigChecks::new(context, &sprites, &fonts, &external_fonts),
            themes: ThemeTables::new(context, &groups, &sprites, &mut scope),
            strings: StringsHeader::new(context, Storage::Source, &mut scope),
            is_swapped: is_on(&config.swap_bytes),
            sprites,
            sprite_tables,
            maps,
            fonts,
            external_fonts,
        };
        let identifiers = scope.into_identifiers();

        let mut files: Vec<Result<OutputFile, Diagnostic>> = Vec::new();
        if assets.is_binary {
            let images = assets.sprites.iter().flat_map(|sprite| &sprite.images);
            files.extend(images.map(|image| Ok(image.file(assets.version))));
            files.extend(assets.fonts.iter().filter_map(LvglFontSource::file).map(Ok));
        }
        files.extend(assets.external_fonts.iter().map(|font| Ok(font.file())));
        // Beside `.bin` files, the source is a support file too: it holds only paths and themes.
        let stem = assets.stem.lower();
        if !assets.is_binary || context.writes_support_files() {
            let code = OutputFile::text(format!("{stem}.c"), &LvglSource { assets });
            files.push(code.map(|file| OutputFile { identifiers, ..file }));
        }
        if context.writes_support_files() {
            files.push(OutputFile::text(format!("{stem}.h"), &LvglHeader { assets }));
        }
        files.extend(assets.strings.iter().map(StringsHeader::file));
        diagnostics.all(files)
    }
}
