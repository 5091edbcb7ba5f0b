//! Writes the `rust` format: `no_std` source for embedded-graphics.
//!
//! `assets.rs` holds the art as statics, and includes a copy of the runtime that is written beside
//! it. The text of both is in `templates/rust/`. The `...Item` types here and in the submodules
//! hold what those templates print.

mod board;
mod features;
mod fonts;
mod format;
mod groups;
mod literal;
mod maps;
mod marks;
mod names;
mod runtime;
mod statics;
mod storage;
mod strings;

use std::collections::HashMap;
use std::sync::Arc;

use askama::Template;
use gridsprite_model::asset::SpriteGroup;
use gridsprite_model::diagnostic::{Diagnostic, Diagnostics};
use gridsprite_model::display::Display;
use gridsprite_model::encode::decoder_needs::DecoderNeeds;
use gridsprite_model::encode::encoding::Encoding;
use gridsprite_model::encode::frame::Container;
use gridsprite_model::encode::group::{EncodedGroup, GroupPlan, SpriteMovie};
use gridsprite_model::encode::map::EncodedMaps;
use gridsprite_model::encode::share::Sharing;
use gridsprite_model::encode::size::{ByteCounts, MapBytes};
use gridsprite_model::encode::strings::Fallback;
use gridsprite_model::font::Font;
use gridsprite_model::map::Maps;
use gridsprite_model::name::Name;
use gridsprite_model::palette::{Layer, Palette};
use gridsprite_model::strings::typeset::Strings;
use heck::ToSnakeCase;

use self::board::BoardItem;
use self::fonts::{FontData, FontsItem};
use self::groups::{GroupItem, group_items};
use self::literal::{color, color_bytes, color_type};
use self::marks::HitBoxes;
use self::names::{Documented, KEYWORDS, constants, quoted, variants};
use self::runtime::{Needs, Runtime, depth_pattern};
use self::statics::{HeaderItem, Initializer};
use self::storage::Storage;
use self::strings::StringsItem;
use super::context::OutputContext;
use super::decoder_ram;
use super::features::Features;
use super::identifier::identifiers;
use super::string_tables::PackedTable;
use super::target::{POINTER_BYTES, Target};
use super::tile_plan;
use crate::config::format::Format;
use crate::config::output::is_on;
use crate::output_file::{OutputFile, RUST_RUNTIME};
use crate::resolve::theme::palettes_used_by;

/// Names that a module would shadow or clash with.
const RESERVED_MODULES: [&str; 8] = [
    "clippy",
    "core",
    "embedded_graphics",
    "gridsprite_boxes",
    "gridsprite_palettes",
    "gridsprite_runtime",
    "rustfmt",
    "std",
];

const COLORS_PER_LINE: usize = 4;

/// The bytes that each theme adds to the lookup tables that the compiler makes from the `match`es
/// on `Theme`: its name and its two palettes.
const THEME_BYTES: usize = 4 * POINTER_BYTES;
/// The compiler turns a `match` with fewer arms than this into code, and not into a table.
const MIN_ARMS_FOR_TABLE: usize = 3;

/// The size of the runtime's `Movie`, which is a slice and a pivot.
const MOVIE_BYTES: usize = 2 * POINTER_BYTES + 4;

pub(super) struct Rust;

impl Target for Rust {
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
        Ok(context.plan(group, Encoding::plain_for(group, group.depth)))
    }

    fn plan_maps<'a>(
        &self,
        context: &OutputContext<'a>,
        group: &'a SpriteGroup,
        maps: &'a Maps,
        _: &mut Diagnostics,
    ) -> Result<GroupPlan<'a>, Diagnostic> {
        tile_plan::for_rust(context, group, maps)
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
        Ok(PackedTable::new(strings, Fallback::Shared)?.bytes(strings::LANGUAGE_BYTES))
    }

    fn sharing(&self, _: &OutputContext<'_>) -> Sharing {
        Sharing::Frames
    }

    fn container(&self, _: &OutputContext<'_>) -> Option<Container> {
        Some(Container::Joined)
    }

    fn sprite_table_bytes(&self, _: &OutputContext<'_>, groups: &[EncodedGroup<'_>]) -> Vec<usize> {
        let storage = Storage::new(groups);
        let header_bytes = storage::header_bytes(groups);
        storage.groups.iter().flat_map(|group| group.table_bytes(header_bytes)).collect()
    }

    fn movie_table_bytes(&self, _: &SpriteMovie<'_>) -> usize {
        MOVIE_BYTES
    }

    fn decoder_ram(
        &self,
        _: &OutputContext<'_>,
        group: &EncodedGroup<'_>,
        needs: DecoderNeeds,
    ) -> usize {
        if group.has_movies() {
            decoder_ram::of_rust_player(needs)
        } else if group.needs().is_any() {
            decoder_ram::of_rust_stream(needs)
        } else {
            0
        }
    }

    fn map_bytes(
        &self,
        context: &OutputContext<'_>,
        _: &EncodedGroup<'_>,
        encoded: &EncodedMaps<'_>,
    ) -> MapBytes {
        maps::bytes(encoded, color_bytes(context.project.display))
    }

    fn skin_bytes(&self, context: &OutputContext<'_>, encoded: &EncodedGroup<'_>) -> ByteCounts {
        let group = encoded.group;
        let themes = if group.follows_theme() { context.themes.len() } else { 1 };
        let inks = context.skins(group).len() * themes * encoded.ink_count();
        ByteCounts::of_palettes(inks * color_bytes(context.project.display))
    }

    fn theme_bytes(&self, context: &OutputContext<'_>) -> ByteCounts {
        let roles = context.project.roles.len() * context.themes.len();
        let slots: usize = theme_palettes(context).iter().map(|palette| palette.slots.len()).sum();
        let names: usize = context.themes.iter().map(|theme| theme.name.len()).sum();
        let lookups = if context.themes.len() >= MIN_ARMS_FOR_TABLE {
            context.themes.len() * THEME_BYTES
        } else {
            0
        };
        ByteCounts::of_palettes((roles + slots) * color_bytes(context.project.display))
            + ByteCounts::of_tables(names + lookups)
    }

    fn files<'a>(
        &self,
        context: &OutputContext<'a>,
        groups: Vec<EncodedGroup<'a>>,
        diagnostics: &mut Diagnostics,
    ) -> Option<Vec<OutputFile>> {
        let mut assets = Assets::new(context, &groups, diagnostics);
        let mut runtime = Runtime::new(context, &groups);
        if context.config().is_standalone {
            assets.inline_runtime = Some(runtime);
            return diagnostics.all([OutputFile::text("assets.rs", &assets)]);
        }
        runtime.banner = Some(context.banner());
        let mut files =
            vec![OutputFile::text("assets.rs", &assets), OutputFile::text(RUST_RUNTIME, &runtime)];
        if is_on(&context.config().is_crate) {
            files.push(OutputFile::text("lib.rs", &Lib { banner: context.banner() }));
        }
        files.extend(assets.fonts.into_iter().flat_map(FontsItem::into_files).map(Ok));
        diagnostics.all(files)
    }
}

#[derive(Template)]
#[template(path = "rust/lib.rs.txt")]
struct Lib {
    banner: String,
}

#[derive(Template)]
#[template(path = "rust/assets.rs.txt")]
struct Assets<'a> {
    banner: String,
    color_type: &'static str,
    default_theme: usize,
    themes: Vec<ThemeItem>,
    roles: Vec<Documented>,
    hit_boxes: Vec<Documented>,
    palettes: Vec<PaletteItem>,
    groups: Vec<GroupItem<'a>>,
    fonts: Option<FontsItem>,
    strings: Vec<StringsItem>,
    board: Option<BoardItem>,
    needs: Needs,
    /// The runtime, if it goes into this file and not beside it. `convert` writes only one file.
    inline_runtime: Option<Runtime>,
}

struct ThemeItem {
    variant: Documented,
    /// The theme's name as a string literal.
    literal: String,
    /// The colour of each role.
    colors: Vec<String>,
    /// The names of the statics that hold its background and sprite palettes.
    palettes: [String; 2],
}

struct PaletteItem {
    identifier: String,
    slots: usize,
    lines: Vec<String>,
}

impl<'a> Assets<'a> {
    fn new(
        context: &OutputContext<'_>,
        groups: &'a [EncodedGroup<'a>],
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let display = context.project.display;
        let palettes = theme_palettes(context);
        let statics = constants(palettes.iter().map(|palette| &palette.name), diagnostics);
        let named = || palettes.iter().zip(&statics);
        let static_of =
            named().map(|(palette, name)| (palette.name.as_str(), name.as_str())).collect();
        let mut modules = module_names(context, groups, diagnostics);
        let mut later_modules = modules.split_off(groups.len()).into_iter();
        let tables = diagnostics.ok(PackedTable::all(context)).unwrap_or_default();
        let strings = tables.iter().zip(&mut later_modules);
        let strings = strings.map(|(table, module)| StringsItem::new(table, module, diagnostics));
        let strings: Vec<StringsItem> = strings.collect();
        let fonts = later_modules.last();
        let themes = theme_items(context, &static_of, diagnostics);
        let roles = role_items(context, diagnostics);
        let hit_boxes = HitBoxes::new(groups);
        let group_items = group_items(context, groups, modules, &hit_boxes, diagnostics);
        let fonts = fonts.map(|module| FontsItem::new(context, module, diagnostics));
        Self {
            banner: context.banner(),
            color_type: color_type(display),
            default_theme: context.default_theme(),
            board: BoardItem::new(context, &roles, &group_items, fonts.as_ref(), diagnostics),
            themes,
            roles,
            hit_boxes: hit_boxes.variants,
            palettes: named().map(|(palette, name)| palette_item(palette, name, display)).collect(),
            groups: group_items,
            fonts,
            strings,
            needs: Needs::new(context, groups),
            inline_runtime: None,
        }
    }
}

/// Returns the palettes that get a table. A group's own palette needs none, since its skins hold
/// colours and not slots.
fn theme_palettes<'a>(context: &OutputContext<'a>) -> Vec<&'a Arc<Palette>> {
    palettes_used_by(context.themes.iter().copied(), [])
}

fn theme_items(
    context: &OutputContext<'_>,
    static_of: &HashMap<&str, &str>,
    diagnostics: &mut Diagnostics,
) -> Vec<ThemeItem> {
    let identifiers = variants(context.themes.iter().map(|theme| &theme.name), diagnostics);
    let items = identifiers.into_iter().zip(&context.themes).map(|(identifier, theme)| ThemeItem {
        variant: Documented { identifier, doc: format!("The theme {}.", quoted(&theme.name)) },
        literal: format!("{:?}", theme.name.value),
        colors: theme.roles.iter().map(|ink| color(context.project.display, ink.shown)).collect(),
        palettes: theme.palettes.both().map(|palette| static_of[palette.name.as_str()].to_owned()),
    });
    items.collect()
}

fn role_items(context: &OutputContext<'_>, diagnostics: &mut Diagnostics) -> Vec<Documented> {
    let roles = &context.project.roles;
    let identifiers = variants(roles.iter().map(|role| &role.name), diagnostics);
    let items = identifiers.into_iter().zip(roles).map(|(identifier, role)| {
        let layer = match role.layer {
            Layer::Background => "background",
            Layer::Sprite => "sprite",
        };
        Documented { identifier, doc: format!("{}, from the {layer} palette.", quoted(&role.name)) }
    });
    items.collect()
}

fn palette_item(palette: &Palette, identifier: &str, display: Display) -> PaletteItem {
    let colors: Vec<String> =
        palette.colors().map(|slot| color(display, display.show(slot))).collect();
    let lines = colors.chunks(COLORS_PER_LINE).map(|line| line.join(", ")).collect();
    PaletteItem { identifier: identifier.to_owned(), slots: colors.len(), lines }
}

/// Names a module for each group and each table of strings, and then, if there are fonts, one for
/// all of them.
fn module_names(
    context: &OutputContext<'_>,
    groups: &[EncodedGroup<'_>],
    diagnostics: &mut Diagnostics,
) -> Vec<String> {
    let prefix =
        context.config().prefix.as_ref().map_or(String::new(), |prefix| format!("{prefix} "));
    let prefixed = |name: &Name| name.span.with(format!("{prefix}{name}"));
    let mut names: Vec<Name> = groups.iter().map(|encoded| prefixed(&encoded.group.name)).collect();
    names.extend(context.strings().map(|strings| prefixed(&strings.table.name)));
    names.extend(context.fonts().next().map(|font| font.name.span.with(format!("{prefix}fonts"))));
    let reserved: Vec<&str> = KEYWORDS.split_whitespace().chain(RESERVED_MODULES).collect();
    identifiers(&names, str::to_snake_case, &reserved, diagnostics)
}
