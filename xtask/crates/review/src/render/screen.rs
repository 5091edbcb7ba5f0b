//! Draws a screen mock-up, in one theme and translation.

use std::collections::HashMap;

use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use gridsprite_compile::config::screen::Align;
use gridsprite_compile::resolve::project::Project;
use gridsprite_compile::resolve::screen::{Item, Screen, ScreenColor, Text};
use gridsprite_compile::resolve::theme::Theme;

use super::canvas::{Canvas, TooLarge};
use super::figure::{FrameFigure, View};
use super::font::Typeface;
use super::map::MapFigure;

/// Caches packed fonts by their index in the project, since packing visits every glyph.
type Typefaces = HashMap<usize, Typeface>;

#[derive(Clone, Copy)]
pub struct ScreenFigure<'a> {
    pub project: &'a Project,
    pub screen: &'a Screen,
    pub theme: &'a Theme,
    /// The index of the translation. A text that lacks it shows its first.
    pub translation: usize,
}

impl<'a> ScreenFigure<'a> {
    /// Lists the project's screens, each in its first translation.
    pub fn all(project: &'a Project, theme: &'a Theme) -> impl Iterator<Item = Self> {
        project.screens.all.iter().map(move |screen| Self {
            project,
            screen,
            theme,
            translation: 0,
        })
    }

    /// Lists this screen in each of its translations.
    pub fn translations(self) -> impl Iterator<Item = Self> {
        (0..self.screen.translations()).map(move |translation| Self { translation, ..self })
    }

    pub fn title(&self) -> String {
        match self.translation {
            0 => self.screen.name.value.clone(),
            other => format!("{}, translation {other}", self.screen.name),
        }
    }

    pub fn draw(&self) -> Result<Canvas, TooLarge> {
        let mut canvas = Canvas::new(self.screen.size)?;
        let blank = ScreenColor::Literal(self.project.display.blank());
        let Ok(()) = canvas.clear(self.shown(self.screen.background.unwrap_or(blank)));
        let mut typefaces = Typefaces::new();
        for item in &self.screen.items {
            self.draw_item(item, &mut typefaces, &mut canvas)?;
        }
        Ok(canvas)
    }

    fn draw_item(
        &self,
        item: &Item,
        typefaces: &mut Typefaces,
        canvas: &mut Canvas,
    ) -> Result<(), TooLarge> {
        let view = View { theme: self.theme, display: self.project.display };
        match *item {
            Item::Rect(area, color) => {
                let Ok(()) = canvas.fill_solid(&area, self.shown(color));
            }
            Item::Sprite { at, group, sprite, frame, skin, scale } => {
                let group = &self.project.groups[group];
                let frame = &group.sprites[sprite].frames[frame];
                FrameFigure { frame, group, skin, view }.draw(scale, at, canvas)?;
            }
            Item::Map { at, group, map, skin } => {
                let Some(map) = MapFigure::all(&self.project.groups[group], view).nth(map) else {
                    return Ok(());
                };
                let area = Rectangle::new(map.area.top_left - at, self.screen.size);
                MapFigure { area, skin, has_objects: false, ..map }.draw(Point::zero(), canvas)?;
            }
            Item::Text(ref text) => self.draw_text(text, typefaces, canvas),
        }
        Ok(())
    }

    fn draw_text(&self, text: &Text, typefaces: &mut Typefaces, canvas: &mut Canvas) {
        let font = &self.project.fonts[text.font];
        let typeface = typefaces.entry(text.font).or_insert_with(|| Typeface::new(font));
        let words = text.translations.get(self.translation).unwrap_or(&text.translations[0]);
        let rows = (text.at.y..self.screen.size.height as i32)
            .step_by(font.face.line_height.max(1) as usize);
        for (line, y) in words.lines().zip(rows) {
            let room = text
                .width
                .as_ref()
                .map_or(0, |width| width.value as i32 - typeface.width(line) as i32);
            let indent = match text.align {
                Align::Left => 0,
                Align::Center => room / 2,
                Align::Right => room,
            };
            typeface.draw(line, self.shown(text.color), Point::new(text.at.x + indent, y), canvas);
        }
    }

    fn shown(&self, color: ScreenColor) -> Rgb888 {
        match color {
            ScreenColor::Literal(color) => self.project.display.show(color).into(),
            ScreenColor::Named(index) => self.theme.screen_colors[index].shown.into(),
        }
    }
}
