//! Ties the scene, the effects and the view together behind the one type that a front end drives.

use assets::Color;
use chess::Game;
use embedded_graphics::prelude::*;

use crate::contest::{Opponent, SavedGame};
use crate::effects::{Arrival, Effects};
use crate::event::Event;
use crate::scene::Scene;
use crate::settings::{Settings, Setup};
use crate::view::{Screen, View};

/// The whole game: its state, its effects, and a record of what the panel shows.
pub struct App {
    pub(crate) scene: Scene,
    effects: Effects,
    screen: Screen,
    now_ms: u32,
}

impl App {
    /// Creates a game that is ready for its first move. The first [`App::draw`] fills the panel.
    pub fn new(setup: Setup) -> Self {
        Self { scene: Scene::new(setup), effects: Effects::new(), screen: Screen::new(), now_ms: 0 }
    }

    /// Advances the game by one frame. `now_ms` may wrap, and `finger` is where the screen is being
    /// touched, if it is.
    pub fn update(
        &mut self,
        now_ms: u32,
        finger: Option<Point>,
        opponent: &mut Opponent,
    ) -> Option<Event> {
        let ms = now_ms.wrapping_sub(self.now_ms);
        self.now_ms = now_ms;
        self.effects.advance(ms, self.scene.orientation());
        let arrival = if self.scene.is_placing() { Arrival::Placed } else { Arrival::Sliding };
        let event = self.scene.update(ms, finger, opponent)?;
        self.effects.react(&event, arrival, self.scene.orientation());
        Some(event)
    }

    /// Shows the position this many half-moves later than the one on show, or earlier if that is
    /// negative, as for an arrow key. Reaching the latest one returns to the game.
    pub fn browse(&mut self, plies: isize) {
        self.scene.browse(plies);
    }

    /// Scrolls the list of moves toward its end by this many rows, as for a mouse wheel.
    pub fn scroll_moves(&mut self, rows: isize) {
        self.scene.scroll_list(rows);
    }

    /// Skips to `now_ms` without charging the clocks, as while the calibration screen is showing.
    pub fn skip_to(&mut self, now_ms: u32) {
        self.now_ms = now_ms;
    }

    /// Sends the panel what has changed, each pixel at most once.
    ///
    /// # Errors
    ///
    /// Returns the display's error. The panel's content is then unknown, so the next call redraws
    /// all of it.
    pub fn draw<D: DrawTarget<Color = Color>>(&mut self, display: &mut D) -> Result<(), D::Error> {
        self.screen.show(View::of(&self.scene, &self.effects), display)
    }

    /// Makes the next [`App::draw`] redraw everything. Call it after something else has drawn on
    /// the panel.
    pub fn invalidate(&mut self) {
        self.screen.forget();
    }

    /// The game on the board.
    pub fn game(&self) -> &Game {
        self.scene.contest.game()
    }

    /// Whether time is going off a clock.
    pub fn is_clock_running(&self) -> bool {
        self.scene.mode.lets_time_pass() && self.scene.contest.is_clock_running()
    }

    /// Serialises the game on the board.
    pub fn save(&self) -> SavedGame {
        self.scene.contest.save()
    }

    /// Replaces the game with a saved one. Returns `false`, and changes nothing, if the bytes are
    /// not a valid game.
    pub fn restore(&mut self, saved: &SavedGame) -> bool {
        self.scene.restore(saved)
    }

    /// The menu's choices.
    pub fn settings(&self) -> &Settings {
        &self.scene.settings
    }
}

#[cfg(feature = "online")]
impl App {
    /// Creates a game that a server referees. `setup` gives only how it looks, and how its pieces
    /// are moved.
    pub fn online(setup: Setup) -> Self {
        let mut app = Self::new(Setup { position: chess::Position::start(), ..setup });
        app.scene.contest = crate::contest::Contest::online();
        app
    }

    /// Gives access to the contest, so that the front end can send its requests and apply the
    /// server's state after each [`App::update`]. Call [`App::catch_up`] afterwards.
    pub fn contest_mut(&mut self) -> &mut crate::contest::Contest {
        &mut self.scene.contest
    }

    /// Updates the screen for the events that the contest reported while it followed the server.
    pub fn catch_up(&mut self, events: &[Event]) {
        self.scene.catch_up(events);
        // Only the last event has an effect, or a late watcher would see every capture at once.
        if let Some(last) = events.last() {
            self.effects.react(last, Arrival::Sliding, self.scene.orientation());
        }
    }
}
