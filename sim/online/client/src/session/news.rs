//! Words what a front end should say about the room, beside the game's own status.

use std::time::Duration;

use chess::Side;
use protocol::{State, Status};

use super::{Connection, Session};

const NOTICE_LASTS: Duration = Duration::from_secs(8);

impl Session {
    /// Returns the room's code as a heading, which is empty until a new room has a code.
    pub fn title(&self) -> String {
        self.room().map_or(String::new(), |room| format!("Room {room}"))
    }

    /// Returns the most urgent message for the player, which is safe to print. In order, those are:
    /// trouble with the connection, a refusal, whom the room waits for, an absent player, and an
    /// offer.
    pub fn news(&self) -> Option<String> {
        match &self.connection {
            Connection::Opening => return Some(format!("Connecting to {}", self.server)),
            Connection::Lost => return Some("Connection lost: trying again".to_owned()),
            Connection::Closed(why) => return Some(why.to_string()),
            Connection::Open => {}
        }
        if let Some((notice, at)) = &self.notice
            && at.elapsed() < NOTICE_LASTS
        {
            return Some(notice.to_string());
        }
        let state = self.state()?;
        if state.status == Status::Waiting {
            return self.awaited(state);
        }
        absence(state).or_else(|| self.offer(state))
    }

    fn awaited(&self, state: &State) -> Option<String> {
        let host = state.player(Side::White)?;
        let Some(guest) = state.player(Side::Black) else {
            return Some("Waiting for an opponent to join".to_owned());
        };
        Some(match state.players.iter().find(|player| !player.connected) {
            Some(absent) => format!("Waiting for {} to come back", absent.name),
            None if self.side == Some(Side::White) => format!("{} is waiting for you", guest.name),
            None => format!("Waiting for {} to start", host.name),
        })
    }

    fn offer(&self, state: &State) -> Option<String> {
        let (maker, what) = match (state.draw_offer, state.rematch_offer) {
            (Some(maker), _) => (maker, "a draw"),
            (None, maker) => (maker?, "a rematch"),
        };
        if self.side == Some(maker) {
            return Some(format!("You have offered {what}"));
        }
        Some(format!("{} offers {what}", state.player(maker)?.name))
    }
}

fn absence(state: &State) -> Option<String> {
    let absent = state.players.iter().find(|player| !player.connected)?;
    Some(match state.status {
        Status::Playing => format!("{} has lost the connection", absent.name),
        _ => format!("{} has left", absent.name),
    })
}
