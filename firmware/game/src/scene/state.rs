//! Holds what the scene remembers from one frame to the next.

use chess::{Board, Piece, Square, SquareSet};
use embedded_graphics::prelude::*;

use super::control::Control;
use super::free_board::FreeBoard;
use crate::contest::{Contest, SavedGame};
use crate::layout::{Button, Orientation};
use crate::settings::{Settings, Setup};

/// A piece that has been picked up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct HeldPiece {
    pub piece: Piece,
    /// The square that the piece came from, or `None` for one of the free board's spares.
    pub from: Option<Square>,
    pub targets: SquareSet,
}

/// What the finger on the screen is doing. Only a press decides it, so the end of a drag can
/// never press a button.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Gesture {
    Drag(HeldPiece),
    /// Acts if it ends on the control where it began.
    Press(Control),
    /// Does nothing until the finger lifts.
    Ignored,
}

/// What the player is being asked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Question {
    Promotion {
        from: Square,
        to: Square,
    },
    /// Pressing this button again confirms it, and the other cancels.
    Confirm(Button),
}

/// What lies over the board in a game, until the board is touched.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Overlay {
    Result,
    Moves { pages_back: usize },
}

/// The screen that is showing. The clocks and the computer run only in [`Mode::Play`].
pub(crate) enum Mode {
    Play,
    Menu,
    Free(FreeBoard),
}

pub(crate) struct Scene {
    pub contest: Contest,
    pub settings: Settings,
    pub mode: Mode,
    pub question: Option<Question>,
    pub overlay: Option<Overlay>,
    /// How long this screen, with its question or its overlay, has been showing.
    pub shown_ms: u32,
    /// Where the finger is, and what it is doing.
    pub finger: Option<(Point, Gesture)>,
    /// The piece that was tapped, and waits for its square.
    pub tapped: Option<HeldPiece>,
}

impl Scene {
    pub fn new(Setup { settings, position, seed }: Setup) -> Self {
        let contest = Contest::new(position, &settings, seed);
        let mut scene = Self {
            contest,
            settings,
            mode: Mode::Play,
            question: None,
            overlay: None,
            shown_ms: u32::MAX,
            finger: None,
            tapped: None,
        };
        scene.overlay = scene.result();
        scene
    }

    pub fn restore(&mut self, saved: &SavedGame) {
        if self.contest.restore(saved).is_some() {
            // The power may have gone in the menu, before a new limit took effect.
            self.contest.set_clock(self.settings.clock);
            self.overlay = self.result();
        }
    }

    /// Returns [`Overlay::Result`] if the game is over.
    pub(super) fn result(&self) -> Option<Overlay> {
        self.contest.game().outcome().map(|_| Overlay::Result)
    }

    pub fn orientation(&self) -> Orientation {
        Orientation(self.settings.side)
    }

    /// The pieces on show.
    pub fn board(&self) -> &Board {
        match &self.mode {
            Mode::Free(free) => &free.board,
            Mode::Play | Mode::Menu => self.contest.game().position().board(),
        }
    }

    pub fn is_promoting(&self) -> bool {
        matches!(self.question, Some(Question::Promotion { .. }))
    }
}
