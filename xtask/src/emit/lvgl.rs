//! The `lvgl` format: image descriptors for LVGL 9.

use askama::Template;

use super::encoding::Encoding;
use super::job::Coloring;
use super::listing::{Listing, inline};
use super::scope::{Scope, Stem};
use super::{File, Format, Job};
use crate::diagnostic::Diagnostics;
use crate::load::art::Frame;
use crate::load::manifest::FULL_COLOR;
use crate::load::toml::Table;
use crate::model::color::Rgb;
use crate::pack::Layout;
use crate::resolve::Sprite;

const PALETTE_BYTES_PER_LINE: usize = 16;

pub(super) struct Lvgl(Encoding);

impl Lvgl {
    pub fn read(table: &mut Table<'_>) -> Box<dyn Format> {
        Box::new(Self(Encoding::read_depth(table)))
    }
}

impl Format for Lvgl {
    fn emit(&self, job: &Job<'_>, diagnostics: &mut Diagnostics) -> Vec<File> {
        let (stem, banner, mut scope) = (job.stem(), job.banner(), Scope::new(diagnostics));
        let mut sprites = Vec::new();
        for (packed, skins) in &job.groups {
            let group = packed.group;
            let layout = self.0.layout_of(group, job.project.display);
            let Some(layout) = scope.diagnostics.ok(layout) else { continue };
            let layout = Layout { swaps_bytes: true, ..layout };
            let colorings = job.colorings(group, skins);
            for sprite in &group.sprites {
                let stem = stem.name(&group.name).name(&sprite.name);
                sprites.extend(colorings.iter().map(|coloring| {
                    SpriteItem::new(&coloring.named(&stem), sprite, layout, coloring, &mut scope)
                }));
            }
        }
        let header = Header {
            banner: &banner,
            stem: &stem,
            roles: roles(job, &mut scope),
            sprites: &sprites,
        };
        vec![
            File::text(
                format!("{}.c", stem.lower()),
                &Code { banner: &banner, sprites: &sprites },
                diagnostics,
            ),
            File::text(format!("{}.h", stem.lower()), &header, diagnostics),
        ]
    }
}

#[derive(Template)]
#[template(path = "lvgl/assets.h.txt")]
struct Header<'a> {
    banner: &'a str,
    stem: &'a Stem<'a>,
    roles: Vec<(String, String)>,
    sprites: &'a [SpriteItem],
}

#[derive(Template)]
#[template(path = "lvgl/assets.c.txt")]
struct Code<'a> {
    banner: &'a str,
    sprites: &'a [SpriteItem],
}

struct SpriteItem {
    images: Vec<ImageItem>,
    animation: Option<Animation>,
}

struct Animation {
    frames: String,
    lengths: String,
    ms: String,
    duration: (String, u64),
}

struct ImageItem {
    identifier: String,
    map: String,
    color_format: String,
    width: usize,
    height: usize,
    stride: usize,
    /// The palette and the indices, or the colours and their alpha.
    parts: [Listing<'static>; 2],
}

impl SpriteItem {
    fn new<'a>(
        stem: &Stem<'a>,
        sprite: &Sprite,
        layout: Layout,
        coloring: &Coloring<'_>,
        scope: &mut Scope<'a, '_>,
    ) -> Self {
        let frames = sprite.frames.len();
        let images = sprite.frames.iter().enumerate().map(|(index, frame)| {
            let (stem, (color_format, parts)) =
                (stem.frame(index, frames), encode(frame, layout, &coloring.inks));
            ImageItem {
                identifier: scope.lower(&stem, ""),
                // The capital keeps it apart from every name made of users' words.
                map: format!("{}_Map", stem.lower()),
                color_format,
                width: frame.width,
                height: frame.height,
                stride: layout.stride(frame.width),
                parts,
            }
        });
        let images = images.collect();
        let animation = (frames > 1).then(|| Animation {
            frames: scope.lower(stem, "frames"),
            lengths: scope.lower(stem, "ms"),
            ms: inline(&sprite.frame_ms),
            duration: (
                scope.upper(stem, "duration_ms"),
                sprite.frame_ms.iter().copied().map(u64::from).sum(),
            ),
        });
        Self { images, animation }
    }
}

/// A frame's colour format and data.
fn encode(frame: &Frame, layout: Layout, inks: &[Option<Rgb>]) -> (String, [Listing<'static>; 2]) {
    let planes = layout.pack(frame, inks);
    let pixels = Listing::bytes(planes.pixels, layout.stride(frame.width));
    if layout.bpp != FULL_COLOR {
        let entries = (0..1 << layout.bpp).map(|value: usize| inks.get(value).copied().flatten());
        let palette: Vec<u8> = entries
            .flat_map(|ink| ink.map_or([0; 4], |Rgb([r, g, b])| [b, g, r, u8::MAX]))
            .collect();
        return (
            format!("I{}", layout.bpp),
            [Listing::bytes(palette, PALETTE_BYTES_PER_LINE), pixels],
        );
    }
    let (color_format, alpha): (&str, Vec<u8>) = if planes.mask.is_empty() {
        ("RGB565", Vec::new())
    } else {
        ("RGB565A8", frame.painted(inks).map(|color| color.map_or(0, |_| u8::MAX)).collect())
    };
    (color_format.to_owned(), [pixels, Listing::bytes(alpha, frame.width)])
}

fn roles<'a>(job: &Job<'a>, scope: &mut Scope<'a, '_>) -> Vec<(String, String)> {
    let mut roles = Vec::new();
    for (theme, name) in job.baked_themes() {
        for (role, paint) in job.project.roles.iter().zip(&theme.roles) {
            let stem = job.stem().word("role").name(&role.name);
            let stem = name.map_or_else(|| stem.clone(), |name| stem.name(name));
            roles.push((scope.upper(&stem, ""), paint.shown.to_string().replace('#', "0x")));
        }
    }
    roles
}
