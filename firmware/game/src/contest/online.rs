//! Keeps a contest in step with the server that referees it.

use chess::{Outcome, Position, Side};

use super::remote::{Remote, Request, ServerState};
use super::{Contest, History};
use crate::event::Event;
use crate::settings::Settings;

impl Contest {
    /// Creates a contest that a server referees. Nobody can move until a [`ServerState`] allows it.
    pub fn online() -> Self {
        let remote = Some(Remote::default());
        Self { remote, ..Self::new(Position::start(), &Settings::default(), 0) }
    }

    /// Takes the player's pending request to the server, if there is one.
    pub fn take_request(&mut self) -> Option<Request> {
        self.remote.as_mut()?.request.take()
    }

    /// Brings the game into line with the server's, and reports each step as a local event. Moves
    /// that the server does not have are taken back.
    pub fn follow(&mut self, server_state: &ServerState<'_>, mut report: impl FnMut(Event)) {
        let Some(remote) = &mut self.remote else { return };
        let history = &mut self.history;
        remote.status = server_state.status;

        let mut forgotten = remote.plies - history.len();
        if remote.game != server_state.game || server_state.moves.len() < forgotten {
            *history = History::new(Position::start());
            remote.game = server_state.game;
            forgotten = 0;
            report(Event::NewGame);
        }

        let server_moves = &server_state.moves[forgotten..];
        let pairs = history.since.iter().zip(server_moves);
        let agreed = pairs.take_while(|((ours, _), theirs)| ours == *theirs).count();
        let refused = history.len() - agreed;
        if refused > 0 {
            history.undo(refused);
            report(Event::TookBack(refused));
        }

        remote.plies = forgotten + agreed;
        for &mv in &server_moves[agreed..] {
            let Some(played) = history.play(mv) else { break };
            remote.plies += 1;
            report(Event::Moved { played, outcome: history.now.game.outcome() });
        }

        if let (None, Some(outcome)) = (history.now.game.outcome(), server_state.outcome) {
            history.now.game.end(outcome);
            report(match outcome {
                Outcome::Resigned { .. } => Event::Resigned,
                Outcome::Timeout { .. } => Event::TimedOut,
                _ => Event::Ended,
            });
        }
    }

    /// Returns the side to show at the bottom of the board, which is White for a watcher.
    pub fn near_side(&self) -> Side {
        self.remote().and_then(|remote| remote.status.player).unwrap_or(Side::White)
    }

    pub(super) fn remote(&self) -> Option<&Remote> {
        self.remote.as_ref()
    }

    pub(super) fn remote_mut(&mut self) -> Option<&mut Remote> {
        self.remote.as_mut()
    }
}
