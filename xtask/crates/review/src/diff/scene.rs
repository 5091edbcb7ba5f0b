//! Finds the boards and the screens that look different than they did, by drawing both versions.

use gridsprite_compile::resolve::theme::Theme;

use super::section::{DiffSection, escape, other_themes};
use crate::changes::{self, Versions};
use crate::comparison::{ComparisonImages, draw_versions};
use crate::measured::MeasuredProject;
use crate::render::board::BoardFigure;
use crate::render::canvas::{Canvas, TooLarge};
use crate::render::screen::ScreenFigure;

/// A picture that is made of several of a project's assets.
enum Scene<'a> {
    Board(Box<BoardFigure<'a>>),
    Screen(ScreenFigure<'a>),
}

/// Both versions of each board and screen, in one theme.
pub(super) struct Scenes<'a> {
    pub theme: &'a str,
    pairs: Vec<Versions<Scene<'a>>>,
}

impl<'a> Scenes<'a> {
    pub fn of(versions: Versions<(&'a MeasuredProject<'a>, &'a Theme)>) -> Self {
        let [old, new] = versions.map(|version| {
            let scenes = version.into_iter().flat_map(|(measured, theme)| {
                let boards = BoardFigure::all(measured.project, measured.view(theme));
                let boards = boards.map(|figure| Scene::Board(Box::new(figure)));
                boards.chain(measured.screens(theme).map(Scene::Screen))
            });
            scenes.map(|scene| (scene.title(), scene))
        });
        let theme = versions[1].or(versions[0]).map_or("", |(_, theme)| &theme.name);
        Self { theme, pairs: changes::pair_up(old, new) }
    }

    /// Leaves out the board in its default set, for a theme whose own section shows that.
    pub fn without_default_board(mut self) -> Self {
        let is_default =
            |scene: &Scene<'_>| matches!(scene, Scene::Board(figure) if figure.has_default_set());
        self.pairs.retain(|versions| !versions.iter().flatten().any(is_default));
        self
    }
}

impl Scene<'_> {
    /// Names the scene. Its two versions have the same title.
    fn title(&self) -> String {
        match self {
            Self::Board(figure) if figure.has_default_set() => "Board".to_owned(),
            Self::Board(figure) => format!("Board with {}", figure.set.name),
            Self::Screen(screen) => format!("Screen {}", screen.title()),
        }
    }

    /// Words what a board is made of.
    fn makeup(&self) -> Option<String> {
        let Self::Board(figure) = self else { return None };
        let [light, dark] = [0, 1].map(|shade| figure.view.theme.squares[shade].name());
        let (set, cell) = (&figure.set.name, figure.board.cell);
        Some(format!("{set}, on {light} and {dark}, in squares of {cell} pixels"))
    }

    fn draw(&self) -> Result<Canvas, TooLarge> {
        match self {
            Self::Board(figure) => figure.draw(),
            Self::Screen(screen) => screen.draw(),
        }
    }
}

/// Makes one section for each scene that changed in any of these themes, and pictures it in the
/// first of them that shows the change. Every theme has the same scenes, in the same order.
pub(super) fn sections(themes: &[Scenes<'_>], images: &mut ComparisonImages) -> Vec<DiffSection> {
    let count = themes.first().map_or(0, |scenes| scenes.pairs.len());
    (0..count).filter_map(|index| section(themes, index, images)).collect()
}

fn section(
    themes: &[Scenes<'_>],
    index: usize,
    images: &mut ComparisonImages,
) -> Option<DiffSection> {
    let mut changed = themes.iter().filter_map(|scenes| {
        let versions = scenes.pairs[index].each_ref().map(Option::as_ref);
        let pictures = draw_versions(&versions, Scene::draw);
        let is_same = pictures.as_ref().is_ok_and(|[before, after]| before == after);
        (!is_same).then_some((scenes.theme, versions, pictures))
    });
    let (theme, versions, pictures) = changed.next()?;
    let title = versions[1].or(versions[0])?.title();
    let mut section = DiffSection::titled(&title, &versions);
    section.title += &format!(" in {}", escape(theme));
    if let [Some(before), Some(now)] = versions.map(|scene| scene?.makeup())
        && before != now
    {
        section.lines.push(format!("Before: {}", escape(&before)));
        section.lines.push(format!("Now: {}", escape(&now)));
    }
    section.lines.extend(other_themes(changed.map(|(theme, ..)| theme)));
    let stem = title[..1].to_lowercase() + &title[1..];
    section.pictures = images.illustrate(&format!("{stem}-{theme}"), || pictures);
    Some(section)
}
