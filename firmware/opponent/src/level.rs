//! Defines the levels of difficulty, and the search options that each stands for.

use chess::Position;

/// For this many opening moves Hard uses more noise, so that its games differ. Inexact moves cost
/// little that early.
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

/// The limits and the randomness of one search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SearchOptions {
    /// The search stops after this many nodes.
    pub nodes: u64,
    /// The search also stops once it has finished this depth, in plies.
    pub depth: u8,
    /// The largest error that is added to an evaluation, in centipawns.
    pub noise: u16,
    /// Decides the error for each position, and so which game is played.
    pub seed: u32,
}

impl Level {
    /// Every level, from the weakest.
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    /// Returns the level's name, capitalised.
    pub const fn name(self) -> &'static str {
        ["Easy", "Medium", "Hard"][self as usize]
    }

    /// Returns the options for one move. Easy plays as Medium against a bare king, so that it can
    /// finish the game.
    pub fn search_options(self, position: &Position, seed: u32) -> SearchOptions {
        let is_finishing = position.board().side(!position.side_to_move()).len() == 1;
        let (nodes, noise) = match self {
            Self::Easy if !is_finishing => (150, 500),
            Self::Easy | Self::Medium => (5_000, 40),
            Self::Hard if position.fullmove_number() <= VARIED_MOVES => (100_000, 100),
            Self::Hard => (100_000, 4),
        };
        SearchOptions { nodes, depth: u8::MAX, noise, seed }
    }
}
