//! The waits that a server chooses for its rooms.

use super::clock::Millis;

/// How long a room waits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timeouts {
    /// For a player who is not connected, who then forfeits the game. Before it has begun, a guest
    /// loses the seat instead.
    pub away_ms: Millis,
    /// For a player to do something while no clock runs, before the room is dropped.
    pub idle_ms: Millis,
    /// The same, once the game has ended.
    pub ended_ms: Millis,
}

impl Timeouts {
    /// Two minutes away, an hour idle, and ten minutes after the end.
    pub const DEFAULT: Self = Self { away_ms: 120_000, idle_ms: 3_600_000, ended_ms: 600_000 };
}
