//! How often something may be done: a bucket that holds so many turns, and refills evenly.

use std::time::Duration;

use tokio::time::Instant;

pub(crate) struct Allowance {
    /// What one turn takes to come back.
    refill: Duration,
    burst: u32,
    /// When all the turns will be back.
    full_at: Instant,
}

impl Allowance {
    pub fn new(burst: u32, refill: Duration) -> Self {
        Self { refill, burst, full_at: Instant::now() }
    }

    pub fn has_a_turn(&self) -> bool {
        let owed = self.full_at.saturating_duration_since(Instant::now());
        owed + self.refill <= self.refill * self.burst
    }

    /// Takes a turn, and says whether there was one.
    pub fn take(&mut self) -> bool {
        let has_a_turn = self.has_a_turn();
        if has_a_turn {
            self.full_at = self.full_at.max(Instant::now()) + self.refill;
        }
        has_a_turn
    }

    pub fn is_full(&self) -> bool {
        self.full_at <= Instant::now()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn turns_come_back_evenly_and_never_above_the_burst() {
        let mut allowance = Allowance::new(3, Duration::from_secs(2));
        for (seconds, expected) in [(0, 3), (1, 0), (1, 1), (5, 2), (1000, 3)] {
            tokio::time::advance(Duration::from_secs(seconds)).await;
            assert_eq!((0..10).filter(|_| allowance.take()).count(), expected, "after {seconds}");
        }
    }
}
