//! Draws sprites and fonts for the page, shrunk or cut short if they would be too much for it.

use embedded_graphics::prelude::OriginDimensions;
use gridsprite_compile::resolve::theme::Theme;
use gridsprite_model::asset::SpriteGroup;
use gridsprite_model::color::{Rgb, Rgba};
use gridsprite_model::display::Display;
use gridsprite_model::font::Font;
use gridsprite_model::pixmap::{Area, Pixmap, Size};
use gridsprite_model::raster::Raster;
use gridsprite_model::transform::resize;
use gridsprite_review::render::canvas::{Canvas, TooLarge};
use gridsprite_review::render::figure::{FrameFigure, View};
use gridsprite_review::render::specimen::Specimen;
use serde::Serialize;

use crate::picture::Picture;

/// The most pixels that one frame is sent with. It is more than any panel has.
pub(super) const MOST_IN_A_FRAME: usize = 1920 * 1080;
const MOST_IN_ALL_FRAMES: usize = 8 * MOST_IN_A_FRAME;
const MOST_FRAMES: usize = 1000;
const MOST_GLYPHS: usize = 1024;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Preview {
    sprites: Vec<SpritePreview>,
    /// How many of the art's pixels lie along one of a picture's. It is 1 unless the art is huge.
    shrink: usize,
    /// How many frames there are beyond those that are listed.
    left_out: usize,
}

#[derive(Serialize)]
struct SpritePreview {
    name: String,
    frames: Vec<FramePreview>,
}

#[derive(Serialize)]
struct FramePreview {
    /// The frame's own size, which is its picture's unless that is shrunk.
    width: usize,
    height: usize,
    ms: u16,
    picture: Picture,
    #[serde(skip)]
    canvas: Canvas,
}

impl PartialEq for FramePreview {
    fn eq(&self, other: &Self) -> bool {
        self.canvas == other.canvas
    }
}

/// A frame that is yet to be drawn from its `art`.
pub(super) struct Undrawn<T> {
    pub art: T,
    pub size: Size,
    pub ms: u16,
}

impl Preview {
    /// Draws the frames of some named sprites.
    pub fn new<T>(
        sprites: Vec<(String, Vec<Undrawn<T>>)>,
        draw: impl Fn(T) -> Result<Canvas, TooLarge>,
    ) -> Result<Self, TooLarge> {
        let areas = sprites.iter().flat_map(|(_, frames)| frames).map(|it| it.size.area() as u64);
        let left_out = areas.clone().count().saturating_sub(MOST_FRAMES);
        let areas = areas.take(MOST_FRAMES);
        let shrink = usize::max(
            shrink_to(areas.clone().max().unwrap_or(0), MOST_IN_A_FRAME),
            shrink_to(areas.sum(), MOST_IN_ALL_FRAMES),
        );

        let mut preview = Self { sprites: Vec::new(), shrink, left_out };
        let mut room = MOST_FRAMES;
        for (name, undrawn) in sprites {
            let mut frames: Vec<FramePreview> = Vec::new();
            for Undrawn { art, size: Size { width, height }, ms } in undrawn.into_iter().take(room)
            {
                let canvas = shrunk(draw(art)?, shrink)?;
                frames.push(FramePreview { width, height, ms, picture: (&canvas).into(), canvas });
            }
            room -= frames.len();
            if !frames.is_empty() {
                preview.sprites.push(SpritePreview { name, frames });
            }
        }
        Ok(preview)
    }

    /// Draws a group's sprites in its first skin, as a display shows them.
    pub fn of_group(
        group: &SpriteGroup,
        theme: &Theme,
        display: Display,
    ) -> Result<Self, TooLarge> {
        let sprites = group.sprites.iter().map(|sprite| {
            let frames =
                sprite.frames.iter().map(|art| Undrawn { art, size: art.size(), ms: art.ms });
            (sprite.name.value.clone(), frames.collect())
        });
        let view = View { theme, display };
        Self::new(sprites.collect(), |frame| {
            FrameFigure { frame, group, skin: 0, view }.to_canvas()
        })
    }

    /// Draws a font's specimen, as a display shows it.
    pub fn of_font(font: &Font, display: Display) -> Result<Self, TooLarge> {
        let specimen = Specimen::new(font, MOST_GLYPHS).to_canvas()?;
        Self::of_lettering(&specimen, display)
    }

    /// Makes a preview of one picture of white text on black, as a display shows it.
    pub fn of_lettering(canvas: &Canvas, display: Display) -> Result<Self, TooLarge> {
        let show = |pixel: Rgba| display.show(Rgb::without_alpha(pixel)).opaque();
        let mut raster = Raster::Rgba(pixels_of(canvas)?);
        raster.recolor(show);
        let frame = Undrawn { art: &raster, size: raster.size(), ms: 0 };
        Self::new(vec![(String::new(), vec![frame])], |raster| Ok(Canvas::of_raster(raster)))
    }

    /// Returns true if each of another preview's sprites looks just like one of these.
    pub fn includes(&self, other: &Self) -> bool {
        other.sprites.iter().all(|theirs| self.sprites.iter().any(|it| it.frames == theirs.frames))
    }
}

/// Returns the least whole factor by which each side must shrink for an area to fit in `most`.
fn shrink_to(area: u64, most: usize) -> usize {
    let ratio = area.div_ceil(most as u64).max(1);
    ((ratio - 1).isqrt() + 1) as usize
}

fn shrunk(canvas: Canvas, factor: usize) -> Result<Canvas, TooLarge> {
    if factor == 1 {
        return Ok(canvas);
    }
    let pixels = pixels_of(&canvas)?;
    let Size { width, height } = pixels.size();
    let size = Size { width: width.div_ceil(factor), height: height.div_ceil(factor) };
    let small = resize::smooth(&pixels, size, Area::whole(size));
    Ok(Canvas::of_raster(&Raster::Rgba(small.map_err(|_| TooLarge::for_memory(canvas.size()))?)))
}

fn pixels_of(canvas: &Canvas) -> Result<Pixmap<Rgba>, TooLarge> {
    let (width, height) = (canvas.size().width, canvas.size().height);
    let pixels = (0..height).flat_map(|y| (0..width).map(move |x| canvas.rgba(x, y)));
    let size = Size { width: width as usize, height: height as usize };
    Pixmap::collect(size, pixels).map_err(|_| TooLarge::for_memory(canvas.size()))
}
