//! Words the status line.

use chess::Outcome;

use super::Contest;
use super::remote::Phase;

impl Contest {
    /// Describes the state of the game in at most 30 characters.
    pub fn status(&self) -> &'static str {
        if let Some(status) = self.online_status() {
            return status;
        }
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
            Some(Outcome::Agreed) => return "Draw: by agreement",
            Some(Outcome::Abandoned { winner: Some(winner) }) => {
                (["Black left: White wins", "White left: Black wins"], winner)
            }
            Some(Outcome::Abandoned { winner: None }) => return "Abandoned by both sides",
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

    fn online_status(&self) -> Option<&'static str> {
        Some(match (self.remote()?.status.phase, self.game().outcome()) {
            (_, Some(_)) | (Phase::Begun, None) => return None,
            (Phase::Offline, None) => "Not connected",
            (Phase::Waiting, None) => "Waiting for a player",
            (Phase::Ready, None) => "Ready to start",
        })
    }
}
