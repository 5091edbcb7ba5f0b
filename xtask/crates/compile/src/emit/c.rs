//! The `c` format: one C99 header, for Adafruit GFX, TFT_eSPI and plain drivers.

mod arduboy;
mod colors;
mod fonts;
mod format;
mod helpers;
mod literal;
mod maps;
mod sprites;

use askama::Template;
use gridsprite_model::asset::SpriteGroup;
use gridsprite_model::color::Rgb;
use gridsprite_model::compress::Compress;
use gridsprite_model::diagnostic::{Diagnostic, Diagnostics};
use gridsprite_model::encode::encoding::{BitOrder, ByteOrder, Encoding, PixelFormat, Scan};
use gridsprite_model::encode::frame::Container;
use gridsprite_model::encode::group::{EncodedGroup, GroupPlan};
use gridsprite_model::encode::map::EncodedMaps;
use gridsprite_model::encode::share::Sharing;
use gridsprite_model::encode::size::{Bytes, MapBytes};
use gridsprite_model::font::Font;
use gridsprite_model::map::Maps;
use gridsprite_runtime::stream::WINDOW;

use self::colors::Colors;
use self::helpers::{Drawing, Helpers, function_stem};
use self::maps::MapsItem;
use self::sprites::{Array, Arrays, SpriteItem};
use super::context::OutputContext;
use super::listing::inline;
use super::options;
use super::scope::{Scope, Stem};
use super::target::Target;
use crate::config::format::Format;
use crate::config::output::{Layout, OutputConfig};
use crate::output_file::OutputFile;

pub(super) struct C;

impl Target for C {
    fn format(&self) -> &'static Format {
        &format::FORMAT
    }

    fn variant(&self, config: &OutputConfig) -> Option<&'static dyn Target> {
        (config.layout() == Layout::Arduboy).then_some(&arduboy::Arduboy)
    }

    fn plan<'a>(
        &self,
        context: &OutputContext<'a>,
        group: &'a SpriteGroup,
        _: &mut Diagnostics,
    ) -> Result<GroupPlan<'a>, Diagnostic> {
        Ok(context
            .plan(group, options::encoding(context.config(), group, context.project.display)?))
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

    fn font_bytes(&self, context: &OutputContext<'_>, font: &Font) -> Result<Bytes, Diagnostic> {
        fonts::encode(context, font).map(|encoded| encoded.bytes())
    }

    fn sharing(&self, _: &OutputContext<'_>) -> Sharing {
        Sharing::Planes
    }

    fn container(&self, _: &OutputContext<'_>) -> Option<Container> {
        Some(Container::Planes)
    }

    fn sprite_table_bytes(&self, _: &OutputContext<'_>, groups: &[EncodedGroup<'_>]) -> Vec<usize> {
        let sprites = groups.iter().flat_map(EncodedGroup::by_sprite);
        sprites.map(|versions| versions.iter().map(sprites::table_bytes).sum()).collect()
    }

    fn map_bytes(
        &self,
        _: &OutputContext<'_>,
        _: &EncodedGroup<'_>,
        encoded: &EncodedMaps<'_>,
    ) -> MapBytes {
        maps::bytes(encoded)
    }

    fn skin_bytes(&self, context: &OutputContext<'_>, encoded: &EncodedGroup<'_>) -> Bytes {
        let inks =
            context.skins(encoded.group).len() * context.themes.len() * inks_in_a_row(encoded);
        Bytes::of_palettes(inks * colors::bytes(context))
    }

    fn theme_bytes(&self, context: &OutputContext<'_>) -> Bytes {
        let roles = context.project.roles.len() * context.themes.len();
        let slots: usize = context.palettes().iter().map(|palette| palette.slots.len()).sum();
        Bytes::of_palettes((roles + slots) * colors::bytes(context))
    }

    fn files<'a>(
        &self,
        context: &OutputContext<'a>,
        groups: Vec<EncodedGroup<'a>>,
        diagnostics: &mut Diagnostics,
    ) -> Option<Vec<OutputFile>> {
        let mut builder =
            Builder { context, scope: Scope::new(diagnostics), arrays: Arrays::default() };
        let header = Header {
            banner: context.banner(),
            stem: context.stem(),
            own: function_stem(context.stem().lower()),
            helpers: Helpers::new(context.config(), &groups),
            placement: if context.config().is_progmem() { " PROGMEM" } else { "" },
            default_theme: context.default_theme(),
            themes: builder.themes(),
            colors: colors::roles_and_palettes(context, &mut builder.scope),
            groups: groups.iter().map(|group| builder.group(group)).collect(),
        };
        fonts::with_fonts(context, &header, builder.scope)
    }
}

/// How many inks a skin's table has for each theme. Pixels that are colours need none.
fn inks_in_a_row(encoded: &EncodedGroup<'_>) -> usize {
    match encoded.encoding.pixel {
        PixelFormat::Index(depth) => encoded.group.values.characters.len().min(depth.values()),
        PixelFormat::Coverage(_) => 1,
        PixelFormat::IndexWithPalette(_)
        | PixelFormat::Color(_)
        | PixelFormat::Bgra
        | PixelFormat::Rgb565Alpha => 0,
    }
}

#[derive(Template)]
#[template(path = "c/assets.h.txt")]
struct Header<'a> {
    banner: String,
    stem: Stem<'a>,
    /// What its functions start with.
    own: String,
    helpers: Helpers,
    placement: &'static str,
    default_theme: usize,
    themes: Vec<String>,
    colors: Vec<Colors>,
    groups: Vec<GroupItem<'a>>,
}

struct GroupItem<'a> {
    layout: String,
    constants: Vec<(String, usize)>,
    function_stem: String,
    /// In each plane.
    bpp: u8,
    /// The bits a pixel of what follows its pixels, if anything can.
    mask_bpp: Option<u8>,
    drawing: Drawing,
    is_compressed: bool,
    /// The suffix of its frames' type.
    frame_type: &'static str,
    inks: Vec<Colors>,
    sprites: Vec<SpriteItem<'a>>,
    maps: Option<MapsItem<'a>>,
}

struct Builder<'a, 'd> {
    context: &'a OutputContext<'a>,
    scope: Scope<'a, 'd>,
    arrays: Arrays,
}

impl<'a> Builder<'a, '_> {
    fn themes(&mut self) -> Vec<String> {
        let stem = self.context.stem().word("theme");
        self.context
            .themes
            .iter()
            .map(|theme| self.scope.upper(&stem.name(&theme.name), ""))
            .collect()
    }

    fn group(&mut self, encoded: &'a EncodedGroup<'a>) -> GroupItem<'a> {
        let EncodedGroup { group, encoding, .. } = *encoded;
        let stem = self.context.group_stem(group);
        let mut constants = vec![(self.scope.upper(&stem, "bpp"), encoding.bits().into())];
        let mut inks: Vec<Colors> = Vec::new();
        let is_compressed = encoded.compress != Compress::None;
        if let Some(alpha) = encoding.soft_plane() {
            constants.push((self.scope.upper(&stem, "alpha_bpp"), alpha.bits().into()));
        }
        if let PixelFormat::Index(_) = encoding.pixel {
            constants
                .push((self.scope.upper(&stem, "transparent"), group.values.transparent.into()));
        }
        if !encoding.holds_colors() {
            for &skin in self.context.skins(group) {
                let rows = self.context.themes.iter().map(|theme| {
                    let row =
                        theme.shown_inks(group, skin).into_iter().take(inks_in_a_row(encoded));
                    row.map(Option::unwrap_or_default).collect()
                });
                let stem = stem.skin(&group.skins()[skin].name).word("inks");
                inks.extend(colors::tables(
                    self.context,
                    &stem,
                    &rows.collect::<Vec<Vec<Rgb>>>(),
                    true,
                    &mut self.scope,
                ));
            }
        }
        GroupItem {
            layout: describe(encoding),
            constants,
            function_stem: function_stem(stem.lower()),
            bpp: encoding.plane_bits(),
            mask_bpp: (encoding.holds_colors() || encoding.soft_plane().is_some())
                .then_some(encoding.alpha.bits()),
            drawing: Drawing::of(encoded),
            is_compressed,
            frame_type: match (is_compressed, encoding.is_words()) {
                (true, _) => "compressed",
                (false, true) => "frame16",
                (false, false) => "frame8",
            },
            inks,
            sprites: encoded
                .by_sprite()
                .map(|versions| {
                    SpriteItem::new(
                        self.context,
                        encoded,
                        versions,
                        &mut self.arrays,
                        &mut self.scope,
                    )
                })
                .collect(),
            maps: encoded
                .maps
                .as_ref()
                .map(|maps| MapsItem::new(self.context, encoded, maps, &mut self.scope)),
        }
    }
}

/// For whoever reads the header to find out why a picture is garbled.
fn describe(encoding: Encoding) -> String {
    let meaning = match encoding.pixel {
        PixelFormat::Color(display) if display.planes() > 1 => {
            &format!("{}, in {} planes of one bit", display.name, display.planes())
        }
        PixelFormat::Color(display) => display.name,
        PixelFormat::Index(_) | PixelFormat::IndexWithPalette(_) => "an index into the inks",
        PixelFormat::Coverage(_) => "the alpha of the one ink",
        PixelFormat::Bgra | PixelFormat::Rgb565Alpha => unreachable!("only LVGL has these"),
    };
    let order = match encoding.scan {
        Scan::Pages => "in pages of 8 rows, with the top pixel in bit 0",
        Scan::Rows(BitOrder::Msb) => "in padded rows, with the left pixel in the high bits",
        Scan::Rows(BitOrder::Lsb) => "in padded rows, with the left pixel in the low bits",
        Scan::Words => "in a word for each row, with the right pixel in bit 0",
    };
    let swap = match encoding.byte_order {
        ByteOrder::Big => "",
        ByteOrder::Little => " RGB565 has its bytes swapped.",
    };
    format!("A pixel is {meaning}. Bits are {order}.{swap}")
}
