//! The `rust` format: `no_std` source for embedded-graphics.

use std::collections::HashMap;

use askama::Template;
use heck::{ToShoutySnakeCase, ToSnakeCase, ToUpperCamelCase};

use super::identifier::{comment, identifiers};
use super::listing::{Listing, inline};
use super::{File, Format, Job};
use crate::diagnostic::{Diagnostics, count};
use crate::load::manifest::{FULL_COLOR, Layer};
use crate::load::toml::Table;
use crate::model::color::Rgb;
use crate::model::display::Display;
use crate::name::Name;
use crate::pack::{PackedGroup, PackedSprite, bits};
use crate::resolve::{Group, Palette, Sprite};
use crate::runtime::Bitmap;

const RUNTIME: &str = include_str!("../runtime.rs");

/// Keywords of every edition, and names that a module would shadow or clash with.
const RESERVED_MODULES: &str = "abstract as async await become box break const continue crate do \
    dyn else enum extern false final fn for gen if impl in let loop macro match mod move mut \
    override priv pub ref return self static struct super trait true try type typeof unsafe \
    unsized use virtual where while yield \
    clippy core embedded_graphics gridsprite_palettes gridsprite_runtime rustfmt std";

/// A sprite's doc comment shows its grid up to this many characters each way.
const LARGEST_GRID: [usize; 2] = [88, 64];
const COLORS_PER_LINE: usize = 4;

#[derive(Default)]
pub(super) struct Rust {
    is_crate: bool,
}

impl Rust {
    pub fn read(table: &mut Table<'_>) -> Box<dyn Format> {
        Box::new(Self { is_crate: table.flag("crate") })
    }
}

impl Format for Rust {
    fn emit(&self, job: &Job<'_>, diagnostics: &mut Diagnostics) -> Vec<File> {
        let mut files = vec![File::text("assets.rs", &Assets::new(job, diagnostics), diagnostics)];
        files.extend(
            self.is_crate.then(|| File::text("lib.rs", &Lib { banner: job.banner() }, diagnostics)),
        );
        files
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
    roles: Vec<Variant>,
    palettes: Vec<PaletteItem>,
    groups: Vec<GroupItem<'a>>,
}

struct Variant {
    identifier: String,
    doc: String,
}

struct ThemeItem {
    variant: Variant,
    /// Its name as a string literal.
    literal: String,
    /// The colour of each role.
    colors: Vec<String>,
    /// The statics of its background and sprite palettes.
    palettes: [String; 2],
}

struct PaletteItem {
    identifier: String,
    slots: usize,
    lines: Vec<String>,
}

struct GroupItem<'a> {
    module: String,
    doc: String,
    values: usize,
    skins: Vec<SkinItem>,
    sprites: Vec<SpriteItem<'a>>,
    bitmaps: Vec<(String, Listing<'a>)>,
}

struct SkinItem {
    variant: Variant,
    /// Its ink table under each theme.
    inks: Vec<String>,
}

struct SpriteItem<'a> {
    identifier: String,
    doc: Vec<String>,
    frames: Vec<FrameItem<'a>>,
}

struct FrameItem<'a> {
    /// The path of the static that holds its bytes.
    data: String,
    bitmap: Bitmap<'a>,
    ms: u16,
}

impl<'a> Assets<'a> {
    fn new(job: &'a Job<'a>, diagnostics: &mut Diagnostics) -> Self {
        let (project, themes) = (job.project, job.themes());
        let palettes = Palette::used_by(job.themes(), []);
        let statics = constants(palettes.iter().map(|palette| &palette.name), diagnostics);
        let static_of: HashMap<&String, &String> =
            palettes.iter().map(|palette| &palette.name.value).zip(&statics).collect();

        let theme_items = (variants(themes.iter().map(|theme| &theme.name), diagnostics)
            .zip(&themes))
        .map(|(identifier, theme)| ThemeItem {
            variant: Variant { identifier, doc: format!("The theme {}.", quoted(&theme.name)) },
            literal: format!("{:?}", theme.name.value),
            colors: theme.roles.iter().map(|paint| color(project.display, paint.shown)).collect(),
            palettes: theme.palettes.both().map(|palette| static_of[&palette.name.value].clone()),
        })
        .collect();
        let roles = (variants(project.roles.iter().map(|role| &role.name), diagnostics)
            .zip(&project.roles))
        .map(|(identifier, role)| {
            let layer = if role.layer == Layer::Sprite { "sprite" } else { "background" };
            Variant {
                identifier,
                doc: format!("{}, from the {layer} palette.", quoted(&role.name)),
            }
        })
        .collect();
        Self {
            banner: job.banner(),
            color_type: color_type(project.display),
            default_theme: job.default_theme(),
            themes: theme_items,
            roles,
            palettes: (palettes.iter().zip(&statics))
                .map(|(palette, identifier)| palette_item(palette, identifier, project.display))
                .collect(),
            groups: group_items(job, diagnostics),
        }
    }
}

fn palette_item(palette: &Palette, identifier: &str, display: Display) -> PaletteItem {
    let colors: Vec<String> =
        palette.slots.iter().map(|slot| color(display, display.show(*slot.color))).collect();
    let lines = colors.chunks(COLORS_PER_LINE).map(|line| line.join(", ")).collect();
    PaletteItem { identifier: identifier.to_owned(), slots: colors.len(), lines }
}

/// Where each distinct bitmap was first stored, as a module and a static in it.
type Stored<'a> = HashMap<&'a [u8], (String, String)>;

fn group_items<'a>(job: &'a Job<'a>, diagnostics: &mut Diagnostics) -> Vec<GroupItem<'a>> {
    let prefix = job.output.prefix.as_ref().map_or(String::new(), |prefix| format!("{prefix} "));
    let names: Vec<Name> = (job.groups.iter().map(|(packed, _)| &packed.group.name))
        .map(|name| name.span.holding(format!("{prefix}{name}")))
        .collect();
    let reserved: Vec<&str> = RESERVED_MODULES.split_whitespace().collect();
    let modules = identifiers(&names, str::to_snake_case, &reserved, diagnostics);
    let mut stored = Stored::new();
    let items = job.groups.iter().zip(modules).map(|(&(packed, skins), module)| {
        let PackedGroup { group, sprites } = packed;
        let mut item = GroupItem {
            module,
            doc: format!("The sprites of the group {}.", quoted(&group.name)),
            values: group.characters.len(),
            skins: skin_items(job, group, skins, diagnostics),
            sprites: Vec::new(),
            bitmaps: Vec::new(),
        };
        let names = constants(group.sprites.iter().map(|sprite| &sprite.name), diagnostics);
        for (sprite, identifier) in sprites.iter().zip(names) {
            item.add(identifier, sprite, group, &mut stored);
        }
        item
    });
    items.collect()
}

impl<'a> GroupItem<'a> {
    fn add(
        &mut self,
        identifier: String,
        packed: &'a PackedSprite<'a>,
        group: &Group,
        stored: &mut Stored<'a>,
    ) {
        let timed = packed.frames.iter().zip(&packed.sprite.frame_ms).enumerate();
        let frames = timed.map(|(index, (frame, &ms))| {
            let bitmap = frame.bitmap();
            let (module, name) = stored.entry(bitmap.data).or_insert_with(|| {
                let name = format!("{identifier}_{index}");
                let stride = bits::stride(bitmap.width.into(), bitmap.bpp);
                self.bitmaps.push((name.clone(), Listing::bytes(bitmap.data, stride).indented(12)));
                (self.module.clone(), name)
            });
            let home =
                if *module == self.module { String::new() } else { format!("super::{module}::") };
            FrameItem { data: format!("{home}bitmaps::{name}"), bitmap, ms }
        });
        let frames = frames.collect();
        self.sprites.push(SpriteItem { identifier, doc: sprite_doc(packed.sprite, group), frames });
    }
}

fn skin_items(
    job: &Job<'_>,
    group: &Group,
    skins: &[usize],
    diagnostics: &mut Diagnostics,
) -> Vec<SkinItem> {
    let ink = |ink: Option<Rgb>| color(job.project.display, ink.unwrap_or_default());
    let names = skins.iter().map(|&skin| &group.skins[skin].name);
    let items = variants(names, diagnostics).zip(skins).map(|(identifier, &skin)| SkinItem {
        variant: Variant {
            identifier,
            doc: format!("The skin {}.", quoted(&group.skins[skin].name)),
        },
        inks: (job.themes().iter())
            .map(|theme| inline(theme.shown_inks(group, skin).into_iter().map(ink)))
            .collect(),
    });
    items.collect()
}

/// Its size and, if they are small enough, its frames as grids.
fn sprite_doc(sprite: &Sprite, group: &Group) -> Vec<String> {
    let (first, frames) = (&sprite.frames[0], count(sprite.frames.len(), "frame"));
    let mut doc = vec![format!("{} x {}, {frames}.", first.width, first.height)];
    let height: usize = sprite.frames.iter().map(|frame| frame.height).sum();
    let is_wide = sprite.frames.iter().any(|frame| frame.width > LARGEST_GRID[0]);
    if group.bpp == FULL_COLOR || is_wide || height > LARGEST_GRID[1] {
        return doc;
    }
    let mut grid: Vec<String> = Vec::new();
    for frame in &sprite.frames {
        grid.extend((!grid.is_empty()).then(String::new));
        grid.extend(frame.pixels.chunks(frame.width).map(|row| {
            comment(
                &row.iter().map(|&value| group.characters[usize::from(value)]).collect::<String>(),
            )
        }));
    }
    let fence = "`".repeat(longest_backticks(&grid.join("\n")).max(2) + 1);
    doc.extend([String::new(), format!("{fence}text")]);
    doc.extend(grid);
    doc.push(fence);
    doc
}

/// A name as a Markdown code span, so that rustdoc reads nothing into it.
fn quoted(name: &str) -> String {
    let ticks = "`".repeat(longest_backticks(name) + 1);
    let padding = if name.contains('`') { " " } else { "" };
    format!("{ticks}{padding}{}{padding}{ticks}", comment(name))
}

fn longest_backticks(text: &str) -> usize {
    text.split(|character: char| character != '`').map(str::len).max().unwrap_or(0)
}

fn variants<'a>(
    names: impl IntoIterator<Item = &'a Name>,
    diagnostics: &mut Diagnostics,
) -> std::vec::IntoIter<String> {
    identifiers(names, str::to_upper_camel_case, &["Self", "ALL", "DEFAULT"], diagnostics)
        .into_iter()
}

fn constants<'a>(
    names: impl IntoIterator<Item = &'a Name>,
    diagnostics: &mut Diagnostics,
) -> Vec<String> {
    identifiers(names, str::to_shouty_snake_case, &[], diagnostics)
}

/// embedded-graphics has no RGB332 type; drivers for such panels take RGB565 and drop bits.
fn color_type(display: Display) -> &'static str {
    match display {
        Display::RGB565 | Display::RGB332 => "Rgb565",
        Display::GRAY4 => "Gray4",
        Display::GRAY2 => "Gray2",
        _ => "BinaryColor",
    }
}

/// The expression for a colour that `display` shows as `shown`.
fn color(display: Display, shown: Rgb) -> String {
    match (display, display.code(shown)) {
        (Display::RGB565 | Display::RGB332, _) => format!("rgb565(0x{:04X})", shown.to_rgb565()),
        (Display::GRAY4 | Display::GRAY2, level) => format!("Color::new({level})"),
        (Display::MONO, 0) => "Color::Off".to_owned(),
        _ => "Color::On".to_owned(),
    }
}
