//! Finding out whether short passes are quicker on several threads or on one.
//!
//! That depends on how long a cache line takes between cores, which differs fivefold among machines,
//! and on what else they are running. So the way that is not in use is timed now and then.

use std::time::Duration;

use crate::engine::costs::Nanos;

/// Passes are timed in rounds of this much work.
const ROUND: Nanos = 250e3;
/// The rounds between tries of the other way, which double each time that it loses.
const MIN_WAIT: u32 = 4;
const MAX_WAIT: u32 = 64;

pub(super) struct Sharing {
    /// The way in use, and its time for a unit of work in its last round.
    prefers_threads: bool,
    pace: f64,
    wait: u32,
    /// The rounds since the last try.
    rounds: u32,
    /// In the round under way.
    work: Nanos,
    elapsed: Duration,
}

impl Default for Sharing {
    fn default() -> Self {
        Self {
            prefers_threads: false,
            pace: 0.0,
            wait: MIN_WAIT,
            rounds: 0,
            work: Default::default(),
            elapsed: Default::default(),
        }
    }
}

impl Sharing {
    pub(super) fn is_on(&self) -> bool {
        self.prefers_threads != (self.rounds >= self.wait)
    }

    /// Takes in a pass: what it would cost on one thread, by estimate, and how long it took.
    pub(super) fn add(&mut self, work: Nanos, elapsed: Duration) {
        self.work += work;
        self.elapsed += elapsed;
        if self.work >= ROUND {
            let elapsed = std::mem::take(&mut self.elapsed).as_secs_f64();
            let pace = elapsed / std::mem::take(&mut self.work);
            self.finish_round(pace);
        }
    }

    /// A try is two rounds, since the first finds the tiles in the wrong caches.
    fn finish_round(&mut self, pace: f64) {
        self.rounds += 1;
        if self.rounds <= self.wait {
            self.pace = pace;
        } else if self.rounds == self.wait + 2 {
            let has_won = pace < self.pace;
            self.prefers_threads ^= has_won;
            self.wait = if has_won { MIN_WAIT } else { (2 * self.wait).min(MAX_WAIT) };
            self.rounds = 0;
        }
    }
}

#[test]
fn nearly_all_passes_go_the_quicker_way_even_when_that_changes() {
    let mut sharing = Sharing::default();
    let mut shared_of_1000 = |micros_if_shared: u64| {
        let mut pass = || {
            let is_on = sharing.is_on();
            sharing.add(ROUND, Duration::from_micros(if is_on { micros_if_shared } else { 100 }));
            is_on
        };
        (0..1000).filter(|_| pass()).count()
    };
    assert!(shared_of_1000(60) > 940);
    assert!(shared_of_1000(150) < 120);
    assert!(shared_of_1000(60) > 880);
}
