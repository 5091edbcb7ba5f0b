//! The whole game, as a front end sees it.

use assets::Color;
use chess::Game;
use embedded_graphics::prelude::*;

use crate::contest::{Opponent, SavedGame};
use crate::effects::Effects;
use crate::event::Event;
use crate::scene::{Mode, Scene};
use crate::settings::Settings;
use crate::setup::Setup;
use crate::view::{Screen, View};

/// The scene, its effects, and what the panel has been sent.
pub struct App {
    pub(crate) scene: Scene,
    effects: Effects,
    screen: Screen,
    now_ms: u32,
}

impl App {
    /// A game that is ready for its first move. The first [`App::draw`] fills the panel.
    pub fn new(setup: Setup) -> Self {
        Self { scene: Scene::new(setup), effects: Effects::new(), screen: Screen::new(), now_ms: 0 }
    }

    /// Moves on by one frame. The clock may wrap, and `finger` is where the screen is being
    /// touched, if it is.
    pub fn update(
        &mut self,
        now_ms: u32,
        finger: Option<Point>,
        opponent: &mut Opponent,
    ) -> Option<Event> {
        let ms = now_ms.wrapping_sub(core::mem::replace(&mut self.now_ms, now_ms));
        self.effects.advance(ms);
        let event = self.scene.update(ms, finger, opponent)?;
        self.effects.react(&event, self.scene.facing());
        Some(event)
    }

    /// Leaves the time up to `now_ms` off the clocks, for when something else has had the player.
    pub fn skip_to(&mut self, now_ms: u32) {
        self.now_ms = now_ms;
    }

    /// Sends the panel what has changed, each pixel at most once.
    ///
    /// # Errors
    ///
    /// The display's. Nothing is then known of the panel, so the next call redraws all of it.
    pub fn draw<D: DrawTarget<Color = Color>>(&mut self, display: &mut D) -> Result<(), D::Error> {
        self.screen.show(View::of(&self.scene, &self.effects), display)
    }

    /// Makes the next [`App::draw`] send everything, for when something else has used the panel.
    pub fn invalidate(&mut self) {
        self.screen.forget();
    }

    /// The game on the board.
    pub fn game(&self) -> &Game {
        self.scene.contest.game()
    }

    /// Whether time is going off a clock.
    pub fn is_clock_running(&self) -> bool {
        matches!(self.scene.mode, Mode::Play) && self.scene.contest.is_clock_running()
    }

    /// The game on the board, to be stored.
    pub fn save(&self) -> SavedGame {
        self.scene.contest.save()
    }

    /// Takes up a stored game in place of this one, unless the bytes are no game.
    pub fn restore(&mut self, saved: &SavedGame) {
        self.scene.restore(saved);
    }

    /// The menu's choices.
    pub fn settings(&self) -> &Settings {
        &self.scene.settings
    }
}

#[cfg(feature = "online")]
impl App {
    /// A game that a server referees, in these colours and with this way of moving.
    pub fn online(settings: Settings) -> Self {
        let mut app = Self::new(Setup { settings, ..Setup::default() });
        app.scene.contest = crate::contest::Contest::online();
        app
    }

    /// For the front end to take its requests, and have it follow the server, after each
    /// [`App::update`]. [`App::catch_up`] must come next.
    pub fn contest_mut(&mut self) -> &mut crate::contest::Contest {
        &mut self.scene.contest
    }

    /// Shows what the contest reported as it followed the server.
    pub fn catch_up(&mut self, events: &[Event]) {
        self.scene.catch_up(events);
        // Someone who comes in late should not see every capture so far at once.
        if let Some(last) = events.last() {
            self.effects.react(last, self.scene.facing());
        }
    }
}
