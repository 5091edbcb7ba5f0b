//! Pairs a project with its measured sizes, and picks the pictures that reports show of it.

use embedded_graphics::prelude::*;
use gridsprite_compile::measure::{Measured, SizeRow};
use gridsprite_compile::resolve::project::Project;
use gridsprite_compile::resolve::theme::Theme;
use gridsprite_model::asset::SpriteGroup;

use crate::render::board::BoardFigure;
use crate::render::canvas::{Canvas, TooLarge};
use crate::render::figure::View;
use crate::render::map::MapFigure;
use crate::render::screen::ScreenFigure;
use crate::render::sheet;

pub struct MeasuredProject<'a> {
    pub project: &'a Project,
    pub sizes: Vec<Measured<'a>>,
}

impl<'a> MeasuredProject<'a> {
    pub(super) fn view<'t>(&self, theme: &'t Theme) -> View<'t> {
        View { theme, display: self.project.display }
    }

    /// Draws the starting position, if the project has a board.
    pub(super) fn board(&self, theme: &Theme) -> Result<Option<Canvas>, TooLarge> {
        let Some(board) = &self.project.board else { return Ok(None) };
        BoardFigure::new(self.project, board, self.view(theme)).draw().map(Some)
    }

    /// Draws the board or, if there is none, the first map that follows the theme.
    pub(super) fn scene(&self, theme: &Theme) -> Result<Option<Canvas>, TooLarge> {
        let mut maps = self.maps(theme).filter(|map| map.group.follows_theme());
        match (&self.project.board, maps.next()) {
            (None, Some(map)) => {
                MapFigure { has_objects: false, ..map.excerpt() }.to_canvas().map(Some)
            }
            _ => self.board(theme),
        }
    }

    /// Draws one picture to judge a theme by: a screen, the board, a map or the contact sheet,
    /// whichever the project has first.
    pub fn showcase(&self, theme: &Theme) -> Result<Canvas, TooLarge> {
        if let Some(screen) = self.screens(theme).next() {
            return screen.draw();
        }
        let Some(scene) = self.scene(theme)? else {
            return sheet::whole(self.project, theme).draw();
        };
        // A map may leave its sky to the program, and the rules say what that is.
        let Some(ground) = theme.backgrounds().find(|it| it.last_step().role.is_some()) else {
            return Ok(scene);
        };
        let mut picture = Canvas::filled(scene.size(), ground.shown)?;
        picture.overlay(&scene, Point::zero(), 1);
        Ok(picture)
    }

    /// Lists each screen, in each of its translations.
    pub(super) fn screens<'t>(
        &'t self,
        theme: &'t Theme,
    ) -> impl Iterator<Item = ScreenFigure<'t>> {
        ScreenFigure::all(self.project, theme).flat_map(ScreenFigure::translations)
    }

    pub(super) fn maps<'t>(&'t self, theme: &'t Theme) -> impl Iterator<Item = MapFigure<'t>> {
        self.project.groups.iter().flat_map(|group| MapFigure::all(group, self.view(theme)))
    }

    /// Lists the groups that hold sprites, and not map tiles.
    pub(super) fn sprite_groups(&self) -> impl Iterator<Item = &'a SpriteGroup> + use<'a> {
        self.project.groups.iter().filter(|group| group.maps.is_none())
    }

    pub(super) fn size_rows(&self) -> Vec<SizeRow> {
        self.sizes.iter().flat_map(Measured::rows).collect()
    }
}
