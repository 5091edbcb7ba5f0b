//! Counts the time that rooms go by: how long the server has been able to play, over all its runs.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use protocol::Millis;

pub(super) struct Uptime(Mutex<Stopwatch>);

struct Stopwatch {
    counted_ms: Millis,
    running_since: Option<Instant>,
}

impl Uptime {
    pub fn from(counted_ms: Millis) -> Self {
        Self(Mutex::new(Stopwatch { counted_ms, running_since: Some(Instant::now()) }))
    }

    pub fn now(&self) -> Millis {
        self.stopwatch().read()
    }

    pub fn is_running(&self) -> bool {
        self.stopwatch().running_since.is_some()
    }

    pub fn set_running(&self, is_running: bool) {
        let mut stopwatch = self.stopwatch();
        if is_running != stopwatch.running_since.is_some() {
            stopwatch.counted_ms = stopwatch.read();
            stopwatch.running_since = is_running.then(Instant::now);
        }
    }

    fn stopwatch(&self) -> MutexGuard<'_, Stopwatch> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Stopwatch {
    fn read(&self) -> Millis {
        let since_ms = self.running_since.map_or(0, |since| since.elapsed().as_millis() as Millis);
        self.counted_ms + since_ms
    }
}
