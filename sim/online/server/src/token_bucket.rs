//! Limits how often something may be done, with a token bucket: it holds up to `burst` turns, and
//! refills at a steady rate.

use std::time::{Duration, Instant};

pub(crate) struct TokenBucket {
    /// How long one turn takes to come back.
    refill: Duration,
    burst: u32,
    /// When all the turns will be back.
    full_at: Instant,
}

impl TokenBucket {
    pub fn new(burst: u32, refill: Duration) -> Self {
        Self { refill, burst, full_at: Instant::now() }
    }

    pub fn has_a_turn(&self, now: Instant) -> bool {
        let owed = self.full_at.saturating_duration_since(now);
        owed + self.refill <= self.refill * self.burst
    }

    /// Takes a turn, and says whether there was one.
    pub fn take(&mut self, now: Instant) -> bool {
        let has_a_turn = self.has_a_turn(now);
        if has_a_turn {
            self.full_at = self.full_at.max(now) + self.refill;
        }
        has_a_turn
    }

    pub fn is_full(&self, now: Instant) -> bool {
        self.full_at <= now
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn turns_come_back_evenly_and_never_above_the_burst() {
        let mut bucket = TokenBucket::new(3, Duration::from_secs(2));
        let mut now = Instant::now();
        for (seconds, expected) in [(0, 3), (1, 0), (1, 1), (5, 2), (1000, 3)] {
            now += Duration::from_secs(seconds);
            assert_eq!((0..10).filter(|_| bucket.take(now)).count(), expected, "after {seconds}");
        }
    }
}
