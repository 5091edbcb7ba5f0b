//! Keeps a room's two clocks.

use chess::Side;
use serde::{Deserialize, Serialize};

use crate::message::{Increment, Seconds};

/// A moment, in milliseconds of the server's uptime over all of its runs. A room therefore never
/// sees the time that the server was down, and charges it to nobody.
pub type Millis = u64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Clock {
    pub seconds: Seconds,
    /// Defaults to 0 for a record that was stored in version 1 of the database.
    #[serde(default)]
    pub increment: Increment,
    /// What White and Black had left when the clock was last pressed.
    left_ms: [u32; 2],
    pressed_at: Millis,
}

impl Clock {
    pub fn new(seconds: Seconds, increment: Increment, now: Millis) -> Self {
        Self { seconds, increment, left_ms: [seconds.get() * 1000; 2], pressed_at: now }
    }

    /// What both sides have left, if the clock of `running` has run since it was pressed.
    pub fn read(self, running: Option<Side>, now: Millis) -> [u32; 2] {
        let mut left_ms = self.left_ms;
        if let Some(side) = running {
            let used = u32::try_from(now.saturating_sub(self.pressed_at)).unwrap_or(u32::MAX);
            left_ms[side.index()] = left_ms[side.index()].saturating_sub(used);
        }
        left_ms
    }

    pub fn press(&mut self, running: Option<Side>, now: Millis) {
        self.left_ms = self.read(running, now);
        self.pressed_at = now;
    }

    pub fn add_increment(&mut self, side: Side) {
        let left_ms = &mut self.left_ms[side.index()];
        *left_ms = left_ms.saturating_add(self.increment.get() * 1000);
    }

    pub fn flag_falls_at(self, running: Side) -> Millis {
        self.pressed_at.saturating_add(self.left_ms[running.index()].into())
    }
}
