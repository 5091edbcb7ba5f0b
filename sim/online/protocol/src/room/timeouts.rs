//! The waits that a server chooses for its rooms.

use super::clock::Millis;

/// How long a room waits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timeouts {
    /// How long a player may be disconnected before forfeiting. In a lobby, a guest loses the seat
    /// instead.
    pub away_ms: Millis,
    /// How long the players may do nothing, with no clock running, before the room is dropped.
    pub idle_ms: Millis,
    /// How long the players may do nothing after the game has ended, before the room is dropped.
    pub ended_ms: Millis,
}

impl Timeouts {
    /// Two minutes away, an hour idle, and ten minutes after the end.
    pub const DEFAULT: Self = Self { away_ms: 120_000, idle_ms: 3_600_000, ended_ms: 600_000 };
}
