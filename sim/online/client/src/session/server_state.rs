//! Applies the server's latest state to a contest, adding the pending move and the time since.

use std::time::Instant;

use chess::Move;
use game::{Contest, Event, Phase, RoomStatus, ServerState};
use protocol::{State, Status};

use super::{Connection, Session};

impl Session {
    pub(super) fn apply_state(&self, contest: &mut Contest) -> Vec<Event> {
        let Some((state, came_at)) = &self.state else { return Vec::new() };
        let moves: Vec<Move> = state.moves.iter().copied().chain(self.pending).collect();
        // A closed session hides the clocks, since the game may be going on without it.
        let is_out_of_touch = matches!(self.connection, Connection::Closed(_)) && !self.is_over();
        let status = RoomStatus {
            player: self.side,
            phase: self.phase(state),
            clock_ms: clocks(state, *came_at).filter(|_| !is_out_of_touch),
            offer: state.draw_offer.or(state.rematch_offer),
        };
        let server_state =
            ServerState { game: state.game, moves: &moves, outcome: state.outcome(), status };
        let mut events = Vec::new();
        contest.follow(&server_state, |event| events.push(event));
        events
    }

    fn phase(&self, state: &State) -> Phase {
        let present = state.players.iter().filter(|player| player.connected).count();
        match (&self.connection, state.status) {
            (Connection::Open, Status::Waiting) if present == 2 => Phase::Ready,
            (Connection::Open, Status::Waiting) => Phase::Waiting,
            (Connection::Open, _) => Phase::Begun,
            (Connection::Opening | Connection::Lost | Connection::Closed(_), _) => Phase::Offline,
        }
    }
}

/// Returns the clocks now, running the mover's down since the state arrived. Only the server can
/// end the game on time.
fn clocks(state: &State, came_at: Instant) -> Option<[u32; 2]> {
    let mut clock_ms = state.clock_ms?;
    if state.status == Status::Playing {
        let age_ms = u32::try_from(came_at.elapsed().as_millis()).unwrap_or(u32::MAX);
        let running = &mut clock_ms[state.position.side_to_move().index()];
        *running = running.saturating_sub(age_ms);
    }
    Some(clock_ms)
}
