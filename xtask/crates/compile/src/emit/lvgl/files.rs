//! Gathers what the templates of an LVGL output's header and source read.

use askama::Template;

use super::config_checks::ConfigChecks;
use super::external::ExternalFontSource;
use super::fonts::LvglFontSource;
use super::images::LvglSprite;
use super::maps::LvglMaps;
use super::runtime;
use super::sprite_tables::SpriteTables;
use super::themes::ThemeTables;
use crate::config::output::LvglVersion;
use crate::emit::c::data::{Data, Form, Statements};
use crate::emit::c::maps::MapFunctions;
use crate::emit::c::strings::StringsHeader;
use crate::emit::scope::Stem;

/// Everything that the header declares and the source defines.
pub(super) struct LvglAssets<'a> {
    pub banner: String,
    pub stem: Stem<'a>,
    pub version: LvglVersion,
    pub is_binary: bool,
    /// The name of the function that gives LVGL our decoder, if the output has it.
    pub decoder_init: Option<String>,
    pub config_checks: ConfigChecks,
    pub themes: ThemeTables,
    /// Whether the colours of maps have their bytes swapped.
    pub is_swapped: bool,
    pub sprites: Vec<LvglSprite<'a>>,
    pub sprite_tables: Vec<SpriteTables>,
    pub maps: Vec<LvglMaps<'a>>,
    pub fonts: Vec<LvglFontSource<'a>>,
    pub strings: Option<StringsHeader<'a>>,
    pub external_fonts: Vec<ExternalFontSource<'a>>,
}

impl LvglAssets<'_> {
    /// Returns the part of the runtime that a program calls, if it needs any.
    fn header_runtime(&self) -> Option<String> {
        let has_nine_slices = self.sprites.iter().any(|it| it.version.sprite.is_nine_slice());
        let needs = [
            ("lvgl_reader.h", !self.external_fonts.is_empty()),
            ("lvgl_overlap.h", !self.sprite_tables.is_empty()),
            ("lvgl_nine_slice.h", has_nine_slices),
            ("lvgl_map_change.h", !self.maps.is_empty()),
        ];
        runtime::code(&Vec::from_iter(needs.iter().filter(|it| it.1).map(|it| it.0)))
    }

    /// Lists the tables of sprites and maps, whose types the header has.
    fn tables(&self) -> Vec<&Data<'_>> {
        let of_sprites = self.sprite_tables.iter().flat_map(|tables| &tables.data);
        let mut tables: Vec<&Data<'_>> = of_sprites.collect();
        tables.extend(self.maps.iter().flat_map(LvglMaps::data));
        tables
    }

    fn declarations(&self) -> Statements<'_> {
        Statements::new(self.tables(), Form::Declared { keyword: "extern" })
    }

    fn definitions(&self) -> Statements<'_> {
        Statements::new(self.tables(), Form::Defined { placement: "" })
    }

    fn map_functions(&self) -> String {
        MapFunctions { function_stem: &self.stem.for_functions(), options: "0" }.to_string()
    }

    /// Returns the part of the runtime that LVGL calls, if its fonts or images need any.
    fn source_runtime(&self) -> Option<String> {
        let mut headers: Vec<&str> = Vec::new();
        if self.decoder_init.is_some() {
            headers.push("lvgl_decoder.h");
        }
        if !self.external_fonts.is_empty() {
            headers.push("lvgl_external.h");
        }
        if self.external_fonts.iter().any(|font| font.is_modelled()) {
            headers.push("font_modelled.h");
        }
        if self.fonts.iter().any(LvglFontSource::has_colors) {
            headers.push("lvgl_color.h");
        }
        runtime::code(&headers)
    }

    fn image_type(&self) -> &'static str {
        match self.version {
            LvglVersion::Eight => "lv_img_dsc_t",
            LvglVersion::Nine => "lv_image_dsc_t",
        }
    }
}

#[derive(Template)]
#[template(path = "lvgl/assets.h.txt")]
pub(super) struct LvglHeader<'a> {
    pub assets: &'a LvglAssets<'a>,
}

#[derive(Template)]
#[template(path = "lvgl/assets.c.txt")]
pub(super) struct LvglSource<'a> {
    pub assets: &'a LvglAssets<'a>,
}
