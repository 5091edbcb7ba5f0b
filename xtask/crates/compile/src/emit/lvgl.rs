//! The `lvgl` format: images, fonts and themes for LVGL 8 or 9, as C or as its `.bin` files.

mod color_format;
mod fonts;
mod format;
mod images;
mod settings;
mod themes;

use askama::Template;
use gridsprite_model::asset::SpriteGroup;
use gridsprite_model::diagnostic::{Diagnostic, Diagnostics};
use gridsprite_model::encode::frame::Container;
use gridsprite_model::encode::group::{EncodedGroup, GroupPlan};
use gridsprite_model::encode::recipe::Coloring;
use gridsprite_model::encode::share::Sharing;
use gridsprite_model::encode::size::Bytes;
use gridsprite_model::font::Font;

use self::fonts::FontItem;
use self::images::SpriteItem;
use self::settings::Settings;
use self::themes::Themes;
use super::context::OutputContext;
use super::scope::{Scope, Stem};
use super::target::Target;
use crate::config::format::Format;
use crate::config::output::LvglVersion;
use crate::output_file::OutputFile;
use crate::resolve::output::Output;

pub(super) struct Lvgl;

impl Target for Lvgl {
    fn format(&self) -> &'static Format {
        &format::FORMAT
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

    fn font_bytes(&self, context: &OutputContext<'_>, font: &Font) -> Result<Bytes, Diagnostic> {
        fonts::bytes(context, font)
    }

    fn sharing(&self, _: &OutputContext<'_>) -> Sharing {
        Sharing::Nothing
    }

    fn container(&self, context: &OutputContext<'_>) -> Option<Container> {
        (context.config().lvgl_version() == LvglVersion::Nine).then_some(Container::Lvgl)
    }

    fn sprite_table_bytes(
        &self,
        context: &OutputContext<'_>,
        groups: &[EncodedGroup<'_>],
    ) -> Vec<usize> {
        let sprites = groups.iter().flat_map(EncodedGroup::by_sprite);
        sprites
            .map(|versions| images::table_bytes(context, versions) + themes::sprite_bytes(versions))
            .collect()
    }

    /// Each image holds its own colours, so this is only the tints of coverage.
    fn skin_bytes(&self, context: &OutputContext<'_>, group: &EncodedGroup<'_>) -> Bytes {
        themes::tint_bytes(context, group)
    }

    fn theme_bytes(&self, context: &OutputContext<'_>) -> Bytes {
        themes::role_bytes(context)
    }

    fn files<'a>(
        &self,
        context: &OutputContext<'a>,
        groups: Vec<EncodedGroup<'a>>,
        diagnostics: &mut Diagnostics,
    ) -> Option<Vec<OutputFile>> {
        let config = context.config();
        let mut scope = Scope::new(diagnostics);
        let mut sprites: Vec<SpriteItem<'_>> = Vec::new();
        for encoded in &groups {
            let versions = encoded.sprites.iter();
            sprites
                .extend(versions.map(|it| SpriteItem::new(context, encoded.group, it, &mut scope)));
        }
        let fonts: Vec<FontItem<'_>> =
            context.fonts().filter_map(|font| FontItem::new(context, font, &mut scope)).collect();
        let items = &Items {
            banner: context.banner(),
            stem: context.stem(),
            version: config.lvgl_version(),
            is_binary: context.is_binary(),
            settings: Settings::new(context, &sprites, &fonts),
            themes: Themes::new(context, &groups, &sprites, &mut scope),
            sprites,
            fonts,
        };
        let identifiers = scope.into_identifiers();

        let mut files: Vec<Result<OutputFile, Diagnostic>> = Vec::new();
        if items.is_binary {
            let images = items.sprites.iter().flat_map(|sprite| &sprite.images);
            files.extend(images.map(|image| image.file(items.version)));
            files.extend(items.fonts.iter().filter_map(FontItem::file).map(Ok));
        }
        // What is converted on its own is declared by its program.
        let stem = items.stem.lower();
        if !config.is_standalone || !items.is_binary {
            let code = OutputFile::text(format!("{stem}.c"), &Code { items });
            files.push(code.map(|file| OutputFile { identifiers, ..file }));
        }
        if !config.is_standalone {
            files.push(OutputFile::text(format!("{stem}.h"), &Header { items }));
        }
        diagnostics.all(files)
    }
}

/// All that the header declares, and the code defines.
struct Items<'a> {
    banner: String,
    stem: Stem<'a>,
    version: LvglVersion,
    is_binary: bool,
    settings: Settings,
    themes: Themes,
    sprites: Vec<SpriteItem<'a>>,
    fonts: Vec<FontItem<'a>>,
}

impl Items<'_> {
    fn image_type(&self) -> &'static str {
        match self.version {
            LvglVersion::Eight => "lv_img_dsc_t",
            LvglVersion::Nine => "lv_image_dsc_t",
        }
    }
}

#[derive(Template)]
#[template(path = "lvgl/assets.h.txt")]
struct Header<'a> {
    items: &'a Items<'a>,
}

#[derive(Template)]
#[template(path = "lvgl/assets.c.txt")]
struct Code<'a> {
    items: &'a Items<'a>,
}
