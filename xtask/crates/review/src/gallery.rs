//! Every theme, screen, sprite, map and font on one self-contained HTML page, with no script.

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

use super::subject::Subject;
use crate::render::canvas::{Canvas, TooLarge};
use crate::render::map::MapFigure;
use crate::render::specimen::{self, Specimen};
use crate::render::sprite::strip;
use crate::render::stencil::Stencil;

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
    /// Each with its title. They are the same in every theme.
    fonts: Vec<(String, Picture)>,
    themes: Vec<ThemeView<'a>>,
    /// The names of those that cannot be shown.
    faulty: Vec<&'a str>,
}

struct ThemeView<'a> {
    name: &'a str,
    failures: usize,
    weakest: Option<String>,
    board: Option<Picture>,
    /// Each with its title.
    screens: Vec<(String, Picture)>,
    palettes: Vec<(&'a str, Vec<Swatch<'a>>)>,
    pairs: Vec<Pair<'a>>,
    /// Each group and skin, with its sprites.
    shelves: Vec<(String, Vec<SpriteView<'a>>)>,
    /// Each with its title.
    maps: Vec<(String, Picture)>,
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

impl<'a> SpriteView<'a> {
    fn new(number: usize, sprite: &'a Sprite, mut strip: Picture) -> Self {
        let frames = sprite.frames.len() as u32;
        let side = strip.size.height.max(strip.size.width / frames);
        strip.size *= (SPRITE_SIDE / side).clamp(1, LARGEST_ZOOM);
        Self { number, name: &sprite.name, frames, duration_ms: sprite.duration_ms(), strip }
    }
}

impl Picture {
    fn of_canvas(canvas: &Canvas) -> Result<Self, TooLarge> {
        Ok(Self { data: BASE64_STANDARD.encode(canvas.to_unsealed_png(1)?), size: canvas.size() })
    }

    fn of_stencil(stencil: &Stencil, inks: &[Option<Rgb>]) -> Self {
        let size = Size::new(stencil.size.width as u32, stencil.size.height as u32);
        Self { data: BASE64_STANDARD.encode(stencil.to_unsealed_png(inks)), size }
    }
}

pub fn page(subject: &Subject<'_>) -> Result<Vec<u8>, TooLarge> {
    let project = subject.project;
    let sprites = subject.sprite_groups().flat_map(|group| &group.sprites).enumerate();
    let mut stencils: Vec<Option<Stencil>> = Vec::new();
    for group in subject.sprite_groups() {
        for sprite in &group.sprites {
            stencils.push(Stencil::new(&sprite.frames, &group.values)?);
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
        sizes: subject.size_rows(),
        faulty: project.faulty.iter().map(|name| name.as_str()).collect(),
        fonts: project.fonts.iter().map(font_view).collect::<Result<_, _>>()?,
        animations: sprites
            .filter(|(_, sprite)| sprite.frames.len() > 1)
            .map(|(number, sprite)| (number, keyframes(sprite)))
            .collect(),
        themes: project
            .themes
            .iter()
            .map(|theme| theme_view(subject, theme, &stencils))
            .collect::<Result<_, _>>()?,
    };
    Ok(seal::text(format!("{gallery}\n")))
}

fn font_view(font: &Font) -> Result<(String, Picture), TooLarge> {
    let specimen = Specimen::new(font, specimen::EXCERPT);
    Ok((format!("{}, {}", font.name, specimen.caption), Picture::of_canvas(&specimen.alone()?)?))
}

/// `stencils` go by the sprites' numbers.
fn theme_view<'a>(
    subject: &Subject<'a>,
    theme: &'a Theme,
    stencils: &[Option<Stencil>],
) -> Result<ThemeView<'a>, TooLarge> {
    let project = subject.project;
    let pairs = theme.pairs();
    let mut shelves = Vec::new();
    let mut first_number = 0;
    for group in subject.sprite_groups() {
        for (skin, spec) in group.skins().iter().enumerate() {
            let inks = theme.shown_inks(group, skin);
            let mut sprites: Vec<SpriteView<'a>> = Vec::new();
            for (sprite, number) in group.sprites.iter().zip(first_number..) {
                let frames = match &stencils[number] {
                    Some(stencil) => Picture::of_stencil(stencil, &inks),
                    None => Picture::of_canvas(&strip(
                        &sprite.frames,
                        group,
                        skin..skin + 1,
                        subject.view(theme),
                    )?)?,
                };
                sprites.push(SpriteView::new(number, sprite, frames));
            }
            shelves.push((format!("{}, {}", group.name, spec.name), sprites));
        }
        first_number += group.sprites.len();
    }
    // A map that is the same in every theme is large, and once is enough.
    let is_first = std::ptr::eq(theme, &project.themes[0]);
    let mut maps: Vec<(String, Picture)> = Vec::new();
    for map in subject
        .maps(theme)
        .filter(|map| is_first || map.group.follows_theme())
        .map(MapFigure::excerpt)
    {
        maps.push((
            format!("{}, {}", map.path(), map.caption()),
            Picture::of_canvas(&map.alone()?)?,
        ));
    }
    let mut screens: Vec<(String, Picture)> = Vec::new();
    for screen in subject.screens(theme) {
        screens.push((screen.title(), Picture::of_canvas(&screen.draw()?)?));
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
        board: subject.board(theme)?.map(|board| Picture::of_canvas(&board)).transpose()?,
        palettes: palettes
            .map(|palette| (palette.name.as_str(), swatches(palette, project)))
            .collect(),
        screens,
        pairs,
        shelves,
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

/// Slides a strip of frames along by one as each frame's time comes.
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
