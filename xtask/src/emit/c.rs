//! The `c` format: one C99 header, for Adafruit GFX, TFT_eSPI and plain drivers.

use std::collections::HashMap;
use std::iter::once;

use askama::Template;

use super::encoding::Encoding;
use super::job::Coloring;
use super::listing::{Listing, inline};
use super::scope::{Scope, Stem};
use super::{File, Format, Job};
use crate::diagnostic::Diagnostics;
use crate::load::manifest::FULL_COLOR;
use crate::load::toml::Table;
use crate::model::color::Rgb;
use crate::model::display::Display;
use crate::pack::{BitOrder, Layout};
use crate::resolve::{Group, Sprite};

pub(super) struct C {
    encoding: Encoding,
    in_progmem: bool,
}

impl C {
    pub fn read(table: &mut Table<'_>) -> Box<dyn Format> {
        Box::new(Self { encoding: Encoding::read(table), in_progmem: table.flag("progmem") })
    }
}

impl Format for C {
    fn emit(&self, job: &Job<'_>, diagnostics: &mut Diagnostics) -> Vec<File> {
        let mut builder = Builder {
            job,
            encoding: &self.encoding,
            scope: Scope::new(diagnostics),
            stored: HashMap::new(),
        };
        let header = Header {
            banner: job.banner(),
            stem: job.stem(),
            placement: if self.in_progmem { " PROGMEM" } else { "" },
            default_theme: job.default_theme(),
            themes: builder.themes(),
            colors: builder.roles_and_palettes(),
            groups: (job.groups.iter())
                .filter_map(|(packed, skins)| builder.group(packed.group, skins))
                .collect(),
        };
        vec![File::text(format!("{}.h", header.stem.lower()), &header, diagnostics)]
    }
}

#[derive(Template)]
#[template(path = "c/assets.h.txt")]
struct Header<'a> {
    banner: String,
    stem: Stem<'a>,
    placement: &'static str,
    default_theme: usize,
    themes: Vec<String>,
    colors: Vec<Colors>,
    groups: Vec<GroupItem>,
}

/// A table of colours, with one row or with one for each theme.
struct Colors {
    c_type: &'static str,
    identifier: String,
    columns: usize,
    rows: Vec<String>,
    is_by_theme: bool,
}

struct GroupItem {
    layout: String,
    constants: Vec<(String, usize)>,
    /// The suffix of its frames' type.
    frame_type: &'static str,
    inks: Vec<Colors>,
    sprites: Vec<SpriteItem>,
}

struct SpriteItem {
    constants: Vec<(String, usize)>,
    arrays: Vec<(String, Array)>,
    /// A table of frames for each colouring.
    tables: Vec<(String, Vec<String>)>,
}

enum Array {
    Own(Listing<'static>),
    SameAs(String),
}

struct Builder<'a, 'd> {
    job: &'a Job<'a>,
    encoding: &'a Encoding,
    scope: Scope<'a, 'd>,
    /// The array that first held these bytes, as words or not.
    stored: HashMap<(Vec<u8>, bool), String>,
}

impl<'a> Builder<'a, '_> {
    fn themes(&mut self) -> Vec<String> {
        let stem = self.job.stem().word("theme");
        self.job
            .themes()
            .iter()
            .map(|theme| self.scope.upper(&stem.name(&theme.name), ""))
            .collect()
    }

    fn roles_and_palettes(&mut self) -> Vec<Colors> {
        let (project, themes, stem) = (self.job.project, self.job.themes(), self.job.stem());
        let mut tables = Vec::new();
        for (index, role) in project.roles.iter().enumerate() {
            let by_theme = themes.iter().map(|theme| theme.roles[index].shown).collect();
            tables.extend(self.colors(&stem.word("role").name(&role.name), &[by_theme], false));
        }
        for palette in self.job.palettes() {
            let slots =
                palette.slots.iter().map(|slot| project.display.show(*slot.color)).collect();
            tables.extend(self.colors(&stem.word("palette").name(&palette.name), &[slots], false));
        }
        tables
    }

    /// The table in RGB565 and, for any other display, again in that display's own values.
    fn colors(&mut self, stem: &Stem<'a>, rows: &[Vec<Rgb>], is_by_theme: bool) -> Vec<Colors> {
        let (display, layout) = (self.job.project.display, self.encoding.layout(FULL_COLOR));
        let mut table =
            |c_type: &'static str, suffix: &str, write: &dyn Fn(&Rgb) -> String| Colors {
                c_type,
                identifier: self.scope.lower(stem, suffix),
                columns: rows[0].len(),
                rows: rows.iter().map(|row| inline(row.iter().map(write))).collect(),
                is_by_theme,
            };
        let words =
            table("uint16_t", "", &|color| format!("0x{:04X}", layout.word(color.to_rgb565())));
        let levels = (display != Display::RGB565).then(|| {
            table("uint8_t", display.name, &|color| format!("0x{:02X}", display.code(*color)))
        });
        once(words).chain(levels).collect()
    }

    fn group(&mut self, group: &'a Group, skins: &[usize]) -> Option<GroupItem> {
        let layout = self.encoding.layout_of(group, self.job.project.display);
        let layout = self.scope.diagnostics.ok(layout)?;
        let stem = self.job.stem().name(&group.name);
        let (mut colorings, mut inks) = (vec![Coloring::default()], Vec::new());
        let mut constants = vec![(self.scope.upper(&stem, "bpp"), layout.bpp.into())];
        if layout.baked.is_some() {
            colorings = self.job.colorings(group, skins);
        } else {
            constants.push((self.scope.upper(&stem, "transparent"), group.transparent.into()));
            for &skin in skins {
                let rows = self.job.themes().into_iter().map(|theme| {
                    let inks = theme.shown_inks(group, skin).into_iter().take(1 << layout.bpp);
                    inks.map(Option::unwrap_or_default).collect()
                });
                let stem = stem.skin(&group.skins[skin].name).word("inks");
                inks.extend(self.colors(&stem, &rows.collect::<Vec<Vec<Rgb>>>(), true));
            }
        }
        let sprites = group
            .sprites
            .iter()
            .map(|sprite| self.sprite(&stem.name(&sprite.name), sprite, layout, &colorings));
        Some(GroupItem {
            layout: describe(layout),
            constants,
            frame_type: if layout.bpp == FULL_COLOR { "frame16" } else { "frame8" },
            inks,
            sprites: sprites.collect(),
        })
    }

    fn sprite(
        &mut self,
        stem: &Stem<'a>,
        sprite: &Sprite,
        layout: Layout,
        colorings: &[Coloring<'a>],
    ) -> SpriteItem {
        let (first, frames) = (&sprite.frames[0], sprite.frames.len());
        let constants = [("width", first.width), ("height", first.height), ("frames", frames)]
            .map(|(suffix, value)| (self.scope.upper(stem, suffix), value));
        let mut item =
            SpriteItem { constants: constants.into(), arrays: Vec::new(), tables: Vec::new() };
        for coloring in colorings {
            let (colored, mut rows) = (coloring.named(stem), Vec::new());
            for (index, (frame, ms)) in sprite.frames.iter().zip(&sprite.frame_ms).enumerate() {
                let (stem, planes) =
                    (colored.frame(index, frames), layout.pack(frame, &coloring.inks));
                let mut add = |suffix: &str, bytes: Vec<u8>, stride: usize, is_wide: bool| {
                    let identifier = self.scope.lower(&stem, suffix);
                    let array = self.store(&identifier, bytes, stride, is_wide);
                    item.arrays.push((identifier.clone(), array));
                    identifier
                };
                let (width, height) = (frame.width, frame.height);
                let pixels =
                    add("pixels", planes.pixels, layout.stride(width), layout.bpp == FULL_COLOR);
                let mask = if planes.mask.is_empty() {
                    "NULL".to_owned()
                } else {
                    add("mask", planes.mask, layout.mask_stride(width), false)
                };
                rows.push(format!("{pixels}, {mask}, {width}, {height}, {ms}"));
            }
            item.tables.push((self.scope.lower(&colored, "frames"), rows));
        }
        item
    }

    fn store(&mut self, identifier: &str, bytes: Vec<u8>, stride: usize, is_wide: bool) -> Array {
        match self.stored.entry((bytes.clone(), is_wide)).or_insert_with(|| identifier.to_owned()) {
            first if first != identifier => Array::SameAs(first.clone()),
            _ if is_wide => Array::Own(Listing::words(bytes, stride)),
            _ => Array::Own(Listing::bytes(bytes, stride)),
        }
    }
}

/// For whoever reads the header to find out why a picture is garbled.
fn describe(layout: Layout) -> String {
    let meaning = layout.baked.map_or("an index into the inks", |display| display.name);
    let order = match layout {
        Layout { is_paged: true, .. } => "in pages of 8 rows, with the top pixel in bit 0",
        Layout { order: BitOrder::Msb, .. } => {
            "in padded rows, with the left pixel in the high bits"
        }
        Layout { order: BitOrder::Lsb, .. } => {
            "in padded rows, with the left pixel in the low bits"
        }
    };
    let swap = if layout.swaps_bytes { " RGB565 has its bytes swapped." } else { "" };
    format!("A pixel is {meaning}. Bits are {order}.{swap}")
}
