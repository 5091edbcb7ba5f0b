//! Lists the pictures by which people judge a theme, and draws each in any theme.

use embedded_graphics::prelude::*;
use gridsprite_compile::resolve::color::ResolvedColor;
use gridsprite_compile::resolve::project::Project;
use gridsprite_compile::resolve::theme::Theme;
use gridsprite_model::asset::SpriteGroup;

use crate::render::board::BoardFigure;
use crate::render::canvas::{Canvas, TooLarge};
use crate::render::figure::{FrameFigure, View};
use crate::render::map::MapFigure;
use crate::render::screen::ScreenFigure;

const LINEUP_COLUMNS: u32 = 4;
const LINEUP_SPRITES: usize = 12;
const LINEUP_GAP: u32 = 4;

/// Something that a project can show in every theme. The numbers are indices into that project.
#[derive(Clone, Copy)]
pub enum Scene {
    Screen {
        screen: usize,
        translation: usize,
    },
    /// The starting position, in one set of pieces.
    Board {
        set: usize,
    },
    /// The first map of a group.
    Map {
        group: usize,
    },
    /// The first few sprites that follow the theme.
    Lineup,
}

impl Scene {
    /// Lists each screen in each of its translations, and then the board with each set.
    pub fn screens_and_boards(project: &Project) -> Vec<Self> {
        let mut scenes: Vec<Self> = Vec::new();
        for (screen, its) in project.screens.all.iter().enumerate() {
            let translations = 0..its.translations();
            scenes.extend(translations.map(|translation| Self::Screen { screen, translation }));
        }
        let sets = project.board.as_ref().map_or(0, |board| board.sets.len());
        scenes.extend((0..sets).map(|set| Self::Board { set }));
        scenes
    }

    /// Lists a map and then some sprites, as far as the project has any that follow the theme.
    pub fn art(project: &Project) -> Vec<Self> {
        let has_a_map = |group: &&SpriteGroup| {
            group.follows_theme() && group.maps.as_ref().is_some_and(|maps| !maps.maps.is_empty())
        };
        let map = project.groups.iter().find(has_a_map).map(|it| Self::Map { group: it.index });
        let has_sprites = themed_groups(project).any(|group| !group.sprites.is_empty());
        let scenes = map.into_iter().chain(has_sprites.then_some(Self::Lineup));
        scenes.filter(|_| project.has_palettes).collect()
    }

    pub fn title(self, project: &Project) -> String {
        let sets = project.board.as_ref().map_or(&[][..], |board| &board.sets);
        match self {
            Self::Screen { screen, translation } => {
                format!("Screen {}", project.screens.all[screen].title(translation))
            }
            Self::Board { .. } if sets.len() == 1 => "Board".to_owned(),
            Self::Board { set } => format!("Board with {}", sets[set].name),
            Self::Map { .. } => "The first map".to_owned(),
            Self::Lineup => "Some sprites".to_owned(),
        }
    }

    /// Draws the scene. Art stands on the first colour that a rule says things are drawn on.
    pub fn draw(self, project: &Project, theme: &Theme) -> Result<Canvas, TooLarge> {
        let picture = self.draw_alone(project, theme)?;
        let Some(ground) = self.ground(theme) else { return Ok(picture) };
        let mut canvas = Canvas::filled(picture.size(), ground.shown)?;
        canvas.overlay(&picture, Point::zero(), 1);
        Ok(canvas)
    }

    /// Returns the colour that shows wherever [`Self::draw_alone`] leaves the picture transparent.
    pub fn ground(self, theme: &Theme) -> Option<&ResolvedColor> {
        match self {
            Self::Screen { .. } | Self::Board { .. } => None,
            Self::Map { .. } | Self::Lineup => theme.backgrounds().next(),
        }
    }

    /// Draws the scene without its ground.
    pub fn draw_alone(self, project: &Project, theme: &Theme) -> Result<Canvas, TooLarge> {
        let view = View { theme, display: project.display };
        let drawn = match self {
            Self::Screen { screen, translation } => {
                let screen = &project.screens.all[screen];
                Some(ScreenFigure { project, screen, theme, translation }.draw())
            }
            Self::Board { set } => BoardFigure::all(project, view).nth(set).map(|it| it.draw()),
            Self::Map { group } => MapFigure::all(&project.groups[group], view)
                .next()
                .map(|map| MapFigure { has_objects: false, ..map.excerpt() }.to_canvas()),
            Self::Lineup => Some(lineup(project, view)),
        };
        drawn.expect("a scene is drawn from the project that listed it")
    }
}

fn themed_groups(project: &Project) -> impl Iterator<Item = &SpriteGroup> {
    project.groups.iter().filter(|group| group.maps.is_none() && group.follows_theme())
}

fn lineup(project: &Project, view: View<'_>) -> Result<Canvas, TooLarge> {
    let figures = themed_groups(project).flat_map(|group| {
        let frames = group.sprites.iter().filter_map(|sprite| sprite.frames.first());
        frames.map(move |frame| FrameFigure { frame, group, skin: 0, view })
    });
    let figures: Vec<FrameFigure<'_>> = figures.take(LINEUP_SPRITES).collect();
    let largest = figures.iter().map(FrameFigure::size).fold(Size::zero(), Size::component_max);
    let gap = Size::new_equal(LINEUP_GAP);
    let cell = largest + gap;
    let columns = (figures.len() as u32).clamp(1, LINEUP_COLUMNS);
    let rows = (figures.len() as u32).div_ceil(columns);
    let mut canvas = Canvas::new(cell.component_mul(Size::new(columns, rows)) + gap)?;
    for (index, figure) in (0..).zip(&figures) {
        let corner = cell.component_mul(Size::new(index % columns, index / columns)) + gap;
        figure.draw(1, Point::zero() + corner + (largest - figure.size()) / 2, &mut canvas)?;
    }
    Ok(canvas)
}
