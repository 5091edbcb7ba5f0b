//! How hard the opponent tries.

use chess::Position;

/// Hard takes more liberties this early, when they cost little, so that its games differ.
const VARIED_MOVES: u16 = 3;

/// A strength to play at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// Looks a move or two ahead, and misjudges positions by as much as a rook.
    Easy,
    /// Sees simple tactics.
    Medium,
    /// As strong as it gets.
    Hard,
}

/// What one search may spend, and how it varies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort {
    /// It stops after this many nodes.
    pub nodes: u64,
    /// It also stops once it has searched this many plies deep.
    pub depth: u8,
    /// The most by which it misjudges a position, in hundredths of a pawn.
    pub blur: u16,
    /// Picks which positions it misjudges, and so which game it plays.
    pub seed: u32,
}

impl Level {
    /// From the weakest.
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    /// Its name, with a capital.
    pub const fn name(self) -> &'static str {
        ["Easy", "Medium", "Hard"][self as usize]
    }

    /// The effort for one move. Easy tries harder against a bare king, so that it can finish.
    pub fn effort(self, position: &Position, seed: u32) -> Effort {
        let is_finishing = position.board().side(!position.side_to_move()).len() == 1;
        let (nodes, blur) = match self {
            Self::Easy if !is_finishing => (150, 500),
            Self::Easy | Self::Medium => (5_000, 40),
            Self::Hard if position.fullmove_number() <= VARIED_MOVES => (100_000, 100),
            Self::Hard => (100_000, 4),
        };
        Effort { nodes, depth: u8::MAX, blur, seed }
    }
}
