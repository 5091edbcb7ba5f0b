//! Draws what the page opens with: each screen and the board, in every theme.

use embedded_graphics::prelude::*;
use gridsprite_compile::resolve::project::Project;
use gridsprite_compile::resolve::theme::Theme;

use super::picture::{Picture, zoom_within};
use crate::render::canvas::TooLarge;
use crate::scene::Scene;

/// The width that the themes share in a wide window, in CSS pixels.
const ROW_WIDTH: u32 = 1200;
const LARGEST_SCENE: Size = Size::new(580, 480);
/// No more than this many themes need share a row, so that a small screen is still enlarged.
const THEMES_IN_A_ROW: u32 = 4;

/// One subject, drawn in every theme.
pub(super) struct SceneRow {
    pub title: String,
    /// A picture for each theme. All have one size.
    pub pictures: Vec<Picture>,
}

impl SceneRow {
    pub fn width(&self) -> u32 {
        self.pictures[0].size.width
    }

    pub fn zoom(&self) -> u32 {
        let share = ROW_WIDTH / (self.pictures.len() as u32).min(THEMES_IN_A_ROW);
        let room = LARGEST_SCENE.component_min(Size::new_equal(share));
        zoom_within(self.pictures[0].size, room)
    }
}

/// Draws every scene in every theme. A project with no screen or board gets a map, or else some
/// sprites.
pub(super) fn all(project: &Project) -> Result<Vec<SceneRow>, TooLarge> {
    let mut scenes = Scene::screens_and_boards(project);
    if scenes.is_empty() {
        scenes.extend(Scene::art(project).into_iter().take(1));
    }
    let row = |scene: Scene| {
        let picture = |theme: &Theme| Picture::of_canvas(&scene.draw(project, theme)?);
        let pictures = project.themes.iter().map(picture).collect::<Result<_, _>>()?;
        Ok(SceneRow { title: scene.title(project), pictures })
    };
    scenes.into_iter().map(row).collect()
}
