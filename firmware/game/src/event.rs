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
    /// The player gave the game up.
    Resigned,
    /// The side to move ran out of time.
    TimedOut,
    /// The server ended the game for a reason other than a move.
    Ended,
    /// This many of the last half-moves were taken back.
    TookBack(usize),
    /// Another game began.
    NewGame,
    /// One of the settings was changed.
    Changed,
}
