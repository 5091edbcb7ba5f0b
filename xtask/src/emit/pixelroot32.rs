//! The `pixelroot32` format: a C++17 header for the PixelRoot32 engine.

mod skin;
mod sprite;

use askama::Template;

use self::skin::{SLOTS, SkinItem, Values};
use self::sprite::SpriteItem;
use super::listing::{Listing, inline};
use super::scope::{Scope, Stem};
use super::{File, Format, Job};
use crate::diagnostic::Diagnostics;
use crate::load::toml::{Read, Table, Value};
use crate::resolve::{Palette, Theme};
use crate::source::Spanned;

const DEFAULT_BPP: u8 = 4;

pub(super) struct PixelRoot32 {
    bpp: Spanned<u8>,
    scales: Spanned<Vec<u8>>,
}

impl PixelRoot32 {
    pub fn read(table: &mut Table<'_>) -> Box<dyn Format> {
        let bpp = table.optional("bpp", bpp).unwrap_or_else(|| table.span.holding(DEFAULT_BPP));
        let mut scales = (table.list("scales", |scale| Ok(*scale.integer(1..=u8::MAX)?)))
            .unwrap_or_else(|| table.span.holding(vec![1]));
        scales.value.sort_unstable();
        scales.value.dedup();
        Box::new(Self { bpp, scales })
    }
}

fn bpp(value: &Value<'_>) -> Read<Spanned<u8>> {
    let bits = value.integer(1..=4_u8).ok().filter(|bits| bits.is_power_of_two());
    bits.ok_or_else(|| value.expected("a `bpp` that PixelRoot32 draws: 1, 2 or 4"))
}

impl Format for PixelRoot32 {
    fn draws_through_rgb332(&self) -> bool {
        true
    }

    fn emit(&self, job: &Job<'_>, diagnostics: &mut Diagnostics) -> Vec<File> {
        let (stem, themes, mut scope) = (job.stem(), job.themes(), Scope::new(diagnostics));
        let palettes = job.palettes().into_iter().map(|palette| {
            let shown = palette.slots.iter().map(|slot| job.project.display.show(*slot.color));
            let table = shown.map(|color| color.to_rgb565()).chain([0; SLOTS]).take(SLOTS);
            (scope.upper(&table_of(&stem, palette), ""), Listing::of_words(table, SLOTS / 2))
        });
        let palettes = palettes.collect();
        let theme_items = themes.iter().map(|theme| ThemeItem {
            identifier: scope.upper(&stem.word("theme").name(&theme.name), ""),
            palettes: inline(theme.palettes.both().map(|palette| table_of(&stem, palette).upper())),
        });
        let theme_items = theme_items.collect();
        let roles = job.project.roles.iter().enumerate().map(|(index, role)| {
            (scope.upper(&stem.word("role").name(&role.name), ""), role_slots(&themes, index))
        });
        let roles = roles.collect();

        let (mut skins, mut sprites) = (Vec::new(), Vec::new());
        for (packed, selected) in &job.groups {
            let (group, stem) = (packed.group, stem.name(&packed.group.name));
            let Some(values) = scope.diagnostics.ok(Values::of(group, &self.bpp)) else { continue };
            let own: Vec<SkinItem<'_>> = (selected.iter())
                .map(|&skin| SkinItem::new(job, group, skin, &values, &mut scope))
                .collect();
            for sprite in &group.sprites {
                for &scale in &*self.scales {
                    let stem = stem.name(&sprite.name);
                    sprites.extend(self.sprite(&stem, sprite, scale, &values, &own, &mut scope));
                }
            }
            skins.extend(own);
        }
        let (banner, default_theme) = (job.banner(), job.default_theme());
        let header = Header {
            banner,
            stem,
            default_theme,
            themes: theme_items,
            palettes,
            roles,
            skins,
            sprites,
        };
        vec![File::text(format!("{}.h", header.stem.lower()), &header, diagnostics)]
    }
}

#[derive(Template)]
#[template(path = "pixelroot32/assets.h.txt")]
struct Header<'a> {
    banner: String,
    stem: Stem<'a>,
    default_theme: usize,
    themes: Vec<ThemeItem>,
    palettes: Vec<(String, Listing<'a>)>,
    /// Each role's slot under each theme, unless one of those is past the engine's palette.
    roles: Vec<(String, Option<Vec<u8>>)>,
    skins: Vec<SkinItem<'a>>,
    sprites: Vec<SpriteItem>,
}

struct ThemeItem {
    identifier: String,
    palettes: String,
}

fn table_of<'a>(stem: &Stem<'a>, palette: &'a Palette) -> Stem<'a> {
    stem.word("palette").name(&palette.name)
}

fn role_slots(themes: &[&Theme], role: usize) -> Option<Vec<u8>> {
    let slots = themes.iter().map(|theme| theme.roles[role].slot);
    slots.map(|slot| (slot.index() < SLOTS).then_some(slot.0)).collect()
}
