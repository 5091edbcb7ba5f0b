//! Draws what the page opens with: each screen and the board, in every theme.

use embedded_graphics::prelude::*;
use gridsprite_compile::resolve::theme::Theme;

use super::picture::{Picture, zoom_within};
use crate::measured::MeasuredProject;
use crate::render::board::BoardFigure;
use crate::render::canvas::{Canvas, TooLarge};
use crate::render::figure::FrameFigure;

/// The width that the themes share in a wide window, in CSS pixels.
const ROW_WIDTH: u32 = 1200;
const LARGEST_SCENE: Size = Size::new(580, 480);
/// No more than this many themes need share a row, so that a small screen is still enlarged.
const THEMES_IN_A_ROW: u32 = 4;

const LINEUP_COLUMNS: u32 = 4;
const LINEUP_SPRITES: usize = 12;
const LINEUP_GAP: u32 = 4;

/// One subject, drawn in every theme.
pub(super) struct Scene {
    pub title: String,
    /// A picture for each theme. All have one size.
    pub pictures: Vec<Picture>,
}

impl Scene {
    pub fn width(&self) -> u32 {
        self.pictures[0].size.width
    }

    pub fn zoom(&self) -> u32 {
        let share = ROW_WIDTH / (self.pictures.len() as u32).min(THEMES_IN_A_ROW);
        let room = LARGEST_SCENE.component_min(Size::new_equal(share));
        zoom_within(self.pictures[0].size, room)
    }
}

/// Draws every scene in every theme.
pub(super) fn all(measured: &MeasuredProject<'_>) -> Result<Vec<Scene>, TooLarge> {
    let mut scenes: Vec<Scene> = Vec::new();
    for theme in &measured.project.themes {
        for (index, (title, picture)) in in_theme(measured, theme)?.into_iter().enumerate() {
            if index == scenes.len() {
                scenes.push(Scene { title, pictures: Vec::new() });
            }
            scenes[index].pictures.push(picture);
        }
    }
    Ok(scenes)
}

/// Draws the screens, and the board with each set. A project with neither gets a map, or else
/// some sprites.
fn in_theme(
    measured: &MeasuredProject<'_>,
    theme: &Theme,
) -> Result<Vec<(String, Picture)>, TooLarge> {
    let mut scenes: Vec<(String, Picture)> = Vec::new();
    for screen in measured.screens(theme) {
        scenes.push((format!("Screen {}", screen.title()), Picture::of_canvas(&screen.draw()?)?));
    }
    for figure in BoardFigure::all(measured.project, measured.view(theme)) {
        let title = match &figure.board.sets[..] {
            [_] => "Board".to_owned(),
            _ => format!("Board with {}", figure.set.name),
        };
        scenes.push((title, Picture::of_canvas(&figure.draw()?)?));
    }
    if scenes.is_empty() && measured.project.has_palettes {
        if let Some(map) = measured.scene(theme)? {
            let mut canvas = ground(map.size(), theme)?;
            canvas.overlay(&map, Point::zero(), 1);
            scenes.push(("The first map".to_owned(), Picture::of_canvas(&canvas)?));
        } else if let Some(sprites) = lineup(measured, theme)? {
            scenes.push(("Some sprites".to_owned(), Picture::of_canvas(&sprites)?));
        }
    }
    Ok(scenes)
}

/// Draws the first few sprites that follow the theme.
fn lineup(measured: &MeasuredProject<'_>, theme: &Theme) -> Result<Option<Canvas>, TooLarge> {
    let view = measured.view(theme);
    let groups = measured.sprite_groups().filter(|group| group.follows_theme());
    let figures = groups.flat_map(|group| {
        let frames = group.sprites.iter().filter_map(|sprite| sprite.frames.first());
        frames.map(move |frame| FrameFigure { frame, group, skin: 0, view })
    });
    let figures: Vec<FrameFigure<'_>> = figures.take(LINEUP_SPRITES).collect();
    let Some(largest) = figures.iter().map(FrameFigure::size).reduce(Size::component_max) else {
        return Ok(None);
    };

    let gap = Size::new_equal(LINEUP_GAP);
    let cell = largest + gap;
    let columns = LINEUP_COLUMNS.min(figures.len() as u32);
    let rows = (figures.len() as u32).div_ceil(columns);
    let mut canvas = ground(cell.component_mul(Size::new(columns, rows)) + gap, theme)?;
    for (index, figure) in (0..).zip(&figures) {
        let corner = cell.component_mul(Size::new(index % columns, index / columns)) + gap;
        figure.draw(1, Point::zero() + corner + (largest - figure.size()) / 2, &mut canvas)?;
    }
    Ok(Some(canvas))
}

/// Makes a canvas in the first colour that a rule says things are drawn on, or a transparent one.
fn ground(size: Size, theme: &Theme) -> Result<Canvas, TooLarge> {
    match theme.backgrounds().next() {
        Some(ground) => Canvas::filled(size, ground.shown),
        None => Canvas::new(size),
    }
}
