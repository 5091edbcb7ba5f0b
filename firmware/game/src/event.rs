//! Defines the events that the game reports to its front end.

use chess::{Outcome, Played};

/// Something that happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A piece was picked up.
    Lifted,
    /// Either side made a move.
    Moved {
        /// The move.
        played: Played,
        /// How it ended the game, if it did.
        outcome: Option<Outcome>,
    },
    /// The clock of a person at this screen has run low.
    LowTime,
    /// A player gave the game up.
    Resigned,
    /// The side to move ran out of time.
    TimedOut,
    /// The server ended the game by agreement, or because a player left.
    Ended,
    /// This many of the last half-moves were taken back.
    TookBack(usize),
    /// Another game began.
    NewGame,
    /// One of the settings was changed.
    Changed,
}

impl Event {
    /// Returns whether the game on the board is now different, so that a stored copy is stale.
    pub fn changes_the_game(&self) -> bool {
        !matches!(self, Self::Lifted | Self::LowTime | Self::Changed)
    }
}
