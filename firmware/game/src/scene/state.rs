//! Holds what the scene remembers from one frame to the next.

use chess::{Board, Piece, Square, SquareSet};
use embedded_graphics::prelude::*;

use super::control::Control;
use super::free_board::FreeBoard;
use crate::contest::{Contest, Moment, SavedGame};
use crate::layout::{Button, Layout, Orientation};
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
    /// The result, which stays out of sight for `delay_ms`.
    Result {
        delay_ms: u32,
    },
    Moves,
}

/// The screen that is showing.
pub(crate) enum Mode {
    Play,
    /// The board shows an earlier position, while the game goes on.
    Review(Moment),
    Menu,
    Free(FreeBoard),
}

impl Mode {
    /// Returns whether the clocks and the computer run.
    pub fn lets_time_pass(&self) -> bool {
        matches!(self, Self::Play | Self::Review(_))
    }
}

pub(crate) struct Scene {
    pub contest: Contest,
    pub settings: Settings,
    pub layout: &'static Layout,
    pub mode: Mode,
    pub question: Option<Question>,
    pub overlay: Option<Overlay>,
    /// How many rows the list of moves is scrolled back from its end.
    pub list_rows_back: usize,
    /// How long this screen, with its question or its overlay, has been showing.
    pub shown_ms: u32,
    /// How much longer this screen ignores presses on its controls.
    pub guard_ms: u32,
    /// Where the finger is, and what it is doing.
    pub finger: Option<(Point, Gesture)>,
    /// The piece that was tapped, and waits for its square.
    pub tapped: Option<HeldPiece>,
}

impl Scene {
    pub fn new(Setup { settings, position, seed, layout }: Setup) -> Self {
        let contest = Contest::new(position, &settings, seed);
        let mut scene = Self {
            contest,
            settings,
            layout,
            mode: Mode::Play,
            question: None,
            overlay: None,
            list_rows_back: 0,
            shown_ms: u32::MAX,
            guard_ms: 0,
            finger: None,
            tapped: None,
        };
        scene.overlay = scene.result();
        scene
    }

    pub fn restore(&mut self, saved: &SavedGame) -> bool {
        let is_valid = self.contest.restore(saved).is_some();
        if is_valid {
            // The power may have gone in the menu, before a new limit took effect.
            self.contest.set_clock(self.settings.clock);
            self.overlay = self.result();
        }
        is_valid
    }

    /// Returns the result, to be shown at once, if the game is over.
    pub(super) fn result(&self) -> Option<Overlay> {
        self.contest.game().outcome().map(|_| Overlay::Result { delay_ms: 0 })
    }

    /// Returns how long the overlay has been in sight, if it is.
    pub fn overlay_age_ms(&self) -> Option<u32> {
        match self.overlay? {
            Overlay::Result { delay_ms } => self.shown_ms.checked_sub(delay_ms),
            Overlay::Moves => Some(self.shown_ms),
        }
    }

    pub fn orientation(&self) -> Orientation {
        Orientation(self.settings.side)
    }

    /// The point in the game that is on show.
    pub fn moment(&self) -> Moment {
        match self.mode {
            Mode::Review(moment) => moment,
            Mode::Play | Mode::Menu | Mode::Free(_) => self.contest.now(),
        }
    }

    /// The pieces on show.
    pub fn board(&self) -> &Board {
        match &self.mode {
            Mode::Free(free) => &free.board,
            Mode::Review(moment) => moment.position.board(),
            Mode::Play | Mode::Menu => self.contest.game().position().board(),
        }
    }

    pub fn is_promoting(&self) -> bool {
        matches!(self.question, Some(Question::Promotion { .. }))
    }

    /// Returns whether the player is bringing a piece to its square: by dragging it, or by choosing
    /// what it becomes there.
    pub fn is_placing(&self) -> bool {
        self.is_promoting() || matches!(self.finger, Some((_, Gesture::Drag(_))))
    }
}
