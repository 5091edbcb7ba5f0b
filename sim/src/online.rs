//! Defines the flags that say which room to enter, in any front end.

use client::{Entry, ServerUrl};
use game::TimeLimit;
use protocol::{Increment, Name, RoomCode, Seconds};

#[derive(clap::Args)]
#[command(next_help_heading = "Online")]
pub struct OnlineOptions {
    /// Play a person over the network. Each of the flags below implies it
    #[arg(long, global = true)]
    online: bool,
    /// The server, as ws://HOST:PORT or wss://HOST [default: ws://127.0.0.1:8769]
    #[arg(long, global = true, value_name = "URL")]
    server: Option<ServerUrl>,
    /// Join this room, or go back to your seat in it. Without it, the window creates one
    #[arg(long, global = true, value_name = "CODE")]
    room: Option<RoomCode>,
    /// Only watch that room
    #[arg(long, global = true, requires = "room")]
    watch: bool,
    /// What the others see you as [default: Player]
    #[arg(long, global = true)]
    pub name: Option<Name>,
}

impl OnlineOptions {
    pub fn is_wanted(&self) -> bool {
        self.online || self.server.is_some() || self.room.is_some() || self.name.is_some()
    }

    pub fn server(&self) -> ServerUrl {
        self.server.clone().unwrap_or_default()
    }

    /// Returns how to enter the room that the flags name, if they name one.
    pub fn entry(&self) -> Option<Entry> {
        let room = self.room?;
        Some(match self.watch {
            true => Entry::Watch(room),
            false => Entry::Join { room, name: self.name.clone() },
        })
    }
}

pub fn new_room(name: Option<Name>, clock: TimeLimit) -> Entry {
    let seconds = clock.seconds().and_then(|seconds| Seconds::try_from(u64::from(seconds)).ok());
    let increment = Increment::try_from(u64::from(clock.increment_seconds())).ok();
    Entry::Create { name, seconds, increment: seconds.and(increment) }
}
