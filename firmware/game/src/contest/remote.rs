//! A game that a server referees: what its player asks for goes out as a [`Request`], and what the
//! server says comes in as a [`Ruling`]. How they travel is the front end's business.

use chess::{Move, Outcome, Side};

/// What the player asks of the server.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    /// A move. It is on the board already, and goes back if a ruling leaves it out.
    Move(Move),
    /// To give the game up.
    Resign,
    /// See [`Contest::propose`](crate::Contest::propose).
    Propose(Proposal),
}

/// Something that needs both players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proposal {
    /// The first game, once the second player is in.
    Start,
    /// A draw.
    Draw,
    /// Another game.
    Rematch,
}

/// How the game stands, by the server's word.
#[derive(Clone, Copy, Debug)]
pub struct Ruling<'a> {
    /// Which of the room's games this is, from 1.
    pub game: u32,
    /// From the standard position.
    pub moves: &'a [Move],
    /// How it ended, if it has.
    pub outcome: Option<Outcome>,
    /// The rest.
    pub table: Table,
}

/// All of a [`Ruling`] that is not on the board.
#[derive(Clone, Copy, Debug, Default)]
pub struct Table {
    /// The side that is played from here. A watcher has none.
    pub player: Option<Side>,
    /// Whether there is a game to play.
    pub phase: Phase,
    /// What White and Black have left at this moment.
    pub clock_ms: Option<[u32; 2]>,
    /// The side that offers a draw or, once the game has ended, a rematch.
    pub offer: Option<Side>,
}

/// Whether there is a game to play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    /// The server is out of reach, for now or for good.
    #[default]
    Offline,
    /// A player is missing.
    Waiting,
    /// Both are in, and White can start.
    Ready,
    /// The game goes on, or has ended.
    Begun,
}

#[derive(Default)]
#[cfg_attr(not(feature = "online"), expect(dead_code))]
pub(super) struct Remote {
    pub table: Table,
    /// As in [`Ruling::game`], and 0 before the first ruling.
    pub game: u32,
    /// The half-moves on the board, of which the history remembers only the latest.
    pub plies: usize,
    /// A front end takes it before the player can do anything else.
    pub request: Option<Request>,
}

impl Table {
    pub(super) fn lets_move(self, side: Side) -> bool {
        self.phase == Phase::Begun && self.player == Some(side)
    }
}
