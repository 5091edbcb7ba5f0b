//! Draws what a project makes of one grid, on the colours that it will be seen against.

use std::collections::BTreeSet;

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use gridsprite_compile::resolve::color::ResolvedColor;
use gridsprite_compile::resolve::project::Project;
use gridsprite_compile::resolve::theme::Theme;
use gridsprite_model::asset::{Skin, SpriteGroup};
use gridsprite_model::color::Rgb;
use gridsprite_model::font::Font;
use gridsprite_model::pixmap::{self, Pixmap};
use gridsprite_model::raster::Raster;
use gridsprite_model::sprite::{Frame, Sprite};
use gridsprite_review::render::canvas::{Canvas, TooLarge};
use gridsprite_review::render::figure::{FrameFigure, View};
use gridsprite_review::render::font::Typeface;
use gridsprite_review::render::map::MapFigure;
use gridsprite_review::render::specimen;

use super::names::color_name;

/// The longest side of a thumbnail.
const THUMBNAIL: u32 = 32;
/// The most colours that a sprite is shown on. A rule may name all the inks of a map.
const MOST_GROUNDS: usize = 3;
/// The most frames that are shown of a sheet.
const MOST_CUTS: usize = 256;
/// The number of glyphs that are shown on each side of the one that is being edited.
const NEIGHBOURS: usize = 48;
/// Text, and the frames of a sheet, are wrapped at this many pixels.
const WRAP_WIDTH: u32 = 128;
/// A thumbnail can be made out if one of its colours is this far from the ground in luma.
const CLEAR_LUMA: u8 = 80;
const MARGIN: u32 = 2;

pub(super) struct Sample<'a> {
    pub project: &'a Project,
    pub art: Art<'a>,
}

pub(super) enum Art<'a> {
    Sprites { group: &'a SpriteGroup, sprites: Vec<&'a Sprite>, is_cut: bool },
    Map { group: &'a SpriteGroup, name: &'a str },
    Font { font: &'a Font, glyphs: &'a [char] },
}

/// A colour that art is drawn on.
pub(super) struct Ground {
    pub name: String,
    pub color: Rgb,
}

impl Sample<'_> {
    /// Lists the skins. A font has none.
    pub fn skins(&self) -> &[Skin] {
        match self.art {
            Art::Sprites { group, .. } | Art::Map { group, .. } => group.skins(),
            Art::Font { .. } => &[],
        }
    }

    /// Lists how long each of the file's frames shows, if they are the frames of a sprite.
    pub fn frame_ms(&self) -> Vec<u16> {
        match &self.art {
            Art::Sprites { sprites, is_cut: false, .. } => {
                sprites.first().map_or(Vec::new(), |sprite| sprite.frame_ms().collect())
            }
            _ => Vec::new(),
        }
    }

    /// Lists the board's squares, or else what the rules say that the art is drawn on. The list
    /// is empty if nothing says.
    pub fn grounds(&self, theme: &Theme) -> Vec<Ground> {
        let group = match self.art {
            Art::Sprites { group, .. } | Art::Map { group, .. } => group,
            Art::Font { .. } => return vec![Ground { name: "black".into(), color: Rgb([0; 3]) }],
        };
        let mut colors: Vec<&ResolvedColor> = theme.squares.iter().collect();
        if colors.is_empty() {
            colors.extend(theme.backgrounds_of(group));
        }
        if colors.is_empty() {
            colors.extend(theme.backgrounds().next());
        }
        let mut grounds: Vec<Ground> = Vec::new();
        for color in colors {
            let name = color_name(color);
            if grounds.len() < MOST_GROUNDS && grounds.iter().all(|known| known.name != name) {
                grounds.push(Ground { name, color: color.shown });
            }
        }
        let display = self.project.display;
        if grounds.is_empty() && display.listed_colors().is_some() {
            let color = display.show(display.blank());
            grounds.push(Ground { name: "blank display".into(), color });
        }
        if matches!(self.art, Art::Map { .. }) {
            grounds.truncate(1);
        }
        grounds
    }

    /// Draws one of the file's frames on each of its grounds, side by side.
    pub fn draw(&self, theme: &Theme, skin: usize, frame: usize) -> Result<Canvas, TooLarge> {
        let picture = self.draw_alone(theme, skin, frame)?;
        let (tile, scale) = self.tile_for(picture.size());
        let corner = Point::zero() + (tile - picture.size() * scale) / 2;
        let grounds = self.grounds(theme);
        let mut canvas =
            Canvas::new(Size::new(tile.width * grounds.len().max(1) as u32, tile.height))?;
        if grounds.is_empty() {
            canvas.overlay(&picture, corner, scale);
        }
        for (column, ground) in (0..).zip(grounds) {
            let left = Point::new(column * tile.width as i32, 0);
            canvas.overlay(&Canvas::filled(tile, ground.color)?, left, 1);
            canvas.overlay(&picture, left + corner, scale);
        }
        Ok(canvas)
    }

    /// Draws the art small enough for a list, by leaving out rows and columns if it must.
    pub fn thumbnail(&self, theme: &Theme) -> Result<Canvas, TooLarge> {
        let picture = match &self.art {
            Art::Sprites { group, sprites, .. } => {
                match sprites.first().and_then(|sprite| sprite.frames.first()) {
                    Some(frame) => self.draw_frame(group, frame, theme, 0)?,
                    None => Canvas::new(Size::new_equal(1))?,
                }
            }
            Art::Map { .. } => self.draw_alone(theme, 0, 0)?,
            Art::Font { font, glyphs } => {
                let letters = glyphs.iter().filter(|glyph| glyph.is_alphabetic());
                let text: String = letters.chain(*glyphs).take(2).collect();
                Typeface::new(font).line(&text)?
            }
        };
        Ok(shrunk(picture, THUMBNAIL))
    }

    /// Returns the size of a patch of ground for a picture, and the scale that it is drawn at. On
    /// a board that is a square, which a piece fills as it does in the game.
    fn tile_for(&self, picture: Size) -> (Size, u32) {
        let with_margin = picture + Size::new_equal(2 * MARGIN);
        match (&self.art, &self.project.board) {
            (Art::Map { .. }, _) => (picture, 1),
            (Art::Sprites { group, .. }, Some(board)) => {
                let square = Size::new_equal(board.cell);
                match board.sets.iter().find(|set| set.group == group.index) {
                    Some(set) => {
                        let scale = u32::from(set.scale_within(board.cell)).max(1);
                        (square.component_max(picture * scale), scale)
                    }
                    None => (square.component_max(with_margin), 1),
                }
            }
            _ => (with_margin, 1),
        }
    }

    fn draw_alone(&self, theme: &Theme, skin: usize, frame: usize) -> Result<Canvas, TooLarge> {
        match &self.art {
            Art::Sprites { group, sprites, is_cut } => {
                let frames: Vec<&Frame> = if *is_cut {
                    sprites.iter().flat_map(|sprite| &sprite.frames).take(MOST_CUTS).collect()
                } else {
                    // The page may ask for a frame that it has added, and not yet sent.
                    let frames = sprites.iter().map(|sprite| &sprite.frames);
                    frames.filter_map(|frames| frames.get(frame).or(frames.last())).collect()
                };
                let drawn = frames.into_iter().map(|it| self.draw_frame(group, it, theme, skin));
                wrapped(&drawn.collect::<Result<Vec<Canvas>, TooLarge>>()?, MARGIN)
            }
            Art::Map { group, name } => {
                let view = View { theme, display: self.project.display };
                match MapFigure::all(group, view).find(|figure| figure.map.info.name.is(name)) {
                    Some(figure) => MapFigure { skin, ..figure.excerpt() }.to_canvas(),
                    None => Canvas::new(Size::new_equal(1)),
                }
            }
            Art::Font { font, glyphs } => draw_text(font, glyphs, frame),
        }
    }

    pub fn draw_frame(
        &self,
        group: &SpriteGroup,
        frame: &Frame,
        theme: &Theme,
        skin: usize,
    ) -> Result<Canvas, TooLarge> {
        let view = View { theme, display: self.project.display };
        FrameFigure { frame, group, skin, view }.to_canvas()
    }
}

/// Returns the first ground on which a picture can be made out, or else the first of all.
pub(super) fn ground_for(picture: &Canvas, grounds: &[Ground]) -> Option<Rgb> {
    let points = Rectangle::new(Point::zero(), picture.size()).points();
    let drawn = points.filter_map(|at| picture.get(at.x as u32, at.y as u32));
    let lumas: BTreeSet<u8> = drawn.map(Rgb::luma).collect();
    let is_clear =
        |ground: &Rgb| lumas.iter().any(|luma| luma.abs_diff(ground.luma()) >= CLEAR_LUMA);
    let mut colors = grounds.iter().map(|ground| ground.color);
    colors.clone().find(is_clear).or(colors.next())
}

/// Writes the glyphs around the one with this index, and then the sentences that the font can.
fn draw_text(font: &Font, glyphs: &[char], index: usize) -> Result<Canvas, TooLarge> {
    let typeface = Typeface::new(font);
    let first = index.saturating_sub(NEIGHBOURS).min(glyphs.len().saturating_sub(2 * NEIGHBOURS));
    let around = glyphs[first..].iter().take(2 * NEIGHBOURS + 1).map(char::to_string);
    let words = |sentence: &str| sentence.split_inclusive(' ').map(str::to_owned).collect();
    let mut paragraphs: Vec<Vec<String>> = vec![around.collect()];
    paragraphs.extend(specimen::sentences(font).map(words));

    let mut lines: Vec<String> = Vec::new();
    for paragraph in paragraphs {
        let mut line = String::new();
        for word in paragraph {
            if !line.is_empty() && typeface.width(&format!("{line}{word}")) > WRAP_WIDTH {
                lines.push(std::mem::take(&mut line));
            }
            line.push_str(&word);
        }
        lines.push(line);
    }
    let lines: Vec<Canvas> = lines.iter().map(|it| typeface.line(it)).collect::<Result<_, _>>()?;
    in_columns(&lines, 1, 1)
}

/// Lays pictures out in rows of about [`WRAP_WIDTH`], or in a square if there are many.
fn wrapped(pictures: &[Canvas], gap: u32) -> Result<Canvas, TooLarge> {
    let widest = pictures.iter().map(|picture| picture.size().width).fold(1, u32::max);
    let count = pictures.len() as u32;
    in_columns(pictures, (WRAP_WIDTH / (widest + gap)).max(count.isqrt()).min(count).max(1), gap)
}

/// Lays pictures out in equal cells.
fn in_columns(pictures: &[Canvas], columns: u32, gap: u32) -> Result<Canvas, TooLarge> {
    let largest = pictures.iter().map(Canvas::size).fold(Size::new_equal(1), Size::component_max);
    let gap = Size::new_equal(gap);
    let cell = largest + gap;
    let rows = (pictures.len() as u32).div_ceil(columns).max(1);
    let mut canvas = Canvas::new(cell.component_mul(Size::new(columns, rows)) - gap)?;
    for (index, picture) in (0..).zip(pictures) {
        let corner = cell.component_mul(Size::new(index % columns, index / columns));
        canvas.overlay(picture, Point::zero() + corner, 1);
    }
    Ok(canvas)
}

/// Leaves out rows and columns of a picture until neither side is longer than `side`.
fn shrunk(picture: Canvas, side: u32) -> Canvas {
    let Size { width, height } = picture.size();
    let step = width.max(height).div_ceil(side);
    if step <= 1 {
        return picture;
    }
    let [columns, rows] = [width, height].map(|length| (0..length).step_by(step as usize));
    let size = pixmap::Size { width: columns.len(), height: rows.len() };
    let points = rows.flat_map(|y| columns.clone().map(move |x| (x, y)));
    let pixels = points.map(|(x, y)| picture.rgba(x, y)).collect();
    Canvas::of_raster(&Raster::Rgba(Pixmap::new(size, pixels)))
}
