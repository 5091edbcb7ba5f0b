//! The whole game, as a front end sees it.

use assets::{Color, Theme};
use chess::{Game, Position, Side};
use embedded_graphics::prelude::*;

use crate::effects::Effects;
use crate::layout::Facing;
use crate::scene::{Event, Scene};
use crate::view::{Screen, View};

/// How a game starts.
#[derive(Clone, Copy, Debug)]
pub struct Setup {
    /// The colours.
    pub theme: Theme,
    /// The first position. NEW GAME always goes to the standard one.
    pub position: Position,
    /// The side at the bottom of the screen.
    pub bottom: Side,
}

impl Default for Setup {
    fn default() -> Self {
        Self { theme: Theme::DEFAULT, position: Position::start(), bottom: Side::White }
    }
}

/// The scene, its effects, and what the panel has been sent.
pub struct App {
    theme: Theme,
    pub(crate) scene: Scene,
    effects: Effects,
    screen: Screen,
    now_ms: u32,
}

impl App {
    /// A game that is ready for its first move. The first [`App::draw`] fills the panel.
    pub fn new(setup: Setup) -> Self {
        Self {
            theme: setup.theme,
            scene: Scene::new(setup.position, Facing(setup.bottom)),
            effects: Effects::new(),
            screen: Screen::new(),
            now_ms: 0,
        }
    }

    /// Moves on by one frame. The clock may wrap, and `finger` is where the screen is being
    /// touched, if it is.
    pub fn update(&mut self, now_ms: u32, finger: Option<Point>) -> Option<Event> {
        self.effects.advance(now_ms.wrapping_sub(self.now_ms));
        self.now_ms = now_ms;
        let event = self.scene.touch(finger)?;
        self.effects.react(&event, self.scene.facing);
        Some(event)
    }

    /// Sends the panel what has changed, each pixel at most once.
    ///
    /// # Errors
    ///
    /// The display's. Nothing is then known of the panel, so the next call redraws all of it.
    pub fn draw<D: DrawTarget<Color = Color>>(&mut self, display: &mut D) -> Result<(), D::Error> {
        self.screen.show(View::of(&self.scene, &self.effects, self.theme), display)
    }

    /// Makes the next [`App::draw`] send everything, for when something else has used the panel.
    pub fn invalidate(&mut self) {
        self.screen.forget();
    }

    /// The game on the board.
    pub fn game(&self) -> &Game {
        &self.scene.game
    }
}
