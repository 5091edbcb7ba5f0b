//! Keeps each side's remaining time, and formats it for display.

use core::fmt;

use chess::Side;

use crate::time_limit::TimeLimit;

/// A clock is low on time at this many seconds or fewer.
const LOW_SECONDS: u16 = 30;
/// Above this many seconds, a clock that was low is worth a second warning.
const CLEAR_SECONDS: u16 = 45;

pub(super) struct Clock {
    pub limit: TimeLimit,
    pub left_ms: [u32; 2],
    /// False until the first move is made.
    pub is_running: bool,
}

/// A clock's time in whole seconds, displayed as `4:59`. It is rounded up, so 0:00 means that time
/// has run out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClockReading(u16);

impl Clock {
    pub fn new(limit: TimeLimit) -> Self {
        Self { limit, left_ms: [u32::from(limit.minutes()) * 60_000; 2], is_running: false }
    }

    /// Takes `ms` from `side`, and returns whether its time has run out.
    pub fn run(&mut self, side: Side, ms: u32) -> bool {
        let left = &mut self.left_ms[side.index()];
        *left = left.saturating_sub(if self.is_running { ms } else { 0 });
        self.left_ms(side) == Some(0)
    }

    /// Ends the turn of `side`, and starts the other clock. A move that was made before the clocks
    /// ran earns no increment.
    pub fn press(&mut self, side: Side) {
        if self.is_running {
            let left = &mut self.left_ms[side.index()];
            *left = left.saturating_add(u32::from(self.limit.increment_seconds()) * 1000);
        }
        self.is_running = true;
    }

    pub fn left_ms(&self, side: Side) -> Option<u32> {
        (self.limit != TimeLimit::NONE).then_some(self.left_ms[side.index()])
    }
}

impl ClockReading {
    pub(super) fn of(left_ms: u32) -> Self {
        Self(left_ms.div_ceil(1000).try_into().unwrap_or(u16::MAX))
    }

    /// Whether the player should be warned.
    pub fn is_low(self) -> bool {
        self.0 <= LOW_SECONDS
    }

    pub(super) fn is_well_clear(self) -> bool {
        self.0 > CLEAR_SECONDS
    }
}

impl fmt::Display for ClockReading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{:02}", self.0 / 60, self.0 % 60)
    }
}
