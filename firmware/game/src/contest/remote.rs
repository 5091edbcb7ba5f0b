//! Defines what a contest exchanges with a server. The player's actions go out as a [`Request`],
//! and the server's answer comes in as a [`ServerState`]. The front end carries both.

use chess::{Move, Outcome, Side};

/// What the player asks of the server.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    /// Play a move. It is on the board already, and is taken back if the server's state lacks it.
    Move(Move),
    /// Resign the game.
    Resign,
    /// See [`Contest::propose`](crate::Contest::propose).
    Propose(Proposal),
}

/// Something that needs both players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proposal {
    /// Starting the first game, once the second player has joined.
    Start,
    /// A draw.
    Draw,
    /// Another game.
    Rematch,
}

/// The state of the game according to the server.
#[derive(Clone, Copy, Debug)]
pub struct ServerState<'a> {
    /// Which of the room's games this is, from 1.
    pub game: u32,
    /// The moves played from the standard position.
    pub moves: &'a [Move],
    /// How it ended, if it has.
    pub outcome: Option<Outcome>,
    /// Everything that is not on the board.
    pub status: RoomStatus,
}

/// The part of a [`ServerState`] that is not on the board.
#[derive(Clone, Copy, Debug, Default)]
pub struct RoomStatus {
    /// The side that is played from here. A watcher has none.
    pub player: Option<Side>,
    /// Whether there is a game to play.
    pub phase: Phase,
    /// What White and Black have left at this moment.
    pub clock_ms: Option<[u32; 2]>,
    /// The side that offers a draw or, once the game has ended, a rematch.
    pub offer: Option<Side>,
}

/// How far an online game has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    /// The server is out of reach, for now or for good.
    #[default]
    Offline,
    /// A player is missing.
    Waiting,
    /// Both players have joined, and White can start the game.
    Ready,
    /// The game goes on, or has ended.
    Begun,
}

#[derive(Default)]
#[cfg_attr(not(feature = "online"), expect(dead_code))]
pub(super) struct Remote {
    pub status: RoomStatus,
    /// The number of the game, as in [`ServerState::game`], or 0 before the server is heard from.
    pub game: u32,
    /// How many half-moves have been played. The history keeps only the latest of them.
    pub plies: usize,
    /// The request that waits to be sent. One is enough, since the front end takes it before the
    /// player can act again.
    pub request: Option<Request>,
}

impl RoomStatus {
    pub(super) fn lets_move(self, side: Side) -> bool {
        self.phase == Phase::Begun && self.player == Some(side)
    }
}
