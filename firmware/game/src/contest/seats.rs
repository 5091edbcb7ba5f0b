//! Answers who plays each side and what they may do, and handles offers between online players.

use chess::Side;

use super::remote::{Phase, Proposal, Request};
use super::{Contest, Seat};

impl Contest {
    /// Who plays `side`.
    pub fn seat(&self, side: Side) -> Seat {
        match (self.remote(), &self.computer) {
            (Some(remote), _) if remote.status.player != Some(side) => Seat::Remote,
            (None, Some(computer)) if computer.side == side => Seat::Computer(computer.level),
            _ => Seat::Local,
        }
    }

    /// Whether a server is the referee. Then no move can be taken back, and no clock stopped.
    pub fn is_online(&self) -> bool {
        self.remote().is_some()
    }

    /// Returns the side that is played from this screen. If both are, or neither, returns the side
    /// to move.
    pub fn player(&self) -> Side {
        let only_one = match self.remote() {
            Some(remote) => remote.status.player,
            None => self.computer.as_ref().map(|computer| !computer.side),
        };
        only_one.unwrap_or(self.game().position().side_to_move())
    }

    /// Whether a person at this screen may move now.
    pub fn is_players_turn(&self) -> bool {
        self.mover() == Some(self.player()) && self.is_player_seated()
    }

    /// Whether the computer or a remote player is waiting for the person at this screen.
    pub(crate) fn is_waited_for(&self) -> bool {
        self.is_players_turn() && self.seat(!self.player()) != Seat::Local
    }

    /// Whether [`Contest::resign`] would do anything.
    pub fn can_resign(&self) -> bool {
        self.mover().is_some() && self.is_player_seated()
    }

    /// What the players of an online game could agree on at this stage of it.
    pub fn proposal(&self) -> Option<Proposal> {
        Some(match self.remote()?.status.phase {
            Phase::Waiting | Phase::Ready => Proposal::Start,
            _ if self.game().outcome().is_some() => Proposal::Rematch,
            Phase::Begun | Phase::Offline => Proposal::Draw,
        })
    }

    /// Returns whether the other player has made the current proposal, so that proposing accepts
    /// it.
    pub fn has_offer(&self) -> bool {
        let status = self.remote().map(|remote| remote.status);
        status.is_some_and(|status| status.player.is_some_and(|side| status.offer == Some(!side)))
    }

    /// Whether [`Contest::propose`] would do anything.
    pub fn can_propose(&self) -> bool {
        let Some(remote) = self.remote() else { return false };
        match (remote.status.phase, remote.status.player) {
            (Phase::Ready, Some(side)) => side == Side::White,
            (Phase::Begun, Some(side)) => remote.status.offer != Some(side),
            _ => false,
        }
    }

    /// Makes the [`Contest::proposal`], or accepts it.
    pub fn propose(&mut self) {
        let proposal = self.proposal().filter(|_| self.can_propose());
        if let (Some(proposal), Some(remote)) = (proposal, self.remote_mut()) {
            remote.request = Some(Request::Propose(proposal));
        }
    }

    /// Returns whether the local player may act. Online, that rules out a watcher, a game that has
    /// not started, and a lost connection.
    fn is_player_seated(&self) -> bool {
        self.remote().is_none_or(|remote| remote.status.lets_move(self.player()))
    }
}
