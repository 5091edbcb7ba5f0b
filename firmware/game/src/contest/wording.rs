//! How a game stands, in words.

use chess::Outcome;

use super::Contest;

impl Contest {
    /// How the game stands, in at most 30 characters.
    pub fn status(&self) -> &'static str {
        let position = self.game().position();
        let (for_each_side, side) = match self.game().outcome() {
            Some(Outcome::Checkmate { winner }) => {
                (["Checkmate: White wins", "Checkmate: Black wins"], winner)
            }
            Some(Outcome::Resigned { winner }) => {
                (["Black resigns: White wins", "White resigns: Black wins"], winner)
            }
            Some(Outcome::Timeout { winner: Some(winner) }) => {
                (["White wins on time", "Black wins on time"], winner)
            }
            Some(Outcome::Timeout { winner: None }) => return "Draw: time, and no way to mate",
            Some(Outcome::Stalemate) => return "Draw: stalemate",
            Some(Outcome::FiftyMoves) => return "Draw: fifty-move rule",
            Some(Outcome::Repetition) => return "Draw: threefold repetition",
            Some(Outcome::InsufficientMaterial) => return "Draw: insufficient material",
            None if !self.is_players_turn() => {
                (["White is thinking", "Black is thinking"], position.side_to_move())
            }
            None if position.in_check() => {
                (["Check! White to move", "Check! Black to move"], position.side_to_move())
            }
            None => (["White to move", "Black to move"], position.side_to_move()),
        };
        for_each_side[side.index()]
    }
}
