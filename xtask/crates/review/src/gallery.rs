//! Writes one self-contained HTML page, with no script, of every theme, screen, sprite, map and
//! font.

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};
use embedded_graphics::prelude::*;
use gridsprite_compile::measure::SizeRow;
use gridsprite_compile::output_file::seal;
use gridsprite_compile::resolve::color::ResolvedColor;
use gridsprite_compile::resolve::pair::Pair;
use gridsprite_compile::resolve::project::Project;
use gridsprite_compile::resolve::theme::Theme;
use gridsprite_model::color::Rgb;
use gridsprite_model::font::Font;
use gridsprite_model::palette::Palette;
use gridsprite_model::sprite::Sprite;
use gridsprite_model::vision::Vision;

use super::measured::MeasuredProject;
use crate::render::canvas::{Canvas, TooLarge};
use crate::render::map::MapFigure;
use crate::render::specimen::{self, Specimen};
use crate::render::strip::{IndexedStrip, strip};

/// Sprites are enlarged towards this size, by a whole factor of at most [`LARGEST_ZOOM`].
const SPRITE_SIDE: u32 = 64;
const LARGEST_ZOOM: u32 = 8;

#[derive(Template)]
#[template(path = "gallery.html")]
struct Gallery<'a> {
    seal: &'static str,
    display: &'static str,
    /// Each vision's name, and its matrix as an SVG filter takes it.
    visions: [(&'static str, String); 4],
    sizes: Vec<SizeRow>,
    /// The CSS keyframes of each animated sprite, by its number.
    animations: Vec<(usize, String)>,
    /// Each font's title and picture. Fonts look the same in every theme.
    fonts: Vec<(String, InlineImage)>,
    themes: Vec<ThemeView<'a>>,
    /// The names of the themes that have errors, and cannot be shown.
    faulty: Vec<&'a str>,
}

struct ThemeView<'a> {
    name: &'a str,
    failures: usize,
    weakest: Option<String>,
    board: Option<InlineImage>,
    /// Each screen's title and picture.
    screens: Vec<(String, InlineImage)>,
    palettes: Vec<(&'a str, Vec<Swatch<'a>>)>,
    pairs: Vec<Pair<'a>>,
    /// The title and the sprites of each skin of each group.
    skins: Vec<(String, Vec<SpriteView<'a>>)>,
    /// Each map's title and picture.
    maps: Vec<(String, InlineImage)>,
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
    /// The sprite's frames, side by side.
    strip: InlineImage,
}

/// A PNG in base64, and the size to show it at.
struct InlineImage {
    data: String,
    size: Size,
}

impl<'a> SpriteView<'a> {
    fn new(number: usize, sprite: &'a Sprite, mut strip: InlineImage) -> Self {
        let frames = sprite.frames.len() as u32;
        let side = strip.size.height.max(strip.size.width / frames);
        strip.size *= (SPRITE_SIDE / side).clamp(1, LARGEST_ZOOM);
        Self { number, name: &sprite.name, frames, duration_ms: sprite.duration_ms(), strip }
    }
}

impl InlineImage {
    fn of_canvas(canvas: &Canvas) -> Result<Self, TooLarge> {
        Ok(Self { data: BASE64_STANDARD.encode(canvas.to_unsealed_png(1)?), size: canvas.size() })
    }

    fn of_indexed(indexed: &IndexedStrip, inks: &[Option<Rgb>]) -> Self {
        let size = Size::new(indexed.size.width as u32, indexed.size.height as u32);
        Self { data: BASE64_STANDARD.encode(indexed.to_unsealed_png(inks)), size }
    }
}

pub fn page(measured: &MeasuredProject<'_>) -> Result<Vec<u8>, TooLarge> {
    let project = measured.project;
    let sprites = measured.sprite_groups().flat_map(|group| &group.sprites).enumerate();
    let mut indexed_strips: Vec<Option<IndexedStrip>> = Vec::new();
    for group in measured.sprite_groups() {
        for sprite in &group.sprites {
            indexed_strips.push(IndexedStrip::new(&sprite.frames, &group.values)?);
        }
    }
    let gallery = Gallery {
        seal: seal::COMMENT,
        display: project.display.name,
        visions: Vision::ALL.map(|vision| {
            let rows: String =
                vision.matrix().map(|[r, g, b]| format!("{r} {g} {b} 0 0  ")).concat();
            (vision.name(), rows + "0 0 0 1 0")
        }),
        sizes: measured.size_rows(),
        faulty: project.faulty.iter().map(|name| name.as_str()).collect(),
        fonts: project.fonts.iter().map(font_view).collect::<Result<_, _>>()?,
        animations: sprites
            .filter(|(_, sprite)| sprite.frames.len() > 1)
            .map(|(number, sprite)| (number, keyframes(sprite)))
            .collect(),
        themes: project
            .themes
            .iter()
            .map(|theme| theme_view(measured, theme, &indexed_strips))
            .collect::<Result<_, _>>()?,
    };
    Ok(seal::text(format!("{gallery}\n")))
}

fn font_view(font: &Font) -> Result<(String, InlineImage), TooLarge> {
    let specimen = Specimen::new(font, specimen::EXCERPT);
    Ok((
        format!("{}, {}", font.name, specimen.caption),
        InlineImage::of_canvas(&specimen.to_canvas()?)?,
    ))
}

/// Gathers what the page shows of one theme. `indexed_strips` is indexed by sprite number.
fn theme_view<'a>(
    measured: &MeasuredProject<'a>,
    theme: &'a Theme,
    indexed_strips: &[Option<IndexedStrip>],
) -> Result<ThemeView<'a>, TooLarge> {
    let project = measured.project;
    let pairs = theme.pairs();
    let mut skins = Vec::new();
    let mut first_number = 0;
    for group in measured.sprite_groups() {
        for (skin, spec) in group.skins().iter().enumerate() {
            let inks = theme.shown_inks(group, skin);
            let mut sprites: Vec<SpriteView<'a>> = Vec::new();
            for (sprite, number) in group.sprites.iter().zip(first_number..) {
                let frames = match &indexed_strips[number] {
                    Some(indexed) => InlineImage::of_indexed(indexed, &inks),
                    None => InlineImage::of_canvas(&strip(
                        &sprite.frames,
                        group,
                        skin..skin + 1,
                        measured.view(theme),
                    )?)?,
                };
                sprites.push(SpriteView::new(number, sprite, frames));
            }
            skins.push((format!("{}, {}", group.name, spec.name), sprites));
        }
        first_number += group.sprites.len();
    }
    // Maps are large, so one that is the same in every theme is shown only in the first.
    let is_first = std::ptr::eq(theme, &project.themes[0]);
    let mut maps: Vec<(String, InlineImage)> = Vec::new();
    for map in measured
        .maps(theme)
        .filter(|map| is_first || map.group.follows_theme())
        .map(MapFigure::excerpt)
    {
        maps.push((
            format!("{}, {}", map.path(), map.caption()),
            InlineImage::of_canvas(&map.to_canvas()?)?,
        ));
    }
    let mut screens: Vec<(String, InlineImage)> = Vec::new();
    for screen in measured.screens(theme) {
        screens.push((screen.title(), InlineImage::of_canvas(&screen.draw()?)?));
    }
    let palettes = project.palettes_of(std::slice::from_ref(theme)).into_iter();
    Ok(ThemeView {
        name: &theme.name,
        failures: pairs.iter().filter(|pair| !pair.passes()).count(),
        weakest: Pair::weakest(pairs.iter().copied()).map(|pair| {
            format!(
                "{}, {:.1} apart",
                pair.both().map(ResolvedColor::name).join(" and "),
                pair.distance()
            )
        }),
        board: measured.board(theme)?.map(|board| InlineImage::of_canvas(&board)).transpose()?,
        palettes: palettes
            .map(|palette| (palette.name.as_str(), swatches(palette, project)))
            .collect(),
        screens,
        pairs,
        skins,
        maps,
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

/// Writes CSS keyframes that slide a strip along by one frame as each frame's time comes.
fn keyframes(sprite: &Sprite) -> String {
    let mut steps = String::new();
    let mut elapsed = 0.0;
    let duration = sprite.duration_ms() as f64;
    for (index, frame) in sprite.frames.iter().enumerate() {
        let time = 100.0 * elapsed / duration;
        let shift = 100.0 * index as f64 / sprite.frames.len() as f64;
        steps += &format!("{time:.3}% {{ translate: -{shift:.6}% }} ");
        elapsed += f64::from(frame.ms);
    }
    steps
}
