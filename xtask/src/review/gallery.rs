//! Every theme and sprite on one self-contained HTML page, with no script.

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};
use embedded_graphics::prelude::*;

use super::Drawable;
use crate::model::color::Rgb;
use crate::model::vision::Vision;
use crate::pack::{PackedGroup, PackedSprite};
use crate::render::{self, Canvas, TooLarge};
use crate::resolve::{Paint, Pair, Palette, Project, Theme};

/// Sprites are enlarged towards this size, by a whole factor of at most [`LARGEST_ZOOM`].
const SPRITE_SIDE: u32 = 64;
const LARGEST_ZOOM: u32 = 8;

#[derive(Template)]
#[template(path = "review/gallery.html")]
struct Gallery<'a> {
    display: &'static str,
    /// Each vision's name, and its matrix as an SVG filter takes it.
    visions: [(&'static str, String); 4],
    groups: &'a [PackedGroup<'a>],
    /// The CSS keyframes of each animated sprite, by its number.
    animations: Vec<(usize, String)>,
    themes: Vec<ThemeView<'a>>,
}

struct ThemeView<'a> {
    name: &'a str,
    failures: usize,
    weakest: Option<String>,
    board: Option<Picture>,
    palettes: Vec<(&'a str, Vec<Swatch<'a>>)>,
    pairs: Vec<Pair<'a>>,
    /// Each group and skin, with its sprites.
    shelves: Vec<(String, Vec<SpriteView<'a>>)>,
}

struct Swatch<'a> {
    name: &'a str,
    typed: Rgb,
    shown: Rgb,
}

struct SpriteView<'a> {
    number: usize,
    name: &'a str,
    frames: u32,
    duration_ms: u64,
    /// Its frames side by side.
    strip: Picture,
}

/// A PNG in base64, and the size to show it at.
struct Picture {
    data: String,
    size: Size,
}

impl Picture {
    fn new(canvas: &Canvas, zoom: u32) -> Result<Self, TooLarge> {
        Ok(Self { data: BASE64_STANDARD.encode(canvas.to_png(1)?), size: canvas.size() * zoom })
    }
}

pub(crate) fn page(drawable: &Drawable<'_>) -> Result<String, TooLarge> {
    let Drawable { project, packed } = drawable;
    let sprites = packed.iter().flat_map(|group| &group.sprites).enumerate();
    let gallery = Gallery {
        display: project.display.name,
        visions: Vision::ALL.map(|vision| {
            let rows: String =
                vision.matrix().map(|[r, g, b]| format!("{r} {g} {b} 0 0  ")).concat();
            (vision.name(), rows + "0 0 0 1 0")
        }),
        groups: packed,
        animations: sprites
            .filter(|(_, sprite)| sprite.frames.len() > 1)
            .map(|(number, sprite)| (number, keyframes(sprite)))
            .collect(),
        themes: project
            .themes
            .iter()
            .map(|theme| theme_view(drawable, theme))
            .collect::<Result<_, _>>()?,
    };
    Ok(format!("{gallery}\n"))
}

fn theme_view<'a>(drawable: &'a Drawable<'a>, theme: &'a Theme) -> Result<ThemeView<'a>, TooLarge> {
    let (project, pairs) = (drawable.project, theme.pairs());
    let mut shelves = Vec::new();
    let mut first = 0;
    for packed in &drawable.packed {
        for (skin, spec) in packed.group.skins.iter().enumerate() {
            let sprites = packed.sprites.iter().zip(first..).map(|(sprite, number)| {
                let strip = render::strip(sprite, packed.group, skin..skin + 1, theme)?;
                let (Size { width, height }, frames) = (strip.size(), sprite.frames.len() as u32);
                let zoom = (SPRITE_SIDE / height.max(width / frames)).clamp(1, LARGEST_ZOOM);
                Ok(SpriteView {
                    number,
                    name: &sprite.sprite.name,
                    frames,
                    duration_ms: duration_ms(sprite),
                    strip: Picture::new(&strip, zoom)?,
                })
            });
            shelves.push((
                format!("{}, {}", packed.group.name, spec.name),
                sprites.collect::<Result<_, _>>()?,
            ));
        }
        first += packed.sprites.len();
    }
    let palettes = project.palettes_of(std::slice::from_ref(theme)).into_iter();
    Ok(ThemeView {
        name: &theme.name,
        failures: pairs.iter().filter(|pair| !pair.passes()).count(),
        weakest: Pair::weakest(pairs.iter().copied()).map(|pair| {
            format!("{}, {:.1} apart", pair.both().map(Paint::name).join(" and "), pair.distance())
        }),
        board: drawable.board(theme)?.map(|board| Picture::new(&board, 1)).transpose()?,
        palettes: palettes
            .map(|palette| (palette.name.as_str(), swatches(palette, project)))
            .collect(),
        pairs,
        shelves,
    })
}

fn swatches<'a>(palette: &'a Palette, project: &Project) -> Vec<Swatch<'a>> {
    let swatches = palette.slots.iter().map(|slot| Swatch {
        name: slot.name.as_ref().map_or("", |name| name.as_str()),
        typed: *slot.color,
        shown: project.display.show(*slot.color),
    });
    swatches.collect()
}

fn duration_ms(packed: &PackedSprite<'_>) -> u64 {
    packed.sprite.frame_ms.iter().copied().map(u64::from).sum()
}

/// Slides a strip of frames along by one as each frame's time comes.
fn keyframes(packed: &PackedSprite<'_>) -> String {
    let (whole, frames) = (duration_ms(packed) as f64, packed.frames.len() as f64);
    let mut elapsed = 0.0;
    let steps = packed.sprite.frame_ms.iter().zip(0..).map(|(ms, index)| {
        let step = format!(
            "{:.3}% {{ translate: -{:.6}% }} ",
            100.0 * elapsed / whole,
            100.0 * f64::from(index) / frames
        );
        elapsed += f64::from(*ms);
        step
    });
    steps.collect()
}
